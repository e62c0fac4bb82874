"""The plumbing under every table that users bring: bytes as text, and workbooks as rows."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO
from unicodedata import normalize
from xml.etree.ElementTree import Element, ParseError

import python_calamine
from bs4 import UnicodeDammit
from defusedxml import ElementTree

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # the second is .xls, which is refused
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
CELL = 8  # bytes that a cell counts for, beside its text


def read_bytes(file: BinaryIO, max_bytes: int) -> bytes:
    """A file's content, unpacked if it is gzipped."""
    data = file.read(max_bytes + 1)
    if data.startswith(b"\x1f\x8b") and len(data) <= max_bytes:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(max_bytes + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"the gzip file is damaged ({error}).") from None
    _check(len(data), max_bytes)
    return data


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, with plain line ends, and the encoding: as given, or else as guessed."""
    if encoding:
        text = data.decode(encoding)
    else:
        decoded = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "windows-1252"])
        text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if control := re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        raise ValueError(f"{control[0]!r} is not plain text. Unpack the file, or save it as UTF-8.")
    text = text.replace("\ufeff", "").removesuffix("\x1a")  # with which DOS ends a file
    return re.sub(r"\r\n?", "\n", text), encoding


def tidy(cell: str) -> str:
    """One spelling for texts that look the same on the screen."""
    return re.sub(r"[^\S\n]+", " ", normalize("NFC", cell.replace("\u200b", ""))).strip()


def parse_xml(content: str | bytes) -> Element:
    """The root element, with no namespaces in the tags."""
    try:
        root = ElementTree.fromstring(content, forbid_dtd=True)
    except (ParseError, LookupError, ValueError) as error:
        raise ValueError(f"the XML is broken, or has a DOCTYPE or entities ({error}).") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def read_workbook(data: bytes, max_bytes: int) -> dict[str, list[list[str]]]:
    """The rows of each sheet of an .xlsx or .ods file, which may unpack to `max_bytes`."""
    sheets: dict[str, list[list[str]]] = {}
    size = 0
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _check(sum(member.file_size for member in archive.infolist()), max_bytes)
        if is_ods := "content.xml" in archive.namelist():
            _check(_ods_size(parse_xml(archive.read("content.xml"))), max_bytes)
        elif "[Content_Types].xml" not in archive.namelist():
            raise ValueError("it is a zip archive. Unpack it first.")
        for name, rows in _ods_sheets(data) if is_ods else _xlsx_sheets(data):
            sheets[name] = []
            for row in rows:
                cells = ["" if v is None else re.sub(r"^(\d+)\.0$", r"\1", str(v)) for v in row]
                size += sum(map(len, cells)) + CELL * (len(cells) + 1)
                _check(size, max_bytes)
                sheets[name].append(cells)
    except Exception as error:  # a damaged workbook raises errors of many kinds
        raise ValueError(f"this cannot be read as an .xlsx or .ods workbook: {error}") from None
    return sheets


def _check(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise ValueError(f"it holds more than the limit of {max_bytes:,} bytes.")


def _xlsx_sheets(data: bytes) -> Iterator[tuple[str, Any]]:
    """By openpyxl, a row at a time. calamine would fill the sheet up to its farthest cell."""
    import openpyxl  # which takes a while, and most runs read no workbook

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # the size that a sheet states is often wrong
        yield sheet.title, sheet.values


def _ods_sheets(data: bytes) -> Iterator[tuple[str, Any]]:
    book = python_calamine.load_workbook(io.BytesIO(data))
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        yield name, sheet.to_python(skip_empty_area=False)


def _ods_size(content: Element) -> int:
    """The bytes that calamine will need: it writes out repeated cells, rows and spaces at once."""
    size = 0
    for sheet in content.iter("table"):
        bottom = height = width = 0
        for row in sheet.iter("table-row"):
            down = abs(int(row.get(ODS + "number-rows-repeated", 1)))
            bottom, right = bottom + down, 0
            for cell in row:
                across = abs(int(cell.get(ODS + "number-columns-repeated", 1)))
                right += across
                values = [text for name, text in cell.items() if name.endswith("value")]
                if text := "".join([*cell.itertext(), *values]) or " " * len(cell):
                    spaces = sum(abs(int(n)) for s in cell.iter("s") for n in s.attrib.values())
                    size += down * across * (len(text) + spaces)
                    height, width = bottom, max(width, right)
        size += CELL * height * width
    return size
