"""`signaling-games sweep`: the sweep in a TOML file."""

import codecs
import io
import itertools
import logging
import math
import sys
import tomllib
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from signaling_games.analysis.convergence import convergence_times
from signaling_games.analysis.sweep_tables import run_ends, varied_parameters
from signaling_games.cli.arguments import MODELS
from signaling_games.cli.lookup import built_in_model, find_model
from signaling_games.experiments.sweeps import sweep
from signaling_games.experiments.sweeps.folder import replace_file
from signaling_games.experiments.sweeps.grid import network_file
from signaling_games.model.base import SignalingModel
from signaling_games.networks.files import reading
from signaling_games.parameters import refuse_unknown
from signaling_games.tables import write_csv

KEYS = ("model", "parameters", "rounds", "runs", "seed", "curves", "until", "check_every")
PLACES = ("out", "workers", "client")
SUMMARY = ("expected_success", "signaling_system", "unseen_success", "regions", "converged")
OF_CONFLICT = ("deception", "expected_sender_payoff", "expected_receiver_payoff")


def main(options: Namespace) -> int:
    settings = read_file(options.file)
    name = settings.pop("model", "network")
    model = find_model(options.model) if options.model is not None else built_in_model(name)
    home = options.file.parent
    out = options.out or home / Path(str(settings.get("out", options.file.stem))).expanduser()
    if options.workers is not None or options.client is not None:
        settings |= {"workers": options.workers, "client": options.client}
    if options.runs is not None:
        settings["runs"] = options.runs
    grids = settings.get("parameters", {})
    for grid in grids if isinstance(grids, list) else [grids]:
        if isinstance(grid, dict) and "network" in grid:
            grid["network"] = located(grid["network"], model, home)

    reading.logger.addHandler(logging.StreamHandler())  # how each network file was understood
    reading.logger.setLevel(logging.INFO)
    try:
        table = sweep(
            model,
            **settings | {"out": out},
            same_inputs=options.same_inputs,
            progress=not options.quiet,
        )
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Finished runs are in {out}, and the same command resumes.")
        raise
    path = save_table(table, out)
    print(f"{summary(table, model)}\n\n{len(table):,} rows are in {path}")
    sys.stdout.flush()
    return 1 if table.attrs["failures"] else 0


def read_file(path: Path) -> dict[str, Any]:
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{path} is not valid TOML: {error}") from None
    try:
        refuse_unknown("setting", settings, [*KEYS, *PLACES])
    except ValueError as error:
        raise ValueError(f"{path}: {error}. A model's own go under [parameters]") from None
    if "rounds" not in settings:
        raise ValueError(f"{path} needs a line such as `rounds = 10_000`, above [parameters]")
    return settings


def located(network: Any, model: type[SignalingModel], home: Path) -> Any:
    """The networks, with the paths among them taken from the TOML file's folder."""
    if isinstance(network, list):
        return [located(one, model, home) for one in network]
    return network_file(model, network, home) or network


def summary(table: pd.DataFrame, model: type[SignalingModel]) -> str:
    """For each combination, the mean of the main measures, and how soon its runs converged."""
    varied = varied_parameters(table)
    groups = run_ends(table).groupby(varied or (lambda _: ""), sort=False, dropna=False)
    usual = (*SUMMARY, *OF_CONFLICT) if "common_interest" in table else SUMMARY
    shown = [name for name in (*usual, *own_measures(table, model)) if name in table]
    means = groups[shown].mean().astype(float).round(4)
    means.insert(0, "runs", groups.size())
    means = means.reset_index(drop=not varied)
    if "converged" in table:
        times = convergence_times(table)[["median", "low", "high"]].to_numpy()
        means["median round (95% interval)"] = [rounds_in_words(*row) for row in times]
    return means.to_string(index=False, max_rows=40, na_rep="-")


def own_measures(table: pd.DataFrame, model: type[SignalingModel]) -> list[str]:
    """The columns of numbers that a user's model adds to those of the built-in one."""
    built_in = next(
        (kind for kind in map(built_in_model, MODELS) if issubclass(model, kind)), model
    )
    if built_in is model:
        return []
    usual = {*built_in().measures(), *SUMMARY, "recent_success", "final"}
    measures = table.loc[:, "round":].select_dtypes(["number", "bool"])
    return [name for name in measures if name not in usual]


def rounds_in_words(median: float, low: float, high: float) -> str:
    interval = f"at least {low:,.0f}" if math.isinf(high) else f"{low:,.0f} to {high:,.0f}"
    return f"{'not reached' if math.isinf(median) else format(median, ',.0f')} ({interval})"


def save_table(table: pd.DataFrame, folder: Path) -> Path:
    """Write results.csv, or results-2.csv if that one is open in Excel or would lose a line."""
    content = io.BytesIO()
    write_csv(table, content)
    lines = lines_of(content.getvalue())
    for number in itertools.count(1):
        path = folder / ("results.csv" if number == 1 else f"results-{number}.csv")
        if not path.exists():
            break
        with suppress(PermissionError, IsADirectoryError):
            if lines_of(path.read_bytes()) <= lines:
                replace_file(path, content.getvalue())
                return path
    replace_file(path, content.getvalue())
    return path


def lines_of(csv: bytes) -> set[bytes]:
    return set(csv.removeprefix(codecs.BOM_UTF8).splitlines())
