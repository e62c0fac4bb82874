"""A run on the page: a demonstration as a live model, with its controls and its curves."""

import math
import time
from dataclasses import replace
from typing import Any, ClassVar

from matplotlib.figure import SubFigure

from signaling_games.engine.background import without_waiting
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.configuration import Configuration
from signaling_games.viz.page.demonstration import Demonstration, Event, Settings, changed, text_of
from signaling_games.viz.page.model_controls import controls_of
from signaling_games.viz.page.script import Call, Script
from signaling_games.viz.pictures.curves import charts_of
from signaling_games.viz.pictures.history import History, Row
from signaling_games.viz.pictures.parts import Part

GROWTH = 1.25  # a curve gets a point at least each time that the round has grown this much
REPLAY_POINTS = 60  # and at least this many when it is replayed
MEASURING_SHARE = 0.15  # of the time, at most, once the run is under way
MAX_MARKS = 100


class Run:
    """One view's model, kept in step with its demonstration.

    The model changes only by rounds and by `apply`, which also writes the log. So replaying the
    log gives the same model. Whatever raises a ValueError here leaves the run as it was.
    """

    Base: ClassVar[Any]  # the built-in model of this view
    common: ClassVar[tuple[str, ...]]  # the settings that are shown first
    scene: Part  # what seldom changes; its "drawing" names the component that shows it

    def __init__(self, wanted: Demonstration, catalogue: Catalogue) -> None:
        """Build round 0. `advance` then replays the rest."""
        self.catalogue = catalogue
        self.config = self._first_config = self.configure(wanted, catalogue)
        last = max([wanted.round, *(event.round for event in wanted.events)])
        self._plan = Demonstration(
            wanted.view, self.config.settings, wanted.upload, wanted.events, last
        )
        self.calls: list[Call] = []  # for each event that has been applied
        self.history = History()
        self.marks: list[int] = []  # the rounds of those events
        self.is_compiled = False  # as the model is now
        self._pace = 1.0  # rounds a second
        self._next_record = 0.0
        self.build()
        self._plan = replace(self._plan, round=self.reachable(last))
        self._controls: tuple[Any, list[Part]] = None, []  # and the setup that they show
        self._charts: tuple[Any, list[Part]] = None, []  # and the rules that they suit
        self.record()

    # Each view fills in `picture` and `draw`, and may change the methods up to `script`.

    def picture(self) -> Part:
        """What is drawn now."""
        raise NotImplementedError

    def draw(self, figure: SubFigure) -> None:
        """The picture again, in matplotlib."""
        raise NotImplementedError

    @classmethod
    def configure(cls, wanted: Demonstration, catalogue: Catalogue) -> Any:
        return Configuration(cls.Base, wanted.settings, catalogue, wanted.upload)

    @classmethod
    def check(cls, wanted: Demonstration, catalogue: Catalogue) -> Any:
        """The configuration, or the error that building a run would raise. Nothing is laid out."""
        config = cls.configure(wanted, catalogue)
        config.Model(**config.keywords)
        return config

    def build(self) -> None:
        self.model = self.config.Model(**self.config.keywords)

    def describe_controls(self) -> list[Part]:
        return controls_of(self.config, self.model, self.common)

    @property
    def controls(self) -> list[Part]:
        """They follow the model, whose own step or events may change a setting."""
        if self._controls[0] is not self.model.setup:
            self._controls = self.model.setup, self.describe_controls()
        return self._controls[1]

    def charts(self) -> list[Part]:
        if self._charts[0] is not self.model.sender_side.rules:
            self._charts = self.model.sender_side.rules, charts_of(self.model)
        return self._charts[1]

    def measures(self) -> Row:
        return self.model.measures()

    @property
    def round(self) -> int:
        return self.model.round

    @property
    def stride(self) -> int:
        """The fewest rounds that can be played: a subclass's own step is played whole."""
        return self.model.settings.rounds_per_step if self.model.plays_in_steps else 1

    @property
    def finished(self) -> bool:
        return not self.model.running

    def reachable(self, round: int) -> int:
        """The last round up to this one at which the run can stop."""
        return round - round % self.stride

    def compile(self) -> None:
        self.model.prepare()

    def step(self) -> None:
        self.advance(self.stride, seconds=1)

    def play_towards(self, goal: float, deadline: float) -> None:
        """Play up to this round, but stop at about this time."""
        stride, seconds = self.stride, deadline - time.perf_counter()
        gap = self._plan.round / REPLAY_POINTS if self.restoring else math.inf
        while self.round + stride <= goal and not self.finished:
            start, last = time.perf_counter(), self.history.rows[-1]["round"]
            next_point = min(GROWTH * last, last + gap)
            most = min(goal - self.round, next_point - self.round, self._pace * seconds / 3)
            batch = stride * max(1, int(most / stride))
            self.model.advance(batch)
            self._pace = batch / (time.perf_counter() - start + 1e-9)
            if self.round + 1 > next_point:
                self.record()
            if time.perf_counter() > deadline:
                break

    def experiment_call(self, event: Event) -> Call:
        raise ValueError("this view has no network to experiment on")

    def after_experiment(self) -> None:
        self.record()  # a second point of the same round, so that the curves show the jump

    def script(self) -> str:
        """Python that builds this run, repeats what was done to it, and plays it up to now."""
        script, config = Script(self._plan.upload), self._first_config
        lines = [f"model = {script.name_of(config.Model)}({script.keywords(config.keywords)})"]
        play = "play" if config.Model is self.Base else "advance"
        rounds = [event.round for event in self._plan.events[: len(self.calls)]]
        played = 0
        steps = [*zip(rounds, map(str, self.calls), strict=True)]
        for round, line in [*steps, (self.round, "measures = model.measures()")]:
            lines += [f"model.{play}({round - played:_})"] * (round > played) + [line]
            played = round
        for chart in self.charts():
            if chart.get("headline"):
                lines.append(f"print({chart['title']!r}, measures[{chart['series'][0]['key']!r}])")
        return script.text(lines)

    # The demonstration, and the only ways to change it.

    @property
    def demonstration(self) -> Demonstration:
        """During a replay it is the whole of it, so that a second reload loses nothing."""
        return replace(self._plan, round=max(self._plan.round, self.round))

    @property
    def restoring(self) -> bool:
        """Whether there are still rounds or events to replay."""
        return self.round < self._plan.round or len(self.calls) < len(self._plan.events)

    def stop_restoring(self) -> None:
        """Give up the part that has not been replayed yet."""
        self._plan = replace(self._plan, events=self._plan.events[: len(self.calls)], round=0)

    def advance(self, rounds: float, seconds: float) -> None:
        """Play up to this many rounds, for about this long. A replay stops at its end."""
        deadline = time.perf_counter() + seconds
        if self.restoring:
            self.replay(deadline)
        else:
            self.play_towards(self.round + rounds, deadline)
        if time.perf_counter() > self._next_record:
            self.catch_up()

    def replay(self, deadline: float) -> None:
        while self.restoring and time.perf_counter() < deadline:
            events, done = self._plan.events, len(self.calls)
            event = events[done] if done < len(events) else None
            goal = event.round if event else self._plan.round
            try:
                is_past = goal < self.round or (self.finished and goal > self.round)
                if is_past or self.reachable(goal) != goal:
                    raise ValueError(f"this run does not stop at round {goal:,}")
                if goal > self.round:
                    self.play_towards(goal, deadline)
                elif event:
                    self.calls.append(self.carry_out(event))
            except Exception as error:
                self.stop_restoring()
                if isinstance(error, ValueError):
                    raise ValueError(f"the replay ended at round {self.round:,}: {error}") from None
                raise

    def change(self, name: str, value: Any) -> None:
        """Change a live setting of the running model. The empty text gives it its default."""
        self.apply("set", f"{name} {text_of(value)}".rstrip())

    def apply(self, action: str, details: str) -> None:
        """Make a live change or an experiment now, and log it."""
        if self.restoring:
            raise ValueError("the run is still being replayed; wait, or press Stop here")
        event, events = Event(self.round, action, details), self._plan.events
        if events and event.setting and events[-1].round == event.round:
            # Of the values that a slider passes within one round, only the last has an effect.
            events = events[:-1] if events[-1].setting == event.setting else events
        plan = replace(self._plan, events=(*events, event))
        self.calls[len(events) :] = [self.carry_out(event)]
        self._plan = plan

    def carry_out(self, event: Event) -> Call:
        self.catch_up()
        if event.setting:
            call = self.take_up(event.changes)
        else:
            call = self.experiment_call(event)
            call.make(self.model)
            self.after_experiment()
        self.is_compiled, self._pace = False, 1.0
        if self.round and self.round not in self.marks:
            self.marks = [*self.marks, self.round][-MAX_MARKS:]
        return call

    def take_up(self, changes: Settings) -> Call:
        """Give the model one live setting."""
        (name,) = changes
        if name not in self.config.specs or not self.config.specs[name].live:
            raise ValueError(f"{name!r:.60} can't change during this run")
        settings = changed(self.config.settings, changes)
        config = self.configure(replace(self._plan, settings=settings), self.catalogue)
        call = Call("set", keywords=config.live_keywords(name, self.config))
        call.make(self.model)
        self.config = config
        return call

    # The curves, and compiling.

    def record(self) -> None:
        start = time.perf_counter()
        self.history.record(self.measures())
        self._next_record = start + max(0.08, (time.perf_counter() - start) / MEASURING_SHARE)

    def catch_up(self) -> None:
        """Bring the curves up to the present round."""
        if self.history.rows[-1]["round"] != self.round:
            self.record()

    def ask_for_kernel(self) -> None:
        """Have it compiled in the background. Until then it plays slowly, by the Mesa agents."""
        if not self.is_compiled:
            with without_waiting() as put_off:
                self.compile()
            self.is_compiled = not put_off
