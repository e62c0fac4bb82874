"""One view's place in a tab: its run, its speed, its lesson, and the curves of the run before."""

import math
import secrets
from typing import Any

from signaling_games.model.setup import RECEIVER
from signaling_games.viz.page.address import write_address
from signaling_games.viz.page.controls import applies, is_rule_parameter
from signaling_games.viz.page.history import Row
from signaling_games.viz.page.lessons import Lesson
from signaling_games.viz.page.limits import Upload
from signaling_games.viz.page.network_run import NetworkRun
from signaling_games.viz.page.run import Part
from signaling_games.viz.page.views import FIRST_VIEW, FLAT_OUT, VIEWS, new_run

PLAY_SECONDS = 0.018  # in one frame, at most
LONGEST_GAP = 1.0  # seconds between frames that are made up for


def new_seed() -> int:
    return secrets.randbelow(10**6)


class Desk:
    """Whatever raises a ValueError here leaves the run as it was."""

    def __init__(self, view: str, given: dict[str, Any]) -> None:
        self.view, self.speed = view, VIEWS[view].speed
        self.run = new_run(view, {"seed": new_seed()} | given)
        self.previous: list[Row] = []
        self.lesson: Lesson | None = None
        self.twisted = False  # whether the lesson's one change is in force
        self._started = 1
        self._owed = 0.0  # the part of a round that is due

    def restart(self, given: dict[str, Any], upload: Upload | None = None) -> None:
        old = self.run
        self.run = new = new_run(self.view, {"seed": new_seed()} | given, upload or old.upload)
        self._started += 1
        if old.round and any(chart.get("headline") for chart in new.charts()):
            old.catch_up()
            self.previous = old.history.rows
        if isinstance(old, NetworkRun) and isinstance(new, NetworkRun):
            new.colouring = old.colouring if old.colourings == new.colourings else new.colouring

    def restart_with(self, name: str, value: Any, upload: Upload | None = None) -> None:
        """Start again with a new value, and without the settings that belonged to the old one."""
        given = self.run.given
        if name in ("rule", "rules", "receiver_rule"):
            side = RECEIVER if name == "receiver_rule" else ""
            given = {
                k: given[k] for k in given if not (is_rule_parameter(k) and k.startswith(side))
            }
        if name == "network":
            given = {k: given[k] for k in given if applies(k, value)}
        given = given | {name: value}
        self.restart({k: given[k] for k in given if given[k] != "" or k == "rules"}, upload)

    def play_for(self, seconds: float) -> None:
        """Play the rounds that came due in these seconds, or as many as fit in a frame.

        A run eases in, since most happens at its start.
        """
        rounds = math.inf
        if self.speed != FLAT_OUT:
            pace = min(int(self.speed), max(int(self.speed) / 10, 10) + self.run.round)
            rounds, self._owed = divmod(self._owed + pace * min(seconds, LONGEST_GAP), 1)
        self.run.advance(rounds, PLAY_SECONDS)

    def address(self) -> str:
        place = {
            "view": self.view if self.view != FIRST_VIEW or self.lesson else None,
            "lesson": self.lesson.name if self.lesson else None,
            "speed": self.speed if self.speed != VIEWS[self.view].speed else None,
        }
        return write_address(place | self.run.given)

    def parts(self) -> Part:
        """All that the browser shows of it, but for the rows of the curves."""
        run = self.run
        return {
            "view": self.view,
            "run": f"{self.view} {self._started}",
            "round": run.round,
            "speed": self.speed,
            "lesson": self.lesson.card(self.twisted) if self.lesson else None,
            "address": self.address(),
            "controls": run.controls,
            "scene": run.scene,
            "picture": run.picture(),
            "charts": run.charts(),
            "marks": run.marks,
            "previous": self.previous,
        }
