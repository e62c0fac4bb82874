"""The contract that every learning rule keeps."""

import copy
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from signaling_games.learning_rules.urns import draw, shares
from signaling_games.parameters import Parameters


class Payoffs(Enum):
    """The payoffs that a rule can learn from."""

    ANY = "any payoff"
    NON_NEGATIVE = "payoffs of 0 or more"
    UNIT = "payoffs from 0 to 1"
    BINARY = "the payoffs 0 (failure) and 1 (success)"

    def include(self, payoffs: np.ndarray) -> bool:
        """Whether all of these payoffs are of this kind."""
        if self is Payoffs.BINARY:
            return bool(((payoffs == 0) | (payoffs == 1)).all())
        fits_below = self is Payoffs.ANY or payoffs.min() >= 0
        return bool(fits_below and (self is not Payoffs.UNIT or payoffs.max() <= 1))


@dataclass(frozen=True)
class Rule(Parameters):
    """A way to learn: a frozen dataclass of parameters, with methods over one learner's table.

    The table is `memory[layer, cue, option]`. A sender's cues are states and its options are
    messages; a receiver's cues are messages and its options are acts. `memory[0, cue]` is the
    cue's urn, and further layers hold whatever else the rule keeps.

    The agents call `choose` and `learn` as plain Python, and the fast path compiles the same
    functions. In them, `self` offers numbers and arrays but no methods: write a helper
    as a plain function. Apart from `settled`, the other methods are never compiled.
    """

    layers: ClassVar[int] = 1
    shared_layers: ClassVar[int] = 0  # the last layers are the learner's: extinction spares them
    black_balls: ClassVar[bool] = False  # whether each urn has one more column, for black balls
    payoffs: ClassVar[Payoffs] = Payoffs.NON_NEGATIVE
    chooses_from_urns: ClassVar[bool] = True  # False if the urns only show what other layers hold
    learns: ClassVar[bool] = True  # if False, each urn is given one option at birth, and keeps it

    def start(self, memory: np.ndarray) -> None:
        """Fill in a newborn's table, which arrives as zeros."""
        memory[0] = 1.0

    def choose(self, memory: np.ndarray, cue: int, rng: Generator) -> int:
        """Pick an option, without writing to the table."""
        return draw(memory[0, cue], rng)

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        """Update the table after `choice` earned `reward`."""
        raise NotImplementedError

    def policy(self, memory: np.ndarray) -> np.ndarray:
        """The chance that `choose` picks each option: [cue, option].

        A built-in rule's also takes many learners at once, as [layer, learner, cue, option].
        """
        return shares(memory[0])

    def settled(self, memory: np.ndarray, cue: int, choice: int) -> bool:
        """Whether `choose` gives `choice` with no random number, and its success changes nothing.

        Optional: it lets the fast path skip both. It is only for rules whose `learn` touches
        nothing but the cue's own urn.
        """
        return False

    def measures(self, memories: np.ndarray) -> dict[str, Any]:
        """Further measures for the model, from the senders' [table, layer, cue, option]."""
        return {}

    def for_game(self, n_states: int) -> "Rule":
        """This rule, with the defaults that depend on the game filled in."""
        return self

    def for_receiver(self) -> "Rule":
        """The form of this rule that a receiver uses: the same, without black balls."""
        rule = copy.copy(self)
        object.__setattr__(rule, "black_balls", False)
        return rule

    @property
    def has_balls(self) -> bool:
        """Whether layer 0 counts balls, so that an option at 0 has left the urn."""
        return type(self).black_balls or type(self).choose is Rule.choose

    @classmethod
    def urn_layers(cls) -> int:
        """The layers that extinction resets."""
        return cls.layers - cls.shared_layers

    def new_memory(self, n_cues: int, n_options: int) -> np.ndarray:
        """A newborn's table: [layer, cue, option]."""
        memory = np.zeros((self.layers, n_cues, n_options + self.black_balls))
        self.start(memory)
        return memory

    def policies(self, memories: np.ndarray) -> np.ndarray:
        """Many learners' policies: [learner, layer, cue, option] -> [learner, cue, option]."""
        if self.policy.__module__.startswith(f"{__package__}."):
            return self.policy(memories.swapaxes(0, 1))
        return np.array([self.policy(memory) for memory in memories], float)

    def __init_subclass__(cls) -> None:
        # What was settled under the parent's choosing and learning need not be under new ones.
        nearest = next(c for c in cls.__mro__ if {"choose", "learn", "settled"} & set(vars(c)))
        if "settled" not in vars(nearest):
            cls.settled = Rule.settled  # type: ignore[method-assign]
