"""Bush-Mosteller learning: the weights are the chances themselves."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from signaling_games.learning_rules.roth_erev import shrunk
from signaling_games.learning_rules.rule import Payoffs, Rule
from signaling_games.parameters import parameter


@dataclass(frozen=True)
class BushMosteller(Rule):
    """A success moves the chances a fixed share of the way toward the choice.

    Bush and Mosteller (1955); also called linear reward-inaction or Cross learning. With a
    `failure_rate` it is linear reward-penalty: a failure moves them toward the other options.
    """

    payoffs: ClassVar[Payoffs] = Payoffs.UNIT

    rate: float = parameter(0.1, "How far a success moves the chances toward the choice.", 0, 1)
    failure_rate: float = parameter(
        0.0, "How far a failure moves the chances toward the other options.", 0, 1
    )

    def start(self, memory: np.ndarray) -> None:
        memory[0] = 1 / memory.shape[2]

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        urn = memory[0, cue]
        if len(urn) > 1:
            toward, away = self.rate * reward, self.failure_rate * (1 - reward)
            kept, to_rival = 1 - toward - away, away / (len(urn) - 1)
            chosen = shrunk(urn[choice], kept) + toward
            for option in range(len(urn)):
                urn[option] = shrunk(urn[option], kept) + to_rival
            urn[choice] = chosen
