"""Reinforcement against an adjustable reference point."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from signaling_games.learning_rules.roth_erev import forgetting_parameter, initial_weight_parameter
from signaling_games.learning_rules.rule import Payoffs, Rule
from signaling_games.parameters import parameter


def floor_parameter(default: float, low: float) -> Any:
    return parameter(default, "The least that a weight can fall to.", low, 1, slider=(low, 0.01))


@dataclass(frozen=True)
class ARP(Rule):
    """A payoff reinforces only by as much as it beats what the learner has come to expect.

    The adjustable reference point model of Bereby-Meyer and Erev (1998), taken second-hand.
    A learner has one reference point (rho), which it keeps in `memory[1, 0, 0]`.
    """

    layers: ClassVar[int] = 2
    shared_layers: ClassVar[int] = 1
    payoffs: ClassVar[Payoffs] = Payoffs.ANY

    initial_weight: float = initial_weight_parameter(3.0)
    forgetting: float = forgetting_parameter(0.001)
    floor: float = floor_parameter(1e-4, low=1e-9)
    spillover: float = parameter(
        0.2, "The share of a reinforcement that goes to the other options (epsilon).", 0, 1
    )
    initial_reference: float = parameter(
        0.0, "The payoff that a newborn expects.", -1e6, 1e6, slider=(-1, 1), live=False
    )
    reference_rise: float = parameter(
        0.01, "How far the reference moves toward a higher payoff (w+).", 0, 1, slider=(0, 0.1)
    )
    reference_fall: float = parameter(
        0.02, "How far the reference moves toward a lower payoff (w-).", 0, 1, slider=(0, 0.1)
    )

    def start(self, memory: np.ndarray) -> None:
        memory[0] = self.initial_weight
        memory[1, 0, 0] = self.initial_reference

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        urn, surprise = memory[0, cue], reward - memory[1, 0, 0]
        to_choice = (1 - self.spillover) * surprise
        to_rival = self.spillover * surprise / max(len(urn) - 1, 1)
        for option in range(len(urn)):
            gain = to_choice if option == choice else to_rival
            urn[option] = max((1 - self.forgetting) * urn[option] + gain, self.floor)
        pace = self.reference_rise if surprise >= 0 else self.reference_fall
        memory[1, 0, 0] += pace * surprise
