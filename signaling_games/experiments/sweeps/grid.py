"""From a grid of parameters to its cells, each checked by building its model."""

import itertools
import math
import numbers
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from signaling_games.fingerprint import Code, describe, digest
from signaling_games.learning_rules import RULES
from signaling_games.model.base import SignalingModel
from signaling_games.model.setup import RECEIVER
from signaling_games.networks.generators import read_and_warn
from signaling_games.parameters import Parameters, as_name

Grid = Mapping[str, Any] | Sequence[Mapping[str, Any]]
Check = Callable[[SignalingModel, Mapping[str, Any]], None]  # of a new model and its parameters

MAX_RUNS = 10_000_000
NO_EFFECT = ("engine", "threads", "rounds_per_step")  # on the results, and so on the seeds
DIMENSIONS = {
    "state_probs": 1,
    "payoff": 2,
    "sender_payoff": 2,
    "receiver_payoff": 2,
    "first_convention": 1,
    "committed_convention": 1,
}  # a list of this depth is one value
NEVER_A_NUMBER = (*DIMENSIONS, "views")
NEVER_A_LIST = ("noise", "rule", "receiver_rule", "second_rule", "network")
ONE_VALUE = str | nx.Graph | Mapping  # though they can be iterated
AXES = " (in a sweep, a list is an axis: write [[0, 0.3]] for one value that is a list)"


@dataclass(frozen=True)
class Cell:
    """One combination of parameters."""

    keywords: dict[str, Any]  # for the model
    labels: dict[str, Any]  # the same for the table: numbers and text
    name: str  # a digest of the values
    stream: str  # the same, of those that matter to the results
    repeat: int | None = None  # how often it came before, in a design that repeats a combination

    def seed(self, sweep_seed: int, run: int) -> int:
        """48 bits, which pass unharmed through a float."""
        return int(digest([sweep_seed, self.stream, run])[:12], 16)

    def repeated(self, repeat: int) -> "Cell":
        """This combination after it came so often before. Each time has runs of its own."""
        if repeat == 0:
            return replace(self, repeat=0)
        name, stream = digest([self.name, repeat]), digest([self.stream, repeat])
        return replace(self, name=name, stream=stream, repeat=repeat)


def make_cells(model: type[SignalingModel], grid: Grid, runs: int, check: Check) -> list[Cell]:
    """The cells in order, the last axis fastest. `check` may refuse a cell's new model."""
    grids = [grid] if isinstance(grid, Mapping) else grid
    if not (isinstance(grids, Sequence) and grids and all(isinstance(g, Mapping) for g in grids)):
        raise ValueError(
            "parameters must be a dict, such as {'n_states': [2, 3]}, or a list of dicts,"
            f" not {grid!r:.60}"
        )
    axes = [{name: axis(model, name, values) for name, values in one.items()} for one in grids]
    total = runs * sum(math.prod(map(len, one.values())) for one in axes)
    if total > MAX_RUNS:
        raise ValueError(f"the sweep would have {total:,} runs and the limit is {MAX_RUNS:,}")
    files: dict[Path, nx.Graph] = {}
    cells: list[Cell] = []
    for one in axes:
        in_grid: dict[str, Cell] = {}
        for values in itertools.product(*one.values()):
            cell = make_cell(model, dict(zip(one, values, strict=True)), files, check)
            if in_grid.setdefault(cell.name, cell) is not cell:
                refuse_namesakes(cell, in_grid[cell.name])
                raise ValueError(f"the grid has {in_words(cell.labels)} twice; use runs to repeat")
        cells += in_grid.values()
    return with_repeats(cells)


def with_repeats(cells: list[Cell]) -> list[Cell]:
    """The cells, numbered if a combination is in more than one grid of a design."""
    first = {cell.name: cell for cell in reversed(cells)}
    if len(first) == len(cells):
        return cells
    count: Counter[str] = Counter()
    numbered = []
    for cell in cells:
        if count[cell.name]:
            refuse_namesakes(cell, first[cell.name])
        numbered.append(cell.repeated(count[cell.name]))
        count[cell.name] += 1
    return numbered


def refuse_namesakes(cell: Cell, namesake: Cell) -> None:
    if code_of(cell) != code_of(namesake):
        raise ValueError(
            f"two different values would both be {in_words(cell.labels)} in the table;"
            " give each a name of its own"
        )


def code_of(cell: Cell) -> list[Any]:
    return Code(*(cell.keywords[name] for name in sorted(cell.keywords))).parts


