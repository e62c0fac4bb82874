"""The network as it is being read. Every format merges, limits and reports through this."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import networkx as nx


def lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line and its number, without a copy of the whole text."""
    return enumerate((match[0] for match in re.finditer(r"(?m)^.*", text)), 1)


def number(cell: str) -> float | None:
    """The value of a number written with a decimal point or comma, and None for other text."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in cell else None


def show(*texts: str) -> str:
    """The file's own words, quoted and cut short, for a message."""
    shown = [repr(text if len(text) <= 60 else text[:57] + "...") for text in texts[:5]]
    return ", ".join(shown) + (", ..." if len(texts) > 5 else "")


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


class Draft:
    """Nodes by their id in the file, and the links between them.

    A reader keeps `line` up to date (0 for none), so that any error can name it.
    """

    def __init__(self, max_nodes: int, max_links: int) -> None:
        self.max_nodes, self.max_links = max_nodes, max_links
        self.line = 0
        self.nodes: dict[str, str] = {}  # each id to itself, so that links share one string
        self.labels: dict[str, str] = {}
        self.links: dict[tuple[str, str], None] = {}  # a set that keeps its order
        self.undeclared: dict[str, int] = {}  # id: the line that first used it
        self.declares_nodes = False
        self.directed = False
        self.notes: dict[str, None] = {}
        self.tally: Counter[str] = Counter()

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def check_size(self, n_nodes: int) -> None:
        if n_nodes > self.max_nodes:
            raise ValueError(f"the network has more than the limit of {self.max_nodes:,} nodes.")

    def node(self, key: str) -> str:
        """Add a node unless it is there already."""
        if key not in self.nodes:
            self.check_size(len(self.nodes) + 1)
            self.nodes[key] = key
            if self.declares_nodes:
                self.undeclared[key] = self.line
        return self.nodes[key]

    def declare(self, key: str | None) -> str:
        """Add a node in a format that lists each node once, before or after its links."""
        if not key:
            raise ValueError("a node has no id.")
        if self.node(key) not in self.undeclared:
            raise ValueError(f"two nodes have the id {show(key)}.")
        del self.undeclared[key]
        return key

    def link(self, source: str | None, target: str | None, weight: float | None = None) -> None:
        if not source or not target:
            raise ValueError("a link lacks its source or its target.")
        source, target = self.node(source), self.node(target)
        if weight == 0:
            self.tally["zero"] += 1
            return
        if weight is not None and weight != 1:
            self.tally["weighted"] += 1
            self.tally["negative"] += weight < 0
        if source == target:
            self.tally["loop"] += 1
        elif (source, target) in self.links or (target, source) in self.links:
            self.tally["repeat"] += 1
        elif len(self.links) < self.max_links:
            self.links[source, target] = None
        else:
            raise ValueError(f"the network has more than the limit of {self.max_links:,} links.")

    def finish(self) -> nx.Graph:
        for key, line in self.undeclared.items():
            self.line = line
            raise ValueError(f"a link leads to {show(key)}, which is not among the file's nodes.")
        self.line = 0
        if not self.nodes:
            raise ValueError("the file holds no network.")
        names = self._names()
        graph = nx.Graph()
        graph.add_nodes_from(names.values())
        graph.add_edges_from((names[source], names[target]) for source, target in self.links)
        graph.graph["report"] = " ".join(self._report(graph))
        return graph

    def _names(self) -> dict[str, str]:
        """Name each node by its label or else its id. Nodes that share a label stay apart."""
        names = {key: self.labels.get(key, "").strip() or key for key in self.nodes}
        uses = Counter(names.values())
        if shared := [name for name, n in uses.items() if n > 1]:
            self.note(f"Nodes that share a label stay apart, with their ids: {show(*shared)}.")
            names = {k: f"{name} ({k})" if uses[name] > 1 else name for k, name in names.items()}
        if len(set(names.values())) < len(names):
            raise ValueError(f"several nodes share a label: {show(*shared)}. Rename them.")
        return names

    def _report(self, graph: nx.Graph) -> Iterator[str]:
        yield from self.notes
        if self.directed:
            yield "Dropped any directions: a link either way joins both nodes."
        for kind, sentence in {
            "repeat": "Merged {} that repeated or reversed another.",
            "loop": "Dropped {} from a node to itself.",
            "zero": "Dropped {} of weight 0.",
            "weighted": "Dropped the weights: {} had a weight other than 1.",
            "negative": "Kept {} of negative weight.",
        }.items():
            if self.tally[kind]:
                yield sentence.format(count(self.tally[kind], "link"))
        for pair in islice(_look_alikes(graph), 3):
            yield f"These names look alike, but stay two nodes: {show(*pair)}."
        if alone := list(nx.isolates(graph)):
            yield f"Kept {count(len(alone), 'node')} without links: {show(*alone[:6])}."
        yield f"The network has {count(len(graph), 'node')} and {count(len(self.links), 'link')}."


def _look_alikes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs that differ only in case, spacing, leading zeros, a last period or Unicode form."""
    seen: dict[str, str] = {}
    for name in names:
        plain = "".join(unicodedata.normalize("NFKC", name).casefold().split())
        plain = plain.lstrip("0").rstrip(".")
        if seen.setdefault(plain, name) != name:
            yield seen[plain], name
