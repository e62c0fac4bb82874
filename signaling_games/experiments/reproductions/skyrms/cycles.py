"""Figure 4.1: under opposed interests, evolution can go round for ever."""

import numpy as np
from numpy.typing import ArrayLike

from signaling_games import Replicator, make_game
from signaling_games.analysis.portrait import phase_path, shares_path
from signaling_games.experiments.reproductions.lab import Lab
from signaling_games.experiments.reproductions.skyrms.common import derived
from signaling_games.viz.style import panels
from signaling_games.viz.theory_figures import plot_phase_portrait, plot_simplex

PAYOFF = np.array([[1, 2, 0], [0, 1, 2], [2, 0, 1]])  # of a row's type against a column's
CODES = {"rock": [0, 1, 2], "scissors": [1, 2, 0], "paper": [2, 0, 1]}  # each state's message
STARTS = [(0.8, 0.1, 0.1), (0.6, 0.2, 0.2), (0.4, 0.3, 0.3)]
OPPOSED_STARTS = [(0.9, 0.5), (0.75, 0.5), (0.6, 0.5)]
DURATION = 100


def run(lab: Lab) -> None:
    lab.introduce(
        "Figure 4.1: cycles",
        "The figure is of rock, scissors and paper, which Evoke plays without signals. Here it is a"
        " signaling game of three states and opposed interests, played by three signaling systems:"
        " each gains from how the next one misunderstands it. The payoffs among them are the same."
        " The product of the three shares never changes, so every path is closed. Beside it is our"
        " own addition, the game 'opposed' in two populations, which keeps x (1 - x) y (1 - y).",
    )
    opposed = make_game(game="opposed")
    in_triangle = [rock_scissors_paper(start) for start in STARTS]
    in_square = [phase_path(opposed, start, DURATION, 1001) for start in OPPOSED_STARTS]
    conserved = {
        "Rock, scissors, paper": np.prod(in_triangle, axis=2),
        "Opposed": np.prod([path * (1 - path) for path in in_square], axis=2),
    }
    claims = [
        derived(
            f"{name}: the greatest relative change of the product, up to time {DURATION}",
            abs(products / products[:, :1] - 1).max(),
            value=0,
            cases=len(products),
            tolerance=1e-4,
        )
        for name, products in conserved.items()
    ]
    lab.answer("Figure 4.1: do the paths keep to closed curves?", *claims)
    _, (left, right) = panels(1, 2, (4.2, 3.9))
    plot_simplex(list(CODES), in_triangle, left, linestyle="-").set_title("Figure 4.1")
    plot_phase_portrait(opposed, in_square, right, linestyle="-").set_title("Opposed")
    caption = "A path begins at a ring and ends at a dot. The starred systems are no equilibria."
    lab.conclude("cycles", claims, left, caption)


def rock_scissors_paper(start: ArrayLike) -> np.ndarray:
    """The shares of the three `CODES` through time: [point, type]."""
    game = make_game(n_states=3, sender_payoff=PAYOFF.T, receiver_payoff=PAYOFF)
    dynamics = Replicator(game, populations=1)
    senders, receivers = dynamics.senders.tolist(), dynamics.receivers.tolist()
    types = [
        (senders.index(code), receivers.index(np.argsort(code).tolist())) for code in CODES.values()
    ]
    return shares_path(dynamics, types, start, DURATION, 1001)
