"""The Compare view: several rules, each in many pairs, raced from checkpoint to checkpoint."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

from signaling_games.analysis.portrait import has_portrait, phase_field, phase_position
from signaling_games.model import LewisModel
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.demonstration import Demonstration
from signaling_games.viz.page.figures import draw_race
from signaling_games.viz.page.race_configuration import RaceConfiguration
from signaling_games.viz.page.race_scores import scores_for
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.script import Script
from signaling_games.viz.page.wording import label_of
from signaling_games.viz.pictures.facts import game_facts
from signaling_games.viz.pictures.history import History, Row
from signaling_games.viz.pictures.names import Names
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.style import PALETTE

PATHS = 24  # in the portrait, shared among the rules
POINTS_A_DECADE = 10
STEP_SECONDS = 0.3
BATCH_WORK = 500_000  # plays x messages, between two looks at the clock
AGENTS_WORK = 500  # the same, while the Mesa agents play


class Race(Run):
    """Many runs of several rules. Its round is the last checkpoint that all have reached."""

    Base = LewisModel

    @classmethod
    def configure(cls, wanted: Demonstration, catalogue: Catalogue) -> RaceConfiguration:
        return RaceConfiguration(wanted.settings, catalogue)

    @classmethod
    def check(cls, wanted: Demonstration, catalogue: Catalogue) -> Any:
        whole = cls.configure(wanted, catalogue)
        for config in whole.of_rule.values():
            config.Model(**config.keywords)
        return whole

    def new_model(self, rule: str, run: int) -> Any:
        config = self.config.of_rule[rule]
        return config.Model(**config.keywords | {"seed": self.first_seed + run})

    def build(self) -> None:
        self.rules, self.runs = self.config.rules, self.config.values["runs"]
        self.first_seed = 1000 * self.config.settings["seed"]
        self.models = [[self.new_model(rule, 0)] for rule in self.rules]  # the rest come in play
        self.model = self.models[0][0]
        rounds = self.config.values["rounds"]
        spread = np.geomspace(1, rounds, round(POINTS_A_DECADE * np.log10(rounds)) + 1)
        steps = np.maximum(spread / self.stride, 1).round().astype(int)
        self.checkpoints = [0, *(self.stride * np.unique(steps)).tolist()]
        self.horizon = self.checkpoints[-1]
        self.scores = scores_for(self.model.game)
        shape = len(self.rules), self.runs
        self.latest = {score.key: np.zeros(shape) for score in self.scores}  # at the checkpoint
        for place, (first,) in enumerate(self.models):
            self.score(place, slice(None), first)
        self.paths: list[list[list[Any]]] = [
            [[] for _ in range(PATHS // len(self.rules))] for _ in self.rules
        ]
        self.reached, self._allowed, self._work = 0, 0.0, self.race()
        self.scene = {
            "drawing": "compare",
            "facts": game_facts(Names.of(self.model.setup)),
            "headings": [score.heading for score in self.scores],
            "lanes": f"{self.scores[0].title} of each run",
            "field": None,
            "corners_signal": np.array_equal(self.model.game.correct, np.eye(2)),
            "conflict": self.model.game.conflict,
        }
        if has_portrait(self.model.game):
            field = np.reshape(phase_field(self.model.game, 13), (4, -1))
            self.scene["field"] = field.T.round(4).tolist()  # [point, (x, y, dx, dy)]
        self._standings = self.standings()

    def score(self, place: int, run: int | slice, model: LewisModel) -> None:
        expected = model.expectations()
        for score in self.scores:
            self.latest[score.key][place, run] = getattr(expected, score.attribute)

    def race(self) -> Iterator[bool]:
        """The whole race in small pieces of work. It yields True where a frame should be shown."""
        work = len(self.model.plays.receivers) * self.model.game.cue.size * self.stride
        for goal in self.checkpoints:
            while goal > self._allowed:
                yield True
            for place, run in np.ndindex(len(self.rules), self.runs):
                if run == len(self.models[place]):
                    self.models[place].append(self.new_model(self.rules[place], run))
                model = self.models[place][run]
                while model.round < goal and model.running:
                    steps = (BATCH_WORK if model.prepare() == "fast" else AGENTS_WORK) // work
                    model.advance(min(goal - model.round, self.stride * max(1, steps)))
                    yield False
                self.score(place, run, model)
                if self.scene["field"] and run < len(self.paths[place]):
                    self.paths[place][run].append(np.round(phase_position(model), 3).tolist())
                yield False
            self.reached, self._standings = goal, self.standings()
            if not goal:  # until now, the first run stood for them all
                self.history = History()
            self.record()
            yield goal > 0

    def reachable(self, round: int) -> int:
        return max(checkpoint for checkpoint in self.checkpoints if checkpoint <= round)

    def play_towards(self, goal: float, deadline: float) -> None:
        if self.restoring:
            self._allowed = goal
        else:  # the rounds that are due add up, until they reach the next checkpoint
            due = self._allowed + goal - self.reached
            self._allowed = min(due, 2 * (self.reached + self.stride))
            deadline += deadline - time.perf_counter()  # there is little to paint in between
        self.work_until(deadline)

    def work_until(self, deadline: float) -> None:
        while not next(self._work, True) and time.perf_counter() < deadline:
            pass

    def step(self) -> None:
        """Go towards the next checkpoint, for a moment."""
        self._allowed = min(goal for goal in self.checkpoints if goal > self.reached)
        self.work_until(time.perf_counter() + STEP_SECONDS)

    def compile(self) -> None:
        for models in self.models:
            models[0].prepare()

    @property
    def round(self) -> int:
        return self.reached

    @property
    def finished(self) -> bool:
        return self.reached == self.horizon

    def describe_controls(self) -> list[Part]:
        return self.config.controls([models[0] for models in self.models])

    def measures(self) -> Row:
        row: Row = {"round": self.reached}
        for place, rule in enumerate(self.rules):
            for score in self.scores:
                row |= score.measures(rule, self.latest[score.key][place])
        return row

    def standings(self) -> list[Part]:
        return [
            {
                "label": label_of(rule),
                "colour": PALETTE[place],
                "cells": [score.cell(self.latest[score.key][place]) for score in self.scores],
                "dots": self.latest[self.scores[0].key][place].round(3).tolist(),
                "paths": [list(path) for path in self.paths[place] if path],
            }
            for place, rule in enumerate(self.rules)
        ]

    def picture(self) -> Part:
        return {"rules": self._standings}

    def charts(self) -> list[Part]:
        lines = {
            rule: {"colour": standing["colour"], "label": standing["label"]}
            for rule, standing in zip(self.rules, self._standings, strict=True)
        }
        return [score.chart(lines) | {"horizon": self.horizon} for score in self.scores]

    def draw(self, figure: SubFigure) -> None:
        draw_race(figure, self.model.game, self.scene, self._standings)

    def script(self) -> str:
        script, entries = Script(), []
        for rule, config in self.config.of_rule.items():
            keywords = {name: value for name, value in config.keywords.items() if name != "seed"}
            entries.append(f"    {label_of(rule)!r}: dict({script.keywords(keywords)}),")
        kind, seeds = type(self.model), (self.first_seed, self.first_seed + self.runs)
        play = "play" if kind is LewisModel else "advance"
        printed = ", ".join(f'"- {score.heading}", {score.attribute}' for score in self.scores)
        lines = [
            "rules = {",
            *entries,
            "}",
            "for rule, keywords in rules.items():",
            f"    seeds = range{seeds}",
            f"    models = [{script.name_of(kind)}(seed=seed, **keywords) for seed in seeds]",
            "    for model in models:",
            f"        model.{play}({self.reached:_})",
            "    rows = [model.measures() for model in models]",
            *(f"    {score.attribute} = {score.code}" for score in self.scores),
            f"    print(rule, {printed})",
        ]
        return script.text(lines)
