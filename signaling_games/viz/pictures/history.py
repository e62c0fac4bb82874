"""A run's curves, in bounded memory however long it plays."""

import math
from typing import Any

import numpy as np

MAX_ROWS = 600
Row = dict[str, Any]


class History:
    """Rows of measures, each with its `round`. Thinning replaces the list `rows` by a new one."""

    def __init__(self) -> None:
        self.rows: list[Row] = []

    def record(self, row: Row) -> None:
        if len(self.rows) >= MAX_ROWS:
            self.rows = thinned(self.rows)
        self.rows.append({name: plain(value) for name, value in row.items()})


def thinned(rows: list[Row]) -> list[Row]:
    """About half as many, spread well over both a linear and a logarithmic axis."""
    rounds = np.array([row["round"] for row in rows], float)
    linear, log = rounds / rounds[-1], np.log1p(rounds) / np.log1p(rounds[-1])
    slots = np.floor(MAX_ROWS / 3 * linear) + np.floor(MAX_ROWS / 6 * log)
    return [rows[first] for first in np.unique(slots, return_index=True)[1]]


def plain(value: Any) -> Any:
    """A number as JSON can hold it: a Python one, and None for NaN."""
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value
