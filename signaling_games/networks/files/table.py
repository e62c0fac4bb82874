"""Text and workbooks, cut into rows and cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple
from unicodedata import normalize

import python_calamine

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import show
from signaling_games.networks.files.formats import parse_xml
from signaling_games.networks.files.options import Question

ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
CELL = 8  # bytes that a cell counts for, beside its text


class Row(NamedTuple):
    """A row of a table, with the line on which it starts."""

    line: int
    cells: tuple[str, ...]  # tidy, and without the empty ones at the end
    is_cut: bool = True  # whether the line holds a separator at all

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table:
    """The rows of a text or a sheet that hold anything, and the builder that they go to."""

    def __init__(self, builder: NetworkBuilder, separator: str = ",") -> None:
        self.builder, self.options, self.separator = builder, builder.options, separator
        self.rows: list[Row] = []
        self.header: tuple[str, ...] = ()  # once it is taken from the rows
        self.comment = Row(0, ())  # the last one above the rows: perhaps a header
        self._tidy = cache(_tidy)  # also lets equal cells share one string

    def add(self, line: int, cells: list[str], is_cut: bool = True) -> None:
        cells = list(map(self._tidy, cells))
        while cells and not cells[-1]:
            cells.pop()
        self.rows += [Row(line, tuple(cells), is_cut)] if cells else []

    def skip_titles(self, n_titles: int) -> None:
        below = {cell for row in self.rows[n_titles + 1 : 1000] for cell in row.cells if cell}
        for line, cells, _ in self.rows[:n_titles]:
            if len(cells) > 1 and below.issuperset(cells[:2]):
                self.builder.line = line
                raise Question("this looks like a link above a header.", "header", ["no"])
            self.builder.changes[f"Skipped the title: {show(self.separator.join(cells))}."] += 1
        del self.rows[:n_titles]


def _tidy(cell: str) -> str:
    """Names that look the same on the screen are the same."""
    return re.sub(r"[^\S\n]+", " ", normalize("NFC", cell.replace("\u200b", ""))).strip()


def cut_text(text: str, builder: NetworkBuilder) -> Table:
    builder.check("lines", text.count("\n"))
    options, lines = builder.options, text.split("\n")
    if stated := re.fullmatch(r'(?i)"?sep=([^"])"?[,;\t]*', lines[0]):  # for Excel
        lines[0] = ""
    sample = [line[:2000] for line in islice(filter(str.strip, lines), 1000)]
    has_tags = any(re.match(r"#?\w+[,;|\t ]#\w+\s*($|[,;|\t])", line) for line in sample)  # a,#py
    marks = ("# ", "% ") if has_tags else ("#", "%", "// ", "```")
    marks = marks if options.comments is None else tuple(options.comments)
    sample = [line for line in sample if not line.lstrip().startswith(marks)] or [""]
    separator = options.separator or (stated[1] if stated else _separator(sample))
    builder.offer("separator", separator)
    builder.offer("comments", options.comments)
    table, remaining = Table(builder, separator), enumerate(lines, 1)
    for builder.line, line in remaining:
        if not line.lstrip().startswith(marks):
            cells = _cut(line, separator, (more for _, more in remaining))
            table.add(builder.line, cells, separator in line.replace(" ", ""))
            continue
        cells = [*map(_tidy, _cut(line.lstrip("#% ").replace('"', ""), separator, []))]
        table.comment = table.comment if table.rows else Row(0, tuple(cells))
        is_tag = re.match(r"(?i)[#%](?!source|target|from)\w", line) and options.comments is None
        if is_tag and not sample[-1][:1].isdecimal() and 1 < len(cells) <= 3 + (separator != " "):
            raise Question(f"{show(line)} could be a comment or a link.", "comments")
    return table


def _cut(line: str, separator: str, more: Iterable[str]) -> list[str]:
    """A line's cells. A quoted cell may run on into `more` lines."""
    if separator == "\t" and re.fullmatch(r"\d+ +\d[\d\s.-]*|\d+\t\d+ +[\d.-]+\s*", line):
        return line.split()  # numbers, with a space typed for a tab
    if separator == " ":
        line = _weight_for_attributes(line).replace("\t", " ").strip()
    if '"' not in line:
        return line.partition(" # ")[0].split() if separator == " " else line.split(separator)
    line = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line)
    parts = (part + "\n" for part in chain([line], more))
    try:
        return next(csv.reader(parts, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise ValueError(f"a quotation mark is out of place ({error}).") from None


def _weight_for_attributes(line: str) -> str:
    """networkx ends each link with its attributes, such as {} or {'weight': 2}."""
    weight = re.search(r"'weight': ([-+.\de]+)", line) if "{" in line else None
    return re.sub(r" \{['}].*", f" {weight[1] if weight else 1}", line) if "}" in line else line


def _separator(sample: list[str]) -> str:
    """The separator that most lines hold. Spaces come last, because names hold them too."""
    bare = [re.sub(r'"[^"]*"', "x", _weight_for_attributes(line)) for line in sample]
    decimals = r"([^\s,]++\s++){2}(-?\d++(,\d++)?\s*+)+|\d++(,\d++)?([\s;|]\d++(,\d++)?){2,}"
    bare = [line.replace(",", ".") if re.fullmatch(decimals, line) else line for line in bare]
    marks = ";|," if all(re.search(r"[,;|]\t", line) for line in bare) else "\t;|,"  # or padding
    counts = {mark: sum(mark in line for line in bare) for mark in marks}
    likely = [mark for mark, n in counts.items() if n == max(counts.values()) > 0]
    likely = [m for m in likely if 2 * counts[m] >= len(bare) or all(m in b for b in bare[-2:])]
    commas_are_text = likely[1:] == [","] and not any(re.search(r"\D,\S|,[^\d ]", b) for b in bare)
    if len(likely) > 1 and likely[0] != "\t" and not commas_are_text:
        raise Question(f"either of {show(*likely)} could part the cells.", "separator", likely)
    return likely[0] if likely else " "


def read_sheet(data: bytes, builder: NetworkBuilder) -> Table:
    tables, size = {}, 0
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        builder.check("bytes", sum(member.file_size for member in archive.infolist()))
        is_ods = "content.xml" in archive.namelist()
        for name, rows in _ods(data, archive, builder) if is_ods else _xlsx(data):
            tables[name] = table = Table(builder)
            for line, row in enumerate(rows, 1):
                cells = ["" if v is None else re.sub(r"^(\d+)\.0$", r"\1", str(v)) for v in row]
                builder.check("bytes", size := size + sum(map(len, cells)) + CELL * (len(row) + 1))
                table.add(line, cells)
    except Exception as error:  # a damaged workbook raises errors of many kinds
        raise ValueError(f"this cannot be read as an .xlsx or .ods workbook: {error}") from None
    table = builder.choose("sheet", {name: t for name, t in tables.items() if t.rows} or tables)
    margin = min((row.cells.index(next(filter(None, row.cells))) for row in table.rows), default=0)
    table.rows = [Row(row.line, row.cells[margin:]) for row in table.rows]
    return table


def _xlsx(data: bytes) -> Iterator[Any]:
    import openpyxl  # which takes a while, and most runs read no workbook

    for sheet in openpyxl.load_workbook(io.BytesIO(data), True, data_only=True).worksheets:
        sheet.reset_dimensions()  # the size that a sheet states is often wrong
        yield sheet.title, sheet.values


def _ods(data: bytes, archive: zipfile.ZipFile, builder: NetworkBuilder) -> Iterator[Any]:
    """The library writes out repeated cells, rows and spaces all at once, so count them first."""
    size = 0
    for sheet in parse_xml(archive.read("content.xml")).iter("table"):
        bottom = height = width = 0
        for row in sheet.iter("table-row"):
            down = abs(int(row.get(ODS + "number-rows-repeated", 1)))
            bottom, right = bottom + down, 0
            for cell in row:
                right += (across := abs(int(cell.get(ODS + "number-columns-repeated", 1))))
                values = [text for name, text in cell.items() if name.endswith("value")]
                if text := "".join([*cell.itertext(), *values]) or " " * len(cell):
                    spaces = sum(abs(int(n)) for s in cell.iter("s") for n in s.attrib.values())
                    size += down * across * (len(text) + spaces)
                    height, width = bottom, max(width, right)
        builder.check("bytes", size := size + CELL * height * width)
    book = python_calamine.load_workbook(io.BytesIO(data))
    for name in book.sheet_names:
        yield name, book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
