"""Does imitation give regions, as reinforcement does?"""

from typing import Any

import numpy as np
import pandas as pd

from signaling_games import NetworkModel
from signaling_games.analysis.estimates import AMOUNT, mean_of, share_of
from signaling_games.experiments.reproductions.lab import (
    Games,
    Lab,
    above,
    below,
    column,
    mean_share,
)
from signaling_games.model.regions import NONE
from signaling_games.viz.society_figure import UNDECIDED, plot_society
from signaling_games.viz.style import BLUE, ORANGE, panels

SOCIETY = {"network": "moore_lattice", "n_agents": 900, "n_states": 2, "n_messages": 2}
WAYS: Games = {
    "imitate the best": {"rule": "fixed", "imitation": "best"},
    "imitate in proportion": {"rule": "fixed", "imitation": "proportional"},
    "reinforcement": {"mirror": True},
    "neither": {"rule": "fixed"},
}
ROUNDS, LARGE = 300, 20


def run(lab: Lab) -> None:
    lab.introduce(
        "Imitation beside reinforcement",
        "900 agents on a torus, with eight neighbours each, have two messages for two states."
        " Imitators keep one random strategy and copy a neighbour who does better; that model is"
        " reconstructed after Zollman (2005) and Wagner (2009). The reinforcement learners have the"
        " paper's rule, with both roles tied by mirror. In the control, agents keep their random"
        f" strategies. A society is divided if each signaling system holds a region of {LARGE}.",
    )
    games = {name: SOCIETY | way for name, way in WAYS.items()}
    arms = lab.run("imitation", NetworkModel, games, runs=20, rounds=ROUNDS, extra=division)
    success, divided = column(arms, "expected_success"), column(arms, "divided")
    shown = pd.DataFrame(
        {
            "agents": name,
            "success": str(mean_share(success[name])),
            "share with a signaling system": str(mean_share(rows["learners"] / rows["agents"])),
            "regions": str(mean_of(rows["regions"], AMOUNT)),
            "largest region": str(mean_of(rows["largest_region"], AMOUNT)),
        }
        for name, rows in arms.items()
    )
    lab.report.table("imitation", shown, f"Means after {lab.rounds(ROUNDS):,} rounds.")
    *learning, control = WAYS
    claims = [
        above(f"{w.capitalize()}: share divided", share_of(divided[w]), 0.5) for w in learning
    ]
    claims.append(below("Control: share divided", share_of(divided[control]), 0.5))
    lab.answer("Does imitation give regions, as reinforcement does?", *claims[:3])

    _, axes = panels(1, len(games), (2.7, 2.9))
    for ax, (name, keywords) in zip(axes, games.items(), strict=True):
        model = NetworkModel(**keywords, seed=lab.seed)
        model.play(lab.rounds(ROUNDS), progress=False)
        colours = {0: BLUE, 1: ORANGE, NONE: UNDECIDED}
        plot_society(model, ax, colours=[colours[first] for first in model.conventions()[:, 0]])
        ax.set_title(name, size=10)
    lab.conclude("imitation", claims, axes[0], "One run of each: the two signaling systems.")


def division(model: Any) -> dict[str, Any]:
    large = {region.convention for region in model.regions() if len(region) >= LARGE}
    return {"divided": np.bool_(len(large) > 1), "agents": model.n_agents}
