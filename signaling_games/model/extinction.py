"""Extinction: an agent forgets how to understand what it would never send itself."""

from typing import NamedTuple

import numpy as np

from signaling_games.agents.side import BLANK, Side, reset_urn
from signaling_games.model.game import Game


class Sources(NamedTuple):
    """For each of a receiver's cues, the ways to send it: a state, and a ball for each slot."""

    first: np.ndarray  # [cue + 1]: its first way
    balls: np.ndarray  # [way, slot]: where that ball is in an agent's sender tables, flattened

    @classmethod
    def new(cls, game: Game, senders: Side) -> "Sources":
        ways = np.argsort(game.cue, axis=None, kind="stable")
        first = np.searchsorted(game.cue.flat[ways], np.arange(len(game.cue_labels) + 1))
        state, signal = np.unravel_index(ways, game.cue.shape)
        places = np.arange(game.n_slots), 0, game.seen.T[state], game.signals[signal]
        balls = np.ravel_multi_index(places, (game.n_slots, *senders.blank.shape))
        return cls(first.astype(np.uint32), np.ascontiguousarray(balls, np.uint32))

    def held_in(self, tables: np.ndarray) -> np.ndarray:
        """[cue]: whether an agent with these sender tables could send it."""
        return np.logical_or.reduceat((tables.take(self.balls) > 0).all(axis=1), self.first[:-1])


def forget_all(
    sources: Sources, senders: Side, receivers: Side, n_slots: int, n_layers: int, skip_blank: bool
) -> None:
    """`NetworkAgent.forget` for the fast path, which need only look at who has just learned.

    `skip_blank` says that an urn marked BLANK can't have been written to.
    """
    for agent in range(len(receivers.memory)):
        changed = receivers.changed[agent]
        for slot in range(n_slots):
            changed |= senders.changed[agent * n_slots + slot]
        if not changed:
            continue
        weights, start = senders.memory.flat, agent * n_slots * senders.blank.size
        for cue in range(len(sources.first) - 1):
            spared = skip_blank and receivers.settled[agent, cue] == BLANK
            for way in range(sources.first[cue], sources.first[cue + 1]):
                held = True
                for slot in range(n_slots):
                    held &= weights[start + sources.balls[way, slot]] > 0
                spared |= held
            if not spared:
                reset_urn(receivers, agent, cue, n_layers)
    senders.changed.fill(False)
    receivers.changed.fill(False)
