"""Describe values and code so that another process, on another day, describes them alike.

The compiler and the sweeps both go by this to tell whether a user's code is still the same.
"""

import dataclasses
import dis
import hashlib
import importlib
import json
import os
import pickle
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import mesa
import networkx as nx
import numpy as np
import pandas as pd

from signaling_games.learning_rules import Rule

PACKAGE = __name__.partition(".")[0]
INSTALLED = {"site-packages", "dist-packages"}
LARGE = 10_000  # numbers in an array that is hashed, not listed
# Whatever code reaches through these names can't be seen from the code.
UNSEEN = re.compile(
    r"open|input|environ|getenv|eval|exec|globals|import_module|read_\w+|load|loadtxt|genfromtxt"
)
# `describe` says all that there is to say about these.
PLAIN = int | float | complex | str | bytes | range | np.generic | os.PathLike | None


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
        ends = ((place[a], place[b]) for a, b in value.edges())
        links = sorted({pair if value.is_directed() else tuple(sorted(pair)) for pair in ends})
        marks = ["directed"] if value.is_directed() else []
        return {"nodes": len(value), "graph": digest([describe(list(value)), links, *marks])}
    if isinstance(value, type | FunctionType):
        return value.__name__
    if dataclasses.is_dataclass(value):
        fields = {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
        return {type(value).__name__: describe(fields)}
    return re.sub(r" at 0x\w+", "", str(value) if isinstance(value, os.PathLike) else repr(value))


@cache
def is_our_module(name: str) -> bool:
    """The reproductions are not counted, since they change models just as a user would."""
    return name.startswith(f"{PACKAGE}.") and not name.startswith(f"{PACKAGE}.experiments.")


def is_ours(function: Any) -> bool:
    """Whether a function is the package's own. Its globals tell, even under `functools.wraps`."""
    return is_our_module(getattr(function, "__globals__", {}).get("__name__", ""))


def is_plain(value: Any) -> bool:
    """Whether this is a Python function that numba has no version of."""
    libraries = ("numpy", "numba", "random")
    return isinstance(value, FunctionType) and str(value.__module__).split(".")[0] not in libraries


def is_installed(package: str) -> bool:
    if package == "__main__":
        return False
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package in sys.stdlib_module_names or bool(INSTALLED.intersection(Path(file).parts))


def code_blocks(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_blocks(constant)


def names_in(function: FunctionType) -> list[str]:
    """The globals and attributes that a function mentions."""
    return [name for code in code_blocks(function.__code__) for name in code.co_names]


def used_globals(function: FunctionType) -> dict[str, Any]:
    scope = function.__globals__
    return {name: scope[name] for name in names_in(function) if name in scope}


def used_values(function: FunctionType) -> list[Any]:
    """All that a function takes from outside itself: globals, enclosing variables and defaults."""
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return [*used_globals(function).values(), *cells, *(function.__defaults__ or ())]


@cache
def imports_in(code: CodeType) -> list[str]:
    return [step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME"]


def content_of(value: Any) -> str:
    """A digest of all that is in an array, a table or any other object that pickles."""
    if isinstance(value, pd.DataFrame | pd.Series | pd.Index):
        return digest(describe(value.tolist() if isinstance(value, pd.Index) else value.to_dict()))
    return hashlib.sha256(pickle.dumps(value, protocol=4)).hexdigest()


class Code:
    """A fingerprint of the user's code behind some values, and of all that this code reads.

    It goes by bytecode, which a notebook's functions have too, and which comments don't change.
    `for_compiler` takes in the package's own functions as well, and tells 1 from 1.0.
    """

    def __init__(self, *values: Any, for_compiler: bool = False) -> None:
        self.parts: list[Any] = []
        self.unknown: list[str] = []  # in words: what the code reads that `parts` can't cover
        self.packages: set[str] = set()  # where the code comes from
        self.for_compiler = for_compiler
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

    def read(self, *values: Any) -> None:
        """Add values that the code depends on."""
        for value in values:
            if isinstance(value, np.ndarray) and (self.for_compiler or value.size > LARGE):
                self.parts.append(content_of(value))
                continue
            self.parts.append(value.__name__ if isinstance(value, ModuleType) else describe(value))
            self.visit(value)

    def visit(self, value: Any) -> None:
        """Add what `describe` leaves out of a value: the code and the data that it leads to."""
        if self.for_compiler:
            self.parts.append(type(value).__name__)
        if isinstance(value, PLAIN | np.ndarray | ModuleType) or id(value) in self.seen:
            return
        self.seen[id(value)] = value
        if isinstance(value, FunctionType):
            self.visit_function(value)
        elif isinstance(value, type):
            self.visit_class(value)
        elif isinstance(value, list | tuple | Mapping):
            for item in value.values() if isinstance(value, Mapping) else value:
                self.visit(item)
        elif isinstance(value, set | frozenset):
            self.visit(sorted(value, key=lambda item: repr(describe(item))))
        elif isinstance(value, partial):
            self.read(value.func, value.args, value.keywords)
        elif isinstance(value, MethodType):
            self.read(value.__func__, value.__self__)
        elif isinstance(value, BuiltinFunctionType):  # such as a dictionary's `get`
            if not isinstance(value.__self__, ModuleType | None):
                self.read(value.__self__)
        elif isinstance(value, property):
            self.read(value.fget)
        elif isinstance(value, nx.Graph):  # the user's code may read its attributes
            self.read([*value.nodes.values()], [*value.edges.values()])
        else:
            self.visit_object(value)

    def visit_object(self, value: Any) -> None:
        module = type(value).__module__
        if self.is_users(module, isinstance(value, Rule)):
            self.read(type(value), getattr(value, "__dict__", None))
            self.read(*(getattr(value, name, None) for name in getattr(value, "__slots__", ())))
        elif hasattr(value, "__wrapped__"):  # by numba, functools.cache or staticmethod
            self.visit(value.__wrapped__)
        elif hasattr(value, "__get__"):  # a cached property, or a slot
            self.visit(getattr(value, "func", None))
        elif isinstance(value, mesa.Model) or not module.startswith(f"{PACKAGE}."):
            try:
                self.parts.append(content_of(value))
            except Exception:  # an object may refuse to be pickled in any way that it likes
                self.unknown.append(f"a {type(value).__name__} that can't be compared")

    def visit_function(self, function: FunctionType) -> None:
        homes = function.__module__, function.__globals__.get("__name__")  # a wrapper has two
        if not (any(map(self.is_users, homes)) or (self.for_compiler and is_plain(function))):
            return
        modules = []
        for code in code_blocks(function.__code__):
            constants = [c for c in code.co_consts if not isinstance(c, CodeType)]
            if function.__doc__ and function.__doc__ in constants[:1]:
                constants[0] = None
            self.parts.append([code.co_code.hex(), code.co_names, describe(constants)])
            self.visit(constants)
            modules += [] if is_ours(function) else self.imported_by(code)
        names = names_in(function)
        self.unknown += [f"{n}, in {function.__name__}" for n in names if UNSEEN.fullmatch(n)]
        for value in [*used_values(function), function.__kwdefaults__, *modules]:
            self.read(value)
            if isinstance(value, ModuleType):
                self.visit_module(value, names, [])

    def imported_by(self, code: CodeType) -> list[ModuleType]:
        """The user's modules that a function imports when it runs."""
        modules = []
        for name in imports_in(code):
            try:
                module = importlib.import_module(name)
            except (ImportError, ValueError):  # it is missing, or relative
                self.unknown.append(f"the import of {name or '.'}, in {code.co_name}")
            else:
                modules += [module] if self.is_users(name) else []
        return modules

    def visit_module(self, module: ModuleType, names: list[str], above: list[ModuleType]) -> None:
        """Add those attributes of a module, and of the modules in it, that a function mentions."""
        package = module.__name__.partition(".")[0]
        if module in above or package in sys.stdlib_module_names or package == "numpy":
            return
        is_users = self.is_users(module.__name__)
        for value in (vars(module)[name] for name in names if name in vars(module)):
            if is_users or isinstance(value, PLAIN | np.ndarray | tuple):
                self.read(value)
            if isinstance(value, ModuleType):
                self.visit_module(value, names, [*above, module])

    def visit_class(self, kind: type) -> None:
        if not self.is_users(kind.__module__, issubclass(kind, Rule | mesa.Model | mesa.Agent)):
            return
        self.read(*kind.__bases__)
        for name, value in sorted(vars(kind).items()):
            if isinstance(value, FunctionType) or not name.startswith("__"):
                self.read(name, value)
