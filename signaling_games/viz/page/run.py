"""A run on the page: a model, its curves, and the Python lines that would repeat it."""

import threading
import time
from collections.abc import Callable
from typing import Any, ClassVar

from matplotlib.figure import SubFigure

from signaling_games.model.setup import RECEIVER
from signaling_games.parameters import Parameter
from signaling_games.viz.page import limits
from signaling_games.viz.page.controls import control_groups, is_rule_parameter
from signaling_games.viz.page.history import History, Row
from signaling_games.viz.page.limits import UPLOADED, Upload
from signaling_games.viz.style import BLUE

Part = dict[str, Any]  # of a frame: it goes to the browser as JSON
GROWTH = 1.25  # a curve gets a point at least each time that the round has grown this much
MEASURING_SHARE = 0.15  # of the time, at most, once the run is under way


class Run:
    """What all the views share. `given` holds the settings, as text or as numbers.

    Building one raises a ValueError if a setting is bad or past the page's limits.
    """

    Model: ClassVar[Any]
    common: ClassVar[tuple[str, ...]]  # the settings that are shown first

    def __init__(self, given: dict[str, Any], upload: Upload | None = None) -> None:
        self.upload = upload
        self.specs = self.offered(given)
        self.given = limits.read_values(self.specs, given)
        self.history = History()
        self.marks: list[int] = []  # the rounds at which something was changed by hand
        self._log: list[tuple[int, str]] = []  # and the line of Python that does it
        self._first = dict(self.given)
        self._compiling: Job | None = None
        self._stale = True  # whether the model has changed since it was last compiled
        self._pace = 1.0  # rounds a second
        self._next_record = 0.0
        self.build()
        self.controls = self.describe_controls()
        self.record()

    # What a view fills in.

    scene: Part  # what seldom changes; its "drawing" names the component that shows it

    def picture(self) -> Part:
        """What is drawn now."""
        raise NotImplementedError

    def charts(self) -> list[Part]:
        raise NotImplementedError

    def draw(self, figure: SubFigure) -> None:
        """The picture again, in matplotlib."""
        raise NotImplementedError

    # What it may change.

    def offered(self, given: dict[str, Any]) -> dict[str, Parameter]:
        specs = limits.offered(self.Model, self.upload)
        return specs | limits.rule_specs(specs, given)

    def build(self) -> None:
        keywords = dict(self.given)
        if self.upload and keywords.get("network") == UPLOADED:
            keywords["network"] = self.upload.graph
        limits.check_work(self.Model, keywords)
        self.model = self.Model(**keywords)

    def values(self) -> dict[str, Any]:
        """The value in force of each setting, where the model has filled in those left unset."""
        model = self.model
        values = model.parameters | model.receiver_rule.values() | model.rule.values()
        heard = model.parameters | model.receiver_rule.values()
        values |= {RECEIVER + name: heard[name] for name in filter(is_rule_parameter, heard)}
        if game := getattr(model, "game", None):
            values |= {"n_states": game.n_states, "n_messages": game.n_messages}
        values["n_agents"] = len(model.players)
        return values | self.given

    def measures(self) -> Row:
        return self.model.measures()

    @property
    def round(self) -> int:
        return self.model.round

    @property
    def finished(self) -> bool:
        return False

    def compile(self) -> None:
        self.model.prepare()

    def step(self) -> None:
        self.advance(1, seconds=1)

    def advance(self, rounds: float, seconds: float) -> None:
        """Play up to this many rounds, but stop after about this long."""
        goal, deadline = self.round + rounds, time.perf_counter() + seconds
        while self.round + 1 <= goal and (start := time.perf_counter()) < deadline:
            next_point = GROWTH * self.history.rows[-1]["round"]
            most = min(goal - self.round, next_point - self.round, self._pace * seconds / 3)
            batch = max(1, int(most))
            self.model.play(batch)
            self._pace = batch / (time.perf_counter() - start + 1e-9)
            if self.round + 1 > next_point:
                self.record()
        if time.perf_counter() > self._next_record:
            self.catch_up()

    # What it gets.

    def describe_controls(self) -> list[Part]:
        return control_groups(self.specs, self.values(), self.common)

    def record(self) -> None:
        start = time.perf_counter()
        self.history.record(self.measures())
        self._next_record = start + max(0.08, (time.perf_counter() - start) / MEASURING_SHARE)

    def catch_up(self) -> None:
        """Bring the curves up to the present round."""
        if self.history.rows[-1]["round"] != self.round:
            self.record()

    def ready(self, wait: float = 0.05) -> bool:
        """Whether it can play. If not, a thread is compiling it, and the page stays live."""
        if self._stale and (self._compiling is None or not self._compiling.is_alive()):
            self.model.set()  # drops what a thread compiled while the settings were changing
            self._stale, self._compiling = False, Job(self.compile)
        if self._compiling and self._compiling.done_within(wait) and not self._stale:
            error, self._compiling = self._compiling.error, None
            if error:
                raise error
        return self._compiling is None

    def change(self, name: str, value: Any) -> None:
        """Change a live parameter of the running model."""
        value = limits.read_value(name, self.specs[name], value)
        self.catch_up()
        self._stale = True
        self.model.set(**{name: value})
        # In the model, a plain keyword also overrules the receiver's own value.
        given = self.given | {name: value, RECEIVER + name: None}
        self.given = {name: value for name, value in given.items() if value is not None}
        self.controls = self.describe_controls()
        self.note(f"model.set({name}={value!r})")

    def note(self, line: str) -> None:
        """Remember a change by hand, for the script and as a mark on the curves."""
        self._log.append((self.round, line))
        if self.round and self.round not in self.marks:
            self.marks = [*self.marks[-99:], self.round]

    def script(self) -> str:
        """Python that builds this run, repeats what was done to it, and plays it up to now."""
        keywords = {name: repr(value) for name, value in self._first.items()}
        imports = name = self.Model.__name__
        if self.upload and self._first.get("network") == UPLOADED:
            keywords["network"] = f"read_network({self.upload.name!r})"
            imports += ", read_network"
        arguments = ", ".join(f"{keyword}={value}" for keyword, value in keywords.items())
        lines = [f"from signaling_games import {imports}", "", f"model = {name}({arguments})"]
        played = 0
        for round, line in [*self._log, (self.round, "print(model.measures())")]:
            lines += [f"model.play({round - played:_})"] * (round > played) + [line]
            played = round
        return "\n".join(lines) + "\n"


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


def curve(title: str, key: str, colour: str = BLUE, **details: Any) -> Part:
    """A chart of one measure, with its present value and the previous run's curve.

    `details` may hold a `note`, the least `top` of the axis, and `share` for an axis in percent.
    """
    return {"title": title, "series": [{"key": key, "colour": colour}], "headline": True, **details}
