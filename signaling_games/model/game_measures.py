"""The policies of a model that plays a `Game`, and the measures that follow from them."""

from collections.abc import Collection
from typing import Any

import numpy as np
from mesa.agent import AgentSet

from signaling_games.games.expectations import Expectations
from signaling_games.games.game import Game
from signaling_games.learning_rules import Rule
from signaling_games.model.base import SignalingModel, share
from signaling_games.model.plays import EARNED, PLAYS, Plays, PossiblePlays
from signaling_games.model.policies import plays_as_declared, receiver_policies, sender_policies
from signaling_games.model.setup import refuse_collision


class GameMeasures(SignalingModel):
    """The part of a `GameModel` that only looks at it."""

    game: Game
    plays: Plays

    @property
    def n_states(self) -> int:
        return self.game.n_states

    @property
    def n_messages(self) -> int:
        return self.game.n_messages

    @property
    def n_slots(self) -> int:
        return self.game.n_slots

    @property
    def senders(self) -> AgentSet:
        return AgentSet(self.agents_in("send"), self.random)

    @property
    def receivers(self) -> AgentSet:
        return AgentSet(self.agents_in("receive"), self.random)

    def slot_policy(self) -> np.ndarray:
        """The chance of each message in each slot: [sender, slot, state, message]."""
        game, policies = self.game, sender_policies(self)
        n_seen = policies.shape[1]
        by_sender = policies.reshape(-1, game.n_slots * n_seen, game.n_messages)
        return by_sender.take(game.seen + np.arange(game.n_slots)[:, None] * n_seen, axis=1)

    def sender_policy(self) -> np.ndarray:
        """The chance of each message, or of each signal of several: [sender, state, message]."""
        return self.game.joint(self.slot_policy())

    def receiver_policy(self) -> np.ndarray:
        """The chance of each act: [receiver, message, act]. See `Game.cue` for a complex game."""
        return receiver_policies(self)

    def possible_plays(self) -> PossiblePlays:
        plays = self.plays
        return PossiblePlays(plays.senders, plays.receivers, np.ones(len(plays.receivers)))

    def expectations(self) -> Expectations:
        """Exact measures of the present policies, also for each play and each state."""
        return self.expectations_of(self.slot_policy(), self.receiver_policy())

    def expectations_of(self, slots: np.ndarray, acts: np.ndarray) -> Expectations:
        if not plays_as_declared(self):
            slots, acts = np.full_like(slots, np.nan), np.full_like(acts, np.nan)
        senders, receivers, chances = self.possible_plays()
        sender = senders[:, 0]
        if (senders != sender[:, None]).any():  # each play has a team of its own
            slots = slots[senders, np.arange(self.game.n_slots)]
            sender = np.arange(len(slots))
        pairs = np.column_stack([sender, receivers])
        return Expectations(self.game, self.game.joint(slots), acts, pairs, chances)

    def measures(self) -> dict[str, Any]:
        slots, acts = self.slot_policy(), self.receiver_policy()
        expected = self.expectations_of(slots, acts)
        measures = {
            **super().measures(),
            **expected.measures(),
            **({} if self.game.conflict else {"cumulative_regret": self._cumulative_regret()}),
            **self.population_measures(slots, acts, expected),
        }
        return measures | self.rules_measures(measures.keys())

    def _cumulative_regret(self) -> float:
        mean_payoff = share(self.score[EARNED], self.score[PLAYS]) if self.round else 0.0
        return self.round * (self.game.best_payoff - mean_payoff)

    def rules_measures(self, taken: Collection[str]) -> dict[str, Any]:
        """What each class of rule measures in the tables of the senders who follow it."""
        side = self.sender_side
        found: dict[str, Any] = {}
        for kind in {type(rule): None for rule in side.rules}:
            is_its = np.array([type(rule) is kind for rule in side.rules])
            tables = is_its[side.rule_index]
            if kind.measures is not Rule.measures and tables.any():
                rule = side.rules[is_its.argmax()]
                for name, value in rule.measures(side.part_for(rule, side.memory[tables])).items():
                    if name in taken:
                        refuse_collision(rule, name, "one of the model's measures")
                    found.setdefault(name, value)
        return found

    def population_measures(
        self, slots: np.ndarray, acts: np.ndarray, expected: Expectations
    ) -> dict[str, Any]:
        """The measures that depend on who plays whom."""
        raise NotImplementedError
