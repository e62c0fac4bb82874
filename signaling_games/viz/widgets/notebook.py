"""`show(model)`: a model that plays in a notebook."""

import time
from collections.abc import Sequence
from typing import Any

from IPython import get_ipython

from signaling_games.engine.background import without_waiting
from signaling_games.model import LewisModel
from signaling_games.parameters import Parameter
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.widgets.panel import HEIGHT, PARTS, Panel

SPEED = Parameter(None, "Rounds a second.", float, 0.1, 1e9)
PLAY_SECONDS = 0.03  # in one frame, at most
LONGEST_GAP = 0.5  # seconds between frames that are made up for


def show(
    model: Any,
    *,
    speed: float | None = None,
    parts: str | Sequence[str] | None = None,
    measures: str | Sequence[str] | None = None,
    height: int = HEIGHT.default,
) -> "Player":
    """A widget in which the model plays. Put it last in a cell, or pass it to `display`.

    It plays the model itself, and follows what later cells do to it. `speed` is in rounds a second.
    `parts` chooses from "map", "urns" and "curves", and `measures` names the curves.
    """
    is_grammar_pair = getattr(model, "is_pair", False)
    if speed is None:
        speed = 30 if isinstance(model, LewisModel) else 100 if is_grammar_pair else 300
    if parts is None:
        parts = ("urns", "curves") if is_grammar_pair else PARTS
    return Player(model, parts, measures, height=height, speed=SPEED.read("speed", speed))


class Player(Panel):
    """A panel with Play, Pause and Step.

    It has no thread: the browser asks for each frame. It waits while a cell runs, since that may be
    using the model.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._shell, self._cell_runs = get_ipython(), False
        self._played_at, self._owed = 0.0, 0.0  # the part of a round that is due
        self._hooks: list[tuple[str, Any]] = []
        super().__init__(*arguments, **options)
        if self._shell:
            self._hooks = [("pre_run_cell", self.before_cell), ("post_run_cell", self.after_cell)]
            for event, hook in self._hooks:
                self._shell.events.register(event, hook)

    def before_cell(self, *_: Any) -> None:
        with self.watcher.lock:  # so the frame that is being played ends first
            self._cell_runs = True

    def after_cell(self, *_: Any) -> None:
        self._cell_runs = False
        self.refresh()

    def hear(self, widget: Any, message: Part, buffers: Any) -> None:
        """Carry out a request, and answer it, so that the browser can send the next."""
        error = None
        with self.watcher.lock, without_waiting() as put_off:
            waiting = self._cell_runs
            try:
                if not waiting:
                    self.carry_out(message)
                    super().hear(widget, message, buffers)
            except Exception as failure:  # in the user's own rule, as likely as not
                error = f"{type(failure).__name__}: {failure}"
        answer = {"error": error, "waiting": waiting, "running": bool(self.watcher.model.running)}
        self.send(answer | {"compiling": bool(put_off), "ticket": message.get("ticket")})

    def carry_out(self, message: Part) -> None:
        watcher, least = self.watcher, self.watcher.least_rounds
        if message["do"] == "step":
            watcher.look()
            watcher.play(least, PLAY_SECONDS)
            self.refresh()
        elif message["do"] == "play":
            now = time.monotonic()
            seconds = min(now - self._played_at, LONGEST_GAP) if message["again"] else 0
            self._played_at = now
            due = self._owed + SPEED.read("speed", message["speed"]) * seconds
            steps, self._owed = divmod(due, least)
            watcher.play(steps * least, PLAY_SECONDS)
            self.refresh(hurried=True)
        elif message["do"] == "pause":
            self.redraw()

    def close(self) -> None:
        while self._hooks:
            self._shell.events.unregister(*self._hooks.pop())
        super().close()
