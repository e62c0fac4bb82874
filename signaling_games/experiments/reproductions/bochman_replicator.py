"""The post's question: when does Bush-Mosteller learning follow the replicator dynamics?

A play moves the chances, in expectation, by `rate` times the replicator's velocity. So the two are
compared at equal times, where time is `rate` x plays.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from signaling_games import LewisModel, parallel_map
from signaling_games.analysis.estimates import mean_of
from signaling_games.analysis.replicator import Replicator
from signaling_games.experiments.report import Report
from signaling_games.viz.style import BLACK, legend, line_style, panels, styled

SIZES = {  # runs, rates and the engine
    "quick": (2, [0.5], "agents"),
    "standard": (400, [0.5, 0.1, 0.01, 0.001], "auto"),
    "long": (4000, [0.5, 0.1, 0.01, 0.001, 0.0001], "auto"),
}
DURATION, POINTS = 60, 31


class Case(NamedTuple):
    """A game, and the chances that both roles start from."""

    game: dict[str, Any]
    lean: float = 0.2  # the start is this share of the way from even chances to a signaling system
    failure_share: float = 0.0  # `failure_rate` as a share of `rate`

    def model(self, rate: float, **options: Any) -> LewisModel:
        rule = {"rule": "bush_mosteller", "rate": rate, "failure_rate": self.failure_share * rate}
        model = LewisModel(**self.game, **rule, **options)
        n = model.game.n_states
        for side in model.sides().values():
            side.memory[0, 0] = (1 - self.lean) / n + self.lean * np.eye(n)
        return model


CASES = {
    "2 states": Case({}),
    "3 states": Case({"n_states": 3}),
    "states of 0.8 and 0.2": Case({"state_probs": "0.8, 0.2"}),
    "noise of 0.1": Case({"noise": 0.1}),
    "start at even chances": Case({}, lean=0),
    "failures also teach": Case({}, failure_share=1),
}


def learned(case: Case, rate: float, engine: str, seed: int) -> list[float]:
    """[point]: one run's expected payoff."""
    model, payoffs = case.model(rate, seed=seed, engine=engine), []
    for time in np.linspace(0, DURATION, POINTS):
        model.play(round(time / rate) - model.round)
        payoffs.append(model.expectations().payoff)
    return payoffs


def predicted(case: Case) -> np.ndarray:
    """[point]: the replicator's mean payoff, from the same start."""
    model = case.model(rate=0)
    dynamics = Replicator(model.game)
    start = dynamics.start_from(model.sender_policy()[0], model.receiver_policy()[0])
    return dynamics.path(start, DURATION, POINTS).payoff


def mean_paths(
    cases: dict[str, Case], rates: list[float], runs: int, seed: int, engine: str, **options: Any
) -> pd.DataFrame:
    """A row for each case, rate and time: the runs' mean payoff, and the replicator's."""
    cells = [(name, rate) for name in cases for rate in rates]
    seeds = np.random.default_rng(seed).integers(2**48, size=(len(cells), runs))
    tasks = [
        (cases[name], rate, engine, s)
        for (name, rate), row in zip(cells, seeds, strict=True)
        for s in row
    ]
    payoffs = np.reshape(
        parallel_map(lambda task: learned(*task), tasks, **options), (len(cells), runs, POINTS)
    )
    theory, times = (
        {name: predicted(cases[name]) for name in cases},
        np.linspace(0, DURATION, POINTS),
    )
    return pd.DataFrame(
        {
            "case": name,
            "rate": rate,
            "time": time,
            "replicator": payoff,
            **mean_of(values)._asdict(),
        }
        for (name, rate), of_runs in zip(cells, payoffs, strict=True)
        for time, payoff, values in zip(times, theory[name], of_runs.T, strict=True)
    )


def largest_gaps(paths: pd.DataFrame) -> pd.DataFrame:
    """[case, rate]: how far the mean payoff ever strays from the replicator's."""
    gaps = paths.assign(gap=abs(paths.value - paths.replicator))
    return gaps.pivot_table("gap", "case", "rate", aggfunc="max", sort=False)


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    runs, rates, engine = SIZES[size]
    paths = mean_paths(CASES, rates, runs, seed, engine, workers=workers, progress="replicator")
    report.heading("Does Bush-Mosteller learning follow the replicator dynamics?")
    report.text(
        "Both start from the same chances, a fifth of the way from even to a signaling system"
        " unless said otherwise. A unit of the replicator's time is 1 / rate plays. Where the gap"
        " shrinks with the rate, learning follows the dynamics."
    )
    report.table(
        "replicator-gaps",
        largest_gaps(paths).add_prefix("rate ").reset_index().rename_axis(columns=None),
        f"The largest gap between the mean payoff of {runs:,} runs and the replicator's, up to time"
        f" {DURATION}. The widest 95% interval is ±{(paths.high - paths.value).max():.2g}.",
    )
    figure, axes = panels(2, 3, (3.5, 2.8))
    for ax, (name, rows) in zip(axes, paths.groupby("case", sort=False), strict=True):
        styled(ax, title=name, xlabel="time (rate x plays)", ylabel="mean payoff", ylim=(0.3, 1.02))
        ax.plot(
            "time", "replicator", data=rows[rows.rate == rates[0]], color=BLACK, lw=5, alpha=0.25
        )
        for number, (rate, path) in enumerate(rows.groupby("rate", sort=False)):
            ax.plot(path.time, path.value, label=f"rate {rate:g}", **line_style(number))
    legend(axes[0], loc="lower right")
    report.figure("replicator", figure, "Mean learning paths over the replicator's path.")
    report.data("replicator-paths", paths)
