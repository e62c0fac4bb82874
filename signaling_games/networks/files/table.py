"""Text cut into rows and cells: separators, quotes and comments."""

import codecs
import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import NamedTuple

from signaling_games.networks.files.draft import Draft, lines, number, show

SAMPLE = 1000  # rows from which a table's form is judged
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
TAG = re.compile(r"[#%]\w")  # a comment with no space after its mark, or a name such as #python
INVISIBLE = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None})


@dataclass(frozen=True)
class Options:
    """What the user says about a file; None leaves it to the reader. See `read_network`."""

    layout: str | None = None
    header: bool | None = None
    columns: Sequence[str | int] | None = None
    separator: str | None = None
    comments: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.layout not in (None, "edges", "matrix", "lists"):
            raise ValueError(f"layout is 'edges', 'matrix' or 'lists', not {self.layout!r}.")
        if self.header is not None and not isinstance(self.header, bool):
            raise ValueError(f"header is True or False, not {self.header!r}.")
        if self.columns is not None and (
            isinstance(self.columns, str) or len(self.columns) not in (2, 3)
        ):
            raise ValueError("columns is (source, target) or (source, target, weight).")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise ValueError(f"{self.separator!r} cannot be a separator.")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise ValueError(f"{self.encoding!r} is not an encoding.") from None


class Row(NamedTuple):
    line: int
    cells: list[str]  # stripped, and without the empty ones at the end
    is_cut: bool = True  # whether the line holds a separator at all

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table:
    """Rows are cut as they are asked for, so a long edge list is never held as cells."""

    def __init__(self, text: str, options: Options, draft: Draft) -> None:
        self.options, self.draft = options, draft
        stated = re.match(r'(?i)"?sep=(.)"?[,;\t]*$', text[:200].partition("\n")[0])  # for Excel
        self.text = text[stated.end() :] if stated else text
        marks = ("#", "%", "// ") if options.comments is None else tuple(options.comments)
        self.marks: tuple[str, ...] = marks
        filled = filter(None, (content.strip() for _, content in lines(self.text)))
        self.preamble = list(islice(takewhile(self._is_marked, filled), SAMPLE))
        sample = self._sample(lambda content: not self._is_marked(content))
        tagged = self._sample(TAG.match) if options.comments is None else []
        self.separator = options.separator or (
            stated[1] if stated else _separator(sample or tagged)
        )
        self.tags_are_names = bool(tagged) and self._tags_are_names(sample, tagged)
        self.head = list(islice(self.rows(), SAMPLE))

    def describe(self) -> str:
        return f"{SEPARATORS.get(self.separator, repr(self.separator))} between cells"

    def rows(self, after: int = 0) -> Iterator[Row]:
        """The rows below line `after` that hold anything."""
        remaining = islice(lines(self.text), after, None)
        for line, content in remaining:
            if self._is_marked(content) and not (self.tags_are_names and TAG.match(content)):
                self.draft.note("Skipped comment lines.")
            elif cells := self.split(line, content, (more for _, more in remaining)):
                yield Row(line, cells, self.separator != " " and self.separator in content)

    def split(self, line: int, content: str, more: Iterator[str]) -> list[str]:
        """Cut a line into cells. A quoted cell may run on into `more` lines."""
        spaced = self.separator == " "
        if spaced:
            content = _without_attributes(content).replace("\t", " ")
        if '"' not in content:
            if spaced:
                cells = list(filter(None, content.partition(" # ")[0].split(" ")))
            else:
                cells = content.split(self.separator)
        else:
            if not spaced:
                content = re.sub(rf'" +(?={re.escape(self.separator)}|$)', '"', content)
            source = (part + "\n" for part in chain([content], more))
            reader = csv.reader(
                source, delimiter=self.separator, skipinitialspace=True, strict=True
            )
            try:
                cells = next(reader)
            except csv.Error as error:
                self.draft.line = line
                raise ValueError(f"a quotation mark is out of place ({error}).") from None
        if not content.isascii():  # names that look the same on the screen are the same
            cells = [unicodedata.normalize("NFC", cell.translate(INVISIBLE)) for cell in cells]
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        return cells

    def _is_marked(self, content: str) -> bool:
        return content.lstrip().startswith(self.marks)

    def _sample(self, wanted: Callable[[str], object]) -> list[str]:
        filled = (content for _, content in lines(self.text) if content.strip())
        return list(islice(filter(wanted, filled), SAMPLE))

    def _tags_are_names(self, sample: list[str], tagged: list[str]) -> bool:
        """They are if the second column has tags too, and are not if they don't look like links."""
        plain, tags = (
            [
                re.sub(r'"[^"]*"', "x", text).split(self.separator.strip(" ") or None)
                for text in part
            ]
            for part in (sample, tagged)
        )
        if any(len(cells) > 1 and TAG.match(cells[1].strip()) for cells in plain + tags):
            return True
        if plain and number(plain[-1][0]) is None:
            for content, cells in zip(tagged, tags, strict=True):
                is_header = content.strip() in self.preamble and re.search(
                    r"(?i)source.*target|target.*source|from.*to", content
                )
                if len(cells) == len(plain[-1]) and not is_header:
                    self.draft.line = next(n for n, text in lines(self.text) if text == content)
                    raise ValueError(
                        f"{show(content)} could be a comment or a link. Put a space after a "
                        "comment's mark and quotation marks around a name, or pass comments=."
                    )
        return False


def _separator(sample: list[str]) -> str:
    """The separator that most lines hold. Spaces come last, because names hold them too."""
    bare = [_without_decoys(content) for content in sample]
    if any(re.fullmatch(r"\d+ +\d+\t[\d\s.-]+|\d+\t\d+ [\d\s.-]+", content) for content in bare):
        return " "  # numbers parted by both tabs and spaces
    counts = {mark: sum(mark in content for content in bare) for mark in "\t;|,"}
    likely = [
        mark
        for mark, n in counts.items()
        if n and n == max(counts.values())
        if 2 * n >= len(bare) or all(mark in content for content in bare[-2:])
    ]
    if len(likely) > 1 and likely[0] != "\t":
        lists_of_words = likely[1] == "," and not any(re.search(r",\S", text) for text in bare)
        if not lists_of_words:
            raise ValueError(
                f"either of {show(*likely)} could separate the cells. "
                "Add a header, such as source,target, or pass separator=."
            )
    return likely[0] if likely else " "


def _without_attributes(content: str) -> str:
    """By default networkx ends each link with its attributes, such as {'weight': 2}."""
    content = content.strip(" ")
    return re.split(r" \{['}]", content, maxsplit=1)[0] if content.endswith("}") else content


def _without_decoys(content: str) -> str:
    """A line without what only looks like a separator: quoted text, decimal commas, padding."""
    content = re.sub(r'"[^"]*"', "x", _without_attributes(content))
    content = re.sub(r"([;|\t]\s?-?\d+),(?=\d+\s*([;|\t]|$))", r"\1.", content)
    if re.fullmatch(r"[^\s,]+\s+[^\s,]+(\s+-?\d+(,\d+)?)+|\d+(,\d+)?(\s+\d+(,\d+)?){2,}", content):
        content = content.replace(",", ".")
    return re.sub(r"([,;|])\t", r"\1", content)
