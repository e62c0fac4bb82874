"""Share one server among the tabs that play, and leave it time to answer a click at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

FRAME_SECONDS = 0.029  # between a lone tab's frames
SECONDS_A_TAB = 0.035  # between a tab's frames, for each other tab that plays
GONE_AFTER = 5  # seconds without a frame
LONGEST_WAIT = 0.5  # for another tab's slow frame


class FrameScheduler:
    """Decides how often each tab gets a frame, from the number of tabs that have played lately."""

    def __init__(self) -> None:
        self._seen: dict[int, float] = {}
        self._lock, self._floor = threading.Lock(), threading.Lock()

    @contextmanager
    def one_at_a_time(self, urgent: bool) -> Iterator[None]:
        """Threads that fight for the GIL take several times the CPU of threads that queue."""
        mine = self._floor.acquire(timeout=0 if urgent else LONGEST_WAIT)
        try:
            yield
        finally:
            if mine:
                self._floor.release()

    def is_crowded(self, tab: object, now: float) -> bool:
        """Whether another tab has played lately."""
        return any(key != id(tab) and now - then < GONE_AFTER for key, then in self._seen.items())

    def interval(self, tab: object, now: float) -> float:
        """Note that a tab plays, and return the seconds between its frames."""
        with self._lock:
            recent = {key: then for key, then in self._seen.items() if now - then < GONE_AFTER}
            self._seen = recent | {id(tab): now}
            return max(FRAME_SECONDS, SECONDS_A_TAB * (len(self._seen) - 1))
