"""From a grid of parameters to its cells, each checked by building its model."""

import itertools
import math
import numbers
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

from signaling_games.fingerprint import describe, digest
from signaling_games.model.base import SignalingModel
from signaling_games.networks.files import read_network
from signaling_games.parameters import Parameters, as_name

Grid = Mapping[str, Any] | Sequence[Mapping[str, Any]]

MAX_RUNS = 10_000_000
NO_EFFECT = ("engine", "rounds_per_step")  # on the results, and so on the seeds
DIMENSIONS = {"state_probs": 1, "payoff": 2}  # these are never a single number
ONE_VALUE = str | np.ndarray | nx.Graph | Mapping  # though they can be iterated
AXES = (
    " (in a sweep, a list is an axis and an array is one value: write list(array) for an axis,"
    " and [[0, 0.3]] for one value that is a list)"
)


@dataclass(frozen=True)
class Cell:
    """One combination of parameters."""

    keywords: dict[str, Any]  # for the model
    labels: dict[str, Any]  # the same for the table: numbers and text
    name: str  # a digest of the values
    stream: str  # the same, of those that matter to the results

    def seed(self, sweep_seed: int, run: int) -> int:
        """48 bits, which pass unharmed through a float."""
        return int(digest([sweep_seed, self.stream, run])[:12], 16)


def make_cells(
    model: type[SignalingModel], grid: Grid, runs: int, check: Callable[[SignalingModel], Any]
) -> list[Cell]:
    """The cells in order, the last axis fastest. `check` may refuse a cell's new model."""
    grids = [grid] if isinstance(grid, Mapping) else grid
    if not (isinstance(grids, Sequence) and grids and all(isinstance(g, Mapping) for g in grids)):
        raise ValueError(
            "parameters must be a dict, such as {'n_states': [2, 3]}, or a list of dicts,"
            f" not {grid!r:.60}"
        )
    axes = [{name: axis(name, values) for name, values in one.items()} for one in grids]
    total = runs * sum(math.prod(map(len, one.values())) for one in axes)
    if total > MAX_RUNS:
        raise ValueError(f"the sweep would have {total:,} runs and the limit is {MAX_RUNS:,}")
    files: dict[Path, nx.Graph] = {}
    cells: dict[str, Cell] = {}
    for one in axes:
        for values in itertools.product(*one.values()):
            cell = make_cell(model, dict(zip(one, values, strict=True)), files, check)
            if cells.setdefault(cell.name, cell) is not cell:
                raise ValueError(f"the grid has {in_words(cell.labels)} twice; use runs to repeat")
    return list(cells.values())


def axis(name: str, values: Any) -> Sequence[Any]:
    """The values that one parameter takes."""
    if name in ("seed", "rng", "rounds", "runs"):
        own = "seed=, and runs= for how many seeds" if name in ("seed", "rng") else f"{name}="
        raise ValueError(f"{name} is not a parameter of the grid; give the sweep {own}")
    if isinstance(values, ONE_VALUE) or not isinstance(values, Iterable):
        return [values]
    if isinstance(values, set | frozenset):
        values = sorted(values, key=repr)
    values = list(itertools.islice(values, MAX_RUNS + 1))
    if not values:
        raise ValueError(f"{name} has no values")
    return [values] if dimensions(values) == DIMENSIONS.get(name, -1) else values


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
    check: Callable[[SignalingModel], Any],
) -> Cell:
    labels = {name: label(value) for name, value in given.items()}
    keywords = dict(given)
    try:
        if path := network_file(model, given.get("network")):
            if path not in files:  # read once: workers need no copy, and a later edit can't count
                files[path] = read_network(path)
            keywords["network"] = files[path]
        check(sample := model(**keywords, seed=0))
    except ValueError as error:
        mixed_up = any(
            name in str(error) and (isinstance(value, np.ndarray) or name in DIMENSIONS)
            for name, value in given.items()
        )
        raise ValueError(f"with {in_words(labels)}: {error}{AXES * mixed_up}") from None
    for name, spec in sample.declared().items():  # so that 3, 3.0 and "3" are one value
        if name in keywords and spec.kind is not object:
            keywords[name] = labels[name] = spec.read(name, keywords[name])
    values = {
        name: labels[name] if dimensions(value) in (1, 2) else describe(value)
        for name, value in keywords.items()
    }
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
