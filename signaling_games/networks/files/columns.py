"""A table's columns, and which of them are linked. In any doubt, this asks."""

import re
from collections import defaultdict

from signaling_games.networks.files.cells import TIME, is_name, is_number, number, show, value
from signaling_games.networks.files.header import FRIENDS, NODES, ROLES, SERIES, pairs, says, stem
from signaling_games.networks.files.options import Question
from signaling_games.networks.files.table import Table

# The added ones could be a link too, so they count only in a row that is known to be the header.
ALL_ROLES = f"{ROLES} boss/worker manager/employee follower/followee caller/callee citing/cited"
WEIGHTS = {"weight", "strength", "value", "count", "frequency"}
TIMES = {"time", "timestamp", "date", "day", "year", "age", "morning", "afternoon"}
TIMES |= {"monday", "tuesday", "wednesday", "thursday", "friday", "mon", "tue", "wed", "thu", "fri"}
# What else is usually linked. Under Choice 1 and Choice 2, or the like, there is no telling.
LINKED = {"author", "character", "member", "player", "individual", "team", "animal", "gene"}
LINKED |= {"protein", "word", "page", "country", "city", "station", "airport"}


class Column:
    """What one column holds. Columns count from 0."""

    def __init__(self, index: int, header: tuple[str, ...], cells: set[str], n_rows: int) -> None:
        self.index, self.cells = index, cells
        self.heading = heading = header[index] if index < len(header) else ""
        self.words, self.label = stem(heading), heading or f"column {index + 1}"
        is_safe = header.count(heading) == 1 and is_name(heading) and "," not in heading
        self.answer = heading if is_safe else str(index)  # how an option names it
        self.names = {cell.casefold() for cell in cells if is_name(cell)}
        self.listed = {*re.split(r" ?(?:[,;/|&\n]|\band\b) ?", ",".join(self.names))} - {""}
        self.is_key = len(cells) == n_rows > 2  # no cell repeats
        self.is_flags = bool(cells) and all(value(cell) in (0, 1) for cell in cells)
        self.is_owner, self.is_friends = says(heading, NODES), says(heading, FRIENDS)
        self.is_numbered = bool(re.search(r"(?i)\d|second|third", heading))
        self.is_surname = "surname" in self.words or {"last", "name"} <= self.words

    def is_measured(self) -> bool:
        """Whether it holds times or fractions."""
        has_one = any((number(cell) or 0) % 1 or TIME.match(cell) for cell in self.cells)
        return (has_one and not self.names) or bool(self.words & TIMES)


def columns_of(table: Table) -> list[Column]:
    """A long list of neighbours runs on in the column at the limit."""
    header, cells = table.header, defaultdict(set)
    table.builder.check("columns", len(header))
    may_run_on = not header or table.options.columns or table.options.layout == "lists"
    for row in table.rows:
        if len(row.cells) > len(header) and not may_run_on:
            table.builder.line = row.line
            cause = f"this row has {len(row.cells)} cells, not {len(header)}."
            raise Question(f"{cause} Is a heading missing or a name unquoted?", "layout", ["lists"])
        for index, cell in enumerate(row.cells):
            cells[min(index, table.options.max_columns)].add(cell)
    width = max(len(header), len(cells), 2)
    return [Column(i, header, cells[i] - {""}, len(table.rows)) for i in range(width)]


def find_ends(columns: list[Column], table: Table) -> list[Column]:
    """The column of those who name others, then the columns of those whom they name."""
    layout = table.options.layout
    if len(table.header) <= 2 and all(map(is_number, table.header)):  # or there is none
        return columns if layout == "lists" else _first_two(columns, table)
    ends = _by_pair(columns) or _by_friends(columns) or _by_shared_names(columns, table)
    if len(ends) < 2 or (layout == "edges" and len(ends) > 2):
        cause = f"it is unclear which of the columns {show(*table.header)} are linked, if any."
        if not layout and columns[2:] and all(c.is_flags for c in columns[1:] if c.cells):
            raise Question(f"{cause} Are they groups?", "layout", ["two-mode", "edges"])
        raise Question(cause, "columns")
    further = [c for c in columns if c not in ends and _may_hold_friends(c, ends, table)]
    if further and not layout:
        cause = f"{show(further[0].label)} may hold further friends, or something else."
        raise Question(cause, "columns")
    return ends + further if layout == "lists" else ends


def _by_pair(columns: list[Column]) -> list[Column]:
    """Columns headed like source and target, from_id and to_id, or node1 and node2."""
    headings = [column.heading for column in columns]
    roles = pairs(headings, ALL_ROLES)
    found = [p for p in roles + pairs(headings, SERIES) if _are_ends(columns, *p, p in roles)]
    found = [p for p in found if says(headings[p[0]], {"source", "from", "ego"})] or found
    if len(found) > 1:
        raise Question("several pairs of columns could hold the links.", "columns")
    return [columns[index] for pair in found for index in pair]


