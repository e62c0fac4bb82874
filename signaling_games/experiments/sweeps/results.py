"""Gather a sweep's rows, keep them on disk, and make one table of them."""

import time
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from signaling_games.experiments.sweeps.folder import Folder
from signaling_games.games.rewards import ROLES

SAVE_SECONDS = 1.0
PART_BYTES = 1_000_000  # a part is rewritten with the new rows until it is this large


class Results:
    """Rows are held as Arrow tables, which are far smaller than dicts."""

    def __init__(self, cells: dict[str, dict[str, Any]], folder: Folder | None) -> None:
        self.names = pd.Index(list(cells))
        self.labels = label_table(list(cells.values()))
        self.folder = folder
        self.old = [folder.read_part(file) for file in folder.files()] if folder else []
        self.new: list[pa.Table] = []
        self.unsaved: list[dict[str, Any]] = []
        self.saved_at = -SAVE_SECONDS

    def done(self) -> set[tuple[str, int]]:
        """The cell and number of each run that the folder held."""
        return {
            pair
            for part in self.old
            for pair in zip(part["cell"].to_pylist(), part["run"].to_pylist(), strict=True)
        }

    def add(self, rows: list[dict[str, Any]]) -> None:
        self.unsaved += rows
        if time.monotonic() > self.saved_at + SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        """Rows stay `unsaved` until they are on the disk, so that Ctrl-C in here loses none."""
        if not self.unsaved:
            return
        part = self.as_table(self.unsaved)
        if not self.extend_last(part):
            self.write(len(self.new), part)
        self.saved_at = time.monotonic()

    def extend_last(self, part: pa.Table) -> bool:
        """Add rows to the last part, unless it is full or Windows has it open for a reader."""
        if not self.new or self.new[-1].nbytes >= PART_BYTES:
            return False
        try:
            self.write(len(self.new) - 1, joined([self.new[-1], part]).combine_chunks())
        except PermissionError:
            return False
        return True

    def write(self, number: int, part: pa.Table) -> None:
        if self.folder:
            self.folder.write_part(number, part)
        self.new[number:], self.unsaved = [part], []

    def as_table(self, rows: list[dict[str, Any]]) -> pa.Table:
        columns: dict[str, Any] = dict.fromkeys(name for row in rows for name in row)
        places = self.names.get_indexer([row["cell"] for row in rows])
        labels = {name: column.take(places) for name, column in self.labels.items()}
        try:
            part = pa.table({n: as_column([row.get(n) for row in rows]) for n in columns} | labels)
            joined([table.slice(0, 0) for table in (*self.old[-1:], *self.new[-1:], part)])
        except pa.ArrowException as error:
            raise ValueError(f"a result must be of one type in all runs: {error}") from None
        return part

    def table(self, runs: int) -> pd.DataFrame:
        """The first `runs` runs of each cell, in the grid's order however they came in."""
        parts = [part.drop_columns(list(self.labels)) for part in self.old + self.new]
        if not parts:
            return pd.DataFrame(columns=[*self.labels, "run", "seed", "round"])
        if any("deception" in part.column_names for part in parts):
            parts = [with_each_roles_payoff(part) for part in parts]
        whole = joined(parts)
        whole = whole.filter(whole["run"].to_numpy() < runs)
        gappy = sorted(name for name in whole.column_names if whole[name].null_count)
        full = [name for name in whole.column_names if name not in gappy]
        rows = whole.select(full + gappy).to_pandas(use_threads=False)
        rows["cell"] = self.names.get_indexer(rows["cell"])
        order = ["cell", "run", "round"]
        rows = rows.drop_duplicates(order)
        rows = rows.sort_values(order, ignore_index=True)
        places = rows.pop("cell").to_numpy()
        for place, (name, column) in enumerate(self.labels.items()):
            rows.insert(place, name, column.take(places).to_pandas())
        return rows


def with_each_roles_payoff(part: pa.Table) -> pa.Table:
    """Rows from before games could have two payoffs, with the measures that later rows have."""
    if "deception" in part.column_names or "expected_payoff" not in part.column_names:
        return part
    payoff = part["expected_payoff"]
    for role in ROLES:
        part = part.append_column(f"expected_{role}_payoff", payoff)
    return part.append_column("deception", pa.array(np.zeros(len(part))))


def as_column(values: list[Any]) -> list[Any]:
    """A measure that is True or False is NaN where it is not known, and then counts as 1 or 0."""
    if {bool, float} <= set(map(type, values)):
        return [float(value) if isinstance(value, bool) else value for value in values]
    return values


def joined(parts: list[pa.Table]) -> pa.Table:
    numbers = {field.name for part in parts for field in part.schema if field.type == pa.float64()}

    def widened(field: pa.Field) -> pa.Field:
        is_switch = field.type == pa.bool_() and field.name in numbers
        return field.with_type(pa.float64()) if is_switch else field

    parts = [part.cast(pa.schema(map(widened, part.schema))) for part in parts]
    return pa.concat_tables(parts, promote_options="permissive")


def label_table(cells: list[dict[str, Any]]) -> dict[str, pa.Array]:
    """A column for each parameter. One that mixes numbers with text or None becomes text."""
    columns = {}
    for name in dict.fromkeys(name for cell in cells for name in cell):
        kinds = {type(cell[name]) for cell in cells if name in cell}
        plain = kinds <= {int, float} or kinds == {bool}
        convert = (lambda value: value) if plain else str
        columns[name] = pa.array([convert(cell[name]) if name in cell else None for cell in cells])
    return columns
