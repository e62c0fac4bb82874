"""The Compare view: several rules, each in many pairs, raced from checkpoint to checkpoint."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

from signaling_games.analysis.portrait import has_portrait, phase_field, phase_position
from signaling_games.learning_rules import RULES
from signaling_games.model import LewisModel
from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.page import limits
from signaling_games.viz.page.controls import is_rule_parameter, label_of
from signaling_games.viz.page.history import Row
from signaling_games.viz.page.run import Part, Run
from signaling_games.viz.style import PALETTE, legend, styled
from signaling_games.viz.theory_figures import plot_phase_portrait

MAX_RULES = 6
PATHS = 24  # in the portrait, shared among the rules
POINTS_A_DECADE = 10
BATCH_WORK = 500_000  # plays x messages, between two looks at the clock
RACE = {
    "rules": Parameter(
        "roth_erev,bush_mosteller,eight_rooks",
        f"Up to {MAX_RULES} ways to learn, on the same seeds.",
        object,
        choices=tuple(RULES),
    ),
    "runs": Parameter(50, "Pairs that each rule trains.", int, 2, 200),
    "rounds": Parameter(10_000, "The length of the race.", int, 10, 10**6, slider=(100, 10**6)),
}


class Race(Run):
    """Every setting is structural: all the runs of a race are played alike."""

    Model = LewisModel
    common = ("rules", "n_states", "state_probs", "runs", "rounds", "seed")

    def offered(self, given: dict[str, Any]) -> dict[str, Parameter]:
        text = limits.read_value("rules", RACE["rules"], given.get("rules", RACE["rules"].default))
        self.rules = list(dict.fromkeys(str(text).replace(",", " ").split()))
        refuse_unknown("name in rules", self.rules, RULES)
        if not 1 <= len(self.rules) <= MAX_RULES:
            raise ValueError(f"rules must name 1 to {MAX_RULES} rules")
        specs = RACE | limits.offered(LewisModel)
        del specs["rule"], specs["receiver_rule"]
        for rule in reversed(self.rules):
            specs |= RULES[rule].declared()
        return {name: replace(spec, live=False) for name, spec in specs.items()}

    def keywords(self, rule: str) -> dict[str, Any]:
        """Of one rule's models, but for the seed."""
        return {"rule": rule} | {
            name: value
            for name, value in self.given.items()
            if name in RULES[rule].declared()
            or not (name in RACE or name == "seed" or is_rule_parameter(name))
        }

    def new_model(self, rule: str, run: int) -> LewisModel:
        return LewisModel(seed=self.first_seed + run, **self.keywords(rule))

    def build(self) -> None:
        self.runs, self.horizon = (self.given.get(n, RACE[n].default) for n in ("runs", "rounds"))
        self.first_seed = 1000 * self.given["seed"]
        limits.check_work(LewisModel, self.keywords(self.rules[0]), self.runs * len(self.rules))
        self.models = [[self.new_model(rule, 0)] for rule in self.rules]  # the rest come in play
        self.model = self.models[0][0]
        self.success = np.zeros((len(self.rules), self.runs))  # at the last checkpoint
        self.separating = np.zeros(self.success.shape, bool)
        for place, (first,) in enumerate(self.models):
            self.score(place, slice(None), first)
        self.paths: list[list[list[Any]]] = [
            [[] for _ in range(PATHS // len(self.rules))] for _ in self.rules
        ]
        self.reached, self._allowed, self._work = 0, 0.0, self.race()
        self.scene = {"drawing": "compare", "field": None}
        if has_portrait(self.model.game):
            field = np.reshape(phase_field(self.model.game, 13), (4, -1))
            self.scene["field"] = field.T.round(4).tolist()  # [point, (x, y, dx, dy)]
        self._standings = self.standings()

    def score(self, place: int, run: int | slice, model: LewisModel) -> None:
        expected = model.expectations()
        self.success[place, run] = expected.success
        self.separating[place, run] = expected.signaling_system

    def race(self) -> Iterator[bool]:
        """The whole race in small pieces of work. It yields True where a frame should be shown."""
        count = round(POINTS_A_DECADE * np.log10(self.horizon)) + 1
        checkpoints = np.unique(np.geomspace(1, self.horizon, count).round().astype(int)).tolist()
        batch = max(1, BATCH_WORK // (len(self.model.plays.receivers) * self.model.game.cue.size))
        for goal in [0, *checkpoints]:
            while goal > self._allowed:
                yield True
            for place, run in np.ndindex(self.success.shape):
                if run == len(self.models[place]):
                    self.models[place].append(self.new_model(self.rules[place], run))
                model = self.models[place][run]
                while model.round < goal:
                    model.play(min(goal - model.round, batch))
                    yield False
                self.score(place, run, model)
                if self.scene["field"] and run < len(self.paths[place]):
                    self.paths[place][run].append(np.round(phase_position(model), 3).tolist())
                yield False
            self.reached, self._standings = goal, self.standings()
            self.record()
            yield goal > 0

    def advance(self, rounds: float, seconds: float) -> None:
        self._allowed = min(self._allowed + rounds, 2 * self.reached + 2)
        deadline = time.perf_counter() + 2 * seconds  # there is little to paint in between
        while not next(self._work, True) and time.perf_counter() < deadline:
            pass

    def step(self) -> None:
        """Go on to the next checkpoint, if a second is enough."""
        self.advance(np.inf, seconds=0.5)

    def compile(self) -> None:
        for models in self.models:
            models[0].prepare()

    @property
    def round(self) -> int:
        return self.reached

    @property
    def finished(self) -> bool:
        return self.reached == self.horizon

    def values(self) -> dict[str, Any]:
        values = {name: spec.default for name, spec in self.specs.items()} | self.given
        game = self.model.game
        for name in filter(is_rule_parameter, self.specs.keys() - self.given.keys()):
            used = {
                getattr(first.rule, name) for first, *_ in self.models if hasattr(first.rule, name)
            }
            values[name] = used.pop() if len(used) == 1 else None
        sizes = {"n_states": game.n_states, "n_messages": game.n_messages}
        return values | sizes | {"rules": ",".join(self.rules)}

    def measures(self) -> Row:
        row: Row = {"round": self.reached}
        for rule, success, system in zip(self.rules, self.success, self.separating, strict=True):
            low, high = np.quantile(success, [0.1, 0.9])
            row |= {f"{rule} mean": success.mean(), f"{rule} low": low, f"{rule} high": high}
            row[f"{rule} signaling_system"] = system.mean()
        return row

    def standings(self) -> list[Part]:
        return [
            {
                "label": label_of(rule),
                "colour": PALETTE[place],
                "success": self.success[place].round(3).tolist(),
                "separating": int(self.separating[place].sum()),
                "paths": [list(path) for path in self.paths[place] if path],
            }
            for place, rule in enumerate(self.rules)
        ]

    def picture(self) -> Part:
        return {"rules": self._standings}

    def charts(self) -> list[Part]:
        lines = [{"colour": s["colour"], "label": s["label"]} for s in self._standings]
        means, shares = [], []
        for rule, line in zip(self.rules, lines, strict=True):
            means.append(line | {"key": f"{rule} mean", "band": [f"{rule} low", f"{rule} high"]})
            shares.append(line | {"key": f"{rule} signaling_system"})
        axes = {"share": True, "horizon": self.horizon}
        return [
            {"title": "Success", "note": "mean, and the middle 80% of runs", "series": means}
            | axes,
            {"title": "Runs with a signaling system", "series": shares} | axes,
        ]

    def draw(self, figure: SubFigure) -> None:
        ax = figure.subplots()
        if field := self.scene["field"]:
            plot_phase_portrait(self.model.game, ax=ax)
        else:
            styled(ax, xlim=(0, 1.02), xlabel="Success", ylabel="Runs, from worst to best")
        for rule in self._standings:
            ax.plot([], color=rule["colour"], label=rule["label"])
            for path in rule["paths"]:
                ax.plot(*np.transpose(path), "-o", color=rule["colour"], markevery=[-1], lw=1)
            if not field:
                ax.plot(sorted(rule["success"]), range(1, self.runs + 1), ".", color=rule["colour"])
        legend(ax)

    def script(self) -> str:
        rules = "".join(f"    {self.keywords(rule)!r},\n" for rule in self.rules)
        return (
            f"from signaling_games import LewisModel\n\nfor keywords in [\n{rules}]:\n"
            f"    seeds = range({self.first_seed}, {self.first_seed + self.runs})\n"
            "    models = [LewisModel(seed=seed, **keywords) for seed in seeds]\n"
            f"    for model in models:\n        model.play({self.reached:_})\n"
            '    success = sum(m.measures()["expected_success"] for m in models) / len(models)\n'
            '    systems = sum(m.measures()["signaling_system"] for m in models)\n'
            '    print(keywords["rule"], success, systems)\n'
        )
