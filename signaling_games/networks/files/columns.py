"""Which columns of a table hold who is linked to whom. If that is in any doubt, this asks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from signaling_games.networks.files.cells import is_number, number, show, value
from signaling_games.networks.files.headers import FRIENDS, NODES, ROLES, SERIES, pairs, says, stem
from signaling_games.networks.files.table import Row, Table

MORE_ROLES = "boss/worker manager/employee follower/followee caller/callee citing/cited"
TIMES = {"time", "timestamp", "date", "day", "year", "age"}
TIME = re.compile(r"\d+:\d\d|\d+([-/.])\d+\1\d+\b(?!\.)")
BETWEEN_NAMES = ",;/|&\n"


class Columns:
    """A table's rows below its header, seen column by column. Columns count from 0."""

    def __init__(self, table: Table, header: Row | None, rows: list[Row]) -> None:
        self.builder, self.table, self.header, self.rows = table.builder, table, header, rows
        self.values: dict[int, set[str]] = defaultdict(set)
        for row in rows:
            for column, cell in enumerate(row.cells):
                self.values[column].update([cell] if cell else [])
        self.width = max(len(row.cells) for row in [header or rows[0], *rows])
        self.all = range(min(self.width, 200))  # those that are weighed against each other
        self.headings = [header.cell(column) if header else "" for column in self.all]
        self.labels = [heading or f"column {c + 1}" for c, heading in enumerate(self.headings)]
        texts = [{v.casefold() for v in self.values[c] if _is_name(v)} for c in self.all]
        anywhere = set[str]().union(*texts)
        self.names = [cells | (anywhere & _parts(cells)) for cells in texts]  # lists' parts too

    def answers(self, columns: Iterable[int]) -> dict[str, str]:
        """How an option names these columns: by the heading if that is safe, or by position."""
        safe = [h for h in self.headings if self.headings.count(h) == 1 and _is_name(h)]
        labels = {column: self.labels[column] for column in columns if column in self.all}
        return {h if h in safe and "," not in h else str(c): h for c, h in labels.items()}

    def position(self, asked: str | int, option: str) -> int:
        found = [
            c for c in self.all if asked == c or self.headings[c].lower() == str(asked).lower()
        ]
        if len(found) != 1:
            raise self.builder.ask(f"the table has no column {asked!r}, or more than one.", option)
        return found[0]

    def chosen(self, layout: str | None) -> tuple[list[int], str | int | None]:
        """The columns of who names whom, and that of the weights if the user gave one."""
        options, weight = self.builder.options, self.builder.options.weight
        self.builder.offer("columns", None, self.answers(self.all))
        ends = [self.position(asked, "columns") for asked in options.columns or ()]
        if (
            len(ends) == 3
            and weight is None
            and layout != "lists"
            and not self._holds_friends(ends[2], ends)
        ):
            weight = ends.pop()
        ends = ends or self._find_ends(layout)
        self.builder.offer("columns", ",".join(self.answers(ends)))
        return ends, weight

    def holds_flags(self, column: int) -> bool:
        return all(value(cell) in (0, 1) for cell in self.values[column])

    def holds_measurements(self, column: int) -> bool:
        """Whether the column holds times, dates or fractions, which nobody is named by."""
        cells = [] if self.names[column] else self.values[column]
        is_measured = any((number(cell) or 0) % 1 or TIME.match(cell) for cell in cells)
        return is_measured or bool(stem(self.headings[column]) & TIMES)

    def _find_ends(self, layout: str | None) -> list[int]:
        """The column of those who name others, then the columns of those whom they name."""
        if not self.header:
            return [*range(self.width)] if layout == "lists" else self._first_two(layout)
        ends = self._by_roles() or self._by_friends() or self._by_shared_names(layout)
        if not ends or (layout == "edges" and len(ends) > 2):
            cause = f"it is unclear which of the columns {show(*self.labels)} are linked, if any."
            if not layout and self.width > 2 and all(map(self.holds_flags, self.all[1:])):
                raise self.builder.ask(f"{cause} Are they groups?", "layout", "two-mode", "edges")
            raise self.builder.ask(f"{cause} A table of nodes has no links.", "columns")
        further = [c for c in range(self.width) if c not in ends and self._holds_friends(c, ends)]
        if further and not layout:
            raise self.builder.ask(f"column {further[0] + 1} may hold further friends.", "columns")
        return ends + further if layout == "lists" else ends

    def _by_roles(self) -> list[int]:
        """Two headings that make a pair, such as source and target, or person 1 and person 2."""
        roles = pairs(self.headings, f"{ROLES} {MORE_ROLES}")
        found = [p for p in roles + pairs(self.headings, SERIES) if self._are_ends(*p, p in roles)]
        plain = [(a, b) for a, b in found if self.headings[a].lower() in ("source", "from", "ego")]
        if len(plain or found) > 1:
            raise self.builder.ask("several pairs of columns could hold the links.", "columns")
        return [end for pair in plain or found for end in pair]

    def _are_ends(self, source: int, target: int, are_roles: bool) -> bool:
        """Whether paired headings are about nodes, as start_time, from_all and test1 are not."""
        shared = stem(self.headings[source]) & stem(self.headings[target])
        if shared <= NODES | {"v", "x"} and (shared or are_roles):
            return True
        if any(self.holds_measurements(c) or self.holds_flags(c) for c in (source, target)):
            return False
        lead = abs(source - target) == 1 and not any(self.headings[: min(source, target)])
        is_letter = len(self.headings[source]) == 1
        return lead and bool(are_roles or is_letter or self.names[source] or shared & NODES)

    def _by_friends(self) -> list[int]:
        """Columns headed like Friend 1, and the one column of those who name them."""
        friends = [c for c in self.all if says(self.headings[c], FRIENDS)]
        friends = [c for c in friends if not self.holds_flags(c)]
        named = set[str]().union(*(self.names[c] for c in friends))
        alike = [c for c in self.all if bool(self.names[c]) == bool(named)]
        people = [c for c in alike if c not in friends and self.names[c] & named]
        people = people or [c for c in alike if says(self.headings[c], NODES)]
        may_count = not named and any(self.headings[c].endswith(("s", "S")) for c in friends)
        is_clear = friends and len(people) == 1 and {*friends} <= {*alike} and not may_count
        return people + friends if is_clear else []

    def _by_shared_names(self, layout: str | None) -> list[int]:
        """Under unknown headings, the ends are the first columns of names, if they share some."""
        uses = Counter(name for names in self.names for name in names)
        ends = [c for c in self.all if any(uses[name] > 1 for name in self.names[c])]
        if layout == "lists":
            return ends if uses else [*self.all]
        if len(ends) != 2 or any(self.names[: ends[0]]):
            return []
        n_loops = sum(row.cell(ends[0]) == row.cell(ends[1]) for row in self.rows)
        return [] if ends[0] and 10 * n_loops > len(self.rows) else ends  # two traits of a node

    def _holds_friends(self, column: int, ends: list[int]) -> bool:
        if column not in self.all or (self.header and column >= len(self.header.cells)):
            return self.table.options.layout == "lists"
        heading, names = self.headings[column], self.names[column]
        is_series = says(heading, FRIENDS) or stem(heading) == stem(self.headings[ends[1]]) != set()
        is_alike = bool(names) == bool(self.names[ends[0]]) and not self.holds_flags(column)
        return (is_series and is_alike) or any(names & self.names[end] for end in ends)

    def _first_two(self, layout: str | None) -> list[int]:
        """Without a header the first two cells of a row are linked, if no others could be names."""
        names, spaced = self.values[0] | self.values[1], self.table.separator == " "
        ragged = len({len(row.cells) for row in self.rows} - {1}) > 1
        measured = any(map(self.holds_measurements, self.all[:2]))
        measured |= (
            self.width > 2 and self.holds_flags(0) and self.holds_flags(1) and len(self.rows) > 2
        )
        is_survey = len(self.values[0]) == len(self.rows) > 2 and all(
            len(self.values[0].intersection(row.cells)) == self.width > 2 for row in self.rows
        )
        for line, cells, _ in self.rows:
            more = any(
                (cell in names and (ragged or is_survey or not is_number(cell)))
                or (spaced and (ragged or not re.match(r"[-+.]?\d", cell)))
                for cell in cells[2:]
            )
            if measured or (not layout and (more or len(cells) > 5)):
                self.builder.line = line
                cause = f"it is unclear which of {show(*cells)} are linked."
                cause += " Put quotation marks around names with spaces." * spaced
                raise self.builder.ask(cause, "columns" if measured or not ragged else "layout")
        return [0, 1]


def _is_name(cell: str) -> bool:
    return value(cell) is None and not TIME.match(cell)


def _parts(cells: set[str]) -> set[str]:
    return {part.strip() for part in re.split(f"[{BETWEEN_NAMES}]", ",".join(cells))}
