"""Save a model: a numpy `.npz` archive of its arrays, with all else as JSON in "header"."""

import json
import os
from collections.abc import Collection
from typing import Any

import networkx as nx
import numpy as np

from signaling_games.files import replacing
from signaling_games.fingerprint import describe
from signaling_games.learning_rules import Rule, name_of
from signaling_games.storage.values import GENERATORS, ExactEncoder, decode, encode

FORMAT, VERSION = "signaling-games model", 2
MAX_BYTES = 4 * 10**9  # unpacked, which is more than the largest model needs


def save(model: Any, path: str | os.PathLike[str]) -> None:
    refuse_unsaveable(model)
    arrays: dict[str, Any] = model.arrays()
    header = {
        "model": type(model).__name__,
        "generator": model.rng.bit_generator.state,
        "random": model.random.getstate(),
        "steps": model.steps,
        "time": float(getattr(model, "time", model.steps)),
        "running": bool(model.running),
        "events": [[event.round, event.name] for event in model.events_to_come()],
        **collected_by(model.datacollector),
        **keywords_of(model),
    }
    if hasattr(model, "graph"):
        header |= network_of(model)
        arrays["links"] = links_of(model, model.graph)
        if model.first_graph is not model.graph:
            arrays["first_links"] = links_of(model, model.first_graph)
        arrays |= {"own_index": model.own_index, "is_committed": model.is_committed}
    if vars(model).get("_scheduled_by_hand"):
        arrays["plays"] = np.column_stack([model.plays.senders, model.plays.receivers])
    content = {"content": encode(header), "own": own_attributes(model)}
    text = json.dumps({"format": FORMAT, "version": VERSION, **content}).encode()
    if len(text) + sum(array.nbytes + 1000 for array in arrays.values()) > MAX_BYTES:
        raise ValueError(f"the model would unpack to more than the limit of {MAX_BYTES:,} bytes")
    with replacing(path) as file:
        np.savez_compressed(file, header=np.frombuffer(text, np.uint8), **arrays)


def refuse_unsaveable(model: Any) -> None:
    others = len(model.agents) != len(model.players) or vars(model).get("_lost_an_agent")
    reasons = {
        "its round is not over": model.next_stage,
        "it has Mesa events still to come": model.mesa_events(),
        "agents were added to it or removed": others,
        "its generator is not one of numpy's": type(model.rng.bit_generator).__name__
        not in GENERATORS,
    }
    for reason, holds in reasons.items():
        if holds:
            raise ValueError(f"a file can't hold this model, since {reason}; pickle keeps it whole")


def keywords_of(model: Any) -> dict[str, Any]:
    """The parameters. What is code is kept by name only, and must be given to `load`."""
    parameters, code, exactly = model.parameters, {}, ExactEncoder(())
    if isinstance(parameters.get("network"), nx.Graph):  # it is stored as nodes and links
        del parameters["network"]
    parameters.pop("events", None)  # those still to come are listed apart
    ours = model.built_in_class().Settings.declared()
    for name, value in parameters.items():
        if name == "stages":
            code[name] = f"[{', '.join(value.names)}]"
        elif isinstance(value, Rule | type):
            code[name] = getattr(value, "__name__", type(value).__name__)
        elif name not in ours:
            try:
                exactly(value)
            except TypeError:
                code[name] = f"{describe(value)!s:.60}"
    return {
        "parameters": {name: value for name, value in parameters.items() if name not in code},
        "code": code,
        "arguments": list(model._arguments),
        "own_arguments": list(model.own_arguments()),
    }


def collected_by(collector: Any) -> dict[str, Any]:
    by_type = collector._agenttype_records.items()
    return {
        "collected": collector.model_vars,
        "agent_columns": list(collector.agent_reporters),
        "agent_records": collector._agent_records,
        "type_columns": {k.__name__: list(v) for k, v in collector.agenttype_reporters.items()},
        "type_records": {at: {k.__name__: v for k, v in rows.items()} for at, rows in by_type},
        "tables": collector.tables,
    }


def network_of(model: Any) -> dict[str, Any]:
    for node in model.nodes:
        if decode(encode(node)) != node:
            raise ValueError(
                f"the node {node!r:.60} can't be saved: use numbers, text or tuples of them"
            )
    return {
        "nodes": list(model.graph.nodes(data=True)),
        "graph": model.graph.graph,
        "link_data": [link for link in model.graph.edges(data=True) if link[2]],
        "directed": model.graph.is_directed(),
        "own_rules": [own_rule_of(own) for own in model.own_rules],
    }


def links_of(model: Any, graph: nx.Graph) -> np.ndarray:
    place = {node: index for index, node in enumerate(model.nodes)}
    return np.array([(place[a], place[b]) for a, b in graph.edges], int).reshape(-1, 2)


def own_rule_of(own: Any) -> dict[str, Any]:
    """A rule goes by its name; a user's by that of its class, which must be given to `load`."""
    if isinstance(own.rule, str):
        return {"keyword": own.rule, "values": dict(own.values)}
    name = name_of(own.rule)
    which = {"name": name} if isinstance(name, str) else {"class": type(name).__name__}
    return which | {"values": own.rule.values() | dict(own.values)}


def own_attributes(model: Any) -> dict[str, Any]:
    """What a user has put on the model and on its agents, encoded."""
    exactly = ExactEncoder(model.players)

    def of(owner: Any, names: Collection[str]) -> dict[str, Any]:
        found = {}
        for name in sorted(set(names) - set(getattr(owner, "not_saved", ()))):
            try:
                found[name] = exactly(vars(owner)[name])
            except (TypeError, RecursionError) as error:
                raise ValueError(
                    f"{type(owner).__name__}.{name} can't be saved, since it holds a {error}."
                    f" If its class makes it again, give the class not_saved = [{name!r}]; or else"
                    " pickle the model"
                ) from None
        return found

    agents = {place: of(a, a.own_attributes()) for place, a in enumerate(model.players)}
    return {
        "model": of(model, model.own_attributes()),
        "agents": [[place, found] for place, found in agents.items() if found],
    }
