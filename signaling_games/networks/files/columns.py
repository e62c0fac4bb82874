"""Which columns of a table hold who is linked to whom. If that is in any doubt, this asks."""

import re
from collections import Counter, defaultdict

from signaling_games.networks.files.cells import TIME, is_name, is_number, number, show, value
from signaling_games.networks.files.headers import FRIENDS, NODES, ROLES, SERIES, pairs, says, stem
from signaling_games.networks.files.table import Row, Table

MORE_ROLES = "boss/worker manager/employee follower/followee caller/callee citing/cited"
TIMES = {"time", "timestamp", "date", "day", "year", "age"}


class Columns:
    """The rows below a table's header, seen column by column. Columns count from 0."""

    def __init__(self, table: Table, header: Row | None, rows: list[Row]) -> None:
        self.builder, self.table, self.header, self.rows = table.builder, table, header, rows
        self.values: dict[int, set[str]] = defaultdict(set)
        for column, cell in (item for row in rows for item in enumerate(row.cells) if item[1]):
            self.values[column].add(cell)
        self.width = max(len(row.cells) for row in [header or rows[0], *rows])
        self.all = range(min(self.width, 200))  # those that are weighed against each other
        self.headings = [header.cell(column) if header else "" for column in self.all]
        self.labels = [heading or f"column {c + 1}" for c, heading in enumerate(self.headings)]
        texts = [{v.casefold() for v in self.values[c] if is_name(v)} for c in self.all]
        parts = [set(re.split(r" ?[,;/|&\n] ?", ",".join(cells))) for cells in texts]
        anywhere = set[str]().union(*texts)  # a part of a list is a name if it also stands alone
        self.names = [texts[column] | (parts[column] & anywhere) for column in self.all]

    def find_ends(self, layout: str | None) -> list[int]:
        """The column of those who name others, then the columns of those whom they name."""
        if not self.header or (self.width == 2 and all(map(is_number, self.headings))):
            return [*range(self.width)] if layout == "lists" else self._first_two(layout)
        ends = self._by_roles() or self._by_friends() or self._by_shared_names(layout)
        if not ends or (layout == "edges" and len(ends) > 2):
            cause = f"it is unclear which of the columns {show(*self.labels)} are linked, if any."
            if not layout and self.width > 2 and all(map(self._holds_flags, self.all[1:])):
                raise self.builder.ask(f"{cause} Are they groups?", "layout", "two-mode", "edges")
            raise self.builder.ask(cause, "columns")
        further = [c for c in self.all if c not in ends and self._holds_friends(c, ends)]
        if further and not layout:
            cause = f"{show(self.labels[further[0]])} may hold further friends, or something else."
            raise self.builder.ask(cause, "columns")
        unheaded = range(len(self.header.cells), self.width)
        return [*dict.fromkeys([*ends, *further, *unheaded])] if layout == "lists" else ends

    def _holds_flags(self, column: int) -> bool:
        return all(value(cell) in (0, 1) for cell in self.values[column])

    def _holds_measurements(self, column: int) -> bool:
        cells = [] if self.names[column] else self.values[column]
        is_measured = any((number(cell) or 0) % 1 or TIME.match(cell) for cell in cells)
        return is_measured or bool(stem(self.headings[column]) & TIMES)

    def _holds_friends(self, column: int, ends: list[int]) -> bool:
        heading, names = self.headings[column], self.names[column]
        is_series = says(heading, FRIENDS) or stem(heading) == stem(self.headings[ends[1]]) != set()
        is_alike = bool(names) == bool(self.names[ends[0]]) and not self._holds_flags(column)
        return (is_series and is_alike) or any(names & self.names[end] for end in ends)

    def _by_roles(self) -> list[int]:
        """Two headings that make a pair, such as source and target, or person 1 and person 2."""
        roles = pairs(self.headings, f"{ROLES} {MORE_ROLES}")
        found = [p for p in roles + pairs(self.headings, SERIES) if self._are_ends(*p, p in roles)]
        found = [p for p in found if says(self.headings[p[0]], {"source", "from", "ego"})] or found
        if len(found) > 1:
            raise self.builder.ask("several pairs of columns could hold the links.", "columns")
        return [*found[0]] if found else []

    def _are_ends(self, source: int, target: int, are_roles: bool) -> bool:
        """Whether paired headings are about nodes, as start_time, from_all and test1 are not."""
        shared = stem(self.headings[source]) & stem(self.headings[target])
        if any(map(self._holds_measurements, (source, target))):
            return self.headings[source].lower() == "source"
        if shared <= NODES | {"v", "x"} and (shared or are_roles):
            return True
        is_letter = len(self.headings[source]) == 1
        is_likely = are_roles or is_letter or self.names[source] or shared & NODES
        lead = not any(self.headings[: max(source, target) - 1])
        return bool(is_likely) and lead and not any(map(self._holds_flags, (source, target)))

    def _by_friends(self) -> list[int]:
        """Columns headed like Friend 1, and the one column of those who name them."""
        friends = [c for c in self.all if says(self.headings[c], FRIENDS)]
        friends = [c for c in friends if not self.values[c] or not self._holds_flags(c)]
        named = set[str]().union(*(self.names[c] for c in friends))
        alike = [c for c in self.all if c not in friends and bool(self.names[c]) == bool(named)]
        people = [column for column in alike if self.names[column] & named]
        heading = self.headings[friends[0]].lower() if friends else ""
        if not people and "friend" in heading and (named or "friends" not in heading):  # a count?
            people = [c for c in alike if says(self.headings[c], NODES) or (named and alike[1:])]
        are_alike = len({bool(self.names[c]) for c in friends if self.values[c]}) == 1
        return people + friends if len(people) == 1 and are_alike else []

    def _by_shared_names(self, layout: str | None) -> list[int]:
        """Under unknown headings, the ends are the first columns of names, if they share some."""
        uses = Counter(name for names in self.names for name in names)
        ends = [c for c in self.all if any(uses[name] > 1 for name in self.names[c])]
        if layout == "lists":
            return ends if uses else [*self.all]
        has_owner = any(says(self.headings[c], NODES) for c in self.all if c not in ends)
        if len(ends) != 2 or has_owner or any(self.names[: ends[0]]):
            return []
        n_loops = sum(row.cell(ends[0]) == row.cell(ends[1]) for row in self.rows)
        return [] if 10 * n_loops > len(self.rows) else ends  # as under "born in" and "lives in"

    def _first_two(self, layout: str | None) -> list[int]:
        """Without a header the first two cells of a row are linked, if no others could be names."""
        people, spaced = self.values[0], self.table.separator == " "
        ragged = len({len(row.cells) for row in self.rows} - {1}) > 1
        names = {name for name in people | self.values[1] if ragged or not is_number(name)}
        is_survey = len(people) == len(self.rows) > 2 and all(
            len(people.intersection(row.cells)) == self.width for row in self.rows
        )
        is_matrix = self.width > 5 or (self._holds_flags(0) and self._holds_flags(1))
        is_odd = any(map(self._holds_measurements, self.all[:2]))
        is_trait = bool(self.names[0]) != any(self.names[1:2]) or self.values[1] == {"0", "1"}
        is_odd |= not layout and self.width > 2 and (is_survey or is_matrix)
        is_odd |= not layout and is_trait and not people >= self.values[1]
        for row in self.rows:
            rest, self.builder.line = row.cells[2:], row.line
            has_words = spaced and any(ragged or not re.match(r"[-+.]?\d", cell) for cell in rest)
            if is_odd or (not layout and (has_words or names.intersection(rest))):
                cause = f"it is unclear which of {show(*row.cells)} are linked."
                cause += " Put quotation marks around names with spaces." * has_words
                raise self.builder.ask(cause, "layout" if ragged and not layout else "columns")
        return [0, 1]
