"""Eight Rooks: a success claims its row and its column of the table."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from signaling_games.learning_rules.arp import floor_parameter
from signaling_games.learning_rules.roth_erev import RothErev, failure_factor_parameter, shrunk
from signaling_games.learning_rules.rule import Payoffs
from signaling_games.learning_rules.urns import kinds, rescale
from signaling_games.parameters import parameter


def level(urn: np.ndarray, size: float, floor: float) -> None:
    """Rescale an urn to its size, if it has one, and raise its weights to the floor."""
    if size > 0:
        rescale(urn, size)
    for option in range(len(urn)):
        urn[option] = max(urn[option], floor)


@dataclass(frozen=True)
class EightRooks(RothErev):
    """A success rules out the cue's other options, and that option for the other cues.

    From Bochman's post "Roth Erev learning in Lewis signaling games": the weights that are left
    stand like rooks that don't attack each other. The soft form, which can change its mind, is
    `EightRooks(exclusion=0.3, failure_factor=0.8, urn_size=1, floor=1e-4)`.
    """

    payoffs: ClassVar[Payoffs] = Payoffs.UNIT

    exclusion: float = parameter(
        1.0, "The share that a success takes from the rest of its row and its column.", 0, 1
    )
    failure_factor: float = failure_factor_parameter(1.0)
    urn_size: float = parameter(
        0.0, "Balls that the urn is rescaled to (Omega); 0 lets it grow.", 0, 1e9, slider=(0, 100)
    )
    floor: float = floor_parameter(0.0, low=0)

    def start(self, memory: np.ndarray) -> None:
        memory[0] = self.urn_size / memory.shape[2] if self.urn_size else self.initial_weight

    def learn(self, memory: np.ndarray, cue: int, choice: int, reward: float) -> None:
        urns, spared = memory[0], 1 - self.exclusion * reward
        if reward > 0 and kinds(urns[cue]) == 0:  # so that it recovers at a learning_rate of 0 too
            urns[cue, choice] = self.initial_weight
        kept = shrunk(urns[cue, choice], reward + (1 - reward) * self.failure_factor)
        for option in range(urns.shape[1]):
            urns[cue, option] = shrunk(urns[cue, option], spared)
        for row in range(len(urns)):
            urns[row, choice] = shrunk(urns[row, choice], spared)
        urns[cue, choice] = kept + self.learning_rate * reward
        if self.urn_size > 0 or self.floor > 0:
            for row in range(len(urns)):
                if row == cue or spared < 1:
                    level(urns[row], self.urn_size, self.floor)
