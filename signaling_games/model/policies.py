"""The chances behind the exact measures, where a user's subclass has changed how plays go."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from signaling_games.fingerprint import is_ours
from signaling_games.overrides import defined_last, survey_agents


def plays_as_declared(model: Any) -> bool:
    """Whether the stages from nature to pay are the built-in ones, so that the game's tables and
    the agents' policies say all about a play. A subclass can vouch for it with `exact = True`."""
    if getattr(model, "exact", False):
        return True
    built_in = model.built_in_class().stages
    play = built_in[built_in.place_of("nature") : built_in.place_of("pay") + 1]
    end = model.stages.place_of("pay") + 1
    return model.stages[end - len(play) : end] == play and not any(map(model.overrides, play))


def with_own_ways(model: Any, methods: tuple[str, ...]) -> Iterator[Any]:
    """The agents who override one of these methods."""
    all_kinds, attributes = survey_agents(model)
    kinds = {kind for kind in all_kinds if methods[0] in kind.stages}
    changed = {kind for kind in kinds if not all(is_ours(getattr(kind, m)) for m in methods)}
    if not changed and attributes.isdisjoint(methods):
        return
    for agent in model.players:
        if type(agent) in changed or (
            type(agent) in kinds and not vars(agent).keys().isdisjoint(methods)
        ):
            yield agent


def supplied(agent: Any, methods: tuple[str, ...], n_options: int, *cue: int) -> np.ndarray:
    """What an agent says its chances are. NaN if its choosing is newer than its word on it."""
    chances = methods[-1]
    if chances not in defined_last(agent, methods):
        return np.full(n_options, np.nan)
    row = np.asarray(getattr(agent, chances)(*cue), float)
    if row.shape != (n_options,) or row.min() < 0 or abs(row.sum() - 1) > 1e-6:
        raise ValueError(
            f"{type(agent).__name__}.{chances} must give {n_options} chances that add up to 1,"
            f" not {row.tolist()!r:.80}"
        )
    return row


def sender_policies(model: Any) -> np.ndarray:
    """The chance of each message: [table, cue, message]."""
    methods = "send", "choose_message", "message_chances"
    policies = model.sender_side.policies()
    n_cues, n_messages = policies.shape[1:]
    for agent in with_own_ways(model, methods):
        for slot in agent.slots:
            for cue in range(n_cues):
                policies[agent.table(slot), cue] = supplied(agent, methods, n_messages, cue, slot)
    return policies


def receiver_policies(model: Any) -> np.ndarray:
    """The chance of each act: [table, cue, act]."""
    methods = "receive", "choose_act", "act_chances"
    policies = model.receiver_side.policies()
    n_cues, n_acts = policies.shape[1:]
    for agent in with_own_ways(model, methods):
        for cue in range(n_cues):
            policies[agent.index, cue] = supplied(agent, methods, n_acts, cue)
    return policies


def grammar_policies(model: Any, stage: str) -> np.ndarray:
    """The chances in one of the grammar's stages. An agent who chooses its own way has none."""
    side = model.turns_by_stage()[stage][0]
    policies = side.policies()
    for agent in with_own_ways(model, (stage, "take_turns")):
        policies[agent.tables_in(side)] = np.nan
    return policies
