"""What each column of a table holds."""

import re
from collections import defaultdict

from signaling_games.networks.files import headings
from signaling_games.networks.files.cells import AND, TIME, YES, is_name, number, value
from signaling_games.networks.files.headings import says, stem
from signaling_games.networks.files.table import Table


class Column:
    """What one column holds. Its `kind` is "times" (or fractions), "names" or "numbers"."""

    def __init__(self, index: int, header: tuple[str, ...], cells: set[str], n_rows: int) -> None:
        self.index, self.cells = index, cells
        self.heading = heading = header[index] if index < len(header) else ""
        self.words, self.label = stem(heading), heading or f"column {index + 1}"
        is_safe = header.count(heading) == 1 and re.fullmatch(r"(?!\d+$)[^,]+", heading)
        self.answer = heading if is_safe else index  # how an option names it
        self.names = {cell.casefold() for cell in cells if is_name(cell)}
        self.listed = {*re.split(rf" ?(?:[,;/|&\n]|{AND}) ?", ",".join(self.names))} - {""}
        self.is_key = len(cells) == n_rows > 2  # no cell repeats
        self.is_flags = all(value(cell) in (0, 1) for cell in cells)
        self.has_ticks = any(cell.lower() in YES for cell in cells)  # such as x or yes
        self.is_owner = says(heading, headings.NODES)
        is_rating = re.search(r"(?i)\d.*(best|close)$", heading[:80])  # as in friend1_close
        self.is_friends = says(heading, headings.FRIENDS) and not is_rating
        self.is_of_links = bool(self.words) and self.words <= headings.OF_LINKS
        self.is_surname = "surname" in self.words or {"last", "name"} <= self.words
        has_times = not self.names and any((number(c) or 0) % 1 or TIME.match(c) for c in cells)
        is_times = has_times or self.words & headings.TIMES
        self.kind = "times" if is_times else "names" if self.names else "numbers"

    def continues(self, other: "Column") -> bool:
        """Whether the two are headed like Ami 1 and Ami 2."""
        return bool(self.words) and self.words == other.words


def columns_of(table: Table) -> list[Column]:
    """A long list of neighbours runs on in the column at the limit."""
    builder, header, cells = table.builder, table.header, defaultdict(set)
    builder.check("columns", len(header))
    may_run_on = not header or table.options.columns or table.options.layout == "lists"
    for builder.line, row, _ in table.rows:
        if len(row) > len(header) and not may_run_on:
            cause = f"this row has {len(row)} cells, not {len(header)}."
            builder.ask(f"{cause} Is a heading missing or a name unquoted?", "layout", "lists")
        for index, cell in enumerate(row):
            cells[min(index, table.options.max_columns)].add(cell)
    builder.line, width = 0, max(len(header), len(cells), 2)
    return [Column(i, header, cells[i] - {""}, len(table.rows)) for i in range(width)]


def column_named(asked: str | int, option: str, columns: list[Column], table: Table) -> Column:
    """The column that an option names, by its position or its heading."""
    found = [c for c in columns if c.index == asked]
    found = found or [c for c in columns if c.heading.lower() == str(asked).lower()]
    if len(found) != 1:
        table.builder.ask(f"the table has no column {asked!r}, or more than one.", option)
    return found[0]
