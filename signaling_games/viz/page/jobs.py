"""Work in the background, so that the page answers while a rule is compiled."""

import threading
from collections.abc import Callable


class Job(threading.Thread):
    """A function that starts at once in the background, and keeps its error."""

    def __init__(self, function: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self.function = function
        self.error: Exception | None = None
        self.start()

    def run(self) -> None:
        try:
            self.function()
        except Exception as error:
            self.error = error

    def done_within(self, seconds: float) -> bool:
        self.join(seconds)
        return not self.is_alive()
