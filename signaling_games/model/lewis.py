"""The Lewis signaling game for a pair, or for several senders and receivers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from mesa.agent import AgentSet

from signaling_games.agents import Receiver, Sender
from signaling_games.engine.fast import round_loop
from signaling_games.games.expectations import Expectations
from signaling_games.games.setup import game_from
from signaling_games.model.game_model import GameModel
from signaling_games.model.settings import GameSettings, agent_class, class_parameter, structural


@dataclass(frozen=True)
class LewisSettings(GameSettings):
    n_senders: int = structural(1, "Senders, or teams of them.", 1, 100_000, slider=(1, 10))
    n_receivers: int = structural(1, "Receivers.", 1, 100_000, slider=(1, 10))
    sender_class: Any = class_parameter(Sender)
    receiver_class: Any = class_parameter(Receiver)


class LewisModel(GameModel):
    """In each round every sender plays every receiver once, each play with its own state.

    The keywords are in `LewisSettings` and its parents, and in the rule:
    `LewisModel(n_states=3, rule="roth_erev", initial_weight=0.1, seed=1)`.
    """

    Settings = LewisSettings

    def build(self) -> None:
        settings = self.settings
        n_senders, n_receivers = settings.n_senders, settings.n_receivers
        self.game = game_from(settings, usual_states=2)
        self.check_size(n_senders, n_receivers, n_senders * n_receivers, "n_senders, n_receivers")
        self.make_tables(n_senders, n_receivers)
        receiver, sender = np.divmod(np.arange(n_senders * n_receivers), n_senders)
        self.schedule(np.repeat(sender[:, None], self.game.n_slots, axis=1), receiver)

        slots = range(self.game.n_slots)
        parts = [slots[slot : slot + 1] for slot in slots] if settings.team else [slots]
        sender_class = agent_class("sender_class", settings.sender_class, Sender)
        receiver_class = agent_class("receiver_class", settings.receiver_class, Receiver)
        senders = [sender_class(self, index, part) for index in range(n_senders) for part in parts]
        receivers = [receiver_class(self, index) for index in range(n_receivers)]
        self.players = senders + receivers
        self.senders = AgentSet(senders, random=self.random)
        self.receivers = AgentSet(receivers, random=self.random)
        self.population = AgentSet(self.players, random=self.random)

    def own_measures(
        self, slots: np.ndarray, acts: np.ndarray, expected: Expectations
    ) -> dict[str, Any]:
        return {"signaling_system": expected.signaling_system}

    def fast_rounds(self) -> Callable[..., None]:
        rules = type(self.rule), type(self.receiver_rule)
        return round_loop(*rules, self.game.n_slots, society=False, mirror=False)

    def fast_arguments(self) -> tuple[Any, ...]:
        return self.world, self.sender_side, self.receiver_side, (), (), False, 0.0