def _are_ends(columns: list[Column], i: int, j: int, are_roles: bool) -> bool:
    """Whether paired headings are about nodes, as start_time, test1 and name,from,to are not."""
    source, before, about = columns[i], columns[: min(i, j)], columns[i].words & columns[j].words
    if source.words == {"source"} or (about and about <= NODES | {"v", "x"}):
        return True
    rivals = before if are_roles else columns
    is_owned = any(c.is_owner and c.names and c.words != {"id"} for c in rivals)
    is_span = source.words & {"from", "start"} and source.is_key and not source.names  # 9 to 10
    if source.is_measured() or is_owned or (is_span and any(c.names for c in columns)):
        return False
    if are_roles and not about:
        return True
    is_likely = are_roles or len(source.heading) == 1 or (about & LINKED if about else source.names)
    return bool(is_likely) and not source.is_flags and not any(c.words - {"id"} for c in before)


def _by_friends(columns: list[Column]) -> list[Column]:
    """Columns headed like Friend 1, and the one column of those who name them."""
    friends = [c for c in columns if c.is_friends and (c.is_numbered or not c.is_flags)]
    if len({bool(c.names) for c in friends if c.cells and not c.is_flags}) != 1:
        return []  # there are none, or some hold names and others numbers
    named = {name for column in friends for name in column.names | column.listed}
    alike = [c for c in columns if c not in friends and bool(c.names) == bool(named)]
    people = [c for c in alike if c.names & named]
    is_count = friends[0].heading.lower().endswith("s") and not named
    are_people = friends[0].words & {"friend", "neighbor", "neighbour"} and not is_count
    if are_people and not people and any(c.is_owner for c in alike):
        people = [c for c in alike if c.is_owner or c.is_key]
    return people + friends if len(people) == 1 else []


def _by_shared_names(columns: list[Column], table: Table) -> list[Column]:
    """Under unknown headings, two columns that share names, if they are people's or alone."""
    first = next((c for c in columns if c.names), columns[0])
    ends = [c for c in columns if c.names & first.names]
    if table.options.layout == "lists":
        return ends if first.names else columns
    if len(ends) != 2 or any(c.is_surname or c.is_measured() for c in ends):
        return []
    beside = [c for c in columns if c not in ends and c.heading and not c.words & WEIGHTS]
    is_series = (first.index, ends[1].index) in pairs(table.header, SERIES)
    if is_series or any(c.is_owner or not first.is_owner for c in beside):
        return []
    n_loops = sum(row.cell(first.index) == row.cell(ends[1].index) for row in table.rows)
    return [] if 10 * n_loops > len(table.rows) else ends  # as under "born in" and "lives in"


def _may_hold_friends(column: Column, ends: list[Column], table: Table) -> bool:
    """By its heading, by the names or ids in it, or because it lies past the header."""
    source, target = ends[:2]
    is_series = column.words == target.words != set()
    is_headed_so = is_series or bool(column.words & FRIENDS)
    if column.index >= len(table.header) or (is_series and column.cells & source.cells):
        return True
    if source.names:
        named = column.listed.union(" ".join(column.listed).split() if target.is_friends else [])
        return bool(column.names) and (is_headed_so or any(named & end.names for end in ends))
    if column.names or column.is_flags or column.words & (TIMES | WEIGHTS):
        return False
    are_ids = source.is_key and bool(column.cells) and column.cells <= source.cells
    names_self = any(row.cell(column.index) == row.cell(source.index) for row in table.rows)
    return is_headed_so or (are_ids and not names_self)


def _first_two(columns: list[Column], table: Table) -> list[Column]:
    """Without a header the first two cells of a row are linked, if nothing suggests otherwise."""
    first, second, *rest = columns
    is_ragged = any(1 < len(row.cells) < len(columns) for row in table.rows)
    texts = {t for c in rest for t in c.cells if is_ragged or not re.match(r"[-+.]?\d", t)}
    has_spaces = bool(texts) and table.separator == " "
    is_unclear = has_spaces or texts & (first.cells | second.cells) or _is_no_list(columns, table)
    if first.is_measured() or second.is_measured() or (is_unclear and not table.options.layout):
        table.builder.line, cells, _ = max(table.rows, key=lambda row: len(row.cells))
        advice = " Put quotation marks around names with spaces." if has_spaces else ""
        option = "layout" if is_ragged and not table.options.layout else "columns"
        raise Question(f"it is unclear which of {show(*cells)} are linked.{advice}", option)
    return [first, second]


def _is_no_list(columns: list[Column], table: Table) -> bool:
    """Whether rows without a header look like a matrix, a survey, or people and their traits."""
    first, second, *rest = columns
    n_picks = sum(len(first.cells.intersection(row.cells)) == len(columns) for row in table.rows)
    is_survey = first.is_key and 2 * n_picks > len(table.rows)
    if rest and (is_survey or len(columns) > 5 or (first.is_flags and second.is_flags)):
        return True
    if first.cells.isdisjoint(second.cells) and len(table.rows) > 2 and len(first.cells) > 1:
        return bool(first.names) or (first.is_key and len(second.cells) > 1)  # as in Ana,present
    has_few_values = first.is_key and 1 < len(second.cells) < len(first.cells) / 4  # as ages do
    are_unlike = bool(first.names) != bool(second.names) or second.cells == {"0", "1"}
    return has_few_values or (are_unlike and not first.cells >= second.cells)
