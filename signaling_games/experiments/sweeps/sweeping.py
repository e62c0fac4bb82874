"""`sweep`, and `read_sweep` for its folder."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, nullcontext
from dataclasses import replace
from typing import Any

import pandas as pd

from signaling_games.experiments.parallel import Failure, as_finished, keeping, progress_bar
from signaling_games.experiments.pools import Pool, open_pool, sent_whole
from signaling_games.experiments.sweeps.folder import Folder
from signaling_games.experiments.sweeps.grid import MAX_RUNS, Cell, Grid, in_words, make_cells
from signaling_games.experiments.sweeps.record import settings_of
from signaling_games.experiments.sweeps.results import Results
from signaling_games.experiments.sweeps.runs import Plan
from signaling_games.fingerprint import Code
from signaling_games.model.base import ROUNDS_TO_PLAY, SignalingModel
from signaling_games.model.seeds import read_seed
from signaling_games.parameters import Parameter

RUNS = Parameter(1, "Runs of each combination of parameters.", int, 1, MAX_RUNS)
CHECK_EVERY = Parameter(None, "Rounds between two tests of until.", int, 1, ROUNDS_TO_PLAY.high)
SAME_INPUTS = Parameter(False, "What the code reads from outside is as it was.", bool)
FAILURES_SHOWN = 5


def sweep(
    model: type[SignalingModel],
    parameters: Grid | None = None,
    *,
    rounds: int,
    runs: int = 1,
    seed: int = 0,
    curves: Iterable[int] | None = None,
    until: str | Callable[[Any], bool] | None = None,
    check_every: int | None = None,
    extra: Callable[[Any], Mapping[str, Any]] | None = None,
    workers: int | None = None,
    client: Any = None,
    out: str | os.PathLike[str] | None = None,
    same_inputs: bool = False,
    progress: bool | str = True,
) -> pd.DataFrame:
    """Play `runs` runs of every combination of `parameters`, and return a row for each run.

    A row holds the parameters, `run`, `seed` and the measures that
    `model(**parameters, seed=row.seed)` has after `advance(row["round"])`.

    Args:
        model: a model's class, such as `LewisModel`.
        parameters: a value or a list of values for each keyword; or a list of such grids.
            A combination that is in several of them adds the column `repeat`.
        rounds: the length of a run.
        runs: how many runs each combination gets.
        seed: with a run's own parameters and number, it decides the run's seed.
        curves: further rounds that get a row. Adds the columns `final`, true in a run's last row,
            and `recent_success`, observed since the row before.
        until: ends a run early: "signaling_system", "expected_success > 0.99" or a function of
            the model. Adds the column `converged`.
        check_every: rounds between two tests of `until`; by default `rounds_per_step`.
        extra: a function of the finished model, which returns a dict of further columns.
        workers: processes to use; by default one a core. With 1, all happens in this process.
        client: a Dask client or a scheduler's address, in place of `workers`.
        out: a folder that gets the rows as they come. The same call resumes from it.
        same_inputs: your word that the files and the like which your code reads are unchanged.
        progress: whether to show a bar on stderr, or its title.

    A run that fails has no row. It is named in a warning and in `table.attrs["failures"]`.
    Without `out`, Ctrl-C has the table so far in its attribute `finished`.
    """
    runs = RUNS.read("runs", runs)
    plan = make_plan(model, rounds, seed, curves, until, check_every, extra)
    cells = make_cells(model, {} if parameters is None else parameters, runs, plan.check)
    code = Code(model, until, extra, *(c.keywords for c in sorted(cells, key=lambda c: c.name)))
    labels = {cell.name: cell.labels for cell in cells}
    total = len(cells) * runs
    folder = None if out is None else Folder(out)
    record = {"settings": settings_of(plan, code), "runs": runs, "cells": labels}
    if SAME_INPUTS.read("same_inputs", same_inputs):
        if folder is None:
            raise ValueError("same_inputs is for resuming from out, which is not given")
    elif folder and code.unknown:
        folder.doubt(code.unknown)

    with (
        closing(open_pool(workers, client)) as pool,
        folder.claimed(record) if folder else nullcontext(),
        sent_whole(code.loose_modules()),
    ):
        results = Results(labels, folder)
        tasks = remaining(plan, cells, runs, results.done())
        if folder and tasks:
            folder.warn_of_upgrades()
        with (
            progress_bar(progress, total, initial=total - len(tasks)) as bar,
            nullcontext() if folder else keeping(lambda: results.table(runs)),
        ):
            failures = play_all(plan, tasks, pool, results, bar)
    table = results.table(runs)
    table.attrs["failures"] = failures
    if failures:
        report(failures, total)
    return table


def read_sweep(out: str | os.PathLike[str]) -> pd.DataFrame:
    """The table in a sweep's folder, also while it runs. Warns if runs are still missing."""
    folder = Folder(out)
    record = folder.record = folder.read_record()
    results = Results(record["cells"], folder)
    done, total = len(results.done()), len(record["cells"]) * record["runs"]
    if done < total:
        warnings.warn(f"{folder.path} holds only {done:,} of its {total:,} runs.", stacklevel=2)
    return results.table(record["runs"])


