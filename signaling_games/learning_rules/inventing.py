"""A lexicon that starts empty and grows."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from signaling_games.learning_rules.roth_erev import Forgetting, forgetting_parameter
from signaling_games.learning_rules.rule import Rule
from signaling_games.learning_rules.urns import any_of, draw, kinds, shares
from signaling_games.parameters import parameter

FORGOTTEN = 0.01  # a weight that forgetting takes below this leaves its urn


def unused(urns: np.ndarray, message: int) -> bool:
    """Whether none of the urns [state, message] holds this message."""
    return kinds(urns[:, message]) == 0


def lexicon(urns: np.ndarray) -> np.ndarray:
    """Whether a sender holds each message: [..., state, message + black] -> [..., message]."""
    return urns[..., :-1].max(axis=-2) > 0


@dataclass(frozen=True)
class Inventing(Rule):
    """Drawing the black ball tries a new message, which joins the lexicon if it succeeds.

    Skyrms, "Signals" (2010), and Alexander, Skyrms and Zabell, "Inventing New Signals" (2012): a
    Hoppe urn with reinforcement. `n_messages` is the capacity; once it is reached, a black ball
    is put back and a message is drawn. A receiver learns by `Forgetting`.

    It can forget in two ways. `forgetting` drops old messages, but keeps the black ball in play,
    so new synonyms come. `pruning` costs a rare message as much as a common one, so they die out.
    """

    black_balls: ClassVar[bool] = True

    black_weight: float = parameter(
        1.0, "Black balls in each urn.", 1e-9, 1e9, slider=(0.01, 10), live=False
    )
    forgetting: float = forgetting_parameter(0.0)
    pruning: float = parameter(
        0.0, "Balls of each message that an urn forgets at each use.", 0, 1, slider=(0, 0.3)
    )

    def for_receiver(self) -> Rule:
        return Forgetting(forgetting=self.forgetting)

    def start(self, memory: np.ndarray) -> None:
        memory[0, :, -1] = self.black_weight

    def choose(self, memory: np.ndarray, cue: int, rng: Generator) -> int:
        urns, capacity = memory[0], memory.shape[2] - 1
        ball = draw(urns[cue], rng)
        if ball < capacity:
            return ball
        room = 0
        for message in range(capacity):
            room += unused(urns, message)
        if room == 0:
            return draw(urns[cue, :capacity], rng)
        skip = any_of(room, rng)
        for message in range(capacity):
            skip -= unused(urns, message)
            if skip < 0:
                break
        return message

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        urns = memory[0]
        is_new = urns[cue, choice] == 0 and unused(urns, choice)
        if self.forgetting > 0 or self.pruning > 0:
            for message in range(urns.shape[1] - 1):
                weight = urns[cue, message] * (1 - self.forgetting) - self.pruning
                urns[cue, message] = weight if weight >= FORGOTTEN else 0.0
        if is_new and reward > 0:
            for state in range(len(urns)):
                urns[state, choice] = 1.0
        urns[cue, choice] += reward

    def policy(self, memory: np.ndarray) -> np.ndarray:
        chances, free = shares(memory[0]), ~lexicon(memory[0])[..., None, :]
        instead = shares(np.where(free.any(axis=-1, keepdims=True), free, memory[0, ..., :-1]))
        return chances[..., :-1] + chances[..., -1:] * instead

    def measures(self, memories: np.ndarray) -> dict[str, Any]:
        held = lexicon(memories[:, 0])
        return {
            "lexicon_size": float(held.sum(axis=1).mean()),
            "at_capacity": float(held.all(axis=1).mean()),
        }
