"""Write a society as a file for Gephi, Cytoscape or igraph."""

import numbers
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from signaling_games.files import replacing
from signaling_games.model.grammar import ORDERS, GrammarModel
from signaling_games.model.grammar.glosses import spell
from signaling_games.model.network import NetworkModel
from signaling_games.model.regions import NONE
from signaling_games.model.society import Society
from signaling_games.viz.layout import dot_radii, layout
from signaling_games.viz.society_figure import region_colours

WRITERS = {".graphml": nx.write_graphml_xml, ".gexf": nx.write_gexf}
# Our own attributes, and those that have a meaning in GEXF or in Gephi.
RESERVED = {"name", "convention", "region", "region_size", "id", "label", "weight", "type", "key"}
RESERVED |= {"pid", "parents", "start", "end", "spells", "slices", "viz", "source", "target"}
RESERVED |= {"r", "g", "b"}
GEPHI_UNITS = 25  # between neighbouring agents; a dot then has about the usual size there, 10
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def convention_table(model: Society) -> pd.DataFrame:
    """A row for each agent: its `name`, `convention`, `region` and `region_size`.

    Regions are numbered from the largest, 0. An agent that is no learner has the convention
    "none" and the region -1. Under conflict, it also has its own `deception` and `payoff`.
    """
    if not isinstance(model, Society):
        raise ValueError(f"a {type(model).__name__} has no network, so it has no society to export")
    regions = model.region_labels()
    conventions = [spelled(model, row) for row in model.conventions().tolist()]
    table = pd.DataFrame(
        {
            "name": [str(node) for node in model.nodes],
            "convention": np.where(regions == NONE, "none", conventions),
            "region": regions,
            "region_size": np.where(regions == NONE, 0, np.bincount(regions + 1)[regions + 1]),
        }
    )
    if isinstance(model, NetworkModel) and model.game.conflict:
        return table.assign(deception=model.local_deception(), payoff=model.local_payoff())
    return table


def spelled(model: Society, convention: list[int]) -> str:
    """The message for each state, as "3 0 7", or a grammar's orders and words, as "SVO ba ki"."""
    if not isinstance(model, GrammarModel):
        return " ".join(map(str, convention))
    urns = model.settings.order_urns
    orders = [] if model.settings.holistic else [ORDERS[order] for order in convention[:urns]]
    return " ".join([*orders, *(spell(max(word, 0)) for word in convention[urns:])])


def export_society(model: Society, path: str | os.PathLike[str]) -> None:
    """Write the network and `convention_table` as GraphML or GEXF, whichever the path ends in.

    Agents have the colours, places and sizes that `plot_society` gives them. The graph's own
    attributes of nodes and links come along. One whose name is taken, such as `region`, is written
    as `given_region`.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() not in WRITERS:
        raise ValueError(f"the file's name must end in .graphml or .gexf, not {path.name!r}")
    agents = convention_table(model).to_dict("records")
    ids = dict(zip(model.nodes, distinct(as_text(node) for node in model.nodes), strict=True))
    graph = nx.DiGraph() if model.graph.is_directed() else nx.Graph()
    given = writable([data for _, data in model.graph.nodes(data=True)])
    looks = appearances(model, as_gexf=path.suffix.lower() == ".gexf")
    taken = set().union(*given)  # in GraphML, the graph's own x, y or size stays
    for node, agent, look, data in zip(ids.values(), agents, looks, given, strict=True):
        name = as_text(agent["name"])
        look = {key: value for key, value in look.items() if key not in taken}
        graph.add_nodes_from([(node, agent | {"name": name, "label": name} | look | data)])
    given = writable([data for _, _, data in model.graph.edges(data=True)])
    links = zip(model.graph.edges, given, strict=True)
    graph.add_edges_from((ids[a], ids[b], data) for (a, b), data in links)
    with replacing(path) as file:
        WRITERS[path.suffix.lower()](graph, file)


def appearances(model: Society, as_gexf: bool) -> Iterator[dict[str, Any]]:
    """Each agent's colour, place and size, as Gephi looks for them in GEXF or in GraphML."""
    places = (GEPHI_UNITS * layout(model.graph) * [1, -1]).round(2)  # in Gephi, y points up
    sizes = (GEPHI_UNITS * dot_radii(model.links, len(places))).round(2)
    looks = zip(region_colours(model), places.tolist(), sizes.tolist(), strict=True)
    for code, (x, y), size in looks:
        colour = dict(zip("rgb", bytes.fromhex(code.removeprefix("#")), strict=True))
        if as_gexf:
            yield {"viz": {"color": colour, "position": {"x": x, "y": y, "z": 0.0}, "size": size}}
        else:
            yield colour | {"x": x, "y": y, "size": size}


def as_text(value: Any) -> str:
    return NOT_XML.sub("\ufffd", str(value))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat: the nodes 1 and "1" stay two."""
    names = list(names)
    taken, count = set(names), Counter[str]()
    for place, name in enumerate(names):
        count[name] += 1
        if count[name] > 1:
            while f"{name} ({count[name]})" in taken:
                count[name] += 1
            names[place] = f"{name} ({count[name]})"
            taken.add(names[place])
    return names


def writable(records: list[Mapping[Any, Any]]) -> list[dict[str, Any]]:
    """Attributes as the formats need them: each with a free name, and one plain type."""
    columns: dict[Any, dict[int, Any]] = {}
    for place, record in enumerate(records):
        for key, value in record.items():
            if value is not None:
                columns.setdefault(key, {})[place] = value
    names = distinct("given_" * (as_text(k).lower() in RESERVED) + as_text(k) for k in columns)
    plain: list[dict[str, Any]] = [{} for _ in records]
    for name, column in zip(names, columns.values(), strict=True):
        kinds = set(map(kind_of, column.values()))
        kind = kinds.pop() if len(kinds) == 1 else float if kinds == {int, float} else as_text
        for place, value in column.items():
            plain[place][name] = kind(value)
    return plain


def kind_of(value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        return bool
    if isinstance(value, numbers.Integral):
        return int if abs(int(value)) < 2**63 else as_text
    return float if isinstance(value, numbers.Real) else as_text
