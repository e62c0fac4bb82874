"""A population of senders and receivers that plays a `Game`."""

from typing import Any, NamedTuple

import numpy as np

from signaling_games.agents.side import Side
from signaling_games.agents.turns import Turns
from signaling_games.games.game import Game
from signaling_games.learning_rules import Rule
from signaling_games.learning_rules.urns import shares
from signaling_games.model import stages
from signaling_games.model.game_measures import GameMeasures
from signaling_games.model.plays import Plays
from signaling_games.model.settings import GameSettings
from signaling_games.model.setup import Setup
from signaling_games.read_only import fixed, is_unlocked, unlocked


class Sides(NamedTuple):
    """All that the players of a game learn."""

    senders: Side  # a table for each sender and slot
    receivers: Side


class GameModel(GameMeasures):
    """What `LewisModel` and `NetworkModel` share. They differ in who plays whom."""

    Settings = GameSettings

    game: Game = fixed()
    plays: Plays = fixed("use model.schedule")
    sender_turns: Turns = fixed("use model.schedule")
    receiver_turns: Turns = fixed("use model.schedule")

    # The world's stages are also methods, which a subclass may override.
    nature, channel, pay = stages.nature, stages.channel, stages.pay

    def make_tables(self, n_senders: int, n_receivers: int) -> None:
        game = self.game = self.setup.game
        rule, receiver_rule = self.rules_by_side(self.setup)
        n_seen = int(game.seen.max()) + 1
        self.sender_side = Side(rule, n_senders * game.n_slots, n_seen, game.n_messages)
        self.receiver_side = Side(receiver_rule, n_receivers, len(game.cue_labels), game.n_acts)
        self.tables = Sides(self.sender_side, self.receiver_side)
        if self.settings.random_weights:
            for side in self.tables:
                scatter(side, self.rng)

    def rules_by_side(self, setup: Setup) -> tuple[Rule, ...]:
        return setup.fitted_rules(self.game.n_states, self.game.learned_rewards)

    def schedule(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        """Fix the plays of the rounds to come: `senders[play, slot]` talk to `receivers[play]`."""
        self.refuse_during_plays("who plays whom")
        n_senders, n_receivers = self.sender_side.shape[0], self.receiver_side.shape[0]
        senders, receivers = np.asarray(senders), np.asarray(receivers)
        if senders.shape != (*receivers.shape, self.game.n_slots) or receivers.ndim != 1:
            raise ValueError("a play needs one receiver, and one sender for each slot")
        if {senders.dtype.kind, receivers.dtype.kind} - {"i", "u"}:
            raise ValueError("the senders and receivers of plays must be agents' indices")
        plays = Plays.between(senders, receivers)
        sender_turns = Turns.taken_by(self.sender_tables(plays.senders), n_senders)
        receiver_turns = Turns.taken_by(plays.receivers[:, None], n_receivers)
        with unlocked(self):
            self.plays, self.sender_turns, self.receiver_turns = plays, sender_turns, receiver_turns
        self._scheduled_at, self._scheduled_by_hand = self.round, not is_unlocked(self)
        self.note_change()

    def sender_tables(self, senders: np.ndarray) -> np.ndarray:
        """[..., slot]: the table of each slot's sender."""
        return senders * self.game.n_slots + np.arange(self.game.n_slots)

    def turns_by_stage(self) -> dict[str, tuple[Side, Turns, str]]:
        return {
            "send": (self.sender_side, self.sender_turns, "channel"),
            "receive": (self.receiver_side, self.receiver_turns, "pay"),
        }

    @property
    def index_limits(self) -> tuple[tuple[np.ndarray, int], ...]:
        """Each array of indices that a stage can write to, and the number that they stay below."""
        return (
            (self.plays.state, self.game.n_states),
            (self.plays.heard.ravel(), self.game.n_messages),
            *self.sender_turns.limits(self.sender_side.shape),
            *self.receiver_turns.limits(self.receiver_side.shape),
        )

    def last_plays(self) -> list[dict[str, Any]]:
        """What happened in each play of the latest round. Messages are listed by slot."""
        if self.round == self._scheduled_at or self.is_between("nature", "pay"):
            return []
        columns = {
            "senders": self.plays.senders,
            "receiver": self.plays.receivers,
            "state": self.plays.state,
            "sent": self.sender_turns.choice[self.sender_turns.of_play],
            "heard": self.plays.heard,
            "cue": self.receiver_turns.cue,
            "act": self.receiver_turns.choice,
        }
        if self.game.conflict:
            columns["sender_reward"] = self.sender_turns.reward[self.sender_turns.of_play[:, 0]]
        columns["receiver_reward" if self.game.conflict else "reward"] = self.receiver_turns.reward
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        super().restore(arrays)
        self._scheduled_at = self.round


def scatter(side: Side, rng: np.random.Generator) -> None:
    """Multiply each weight by a uniform number, and give each urn back its number of balls."""
    if not (side.rule.has_balls and side.rule.learns):
        name = type(side.rule).__name__
        raise ValueError(f"random_weights needs urns of balls to learn in, and {name} has none")
    urns = side.memory[:, 0]
    urns[:] = shares(urns * rng.random(urns.shape)) * urns.sum(axis=-1, keepdims=True)
