"""Who plays whom in a round, and the score."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from signaling_games.read_only import StaysFrozen, frozen

ROUNDS, PLAYS, SUCCESSES, EARNED = range(4)  # the places in a model's `score`


@dataclass(frozen=True, eq=False)
class Plays(StaysFrozen):
    """A round's plays. Each goes one way, from a sender in each slot to one receiver.

    They are sorted by receiver, so that a play's number is also that of its receiver's turn.
    """

    senders: np.ndarray  # [play, slot]
    receivers: np.ndarray  # [play]
    state: np.ndarray  # [play]: what nature drew
    heard: np.ndarray  # [play, slot]: the messages after the channel's noise

    @classmethod
    def between(cls, senders: np.ndarray, receivers: np.ndarray) -> "Plays":
        order = np.argsort(receivers, kind="stable")
        return cls(
            senders=frozen(senders[order]),
            receivers=frozen(receivers[order]),
            state=np.zeros(len(receivers), np.uint32),
            heard=np.zeros(senders.shape, np.uint32),
        )


class PossiblePlays(NamedTuple):
    """All the plays that a round may have. Exact measures weigh each by its chance."""

    senders: np.ndarray  # [play, slot]
    receivers: np.ndarray  # [play]
    chances: np.ndarray  # [play]
