"""Read the ways in which users point at agents and links."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import mesa
import numpy as np
import pandas as pd

from signaling_games.networks.region import Region


def is_switch(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


def is_one(society: Any, value: Any) -> bool:
    """Whether a value is an agent or a node. True is not taken for the node 1."""
    if isinstance(value, mesa.Agent):
        return True
    if value not in society.graph:
        return False
    return is_switch(value) == is_switch(society.nodes[society._index[value]])


def index_of(society: Any, node: Any) -> int:
    if isinstance(node, mesa.Agent) and node not in society.graph:
        if node.model is not society or not hasattr(node, "node"):
            raise ValueError("that agent is not a member of this society")
        return node.index
    if not is_one(society, node):
        raise ValueError(f"the network has no node {node!r}")
    return society._index[node]


def indices_of(society: Any, nodes: Any) -> list[int]:
    """The sorted rows of a node, an agent, a region, several of these, or a mask."""
    if isinstance(nodes, Region):
        return sorted(index_of(society, node) for node in nodes.members)
    if is_one(society, nodes) or isinstance(nodes, str) or not isinstance(nodes, Iterable):
        return [index_of(society, nodes)]
    values = list(nodes.values() if isinstance(nodes, dict) else nodes)
    if values and all(is_switch(value) and not is_one(society, value) for value in values):
        return masked(society, nodes, values)
    rows = set()
    for item in nodes if isinstance(nodes, dict) else values:
        is_region = isinstance(item, Region)
        rows.update(indices_of(society, item) if is_region else [index_of(society, item)])
    return sorted(rows)


def rows_in_order(society: Any, nodes: Any) -> list[int]:
    """As `indices_of`, but nodes and agents that are listed keep their order."""
    is_listed = isinstance(nodes, Iterable) and not isinstance(nodes, str | Mapping)
    if is_listed and not is_one(society, nodes):
        nodes = nodes if isinstance(nodes, pd.Series) else list(nodes)
        if all(is_one(society, item) for item in nodes):
            return [index_of(society, item) for item in nodes]
    return indices_of(society, nodes)


def value_for_each(society: Any, rows: list[int], name: str, value: Any) -> list[Any]:
    """A value for each of these agents, from one for all, a list, or a dictionary by node."""
    if isinstance(value, Mapping | pd.Series):
        by_row = {index_of(society, key): item for key, item in value.items()}
        if missing := set(rows) - by_row.keys():
            raise ValueError(f"{name} has no value for the node {society.nodes[min(missing)]!r}")
        return [by_row[row] for row in rows]
    if isinstance(value, str) or not np.iterable(value):
        return [value] * len(rows)
    values = list(value)
    if not len(values) == len(rows) == len(set(rows)):
        raise ValueError(
            f"{name} needs one value, or one for each of the {len(set(rows)):,} agents, not"
            f" {len(values):,}"
        )
    return values


def masked(society: Any, mask: Any, switches: list[bool]) -> list[int]:
    """The rows where a mask is true. A dictionary or a Series goes by its nodes, if it has them."""
    if len(switches) != len(society.nodes):
        raise ValueError(
            f"a mask needs a value for each of the {society.n_agents} agents, not {len(switches)}"
        )
    if isinstance(mask, Mapping | pd.Series):
        keys = list(mask.keys())
        if all(key in society.graph for key in keys):
            return sorted(index_of(society, key) for key, on in mask.items() if on)
        if keys != list(range(len(keys))):
            raise ValueError("a mask's index must be the model's nodes, or their places in order")
    return np.flatnonzero(switches).tolist()


def links_of(society: Any, links: Any) -> list[tuple[Hashable, Hashable]]:
    """Pairs of nodes, from one link or several. An end is a node or an agent."""
    given = list(links) if isinstance(links, Iterable) and not isinstance(links, str) else [links]

    def is_link(value: Any) -> bool:
        is_pair = isinstance(value, tuple | list | set | frozenset | np.ndarray) and len(value) == 2
        return is_pair and all(is_one(society, end) for end in value)

    if not all(map(is_link, given)) and is_link(given):
        given = [given]
    pairs = []
    for link in given:
        ends = list(link) if isinstance(link, Iterable) and not isinstance(link, str) else given
        if len(ends) != 2:
            raise ValueError(f"a link must be a pair of nodes, not {link!r:.60}")
        a, b = (society.nodes[index_of(society, end)] for end in ends)
        pairs.append((a, b))
    return pairs
