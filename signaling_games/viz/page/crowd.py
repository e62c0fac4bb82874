"""Share one server among the tabs that play, and leave it time to answer a click at once."""

import threading

PLAY_SECONDS = 0.022  # in a frame, for a tab that is alone
LEAST_PLAY_SECONDS = 0.006
FRAME_SECONDS = 0.03  # between a lone tab's frames
SECONDS_A_TAB = 0.018  # between each tab's frames, in a crowd
GONE_AFTER = 3  # seconds without a frame


class Crowd:
    """The tabs that have played lately."""

    def __init__(self) -> None:
        self._seen: dict[int, float] = {}
        self._lock = threading.Lock()

    def turn(self, tab: object, now: float) -> tuple[float, float]:
        """For a tab that plays: how long it may play now, and how long until its next frame."""
        with self._lock:
            recent = {key: then for key, then in self._seen.items() if now - then < GONE_AFTER}
            self._seen = recent | {id(tab): now}
            count = len(self._seen)
        return max(PLAY_SECONDS / count, LEAST_PLAY_SECONDS), max(
            FRAME_SECONDS, SECONDS_A_TAB * count
        )
