"""Figure 5.2: how often like must meet like, for signaling to invade a population that pools."""

import numpy as np
import pandas as pd
from scipy.optimize import brentq

from signaling_games import Replicator, make_game
from signaling_games.experiments.reproductions.lab import Lab
from signaling_games.experiments.reproductions.skyrms.common import derived
from signaling_games.viz.style import GREY, legend, styled

CHANCES = np.linspace(0.5, 1, 11)  # of the second state


def run(lab: Lab) -> None:
    lab.introduce(
        "Figure 5.2: assortment against pooling",
        "The second state has chance p. Everyone does the act that suits it, and earns p; half of"
        " them always send one message, and half the other. With assortment e, a type meets its own"
        " kind with chance e, and otherwise a random one. A rare signaler then earns"
        " e + (1 - e) (1/4 + p/2), which is more than p once e passes (2p - 1) / (3 - 2p).",
    )
    found = np.array([threshold(chance) for chance in CHANCES])
    gap = abs(found - formula(CHANCES)).max()
    claims = [
        derived("The assortment needed at p = 0.9", threshold(0.9), 2 / 3, 1, 1e-6),
        derived("The greatest gap from the formula", gap, 0, len(CHANCES), 1e-6),
    ]
    lab.answer("Figure 5.2: does enough assortment destabilise pooling?", *claims)
    lab.report.data("assortment", pd.DataFrame({"p": CHANCES, "assortment": found}))
    ax = styled(xlabel="chance of the second state", ylabel="assortment that destabilises pooling")
    smooth = np.linspace(0.5, 1)
    ax.plot(smooth, formula(smooth), color=GREY, label="derived")
    ax.plot(CHANCES, found, "o", label="found in the replicator dynamics")
    ax.set_title("Figure 5.2")
    legend(ax)
    lab.conclude("assortment", claims, ax, "Above the curve, a signaling system can invade.")


def formula(chance: np.ndarray) -> np.ndarray:
    return (2 * chance - 1) / (3 - 2 * chance)


def threshold(chance: float) -> float:
    """The least assortment at which a signaler earns as much as those who pool."""
    if advantage(0, chance) >= 0:
        return 0.0
    return brentq(advantage, 0, 1, args=(chance,))


def advantage(assortment: float, chance: float) -> float:
    """How much more than those who pool a rare signaler earns."""
    game = make_game(state_probs=[1 - chance, chance])
    dynamics = Replicator(game, populations=1, assortment=assortment)
    poolers = dynamics.start_from(sender=[[1, 0], [1, 0]], receiver=[[0, 1], [0, 1]]) / 2
    poolers += dynamics.start_from(sender=[[0, 1], [0, 1]], receiver=[[0, 1], [0, 1]]) / 2
    signaler = dynamics.start_from(sender=np.eye(2), receiver=np.eye(2))
    return float((signaler - poolers) @ dynamics.fitness(poolers))
