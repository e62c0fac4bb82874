"""What a tab holds for one view: a run, how it is shown, and the curves of the run before it."""

import math
import secrets
from dataclasses import replace

from signaling_games.parameters import refuse_unknown
from signaling_games.viz.page.address import write_address
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.conflicts import Check, obstacles
from signaling_games.viz.page.demonstration import Demonstration, Settings, text_of
from signaling_games.viz.page.lessons import LESSONS
from signaling_games.viz.page.network_run import NetworkRun
from signaling_games.viz.page.views import FLAT_OUT, SPEEDS, VIEWS, new_run
from signaling_games.viz.page.wording import Problems, label_of
from signaling_games.viz.pictures.history import Row
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.pictures.society_map import SocietyMap

PLAY_SECONDS = 0.018  # in one frame, at most
LONGEST_GAP = 1.0  # seconds between frames that are made up for


def new_seed() -> int:
    return secrets.randbelow(10**6)


def seeded(settings: Settings) -> Settings:
    return {"seed": new_seed()} | settings


def check_for(wanted: Demonstration, catalogue: Catalogue) -> Check:
    """A test of whether other settings could run in the place of this demonstration's."""
    kind = VIEWS[wanted.view].kind
    return lambda settings: kind.check(replace(wanted, settings=seeded(settings)), catalogue)


class ViewState:
    """One run on screen. A new run gets a new `ViewState`, whose `key` the browser remembers."""

    def __init__(self, wanted: Demonstration, catalogue: Catalogue) -> None:
        """A colouring or an agent that the run lacks is passed over. Bad settings are refused."""
        self.key = secrets.token_urlsafe(9)
        self.run = new_run(replace(wanted, settings=seeded(wanted.settings)), catalogue)
        self.view, self.lesson = wanted.view, LESSONS.get(wanted.lesson or "")
        self.speed = wanted.speed or VIEWS[self.view].speed
        if self.lesson and not wanted.speed:
            self.speed = self.lesson.speed_of(self.lesson.is_variant(wanted.settings))
        self.previous: list[Row] = []
        self._owed = 0.0  # the rounds that are due, but too few to play
        colouring = wanted.colouring or self.usual_colouring
        if self.map and colouring in self.map.colourings:
            self.map.colour_by(str(colouring))
        if self.map and wanted.agent in range(len(self.map.places)):
            self.map.choose(wanted.agent)

    @classmethod
    def as_far_as_possible(
        cls, wanted: Demonstration, catalogue: Catalogue, problems: Problems
    ) -> "ViewState":
        """A state without the parts that are refused, which are noted in `problems`."""
        if wanted.speed not in (None, *SPEEDS):
            problems.add(f"choose from {', '.join(SPEEDS)}", f"speed={wanted.speed}")
            wanted = replace(wanted, speed=None)
        try:
            return cls(wanted, catalogue)
        except ValueError:
            settings = wanted.settings
            wrong = obstacles(check_for(wanted, catalogue), settings, kept=set())
        for name, error in wrong.items():
            problems.add(error, f"{name}={text_of(settings[name])}")
        rest = {name: value for name, value in settings.items() if name not in wrong}
        # What happened after round 0 belongs to the run that could not be had.
        return cls(replace(wanted, settings=rest, events=(), round=0), catalogue)

    @property
    def map(self) -> SocietyMap | None:
        return self.run.map if isinstance(self.run, NetworkRun) else None

    @property
    def usual_colouring(self) -> str | None:
        """The one that the map opens with, and that an address need not name."""
        if self.lesson and self.lesson.colouring:
            return self.lesson.colouring
        return next(iter(self.map.colourings)) if self.map else None

    @property
    def demonstration(self) -> Demonstration:
        colouring = self.map.colouring if self.map else None
        return replace(
            self.run.demonstration,
            lesson=self.lesson.name if self.lesson else None,
            speed=self.speed,
            colouring=None if colouring == self.usual_colouring else colouring,
            agent=self.map.chosen if self.map else None,
        )

    def from_the_start(self) -> Demonstration:
        """This demonstration at round 0, under the settings as they are now."""
        shown = self.demonstration
        return replace(shown, settings=shown.present_settings, events=(), round=0, agent=None)

    def compare_with(self, earlier: "ViewState") -> None:
        """Show an earlier run's curves in grey. One that never played hands on its own."""
        earlier.run.catch_up()
        if any(chart.get("headline") for chart in self.run.charts()):
            self.previous = earlier.run.history.rows if earlier.run.round else earlier.previous

    def set_speed(self, speed: str) -> None:
        refuse_unknown("speed", [speed], SPEEDS)
        self.speed = speed

    def play_for(self, seconds: float) -> None:
        """Play the rounds that came due in these seconds, or as many as fit in a frame.

        A run eases in, since most happens at its start.
        """
        rounds = math.inf
        if self.speed != FLAT_OUT:
            pace = min(int(self.speed), max(int(self.speed) / 10, 10) + self.run.round)
            due = self._owed + pace * min(seconds, LONGEST_GAP)
            self._owed = due % self.run.stride
            rounds = round(due - self._owed)
        self.run.advance(rounds, PLAY_SECONDS)

    def lesson_card(self) -> Part | None:
        if not (lesson := self.lesson):
            return None
        settings = self.run.config.settings
        button = lesson.variant.label if lesson.variant else None
        departures = [n for n in lesson.departures(settings) if n not in self.run.config.idle]
        return lesson.summary() | {
            "setup": lesson.setup,
            "answer": lesson.answer,
            "button": "Back to the first run" if lesson.is_variant(settings) else button,
            "departures": [label_of(name) for name in departures],
        }

    def parts(self) -> Part:
        """All that the browser shows of it, but for the rows of the curves."""
        run, config, shown = self.run, self.run.config, self.demonstration
        return {
            "view": self.view,
            "run": self.key,
            "round": run.round,
            "restoring": shown.round if run.restoring else None,
            "finished": run.finished,
            "speed": self.speed,
            "lesson": self.lesson_card(),
            "address": write_address(shown),
            "controls": run.controls,
            "idle_settings": [(label_of(n), text_of(config.settings[n])) for n in config.idle],
            "scene": run.scene,
            "picture": run.picture(),
            "charts": run.charts(),
            "marks": run.marks,
            "previous": self.previous,
        }
