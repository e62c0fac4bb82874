"""Extinction in compiled code, which looks only at the agents who have just learned something.

It narrows down lists where an `if` would be simpler, since the processor can't guess these
branches. The loops over agents are the inner ones, so the size of the game matters little.
"""

from typing import Any

import numpy as np

from signaling_games.agents.extinction import has_balls_for, may_forget
from signaling_games.agents.side import reset_urn
from signaling_games.engine.rule_calls import BLANK


def forget_all(model: Any) -> None:
    senders, receivers = model.sender_side, model.receiver_side
    start, stop = receivers.start, receivers.stop  # an agent has one receiver's table
    changed, at_risk = receivers.scratch.todo[start:stop], senders.scratch.todo[start:stop]
    forgets = receivers.scratch.flags[start:stop]
    n_changed = list_changed_agents(model, changed)
    for cue in range(np.uint64(receivers.shape[1])):
        for item in range(n_changed):
            forgets[item] = receivers.scratch.settled[changed[item], cue] != BLANK
        count = keep(changed[:n_changed], forgets, at_risk)
        for way in range(model.sources.shape[1]):
            for item in range(count):
                forgets[item] = not has_balls_for(model, senders.unwatched, at_risk[item], cue, way)
            count = keep(at_risk[:count], forgets, at_risk)
        for agent in at_risk[:count]:
            reset_urn(receivers, agent, cue)
    for side in senders, receivers:
        side.scratch.changed[side.start : side.stop].fill(False)


def list_changed_agents(model: Any, agents: np.ndarray) -> int:
    """Fill `agents` with those who have learned and may forget, and count them."""
    senders, receivers = model.sender_side, model.receiver_side
    count = 0
    for agent in range(np.uint64(receivers.start), np.uint64(receivers.stop)):
        changed = receivers.scratch.changed[agent]
        for slot in range(model.n_slots):
            changed |= senders.scratch.changed[np.uint32(agent) * model.n_slots + slot]
        agents[np.uint32(count)] = agent
        count += changed & may_forget(model, np.uint32(agent))  # type: ignore[arg-type]
    return count


def keep(agents: np.ndarray, flags: np.ndarray, kept: np.ndarray) -> int:
    """Copy the flagged agents to the front of `kept`, and count them."""
    count = 0
    for item in range(len(agents)):
        kept[np.uint32(count)] = agents[item]
        count += flags[item]
    return count
