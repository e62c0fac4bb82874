"""The time that players have had for a choice."""

from collections.abc import Callable


class Timer:
    """A stopwatch that can be paused, and the limit of the turn that it times."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.limit = 0.0  # seconds
        self._clock = clock
        self._started = clock()
        self._paused_at: float | None = None

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def elapsed(self) -> float:
        return self._now() - self._started

    @property
    def left(self) -> float:
        return max(0.0, self.limit - self.elapsed)

    def restart(self, limit: float) -> None:
        self._started, self.limit = self._now(), limit

    def change_limit(self, limit: float) -> None:
        """A lower limit counts from now, so that it cuts nobody off. It never adds time."""
        self.limit = max(limit, min(self.limit, self.elapsed + limit))

    def pause(self) -> None:
        self._paused_at = self._now()

    def resume(self) -> None:
        elapsed, self._paused_at = self.elapsed, None
        self._started = self._clock() - elapsed

    def _now(self) -> float:
        return self._clock() if self._paused_at is None else self._paused_at
