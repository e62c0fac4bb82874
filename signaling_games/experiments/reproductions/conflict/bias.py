"""Cheap talk: does a more biased sender say less?"""

import math
from typing import Any

import numpy as np

from signaling_games import LewisModel, evaluate, make_game, pure_equilibria
from signaling_games.analysis.estimates import AMOUNT, mean_of
from signaling_games.experiments.reproductions.lab import Lab, above
from signaling_games.viz.run_figures import draw_estimates
from signaling_games.viz.style import BLACK, legend, line_style, marker_style, styled

BIASES = [0.0, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8]
LEARNERS: dict[str, dict[str, Any]] = {
    "plain urns": {"rule": "roth_erev"},
    "forgetting urns": {"rule": "forgetting", "forgetting": 0.005},
    "Q-learning": {"rule": "epsilon_greedy", "epsilon": 0.05, "step_size": 0.02},
}


def run(lab: Lab) -> None:
    lab.introduce(
        "Cheap talk",
        "Five states and five acts lie from 0 to 1, and the sender would like an act that is higher"
        " than the state by its bias. Published, for a continuum: the more biased the sender, the"
        " fewer intervals an equilibrium can tell apart, and from 0.25 on it has only one. On this"
        " grid the end states weigh more, so talk lasts longer. The losses are squares, so that"
        " rescaled rewards differ little between neighbouring acts, and plain urns learn slowly.",
    )
    arms = {name: {"game": "cheap_talk", "bias": BIASES, **rule} for name, rule in LEARNERS.items()}
    runs = lab.run("bias", LewisModel, arms, runs=30, rounds=300_000)

    claims, ax = [], styled(None, xlabel="the sender's bias", ylabel="bits between state and act")
    for number, (name, rows) in enumerate(runs.items()):
        bits = rows.pivot(index="run", columns="bias", values="act_information")
        lost = mean_of(bits[BIASES[0]] - bits[BIASES[-1]])
        claims.append(above(f"{name}: bits lost from no bias to {BIASES[-1]}", lost, 0))
        means = [mean_of(bits[bias], AMOUNT) for bias in BIASES]
        look = marker_style(number) | line_style(number)
        draw_estimates(ax, np.array(BIASES), means, label=name, **look)
    best = [most_informative(bias) for bias in BIASES]
    ax.plot(BIASES, best, "_", color=BLACK, markersize=14, label="the best pure equilibrium")
    legend(ax)
    ax.set_ylim(-0.05, math.log2(5) + 0.1)
    lab.answer("Does learned information fall with the bias?", *claims)
    lab.conclude("bias", claims, ax, "Means with 95% intervals, beside the equilibria of the grid.")


def most_informative(bias: float) -> float:
    game = make_game("cheap_talk", bias=bias)
    return max(evaluate(game, *e.policies).act_information for e in pure_equilibria(game))
