"""The networks that a society can live on."""

import math
import numbers
import os
import random
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import networkx as nx

from signaling_games.networks.files import read_network
from signaling_games.networks.files.options import MAX_LINKS, MAX_NODES
from signaling_games.networks.holme_kim import holme_kim
from signaling_games.parameters import Parameters, as_name, parameter, refuse_unknown, structural

USUAL_AGENTS = 500


def torus(n_agents: int, diagonals: bool = False) -> nx.Graph:
    """The squarest lattice of this size, wrapped around. Nodes are numbered row by row."""
    rows = max(r for r in range(1, math.isqrt(n_agents) + 1) if n_agents % r == 0)
    if rows < 3:
        side = max(3, round(math.sqrt(n_agents)))
        raise ValueError(
            f"a lattice needs n_agents = rows x columns, each 3 or more, such as {side**2},"
            f" not {n_agents}"
        )
    columns = n_agents // rows
    graph = nx.grid_2d_graph(rows, columns, periodic=True)
    if diagonals:
        for row, column in list(graph):
            for beside in column - 1, column + 1:
                graph.add_edge((row, column), ((row + 1) % rows, beside % columns))
    graph = nx.convert_node_labels_to_integers(graph)
    graph.graph["rows"] = rows
    return graph


def two_villages(n_agents: int, shape: "NetworkShape", seed: int) -> nx.Graph:
    """Two Holme-Kim networks, and bridges between agents at random. A node's `group` is 0 or 1."""
    small = round(shape.village_share * n_agents)
    large, rng = n_agents - small, random.Random(seed)
    if small <= 2 * shape.n_links:
        raise ValueError(
            f"each village needs more than 2 x n_links = {2 * shape.n_links} agents, and"
            f" village_share gives the second {small}"
        )
    if shape.n_bridges > large * small:
        raise ValueError(f"n_bridges can be at most {large * small:,} between these villages")
    villages = [holme_kim(size, shape.n_links, shape.triangle_prob, rng) for size in (large, small)]
    graph = nx.disjoint_union(*villages)
    nx.set_node_attributes(graph, {node: int(node >= large) for node in graph}, "group")
    for pair in rng.sample(range(large * small), shape.n_bridges):
        graph.add_edge(pair // small, large + pair % small)
    return numbered_at_random(graph, rng)


def numbered_at_random(graph: nx.Graph, rng: random.Random) -> nx.Graph:
    """An agent learns last from its highest-numbered partner, which must favour no group."""
    number = dict(zip(graph, rng.sample(range(len(graph)), len(graph)), strict=True))
    mixed = nx.empty_graph(len(graph))
    mixed.update(nx.relabel_nodes(graph, number))
    return mixed


# Each takes the number of agents, the settings and a seed.
GENERATED: dict[str, Callable[[int, "NetworkShape", int], nx.Graph]] = {
    "holme_kim": lambda n, s, seed: holme_kim(n, s.n_links, s.triangle_prob, random.Random(seed)),
    "barabasi_albert": lambda n, s, seed: nx.barabasi_albert_graph(n, s.n_links, seed),
    "watts_strogatz": lambda n, s, seed: nx.watts_strogatz_graph(
        n, 2 * s.n_links, s.rewire_prob, seed
    ),
    "erdos_renyi": lambda n, s, seed: nx.fast_gnp_random_graph(n, 2 * s.n_links / (n - 1), seed),
    "two_villages": two_villages,
    "lattice": lambda n, s, seed: torus(n),
    "moore_lattice": lambda n, s, seed: torus(n, diagonals=True),
    "ring": lambda n, s, seed: nx.cycle_graph(n),
    "complete": lambda n, s, seed: nx.complete_graph(n),
}
OBSERVED: dict[str, Callable[[], nx.Graph]] = {
    "karate_club": nx.karate_club_graph,
    "les_miserables": nx.les_miserables_graph,
    "florentine_families": nx.florentine_families_graph,
}
NETWORKS = (*GENERATED, *OBSERVED)
LATTICES = ("lattice", "moore_lattice")
USED_BY = {
    "n_links": ("holme_kim", "barabasi_albert", "watts_strogatz", "erdos_renyi", "two_villages"),
    "triangle_prob": ("holme_kim", "two_villages"),
    "village_share": ("two_villages",),
    "n_bridges": ("two_villages",),
    "rewire_prob": ("watts_strogatz",),
}


@dataclass(frozen=True)
class NetworkShape(Parameters):
    """The parameters of a society, whatever game it plays."""

    network: Any = structural(
        "holme_kim", "Who talks to whom: a name, a graph or a file.", kind=object, choices=NETWORKS
    )
    n_agents: int | None = structural(
        None,
        f"Agents in a generated network; {USUAL_AGENTS} if unset.",
        2,
        MAX_NODES,
        kind=int,
        slider=(10, 5000),
    )
    n_links: int = structural(
        2,
        "Links for each agent in a random network (m): half the mean degree.",
        1,
        1000,
        slider=(1, 8),
    )
    triangle_prob: float = structural(
        0.8, "Holme-Kim: the chance that a link closes a triangle.", 0, 1
    )
    rewire_prob: float = structural(0.1, "Watts-Strogatz: the chance that a link is moved.", 0, 1)
    village_share: float = structural(
        0.5, "Two villages: the share of the agents who live in the second.", 0, 0.5
    )
    n_bridges: int = structural(
        10, "Two villages: the links between them.", 0, MAX_LINKS, slider=(0, 200)
    )
    turnover: float = parameter(
        0.0,
        "Each agent's chance, in a round, of being replaced by a newborn.",
        0,
        1,
        slider=(0, 0.01),
    )

    def unused(self) -> dict[str, str]:
        return super().unused() | {
            name: f"it applies only to the network {' or '.join(networks)}"
            for name, networks in USED_BY.items()
            if as_name(self.network) not in networks
        }

    @cached_property
    def given(self) -> nx.Graph | None:
        """A copy of the network without repeats or loops, unless it is one that is generated."""
        name = as_name(self.network)
        if name in GENERATED:
            return None
        given = OBSERVED[name]() if name in OBSERVED else given_graph(self.network)
        if self.n_agents not in (None, len(given)):
            raise ValueError(
                f"n_agents is {self.n_agents} but the network has {len(given)} nodes; leave it out"
            )
        refuse_large(len(given), given.number_of_edges())
        graph = nx.DiGraph(given) if given.is_directed() else nx.Graph(given)
        if given.is_multigraph():
            add_up_weights(graph, given)
        graph.remove_edges_from(list(nx.selfloop_edges(graph)))
        return graph

    def network_size(self) -> tuple[int, int]:
        """The number of agents and about the number of links, without generating anything."""
        if self.given is not None:
            return len(self.given), self.given.number_of_edges()
        n_agents = self.n_agents or USUAL_AGENTS
        n_links = links_in(str(as_name(self.network)), n_agents, self.n_links)
        if as_name(self.network) == "two_villages":
            n_links += self.n_bridges
        refuse_large(n_agents, n_links)
        return n_agents, n_links

    def make_graph(self, seed: int) -> nx.Graph:
        """A frozen graph of the model's own."""
        name, graph = as_name(self.network), self.given
        if graph is None:
            graph = GENERATED[str(name)](self.n_agents or USUAL_AGENTS, self, seed)
        if name in NETWORKS:
            graph.graph["kind"] = name
        return nx.freeze(graph)


def add_up_weights(graph: nx.Graph, repeated: nx.MultiGraph) -> None:
    """Give a link that was repeated the sum of its weights, if those are numbers."""
    for a, b, data in graph.edges(data=True):
        weights = [each.get("weight", 1) for each in repeated[a][b].values()]
        if len(weights) > 1 and all(isinstance(weight, numbers.Real) for weight in weights):
            data["weight"] = sum(weights)


def links_in(name: str, n_agents: int, n_links: int) -> int:
    """About how many links a generated network will have."""
    degrees = {"ring": 2, "lattice": 4, "moore_lattice": 8, "complete": n_agents - 1}
    if name in degrees:
        return n_agents * degrees[name] // 2
    if n_agents <= 2 * n_links:
        raise ValueError(f"n_agents must be more than 2 x n_links = {2 * n_links} for {name}")
    return n_agents * n_links


def given_graph(network: Any) -> nx.Graph:
    if isinstance(network, nx.Graph):
        return network
    if not isinstance(network, str | os.PathLike):
        raise ValueError(
            f"network must be a networkx graph, a file's path or one of {', '.join(NETWORKS)},"
            f" not {type(network).__name__} (for mesa.batch_run, put a graph in a list)"
        )
    if not os.path.isfile(Path(network).expanduser()):  # noqa: PTH113 (it never raises)
        refuse_unknown("network or missing file", [str(network)], NETWORKS)
    return read_and_warn(Path(network).expanduser())


def read_and_warn(path: str | os.PathLike[str]) -> nx.Graph:
    """Read a file for a model, whose user sees no report: warn of what was merged or dropped."""
    graph = read_network(path)
    if changes := graph.graph["changes"]:
        warnings.warn(f"{Path(path).name}: {changes}", stacklevel=2)
    return graph


def refuse_large(n_agents: int, n_links: int) -> None:
    if not 1 <= n_agents <= MAX_NODES or n_links > MAX_LINKS:
        raise ValueError(
            f"network must have 1 to {MAX_NODES:,} agents (n_agents) and at most {MAX_LINKS:,}"
            f" links, not {n_agents:,} and {n_links:,}"
        )
