"""The network as it is being read. Every format merges, limits and reports through this."""

from collections import Counter
from typing import Any, NoReturn

import networkx as nx

from signaling_games.networks.files.cells import count, show
from signaling_games.networks.files.options import OPTIONS, Question, checked


class NetworkBuilder:
    """Nodes by their id in the file, the links between them, and how the file was understood."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = checked(options)
        self.used: dict[str, Any] = {}  # the options that apply to this file, with their values
        self.implied: dict[str, list] = {}  # others, with the values that agree with the file
        self.answers: dict[str, dict[Any, str]] = {}  # those that depend on the file, with labels
        self.line = self.n_links = 0  # readers keep `line` up to date, so that errors can name it
        self.nodes: dict[str, dict[str, Any]] = {}  # each with its attributes
        self.labels: dict[str, str] = {}  # of the nodes that the file declares
        self.groups: set[str] = set()  # boxes drawn around nodes
        self.arcs: dict[tuple[str, str], float | None] = {}  # each with its weight
        self.loops: set[str] = set()  # the nodes that name themselves
        self.notes: list[str] = []  # how the file was understood
        self.changes: Counter[str] = Counter()  # what was merged or dropped; <n> counts links
        self.doubts: dict[str, bool] = {}  # each cause, and whether its entries can be left out
        self.first_rows: list[tuple[str, ...]] = []

    def ask(self, cause: str, option: str, *answers: Any) -> NoReturn:
        """Stop with a `Question`. Without `answers`, it offers all that the option has."""
        self.used[option] = None
        raise Question(cause, option, answers or [*self.answers.get(option, OPTIONS[option])])

    def doubt(self, cause: str, can_go: bool = False) -> bool:
        """Note doubtful entries. Returns whether the user has asked to leave them out."""
        self.doubts[cause] = can_go
        goes = can_go and self.options.as_is is False
        self.changes[f"{'Left out' if goes else 'Read as it is'}: {cause}"] += 1
        return goes

    def ask_about_doubts(self) -> None:
        """All in one question, since one option answers for all."""
        if not self.doubts:
            return
        self.line, self.used["as_is"] = 0, self.options.as_is
        self.answers["as_is"] = {True: "yes"}
        advice = "Mend the file, or have it read as it is"
        if any(self.doubts.values()):
            self.answers["as_is"][False] = "no, leave out notes and doubtful links"
            advice += ", or without the notes and doubtful links"
        if self.options.as_is not in self.answers["as_is"]:
            self.ask(f"{' Also, '.join([*self.doubts][:10])} {advice}.", "as_is")

    def doubt_loops(self) -> None:
        """Few people name themselves, unless all do. Scores often equal their own row's number."""
        if max(2, len(self.nodes) / 5) < len(self.loops) < len(self.nodes):
            self.doubt(f"{len(self.loops):,} nodes name themselves, so these may be scores.")

    def choose(self, option: str, parts: dict[str, Any]) -> Any:
        """The chosen one among a file's sheets or networks."""
        chosen = getattr(self.options, option) or ([*parts].pop() if len(parts) == 1 else None)
        self.used[option], self.answers[option] = chosen, {name: name for name in parts}
        if chosen not in parts:
            self.ask(f"the file holds {count(len(parts), option)}: choose by name.", option)
        return parts[chosen]

    def check(self, unit: str, size: int) -> None:
        if size > (limit := getattr(self.options, f"max_{unit}")):
            raise ValueError(f"it holds more than the limit of {limit:,} {unit}.")

    def node(self, key: str) -> str:
        if key not in self.nodes:
            self.nodes[key] = {}
            self.check("nodes", len(self.nodes))
        return key

    def declare(self, key: str | None, fields: dict[str, Any]) -> str:
        """Add a node in a format that lists each once. Its label, or else its name, names it."""
        if not key or key in self.labels:
            raise ValueError(f"two nodes have the id {show(key)}." if key else "a node has no id.")
        self.labels[key] = str(fields.pop("label", "") or fields.pop("name", "")).strip()
        self.nodes[self.node(key)] = fields
        return key

    def link(self, source: Any, target: Any, weight: float | None, directed: bool | None) -> None:
        """Add a link. `directed` is None where the file does not say. Repeats add their weights."""
        if not source or not target:
            raise ValueError("a link lacks its source or its target.")
        arc, keeps_directions = (self.node(source), self.node(target)), self.options.directed
        if weight == 0:
            self.changes["Dropped <n> of weight 0."] += 1
            return
        if source == target:
            self.changes["Dropped <n> from a node to itself."] += 1
            self.loops.add(source)
            return
        if arc in self.arcs or (not keeps_directions and (target, source) in self.arcs):
            self.changes["Merged <n> that repeated or reversed another."] += 1
        else:
            self.n_links += 1
            self.check("links", self.n_links)
        earlier = self.arcs.get(arc)
        self.arcs[arc] = earlier if weight is None else weight + (earlier or 0)
        if directed and not keeps_directions:
            self.changes["Dropped the directions of <n>."] += 1
        if directed is False and keeps_directions:
            self.link(target, source, weight, None)

    def finish(self) -> nx.Graph:
        self.line = 0
        names = self._names()
        self.used["directed"] = bool(self.options.directed)
        graph = nx.DiGraph() if self.options.directed else nx.Graph()
        graph.add_nodes_from((name, self.nodes[key]) for key, name in names.items())
        graph.add_edges_from((names[source], names[target]) for source, target in self.arcs)
        for (source, target), weight in self.arcs.items() if any(self.arcs.values()) else ():
            link, weight = graph[names[source]][names[target]], 1.0 if weight is None else weight
            link["weight"] = max(weight, link.get("weight", weight))  # of the two directions
        if n_negative := sum(weight < 0 for *_, weight in graph.edges(data="weight", default=1)):
            self.changes["Kept <n> of negative weight."] = n_negative
        if alone := list(nx.isolates(graph)):
            self.notes += [f"Kept {count(len(alone), 'node')} without links: {show(*alone)}."]
        self.notes += [f"It has {count(len(graph), 'node')} and {count(self.n_links, 'link')}."]
        self.changes = Counter(s.replace("<n>", count(n, "link")) for s, n in self.changes.items())
        graph.graph["changes"] = " ".join(self.changes)
        graph.graph["report"] = " ".join([*self.notes, *self.changes])
        return graph

    def _names(self) -> dict[str, str]:
        """Name each node by its label or else its id. Nodes that share a label stay apart."""
        if self.labels and (strays := [key for key in self.nodes if key not in self.labels]):
            raise ValueError(f"links lead to {show(*strays)}, which are not among the nodes.")
        if boxes := self.groups.intersection(self.nodes).difference(*self.arcs):
            self.changes["Flattened groups: one with no links of its own is not a node."] += 1
        names = {key: self.labels.get(key) or key for key in self.nodes if key not in boxes}
        uses = Counter(names.values())
        if shared := [name for name, n in uses.items() if n > 1]:
            self.notes += [f"Nodes that share a label stay apart, with their ids: {show(*shared)}."]
            names = {k: f"{name} ({k})" if uses[name] > 1 else name for k, name in names.items()}
        if not names or len(set(names.values())) < len(names):
            raise ValueError("nodes share a label." if names else "the file is empty: no network.")
        return names
