"""The network as it is being read. Every format merges, limits and reports through this."""

from collections import Counter, defaultdict
from typing import Any

import networkx as nx

from signaling_games.networks.files.cells import count, show
from signaling_games.networks.files.options import OPTIONS, Question, checked


class NetworkBuilder:
    """Nodes by their id in the file, the links between them, and how the file was understood.

    A reader keeps `line` up to date (0 for none), so that any error can name it.
    """

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = checked(options)
        self.line = self.n_links = 0
        self.nodes: dict[str, int] = {}  # each with the line that first names it
        self.labels: dict[str, str] = {}  # of the nodes that the file lists
        self.attributes: dict[str, dict[str, Any]] = defaultdict(dict)
        self.groups: set[str] = set()  # boxes drawn around nodes
        self.arcs: dict[tuple[str, str], float | None] = {}  # each with its weight
        self.notes: dict[str, bool] = {}  # each sentence, and whether it tells of a change
        self.tally: Counter[str] = Counter()  # the links that each sentence is about
        self.offers: dict[str, tuple[str | None, dict[str, str]]] = {}
        self.first_rows: list[tuple[str, ...]] = []

    def note(self, sentence: str, change: bool = False) -> None:
        self.notes[sentence] = change

    def offer(self, option: str, value: str | bool | None, answers: dict | None = None) -> None:
        """Record that an option applies to this file, and its present value."""
        text = ("yes" if value else "no") if isinstance(value, bool) else value
        self.offers[option] = text, answers or self.offers.get(option, OPTIONS[option])[1]

    def ask(self, cause: str, option: str, *only: str) -> Question:
        """The question to raise. Its answers are all that were offered, or `only` those."""
        self.offer(option, None)
        answers = self.offers[option][1]
        return Question(cause, option, {text: answers[text] for text in only or answers})

    def choose(self, option: str, names: list[str]) -> str:
        """The chosen one among a file's sheets or networks."""
        chosen = getattr(self.options, option) or (names[0] if len(names) == 1 else None)
        self.offer(option, chosen, {name: name for name in names})
        if chosen not in names:
            lacking = f", and none is {chosen!r}" if chosen else ""
            raise self.ask(f"the file holds {count(len(names), option)}{lacking}.", option)
        return str(chosen)

    def check_size(self, n_nodes: int, n_links: int = 0) -> None:
        if n_nodes > self.options.max_nodes:
            raise ValueError(f"the network is over the limit of {self.options.max_nodes:,} nodes.")
        if n_links > self.options.max_links:
            raise ValueError(f"the network is over the limit of {self.options.max_links:,} links.")

    def node(self, key: str) -> str:
        self.nodes.setdefault(key, self.line)
        self.check_size(len(self.nodes))
        return key

    def declare(self, key: str | None, texts: dict[str, str], values: dict[str, Any]) -> str:
        """Add a node that the file lists. Its fields are `texts`, of which some have `values`."""
        if not key or key in self.labels:
            raise ValueError(f"two nodes have the id {show(key)}." if key else "a node has no id.")
        self.labels[key] = (texts.pop("label", "") or texts.pop("name", "")).strip()
        self.attributes[key] = texts | {
            k: v for k, v in values.items() if k not in ("id", "label", "name")
        }
        return self.node(key)

    def check_declared(self) -> None:
        for key, line in self.nodes.items():
            if key not in self.labels:
                self.line = line
                raise ValueError(f"a link leads to {show(key)}, which is not among the nodes.")

    def link(self, source: Any, target: Any, weight: float | None, directed: bool | None) -> None:
        """Add a link. `directed` is None where the file does not say. Repeats add their weights."""
        if not source or not target:
            raise ValueError("a link lacks its source or its target.")
        arc, keeps_directions = (self.node(source), self.node(target)), self.options.directed
        if weight == 0 or source == target:
            kind = "of weight 0" if weight == 0 else "from a node to itself"
            self.tally[f"Dropped {{}} {kind}."] += 1
            return
        if arc in self.arcs or (not keeps_directions and (target, source) in self.arcs):
            self.tally["Merged {} that repeated or reversed another."] += 1
        else:
            self.n_links += 1
            self.check_size(0, self.n_links)
        earlier = self.arcs.get(arc)
        self.arcs[arc] = earlier if weight is None else weight + (earlier or 0)
        if (weight or 0) < 0:
            self.tally["Kept {} of negative weight."] += 1
        if directed and not keeps_directions:
            self.tally["Dropped the direction of {}."] += 1
        if directed is False and keeps_directions:
            self.link(target, source, weight, None)

    def finish(self) -> nx.Graph:
        self.line = 0
        if boxes := self.groups.intersection(self.nodes).difference(*self.arcs):
            self.note("Flattened groups: one with no links of its own is not a node.", change=True)
        names = self._names([key for key in self.nodes if key not in boxes])
        if not names:
            raise ValueError("the file holds no network.")
        graph = nx.DiGraph() if self.options.directed else nx.Graph()
        graph.add_nodes_from((name, self.attributes.get(key, {})) for key, name in names.items())
        graph.add_edges_from((names[source], names[target]) for source, target in self.arcs)
        if any(weight is not None for weight in self.arcs.values()):
            for (source, target), weight in self.arcs.items():
                link, weight = graph[names[source]][names[target]], weight or 1.0
                link["weight"] = max(weight, link.get("weight", weight))  # of the two directions
        if kept := dict.fromkeys(name for fields in self.attributes.values() for name in fields):
            self.note(f"Kept the nodes' attributes {show(*kept)}.")
        for sentence, n_links in self.tally.items():
            self.note(sentence.format(count(n_links, "link")), change=True)
        if alone := list(nx.isolates(graph)):
            self.note(f"Kept {count(len(alone), 'node')} without links: {show(*alone[:6])}.")
        self.note(f"The network has {count(len(graph), 'node')} and {count(self.n_links, 'link')}.")
        graph.graph["report"] = " ".join(self.notes)
        return graph

    def _names(self, keys: list[str]) -> dict[str, str]:
        """Name each node by its label or else its id. Nodes that share a label stay apart."""
        names = {key: self.labels.get(key) or key for key in keys}
        uses = Counter(names.values())
        if shared := [name for name, n in uses.items() if n > 1]:
            self.note(f"Nodes that share a label stay apart, with their ids: {show(*shared)}.")
            names = {k: f"{name} ({k})" if uses[name] > 1 else name for k, name in names.items()}
        if len(set(names.values())) < len(names):
            raise ValueError(f"several nodes share a label: {show(*shared)}. Rename them.")
        return names
