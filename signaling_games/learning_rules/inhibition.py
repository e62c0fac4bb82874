"""Urns in which options compete: lateral inhibition, and its innovative form with black balls."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from signaling_games.learning_rules.rule import Payoffs, Rule
from signaling_games.learning_rules.urns import any_of, draw, kinds, rescale, shares
from signaling_games.parameters import parameter


def shift(urn: np.ndarray, choice: int, own: float, others: float, size: float) -> None:
    """Add `own` balls to the choice and `others` to every other kind, and keep the urn's size."""
    chosen = urn[choice] + own
    for option in range(len(urn)):
        urn[option] = max(urn[option] + others, 0.0)
    urn[choice] = max(chosen, 0.0)
    if size > 0:
        rescale(urn, size)


@dataclass(frozen=True)
class LateralInhibition(Rule):
    """A success adds to the choice and takes from its rivals; a failure takes from the choice.

    Muehlenbernd, "Structure and Variation of Signaling Conventions in Scale-free Networks",
    section 2.2. An urn with no fixed size starts with one ball of each kind.
    """

    payoffs: ClassVar[Payoffs] = Payoffs.BINARY

    reward: float = parameter(1.0, "Balls that a success adds (alpha).", 1e-9, 1e6, slider=(0.1, 5))
    punishment: float = parameter(
        1.0, "Balls that a failure removes (beta).", 0, 1e6, slider=(0, 5)
    )
    inhibition: float = parameter(
        None,
        "Balls that a success takes from each rival (gamma); by default 1 / states.",
        0,
        1e6,
        kind=float,
        slider=(0, 2),
    )
    urn_size: float = parameter(
        None,
        "Balls that the urn is rescaled to (Omega); None or 0 lets it grow.",
        0,
        1e9,
        kind=float,
        slider=(0, 100),
    )

    def for_game(self, n_states: int) -> Rule:
        inhibition = 1 / n_states if self.inhibition is None else self.inhibition
        return replace(self, inhibition=inhibition, urn_size=self.urn_size or 0)

    def start(self, memory: np.ndarray) -> None:
        memory[0] = self.urn_size / memory.shape[2] if self.urn_size else 1.0

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        if reward > 0:
            shift(memory[0, cue], choice, self.reward, -self.inhibition, self.urn_size)
        else:
            shift(memory[0, cue], choice, -self.punishment, 0.0, self.urn_size)

    def settled(self, memory: np.ndarray, cue: int, choice: int) -> bool:
        return memory[0, cue, choice] == self.urn_size > 0 and kinds(memory[0, cue]) == 1


@dataclass(frozen=True)
class Innovative(LateralInhibition):
    """Failure breeds black balls, and drawing a black ball tries a random message.

    Innovative reinforcement learning, from Muehlenbernd, Nick and Adam, "The Force of
    Innovation": lateral inhibition in an urn of fixed size, where a failure also adds to every
    rival. A sender's urn starts all black; a receiver's has no black balls.
    """

    black_balls: ClassVar[bool] = True

    urn_size: float = parameter(
        20.0, "Balls that the urn is rescaled to (Omega).", 1e-6, 1e9, slider=(1, 100)
    )

    def start(self, memory: np.ndarray) -> None:
        if self.black_balls:
            memory[0, :, -1] = self.urn_size
        else:
            super().start(memory)

    def choose(self, memory: np.ndarray, cue: int, rng: Generator) -> int:
        n_options = memory.shape[2] - self.black_balls
        ball = draw(memory[0, cue], rng)
        return ball if ball < n_options else any_of(n_options, rng)

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        if reward > 0:
            shift(memory[0, cue], choice, self.reward, -self.inhibition, self.urn_size)
        else:
            shift(memory[0, cue], choice, -self.punishment, self.inhibition, self.urn_size)

    settled = LateralInhibition.settled

    def policy(self, memory: np.ndarray) -> np.ndarray:
        chances = shares(memory[0])
        if not self.black_balls:
            return chances
        return chances[..., :-1] + chances[..., -1:] / (chances.shape[-1] - 1)
