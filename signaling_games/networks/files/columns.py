"""Which row names a table's columns, and which columns are linked. In any doubt, this asks."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import mode

from signaling_games.networks.files.cells import TIME, is_name, is_number, number, show, value
from signaling_games.networks.files.table import Row, Table

TOP = 30  # a header lies within so many rows of the top
PLAIN_ENDS = "source/target from/to"
ROLES = f"{PLAIN_ENDS} source/destination origin/destination src/dst src/dest ego/alter u/v"
ROLES += " sender/receiver sender/recipient tail/head parent/child"
SERIES = "start/end 0/1 1/2 a/b i/j"  # pairs that things other than nodes come in too
MORE_ROLES = "boss/worker manager/employee follower/followee caller/callee citing/cited"
NODES = {"id", "node", "vertex", "name", "person", "user", "actor", "agent", "student", "pupil"}
FRIENDS = {"friend", "nominee", "nomination", "choice", "neighbor", "neighbour", "alter"}
FILLERS = {"best", "first", "second", "third", "st", "nd", "rd", "th", "name", "id", "a", "b", "c"}
FILLERS |= {"your", "other", "close"}
WEIGHTS = {"weight", "strength", "value", "count", "frequency"}
TOTALS = {"total", "grand", "sum", "average", "mean"}
SECTION = re.compile(r"(?i):$|\b(class|grade|year|group|team|table|section|girls|boys)\b")
TIMES = {"time", "timestamp", "date", "day", "year", "age"}


def words(cell: str) -> list[str]:
    """The words of a heading: FromNodeId and from_node_id give the same."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:80]).lower())


def stem(cell: str) -> set[str]:
    """A heading's words, without numbers or a plural's s: "Friends 2" gives {"friend"}."""
    return {re.sub(r"(?<=\w\w)s$", "", word) for word in words(cell) if word.isalpha()}


def says(cell: str, vocabulary: set[str]) -> bool:
    return bool(stem(cell) & vocabulary) and stem(cell) <= vocabulary | FILLERS


def pairs(cells: tuple[str, ...], roles: str) -> list[tuple[int, int]]:
    """Columns whose headings differ in just one word, as from_id and to_id do."""
    headings = [words(cell) for cell in cells[:100]]
    return [
        (source, target)
        for first, second in (role.split("/") for role in roles.split())
        for source, heading in enumerate(headings)
        for target, other in enumerate(headings if first in heading else [])
        if other == [second if word == first else word for word in heading]
    ]


