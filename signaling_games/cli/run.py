"""`signaling-games run`: one model, its summary and its files."""

import shlex
from argparse import Namespace
from typing import Any

import numpy as np
import pandas as pd

from signaling_games.cli.lookup import find_model, imported
from signaling_games.cli.model_options import constructors_own, list_parameters, read_own
from signaling_games.engine.pacing import BrokenOff
from signaling_games.experiments.parallel import progress_bar
from signaling_games.experiments.playing import (
    advance_to,
    has_ended,
    measures_from,
    refuse_part_steps,
)
from signaling_games.model.base import ROUNDS_TO_PLAY, SignalingModel
from signaling_games.model.society import Society
from signaling_games.networks.answers import as_text, options_from_text
from signaling_games.networks.files import Question, read_network
from signaling_games.viz.export import convention_table

POINTS = 100  # on the learning curve, at most
REGIONS_SHOWN = 5


def main(options: Namespace) -> None:
    rounds = ROUNDS_TO_PLAY.read("rounds", options.rounds)
    kind = find_model(options.model)
    try:
        model = kind(**keywords_of(options, kind))
    except Question as question:
        raise ValueError(f"{question.cause} {how_to_answer(question)}") from None
    if options.parameters:
        return list_parameters(model)
    refuse_part_steps(model, "--rounds", rounds)
    if options.out:
        from signaling_games.cli import run_files  # matplotlib is slow to import

        run_files.check_columns(model)
        run_files.check_folder(options.out, options.overwrite)
    print(
        f"{type(model).__name__}, rule {type(model.rule).__name__}, seed {model.seed}", flush=True
    )
    if isinstance(model, Society):
        print(f"{len(model.nodes):,} agents, {len(model.links):,} links", flush=True)
        if report := model.graph.graph.get("report"):
            print(report, flush=True)
    curve = Curve(model)
    try:
        play(model, rounds, curve if options.out else None, progress=not options.quiet)
    except BrokenOff as interrupt:
        if options.out:
            interrupt.add_note("Nothing was saved, since a second Ctrl-C broke off a round.")
        raise
    except KeyboardInterrupt as interrupt:
        if options.out and model.round:  # beside an earlier run, since this one is not whole
            saved = run_files.save_run(model, curve.table(), options.out, overwrite=False)
            interrupt.add_note(f"It had played {model.round:,} of {rounds:,} rounds. {saved}")
        raise
    outcome = summary(model)
    try:  # before anything is printed, which fails if a pipe has closed
        if options.out:
            saved = run_files.save_run(model, curve.table(), options.out, options.overwrite)
            outcome += f"\n\n{saved}"
    finally:
        print(outcome)


def keywords_of(options: Namespace, kind: type[SignalingModel]) -> dict[str, Any]:
    named = {name: getattr(options, name) for name in ("seed", "rule", "network")}
    keywords = {name: value for name, value in named.items() if value is not None}
    keywords |= options.keywords
    for name, value in keywords.items():
        if name.endswith(("rule", "_class")) and ":" in value:
            keywords[name] = imported(value)
    for name, spec in constructors_own(kind).items():
        if name in keywords:
            keywords[name] = read_own(name, spec, keywords[name])
    if options.read:
        if options.network is None:
            raise ValueError("--read says how to read the file in --network, which is not given")
        keywords["network"] = read_network(options.network, **read_options(options.read))
    return keywords


def how_to_answer(question: Question) -> str:
    texts = [as_text(answer) for answer in question.answers[:15] if "\n" not in str(answer)]
    if question.option == "columns":
        return f"Add --read 'columns=WHO,WITH WHOM,...', from {', '.join(texts)}."
    flags = [f"--read {shlex.quote(f'{question.option}={text}')}" for text in texts]
    return f"Add {' or '.join(flags)}."


def read_options(pairs: list[str]) -> dict[str, Any]:
    options: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or name in options:
            raise ValueError(f"--read takes each option once, as in header=no, and not {pair!r}")
        options[name] = value
    return options_from_text(options)


class Curve:
    """A model's measures at some rounds of its run."""

    def __init__(self, model: SignalingModel) -> None:
        self.model, self.before = model, model.score.copy()
        self.rows: list[dict[str, Any]] = []

    def add_row(self) -> None:
        recent = measures_from(self.model, self.before)["success"]
        self.rows.append(measures_from(self.model, 0) | {"recent_success": recent})
        self.before = self.model.score.copy()

    def table(self) -> pd.DataFrame:
        """The rows, up to the present round."""
        if not self.rows or self.rows[-1]["round"] < self.model.round:
            self.add_row()
        return pd.DataFrame(self.rows)


def play(model: SignalingModel, rounds: int, curve: Curve | None, progress: bool) -> None:
    """Play, and add to the curve at rounds that are evenly spaced on a log scale."""
    unit = model.settings.rounds_per_step if model.plays_in_steps else 1  # where it can stop
    last = rounds // unit
    spaced = np.geomspace(1, max(1, last), POINTS).round().astype(int).tolist()[:-1]
    points = {unit * point for point in [*spaced, last] if point <= last}
    for_the_bar = range(0, rounds, unit * max(1, last // 200))
    with progress_bar(progress, rounds, unit="round", leave=False) as bar:
        for stop in sorted({*points, *for_the_bar}):
            bar.update(model.round - bar.n)
            advance_to(model, stop)
            if has_ended(model):
                break
            if curve and stop in points:
                curve.add_row()


def summary(model: SignalingModel) -> str:
    measures = measures_from(model, 0)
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
