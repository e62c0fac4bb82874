"""Text cut into rows and cells: separators, quotes and comments."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import is_number, show

MAX_ROWS = 20_000_000
TAG = re.compile(r"[#%]\w")  # a comment with no space after its mark, or a name such as #python
ATTRIBUTES = re.compile(r" \{(?:'.*)?\}$")  # networkx ends a link with {} or {'weight': 2}


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # tidy, and without the empty ones at the end
    is_cut: bool = True  # whether the line holds a separator at all

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table:
    """The rows of a text or a sheet that hold anything, and the builder that they go to."""

    def __init__(self, builder: NetworkBuilder, separator: str = "") -> None:
        self.builder, self.options, self.separator = builder, builder.options, separator
        self.rows: list[Row] = []
        self.comment: Row | None = None  # the last one above the rows, which may be their header
        self._tidy = cache(_tidy)  # also lets equal cells share one string

    def row(self, line: int, cells: list[str], is_cut: bool = True) -> Row:
        cells = list(map(self._tidy, cells))
        while cells and not cells[-1]:
            cells.pop()
        return Row(line, tuple(cells), is_cut)


def _tidy(cell: str) -> str:
    """Names that look the same on the screen are the same."""
    cell = unicodedata.normalize("NFC", cell.replace("\u200b", ""))
    return re.sub(r"[^\S\n]+", " ", cell).strip()


def cut_text(text: str, builder: NetworkBuilder) -> Table:
    if text.count("\n") > MAX_ROWS:
        raise ValueError(f"the table is over the limit of {MAX_ROWS:,} lines.")
    options, lines = builder.options, text.split("\n")
    if stated := re.fullmatch(r'(?i)"?sep=([^"])"?[,;\t]*', lines[0]):  # for Excel
        lines[0] = ""
    marks = ("#", "%", "// ") if options.comments is None else tuple(options.comments)
    sample = [line[:5000] for line in islice(filter(str.strip, lines), 2000)]
    sample = [line for line in sample if not line.lstrip().startswith(marks)] or sample
    separator = options.separator or (stated[1] if stated else _separator(sample, builder))
    builder.offer("separator", separator)
    builder.offer("comments", "".join(marks).removesuffix("// "))
    table, remaining, comments = Table(builder, separator), enumerate(lines, 1), []
    for builder.line, line in remaining:
        if line.lstrip().startswith(marks):
            comments.append(table.row(builder.line, _cut(line.replace('"', ""), separator, [])))
            continue
        cells = _cut(line, separator, (more for _, more in remaining))
        if (row := table.row(builder.line, cells, separator in line.replace(" ", ""))).cells:
            table.rows.append(row)
    _sort_comments([row for row in comments if row.cells], table)
    return table


def _sort_comments(comments: list[Row], table: Table) -> None:
    """A marked line may be a comment, the header, or a link from a name such as #python."""
    builder = table.builder
    tagged = [row for row in comments if TAG.match(row.cells[0]) and table.options.comments is None]
    if tagged and any(TAG.match(row.cell(1)) for row in tagged + table.rows):
        table.rows, tagged = sorted(table.rows + tagged), []
    if table.rows and (above := [row for row in comments if row.line < table.rows[0].line]):
        cells = [above[-1].cells[0].lstrip("#%"), *above[-1].cells[1:]]
        table.comment = table.row(above[-1].line, cells[table.separator == " " and not cells[0] :])
    for builder.line, cells, _ in tagged if table.rows else []:
        is_like_rows = len(cells) == len(table.rows[-1].cells)
        is_header = re.search(r"(?i)source.*target|target.*source|from.*to", " ".join(cells)[:200])
        if is_like_rows and not is_number(table.rows[-1].cells[0]) and not is_header:
            raise builder.ask(f"{show(*cells)} could be a comment or a link.", "comments")
    if comments:
        builder.note("Skipped comment lines.")


def _cut(line: str, separator: str, more: Iterable[str]) -> list[str]:
    """A line's cells. A quoted cell may run on into `more` lines."""
    if separator == "\t" and re.fullmatch(r"\d+ +\d[\d\s.-]*|\d+\t\d+ +[\d.-]+\s*", line):
        return line.split()  # numbers, with a space typed for a tab
    if separator == " ":
        line = _weight_for_attributes(line.strip()).replace("\t", " ")
        if '"' not in line:
            return list(filter(None, line.partition(" # ")[0].split(" ")))
    elif '"' not in line:
        return line.split(separator)
    else:
        line = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line)
    parts = (part + "\n" for part in chain([line], more))
    try:
        return next(csv.reader(parts, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise ValueError(f"a quotation mark is out of place ({error}).") from None


def _weight_for_attributes(line: str) -> str:
    if not line.endswith("}") or not (attributes := ATTRIBUTES.search(line)):
        return line
    weight = re.search(r"'weight': ([-+.\de]+)", attributes[0])
    return f"{line[: attributes.start()]} {weight[1] if weight else 1}"


def _separator(sample: list[str], builder: NetworkBuilder) -> str:
    """The separator that most lines hold. Spaces come last, because names hold them too."""
    bare = [_without_decoys(line[:5000]) for line in sample]
    counts = {mark: sum(mark in line for line in bare) for mark in "\t;|,"}
    likely = [
        mark
        for mark, n in counts.items()
        if n and n == max(counts.values())
        if 2 * n >= len(bare) or all(mark in line for line in bare[-2:])
    ]
    commas_join_words = likely[1:] == [","] and not any(re.search(r",\S", line) for line in bare)
    if len(likely) > 1 and likely[0] != "\t" and not commas_join_words:
        cause = f"either of {show(*likely)} could separate the cells."
        raise builder.ask(cause, "separator", *likely)
    return likely[0] if likely else " "


def _without_decoys(line: str) -> str:
    """A line without what only looks like a separator: quoted text, decimal commas, padding."""
    line = re.sub(r'"[^"]*"', "x", _weight_for_attributes(line.strip(" ")))
    line = re.sub(r"([;|\t]\s?-?\d+),(?=\d+\s*([;|\t]|$))", r"\1.", line)
    if re.fullmatch(r"[^\s,]+\s+[^\s,]+(\s+-?\d+(,\d+)?)+|\d+(,\d+)?(\s+\d+(,\d+)?){2,}", line):
        line = line.replace(",", ".")
    return re.sub(r"([,;|])\t", r"\1", line)
