"""Figures 3.3 and 8.1: how fast a pair of urn learners creates information, and succeeds."""

import pandas as pd

from signaling_games import LewisModel, sweep
from signaling_games.analysis.estimates import SHARE, mean_of
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import Lab
from signaling_games.experiments.reproductions.skyrms.common import as_in_evoke
from signaling_games.experiments.reproductions.skyrms.evoke_output import EVOKE
from signaling_games.viz.run_figures import plot_curves
from signaling_games.viz.style import BLACK, VERMILION, legend, panels

PLAYS = [0, 5, *range(10, 100, 10), *range(100, 1000, 50)]


def run(lab: Lab) -> None:
    lab.introduce(
        "Figures 3.3 and 8.1: the learning curve",
        "One sender and one receiver learn by urns, with two equally likely states and one ball of"
        " each kind to start. Evoke draws a single run, and we draw the mean of many.",
    )
    table = sweep(
        LewisModel,
        {"n_states": 2},
        runs=lab.runs(1000),
        rounds=1000,
        curves=PLAYS,
        seed=lab.seed,
        workers=lab.workers,
        progress="curve",
    )
    lab.report.data("curve-runs", table)
    success = {n: mean_of(rows.expected_success, SHARE) for n, rows in table.groupby("round")}
    shown = pd.DataFrame({"plays": n, **success[n]._asdict()} for n in (10, 30, 100, 300, 1000))
    lab.report.table("curve", shown, "Mean expected success, with its 95% interval.")

    bits = mean_of(table.information[table["round"] == 100], SHARE)
    informs = as_in_evoke("Mean bits in the message after 100 plays", bits, "3.3")
    published = Claim.equals("Mean success after 300 plays", 0.9, success[300], margin=0.005)
    early = as_in_evoke("Mean success after 100 plays", success[100], "8.1")
    lab.answer("Figure 3.3: do urns create information as fast as in Evoke?", informs)
    lab.answer("Figure 8.1: does a pair reach a success of about 0.9 in 300 plays?", published)

    _, (left, right) = panels(1, 2)
    plot_curves(table, "information", left).set(ylabel="bits about the state", ylim=(0, 1))
    plot_curves(table, ax=right).set_ylim(0.45, 1)
    right.plot(300, 0.9, "o", color=BLACK, label="published")
    for number, ax in {"3.3": left, "8.1": right}.items():
        ax.lines[0].set_label("mean, and the middle 80% of runs")
        ax.plot(100, EVOKE[number].value, "s", color=VERMILION, label="Evoke's mean")
        ax.set(title=f"Figure {number}", xlabel="plays")
        legend(ax, loc="lower right")
    lab.conclude("curve", [informs, published, early], left, "Both panels are of the same runs.")