def split_header(table: Table) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below it. Titles above it are skipped."""
    head, said, links_began = table.rows[:1000], table.options.header, False
    for index, row in enumerate(head[:TOP] if said is not False else []):
        below = head[index + 1 :]
        links_began = links_began or (_fits_in(row, below) if below else row.cells == ("a", "b"))
        if _is_known(row, below, table, plainly=links_began):
            return row, table.skip_titles(index)[1:]
    is_as_wide = len(table.comment.cells) == len(head[0].cells)
    if said is not False and is_as_wide and _is_known(table.comment, head, table):
        return table.comment, table.rows
    width = mode(len(row.cells) for row in reversed(head))
    for index, row in enumerate(head[: TOP + 1]):  # a title is a lone cell, or a sentence
        is_lone, below = sum(map(bool, row.cells)) == 1 < width, head[index + 1 :]
        is_title = is_lone or (table.separator == " " and len(row.cells) != width)
        if not (is_title and below) or table.options.layout == "lists" or _fits_in(row, below):
            break
    first, *below = rows = table.skip_titles(index)
    is_header = _is_header(first, below, table) if said is None else said
    return (first, below) if is_header else (None, rows)


def skip_totals(table: Table) -> None:
    rows = table.rows
    while rows[1:] and says(rows[-1].cells[0], TOTALS) and not is_name(rows[-1].cell(1)):
        if any(rows[-1].cells[0] in row.cells[:2] for row in rows[:-1]):
            return  # it is a node's name
        table.builder.changes[f"Skipped the last row, {show(rows.pop().cells[0])}."] += 1


def doubt_notes(rows: list[Row], table: Table) -> None:
    """Doubt rows that stand out, as labels and notes do, and start with a name like no other."""
    steps = {b: b.line - a.line - "".join(a.cells).count("\n") for a, b in pairwise(rows)}
    usual = min(steps.values(), default=1)
    odd = {row for row in steps if steps[row] > usual and (not row.cells[1:] or row in rows[-5:])}
    odd |= {row for row in rows if not row.cells[1:] and SECTION.search(row.cells[0])}
    known = {_shape(cell) for row in rows if odd and row not in odd for cell in row.cells}
    for table.builder.line, cells, _ in sorted(r for r in odd if _shape(r.cells[0]) not in known):
        table.builder.doubt(f"{show(*cells)} stands apart, as a label or a note would.")


def _is_known(row: Row, below: list[Row], table: Table, plainly: bool = True) -> bool:
    """Whether the row holds the user's columns, or known headings: `plainly` source and target."""
    if table.separator == " " and all(len(row.cells) > len(other.cells) for other in below):
        return False  # a sentence with "from" and "to" in it
    if asked := {name.casefold() for name in table.options.columns or () if isinstance(name, str)}:
        return asked <= {cell.casefold() for cell in row.cells}
    if any({*words(row.cells[c])[1:]} <= NODES for c, _ in pairs(row.cells, PLAIN_ENDS)):
        return True
    texts = tuple(cell for cell in row.cells[:1000] if not is_number(cell))
    is_survey = all(any(says(cell, kind) for cell in texts) for kind in (NODES, FRIENDS))
    return not plainly and bool(is_survey or pairs(texts, f"{ROLES} {SERIES}"))


def _fits_in(row: Row, below: list[Row]) -> bool:
    """Whether the row shares a name with the rows below, or starts with two like theirs."""
    names = {cell for cell in row.cells if cell and not is_number(cell)}
    if any(names.intersection(other.cells) for other in below):
        return True
    shapes = {_shape(cell) for other in below[:1000] for cell in other.cells[:2]}
    return shapes.issuperset(map(_shape, row.cells[:2]))


def _shape(cell: str) -> str:
    """Names of one series have one shape: 7 and 12, n7 and n12, or a and b (but not u and v)."""
    return re.sub(r"\d+", "0", re.sub(r"^[a-hk-t]$", "a", re.sub(r"^[A-Z]$", "A", cell)))


def _is_header(row: Row, below: list[Row], table: Table) -> bool:
    """Tell a header of unknown words from a first link, or ask."""
    table.builder.line, n_nodes = row.line, number(row.cells[0]) or 0
    counts_rows = len(below) > 2 and row.cells[1:] == (str(len(below)),)
    if counts_rows and all(n_nodes >= (number(c) or 0) for other in below for c in other.cells[:2]):
        raise table.builder.ask("this may be a link, or the numbers of nodes and links.", "header")
    has_weight = row.cells[0] and any(map(is_number, row.cells[2:]))
    if not below or has_weight or _fits_in(row, below):
        return False
    texts = [column for column, cell in enumerate(row.cells) if is_name(cell)]
    over_numbers = any(all(r.cell(c) and not is_name(r.cell(c)) for r in below) for c in texts)
    is_usual = any(says(cell, NODES | FRIENDS | {"weight"}) for cell in row.cells[:100])
    if is_usual or not row.cells[0] or (over_numbers and not any(map(is_number, row.cells))):
        return True
    raise table.builder.ask(f"{show(*row.cells)} could be a header or a link.", "header")


