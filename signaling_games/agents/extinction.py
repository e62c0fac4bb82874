"""Extinction: an agent forgets how to understand what it would never send itself."""

from typing import Any

import numpy as np

from signaling_games.agents.side import learns, reset_urn
from signaling_games.limits import refuse_oversize
from signaling_games.read_only import frozen

NO_SOURCES = frozen(np.zeros((0, 0, 0)), np.uint32)


def sources_of(coding: Any, table_shape: tuple[int, ...]) -> np.ndarray:
    """[cue, way, slot]: the balls with which a sender can give each of a receiver's cues.

    `coding` has a game's tables `seen`, `signals` and `cue`. A cue with fewer ways than the others
    repeats some. A ball is a place in one agent's sender tables, flattened, which is quicker to
    look up than its urn and message.
    """
    n_slots, counts = len(coding.seen), np.bincount(coding.cue.ravel())[:, None]
    refuse_oversize(float(len(counts) * counts.max() * n_slots), "n_slots or n_states")
    ways = counts.cumsum(axis=0) - counts + np.arange(counts.max()) % counts
    by_cue = np.argsort(coding.cue, axis=None, kind="stable")
    state, signal = np.unravel_index(by_cue[ways], coding.cue.shape)
    places = np.arange(n_slots), 0, coding.seen.T[state], coding.signals[signal]
    return frozen(np.ravel_multi_index(places, (n_slots, *table_shape)), np.uint32)


def has_balls_for(model: Any, memory: np.ndarray, agent: int, cue: int, way: int) -> bool:
    """Whether an agent's urns, in the senders' memory, can give a receiver's cue in this way."""
    _, n_layers, n_cues, n_options = memory.shape
    start = agent * model.n_slots * n_layers * n_cues * n_options
    has_balls = True
    for slot in range(model.n_slots):
        weight = memory.flat[start + model.sources[cue, way, slot]]
        has_balls &= weight != 0  # quicker than >, and none is less
    return has_balls


def may_forget(model: Any, agent: int) -> bool:
    """Whether an agent learns in both roles, as a sender by a rule that can run out of balls."""
    senders, table = model.sender_side, agent * model.n_slots
    has_balls = senders.with_balls[senders.rule_index[table]]
    return has_balls & learns(senders, table) & learns(model.receiver_side, agent)


def forget_unsent(model: Any, agent: int) -> None:
    if may_forget(model, agent):
        memory, ways = model.sender_side.memory, range(model.sources.shape[1])
        for cue in range(len(model.sources)):
            if not any(has_balls_for(model, memory, agent, cue, way) for way in ways):
                reset_urn(model.receiver_side, agent, cue)


def forget_all(model: Any) -> None:
    """In compiled code this looks only at the agents who have just learned something."""
    for agent in range(model.n_agents):
        forget_unsent(model, agent)
