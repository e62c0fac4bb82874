"""Save a model: a numpy `.npz` archive of its arrays, with all else as JSON in "header"."""

import json
import os
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from signaling_games.files import replacing
from signaling_games.learning_rules import Rule
from signaling_games.model.society import Society

if TYPE_CHECKING:
    from signaling_games.model.base import SignalingModel

FORMAT, VERSION = "signaling-games model", 1


def save(model: "SignalingModel", path: str | os.PathLike[str]) -> None:
    parameters = model.parameters
    arrays: dict[str, Any] = model.arrays()
    header = {
        "model": type(model).__name__,
        "generator": model.rng.bit_generator.state,
        "random": model.random.getstate(),
        "steps": model.steps,
        "collected": model.datacollector.model_vars,
    }
    if isinstance(model, Society):
        for node in model.nodes:
            if decode(encode(node)) != node:
                raise ValueError(
                    f"the node {node!r:.60} can't be saved: use numbers, text or tuples of them"
                )
        header |= {
            "nodes": list(model.graph.nodes(data=True)),
            "graph": model.graph.graph,
            "link_data": [link for link in model.graph.edges(data=True) if link[2]],
        }
        arrays["links"] = model.links
        if isinstance(parameters["network"], nx.Graph):  # it is stored above
            del parameters["network"]
    # A user's classes are stored by name only, and must be given to `load`.
    code = {name: v for name, v in parameters.items() if isinstance(v, Rule | type)}
    header["code"] = {name: getattr(v, "__name__", type(v).__name__) for name, v in code.items()}
    header["parameters"] = {name: v for name, v in parameters.items() if name not in code}
    text = json.dumps({"format": FORMAT, "version": VERSION, "content": encode(header)})
    with replacing(path) as file:
        np.savez_compressed(file, header=np.frombuffer(text.encode(), np.uint8), **arrays)


def encode(value: Any) -> Any:
    """A value as JSON, where an object names a type that JSON lacks. Other types become text."""
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, np.ndarray):
        return {"array": [encode(value.tolist()), value.dtype.str]}
    if isinstance(value, dict):
        return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
    for kind in (tuple, frozenset, set):
        if isinstance(value, kind):
            return {kind.__name__: [encode(item) for item in value]}
    if hasattr(value, "tolist"):  # pandas
        return encode(value.tolist())
    return [encode(item) for item in value] if isinstance(value, list | range) else str(value)


def decode(value: Any) -> Any:
    if isinstance(value, dict):
        [(kind, items)] = value.items()
        kinds: dict[str, Any] = {k.__name__: k for k in (dict, tuple, frozenset, set)}
        kinds["array"] = lambda parts: np.array(parts[0], np.dtype(parts[1]).type)
        return kinds[kind](decode(items))
    return [decode(item) for item in value] if isinstance(value, list) else value