def make_plan(
    model: Any, rounds: Any, seed: Any, curves: Any, until: Any, check_every: Any, extra: Any
) -> Plan:
    if not (isinstance(model, type) and issubclass(model, SignalingModel)):
        raise ValueError(f"model must be a model's class, such as LewisModel, not {model!r:.60}")
    rounds = ROUNDS_TO_PLAY.read("rounds", rounds)
    if curves is not None:
        if isinstance(curves, str) or not isinstance(curves, Iterable):
            raise ValueError(f"curves must list rounds, such as [10, 100], not {curves!r:.60}")
        stop = replace(ROUNDS_TO_PLAY, high=rounds)
        curves = tuple(sorted({stop.read("each round in curves", value) for value in curves}))
    if not (until is None or isinstance(until, str) or callable(until)):
        raise ValueError(f"until must be text or a function of the model, not {until!r:.60}")
    if until is None and check_every is not None:
        raise ValueError("check_every says how often to test until, which is not given")
    if not (extra is None or callable(extra)):
        raise ValueError(f"extra must be a function of the model, not {extra!r:.60}")
    if seed is None:
        raise ValueError("seed must be a whole number, so that the sweep can be repeated")
    every = CHECK_EVERY.read("check_every", check_every)
    return Plan(model, rounds, read_seed(seed, None), curves, until, every, extra)


def remaining(
    plan: Plan, cells: list[Cell], runs: int, done: set[tuple[str, int]]
) -> list[tuple[Cell, int]]:
    """The runs still to do. Every cell gets its first run before any gets its second."""
    ready = []
    for cell in cells:
        if any((cell.name, run) not in done for run in range(runs)):
            # Compiling here leaves the code on disk for the workers, and any warning comes once.
            if plan.model(**cell.keywords, seed=0).prepare() == "agents":
                cell = replace(cell, keywords=cell.keywords | {"engine": "agents"})
            ready.append(cell)
    return [(cell, run) for run in range(runs) for cell in ready if (cell.name, run) not in done]


def play_all(
    plan: Plan, tasks: list[tuple[Cell, int]], pool: Pool, results: Results, bar: Any
) -> list[dict[str, Any]]:
    """Add the tasks' rows to `results`, and return the failures."""
    failures = {}
    try:
        for batch in as_finished(plan, tasks, pool):
            rows = []
            for index, result in batch:
                if not isinstance(result, Failure):
                    rows += result
                    continue
                cell, run = tasks[index]
                which = {"run": run, "seed": cell.seed(plan.seed, run)}
                failures[index] = {"parameters": cell.labels, **which, **vars(result)}
                if len(failures) == 1 and not bar.disable:  # now, not at the end of the week
                    bar.write(f"A run failed: {failure_line(failures[index])}", sys.stderr)
                bar.set_postfix(failed=len(failures), refresh=False)
            results.add(rows)
            bar.update(len(batch))
    finally:
        results.save()
    return [failures[index] for index in sorted(failures)]


def failure_line(failure: dict[str, Any]) -> str:
    which = failure["parameters"] | {"run": failure["run"], "seed": failure["seed"]}
    return f"{in_words(which)}: {failure['error']}"


def report(failures: list[dict[str, Any]], total: int) -> None:
    if len(failures) == total:
        error = RuntimeError(f"every run failed, the first with {failure_line(failures[0])}")
        error.add_note(failures[0]["traceback"])
        raise error
    lines = "".join(f"\n  {failure_line(failure)}" for failure in failures[:FAILURES_SHOWN])
    more = "\n  and more, in table.attrs['failures']" * (len(failures) > FAILURES_SHOWN)
    warnings.warn(
        f"{len(failures):,} of {total:,} runs failed and have no row:{lines}{more}",
        RuntimeWarning,
        stacklevel=3,
    )