def axis(model: type[SignalingModel], name: str, values: Any) -> Sequence[Any]:
    """The values that one parameter takes."""
    if name in ("seed", "rng", "rounds", "runs"):
        own = "seed=, and runs= for how many seeds" if name in ("seed", "rng") else f"{name}="
        raise ValueError(f"{name} is not a parameter of the grid; give the sweep {own}")
    if isinstance(values, pd.DataFrame):  # which would be iterated as its columns' names
        values = values.to_numpy()
    if isinstance(values, np.ndarray) and not is_axis(model, name, values):
        return [values]
    if isinstance(values, ONE_VALUE) or not isinstance(values, Iterable):
        return [values]
    if isinstance(values, set | frozenset):
        values = sorted(values, key=repr)
    values = list(itertools.islice(values, MAX_RUNS + 1))
    if not values:
        raise ValueError(f"{name} has no values")
    if name == "stages" and callable(values[0]):
        return [values]
    return [values] if dimensions(values) == DIMENSIONS.get(name, -1) else values


def is_axis(model: type[SignalingModel], name: str, array: np.ndarray) -> bool:
    """Whether an array lists a parameter's values, or is one. What could be both is refused."""
    if array.ndim != 1 or array.size == 1 or name in NEVER_A_NUMBER:
        return False
    spec = model.Settings.declared().get(name)
    of_a_rule = any(name.removeprefix(RECEIVER) in rule.declared() for rule in RULES.values())
    if name in NEVER_A_LIST or of_a_rule or (spec and spec.kind is not object):
        return True
    raise ValueError(
        f"an array could be one value of {name}, or an axis of {len(array)}; write [array] for"
        " one value, or list(array) for an axis"
    )


def dimensions(value: Any) -> float:
    """0 for a number, 1 for a list of numbers, 2 for a table, and NaN for anything else."""
    if isinstance(value, list | tuple | np.ndarray) and np.iterable(value):
        inner = {dimensions(item) for item in value}
        return 1 + inner.pop() if len(inner) == 1 else math.nan
    return 0 if isinstance(value, numbers.Real) else math.nan


def make_cell(
    model: type[SignalingModel],
    given: dict[str, Any],
    files: dict[Path, nx.Graph],
    check: Check,
) -> Cell:
    labels = {name: label(value) for name, value in given.items()}
    keywords = dict(given)
    try:
        if path := network_file(model, given.get("network")):
            if path not in files:  # read once: workers need no copy, and a later edit can't count
                files[path] = read_and_warn(path)
            keywords["network"] = files[path]
        check(sample := model(**keywords, seed=0), keywords)
    except ValueError as error:
        mixed_up = any(name in str(error) for name in given if name in NEVER_A_NUMBER)
        raise ValueError(f"with {in_words(labels)}: {error}{AXES * mixed_up}") from None
    for name, spec in sample.declared().items():  # so that 3, 3.0 and "3" are one value
        if name in keywords and spec.kind is not object:
            keywords[name] = labels[name] = spec.read(name, keywords[name])
    values = {
        name: labels[name] if dimensions(value) in (1, 2) else describe(value)
        for name, value in keywords.items()
    }
    if getattr(sample, "partners", None) == "weighted" and "network" in keywords:
        weights = digest(sample.visits.weights.tolist())
        values["network"] = [values["network"], weights]
        if isinstance(given["network"], nx.Graph):
            labels["network"] += f", weights {weights[:8]}"
    stream = digest({name: value for name, value in values.items() if name not in NO_EFFECT})
    return Cell(keywords, labels, digest(values), stream)


def network_file(model: type[SignalingModel], network: Any, home: str | Path = "") -> Path | None:
    """The file that a `network` stands for, if it is a path from the folder `home`."""
    spec = model.Settings.declared().get("network")
    if spec is None or not isinstance(network, str | os.PathLike):
        return None
    if as_name(network) in spec.choices:
        return None
    path = home / Path(network).expanduser()
    return path if path.is_file() else None


def label(value: Any) -> Any:
    """A value as one cell of a table. A list or table becomes text that a model can read."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or isinstance(value, int | float | str):
        return value
    if dimensions(value) in (1, 2):
        rows = [value] if dimensions(value) == 1 else value
        return "; ".join(", ".join(map(str, describe(row))) for row in rows)
    if isinstance(value, nx.Graph):
        return f"{value.name or 'graph'} ({len(value)} nodes, {describe(value)['graph'][:8]})"
    if isinstance(value, Parameters):
        fields = {name: label(field) for name, field in value.values().items()}
        return f"{type(value).__name__}({in_words(fields)})"
    return str(describe(value))


def in_words(labels: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in labels.items()) or "the defaults"
