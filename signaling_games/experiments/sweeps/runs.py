"""One run of a sweep, from its seed to its rows."""

import gc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa

from signaling_games.experiments.playing import (
    advance_to,
    counted_from,
    has_ended,
    measures_from,
    refuse_part_steps,
    refuse_shared_columns,
)
from signaling_games.experiments.sweeps.grid import Cell
from signaling_games.experiments.sweeps.until import Until
from signaling_games.fingerprint import PLAIN
from signaling_games.model.base import SignalingModel
from signaling_games.model.setup import Setup
from signaling_games.overrides import is_built_in

LARGE_BYTES = 2_000_000
SMALL_CELLS = 5_000  # numbers in a model whose setup is kept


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
        model = self.build(cell, seed)
        if sum(side.memory.nbytes for side in model.sides().values()) > LARGE_BYTES:
            gc.collect()  # earlier models hold cycles, and Python's collector ignores their size
        which = {"cell": cell.name, "run": run, "seed": seed}
        if cell.repeat is not None:
            which["repeat"] = cell.repeat
        rows = [which | row for row in self.play(model)]
        if self.extra is not None:
            with counted_from(model, 0):
                rows[-1] |= checked(self.extra(model), {*rows[-1], *cell.labels})
        return rows

    def build(self, cell: Cell, seed: int) -> SignalingModel:
        """A run's model. Checking its keywords and collecting round 0 are a third of a small run.

        So a cell's runs share one setup and collect nothing, where no user's code could tell.
        """
        kind: Any = self.model
        given = [self.until, self.extra, *cell.keywords.values()]
        is_ours = is_built_in(kind) and all(isinstance(value, PLAIN) for value in given)
        setup = small_setup(kind, **cell.keywords) if is_ours else None
        if setup is None:
            return kind(**cell.keywords, seed=seed)
        model = kind.__new__(kind)
        model.assemble({"seed": seed}, setup)
        return model

    def play(self, model: SignalingModel) -> list[dict[str, Any]]:
        """Play a run, and return its measures at each round in `curves` and at its end."""
        until = None if self.until is None else Until(self.until, model)
        every = self.check_every or model.settings.rounds_per_step
        rows, before = [], model.score.copy()
        for stop in sorted({*(self.curves or ()), self.rounds}):
            converged = self.play_to(model, stop, until, every)
            ended = converged or stop == self.rounds or has_ended(model)
            row = measures_from(model, 0)
            if self.curves is not None:
                row["recent_success"] = measures_from(model, before)["success"]
                row["final"] = ended
                before = model.score.copy()
            if until is not None:
                row["converged"] = converged
            rows.append(row)
            if ended:
                break
        return rows

    def play_to(self, model: SignalingModel, stop: int, until: Until | None, every: int) -> bool:
        """Play up to a round, or until the run has converged. Returns whether it has."""
        if until is None:
            advance_to(model, stop)
            return False
        while model.round < stop and not has_ended(model):
            next_check = min(model.round - model.round % every + every, self.rounds)
            advance_to(model, min(stop, next_check))
            if (model.round >= next_check or has_ended(model)) and until.holds():
                return True
        return False

    def check(self, model: SignalingModel, parameters: Mapping[str, Any]) -> None:
        """Refuse a cell's new model if its runs could not follow this plan."""
        refuse_part_steps(model, "rounds", self.rounds)
        refuse_part_steps(model, "curves", *self.curves or ())
        refuse_part_steps(model, "check_every", self.check_every or 0)
        if isinstance(self.until, str):
            Until(self.until, model).holds()
        ours = ["cell", "run", "seed", "repeat"]
        ours += ["recent_success", "final"] * (self.curves is not None)
        ours += ["converged"] * (self.until is not None)
        refuse_shared_columns(*ours, *parameters, *model.measures())


@lru_cache(maxsize=1000, typed=True)
def small_setup(kind: Any, /, **keywords: Any) -> Setup | None:
    """The setup of these keywords, or None if it is too large to keep."""
    setup = kind.resolve(**keywords)
    return setup if kind.size_of(setup).cells <= SMALL_CELLS else None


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
