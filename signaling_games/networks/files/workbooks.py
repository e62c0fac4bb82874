"""Workbooks (.xlsx and .ods). Libraries read them, and this keeps them within the limit."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
import python_calamine

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.markup import parse_xml
from signaling_games.networks.files.table import Row, Table

ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
CELL = 8  # bytes that a cell counts for, beside its text


def read_sheet(data: bytes, builder: NetworkBuilder) -> Table:
    tables, size = {}, 0
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        builder.check("bytes", sum(member.file_size for member in archive.infolist()))
        is_ods = "content.xml" in archive.namelist()
        with warnings.catch_warnings(action="ignore"):  # about styles
            for name, rows in _ods(data, archive, builder) if is_ods else _xlsx(data):
                tables[name] = table = Table(builder)
                for line, row in enumerate(rows, 1):
                    cells = ["" if v is None else re.sub(r"^(\d+)\.0$", r"\1", str(v)) for v in row]
                    size += sum(map(len, cells)) + CELL * (len(cells) + 1)
                    builder.check("bytes", size)
                    table.add(line, cells)
    except Exception as error:  # a damaged workbook raises errors of many kinds
        raise ValueError(f"this cannot be read as an .xlsx or .ods workbook: {error}") from None
    table = builder.choose("sheet", {name: t for name, t in tables.items() if t.rows} or tables)
    margin = min((row.cells.index(next(filter(None, row.cells))) for row in table.rows), default=0)
    table.rows = [Row(row.line, row.cells[margin:]) for row in table.rows]
    return table


def _xlsx(data: bytes) -> Iterator[Any]:
    for sheet in openpyxl.load_workbook(io.BytesIO(data), True, data_only=True).worksheets:
        sheet.reset_dimensions()  # the size that a sheet states is often wrong
        yield sheet.title, sheet.values


def _ods(data: bytes, archive: zipfile.ZipFile, builder: NetworkBuilder) -> Iterator[Any]:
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
        builder.check("bytes", size := size + CELL * height * width)
    book = python_calamine.load_workbook(io.BytesIO(data))
    return ((name, book.get_sheet_by_name(name).to_python(False)) for name in book.sheet_names)
