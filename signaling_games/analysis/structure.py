"""How tightly knit a set of agents is, raw and against what is usual for its size."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import islice
from math import comb, nan

import networkx as nx
import numpy as np
import pandas as pd

MEASURES = ("transitivity", "clustering")
SAMPLES = 200


class Patch:
    """A set of agents that grows one at a time, with the links among them."""

    def __init__(self, graph: nx.Graph) -> None:
        self.graph = graph
        self.neighbours: dict[Hashable, set[Hashable]] = {}  # inside the patch
        self.triangles: Counter[Hashable] = Counter()
        # Sums over the agents: pairs of neighbours, the linked pairs, and their share.
        self.pairs, self.linked, self.shares = 0, 0, 0.0

    def add(self, node: Hashable) -> None:
        inside = [other for other in self.graph[node] if other in self.neighbours]
        own = self.neighbours[node] = set(inside)
        for other in inside:
            self._count(other, -1)
            closed = len(own & self.neighbours[other])
            self.neighbours[other].add(node)
            self.triangles[other] += closed
            self.triangles[node] += closed
            self._count(other, +1)
        self.triangles[node] //= 2  # each was met from both of its other corners
        self._count(node, +1)

    def _count(self, node: Hashable, sign: int) -> None:
        if pairs := comb(len(self.neighbours[node]), 2):
            self.pairs += sign * pairs
            self.linked += sign * self.triangles[node]
            self.shares += sign * self.triangles[node] / pairs

    def measures(self) -> tuple[float, float]:
        if not self.pairs:
            return nan, nan
        return self.linked / self.pairs, self.shares / len(self.neighbours)


def structure(graph: nx.Graph, members: Collection[Hashable]) -> tuple[float, float]:
    """The transitivity and the clustering coefficient of the links among `members`.

    Transitivity is the share of all pairs of an agent's neighbours that are linked, so hubs
    dominate it. The clustering coefficient is the mean of each agent's own share. Both are NaN
    if no agent has two neighbours.
    """
    patch = Patch(undirected(graph))
    for node in members:
        patch.add(node)
    transitivity, clustering = patch.measures()
    return transitivity, round(clustering, 12)  # so that the members' order breaks no tie


def undirected(graph: nx.Graph) -> nx.Graph:
    return graph.to_undirected(as_view=True) if graph.is_directed() else graph


def grow(graph: nx.Graph, start: Hashable, rng: np.random.Generator) -> Iterator[Hashable]:
    """Agents in an order that keeps them connected: each a random neighbour of those before."""
    beside, seen = [start], {start}
    while beside:
        place = int(rng.random() * len(beside))
        beside[place], beside[-1] = beside[-1], beside[place]
        yield (node := beside.pop())
        new = [other for other in graph[node] if other not in seen]
        seen.update(new)
        beside += new


def expected_structure(
    graph: nx.Graph, largest: int, samples: int = SAMPLES, seed: int = 0
) -> np.ndarray:
    """[size, measure]: the mean `structure` of random connected sets of each size to `largest`.

    Each set is grown from a random agent. A size that none of them reaches gives NaN.
    """
    rng, nodes, graph = np.random.default_rng(seed), list(graph), undirected(graph)
    total, count = np.zeros((largest + 1, 2)), np.zeros((largest + 1, 1))
    for start in rng.integers(len(nodes), size=samples):
        patch = Patch(graph)
        found = [patch.measures()]
        for node in islice(grow(graph, nodes[start], rng), largest):
            patch.add(node)
            found.append(patch.measures())
        total[: len(found)] += found
        count[: len(found)] += 1
    return total / np.where(count, count, nan)


def structure_table(
    graph: nx.Graph, groups: Sequence[Collection[Hashable]], samples: int = SAMPLES, seed: int = 0
) -> pd.DataFrame:
    """A row for each group of agents: its size and `structure`, raw and normalised.

    A normalised value is the raw one over `expected_structure`, and NaN where that is 0.
    """
    sizes = np.array([len(group) for group in groups], int)
    raw = np.array([structure(graph, group) for group in groups]).reshape(-1, 2)
    expected = expected_structure(graph, sizes.max(initial=0), samples, seed)[sizes]
    normalised = raw / np.where(expected > 0, expected, nan)
    columns = [*MEASURES, *(f"normalised_{name}" for name in MEASURES)]
    return pd.DataFrame({"size": sizes} | dict(zip(columns, [*raw.T, *normalised.T], strict=True)))


def rank_for_size(
    sizes: np.ndarray, values: np.ndarray, known_sizes: np.ndarray, known_values: np.ndarray
) -> np.ndarray:
    """Each value's rank, from 0 to 1, among the known values of groups of nearly its size.

    Nearly is within a tenth. Ties count half. With fewer than 5 such groups the rank is NaN.
    """
    ranks = np.full(len(sizes), nan)
    for size in np.unique(sizes):
        peers = np.sort(known_values[(abs(known_sizes - size) <= size / 10)])
        peers, these = peers[~np.isnan(peers)], (sizes == size) & ~np.isnan(values)
        if len(peers) >= 5:
            below, up_to = (peers.searchsorted(values[these], side) for side in ("left", "right"))
            ranks[these] = (below + up_to) / (2 * len(peers))
    return ranks
