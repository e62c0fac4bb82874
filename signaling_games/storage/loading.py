"""Load a saved model. Nothing in the file is run, and it names no other file to read."""

import json
import os
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

from signaling_games.model import GrammarModel, LewisModel, NetworkModel
from signaling_games.model.base import SignalingModel
from signaling_games.model.events import read_events
from signaling_games.model.grammar.settings import PAIR
from signaling_games.model.setup import Setup
from signaling_games.parameters import as_name
from signaling_games.storage.restoring import (
    restore_clock,
    restore_collected,
    restore_events,
    restore_own,
    restore_own_rules,
)
from signaling_games.storage.saving import FORMAT, MAX_BYTES, VERSION
from signaling_games.storage.values import decode, make_generator

MODELS = {kind.__name__: kind for kind in (LewisModel, NetworkModel, GrammarModel)}
Header = dict[str, Any]
# The keywords of `load` that go to the constructor, also where the file does not ask for them.
FOR_THE_CONSTRUCTOR = {"engine", "stages", "rule", "receiver_rule"}
FOR_THE_CONSTRUCTOR |= {"agent_class", "sender_class", "receiver_class"}


def load(path: str | os.PathLike[str], model: type | None = None, **code: Any) -> Any:
    """The model that `model.save(path)` wrote. It goes on exactly as the saved one would have.

    A file holds no code, so give your own again: `load(path, rule=MyRule)`, `model=MyModel` for a
    subclass of a model, `stages=`, `events=` for those still to come, `rules=[MyRule]` for those
    that `set_rule` gave, and `datacollector=` for one that you had assigned. Any other keyword is
    passed to the loaded model's `set`.
    """
    with Path(path).expanduser().open("rb") as file:
        try:
            header, arrays = read(file)
            if model is None and header["model"] not in MODELS:
                raise ValueError(missing({"model": header["model"]}))
            return rebuild(model or MODELS[header["model"]], header, arrays, code)
        except ValueError as error:
            raise ValueError(f"can't load {path}: {error}") from error
        except Exception as error:  # damage can show as nearly any error, in any library
            reason = f"it is not a saved model, or is damaged ({type(error).__name__}: {error})"
            raise ValueError(f"can't load {path}: {reason}") from error


def missing(code: dict[str, str]) -> str:
    needed = ", ".join(f"{name}={kind}" for name, kind in code.items())
    return f"it was saved with your own code: pass {needed} to load"


def read(file: Any) -> tuple[Header, dict[str, np.ndarray]]:
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MAX_BYTES:,} bytes")
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(f"{damaged} fails its checksum")
    file.seek(0)
    with np.load(file, allow_pickle=False) as archive:
        stored = json.loads(archive["header"].tobytes())
        if stored["format"] != FORMAT or stored["version"] not in range(1, VERSION + 1):
            raise ValueError(
                f"it has format version {stored['version']}, and this release reads up to"
                f" {VERSION}; upgrade signaling-games"
            )
        header = decode(stored["content"]) | {"own": stored.get("own")}
        return (from_version_1(header) if stored["version"] == 1 else header), dict(archive)


def from_version_1(header: Header) -> Header:
    """Version 1 had no clock, no agents' records and none of a user's own attributes."""
    keywords = [*header["parameters"], *header["code"], *["network"] * ("nodes" in header)]
    return header | {
        "time": float(header["steps"]),
        "running": True,
        "arguments": keywords,
        "own_arguments": [],
        "own": {"model": {}, "agents": []},
        **{name: {} for name in ("agent_records", "type_columns", "type_records", "tables")},
        "agent_columns": [],
        "events": [],
        "directed": False,
    }


