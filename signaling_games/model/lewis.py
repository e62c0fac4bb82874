"""The Lewis signaling game for a pair, or for several senders and receivers."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from signaling_games.agents import Receiver, Sender
from signaling_games.games.expectations import Expectations
from signaling_games.model.game_model import GameModel
from signaling_games.model.keywords import LewisKeywords
from signaling_games.model.rounds import Stages
from signaling_games.model.settings import GameSettings, agent_class, class_parameter
from signaling_games.model.sizes import lewis_size
from signaling_games.model.stages import channel, learn, nature, pay, receive, send
from signaling_games.parameters import structural
from signaling_games.read_only import FrozenList


@dataclass(frozen=True)
class LewisSettings(GameSettings):
    """The parameters of a `LewisModel`."""

    n_senders: int = structural(1, "Senders, or teams of them.", 1, 100_000, slider=(1, 10))
    n_receivers: int = structural(1, "Receivers.", 1, 100_000, slider=(1, 10))
    sender_class: Any = class_parameter(Sender)
    receiver_class: Any = class_parameter(Receiver)


class LewisModel(LewisKeywords, GameModel):
    """A pair, or a group in which every sender plays every receiver once a round.

    For example, `LewisModel(n_states=3, rule="roth_erev", initial_weight=0.1, seed=1)`.
    """

    Settings = LewisSettings
    stages = Stages([nature, send, channel, receive, pay, learn])
    size_of = staticmethod(lewis_size)

    def build(self) -> None:
        settings = self.settings
        n_senders, n_receivers = settings.n_senders, settings.n_receivers
        self.make_tables(n_senders, n_receivers)
        receiver, sender = np.divmod(np.arange(n_senders * n_receivers), n_senders)
        self.schedule(np.repeat(sender[:, None], self.game.n_slots, axis=1), receiver)

        slots = range(self.game.n_slots)
        parts = [slots[slot : slot + 1] for slot in slots] if settings.team else [slots]
        sender_class = agent_class("sender_class", settings.sender_class, Sender)
        receiver_class = agent_class("receiver_class", settings.receiver_class, Receiver)
        senders = [sender_class(self, index, part) for index in range(n_senders) for part in parts]
        receivers = [receiver_class(self, index) for index in range(n_receivers)]
        self.players = FrozenList(senders + receivers)

    def population_measures(
        self, slots: np.ndarray, acts: np.ndarray, expected: Expectations
    ) -> dict[str, Any]:
        is_known = not math.isnan(expected.success)
        return {"signaling_system": expected.signaling_system if is_known else math.nan}
