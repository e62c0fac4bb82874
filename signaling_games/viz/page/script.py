"""The Python lines that repeat a run."""

import inspect
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

import signaling_games
from signaling_games.learning_rules import Rule
from signaling_games.viz.page.uploads import Upload


class Call(NamedTuple):
    """A call of one of a model's methods. It is both what is done and what the script shows."""

    method: str
    arguments: tuple[Any, ...] = ()
    keywords: dict[str, Any] | None = None

    def make(self, model: Any) -> None:
        getattr(model, self.method)(*self.arguments, **self.keywords or {})

    def __str__(self) -> str:
        named = [f"{name}={value!r}" for name, value in (self.keywords or {}).items()]
        return f"model.{self.method}({', '.join([*map(literal, self.arguments), *named])})"


class Script:
    """Writes values as Python, and collects the lines that they need before them."""

    def __init__(self, upload: Upload | None = None) -> None:
        self.upload = upload
        self.imports: dict[str, set[str]] = {}  # module -> names
        self.definitions: list[str] = []

    def name_of(self, thing: Any) -> str:
        """The name of a class or a function, which the script then imports."""
        self.imports.setdefault(module_of(thing), set()).add(thing.__name__)
        return thing.__name__

    def code_of(self, value: Any) -> str:
        if isinstance(value, type):
            return self.name_of(value)
        if isinstance(value, Rule):
            return f"{self.name_of(type(value))}({self.keywords(value.values())})"
        if self.upload and value is self.upload.graph:
            arguments = [repr(self.upload.name), self.keywords(self.upload.options)]
            reader = self.name_of(signaling_games.read_network)
            return f"{reader}({', '.join(filter(None, arguments))})"
        if isinstance(value, nx.Graph):
            kind = "Multi" * value.is_multigraph() + "Di" * value.is_directed() + "Graph"
            groups = nx.get_node_attributes(value, "group")
            nodes = [(node, {"group": groups[node]}) if node in groups else node for node in value]
            links = [
                (a, b) if weight is None else (a, b, {"weight": weight})
                for a, b, weight in value.edges(data="weight")
            ]
            self.imports["networkx"] = {kind}
            self.definitions += [
                f"network = {kind}()",
                f"network.add_nodes_from({literal(nodes)})",
                f"network.add_edges_from({literal(links)})",
            ]
            return "network"
        return repr(value)

    def keywords(self, values: dict[str, Any]) -> str:
        return ", ".join(f"{name}={self.code_of(value)}" for name, value in values.items())

    def text(self, lines: list[str]) -> str:
        imports = [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self.imports.items())
        ]
        return "\n".join([*imports, "", *self.definitions, *lines, ""])


def literal(value: Any) -> str:
    """As `repr`, but numpy's numbers are written as Python's."""
    with np.printoptions(legacy="1.25"):
        return repr(value)


def module_of(thing: Any) -> str:
    """Where a script can import it from."""
    if getattr(signaling_games, thing.__name__, None) is thing:
        return signaling_games.__name__
    if thing.__module__ != "__main__":
        return thing.__module__
    # Solara runs an app's file under that name, so the file is found by way of a method.
    codes = (method.__code__ for method in vars(thing).values() if inspect.isfunction(method))
    files = [Path(code.co_filename) for code in codes]
    return next(
        (file.stem for file in files if file.is_file() and file.stem != "dataclasses"), "app"
    )