def rebuild(kind: Any, header: Header, arrays: dict[str, np.ndarray], code: Header) -> Any:
    saved, collector = header["parameters"], code.pop("datacollector", None)
    events, rules = read_events(code.pop("events", None)), code.pop("rules", ())
    if "network" in saved and "nodes" not in header:
        raise KeyError("nodes")
    for_constructor = FOR_THE_CONSTRUCTOR | header["code"].keys()
    changes = {name: code.pop(name) for name in list(code) if name not in for_constructor}
    if changes.keys() & {"seed", "rng"}:
        raise ValueError(
            "it goes on with its own random numbers; to branch off, assign"
            " numpy.random.default_rng(seed) to the loaded model's rng"
        )
    keywords = saved | code
    is_pair = "network" in saved and as_name(saved["network"]) in (PAIR, None)
    if "nodes" in header and not is_pair:  # generators may have changed, and files may be gone
        keywords["network"] = read_graph(header, arrays.get("first_links", arrays["links"]))
    model = construct(kind, header, keywords)

    if "nodes" in header:
        if "first_links" in arrays or model.graph is not model.first_graph:
            model.settle_on(read_graph(header, arrays["links"]))
        network = saved.get("network", model.first_graph)
        model.take_up(setup=replace(model.setup, settings=replace(model.settings, network=network)))
    if "own_rules" in header:
        restore_own_rules(model, header["own_rules"], arrays, rules)
    model.make_room_for(arrays)
    for name, array in model.arrays().items():
        if arrays[name].shape != array.shape or arrays[name].dtype.kind not in "if":
            raise ValueError(f"its array {name!r} does not fit the model")
    model.restore(arrays)
    restore_events(model, header["events"], events)
    if "plays" in arrays:
        model.schedule(arrays["plays"][:, :-1], arrays["plays"][:, -1])
    model.rng = make_generator(header["generator"])
    model.random.setstate(header["random"])
    restore_clock(model, header)
    restore_collected(model, header, collector)
    restore_own(model, header["own"])
    refuse_other_stages(model, header["code"].get("stages", ""))
    if changes:
        model.set(**changes)
    return model


def construct(kind: Any, header: Header, keywords: Header) -> SignalingModel:
    """Call the class as it was first called, and have it take up the saved keywords.

    A subclass's constructor may pass on other values than it gets, and may change them after.
    """
    called_with = [name for name in header["arguments"] if name != "rng"]
    refuse_missing(header, keywords, called_with)
    arguments = {name: keywords[name] for name in called_with if name in keywords}
    ours = {name: value for name, value in keywords.items() if name not in header["own_arguments"]}
    saved_setup, supplied = [], [*header["code"], "events"]

    def with_saved(passed_on: Header) -> tuple[Header, Setup]:
        # The subclass supplies the code that it was not given.
        merged = {name: passed_on[name] for name in supplied if name in passed_on} | ours
        saved_setup.append(Setup.resolve(kind.Settings, merged))
        return merged, saved_setup[0]

    model = kind.__new__(kind, **arguments)
    vars(model)["_restore"] = with_saved
    model.__init__(**arguments)
    for name in header["code"].keys() - keywords.keys():
        if model.parameters.get(name) is None or isinstance(model.parameters[name], str):
            refuse_missing(header, keywords, [name])
    model.take_up(setup=saved_setup[0])
    return model


def refuse_missing(header: Header, keywords: Header, names: list[str]) -> None:
    absent = {
        name: header["code"][name]
        for name in names
        if name in header["code"] and keywords.get(name) is None
    }
    if absent:
        raise ValueError(missing(absent))


def refuse_other_stages(model: SignalingModel, saved: str) -> None:
    """The saved stages must be there in their order. A later release may add others."""
    later = model.stages.names
    for name in re.findall(r"[^][, ]+", saved):
        if name not in later:
            raise ValueError(f"it was saved with stages={saved}; assign others after loading")
        later = later[later.index(name) + 1 :]


def read_graph(header: Header, links: np.ndarray) -> nx.Graph:
    graph = nx.DiGraph() if header["directed"] else nx.Graph()
    graph.graph.update(header["graph"])
    graph.add_nodes_from(header["nodes"])
    nodes = list(graph)
    graph.add_edges_from((nodes[a], nodes[b]) for a, b in links.tolist())
    graph.add_edges_from(link for link in header["link_data"] if graph.has_edge(*link[:2]))
    return graph
