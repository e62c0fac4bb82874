"""A table of plays as cells of text, from a DataFrame or a file, with each row's own number."""

import csv
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from signaling_games.spreadsheets import WORKBOOK_STARTS, decode, read_bytes, read_workbook, tidy

NEEDED = ("round", "sender", "receiver", "state", "message", "act")
OPTIONAL = ("session", "sender_by", "receiver_by", "reward", "sender_reward", "receiver_reward")
OTHER_NAMES = {
    "session_id": "session",
    "session_code": "session",
    "payoff": "reward",
    "sender_payoff": "sender_reward",
    "receiver_payoff": "receiver_reward",
}
GAPS = ("", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null")
SPREADSHEET_ERROR = r"#[¡¿]?\w[\w/.]{2,}[!?]|#N/?[BDV]|Err:\d{3}"  # as #REF!, in any language
WHOLE_WITH_COMMA = r"(-?\d+),(?:00?|0{4,})"  # but 1,000 may be a thousand
SEPARATORS = ",;\t| "
MAX_ROWS = 200_000
MAX_BYTES = 250_000_000  # also once a workbook is unpacked
MAX_TITLE = 100  # rows above the header
MAX_LISTED = 20  # columns, in an error

Rows = dict[int, list[str]]  # by the number that an editor or a spreadsheet shows


def read_table(plays: Any) -> pd.DataFrame:
    """The columns that a fit uses, as text with no gaps. The index names the rows in errors."""
    if isinstance(plays, str | os.PathLike):
        plays = read_file(Path(plays).expanduser())
    if not isinstance(plays, pd.DataFrame):
        raise ValueError(f"plays must be a DataFrame or a path, not {type(plays).__name__}")
    if any(column_name(name) in NEEDED and name not in plays for name in plays.index.names):
        plays = plays.reset_index()
    if len(plays) > MAX_ROWS:
        raise ValueError(f"the table has {len(plays):,} rows and the limit is {MAX_ROWS:,}")
    names = [column_name(header) for header in plays.columns]
    refuse_missing_columns(plays.columns)
    if ("sender_by" in names) != ("receiver_by" in names):
        raise ValueError(
            "the table needs both sender_by and receiver_by, or neither: with one, the agents in"
            " the other role would count as people"
        )
    columns = {}
    for name in filter(names.__contains__, NEEDED + OPTIONAL):
        if names.count(name) > 1:
            twins = [str(plays.columns[place]) for place, each in enumerate(names) if each == name]
            raise ValueError(f"the columns {' and '.join(twins)} both give the {name}; keep one")
        columns[name] = [as_text(cell) for cell in plays.iloc[:, names.index(name)]]
    table = pd.DataFrame(columns, plays.index, dtype=object)
    table = table[(table != "").any(axis=1)]
    if table.empty:
        raise ValueError("the table has no plays")
    for name in table:
        refuse_rows(table[name], table[name].isin(GAPS), f"the {name} is missing: its cell is {{}}")
        is_error = table[name].str.fullmatch(SPREADSHEET_ERROR)
        refuse_rows(table[name], is_error, f"the {name} is {{}}, which is a spreadsheet's error")
    return table.apply(without_decimal_commas)


def without_decimal_commas(column: pd.Series) -> pd.Series:
    """In a column of whole numbers, 1,0 is 1. Beside labels such as 0,1 and 1,1 it is a label."""
    labels = pd.Series(column.unique())
    if labels.str.fullmatch(rf"-?\d+|{WHOLE_WITH_COMMA}").mean() <= 0.5:
        return column
    return column.str.replace(f"^{WHOLE_WITH_COMMA}$", r"\1", regex=True)


def refuse_rows(column: pd.Series, is_bad: Any, problem: str) -> None:
    """Raise an error that names the first bad row. A {} in `problem` stands for its cell."""
    bad = column[is_bad]
    if len(bad):
        others = f" (and {len(bad) - 1:,} more)" if len(bad) > 1 else ""
        cell = f"{bad.iloc[0]!r:.60}"
        raise ValueError(f"row {bad.index[0]}{others}: {problem.replace('{}', cell, 1)}")


def refuse_missing_columns(headers: Iterable[Any]) -> None:
    found = [text for header in headers if (text := as_text(header))]
    if missing := [name for name in NEEDED if name not in map(column_name, found)]:
        listed = ", ".join(f"{text!r:.40}" for text in found[:MAX_LISTED]) or "none"
        more = f" and {len(found) - MAX_LISTED:,} more" if len(found) > MAX_LISTED else ""
        raise ValueError(
            f"the table has no column {', '.join(missing)}; it needs {', '.join(NEEDED)},"
            f" and has {listed}{more}"
        )


def column_name(header: Any) -> str:
    """However it was typed: "Sender by" is sender_by."""
    name = "_".join(re.findall(r"\w+", str(header).lower()))
    return OTHER_NAMES.get(name, name)


def as_text(cell: Any) -> str:
    """One spelling for a cell: 3, 3.0 and " 3" are the same, and a gap is empty."""
    if pd.isna(cell) is True:
        return ""
    text = tidy(str(cell).replace("\n", " "))
    return re.sub(r"^(-?\d+)\.0+$", r"\1", text)


def read_file(path: Path) -> pd.DataFrame:
    with path.open("rb") as file:
        data = read_bytes(file, MAX_BYTES)
    if path.suffix.lower() == ".parquet":
        try:
            return pd.read_parquet(io.BytesIO(data))
        except (ValueError, OSError) as error:
            raise ValueError(f"{path.name} can't be read as Parquet: {error}") from None
    if data.startswith(WORKBOOK_STARTS):
        return below_header(rows_of_workbook(data))
    text, _ = decode(data)
    top = text.splitlines()[:MAX_TITLE]
    separator = max(SEPARATORS, key=lambda mark: header_score(line.split(mark) for line in top))
    return below_header(rows_of_text(text, separator))


def header_score(rows: Iterable[list[str]]) -> int:
    """The most of the needed columns that one of these rows names."""
    return max((len(set(map(column_name, row)) & set(NEEDED)) for row in rows), default=0)


def rows_of_text(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows, number = {}, 1
    try:
        for row in reader:
            rows[number], number = row, reader.line_num + 1
            if len(rows) > 2 * MAX_ROWS:
                raise ValueError(f"the table has more than the limit of {MAX_ROWS:,} rows")
    except csv.Error as error:
        raise ValueError(f"row {number} can't be read: {error}") from None
    return rows


def rows_of_workbook(data: bytes) -> Rows:
    """The rows of the one sheet that has plays."""
    sheets = read_workbook(data, MAX_BYTES)
    scores = {name: header_score(rows[:MAX_TITLE]) for name, rows in sheets.items()}
    if len(whole := [name for name in sheets if scores[name] == len(NEEDED)]) > 1:
        raise ValueError(
            f"the sheets {', '.join(whole)} all have plays; put them in one, with a column session"
        )
    return dict(enumerate(sheets[max(scores, key=scores.__getitem__)], 1))


def below_header(rows: Rows) -> pd.DataFrame:
    """The rows after the header, under its names. Whatever stands above it is a title."""
    start = max(list(rows)[:MAX_TITLE], key=lambda row: header_score([rows[row]]), default=0)
    header, body = rows.get(start, []), {}
    refuse_missing_columns(header)
    for number, cells in rows.items():
        if number > start and any(map(str.strip, cells)):
            if any(map(str.strip, cells[len(header) :])):
                raise ValueError(
                    f"row {number} has {len(cells)} cells, and the header {len(header)}"
                )
            body[number] = (cells + [""] * len(header))[: len(header)]
    return pd.DataFrame(list(body.values()), list(body), header, object)
