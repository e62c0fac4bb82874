"""`signaling-games fit`: which learning rules a table of plays is most like."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import pandas as pd

from signaling_games.analysis.fitting import fit_rules, most_like
from signaling_games.analysis.fitting.comparison import MIN_CHOICES, MIN_PLAYERS
from signaling_games.cli.lookup import imported
from signaling_games.files import replacing
from signaling_games.parameters import as_name
from signaling_games.tables import write_csv

SHOWN = ["rule", "log_likelihood", "bic", "held_out", "p_best"]


def main(options: Namespace) -> None:
    if options.out:
        check_out(options.out, options.file, options.overwrite)
    if "intervals" in options.keywords:
        raise ValueError("the command always works out the intervals")
    rules = None
    if options.rules is not None:
        rules = [imported(name) if ":" in name else name for name in listed(options.rules)]
    free = [str(as_name(name)) for name in listed(options.free or "")]
    fits = fit_rules(options.file, rules, free=free, lapse=options.lapse, **options.keywords)
    try:  # before anything is printed, which fails if a pipe has closed
        if options.out:
            with replacing(options.out) as file:
                write_csv(flattened(fits), file)
    finally:
        print(summary(fits))


def listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def check_out(out: Path, plays: Path, overwrite: bool) -> None:
    if out.suffix.lower() != ".csv" or not out.parent.is_dir():
        raise ValueError(f"--out takes a .csv file in a folder that exists, not {out}")
    if out.exists() and out.samefile(plays):
        raise ValueError("--out would replace the table of plays")
    if out.exists() and not overwrite:
        raise ValueError(f"{out} exists; add --overwrite to replace it")


def estimates(fit: Any) -> dict[str, tuple[Any, Any, Any]]:
    """Each fitted value of one rule, with the ends of its interval."""
    own = {name: (fit.parameters[name], *ends) for name, ends in fit.intervals.items()}
    return own | {"lapse": (fit.lapse, *fit.lapse_interval)}


def flattened(fits: pd.DataFrame) -> pd.DataFrame:
    """The fits with a column for each parameter, and for each end of its interval."""
    rows = []
    for fit in fits.itertuples():
        row = dict(fit.parameters)
        for name, (value, low, high) in estimates(fit).items():
            row |= {name: value, f"{name}_low": low, f"{name}_high": high}
        rows.append(row)
    scores = fits.drop(columns=["parameters", "intervals", "lapse", "lapse_interval"])
    return pd.concat([scores, pd.DataFrame(rows).sort_index(axis=1)], axis=1)


def summary(fits: pd.DataFrame) -> str:
    table = fits[SHOWN].round(1).assign(p_best=fits["p_best"].round(3))
    lines = [
        "players: {players:,}, sessions: {sessions:,}, choices by people: {choices:,}\n"
        "states: {n_states}, messages: {n_messages}, acts: {n_acts}\n"
        "log-likelihood of guessing: {chance:.1f}\n".format(**fits.attrs),
        table.to_string(index=False, na_rep="-"),
        "\nFitted values, with 95% intervals:",
    ]
    for fit in fits.itertuples():
        values = (
            f"{name} {value:.3g} ({low:.3g} to {high:.3g})"
            for name, (value, low, high) in estimates(fit).items()
        )
        lines.append(f"  {fit.rule}: {', '.join(values)}")
    return "\n".join([*lines, "", verdict(fits)])


def verdict(fits: pd.DataFrame) -> str:
    names = most_like(fits)
    if fits["p_best"].isna().all():
        return f"The data can't tell: it takes {MIN_PLAYERS} players and {MIN_CHOICES} choices."
    if not names:
        return "The data can't tell: no rule is clearly better than guessing."
    if len(names) > 1:
        return f"The data can't tell these apart: {', '.join(names)}."
    return f"Most like {names[0]}." if len(fits) > 1 else f"{names[0]} is better than guessing."
