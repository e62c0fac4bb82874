"""On a network, do regions of honesty survive beside regions of deceit?"""

from typing import Any

import numpy as np

from signaling_games import NetworkModel
from signaling_games.experiments.reproductions.lab import (
    Lab,
    above,
    column,
    mean_share,
    plot_lines,
)
from signaling_games.games.named import Deception
from signaling_games.model.regions import favourite
from signaling_games.viz.style import legend, panels

SIDE = 20
PLACES: dict[str, dict[str, Any]] = {
    "villages apart": {"network": "two_villages", "n_bridges": 0},
    "10 bridges": {"network": "two_villages", "n_bridges": 10},
    "100 bridges": {"network": "two_villages", "n_bridges": 100},
    "lattice": {"network": "moore_lattice"},
}
LEARNERS: dict[str, dict[str, Any]] = {
    "forgetting urns": {"rule": "forgetting", "forgetting": 0.01, "extinction": False},
    "Q-learning": {"rule": "epsilon_greedy", "epsilon": 0.05, "step_size": 0.02},
}


class Divided(NetworkModel):
    """One half of the society starts in the honest equilibrium, and the other in the deceptive."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(game="deception", n_agents=SIDE**2, **keywords)
        for kind, (sender, receiver) in Deception().equilibria().items():
            half = self.starts_honest() == (kind == "honest")
            self.sender_side.memory[half, 0] = self.first_urns(sender)
            self.receiver_side.memory[half, 0] = self.first_urns(receiver)

    def starts_honest(self) -> np.ndarray:
        """[agent]: whether it is in the first village, or on the left of the lattice."""
        if self.network == "two_villages":
            return np.array([group == 0 for _, group in self.graph.nodes(data="group")])
        return np.arange(self.n_agents) % SIDE < SIDE / 2

    def first_urns(self, chances: Any) -> np.ndarray:
        """As many balls as forgetting leaves, a few of each other kind; or else a value of 1."""
        return 97 * np.array(chances) + 1 if self.rule.has_balls else np.array(chances)

    def measures(self) -> dict[str, Any]:
        messages, first = favourite(self.sender_policy()), self.starts_honest()
        is_honest = messages[:, 0] != messages[:, 1]
        halves = {"stay_honest": is_honest[first].mean(), "turn_honest": is_honest[~first].mean()}
        return super().measures() | halves


def run(lab: Lab) -> None:
    lab.introduce(
        "Honesty beside deceit",
        f"{SIDE**2} agents play the deception game. Half of them start in its honest equilibrium,"
        " and half in the deceptive one, where the first two states share a message. An agent"
        " counts as honest while its favourite messages for those two states differ. The halves"
        " are two scale-free villages, or the left and right of a lattice. Villages with no bridge"
        " are the control.",
    )
    arms = {
        f"{learner}, {place}": rule | network
        for learner, rule in LEARNERS.items()
        for place, network in PLACES.items()
    }
    runs = lab.run("regions", Divided, arms, runs=10, rounds=10_000, curves=True)
    stay, turn = column(runs, "stay_honest"), column(runs, "turn_honest")

    claims = []
    for learner in LEARNERS:
        own = [
            above(f"{arm}: the honest half that stays so", mean_share(stay[arm]), 0.5)
            for arm in arms
            if arm.startswith(learner)
        ]
        lab.answer(f"Under {learner}, does a region of honesty survive beside deceit?", *own[1:])
        claims += own
    most = max(shares.max() for shares in turn.values())
    lab.report.text(f"In no run does more than {most:.0%} of the deceitful half end up honest.")

    _, axes = panels(1, 2)
    for ax, learner in zip(axes, LEARNERS, strict=True):
        lines = {
            place: dict(list(runs[f"{learner}, {place}"].groupby("round")["stay_honest"]))
            for place in PLACES
        }
        plot_lines(lines, "round", "share of the honest half that stays so", ax)
        ax.set(title=learner, xscale="log")
        legend(ax, loc="lower left")
    lab.conclude("regions", claims, axes[0], "Means with 95% intervals.")
