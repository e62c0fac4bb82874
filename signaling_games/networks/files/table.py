"""Text cut into rows and cells: separators, quotes and comments."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import show

MAX_LINES = 20_000_000


class Row(NamedTuple):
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
        self.comment: list[str] = []  # the cells of the last one above the rows: perhaps a header
        self._tidy = cache(_tidy)  # also lets equal cells share one string

    def add(self, line: int, cells: list[str], is_cut: bool = True) -> None:
        cells = list(map(self._tidy, cells))
        while cells and not cells[-1]:
            cells.pop()
        self.rows += [Row(line, tuple(cells), is_cut)] if cells else []


def _tidy(cell: str) -> str:
    """Names that look the same on the screen are the same."""
    cell = unicodedata.normalize("NFC", cell.replace("\u200b", ""))
    return re.sub(r"[^\S\n]+", " ", cell).strip()


def cut_text(text: str, builder: NetworkBuilder) -> Table:
    if text.count("\n") > MAX_LINES:
        raise ValueError(f"the table is over the limit of {MAX_LINES:,} lines.")
    options, lines = builder.options, text.split("\n")
    if stated := re.fullmatch(r'(?i)"?sep=([^"])"?[,;\t]*', lines[0]):  # for Excel
        lines[0] = ""
    sample = [line[:2000] for line in islice(filter(str.strip, lines), 1000)]
    has_tags = any(re.match(r"#?\w+[,;|\t ]#\w+\s*($|[,;|\t])", line) for line in sample)  # a,#py
    marks = ("# ", "% ") if has_tags else ("#", "%", "// ")
    marks = marks if options.comments is None else tuple(options.comments)
    sample = [line for line in sample if not line.lstrip().startswith(marks)] or [""]
    separator = options.separator or (stated[1] if stated else _separator(sample, builder))
    builder.offer("separator", separator)
    builder.offer("comments", options.comments)
    table, remaining = Table(builder, separator), enumerate(lines, 1)
    for builder.line, line in remaining:
        if not line.lstrip().startswith(marks):
            cells = _cut(line, separator, (more for _, more in remaining))
            table.add(builder.line, cells, separator in line.replace(" ", ""))
            continue
        cells = [*map(_tidy, _cut(line.lstrip("#% ").replace('"', ""), separator, []))]
        table.comment = table.comment if table.rows else cells
        is_tag = re.match(r"(?i)[#%](?!source|target|from)\w", line) and options.comments is None
        if is_tag and not sample[-1][:1].isdecimal() and 1 < len(cells) <= 3 + (separator != " "):
            raise builder.ask(f"{show(line)} could be a comment or a link.", "comments")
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
    if not line.rstrip().endswith("}"):
        return line
    weight = re.search(r"'weight': ([-+.\de]+)", line)
    return re.sub(r" \{['}].*", f" {weight[1] if weight else 1}", line)


def _separator(sample: list[str], builder: NetworkBuilder) -> str:
    """The separator that most lines hold. Spaces come last, because names hold them too."""
    bare = [re.sub(r'"[^"]*"', "x", _weight_for_attributes(line)) for line in sample]
    decimals = r"[^\s,]+[\s;|]+[^\s,]+([\s;|]+-?\d+(,\d+)?)+|\d+(,\d+)?([\s;|]\d+(,\d+)?){2,}"
    bare = [line.replace(",", ".") if re.fullmatch(decimals, line) else line for line in bare]
    marks = ";|," if all(re.search(r"[,;|]\t", line) for line in bare) else "\t;|,"  # or padding
    counts = {mark: sum(mark in line for line in bare) for mark in marks}
    likely = [mark for mark, n in counts.items() if n == max(counts.values()) > 0]
    likely = [m for m in likely if 2 * counts[m] >= len(bare) or all(m in b for b in bare[-2:])]
    commas_are_text = likely[1:] == [","] and not any(re.search(r"\D,\S|,[^\d ]", b) for b in bare)
    if len(likely) > 1 and likely[0] != "\t" and not commas_are_text:
        raise builder.ask(f"either of {show(*likely)} could part the cells.", "separator", *likely)
    return likely[0] if likely else " "
