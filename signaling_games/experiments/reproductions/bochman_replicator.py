"""The post's question: when does Bush-Mosteller learning follow the replicator dynamics?

A play moves the chances, in expectation, by `rate` times the replicator's velocity. So the two are
compared at equal times, where time is `rate` x plays.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from signaling_games import LewisModel, parallel_map
from signaling_games.analysis.estimates import SHARE, mean_of
from signaling_games.analysis.replicator import Replicator
from signaling_games.experiments.report import Report
from signaling_games.viz.style import BLACK, legend, line_style, panels, styled

SIZES = {  # runs, rates and the engine
    "quick": (2, [0.5], "agents"),
    "standard": (400, [0.5, 0.1, 0.01, 0.001], "auto"),
    "long": (4000, [0.5, 0.1, 0.01, 0.001, 0.0001], "auto"),
}
TIMES = range(0, 61, 2)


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


def learned(case: Case, rate: float, engine: str, seed: int) -> np.ndarray:
    """[point, number]: one run's expected payoff, and then all its chances."""
    model, path = case.model(rate, seed=seed, engine=engine), []
    for time in TIMES:
        model.play(round(time / rate) - model.round)
        now = model.expectations()
        path.append([now.payoff, *now.sent.flat, *now.acts.flat])
    return np.array(path)


def predicted(case: Case) -> np.ndarray:
    """[point, number]: the same under the replicator dynamics, from the same start."""
    model = case.model(rate=0)
    dynamics = Replicator(model.game)
    start = dynamics.start_from(model.sender_policy()[0], model.receiver_policy()[0])
    path = dynamics.path(start, TIMES[-1], len(TIMES))
    return np.column_stack(
        [path.payoff, *path.sender.swapaxes(0, 1), *path.receiver.swapaxes(0, 1)]
    )


def mean_paths(
    cases: dict[str, Case], rates: list[float], runs: int, seed: int, engine: str, **options: Any
) -> pd.DataFrame:
    """A row for each case, rate and time: the runs' mean payoff, and its gaps to the replicator."""
    cells = [(name, rate) for name in cases for rate in rates]
    seeds = iter(np.random.default_rng(seed).integers(2**48, size=len(cells) * runs))
    tasks = [(cases[name], rate, engine, next(seeds)) for name, rate in cells for _ in range(runs)]
    results = iter(parallel_map(lambda task: learned(*task), tasks, **options))
    rows = []
    for name, rate in cells:
        paths = np.stack([next(results) for _ in range(runs)], axis=1)  # [point, run, number]
        for time, ours, theory in zip(TIMES, paths, predicted(cases[name]), strict=True):
            gaps = abs(ours.mean(axis=0) - theory)
            row = {"case": name, "rate": rate, "time": time, **mean_of(ours[:, 0], SHARE)._asdict()}
            rows.append(
                row | {"replicator": theory[0], "gap": gaps[0], "chance_gap": max(gaps[1:])}
            )
    return pd.DataFrame(rows)


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    runs, rates, engine = SIZES[size]
    paths = mean_paths(CASES, rates, runs, seed, engine, workers=workers, progress="replicator")
    report.heading("Does Bush-Mosteller learning follow the replicator dynamics?")
    report.text(
        "Both start from the same chances, a fifth of the way from even to a signaling system"
        " unless said otherwise. A unit of the replicator's time is 1 / rate plays. Where the gap"
        " shrinks with the rate, learning follows the dynamics."
    )
    gaps = paths[paths.rate == min(rates)].groupby("case", sort=False).gap.max()
    report.answer(
        "How near does Bush-Mosteller learning keep to the replicator dynamics?",
        f"At the rate {min(rates):g}, the largest gap in the mean payoff is: "
        + "; ".join(f"{case}, {gap:.2g}" for case, gap in gaps.items())
        + ".",
    )
    error = (paths.high - paths.value).max()
    captions = {
        "gap": f"The largest gap between the mean payoff of {runs:,} runs and the replicator's, up"
        f" to time {TIMES[-1]}. The widest 95% interval of such a mean is ±{error:.2g}.",
        "chance_gap": "The largest gap in the mean chance of any one choice.",
    }
    for gap, caption in captions.items():
        largest = paths.pivot_table(gap, "case", "rate", aggfunc="max", sort=False)
        shown = largest.add_prefix("rate ").reset_index().rename_axis(columns=None)
        report.table(f"replicator-{gap.replace('_', '-')}", shown, caption)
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
