"""Figures 8.2 and 8.3: whether a pair learns to signal when one state is far more common."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.stats import entropy

from signaling_games import LewisModel
from signaling_games.analysis.estimates import Estimate, share_of
from signaling_games.experiments.reproductions.lab import Games, Lab
from signaling_games.experiments.reproductions.skyrms.common import as_in_evoke, long_run
from signaling_games.experiments.reproductions.skyrms.evoke_output import EVOKE
from signaling_games.viz.run_figures import draw_estimates
from signaling_games.viz.style import legend, line_style, marker_style, styled

GAME = {"state_probs": "0.9, 0.1"}
ALL_BITS = entropy([0.9, 0.1], base=2)
INITIAL_WEIGHTS = [10, 1, 0.1, 0.01, 0.001, 0.0001]
RATES = [0.01, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2]


def run(lab: Lab) -> None:
    initial_weights(lab)
    bush_mosteller(lab)


def pools(runs: pd.DataFrame) -> pd.Series:
    """Our test: the success is nearer to that of ignoring the message than to 1."""
    return runs.expected_success < 0.95


def bits(model: LewisModel) -> dict[str, float]:
    return {"act_information": model.expectations().act_information}


def pools_for_evoke(runs: pd.DataFrame) -> pd.Series:
    """Evoke's test: the act lacks a thousandth of a bit about the state."""
    return runs.act_information <= ALL_BITS - 0.001


def initial_weights(lab: Lab) -> None:
    lab.introduce(
        "Figure 8.2: initial weights",
        "With states of chance 0.9 and 0.1, ignoring the message already earns 0.9. For us a run"
        " pools if its expected success ends below 0.95. Evoke stops after 1,000 plays, and counts"
        " a run as pooling unless the act carries all but 0.001 bits of the state. From a weight"
        " of 0.1 up no run is that sure so soon, and Evoke's figure is a step where ours is a"
        " slope. So we check our runs against it by its own test and length.",
    )
    games: Games = {f"{w:g}": GAME | {"initial_weight": w} for w in INITIAL_WEIGHTS}
    whole = lab.run("initial-weights", LewisModel, games, runs=1000, rounds=long_run(lab))
    early = lab.run("initial-weights-early", LewisModel, games, runs=500, rounds=1000, extra=bits)
    ours = {w: share_of(pools(runs)) for w, runs in whole.items()}
    strict = {w: share_of(pools_for_evoke(runs)) for w, runs in early.items()}
    claims = [
        as_in_evoke(f"Initial weight {w}: the share that pool, by Evoke's test", s, f"8.2 at {w}")
        for w, s in strict.items()
    ]
    lab.report.answer(
        "Figure 8.2: how much do the first balls matter, if one state is nine times as common?",
        f"The share of runs that pool is {ours['10']} with an initial weight of 10, and"
        f" {ours['0.01']} with 0.01.",
    )
    show(lab, "initial-weights", "initial weight", ours, "pool")
    ax = styled(title="Figure 8.2", xlabel="initial weight", ylabel="share of runs that pool")
    lines = {
        f"ours, {lab.rounds(long_run(lab)):,} plays": ours.values(),
        "ours, by Evoke's test": strict.values(),
        "Evoke": [EVOKE[f"8.2 at {w}"] for w in games],
    }
    plot_shares(ax, INITIAL_WEIGHTS, lines).set_xscale("log")
    lab.conclude("initial-weights", claims, ax, "The lighter the first balls, the less pooling.")


def bush_mosteller(lab: Lab) -> None:
    lab.introduce(
        "Figure 8.3: Bush-Mosteller learning",
        "The same game, for 300 plays. A run signals if it does not pool. Evoke's learners move"
        " toward whatever they chose, whether or not it paid, and its test is as strict as in 8.2,"
        " so it finds next to no signaling. We check our runs against Evoke with that update"
        " mended, and with our test.",
    )
    games: Games = {f"{r:g}": GAME | {"rule": "bush_mosteller", "rate": r} for r in RATES}
    arms = lab.run("bush-mosteller", LewisModel, games, runs=1000, rounds=300)
    ours = {rate: share_of(~pools(runs)) for rate, runs in arms.items()}
    statement = "the share that signal, against Evoke mended"
    claims = [
        as_in_evoke(f"Rate {rate}: {statement}", share, f"8.3 mended at {rate}")
        for rate, share in ours.items()
    ]
    lab.report.answer(
        "Figure 8.3: how much does the rate of Bush-Mosteller learning matter in that game?",
        f"The share of runs that signal is {ours['0.01']} at a rate of 0.01, and"
        f" {ours['0.2']} at 0.2.",
    )
    show(lab, "bush-mosteller", "rate", ours, "signal")
    ax = styled(title="Figure 8.3", xlabel="rate", ylabel="share of runs that signal")
    lines = {
        "ours": ours.values(),
        "Evoke, mended, by our test": [EVOKE[f"8.3 mended at {rate}"] for rate in games],
        "Evoke": [EVOKE[f"8.3 at {rate}"] for rate in games],
    }
    lab.conclude("bush-mosteller", claims, plot_shares(ax, RATES, lines), "With 95% intervals.")


def show(lab: Lab, name: str, setting: str, shares: Mapping[str, Estimate], outcome: str) -> None:
    table = pd.DataFrame({setting: float(x), **share._asdict()} for x, share in shares.items())
    lab.report.table(name, table, f"The share of runs that {outcome}, with its 95% interval.")


def plot_shares(ax: Axes, x: list[float], lines: Mapping[str, Iterable[Estimate]]) -> Axes:
    for number, (name, shares) in enumerate(lines.items()):
        look = marker_style(number) | line_style(number)
        draw_estimates(ax, np.array(x), list(shares), label=name, **look)
    legend(ax)
    return ax
