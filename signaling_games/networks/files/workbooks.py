"""Workbooks (.xlsx and .ods). Libraries read them, and this keeps them within the limit."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

import openpyxl
import python_calamine

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.markup import parse_xml
from signaling_games.networks.files.table import Table

ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
CELL_BYTES = 8  # what a cell counts for, beside its text


def read_sheet(data: bytes, builder: NetworkBuilder) -> Table:
    limit, tables, size = builder.options.max_bytes, {}, 0
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _check(sum(member.file_size for member in archive.infolist()), limit)
        is_ods = "content.xml" in archive.namelist()
        with warnings.catch_warnings(action="ignore"):  # about styles
            for name, rows in _ods(data, archive, limit) if is_ods else _xlsx(data):
                tables[name] = table = Table(builder)
                for line, values in enumerate(rows, 1):
                    cells = [_text(value) for value in values]
                    _check(
                        size := size + CELL_BYTES * (len(cells) + 1) + len("".join(cells)), limit
                    )
                    if (row := table.row(line, cells)).cells:
                        table.rows.append(row)
    except Exception as error:  # a damaged workbook raises errors of many kinds
        raise ValueError(f"this cannot be read as an .xlsx or .ods workbook: {error}") from None
    names = [name for name, table in tables.items() if table.rows] or [*tables]
    return tables[builder.choose("sheet", names)]


def _check(size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"it unpacks to more than the limit of {limit:,} bytes.")


def _text(value: Any) -> str:
    is_whole = isinstance(value, float) and value.is_integer()
    return "" if value is None else str(int(value) if is_whole else value)


def _xlsx(data: bytes) -> Iterator[tuple[str, Iterable[Any]]]:
    for sheet in openpyxl.load_workbook(io.BytesIO(data), True, data_only=True).worksheets:
        sheet.reset_dimensions()  # the size that a sheet states is often wrong
        yield sheet.title, sheet.values


def _ods(data: bytes, archive: zipfile.ZipFile, limit: int) -> Iterator[tuple[str, Iterable[Any]]]:
    """The library writes out repeated cells, rows and spaces all at once, so count them first."""
    size = 0
    for sheet in parse_xml(archive.read("content.xml")).iter("table"):
        bottom = height = width = 0
        for row in sheet.iter("table-row"):
            bottom, right = bottom + (down := abs(int(row.get(ODS + "number-rows-repeated", 1)))), 0
            for cell in row:
                right += (across := abs(int(cell.get(ODS + "number-columns-repeated", 1))))
                if len(cell) or any(name.endswith("value") for name in cell.attrib):
                    spaces = sum(abs(int(n)) for s in cell.iter("s") for n in s.attrib.values())
                    size += down * across * (len("".join(cell.itertext())) + spaces)
                    height, width = bottom, max(width, right)
        _check(size := size + CELL_BYTES * height * width, limit)
    book = python_calamine.load_workbook(io.BytesIO(data))
    return ((name, book.get_sheet_by_name(name).to_python(False)) for name in book.sheet_names)