class Columns:
    """The rows below a table's header, seen column by column. Columns count from 0."""

    def __init__(self, table: Table, header: Row | None, rows: list[Row]) -> None:
        self.builder, self.table, self.header, self.rows = table.builder, table, header, rows
        self.values: dict[int, set[str]] = defaultdict(set)
        for column, cell in (item for row in rows for item in enumerate(row.cells) if item[1]):
            self.values[column].add(cell)
        self.width = max(len(row.cells) for row in [header or rows[0], *rows])
        self.builder.check("columns", len(header.cells) if header else 0)
        self.all = range(min(self.width, table.options.max_columns))  # without a header, the first
        self.headings = tuple(header.cell(column) if header else "" for column in self.all)
        self.labels = [heading or f"column {c + 1}" for c, heading in enumerate(self.headings)]
        self.friends = [column for column in self.all if says(self.headings[column], FRIENDS)]
        self.owners = {column for column in self.all if says(self.headings[column], NODES)}
        self.flags = {c for c in self.all if all(value(cell) in (0, 1) for cell in self.values[c])}
        self.keys = {c for c in self.all if len(self.values[c]) == len(rows) > 2}  # none repeats
        self.roles = pairs(self.headings, f"{ROLES} {MORE_ROLES}")
        self.pairs = self.roles + pairs(self.headings, SERIES)
        texts = [{v.casefold() for v in self.values[c] if is_name(v)} for c in self.all]
        parts = [set(re.split(r" ?[,;/|&\n] ?", ",".join(cells))) for cells in texts]
        anywhere = set[str]().union(*texts)  # a part of a list is a name if it also stands alone
        self.names = [texts[column] | (parts[column] & anywhere) for column in self.all]

    def find_ends(self, layout: str | None) -> list[int]:
        """The column of those who name others, then the columns of those whom they name."""
        if not self.header or (self.width == 2 and all(map(is_number, self.headings))):
            return [*range(self.width)] if layout == "lists" else self._first_two(layout)
        found = [pair for pair in self.pairs if self._are_ends(*pair, pair in self.roles)]
        found = [p for p in found if says(self.headings[p[0]], {"source", "from", "ego"})] or found
        if len(found) > 1:
            raise self.builder.ask("several pairs of columns could hold the links.", "columns")
        ends = [*found[0]] if found else self._by_friends() or self._by_shared_names(layout)
        if len(ends) < 2 or (layout == "edges" and len(ends) > 2):
            cause = f"it is unclear which of the columns {show(*self.labels)} are linked, if any."
            if not layout and self.width > 2 and self.flags.issuperset(self.all[1:]):
                raise self.builder.ask(f"{cause} Are they groups?", "layout", "two-mode", "edges")
            raise self.builder.ask(cause, "columns")
        further = [c for c in self.all if c not in ends and self._holds_friends(c, ends)]
        if further and not layout:
            cause = f"{show(self.labels[further[0]])} may hold further friends, or something else."
            raise self.builder.ask(cause, "columns")
        rest = range(len(self.header.cells), self.width)
        return [*dict.fromkeys([*ends, *further, *rest])] if layout == "lists" or ends[2:] else ends

    def _holds_measurements(self, column: int) -> bool:
        cells = [] if self.names[column] else self.values[column]
        is_measured = any((number(cell) or 0) % 1 or TIME.match(cell) for cell in cells)
        return is_measured or bool(stem(self.headings[column]) & TIMES)

    def _holds_friends(self, column: int, ends: list[int]) -> bool:
        heading, names = stem(self.headings[column]), self.names[column]
        is_series = bool(heading & FRIENDS) or heading == stem(self.headings[ends[1]]) != set()
        is_alike = bool(names) == bool(self.names[ends[0]]) and column not in self.flags
        if self.friends and names:  # as in "Bo and Cy"
            names = names.union(*map(words, names))
        elif not names and not heading & (TIMES | WEIGHTS) and ends[0] in self.keys:
            picks = [(row.cell(ends[0]), row.cell(column)) for row in self.rows if row.cell(column)]
            is_series |= all(who != whom and whom in self.values[ends[0]] for who, whom in picks)
        return (is_series and is_alike) or any(names & self.names[end] for end in ends)

    def _are_ends(self, source: int, target: int, are_roles: bool) -> bool:
        """Whether paired headings are about nodes, as start_time, from_all and test1 are not."""
        shared = stem(self.headings[source]) & stem(self.headings[target])
        owners = [c for c in self.owners if self.names[c] and stem(self.headings[c]) != {"id"}]
        is_owned = not shared & NODES and any(c < source or not are_roles for c in owners)
        if is_owned or any(map(self._holds_measurements, (source, target))):
            return self.headings[source].lower() == "source"
        if shared <= NODES | {"v", "x"} and (shared or are_roles):
            return True
        is_letter = len(self.headings[source]) == 1
        is_likely = bool(are_roles or is_letter or self.names[source] or shared & NODES)
        is_first = not any(self.headings[: max(source, target) - 1])
        return is_likely and is_first and self.flags.isdisjoint([source, target])

    def _by_friends(self) -> list[int]:
        """Columns headed like Friend 1, and the one column of those who name them."""
        friends = [c for c in self.friends if not self.values[c] or c not in self.flags]
        named = set[str]().union(*(self.names[c] for c in friends))
        alike = [c for c in self.all if c not in friends and bool(self.names[c]) == bool(named)]
        people = [column for column in alike if self.names[column] & named]
        heading = self.headings[friends[0]].lower() if friends else ""
        if not people and "friend" in heading and (named or "friends" not in heading):  # a count?
            people = [c for c in alike if c in self.owners or (named and alike[1:])]
            people += [c for c in alike if people and c in self.keys - self.owners]  # a rival
        are_alike = len({bool(self.names[c]) for c in friends if self.values[c]}) == 1
        return people + friends if len(people) == 1 and are_alike else []

    def _by_shared_names(self, layout: str | None) -> list[int]:
        """Under unknown headings, the first column of names and the one that shares some."""
        first = next(filter(None, self.names), set())
        ends = [column for column in self.all if self.names[column] & first]
        if layout == "lists":
            return ends if first else [*self.all]
        if len(ends) != 2 or self.owners - {*ends}:
            return []
        n_loops = sum(row.cell(ends[0]) == row.cell(ends[1]) for row in self.rows)
        return [] if 10 * n_loops > len(self.rows) else ends  # as under "born in" and "lives in"

    def _first_two(self, layout: str | None) -> list[int]:
        """Without a header the first two cells of a row are linked, if no others could be names."""
        is_ragged = any(1 < len(row.cells) < self.width for row in self.rows)
        rest = {cell for row in self.rows for cell in row.cells[2:]}
        texts = {cell for cell in rest if is_ragged or not re.match(r"[-+.]?\d", cell)}
        has_spaces = bool(texts) and self.table.separator == " "
        is_unclear = has_spaces or texts & (self.values[0] | self.values[1]) or self._is_no_list()
        if any(map(self._holds_measurements, self.all[:2])) or (is_unclear and not layout):
            self.builder.line, cells, _ = max(self.rows, key=lambda row: len(row.cells))
            advice = " Put quotation marks around names with spaces." if has_spaces else ""
            cause = f"it is unclear which of {show(*cells)} are linked.{advice}"
            raise self.builder.ask(cause, "layout" if is_ragged and not layout else "columns")
        return [0, 1]

    def _is_no_list(self) -> bool:
        """Whether rows without a header look like a matrix, a survey, or people and a trait."""
        people, second = self.values[0], self.values[1]
        n_picks = sum(len(people.intersection(row.cells)) == self.width for row in self.rows)
        is_survey = 0 in self.keys and 2 * n_picks > len(self.rows)
        if self.width > 5 or (self.width > 2 and (is_survey or self.flags >= {0, 1})):
            return True
        are_unlike = bool(self.names[0]) != any(self.names[1:2]) or second == {"0", "1"}
        are_groups = 0 in self.keys and people.isdisjoint(second) and 1 < len(second) < len(people)
        return are_groups or (are_unlike and not people >= second)
