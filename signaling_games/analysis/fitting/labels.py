"""From a laboratory's words or numbers for states, messages and acts to places from 0."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from signaling_games.analysis.fitting.table import as_text, refuse_rows
from signaling_games.limits import MAX_STATES

WHOLE_NUMBER = r"-?[0-9]{1,9}"
USUAL_ROWS = 30  # with this many rows a label, one that is all but absent is suspect
SKIPS = 3


def refuse_near_twins(column: pd.Series) -> None:
    """Refuse labels that differ only in letter case, since they may be one thing or two."""
    usual = {label.casefold(): label for label in column.value_counts().index[::-1]}
    is_odd = column != column.str.casefold().map(usual)
    problem = f"the {column.name} {{}} is in other rows with other capitals; spell it in one way"
    refuse_rows(column, is_odd, problem)


def listed_labels(name: str, given: Any) -> list[str]:
    """The labels in a keyword such as `states`, which may be text: "left, right"."""
    given = given.split(",") if isinstance(given, str) else given
    labels = [as_text(label) for label in given] if isinstance(given, Iterable) else []
    if not labels or len({label.casefold() for label in labels} - {""}) < len(labels):
        raise ValueError(f"{name} must list labels, each once, not {given!r:.60}")
    return labels


def labels_in(column: pd.Series, size: int | None, order_matters: bool) -> list[str]:
    """A column's labels in order, with any that `size` implies and no row has."""
    kind = column.name
    refuse_near_twins(column)
    counts = column.value_counts()
    is_long = len(column) >= USUAL_ROWS * len(counts)
    is_number = column.str.fullmatch(WHOLE_NUMBER).to_numpy(bool)
    if is_number.mean() > 0.5:
        problem = f"the {kind} {{}} is no whole number, as others are; mend it, or list the {kind}s"
        refuse_rows(column, ~is_number, problem)
        labels = numbered_labels(column, size, order_matters, is_long)
    elif order_matters:
        raise ValueError(f"the game's tables need the {kind}s in order: list them in {kind}s")
    else:
        most = size or MAX_STATES
        problem = f"the {kind} {{}} is beyond the {most:,} that there can be"
        refuse_rows(column, column.isin(counts.index[most:]), problem)
        labels = sorted(counts.index) + [f"(unused {n})" for n in range(len(counts), size or 0)]
    if size is None and is_long:
        for row, label in column[column.map(counts) == 1].head(3).items():
            warnings.warn(f"only row {row} has the {kind} {label!r:.60}: a slip?", stacklevel=2)
    return labels


def numbered_labels(
    column: pd.Series, size: int | None, order_matters: bool, is_long: bool
) -> list[str]:
    """Numbers count from 0 if a row has 0, and otherwise from 1."""
    kind, numbers = column.name, column.astype(int)
    used = set(numbers)
    first = 0 if 0 in used else 1
    if size is None:  # a short table may skip a few numbers; past those, one is a code or a slip
        skipped = [number for number in range(first, first + MAX_STATES) if number not in used]
        end = min([*skipped[0 if is_long else SKIPS :], first + MAX_STATES, max(*used, first) + 1])
        size = end - first
        problem = f"the {kind} {{}} is out of line with the others; mend it, or list the {kind}s"
    else:
        problem = f"the {kind} {{}} is not from {first} to {first + size - 1}"
    refuse_rows(column, (numbers < first) | (numbers >= first + size), problem)
    if order_matters and first == 1 and max(used) < size:
        raise ValueError(f"the {kind}s may count from 0 or from 1: list them in {kind}s")
    return [str(number) for number in range(first, first + size)]


def places_in(column: pd.Series, labels: list[str], problem: str) -> np.ndarray:
    """[row]: the place of its label."""
    place_of = {key_of(label): place for place, label in enumerate(labels)}
    places = column.map({label: place_of.get(key_of(label), -1) for label in column.unique()})
    refuse_rows(column, places < 0, problem)
    return places.to_numpy(np.int64)


def key_of(label: str) -> str:
    return str(int(label)) if label.isdecimal() else label.casefold()
