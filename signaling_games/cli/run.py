"""`signaling-games run`: one model, its summary and its files."""

import shutil
import textwrap
from argparse import Namespace
from typing import Any

import numpy as np
import pandas as pd

from signaling_games.cli.lookup import find_model, imported
from signaling_games.experiments.parallel import progress_bar
from signaling_games.experiments.sweeps.grid import label
from signaling_games.model.base import ROUNDS_TO_PLAY, SignalingModel
from signaling_games.model.setup import RECEIVER
from signaling_games.model.society import Society
from signaling_games.networks.files import read_network
from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.export import convention_table

HEADER = Parameter(True, "Whether the first row names the columns.", bool)
READ_OPTIONS = ("layout", "header", "columns", "separator", "comments", "encoding")
POINTS = 100  # on the learning curve, at most
REGIONS_SHOWN = 5


def main(options: Namespace) -> None:
    rounds = ROUNDS_TO_PLAY.read("rounds", options.rounds)
    model = find_model(options.model)(**keywords_of(options))
    if options.parameters:
        return list_parameters(model)
    if options.out:
        from signaling_games.cli import run_files  # matplotlib is slow to import

        run_files.check_folder(options.out, options.overwrite)
    print(
        f"{type(model).__name__}, rule {type(model.rule).__name__}, seed {model.seed}", flush=True
    )
    if isinstance(model, Society):
        print(f"{len(model.nodes):,} agents, {len(model.links):,} links", flush=True)
        if report := model.graph.graph.get("report"):
            print(report, flush=True)
    curve = play(model, rounds, keep_curve=bool(options.out), progress=not options.quiet)
    print(summary(model))
    if options.out:
        print(f"\n{run_files.save_run(model, curve, options.out, options.overwrite)}")


def keywords_of(options: Namespace) -> dict[str, Any]:
    named = {name: getattr(options, name) for name in ("seed", "rule", "network")}
    keywords = {name: value for name, value in named.items() if value is not None}
    keywords |= options.keywords
    for name, value in keywords.items():
        if name.endswith(("rule", "_class")) and ":" in value:
            keywords[name] = imported(value)
    if options.read:
        if options.network is None:
            raise ValueError("--read says how to read the file in --network, which is not given")
        keywords["network"] = read_network(options.network, **read_options(options.read))
    return keywords


def read_options(pairs: list[str]) -> dict[str, Any]:
    options: dict[str, Any] = dict(pair.partition("=")[::2] for pair in pairs)
    refuse_unknown("option in --read", options, READ_OPTIONS)
    if "header" in options:
        options["header"] = HEADER.read("header", options["header"])
    if "columns" in options:
        columns = map(str.strip, options["columns"].split(","))
        options["columns"] = [int(name) if name.isdecimal() else name for name in columns]
    return options


def list_parameters(model: SignalingModel) -> None:
    print(f"Parameters of {type(model).__name__} with the rule {type(model.rule).__name__}:\n")
    declared, values = model.declared(), model.parameters
    width = min(100, shutil.get_terminal_size().columns)
    for name, spec in declared.items():
        if name not in values:
            continue
        names = f"Names: {', '.join(spec.choices)}." if spec.choices else ""
        allowed = names if spec.kind is object else f"Takes {spec.allowed}."
        value = "" if values[name] is None else f" {label(values[name])}"
        print(f"--{name.replace('_', '-')}{value}")
        print(textwrap.indent(textwrap.fill(f"{spec.meaning} {allowed}", width - 4), "    "))
    prefix = RECEIVER.replace("_", "-")
    print(f"\nWith --{prefix} in front, a rule's parameter is set for the receivers alone.")


def play(model: SignalingModel, rounds: int, keep_curve: bool, progress: bool) -> pd.DataFrame:
    """Play, and return the measures at rounds that are evenly spaced on a log scale."""
    points = {*np.geomspace(1, max(1, rounds), POINTS).round().astype(int).tolist()[:-1], rounds}
    steps = range(0, rounds, max(1, rounds // 200))  # for the bar
    rows, before = [], model.score.copy()
    with progress_bar(progress, rounds, unit="round", leave=False) as bar:
        for stop in sorted(stop for stop in {*points, *steps} if stop <= rounds):
            bar.update(model.round - bar.n)
            model.play(stop - model.round)
            if keep_curve and stop in points:
                recent = model.measures_since(before)["success"]
                rows.append(model.measures_since(0) | {"recent_success": recent})
                before = model.score.copy()
    return pd.DataFrame(rows)


def summary(model: SignalingModel) -> str:
    measures = model.measures_since(0)
    width = max(map(len, measures))
    lines = [""]
    for name, value in measures.items():
        lines.append(f"{name:{width}}  {round(value, 4) if isinstance(value, float) else value}")
    if isinstance(model, Society) and (regions := regions_of(model)).size:
        lines += ["", "The largest regions:", regions.head(REGIONS_SHOWN).to_string(index=False)]
    return "\n".join(lines)


def regions_of(model: Society) -> pd.DataFrame:
    regions = convention_table(model).query("region >= 0").drop_duplicates("region")
    return regions.sort_values("region")[["region", "region_size", "convention"]]
