"""Agents on the nodes of a graph, and what can be done to them by hand."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

import networkx as nx
import numpy as np

from signaling_games.agents.extinction import NO_SOURCES, sources_of
from signaling_games.agents.side import Side
from signaling_games.model.base import SignalingModel
from signaling_games.model.regions import label_regions, list_regions
from signaling_games.model.selection import index_of, indices_of, is_one, links_of
from signaling_games.model.settings import agent_class
from signaling_games.model.society_stages import births, make_newborn
from signaling_games.model.space import make_space
from signaling_games.model.visits import NO_VISITS, Visits
from signaling_games.networks.region import Region
from signaling_games.parameters import Parameter
from signaling_games.read_only import FrozenList, fixed, frozen, unlocked

SHARE = Parameter(0.1, "The share of the links to move.", float, 0, 1)
BY_HAND = "change the network with cut, link, isolate and rewire"


class Society(SignalingModel):
    """A model whose agents live on a network. Arrays over agents follow `nodes`.

    Where a method takes `nodes`, that is a node, an agent, a region, several of these, or a mask.
    """

    graph: nx.Graph = fixed(BY_HAND)
    first_graph: nx.Graph = fixed()  # before any change by hand
    nodes: list[Hashable] = fixed()
    links: np.ndarray = fixed(BY_HAND)  # [link, 2]: two agents, the lower first, in any direction
    sources: np.ndarray = fixed("set extinction")
    is_committed: np.ndarray = fixed("use commit and release")  # [agent]
    visits: Visits = fixed("set partners")

    births = births
    _grid: Any = None
    _sources_for: tuple[int, ...]  # the shape of a sender's table
    _latest: Mapping[str, tuple[Any, np.ndarray]] = MappingProxyType({})
    _passing = ("_grid", "_latest")  # made again when they are needed, so not copied or pickled

    # Each kind of society fills in these four.

    def schedule_links(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        """Fix a round's plays: each link in each of its directions, by receiver, then sender."""
        raise NotImplementedError

    def schedule_mirroring(self) -> None:
        raise NotImplementedError

    def conventions(self) -> np.ndarray:
        """[agent, ...]: each learner's convention, and a row of -1 for the other agents."""
        raise NotImplementedError

    def local_success(self) -> np.ndarray:
        raise NotImplementedError

    # Setting up.

    def populate(self, graph: nx.Graph, base: type) -> None:
        """Put an agent on each node."""
        if isinstance(self.settings.network, nx.Graph):  # its giver may go on changing that one
            self.setup = replace(self.setup, settings=replace(self.settings, network=graph))
        self.first_graph, self.nodes, self.sources = graph, FrozenList(graph), NO_SOURCES
        self._index = {node: index for index, node in enumerate(graph)}
        self._mirrored, self._sources_for = self.settings.mirror, ()
        self.is_committed, self.visits = frozen(np.zeros(len(graph), bool)), NO_VISITS
        self.settle_on(graph)
        kind = agent_class("agent_class", self.settings.agent_class, base)
        self.players = FrozenList(kind(self, index, node) for index, node in enumerate(graph))

    def settle_on(self, graph: nx.Graph) -> None:
        """Take up a graph of the same nodes, at the start or after its links have changed."""
        self.refuse_during_plays("the network")
        if list(graph) != self.nodes:
            raise ValueError("the graph must have the model's nodes, in their order")
        ends = np.fromiter((self._index[node] for link in graph.edges for node in link), np.int64)
        starts, ends = ends.reshape(-1, 2).T
        if not graph.is_directed():
            starts, ends = np.concatenate([starts, ends]), np.concatenate([ends, starts])
        receivers, senders = np.divmod(np.sort(ends * len(graph) + starts), len(graph))
        pairs = np.minimum(senders, receivers) * len(graph) + np.maximum(senders, receivers)
        with unlocked(self):
            self.graph = nx.freeze(graph)
            self.links = frozen(np.column_stack(np.divmod(np.unique(pairs), len(graph))))
            self.schedule_links(senders, receivers)
        self._grid = None
        self.note_change()

    def configure_society(self, coding: Any) -> None:
        """Take up `mirror` and `extinction`."""
        if self.settings.mirror != self._mirrored:
            self.refuse_during_plays("mirror")
            self.schedule_mirroring()
            self._mirrored = self.settings.mirror
        shape = self.sender_side.blank.shape
        if self.forgets and self._sources_for != shape:
            self.sources, self._sources_for = sources_of(coding, shape), shape

    def needed_stages(self) -> dict[str, str]:
        needed = super().needed_stages()
        if self.settings.turnover:
            needed["births"] = "turnover"
        if self.forgets:
            needed["forget"] = "extinction"
        if self.settings.mirror:
            needed["reflect"] = "mirror"
        return needed

    @property
    def forgets(self) -> bool:
        """Whether messages can die out. Under a rule without balls they all stay available."""
        senders, receivers = self.sender_side, self.receiver_side
        can = senders.with_balls & senders.learning & receivers.learning  # [rule]
        return self.settings.extinction and bool(can.any())

    # Looking.

    @property
    def n_agents(self) -> int:
        return len(self.nodes)

    @property
    def grid(self) -> Any:
        """The network as a Mesa space, with each agent in its node's cell."""
        if self._grid is None:
            self._grid = make_space(self)
        return self._grid

    def index_of(self, node: Any) -> int:
        """The row of a node, or of an agent, in the model's arrays."""
        return index_of(self, node)

    def indices_of(self, nodes: Any) -> list[int]:
        return indices_of(self, nodes)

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

    def latest(self, method: str) -> np.ndarray:
        """What a method gives for all agents. It is kept, so that each can ask for its own row."""
        moment = self.round, self._changes, [side.edits for side in self.tables]
        if method not in self._latest or self._latest[method][0] != moment:
            self._latest = {**self._latest, method: (moment, getattr(self, method)())}
        return self._latest[method][1]

    def mean_over_plays(self, values: Any, players: Any, chances: Any) -> Any:
        """[agent]: the mean of `values[turn]` over the turns that it is the player of, or NaN."""
        totals = np.bincount(players, values * chances, self.n_agents)
        counts = np.bincount(players, chances, self.n_agents)
        return totals / np.where(counts, counts, np.nan)

    def tables_of(self, agent: int, side: Side) -> range:
        """An agent's tables among those of one side."""
        each = side.shape[0] // self.n_agents
        return range(agent * each, (agent + 1) * each)

    def uncommitted(self, nodes: Any) -> np.ndarray:
        """The rows of those of some agents who are not committed, of whom there must be one."""
        agents = np.array(self.indices_of(nodes), int)
        if len(agents) and self.is_committed[agents].all():
            raise ValueError("committed agents stay as they are; release them first")
        return agents[~self.is_committed[agents]]

    # Experiments by hand.

    def replace(self, nodes: Any) -> None:
        """Replace some agents by newborns, except the committed."""
        if is_one(self, nodes):  # several may have been drawn at random, and are never refused
            self.uncommitted(nodes)
        for agent in self.indices_of(nodes):
            if not self.is_committed[agent]:
                make_newborn(self, agent)

    def cut(self, links: Any) -> None:
        """Remove a link or several, each given as a pair of nodes."""
        graph, links = self.graph.copy(), links_of(self, links)
        for a, b in links:
            if not graph.has_edge(a, b):
                ends = f"from {a!r} to {b!r}" if graph.is_directed() else f"between {a!r} and {b!r}"
                raise ValueError(f"the network has no link {ends}")
        graph.remove_edges_from(links)
        self.settle_on(graph)

    def link(self, links: Any) -> None:
        """Add a link or several, each given as a pair of nodes."""
        graph = self.graph.copy()
        for a, b in links_of(self, links):
            if a == b:
                raise ValueError(f"{a!r} can't be linked to itself")
            graph.add_edge(a, b)
        self.settle_on(graph)

    def isolate(self, nodes: Any) -> None:
        """Cut every link between these nodes and the rest of the network."""
        graph = self.graph.copy()
        inside = {self.nodes[index] for index in self.indices_of(nodes)}
        graph.remove_edges_from((a, b) for a, b in self.graph.edges if len({a, b} & inside) == 1)
        self.settle_on(graph)

    def rewire(self, share: float) -> None:
        """Move one end of a random share of the links to a random agent; if directed, the head."""
        self.refuse_during_plays("the network")
        graph, links = self.graph.copy(), self.links
        if graph.is_directed():
            links = np.array(sorted([self._index[a], self._index[b]] for a, b in graph.edges), int)
        count = round(SHARE.read("share", share) * len(links))
        moved = self.rng.permutation(links.reshape(-1, 2))[:count]
        for ends in moved if graph.is_directed() else self.rng.permuted(moved, axis=1):
            kept, left = (self.nodes[end] for end in ends)
            if len(graph[kept]) < len(graph) - 1:
                new = kept
                while new == kept or graph.has_edge(kept, new):
                    new = self.nodes[self.rng.integers(len(graph))]
                graph.add_edges_from([(kept, new, graph[kept][left])])
                graph.remove_edge(kept, left)
        self.settle_on(graph)
