"""Roth-Erev reinforcement: the plain urn, and two ways for it to forget."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from signaling_games.learning_rules.rule import Payoffs, Rule
from signaling_games.parameters import parameter

TINY = 1e-100  # a decaying weight stops here: arithmetic on far smaller numbers is slow


def shrunk(weight: float, factor: float) -> float:
    """The weight times the factor. Only a factor of 0 takes an option out of the urn."""
    product = weight * factor
    return TINY if 0 < product < TINY else product


def initial_weight_parameter(default: float) -> Any:
    meaning = "Balls of each kind in a new urn."
    return parameter(default, meaning, 1e-9, 1e9, slider=(0.01, 10), live=False)


def forgetting_parameter(default: float) -> Any:
    meaning = "The share of its balls that an urn loses each time it is used."
    return parameter(default, meaning, 0, 1, slider=(0, 0.1))


def failure_factor_parameter(default: float) -> Any:
    return parameter(default, "What a failure multiplies the chosen weight by.", 0, 1)


@dataclass(frozen=True)
class RothErev(Rule):
    """Draw a ball from the urn, and add more of its kind if it pays.

    Roth and Erev (1995); also called basic or Polya-urn reinforcement.
    """

    initial_weight: float = initial_weight_parameter(1.0)
    learning_rate: float = parameter(1.0, "Balls added for a payoff of 1.", 0, 1e6, slider=(0, 5))

    def start(self, memory: np.ndarray) -> None:
        memory[0] = self.initial_weight

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        memory[0, cue, choice] += self.learning_rate * reward


@dataclass(frozen=True)
class Herrnstein(RothErev):
    """Choose each option in proportion to all that it has earned.

    Herrnstein's matching law (1970). It is `RothErev` with both parameters fixed at 1.
    """

    initial_weight: float = field(default=1.0, init=False)
    learning_rate: float = field(default=1.0, init=False)


@dataclass(frozen=True)
class Forgetting(RothErev):
    """Roth-Erev in an urn that leaks, so that recent payoffs count for more.

    Roth and Erev (1995), where `forgetting` is phi; also called discounting the past.
    """

    forgetting: float = forgetting_parameter(0.01)

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        urn = memory[0, cue]
        for option in range(len(urn)):
            urn[option] = shrunk(urn[option], 1 - self.forgetting)
        urn[choice] += self.learning_rate * reward


@dataclass(frozen=True)
class ForgetOnFailure(RothErev):
    """Roth-Erev in which a failure wipes out most of the chosen weight.

    What Bochman's post "Roth Erev learning in Lewis signaling games" calls forgetting.
    """

    payoffs: ClassVar[Payoffs] = Payoffs.UNIT

    failure_factor: float = failure_factor_parameter(0.1)

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        kept = shrunk(memory[0, cue, choice], reward + (1 - reward) * self.failure_factor)
        memory[0, cue, choice] = kept + self.learning_rate * reward
