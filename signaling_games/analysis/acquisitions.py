"""Spatial acquisitions: a region takes over a part of its neighbour."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import networkx as nx
import numpy as np

from signaling_games.model.regions import NONE
from signaling_games.networks.region import Region
from signaling_games.parameters import Parameters, parameter

Convention = tuple[int, ...]


@dataclass(frozen=True)
class Thresholds(Parameters):
    """What counts as an acquisition. The paper states no thresholds; these are reconstructed."""

    min_agents: int = parameter(5, "The smallest territory.", 1, 10**9)
    window: int = parameter(2000, "Rounds within which the territory must change sides.", 0, 10**12)
    hold: int = parameter(1000, "Rounds for which an agent must keep a convention.", 0, 10**12)
    burn_in: int = parameter(5000, "Rounds at the start in which nothing counts.", 0, 10**15)


@dataclass(frozen=True)
class Acquisition:
    """The two forces as they stood just before the event, and the territory just after it."""

    round: int  # when the first agent of the territory was seen to have changed sides
    end: int  # and the last
    occupier: Region
    retreater: Region  # it includes the territory
    territory: Region  # with the occupier's convention
    graph: nx.Graph = field(repr=False, compare=False)  # the network at the time

    @property
    def difference(self) -> int:
        """The number of messages that the two conventions differ in."""
        return int(np.not_equal(self.occupier.convention, self.retreater.convention).sum())


class Move(NamedTuple):
    """An agent took up a convention, and kept it."""

    round: int
    convention: Convention


class AcquisitionDetector:
    """Finds acquisitions in a stream of observations, `window + hold` rounds after they begin.

    An agent has *moved* once it has shown a new convention, and no other, for `hold` rounds.
    Until then it counts for its old one, so flicker at a border neither makes an event nor
    breaks up a force. An acquisition is a connected set of `min_agents` or more that move from
    one convention to another within `window` rounds, next to a region that already had it.
    """

    def __init__(self, thresholds: Thresholds | None = None, max_events: int = 1000) -> None:
        self.thresholds = thresholds or Thresholds()
        self.events: deque[Acquisition] = deque(maxlen=max_events)  # the latest
        self.total = 0  # how many there have been
        self.lasting = np.empty((0, 0), int)  # [agent, state]: the convention of its latest move
        self._networks: deque[tuple[int, np.ndarray]] = deque()  # recent (first round, links)
        self._graph: tuple[np.ndarray, nx.Graph] | None = None
        self._moves: defaultdict[Hashable, deque[Move]] = defaultdict(deque)  # not yet judged
        self._past: dict[Hashable, Convention] = {}  # each agent's convention before those moves

    def update(
        self, round: int, conventions: np.ndarray, links: np.ndarray, nodes: Sequence[Hashable]
    ) -> list[Acquisition]:
        """Take `conventions[agent, state]` and `links[link, 2]`, and return the new events."""
        if not self._networks:
            self._shown = np.full_like(conventions, NONE)  # the latest, as a learner
            self.lasting = self._shown.copy()
            self._since = np.zeros(len(conventions), np.int64)
        if not self._networks or not np.array_equal(links, self._networks[-1][1]):
            self._networks.append((round, links.copy()))
        self._note_moves(round, conventions, nodes)
        due = round - self.thresholds.window - self.thresholds.hold
        found = self._judge_moves(due, nodes)
        while len(self._networks) > 1 and self._networks[1][0] <= due:
            self._networks.popleft()
        self.events.extend(found)
        self.total += len(found)
        return found

    def _note_moves(self, round: int, conventions: np.ndarray, nodes: Sequence[Hashable]) -> None:
        learner = conventions[:, 0] != NONE
        changed = learner & (conventions != self._shown).any(axis=1)
        self._shown[changed], self._since[changed] = conventions[changed], round
        lasted = learner & (round - self._since >= self.thresholds.hold)
        for agent in np.flatnonzero(lasted & (conventions != self.lasting).any(axis=1)).tolist():
            self.lasting[agent] = conventions[agent]
            move = Move(int(self._since[agent]), tuple(conventions[agent].tolist()))
            self._moves[nodes[agent]].append(move)

    def _judge_moves(self, due: int, nodes: Sequence[Hashable]) -> list[Acquisition]:
        """Work through the moves up to round `due` in their order, and add them to the past."""
        found = []
        while self._moves and (start := min(m[0].round for m in self._moves.values())) <= due:
            # Moves that were first seen together are all judged against the same past.
            moved: set[Hashable] = set()
            for node, moves in self._moves.items():
                if moves[0].round == start and node not in moved:
                    group, event = self._judge(node, start, nodes)
                    moved |= group
                    found += [event] if event else []
            for node in moved:
                self._past[node] = self._moves[node].popleft().convention
                if not self._moves[node]:
                    del self._moves[node]
        return found

    def _judge(
        self, first: Hashable, start: int, nodes: Sequence[Hashable]
    ) -> tuple[set[Hashable], Acquisition | None]:
        """The agents whose moves are settled by this one's, and their acquisition, if it is one."""
        limits, past, moves = self.thresholds, self._past, self._moves
        old, new = past.get(first), moves[first][0].convention
        if old is None or start < limits.burn_in:
            return {first}, None

        def follows(node: Hashable) -> bool:
            if node not in moves or past.get(node) != old:
                return False
            move = moves[node][0]
            return move.convention == new and move.round <= start + limits.window

        graph = self._graph_at(start, nodes)
        territory = spread(graph, [first], follows)
        if len(territory) < limits.min_agents:
            return {first}, None
        beside = [node for node in nx.node_boundary(graph, territory) if past.get(node) == new]
        if not beside:  # a new region was founded
            return territory, None
        occupier = spread(graph, beside, lambda node: past.get(node) == new)
        retreater = spread(graph, [first], lambda node: past.get(node) == old)
        return territory, Acquisition(
            start,
            max(moves[node][0].round for node in territory),
            Region(frozenset(occupier), new),
            Region(frozenset(retreater), old),
            Region(frozenset(territory), new),
            graph,
        )

    def _graph_at(self, round: int, nodes: Sequence[Hashable]) -> nx.Graph:
        earlier = [links for since, links in self._networks if since <= round]
        links = earlier[-1] if earlier else self._networks[0][1]
        if self._graph is None or self._graph[0] is not links:
            graph = nx.empty_graph(nodes)
            graph.add_edges_from((nodes[a], nodes[b]) for a, b in links.tolist())
            self._graph = links, nx.freeze(graph)
        return self._graph[1]


def spread(
    graph: nx.Graph, sources: Iterable[Hashable], allowed: Callable[[Hashable], bool]
) -> set[Hashable]:
    """The sources, and all that can be reached from them through allowed nodes."""
    reached = set(sources)
    edge = list(reached)
    while edge:
        further = [node for node in graph[edge.pop()] if node not in reached and allowed(node)]
        reached.update(further)
        edge += further
    return reached
