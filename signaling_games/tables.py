"""Write a table as CSV that is safe to open in a spreadsheet."""

import os
import re
from typing import IO, Any

import pandas as pd

NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
FORMULA = re.compile(r"[\t\r]|\s*[-+=@]")


def write_csv(frame: pd.DataFrame, path_or_buffer: str | os.PathLike[str] | IO[Any]) -> None:
    """Write a frame's columns, without its index, as UTF-8. A buffer may take text or bytes.

    A file or a buffer of bytes starts with a byte-order mark, without which Excel garbles accents.
    Text that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    safe = frame.rename(columns=as_text)
    for place, kind in enumerate(frame.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            cells = [as_text(cell) for cell in frame.iloc[:, place]]
            safe.isetitem(place, pd.Series(cells, frame.index, object).array)
    safe.to_csv(path_or_buffer, index=False, encoding="utf-8-sig", lineterminator="\r\n")


def as_text(cell: Any) -> Any:
    text = str(cell)
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else cell
