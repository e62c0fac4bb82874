"""Bandit rules: each urn holds an index for each option, and the highest index is chosen.

`learn` updates the counts in the further layers, and then works the indices out again.
"""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from signaling_games.learning_rules.roth_erev import TINY
from signaling_games.learning_rules.rule import Payoffs, Rule
from signaling_games.learning_rules.urns import any_of, shares, total, uniform
from signaling_games.parameters import parameter

INDEX, TRIES, EARNED = range(3)  # the layers


def best(indices: np.ndarray, rng: Generator) -> int:
    """The option with the highest index. Only a tie takes a random number."""
    choice, top, ties = 0, indices[0], 0
    for option in range(1, len(indices)):
        if indices[option] > top:
            choice, top = option, indices[option]
    for option in range(len(indices)):
        ties += indices[option] == top
    for _ in range(any_of(ties, rng) if ties > 1 else 0):
        choice += 1
        while indices[choice] != top:
            choice += 1
    return choice


def best_shares(indices: np.ndarray) -> np.ndarray:
    """The chances that `best` gives, for any array of urns [..., option]."""
    return shares(1.0 * (indices == indices.max(axis=-1, keepdims=True)))


def exploration_parameter() -> Any:
    return parameter(2.0, "The c in the bonus sqrt(c ln N / n).", 0, 1e12, slider=(0, 4))


@dataclass(frozen=True)
class IndexRule(Rule):
    """What the rules that pick the highest index share."""

    layers: ClassVar[int] = 3
    payoffs: ClassVar[Payoffs] = Payoffs.ANY

    def start(self, memory: np.ndarray) -> None:
        memory[INDEX] = 0.0

    def choose(self, memory: np.ndarray, cue: int, rng: Generator) -> int:
        return best(memory[INDEX, cue], rng)

    def policy(self, memory: np.ndarray) -> np.ndarray:
        return best_shares(memory[INDEX])


@dataclass(frozen=True)
class EpsilonGreedy(IndexRule):
    """Take the option that has paid best, but now and then a random one.

    Sutton and Barto, "Reinforcement Learning", chapter 2. With a `step_size` it is Q-learning.
    """

    layers: ClassVar[int] = 2

    epsilon: float = parameter(0.1, "The chance of a random choice.", 0, 1)
    step_size: float = parameter(
        0.0, "How far a value moves toward a payoff; 0 keeps the mean of all payoffs.", 0, 1
    )
    initial_value: float = parameter(
        0.0, "The value of an option that is untried.", -1e6, 1e6, slider=(0, 2), live=False
    )

    def start(self, memory: np.ndarray) -> None:
        memory[INDEX] = self.initial_value

    def choose(self, memory: np.ndarray, cue: int, rng: Generator) -> int:
        if uniform(rng) < self.epsilon:
            return any_of(memory.shape[2], rng)
        return best(memory[INDEX, cue], rng)

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        memory[TRIES, cue, choice] += 1
        step = self.step_size if self.step_size > 0 else 1 / memory[TRIES, cue, choice]
        value = memory[INDEX, cue, choice] + step * (reward - memory[INDEX, cue, choice])
        memory[INDEX, cue, choice] = value if abs(value) > TINY else 0.0

    def policy(self, memory: np.ndarray) -> np.ndarray:
        return (1 - self.epsilon) * best_shares(memory[INDEX]) + self.epsilon / memory.shape[-1]


@dataclass(frozen=True)
class UCB(IndexRule):
    """Take the best mean payoff, plus a bonus for the options that are seldom tried.

    UCB1, of Auer, Cesa-Bianchi and Fischer (2002); Bochman's post calls it a Gittins index.
    Untried options come first: their index is 1 above the best of the others.
    """

    exploration: float = exploration_parameter()

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        indices, tries, earned = memory[INDEX, cue], memory[TRIES, cue], memory[EARNED, cue]
        tries[choice] += 1
        earned[choice] += reward
        doubt, top = self.exploration * math.log(total(tries)), -math.inf
        for option in range(len(indices)):
            if tries[option] > 0:
                indices[option] = earned[option] / tries[option] + math.sqrt(doubt / tries[option])
                top = max(top, indices[option])
        for option in range(len(indices)):
            if tries[option] == 0:
                indices[option] = top + 1


@dataclass(frozen=True)
class Dirichlet(IndexRule):
    """Take the largest share of the urn's successes, plus the UCB bonus.

    The Dirichlet-multinomial variant in Bochman's post, with a bonus that counts tries; the
    post's counts only successes, and stays at chance. Each option starts with one of each.
    """

    payoffs: ClassVar[Payoffs] = Payoffs.NON_NEGATIVE

    exploration: float = exploration_parameter()

    def start(self, memory: np.ndarray) -> None:
        memory[TRIES] = memory[EARNED] = 1.0
        n_options = memory.shape[2]
        memory[INDEX] = 1 / n_options + math.sqrt(self.exploration * math.log(n_options))

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        indices, tries, earned = memory[INDEX, cue], memory[TRIES, cue], memory[EARNED, cue]
        tries[choice] += 1
        earned[choice] += reward
        doubt, all_earned = self.exploration * math.log(total(tries)), total(earned)
        for option in range(len(indices)):
            indices[option] = earned[option] / all_earned + math.sqrt(doubt / tries[option])
