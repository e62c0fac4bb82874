"""Skyrms, "Signals" (2010): how fast urns learn, and two things that keep them from pooling."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from signaling_games import LewisModel, sweep
from signaling_games.analysis.estimates import SHARE, SIGNED_SHARE, around, mean_of, share_of
from signaling_games.experiments.claims import Claim, judged
from signaling_games.experiments.report import Report
from signaling_games.viz.run_figures import error_bars, plot_curves, plot_rules_by_size
from signaling_games.viz.style import BLACK, legend, panels, styled

SIZES = {  # runs, runs with invention, and the plays of a run
    "quick": (10, 5, 10**3),
    "standard": (1000, 200, 10**5),
    "long": (5000, 1000, 10**6),
}
INITIAL_WEIGHTS = [10, 1, 0.1, 0.01]
CAPACITY = 100  # messages that an inventor has room for
LEARNERS: dict[str, dict[str, Any]] = {
    "fixed messages": {"rule": "roth_erev"},
    "invention": {"rule": "inventing", "n_messages": CAPACITY},
    "invention, forgetting": {"rule": "inventing", "n_messages": CAPACITY, "forgetting": 0.01},
}

Play = Callable[..., pd.DataFrame]


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    runs, inventing_runs, plays = SIZES[size]
    play = partial(sweep, LewisModel, seed=seed, workers=workers)
    report.text(
        "One sender and one receiver learn by urns. The published figure is second-hand, and the"
        " settings for initial weights and invention are reconstructed."
    )
    learning_curve(report, partial(play, runs=runs, progress="learning curve"))
    initial_weights(report, partial(play, runs=runs, rounds=plays, progress="initial weights"))
    invention(report, partial(play, runs=inventing_runs, rounds=plays))


def learning_curve(report: Report, play: Play) -> None:
    table = play(
        {"n_states": 2}, rounds=1000, curves=[0, 5, *range(10, 100, 10), *range(100, 1000, 50)]
    )
    success = {n: mean_of(rows.expected_success, SHARE) for n, rows in table.groupby("round")}
    report.heading("The learning curve")
    claim = Claim.equals("2 states: mean success after 300 plays", 0.9, success[300], margin=0.005)
    report.answer("Does a pair reach a success of about 0.9 in 300 plays?", judged(claim))
    report.claims([claim], "curve-claims", "The published figure is 'about 0.9'.")
    shown = pd.DataFrame({"plays": n, **success[n]._asdict()} for n in (10, 30, 100, 300, 1000))
    report.table("curve", shown, "Mean expected success, with its 95% interval.")
    figure, (ax,) = panels(1, 1)
    plot_curves(table, ax=ax).set(xlabel="plays", ylim=(0.45, 1))
    ax.lines[0].set_label("mean, and the middle 80% of runs")
    ax.plot(300, 0.9, "o", color=BLACK, label="published")
    legend(ax, loc="lower right")
    caption = "The learning curve: two equally likely states, and one ball of each kind to start."
    report.figure("curve", figure, caption, opening=True)
    report.data("curve-runs", table)


def initial_weights(report: Report, play: Play) -> None:
    table = play({"state_probs": "0.9, 0.1", "initial_weight": INITIAL_WEIGHTS})
    pooled = (table.expected_success < 0.95).groupby(table.initial_weight, sort=False)
    pooling = {weight: share_of(outcomes) for weight, outcomes in pooled}
    report.heading("Initial weights")
    report.text(
        "With states of chance 0.9 and 0.1, ignoring the message already earns 0.9. A run counts as"
        " pooling if its expected success ends below 0.95."
    )
    heavy, light = max(pooling), min(pooling)
    report.answer(
        "How much do the first balls matter, if one state is nine times as common as the other?",
        f"The share of runs that pool is {pooling[heavy]} with an initial weight of {heavy:g}, and"
        f" {pooling[light]} with {light:g}.",
    )
    shown = pd.DataFrame({"initial weight": w, **share._asdict()} for w, share in pooling.items())
    report.table("initial-weights", shown, "The share of runs that pool, with its 95% interval.")
    figure, (ax,) = panels(1, 1)
    styled(ax, xlabel="initial weight", ylabel="share of runs that pool", xscale="log")
    shares, errors = error_bars(pooling.values())
    ax.errorbar(list(pooling), shares, errors, marker="o", markersize=4.5)
    ax.set_ylim(0, 1.03)
    report.figure("initial-weights", figure, "The lighter the first balls, the less pooling.")
    report.data("initial-weights-runs", table)


def invention(report: Report, play: Play) -> None:
    table = pd.concat(
        play({"n_states": [3, 4, 8], **grid}, progress=name).assign(learner=name)
        for name, grid in LEARNERS.items()
    )
    report.heading("Invention")
    report.text(
        f"An inventor starts with no message and has room for {CAPACITY}. With forgetting, an urn"
        " loses 1% of its balls at each use. The sender with fixed messages has one for each state."
    )
    claims = []
    for n, games in table.groupby("n_states"):
        fixed, invented = (
            games[games.learner == name].signaling_system for name in [*LEARNERS][:2]
        )
        error = np.hypot(fixed.sem(), invented.sem())
        gain = around(invented.mean() - fixed.mean(), error, len(fixed), SIGNED_SHARE)
        statement = f"{n} states: what invention adds to the share of signaling systems"
        claims.append(Claim.between(statement, "helps to avoid pooling", gain, low=0))
    report.answer("Does inventing messages help to avoid pooling?", judged(*claims))
    report.claims(claims, "invention-claims", "After Alexander, Skyrms and Zabell (2012).")
    measures = ["signaling_system", "expected_success", "lexicon_size", "messages_in_use"]
    means = table.groupby(["learner", "n_states"], sort=False)[[*measures, "at_capacity"]].mean()
    report.table("invention", means.reset_index(), "Means over the runs, at their end.")
    figure, (left, right) = panels(1, 2, (5, 2.8))
    plot_rules_by_size(table, ax=left, rule="learner").legend().remove()
    plot_rules_by_size(table, "messages_in_use", right, rule="learner").set_xlim(left=0)
    right.set_yticklabels([])
    report.figure("invention", figure, "Means with 95% intervals.")
    report.data("invention-runs", table)
