"""A table's columns, and which of them are linked. In any doubt, this asks."""

import re
from collections import defaultdict

from signaling_games.networks.files import headings
from signaling_games.networks.files.cells import TIME, is_name, is_number, number, show, value
from signaling_games.networks.files.headings import PARTNERS, ROLES, SERIES, pairs, says, stem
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
        self.listed = {*re.split(r" ?(?:[,;/|&\n]|\band\b) ?", ",".join(self.names))} - {""}
        self.is_key = len(cells) == n_rows > 2  # no cell repeats
        self.is_flags = all(value(cell) in (0, 1) for cell in cells)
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


def find_ends(columns: list[Column], table: Table) -> list[Column]:
    """The column of those who name others, then the columns of those whom they name."""
    layout, survey = table.options.layout, _by_friends(columns)
    if layout == "lists":
        return survey + columns[len(table.header) :] if survey else columns
    if len(table.header) <= 2 and all(map(is_number, table.header)):  # or there is none
        return _first_two(columns, table)
    ends = _by_pair(columns, table) or survey or _by_shared_names(columns, table)
    if not ends or (layout == "edges" and ends[2:]):
        cause = f"it is unclear which of the columns {show(*table.header)} are linked, if any."
        if not layout and columns[2:] and all(c.is_flags for c in columns[1:]):
            table.builder.ask(f"{cause} Are they groups?", "layout", "two-mode", "edges")
        table.builder.ask(cause, "columns")
    others = [c for c in columns if c not in ends and not c.is_of_links]
    further = [c.label for c in others if _may_hold_friends(c, *ends[:2])]
    if further and not layout:
        table.builder.ask(f"{show(*further)} may hold further friends, or not.", "columns")
    return ends


def _by_pair(columns: list[Column], table: Table) -> list[Column]:
    """Columns headed like source and target, from_id and to_id, or node1 and node2."""
    partners = map(sorted, pairs(table.header, PARTNERS))  # these keep the file's order
    found = [(columns[i], columns[j]) for i, j in [*pairs(table.header, ROLES, SERIES), *partners]]
    found = [ends for ends in found if _are_ends(*ends, columns, table)]
    found = [ends for ends in found if ends[0].words in ({"source"}, {"from"}, {"ego"})] or found
    if len(found) > 1:
        table.builder.ask("several pairs of columns could hold the links.", "columns")
    return [column for ends in found for column in ends]


def _are_ends(source: Column, target: Column, columns: list[Column], table: Table) -> bool:
    """Whether paired headings are about nodes, as start_time, test1 and name,from,to are not."""
    about = source.words & target.words
    if source.words == {"source"} or (about and about <= headings.NODES | {"v", "x"}):
        return True
    others = [c for c in columns if c.words and c not in (source, target) and not c.is_of_links]
    leading = [c for c in others if c.index < source.index]  # the rows may describe these
    if source.kind == "times" or any(c.names and c.is_owner for c in leading):
        return False
    if (
        source.words == {"from"}
        and any(c.names for c in others)
        and _are_spans(source, target, table)
    ):
        return False
    if pairs([source.heading, target.heading], ROLES, PARTNERS):
        return not about or all(c.kind == "times" for c in leading)
    is_first = not any(c.words for c in columns[: source.index])  # unlike in id,hobby1,hobby2
    are_people = is_first and source.names and not about & headings.CHOSEN
    is_likely = source.words == {"a"} or about & headings.LINKED or are_people
    return bool(is_likely) and all(c.kind == "times" and about for c in leading)


def _are_spans(source: Column, target: Column, table: Table) -> bool:
    """Whether rows go from a number up to another, as lessons do. Nodes count from 0 or 1."""
    spans = [(number(r.cell(source.index)), number(r.cell(target.index))) for r in table.rows]
    rises = [end - start for start, end in spans if start is not None and end is not None]
    go_up = 2 * len(rises) > len(spans) and min(rises) >= 0
    return go_up and (source.is_key or source.cells.isdisjoint({"0", "1"}))


