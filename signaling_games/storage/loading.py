"""Load a saved model. Nothing in the file is run, and it names no other file to read."""

import json
import os
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

from signaling_games.model.base import SignalingModel
from signaling_games.model.grammar import GrammarModel
from signaling_games.model.grammar.settings import PAIR
from signaling_games.model.lewis import LewisModel
from signaling_games.model.network import NetworkModel
from signaling_games.parameters import as_name
from signaling_games.storage.saving import FORMAT, VERSION, decode

MAX_BYTES = 4 * 10**9  # unpacked, which is more than the largest model needs
MODELS = {kind.__name__: kind for kind in (LewisModel, NetworkModel, GrammarModel)}
DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, IndexError, MemoryError


def load(path: str | os.PathLike[str], model: type | None = None, **code: Any) -> Any:
    """The model that `model.save(path)` wrote. It goes on exactly as the saved one would have.

    A file holds no code, so give your own classes again: `load(path, rule=MyRule)`, and
    `model=MyModel` for a subclass of a model.
    """
    try:
        header, arrays = read(Path(path).expanduser())
        needed = header["code"] | ({} if header["model"] in MODELS else {"model": header["model"]})
        missing = [
            f"{name}={kind}"
            for name, kind in needed.items()
            if (code | {"model": model}).get(name) is None
        ]
        if missing:
            raise ValueError(f"it was saved with your own code: pass {', '.join(missing)} to load")
        return rebuild(model or MODELS[header["model"]], header, arrays, code)
    except ValueError as error:
        raise ValueError(f"can't load {path}: {error}") from None
    except DAMAGE as error:
        reason = f"it is not a saved model, or is damaged ({type(error).__name__}: {error})"
        raise ValueError(f"can't load {path}: {reason}") from None


def read(path: Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MAX_BYTES:,} bytes")
    with np.load(path, allow_pickle=False) as archive:
        header = json.loads(archive["header"].tobytes())
        if (header["format"], header["version"]) != (FORMAT, VERSION):
            raise ValueError(
                f"it has format version {header['version']}, and this release reads {VERSION};"
                " upgrade signaling-games"
            )
        return decode(header["content"]), dict(archive)


def rebuild(
    kind: type, header: dict[str, Any], arrays: dict[str, np.ndarray], code: dict[str, Any]
) -> SignalingModel:
    saved = header["parameters"]
    if "network" in saved and "nodes" not in header:
        raise KeyError("nodes")
    graph = read_graph(header, arrays["links"]) if "nodes" in header else None
    # The stored graph is used, since links may have been cut and generators may have changed.
    pair = "network" in saved and as_name(saved["network"]) in (PAIR, None)
    model = kind(**(saved | code | ({} if graph is None or pair else {"network": graph})))
    for name, array in model.arrays().items():
        if arrays[name].shape != array.shape or not np.isfinite(arrays[name]).all():
            raise ValueError(f"its array {name!r} does not fit the model")
    model.restore(arrays)
    if graph is not None:
        model.settle_on(nx.freeze(graph))
        model.settings = replace(model.settings, network=saved.get("network", graph))
    model.rng.bit_generator.state = header["generator"]
    model.random.setstate(header["random"])
    model.steps = header["steps"]
    model.datacollector.model_vars |= header["collected"]
    return model


def read_graph(header: dict[str, Any], links: np.ndarray) -> nx.Graph:
    graph = nx.Graph()
    graph.graph.update(header["graph"])
    graph.add_nodes_from(header["nodes"])
    nodes = list(graph)
    graph.add_edges_from((nodes[a], nodes[b]) for a, b in links.tolist())
    graph.add_edges_from(header["link_data"])
    return graph
