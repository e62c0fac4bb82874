"""A table's rows and cells, as they are cut from a text or taken from a workbook."""

import csv
import re
from collections.abc import Iterable
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import show
from signaling_games.spreadsheets import read_workbook, tidy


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
        self._tidy = cache(tidy)  # also lets equal cells share one string

    def add(self, line: int, cells: list[str], is_cut: bool = True) -> None:
        cells = list(map(self._tidy, cells))
        while cells and not cells[-1]:
            cells.pop()
        self.rows += [Row(line, tuple(cells), is_cut)] if cells else []

    def skip_titles(self, n_titles: int) -> None:
        titles, self.rows = self.rows[:n_titles], self.rows[n_titles:]
        below = {cell for row in self.rows[1:1000] for cell in row.cells if cell}
        for self.builder.line, cells, _ in titles:
            if len(cells) > 1 and below.issuperset(cells[:2]):
                self.builder.ask("this looks like a link above a header.", "header", False)
            self.builder.changes[f"Skipped the title: {show(self.separator.join(cells))}."] += 1
        self.builder.line = 0


def read_sheet(data: bytes, builder: NetworkBuilder) -> Table:
    sheets = read_workbook(data, builder.options.max_bytes)
    filled = {name: rows for name, rows in sheets.items() if any(map(any, rows))}
    rows, table = builder.choose("sheet", filled or sheets), Table(builder)
    margin = min((row.index(next(filter(None, row))) for row in rows if any(row)), default=0)
    for line, cells in enumerate(rows, 1):
        table.add(line, cells[margin:])
    return table


def cut_text(text: str, builder: NetworkBuilder) -> Table:
    builder.check("lines", text.count("\n"))
    # networkx ends each link with its attributes, such as {} or {'weight': 2}. Keep the weight.
    link = r"(?m)^([^{\n]*+)(?<=[ ,;|\t])"
    text = re.sub(link + r"\{(?=.*\}$).*?'weight': ([-+.\de]+).*", r"\1\2", text)
    lines = re.sub(link + r"\{('.*)?\}$", r"\g<1>1", text).split("\n")
    if stated := re.fullmatch(r'(?i)"?sep=([^"])"?[,;\t]*', lines[0]):  # for Excel
        lines[0] = ""
    sample = [line[:2000] for line in islice(filter(str.strip, lines), 1000)]
    has_tags = any(re.match(r"#?\w+[,;|\t ]#\w+\s*($|[,;|\t])", line) for line in sample)  # a,#py
    marks = ("# ", "% ") if has_tags else ("#", "%", "// ", "```")
    comments = builder.used["comments"] = builder.options.comments
    marks = marks if comments is None else tuple(comments)
    sample = [line for line in sample if not line.lstrip().startswith(marks)] or [""]
    separator = builder.options.separator or (stated[1] if stated else _separator(sample, builder))
    builder.used["separator"] = separator
    table, remaining = Table(builder, separator), enumerate(lines, 1)
    for builder.line, line in remaining:
        if not line.lstrip().startswith(marks):
            cells = _cut(line, separator, (more for _, more in remaining))
            table.add(builder.line, cells, separator in line.replace(" ", ""))
            continue
        cells = [*map(tidy, _cut(line.lstrip("#% ").replace('"', ""), separator, []))]
        table.comment = table.comment if table.rows else Row(0, tuple(cells))
        is_tag = re.match(r"(?i)[#%](?!source|target|from)\w", line) and comments is None
        if is_tag and not sample[-1][:1].isdecimal() and 1 < len(cells) <= 3 + (separator != " "):
            builder.ask(f"{show(line)} could be a comment or a link.", "comments")
    return table


def _cut(line: str, separator: str, more: Iterable[str]) -> list[str]:
    """A line's cells. A quoted cell may run on into `more` lines."""
    if separator == "\t" and re.fullmatch(r"\d+ +\d[\d\s.-]*|\d+\t\d+ +[\d.-]+\s*", line):
        return line.split()  # numbers, with a space typed for a tab
    if '"' not in line:
        return line.partition(" # ")[0].split() if separator == " " else line.split(separator)
    line = line.replace("\t", " ").strip() if separator == " " else line
    line = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line)
    parts = (part + "\n" for part in chain([line], more))
    try:
        return next(csv.reader(parts, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise ValueError(f"a quotation mark is out of place ({error}).") from None


def _separator(sample: list[str], builder: NetworkBuilder) -> str:
    """The separator that most lines hold. Spaces come last, because names hold them too."""
    if all(re.fullmatch(r"[^,;:\t]+:( [^:]*)?", line) for line in sample):
        return ":"  # as in Ana: Bo, Cy
    bare = [re.sub(r'"[^"]*"', "x", line) for line in sample]
    decimals = r"([^\s,]++\s++){2}(-?\d++(,\d++)?\s*+)+|\d++(,\d++)?([\s;|]\d++(,\d++)?){2,}"
    bare = [line.replace(",", ".") if re.fullmatch(decimals, line) else line for line in bare]
    marks = ";|," if all(re.search(r"[,;|]\t", line) for line in bare) else "\t;|,"  # or padding
    counts = {mark: sum(mark in line for line in bare) for mark in marks}
    likely = [mark for mark, n in counts.items() if n == max(counts.values()) > 0]
    likely = [m for m in likely if 2 * counts[m] >= len(bare) or all(m in b for b in bare[-2:])]
    commas_are_text = likely[1:] == [","] and not any(re.search(r"\D,\S|,[^\d ]", b) for b in bare)
    if len(likely) > 1 and likely[0] != "\t" and not commas_are_text:
        builder.ask(f"either of {show(*likely)} could part the cells.", "separator", *likely)
    return likely[0] if likely else " "
