"""A population of senders and receivers that plays a `Game`."""

from typing import Any, ClassVar

import numpy as np
from mesa.agent import AgentSet

from signaling_games.agents.side import Side
from signaling_games.games.expectations import Expectations
from signaling_games.games.game import Game
from signaling_games.games.setup import GAME_SIZES
from signaling_games.learning_rules import Rule
from signaling_games.learning_rules.urns import shares
from signaling_games.model import stages
from signaling_games.model.base import SignalingModel, share
from signaling_games.model.settings import GameSettings, refuse_oversize
from signaling_games.model.stages import EARNED, PLAYS, World


class GameModel(SignalingModel):
    """What `LewisModel` and `NetworkModel` share. They differ in who plays whom."""

    Settings = GameSettings
    stages: ClassVar[tuple[str, ...]] = ("play_round", "nature", "channel", "pay")

    game: Game
    senders: AgentSet
    receivers: AgentSet
    population: AgentSet
    sender_side: Side  # a table for each sender and slot
    receiver_side: Side

    def play_round(self) -> None:
        """Every choice reads the urns as they stood when the round began."""
        self.nature()
        self.senders.do("send")
        self.channel()
        self.receivers.do("receive")
        self.pay()
        self.population.do("learn")

    def nature(self) -> None:
        stages.nature(self.world, self.sender_side, self.game.n_slots, self.rng)

    def channel(self) -> None:
        stages.channel(
            self.world, self.sender_side, self.receiver_side, self.game.n_slots, self.rng
        )

    def pay(self) -> None:
        stages.pay(self.world, self.sender_side, self.receiver_side, self.game.n_slots, self.score)

    def slot_policy(self) -> np.ndarray:
        """The chance of each message in each slot: [sender, slot, state, message]."""
        game = self.game
        tables = self.rule.policies(self.sender_side.memory)
        tables = tables.reshape(-1, game.n_slots * tables.shape[1], game.n_messages)
        urn = game.seen + np.arange(game.n_slots)[:, None] * self.sender_side.memory.shape[2]
        return tables.take(urn, axis=1)

    def sender_policy(self) -> np.ndarray:
        """The chance of each message, or of each signal of several: [sender, state, message]."""
        return self.game.joint(self.slot_policy())

    def receiver_policy(self) -> np.ndarray:
        """The chance of each act: [receiver, message, act]. See `Game.cue` for a complex game."""
        return self.receiver_rule.policies(self.receiver_side.memory)

    def expectations(self) -> Expectations:
        """Exact measures of the present policies, also for each play and each state."""
        return self.expectations_of(self.slot_policy(), self.receiver_policy())

    def expectations_of(self, slots: np.ndarray, acts: np.ndarray) -> Expectations:
        sender = self.play_senders[:, 0]
        if (self.play_senders != sender[:, None]).any():  # each play has a team of its own
            slots = slots[self.play_senders, np.arange(self.game.n_slots)]
            sender = np.arange(len(slots))
        plays = np.column_stack([sender, self.play_receivers])
        return Expectations(self.game, self.game.joint(slots), acts, plays)

    def measures(self) -> dict[str, Any]:
        slots, acts = self.slot_policy(), self.receiver_policy()
        expected = self.expectations_of(slots, acts)
        mean_payoff = share(self.score[EARNED], self.score[PLAYS]) if self.round else 0.0
        return {
            **super().measures(),
            **expected.measures(),
            "cumulative_regret": self.round * (self.game.best_payoff - mean_payoff),
            **self.own_measures(slots, acts, expected),
            **self.rule.measures(self.sender_side.memory),
        }

    def own_measures(
        self, slots: np.ndarray, acts: np.ndarray, expected: Expectations
    ) -> dict[str, Any]:
        raise NotImplementedError

    def last_plays(self) -> list[dict[str, Any]]:
        """What happened in each play of the latest round. Messages are listed by slot."""
        columns = {
            "senders": self.play_senders,
            "receiver": self.play_receivers,
            "state": self.world.state,
            "sent": self.sender_side.choice[self.sender_side.turn],
            "heard": self.world.heard,
            "cue": self.receiver_side.cue,
            "act": self.receiver_side.choice,
            "reward": self.receiver_side.reward,
        }
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        played = self.round > self._scheduled_at
        return [dict(zip(columns, row, strict=True)) for row in rows] if played else []

    def check_size(self, n_senders: int, n_receivers: int, n_plays: int, sizes: str) -> None:
        game, (rule, receiver_rule) = self.game, self._rules
        sender = game.n_slots * rule.layers * game.n_states * game.n_messages
        receiver = receiver_rule.layers * len(game.cue_labels) * max(game.n_acts, game.n_states)
        cells = n_senders * max(sender, game.cue.size) + n_receivers * max(receiver, game.cue.size)
        cells += n_plays * game.n_states
        refuse_oversize(cells, f"{sizes}, {GAME_SIZES}", n_plays * game.n_slots)

    def make_tables(self, n_senders: int, n_receivers: int) -> None:
        game = self.game
        self.fit_rules(game.n_states, game.rewards())
        n_tables, n_seen = n_senders * game.n_slots, game.seen.max() + 1
        self.sender_side = Side.new(self.rule, n_tables, n_seen, game.n_messages)
        n_cues = len(game.cue_labels)
        self.receiver_side = Side.new(self.receiver_rule, n_receivers, n_cues, game.n_acts)
        if self.settings.random_weights:
            scatter(self.rule, self.sender_side, self.rng)
            scatter(self.receiver_rule, self.receiver_side, self.rng)

    def schedule(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        """Fix a round's plays: `senders[play, slot]` talk to `receivers[play]`, which is sorted."""
        self.play_senders, self.play_receivers = senders, receivers
        self.sender_side = self.sender_side.with_turns(self.sender_tables(senders))
        self.receiver_side = self.receiver_side.with_turns(receivers[:, None])
        self.world = World.new(self.game, len(receivers))
        self._scheduled_at = self.round

    def sender_tables(self, senders: np.ndarray) -> np.ndarray:
        return senders * self.game.n_slots + np.arange(self.game.n_slots)

    def configure(self) -> None:
        self.fit_rules(self.game.n_states, self.game.rewards())
        self.sender_side.restart_with(self.rule)
        self.receiver_side.restart_with(self.receiver_rule)

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        super().restore(arrays)
        self._scheduled_at = self.round

    def sides(self) -> dict[str, Side]:
        return {"senders": self.sender_side, "receivers": self.receiver_side}


def scatter(rule: Rule, side: Side, rng: np.random.Generator) -> None:
    """Multiply each weight by a uniform number, and give each urn back its number of balls."""
    if not rule.has_balls:
        raise ValueError(f"random_weights needs urns of balls, and {type(rule).__name__} has none")
    urns = side.memory[:, 0]
    urns[:] = shares(urns * rng.random(urns.shape)) * urns.sum(axis=-1, keepdims=True)
