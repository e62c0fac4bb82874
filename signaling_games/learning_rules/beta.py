"""Bayesian bandit rules: a Beta(a, b) belief about each option's chance of success."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from signaling_games.learning_rules.bandits import INDEX, IndexRule, exploration_parameter
from signaling_games.learning_rules.beta_maximum import chance_of_largest
from signaling_games.learning_rules.gittins_index import bonus_table, gittins_index
from signaling_games.learning_rules.rule import Payoffs
from signaling_games.learning_rules.urns import total
from signaling_games.parameters import parameter

A, B = 1, 2  # the layers that hold 1 + successes and 1 + failures


def observe(rule: Any, memory: np.ndarray, cue: int, choice: int, reward: float) -> range:
    """Count an outcome, and return the cues whose beliefs have changed."""
    failures = memory[B, cue, choice] + (1 - reward)
    changed = range(cue, cue + 1)
    if rule.row_failures:
        for option in range(memory.shape[2]):
            memory[B, cue, option] += reward
    if rule.column_failures and reward > 0:
        changed = range(memory.shape[1])
        for row in changed:
            memory[B, row, choice] += reward
    memory[A, cue, choice] += reward
    memory[B, cue, choice] = failures
    return changed


@dataclass(frozen=True)
class BetaRule(IndexRule):
    """What the Beta rules share: a flat prior, and the two schemes of Bochman's post."""

    payoffs: ClassVar[Payoffs] = Payoffs.UNIT

    row_failures: bool = parameter(False, "A success is a failure for the cue's other options.")
    column_failures: bool = parameter(
        False, "A success is a failure for that option under the other cues."
    )

    def start(self, memory: np.ndarray) -> None:
        memory[A] = memory[B] = 1.0
        memory[INDEX] = self.first_index(memory.shape[2])

    def first_index(self, n_options: int) -> float:
        """The index of an option in an urn that is new."""
        return 0.5


@dataclass(frozen=True)
class BetaUCB(BetaRule):
    """Take the best posterior mean, plus the UCB bonus.

    The Bayesian bandit of Bochman's post.
    """

    exploration: float = exploration_parameter()

    def first_index(self, n_options: int) -> float:
        return 0.5 + math.sqrt(self.exploration * math.log(2 * n_options) / 2)

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        for row in observe(self, memory, cue, choice, reward):
            a, b = memory[A, row], memory[B, row]
            doubt = self.exploration * math.log(total(a) + total(b))
            for option in range(len(a)):
                count = a[option] + b[option]
                memory[INDEX, row, option] = a[option] / count + math.sqrt(doubt / count)


@dataclass(frozen=True)
class Thompson(BetaRule):
    """Draw a chance of success from each option's belief, and take the largest.

    Thompson (1933); also called posterior sampling. The urn shows the posterior means.
    """

    chooses_from_urns: ClassVar[bool] = False

    def choose(self, memory: np.ndarray, cue: int, rng: Generator) -> int:
        choice, top = 0, -1.0
        for option in range(memory.shape[2]):
            sample = rng.beta(memory[A, cue, option], memory[B, cue, option])
            if sample > top:
                choice, top = option, sample
        return choice

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        for row in observe(self, memory, cue, choice, reward):
            a, b = memory[A, row], memory[B, row]
            for option in range(len(a)):
                memory[INDEX, row, option] = a[option] / (a[option] + b[option])

    def policy(self, memory: np.ndarray) -> np.ndarray:
        return chance_of_largest(memory[A], memory[B])


@dataclass(frozen=True)
class Gittins(BetaRule):
    """Take the option with the highest Gittins index, which prices what trying it would teach.

    Gittins (1979). It is the best policy against fixed chances, which a partner who is also
    learning does not offer.
    """

    discount: float = parameter(0.9, "What a payoff is worth if it comes one play later.", 0, 0.99)

    @property
    def bonuses(self) -> np.ndarray:
        return bonus_table(self.discount)

    def first_index(self, n_options: int) -> float:
        return gittins_index(self.bonuses, 1.0, 1.0)

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        for row in observe(self, memory, cue, choice, reward):
            a, b = memory[A, row], memory[B, row]
            for option in range(len(a)):
                memory[INDEX, row, option] = gittins_index(self.bonuses, a[option], b[option])
