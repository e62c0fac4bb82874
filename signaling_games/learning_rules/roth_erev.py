"""Roth-Erev reinforcement: the plain urn."""

from dataclasses import dataclass

import numpy as np

from signaling_games.learning_rules.rule import Rule
from signaling_games.parameters import parameter


@dataclass(frozen=True)
class RothErev(Rule):
    """Draw a ball from the urn, and add more of its kind if it pays.

    Roth and Erev (1995); also called basic or Polya-urn reinforcement. With both parameters at 1
    it is Herrnstein's matching law.
    """

    initial_weight: float = parameter(
        1.0, "Balls of each kind in a new urn.", 1e-9, 1e9, slider=(0.01, 10), live=False
    )
    learning_rate: float = parameter(1.0, "Balls added for a payoff of 1.", 0, 1e6, slider=(0, 5))

    def start(self, memory: np.ndarray) -> None:
        memory[0] = self.initial_weight

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        memory[0, cue, choice] += self.learning_rate * reward
