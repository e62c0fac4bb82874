"""What the experiments share: runs of named arms, predictions, and a figure of their outcomes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from signaling_games import sweep
from signaling_games.analysis.estimates import SHARE, SIGNED_SHARE, Estimate, mean_of
from signaling_games.experiments.claims import Claim, judged
from signaling_games.experiments.report import Report
from signaling_games.model.base import SignalingModel
from signaling_games.viz.run_figures import draw_estimates
from signaling_games.viz.style import BLACK, GREY, PALETTE, legend, line_style, marker_style, styled

SIZES = {"quick": (0.01, 0.02), "standard": (1, 1), "long": (5, 1)}  # shares of runs and of rounds
Games = dict[str, dict[str, Any]]  # each arm's keywords
Arms = dict[str, pd.DataFrame]  # each arm's rows, as `sweep` gives them


@dataclass
class Lab:
    """Runs experiments at one size, and writes them into a report."""

    report: Report
    size: str
    seed: int
    workers: int | None
    claims: list[Claim] = field(default_factory=list)

    def rounds(self, standard: float) -> int:
        return max(1, round(standard * SIZES[self.size][1]))

    def runs(self, standard: int) -> int:
        return max(2, round(standard * SIZES[self.size][0]))

    def run(
        self,
        name: str,
        model: type[SignalingModel],
        arms: Games,
        *,
        runs: int,
        rounds: int,
        curves: bool = False,
        **options: Any,
    ) -> Arms:
        """Sweep each arm's keywords. `runs` and `rounds` are the standard size's."""
        runs, rounds = self.runs(runs), self.rounds(rounds)
        if curves:
            options["curves"] = np.geomspace(min(10, rounds), rounds, 14).round().tolist()
        options |= {"seed": self.seed, "workers": self.workers, "progress": name}
        table = sweep(model, list(arms.values()), runs=runs, rounds=rounds, **options)
        if failures := table.attrs["failures"]:
            raise RuntimeError(f"a run of {name} failed: {failures[0]['error']}")
        table.insert(0, "arm", np.repeat(list(arms), len(table) // len(arms)))
        self.report.data(f"{name}-runs", table, f"{runs:,} runs an arm, of {rounds:,} rounds.")
        return {arm: table[table["arm"] == arm] for arm in arms}

    def introduce(self, heading: str, text: str) -> None:
        self.report.heading(heading)
        self.report.text(text)

    def answer(self, question: str, *claims: Claim) -> None:
        self.report.answer(question, judged(*claims))

    def conclude(
        self, name: str, claims: list[Claim], ax: Axes, caption: str, opening: bool = False
    ) -> None:
        self.claims += claims
        self.report.claims(claims, f"{name}-claims")
        figure: Any = ax.get_figure(root=True)
        self.report.figure(name, figure, caption, opening)

    def conduct(self, experiments: Iterable[Callable[["Lab"], None]]) -> None:
        """Run each experiment, and sum up their verdicts."""
        for experiment in experiments:
            experiment(self)
        self.report.heading("All the predictions")
        verdicts = Counter(claim.verdict for claim in self.claims)
        summary = ", ".join(f"{verdict}: {count}" for verdict, count in verdicts.most_common())
        self.report.data("claims", pd.DataFrame([claim.row() for claim in self.claims]), summary)


def above(statement: str, ours: Estimate, bound: float) -> Claim:
    return Claim.between(statement, "a prediction", ours, low=bound)


def below(statement: str, ours: Estimate, bound: float) -> Claim:
    return Claim.between(statement, "a prediction", ours, high=bound)


def never_above(statement: str, values: pd.Series, bound: float) -> Claim:
    """A bound on every run, so the estimate is the highest."""
    highest = round(float(values.max()), 12)
    return below(statement, Estimate(highest, highest, highest, len(values)), bound)


def mean_share(values: pd.Series) -> Estimate:
    """The mean of a number from 0 to 1."""
    return mean_of(values, SHARE)


def lead(first: pd.Series, second: pd.Series) -> Estimate:
    """How far one arm's share is ahead of another's. Their independent runs pair by number."""
    return mean_of(first.to_numpy(float) - second.to_numpy(float), SIGNED_SHARE)


def column(arms: Arms, name: str) -> dict[str, pd.Series]:
    """Each arm's values at the end of its runs."""
    return {arm: rows[name][rows["round"] == rows["round"].max()] for arm, rows in arms.items()}


def plot_arms(
    values: Mapping[str, pd.Series],
    label: str,
    line: float | None = None,
    ax: Axes | None = None,
    estimate: Callable[[pd.Series], Estimate] = mean_share,
) -> Axes:
    """A dot for each run of each arm, their mean with its interval, and a line to compare with."""
    ax = styled(ax, ylabel=label, xlim=(-0.5, len(values) - 0.5))
    for place, runs in enumerate(values.values()):
        x = place + np.linspace(-0.3, 0.1, len(runs))
        ax.plot(x, runs, ".", color=PALETTE[place % 6], markersize=3, alpha=0.5)
    diamond = {"fmt": "D", "color": BLACK, "markersize": 4}
    found = [estimate(runs) for runs in values.values()]
    draw_estimates(ax, np.arange(len(values)) + 0.24, found, across=False, **diamond)
    ax.set_xticks(range(len(values)), [arm.replace(", ", ",\n") for arm in values])
    if line is not None:
        ax.axhline(line, color=GREY, linewidth=0.8, linestyle="--", zorder=0)
    return ax


def plot_lines(
    lines: Mapping[str, Mapping[Any, pd.Series]], x_label: str, y_label: str, ax: Axes
) -> None:
    """Mean shares with their intervals, from the runs' values in `lines[name][x]`."""
    styled(ax, xlabel=x_label, ylabel=y_label, ylim=(-0.02, 1.02))
    for number, (name, points) in enumerate(lines.items()):
        means = [mean_share(values) for values in points.values()]
        look = marker_style(number) | line_style(number)
        draw_estimates(ax, np.array(list(points)), means, label=name, **look)
    legend(ax)
