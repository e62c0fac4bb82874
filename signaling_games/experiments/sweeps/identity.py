"""Describe a value so that another process, on another day, describes it in the same way."""

import dataclasses
import hashlib
import json
import os
import re
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import mesa
import networkx as nx
import numpy as np

from signaling_games.engine.compiler import PACKAGE, code_blocks, used_values
from signaling_games.learning_rules import Rule

INSTALLED = {"site-packages", "dist-packages"}


def digest(description: Any) -> str:
    return hashlib.sha256(json.dumps(description, sort_keys=True).encode()).hexdigest()[:16]


def describe(value: Any) -> Any:
    """A parameter's value as JSON data. Classes and functions go by name alone.

    Seeds come from this, so a change here changes every sweep's results.
    """
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, list | tuple | range):
        return [describe(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(describe, value), key=repr)
    if isinstance(value, Mapping):
        return {str(describe(key)): describe(item) for key, item in value.items()}
    if isinstance(value, nx.Graph):
        place = {node: index for index, node in enumerate(value)}
        links = sorted({tuple(sorted((place[a], place[b]))) for a, b in value.edges()})
        return {"nodes": len(value), "graph": digest([describe(list(value)), links])}
    if isinstance(value, type | FunctionType):
        return value.__name__
    if dataclasses.is_dataclass(value):
        fields = {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
        return {type(value).__name__: describe(fields)}
    return re.sub(r" at 0x\w+", "", str(value) if isinstance(value, os.PathLike) else repr(value))


def is_installed(package: str) -> bool:
    if package == "__main__":
        return False
    folders = Path(getattr(sys.modules.get(package), "__file__", None) or "").parts
    return package in sys.stdlib_module_names or bool(INSTALLED.intersection(folders))


class Code:
    """The user's own code behind some values, and the outside values that it reads.

    It goes by bytecode, which a notebook's functions have too, and which comments don't change.
    """

    def __init__(self, *values: Any) -> None:
        self.parts: list[Any] = []
        self.packages: set[str] = set()  # where the code comes from
        self.seen: dict[int, Any] = {}
        for value in values:
            self.visit(value)

    def loose_modules(self) -> list[ModuleType]:
        """The modules that are not installed, so that a worker may lack them."""
        names = sorted(self.packages & sys.modules.keys())
        return [sys.modules[name] for name in names if not is_installed(name)]

    def is_users(self, module: str | None, even_if_installed: bool = False) -> bool:
        package = str(module).partition(".")[0]
        if package not in (PACKAGE, "mesa") and (even_if_installed or not is_installed(package)):
            self.packages.add(package)
        return package in self.packages

    def visit(self, value: Any) -> None:
        """Add the code that a value leads to."""
        if id(value) in self.seen:
            return
        self.seen[id(value)] = value
        if isinstance(value, FunctionType):
            self.visit_function(value)
        elif isinstance(value, type):
            self.visit_class(value)
        elif isinstance(value, list | tuple | Mapping):
            for item in value.values() if isinstance(value, Mapping) else value:
                self.visit(item)
        elif isinstance(value, partial):
            self.read(value.func, value.args, value.keywords)
        elif isinstance(value, MethodType):
            self.read(value.__func__, value.__self__)
        elif isinstance(value, property):
            self.read(value.fget)
        elif isinstance(value, nx.Graph):  # the user's code may read its attributes
            self.read([*value.nodes.values()], [*value.edges.values()])
        elif self.is_users(type(value).__module__, isinstance(value, Rule)):
            self.read(type(value), getattr(value, "__dict__", None))
        elif hasattr(value, "__wrapped__"):  # by numba, functools.cache or staticmethod
            self.visit(value.__wrapped__)

    def read(self, *values: Any) -> None:
        """Add values that the code depends on."""
        for value in values:
            self.parts.append(value.__name__ if isinstance(value, ModuleType) else describe(value))
            self.visit(value)

    def visit_function(self, function: FunctionType) -> None:
        if not self.is_users(function.__module__):
            return
        names: list[str] = []
        for code in code_blocks(function.__code__):
            constants = [c for c in code.co_consts if not isinstance(c, CodeType)]
            if function.__doc__ and function.__doc__ in constants[:1]:
                constants[0] = None
            self.parts.append([code.co_code.hex(), code.co_names, describe(constants)])
            names += code.co_names
        for value in [*used_values(function), function.__kwdefaults__]:
            self.read(value)
            if isinstance(value, ModuleType) and self.is_users(value.__name__):
                self.read(*(vars(value)[name] for name in names if name in vars(value)))

    def visit_class(self, kind: type) -> None:
        if not self.is_users(kind.__module__, issubclass(kind, Rule | mesa.Model | mesa.Agent)):
            return
        self.read(*kind.__bases__)
        for name, value in sorted(vars(kind).items()):
            if isinstance(value, FunctionType) or not name.startswith("__"):
                self.read(name, value)
