"""Extinction: an agent forgets how to understand what it would never send itself."""

from typing import NamedTuple

import numpy as np

from signaling_games.agents.side import BLANK, Side, reset_urn
from signaling_games.games.game import Game
from signaling_games.model.settings import refuse_oversize


class Sources(NamedTuple):
    """The ways to send each of a receiver's cues: a state, and a ball for each slot."""

    # [cue, way, slot]: the ball's place in an agent's sender tables, flattened. A cue with fewer
    # ways than the others repeats some.
    balls: np.ndarray
    agents: np.ndarray  # [agent] and [agent x cue]: room for the lists of `forget_all`
    urns: np.ndarray

    @classmethod
    def new(cls, game: Game, senders: Side, receivers: Side) -> "Sources":
        counts = np.bincount(game.cue.ravel())[:, None]
        refuse_oversize(float(len(counts) * counts.max() * game.n_slots), "n_slots or n_states")
        ways = counts.cumsum(axis=0) - counts + np.arange(counts.max()) % counts
        pairs = np.argsort(game.cue, axis=None, kind="stable")[ways]
        state, signal = np.unravel_index(pairs, game.cue.shape)
        places = np.arange(game.n_slots), 0, game.seen.T[state], game.signals[signal]
        balls = np.ravel_multi_index(places, (game.n_slots, *senders.blank.shape))
        room = (np.zeros(array.size, np.uint32) for array in (receivers.changed, receivers.settled))
        return cls(np.ascontiguousarray(balls, np.uint32), *room)

    def held_in(self, tables: np.ndarray) -> np.ndarray:
        """[cue]: whether an agent with these sender tables could send it."""
        return np.logical_or.reduce((tables.take(self.balls) > 0).all(axis=2), axis=1)


def forget_all(
    sources: Sources, senders: Side, receivers: Side, n_slots: int, n_layers: int, skip_blank: bool
) -> None:
    """`NetworkAgent.forget` for the fast path, which need only look at who has just learned.

    It makes lists where an `if` would be simpler, since the processor can't guess these branches.
    `skip_blank` says that an urn marked BLANK can't have been written to.
    """
    n_agents, n_urns, n_cues = 0, 0, len(sources.balls)
    for agent in range(len(receivers.memory)):
        changed = receivers.changed[agent]
        for slot in range(n_slots):
            changed |= senders.changed[agent * n_slots + slot]
        sources.agents[np.uint32(n_agents)] = agent
        n_agents += changed
    for item in range(n_agents):
        agent = sources.agents[item]
        weights, start = senders.memory.flat, np.uint32(agent * n_slots * senders.blank.size)
        for cue in range(n_cues):
            spared = skip_blank and receivers.settled[agent, cue] == BLANK
            for way in range(sources.balls.shape[1]):
                held = True
                for slot in range(n_slots):
                    held &= weights[start + sources.balls[cue, way, slot]] > 0
                spared |= held
            sources.urns[np.uint32(n_urns)] = agent * n_cues + cue
            n_urns += not spared
    for item in range(n_urns):
        agent, cue = divmod(sources.urns[item], np.uint32(n_cues))
        reset_urn(receivers, agent, cue, n_layers)
    senders.changed.fill(False)
    receivers.changed.fill(False)
