"""Can a committed minority overturn a convention?"""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from signaling_games import NetworkModel
from signaling_games.analysis.estimates import SHARE, Estimate, pooled
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import (
    Games,
    Lab,
    above,
    below,
    lead,
    mean_share,
    plot_lines,
)
from signaling_games.viz.style import GREY, panels

OLD, NEW = [0, 1, 2], [3, 4, 5]
SHARES = (0, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6)
ROUNDS = 2000
NETWORKS: Games = {
    "complete": {"network": "complete", "n_agents": 40},
    "lattice": {"network": "lattice", "n_agents": 200},
    "small world": {"network": "watts_strogatz", "n_agents": 200},
    "scale-free": {"n_agents": 200},
}
PLACEMENTS: Games = {
    f"scale-free, {place}": {"n_agents": 200, "committed_placement": place}
    for place in ("hubs", "periphery")
}
OTHER_GAMES = {"naming games": 0.1, "people": 0.25}


def run(lab: Lab) -> None:
    lab.introduce(
        "The tipping share",
        "All are taught one convention, and a share is committed to another with no message in"
        f" common. The tipping share is that at which half of the others have gone over after"
        f" {lab.rounds(ROUNDS):,} rounds, interpolated between the shares that were tried. The"
        " complete network has 40 agents, and the others 200. One control commits nobody. In the"
        " other, 40% start with the new convention but can learn.",
    )
    start = {"first_convention": OLD, "committed_convention": NEW}
    games = {
        f"{name}: {share}": start | society | {"committed": share}
        for name, society in (NETWORKS | PLACEMENTS).items()
        for share in SHARES
    }
    games["released: 0.4"] = games["complete: 0.4"] | {"events": {0: release_all}}
    arms = lab.run("tipping", NetworkModel, games, runs=20, rounds=ROUNDS, extra=gone_over)
    over = {arm: rows["gone_over"] for arm, rows in arms.items()}
    tips = {
        name: pooled(tipping_share, pd.concat(arms[f"{name}: {s}"] for s in SHARES), SHARE)
        for name in NETWORKS | PLACEMENTS
    }
    shown = pd.DataFrame({"society": name, **tip._asdict()} for name, tip in tips.items())
    lab.report.table("tipping-shares", shown, "The tipping share; empty if none up to 0.6 tips.")
    lab.report.answer(
        "What share of committed agents overturns a convention?",
        "; ".join(f"{name}: {in_words(tip)}" for name, tip in tips.items()).capitalize() + ".",
    )
    nobody = pd.concat(over[f"{name}: 0"] for name in NETWORKS)
    claims: list[Claim] = [
        above("Complete, 40% committed: share gone over", mean_share(over["complete: 0.4"]), 0.5),
        below("Control, the same 40% free to learn", mean_share(over["released: 0.4"]), 0.5),
        below("Control, nobody committed", mean_share(nobody), 0.01),
        above(
            "10% at the hubs win over more than 10% at random, by",
            lead(over["scale-free, hubs: 0.1"], over["scale-free: 0.1"]),
            0,
        ),
        above(
            "20% at random win over more than 20% at the periphery, by",
            lead(over["scale-free: 0.2"], over["scale-free, periphery: 0.2"]),
            0,
        ),
    ]
    caption = (
        "Who goes over to a committed minority, by network and by its place. The grey lines are"
        " from other games, and second-hand: naming games (Xie et al. 2011) and people (Centola"
        " et al. 2018)."
    )
    lab.conclude("tipping", claims, plot(over), caption, opening=True)


def release_all(model: Any) -> None:
    model.release(model.players)


def gone_over(model: Any) -> dict[str, float]:
    """As the measure `converted`, but also where nobody is committed."""
    return {"gone_over": (model.conventions()[~model.is_committed] == NEW).all(axis=1).mean()}


def tipping_share(rows: pd.DataFrame) -> float:
    """Where the mean of `gone_over` first reaches one half, or NaN."""
    means = rows.groupby("committed")["gone_over"].mean()
    for place in range(1, len(means)):
        if means.iloc[place] >= 0.5:
            pair = means.iloc[place - 1 : place + 1]
            return float(np.interp(0.5, pair, pair.index))
    return math.nan


def in_words(tip: Estimate) -> str:
    return f"above {SHARES[-1]}" if math.isnan(tip.value) else str(tip)


def plot(over: dict[str, pd.Series]) -> Axes:
    _, axes = panels(1, 2)
    for ax, names in zip(axes, [NETWORKS, ["scale-free", *PLACEMENTS]], strict=True):
        lines = {name: {share: over[f"{name}: {share}"] for share in SHARES} for name in names}
        plot_lines(lines, "share committed", "share of the others gone over", ax)
        for name, share in OTHER_GAMES.items():
            ax.axvline(share, color=GREY, linewidth=0.6, zorder=0)
            ax.text(share, 1.04, name, color=GREY, size=8, ha="center")
    return axes[0]
