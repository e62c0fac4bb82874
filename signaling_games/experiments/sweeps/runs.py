"""One run of a sweep, from its seed to its rows."""

import gc
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from signaling_games.experiments.sweeps.grid import Cell
from signaling_games.model.base import SignalingModel
from signaling_games.parameters import refuse_unknown

COMPARISONS = {">=": operator.ge, "<=": operator.le, "==": operator.eq}
COMPARISONS |= {">": operator.gt, "<": operator.lt}
LARGE_BYTES = 2_000_000


@dataclass(frozen=True)
class Plan:
    """What every run of a sweep does. The fields are the arguments of `sweep`."""

    model: type[SignalingModel]
    rounds: int
    seed: int
    curves: tuple[int, ...] | None
    until: str | Callable[[Any], bool] | None
    check_every: int | None
    extra: Callable[[Any], Mapping[str, Any]] | None

    def __call__(self, task: tuple[Cell, int]) -> list[dict[str, Any]]:
        """The rows of a cell's run with this number."""
        cell, run = task
        seed = cell.seed(self.seed, run)
        model = self.model(**cell.keywords, seed=seed)
        if sum(side.memory.nbytes for side in model.sides().values()) > LARGE_BYTES:
            gc.collect()  # earlier models hold cycles, and Python's collector ignores their size
        rows: list[dict[str, Any]] = []
        before = model.score.copy()
        for stop in sorted({*(self.curves or ()), self.rounds}):
            converged = self.play_to(model, stop)
            row = {"cell": cell.name, "run": run, "seed": seed, **model.measures_since(0)}
            if self.curves is not None:
                row["recent_success"] = model.measures_since(before)["success"]
                row["final"] = converged or stop == self.rounds
                before = model.score.copy()
            if self.until is not None:
                row["converged"] = converged
            rows.append(row)
            if converged:
                break
        if self.extra is not None:
            model.score_before[:] = 0
            rows[-1] |= checked(self.extra(model), {*rows[-1], *cell.labels})
        return rows

    def check(self, model: SignalingModel) -> None:
        """Refuse a model that lacks the measure in `until`."""
        if isinstance(self.until, str):
            condition(self.until)(model)

    def play_to(self, model: SignalingModel, stop: int) -> bool:
        """Play up to a round, or until the run has converged. Returns whether it has."""
        if self.until is None:
            model.play(stop - model.round)
            return False
        holds = condition(self.until) if isinstance(self.until, str) else self.until
        every = self.check_every or model.settings.rounds_per_step
        while model.round < stop:
            last_check = model.round - model.round % every
            model.play(min(stop, last_check + every) - model.round)
            if (model.round % every == 0 or model.round == self.rounds) and holds(model):
                return True
        return False


def condition(text: str) -> Callable[[SignalingModel], bool]:
    """A test of a model, from "signaling_system" or "expected_success > 0.99"."""
    found = re.fullmatch(r"\s*(\w+)\s*(?:([<>]=?|==)\s*(-?\d*\.?\d+(?:e-?\d+)?)\s*)?", text)
    if not found:
        raise ValueError(
            "until must be a measure, such as 'signaling_system', or a comparison, such as"
            f" 'expected_success > 0.99', not {text!r:.60}"
        )
    name, sign, number = found.groups()

    def holds(model: SignalingModel) -> bool:
        measures = model.measures()
        refuse_unknown("measure in until", [name], measures)
        if sign:
            return bool(COMPARISONS[sign](measures[name], float(number)))
        if not isinstance(measures[name], bool | np.bool_):
            raise ValueError(f"{name} is a number, so until must compare it: '{name} > 0.9'")
        return bool(measures[name])

    return holds


def checked(results: Any, taken: set[str]) -> dict[str, Any]:
    """What `extra` returned, as values that a Parquet file can hold."""
    if not isinstance(results, Mapping):
        raise ValueError(f"extra must return a dict, such as {{'name': 1}}, not {results!r:.60}")
    plain = {}
    for name, value in results.items():
        if name in taken or not isinstance(name, str):
            raise ValueError(f"extra returned {name!r}, which must be a name new to the table")
        try:
            value = value.tolist() if isinstance(value, np.ndarray) else value
            plain[name] = pa.scalar(value).as_py()
        except (pa.ArrowException, OverflowError):
            raise ValueError(
                f"extra returned {value!r:.60} as {name}, and a table holds only numbers, text"
                " and lists of them"
            ) from None
    return plain
