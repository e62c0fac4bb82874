"""Figures 1.1 and 1.2: evolution leads to one signaling system or the other."""

import numpy as np
from numpy.typing import ArrayLike

from signaling_games import Replicator, make_game
from signaling_games.analysis.portrait import OPPOSITE, SAME, phase_path, shares_path
from signaling_games.experiments.reproductions.lab import Lab
from signaling_games.experiments.reproductions.skyrms.common import derived
from signaling_games.viz.style import BLUE, panels
from signaling_games.viz.theory_figures import plot_phase_portrait, plot_simplex

TYPES = {  # a strategy for sending, and one for receiving
    "system 1": (SAME, SAME),
    "sends by 1,\nhears by 2": (SAME, OPPOSITE),
    "sends by 2,\nhears by 1": (OPPOSITE, SAME),
    "system 2": (OPPOSITE, OPPOSITE),
}
SHOWN_IN_TWO = [(0.1, 0.95), (0.05, 0.85), (0.95, 0.15), (0.85, 0.05)]
SHOWN_IN_ONE = [(4, 90, 4, 2), (2, 90, 4, 4), (4, 4, 90, 2), (2, 4, 90, 4)]  # in percent
SHOWN_IN_ONE += [(16, 80, 3, 1), (1, 80, 3, 16), (16, 3, 80, 1), (1, 3, 80, 16)]
DURATION = 500


def run(lab: Lab) -> None:
    lab.introduce(
        "Figures 1.1 and 1.2: the replicator dynamics",
        "There are two equally likely states, and only the strategies that tell them apart. With"
        " senders and receivers apart (1.1), let x and y be the shares of each that follow system"
        " 1. Then dx/dt = x (1 - x) (2y - 1), and likewise for y, so system 1 wins just when x + y"
        " > 1. In one population (1.2), each member has a strategy for both roles. The payoffs of"
        " the two systems differ by just as much as their shares do, so the one that starts ahead"
        " wins. Evoke's arrows are steps of one generation. Ours are velocities, which point the"
        " same way.",
    )
    game, rng = make_game(n_states=2), np.random.default_rng(lab.seed)
    count = lab.runs(200)

    starts = rng.random((count, 2))
    ends = np.array([phase_path(game, start, DURATION)[-1] for start in starts])
    winners = starts.sum(axis=1, keepdims=True) > 1
    strays_in_two = (abs(ends - winners) > 0.001).any(axis=1).sum()

    starts = rng.dirichlet(np.ones(4), count)
    ends = np.array([one_population(start, DURATION)[-1] for start in starts])
    winners_share = np.where(starts[:, 0] > starts[:, 3], ends[:, 0], ends[:, 3])
    strays_in_one = (winners_share < 0.999).sum()

    statement = "random starts that miss the signaling system that began ahead"
    claims = [
        derived(f"Two populations: {statement}", strays_in_two, 0, count),
        derived(f"One population: {statement}", strays_in_one, 0, count),
    ]
    lab.answer("Figures 1.1 and 1.2: does evolution always lead to signaling?", *claims)

    _, (left, right) = panels(1, 2, (4.2, 3.9))
    look = {"color": BLUE, "linestyle": "-"}
    paths = [phase_path(game, start, 30) for start in SHOWN_IN_TWO]
    plot_phase_portrait(game, paths, left, **look).set_title("Figure 1.1: two populations")
    paths = [one_population(np.divide(percents, 100), 60) for percents in SHOWN_IN_ONE]
    plot_simplex(list(TYPES), paths, right, **look).set_title("Figure 1.2: one population")
    caption = "A path begins at a ring and ends at a dot. Each corner is a population of one type."
    lab.conclude("flows", claims, left, caption, opening=True)


def one_population(start: ArrayLike, duration: int) -> np.ndarray:
    """The shares of `TYPES` through time: [point, type]."""
    dynamics = Replicator(make_game(n_states=2), populations=1)
    return shares_path(dynamics, list(TYPES.values()), start, duration)
