"""Agents on the nodes of a graph, and what can be done to them by hand."""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx
import numpy as np

from signaling_games.model.regions import Region, label_regions, list_regions
from signaling_games.parameters import Parameter

SHARE = Parameter(0.1, "The share of the links to move.", float, 0, 1)


class Society:
    """For a model to inherit. Arrays over agents follow `nodes`, the graph's own order."""

    graph: nx.Graph  # frozen: change it with `cut`, `link` and `rewire`
    nodes: list[Hashable]
    links: np.ndarray  # [link, 2]: its agents, the lower first
    players: list[Any]
    rng: np.random.Generator

    def conventions(self) -> np.ndarray:
        """[agent, ...]: each learner's convention, and a row of -1 for the other agents."""
        raise NotImplementedError

    def make_newborn(self, agent: int) -> None:
        raise NotImplementedError

    def schedule_links(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        """Fix a round's plays: each link in both directions, sorted by receiver, then sender."""
        raise NotImplementedError

    def settle_on(self, graph: nx.Graph) -> None:
        """Take up a graph, at the start or after its links have changed."""
        self.graph, self.nodes = graph, list(graph)
        self._index = {node: index for index, node in enumerate(self.nodes)}
        ends = np.fromiter((self._index[node] for link in graph.edges for node in link), np.int64)
        plays = np.concatenate([ends.reshape(-1, 2), ends.reshape(-1, 2)[:, ::-1]])
        receivers, senders = plays[np.argsort(plays[:, 0] * len(graph) + plays[:, 1])].T.copy()
        self.links = np.column_stack([receivers, senders])[receivers < senders]
        self.schedule_links(senders, receivers)

    def index_of(self, node: Hashable) -> int:
        """A node's row in the model's arrays."""
        if node not in self.graph:
            raise ValueError(f"the network has no node {node!r}")
        return self._index[node]

    def indices_of(self, nodes: Any) -> list[int]:
        """The rows of a node, of several, or of a region's members."""
        nodes = nodes.members if isinstance(nodes, Region) else nodes
        one = nodes in self.graph or isinstance(nodes, str) or not isinstance(nodes, Iterable)
        return sorted(map(self.index_of, [nodes] if one else nodes))

    def agent_at(self, node: Hashable) -> Any:
        """The agent on a node."""
        return self.players[self.index_of(node)]

    def region_labels(self) -> np.ndarray:
        """[agent]: its place in `regions()`, or -1 if it is not a learner."""
        return label_regions(self.conventions(), self.links)

    def regions(self) -> list[Region]:
        """The connected sets of learners with one convention, largest first."""
        conventions = self.conventions()
        return list_regions(self.nodes, conventions, label_regions(conventions, self.links))

    def replace(self, nodes: Any) -> None:
        """Replace the agents on a node, several nodes or a region by newborns."""
        for agent in self.indices_of(nodes):
            self.make_newborn(agent)

    def cut(self, links: Iterable[tuple[Hashable, Hashable]]) -> None:
        """Remove links, given as pairs of nodes."""
        links = [(a, b) for a, b in links]
        for a, b in links:
            if not self.graph.has_edge(a, b):
                raise ValueError(f"the network has no link between {a!r} and {b!r}")
        self._change_links(links, [])

    def link(self, links: Iterable[tuple[Hashable, Hashable]]) -> None:
        """Add links, given as pairs of nodes."""
        links = [(a, b) for a, b in links]
        for a, b in links:
            if self.index_of(a) == self.index_of(b):
                raise ValueError(f"{a!r} can't be linked to itself")
        self._change_links([], links)

    def isolate(self, nodes: Any) -> None:
        """Cut every link between these nodes, or this region, and the rest of the network."""
        self.cut(nx.edge_boundary(self.graph, [self.nodes[i] for i in self.indices_of(nodes)]))

    def rewire(self, share: float) -> None:
        """Move one end of a random share of the links to a random agent. Their number stays."""
        count = round(SHARE.read("share", share) * len(self.links))
        graph = self.graph.copy()
        for ends in self.rng.permuted(self.rng.permutation(self.links)[:count], axis=1):
            kept, left = (self.nodes[end] for end in ends)
            if graph.degree[kept] < len(graph) - 1:
                new = kept
                while new == kept or graph.has_edge(kept, new):
                    new = self.nodes[self.rng.integers(len(graph))]
                graph.remove_edge(kept, left)
                graph.add_edge(kept, new)
        self.settle_on(nx.freeze(graph))

    def _change_links(self, removed: list[Any], added: list[Any]) -> None:
        graph = self.graph.copy()
        graph.remove_edges_from(removed)
        graph.add_edges_from(added)
        self.settle_on(nx.freeze(graph))
