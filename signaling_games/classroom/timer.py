"""The time that players have had for a choice."""

from collections.abc import Callable


class Timer:
    """A stopwatch that can be paused."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._started = clock()
        self._paused_at: float | None = None

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def elapsed(self) -> float:
        return self._now() - self._started

    def restart(self) -> None:
        self._started = self._now()

    def pause(self) -> None:
        self._paused_at = self._now()

    def resume(self) -> None:
        elapsed, self._paused_at = self.elapsed, None
        self._started = self._clock() - elapsed

    def _now(self) -> float:
        return self._clock() if self._paused_at is None else self._paused_at
