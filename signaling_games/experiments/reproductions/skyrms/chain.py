"""Figure 3.4: a message that must pass through an intermediary, who learns too."""

from functools import cached_property
from typing import Any

import numpy as np

from signaling_games import LewisModel
from signaling_games.experiments.reproductions.lab import Lab, above, column, mean_share
from signaling_games.experiments.reproductions.skyrms.common import as_in_evoke
from signaling_games.experiments.reproductions.skyrms.evoke_output import EVOKE
from signaling_games.learning_rules.urns import draw
from signaling_games.viz.run_figures import plot_curves
from signaling_games.viz.style import VERMILION, legend


def relay(model: Any) -> None:
    """The intermediary hears each message, and the receiver hears what it draws in reply."""
    cues = model.receiver_turns.cue
    for play in range(len(cues)):
        model.relay_heard[play] = cues[play]
        cues[play] = draw(model.relay_urns[cues[play]], model.rng)


def reward_relay(model: Any) -> None:
    """The intermediary earns what the receiver does, in balls of the message that it passed on."""
    turns = model.receiver_turns
    for play in range(len(turns.cue)):
        model.relay_urns[model.relay_heard[play], turns.cue[play]] += turns.reward[play]


class Chain(LewisModel):
    """Sender, intermediary and receiver. The intermediary has plain urns, whatever the `rule`."""

    stages = LewisModel.stages.after("channel", relay).after("pay", reward_relay)
    exact = True  # `receiver_policy` accounts for the intermediary

    # The arrays are made on first use: `__init__` both decides their sizes and needs them.

    @cached_property
    def relay_urns(self) -> np.ndarray:
        """[message heard, message passed on]"""
        n_cues = self.receiver_side.memory.shape[2]
        return np.ones((n_cues, n_cues))

    @cached_property
    def relay_heard(self) -> np.ndarray:
        """[play]"""
        return np.zeros(len(self.plays.state), int)

    def receiver_policy(self) -> np.ndarray:
        """The chance of each act, for each message that the intermediary hears."""
        passed_on = self.relay_urns / self.relay_urns.sum(axis=1, keepdims=True)
        return passed_on @ super().receiver_policy()


def run(lab: Lab) -> None:
    lab.introduce(
        "Figure 3.4: a chain",
        "The sender's message goes to an intermediary, whose own message goes to the receiver."
        " All three learn by urns, and earn 1 if the act fits the state. Evoke's intermediary"
        " draws from the urn of the message, but reinforces the urn of the state, which it has not"
        " seen. So we also ran Evoke with that mended, and it is the mended one that should agree"
        " with us.",
    )
    arms = {"chain": {"n_states": 2}}
    early = lab.run("chain-early", Chain, arms, runs=1000, rounds=1000)
    whole = lab.run("chain", Chain, arms, runs=200, rounds=10**6, curves=True)
    at_first, at_last = (mean_share(column(a, "expected_success")["chain"]) for a in (early, whole))
    statement = f"Mean success after {lab.rounds(1000):,} plays"
    claims = [
        above(f"Mean success after {lab.rounds(10**6):,} plays", at_last, 0.9),
        as_in_evoke(f"{statement}, against Evoke mended", at_first, "3.4 mended"),
        as_in_evoke(f"{statement}, against Evoke as it is", at_first, "3.4"),
    ]
    lab.answer("Figure 3.4: does a chain of three learn to signal?", claims[0])
    ax = plot_curves(whole["chain"])
    ax.lines[0].set_label("mean, and the middle 80% of runs")
    ax.plot(1000, EVOKE["3.4 mended"].value, "s", color=VERMILION, label="Evoke's mean, mended")
    ax.plot(1000, EVOKE["3.4"].value, "x", color=VERMILION, label="Evoke's mean")
    ax.set(title="Figure 3.4", xlabel="plays", xscale="log", ylim=(0.45, 1.01))
    legend(ax, loc="lower right")
    lab.conclude("chain", claims, ax, "Two equally likely states, and two messages at each link.")
