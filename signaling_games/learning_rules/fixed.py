"""The rule of an agent who never learns."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from signaling_games.learning_rules.rule import Payoffs, Rule
from signaling_games.learning_rules.urns import kinds


@dataclass(frozen=True)
class Fixed(Rule):
    """Keep one option for each cue, drawn at birth, and never learn.

    A pure strategy, as in the models of imitation by Zollman (2005) and Wagner (2009).
    """

    payoffs: ClassVar[Payoffs] = Payoffs.ANY
    learns: ClassVar[bool] = False

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        """Nothing changes."""

    def settled(self, memory: np.ndarray, cue: int, choice: int) -> bool:
        return memory[0, cue, choice] > 0 and kinds(memory[0, cue]) == 1