def _by_friends(columns: list[Column]) -> list[Column]:
    """Columns headed like Friend 1, and the one column of those who name them."""
    friends = [c for c in columns if c.is_friends]
    friends = [c for c in friends if not c.is_flags or re.search(r"\d", c.heading)]  # Best friend?
    kinds = {c.kind for c in friends if c.names or not c.is_flags}
    alike = [c for c in columns if c not in friends and {c.kind} == kinds]
    named = {name for column in friends for name in column.names | column.listed}
    people = [c for c in alike if c.names & named]
    if not people and any(c.is_owner for c in alike) and friends[0].words & headings.PEOPLE:
        is_count = not named and friends[0].heading.lower().endswith("s")  # as in id,friends
        people = [c for c in alike if (c.is_owner or c.is_key) and not is_count]
    return people + friends if len(people) == 1 else []


def _by_shared_names(columns: list[Column], table: Table) -> list[Column]:
    """Under unknown headings, the two columns that share names, if no other leads the rows."""
    first = next((c for c in columns if c.names), columns[0])
    ends = [c for c in columns if c.names & first.names]
    if len(ends) != 2 or any(c.is_surname or c.kind == "times" for c in ends):
        return []
    is_series = (first.index, ends[1].index) in pairs(table.header, SERIES)
    is_led = not first.is_owner and any(c.words - headings.WEIGHTS for c in columns[: first.index])
    n_loops = sum(row.cell(first.index) == row.cell(ends[1].index) for row in table.rows)
    return [] if is_series or is_led or 10 * n_loops > len(table.rows) else ends


def _may_hold_friends(column: Column, source: Column, target: Column) -> bool:
    """By its heading, or by the names or ids in it."""
    named = column.listed.union(" ".join(column.listed).split() if target.is_friends else [])
    is_named = column.words & headings.FRIENDS or named & (source.names | target.names)
    are_ids = target.is_friends and column.cells <= source.cells
    is_alike = column.names if source.names else column.kind == "numbers" and not column.is_flags
    return bool((is_alike and (is_named or are_ids)) or (column.cells and column.continues(target)))


def _first_two(columns: list[Column], table: Table) -> list[Column]:
    """Without a header the first two cells of a row are linked, if nothing suggests otherwise."""
    first, second, *rest = columns
    is_ragged = any(1 < len(row.cells) < len(columns) for row in table.rows)
    texts = {t for c in rest for t in c.cells if is_ragged or not re.match(r"[-+.]?\d", t)}
    has_spaces = bool(texts) and table.separator == " "
    is_unclear = has_spaces or texts & (first.cells | second.cells) or _is_no_list(columns, table)
    if "times" in (first.kind, second.kind) or (is_unclear and not table.options.layout):
        table.builder.line, cells, _ = max(table.rows, key=lambda row: len(row.cells))
        advice = " Put quotation marks around names with spaces." if has_spaces else ""
        option = "layout" if is_ragged and not table.options.layout else "columns"
        table.builder.ask(f"it is unclear which of {show(*cells)} are linked.{advice}", option)
    return [first, second]


def _is_no_list(columns: list[Column], table: Table) -> bool:
    """Whether rows without a header look like a matrix, a survey, or people and their traits."""
    first, second, *rest = columns
    n_picks = sum(len(first.cells.intersection(row.cells)) == len(columns) for row in table.rows)
    is_survey = first.is_key and 2 * n_picks > len(table.rows)
    if rest and (is_survey or len(columns) > 5 or (first.is_flags and second.is_flags)):
        return True
    if rest and len(first.cells) > 1 and _overlap(second, rest[0]) > 2 * _overlap(first, second):
        return True  # as in a time, and then two people
    if first.cells.isdisjoint(second.cells) and len(table.rows) > 2 and len(first.cells) > 1:
        return bool(first.names) or (first.is_key and len(second.cells) > 1)  # as in Ana,present
    has_few_values = first.is_key and 1 < len(second.cells) < len(first.cells) / 4  # as ages do
    are_unlike = first.kind != second.kind or second.cells == {"0", "1"}
    return has_few_values or (are_unlike and not first.cells >= second.cells)


def _overlap(one: Column, other: Column) -> float:
    return len(one.cells & other.cells) / (len(one.cells | other.cells) or 1)
