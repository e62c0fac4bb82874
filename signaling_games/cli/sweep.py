"""`signaling-games sweep`: the sweep in a TOML file."""

import io
import itertools
import logging
import sys
import tomllib
from argparse import Namespace
from pathlib import Path
from typing import Any

import pandas as pd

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


def main(options: Namespace) -> int:
    settings = read_file(options.file)
    name = settings.pop("model", "network")
    model = find_model(options.model) if options.model else built_in_model(name)
    home = options.file.parent
    out = options.out or home / Path(str(settings.get("out", options.file.stem))).expanduser()
    if options.workers or options.client:
        settings |= {"workers": options.workers, "client": options.client}
    if options.runs:
        settings["runs"] = options.runs
    grids = settings.get("parameters", {})
    for grid in grids if isinstance(grids, list) else [grids]:
        if isinstance(grid, dict) and "network" in grid:
            grid["network"] = located(grid["network"], model, home)

    reading.logger.addHandler(logging.StreamHandler())  # how each network file was understood
    reading.logger.setLevel(logging.INFO)
    try:
        table = sweep(model, **settings | {"out": out}, progress=not options.quiet)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Finished runs are in {out}, and the same command resumes.")
        raise
    print(summary(table))
    print(f"\n{len(table):,} rows are in {save_table(table, out)}")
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


def summary(table: pd.DataFrame) -> str:
    """The mean of the main measures over each combination's runs."""
    last = table[table["final"]] if "final" in table else table
    parameters = list(table.columns[: table.columns.get_loc("run")])
    varied = [name for name in parameters if table[name].nunique(dropna=False) > 1]
    groups = last.groupby(varied or (lambda _: ""), sort=False, dropna=False)
    means = groups[[name for name in SUMMARY if name in table]].mean().round(4)
    means.insert(0, "runs", groups.size())
    return means.reset_index(drop=not varied).to_string(index=False, max_rows=40, na_rep="-")


def save_table(table: pd.DataFrame, folder: Path) -> Path:
    """Write results.csv, or results-2.csv if that would lose a line of the file that is there."""
    content = io.BytesIO()
    write_csv(table, content)
    lines = set(content.getvalue().splitlines())
    paths = (folder / f"results{f'-{n}' * (n > 1)}.csv" for n in itertools.count(1))
    path = next(p for p in paths if not p.exists() or lines.issuperset(p.read_bytes().splitlines()))
    replace_file(path, content.getvalue())
    return path
