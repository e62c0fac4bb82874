"""Which columns of a table are the ends of its links. In any doubt, this asks and says why."""

import re

from signaling_games.networks.files import headings
from signaling_games.networks.files.cells import is_number, number, show
from signaling_games.networks.files.columns import Column
from signaling_games.networks.files.headings import PARTNERS, ROLES, SERIES, pairs, words
from signaling_games.networks.files.table import Table

Objections = dict[tuple[Column, Column], str]  # to each pair of columns, or "" for none


def find_ends(table: Table, columns: list[Column]) -> list[Column]:
    """The column of those who name others, then the columns of those whom they name."""
    layout, survey = table.options.layout, _by_friends(columns)
    if layout == "lists":
        return survey + columns[len(table.header) :] if survey else columns
    if len(table.header) <= 2 and all(map(is_number, table.header)):  # or there is none
        return _first_two(table, columns)
    headed = _headed_pairs(table, columns)
    ends = _by_pair(headed, table) or survey or _by_shared_names(headed, table, columns)
    if layout == "edges" and ends[2:]:
        table.builder.ask("a link a row has two columns, but there are more of friends.", "columns")
    if twice := _asked_twice(ends):
        table.builder.ask(f"{show(twice)} is there twice, perhaps for dislikes.", "columns")
    others = [c for c in columns if c not in ends and not c.is_of_links]
    further = [c.label for c in others if _may_hold_friends(c, *ends[:2])]
    if further and not layout:
        table.builder.ask(f"{show(*further)} may hold further friends, or not.", "columns")
    return ends


def _asked_twice(ends: list[Column]) -> str:
    """A heading that recurs, as Choice 1 under likes and dislikes, or Choice + and Choice - do."""
    seen: dict[tuple[str, ...], Column] = {}
    for column in ends[1:]:
        key = tuple(words(column.heading))
        twin = seen.setdefault(key, column)
        if twin is not column and (len(key) > 1 or twin.heading != column.heading):
            return twin.heading
    return ""


def _by_pair(headed: Objections, table: Table) -> list[Column]:
    """Columns headed like source and target, from_id and to_id, or node1 and node2."""
    found = [pair for pair, objection in headed.items() if not objection]
    plainest = [pair for pair in found if pair[0].words in ({"source"}, {"from"}, {"ego"})] or found
    if len(plainest) > 1:
        table.builder.ask("several pairs of columns could hold the links.", "columns")
    return list(plainest[0]) if plainest else []


def _headed_pairs(table: Table, columns: list[Column]) -> Objections:
    """Each pair of columns whose headings match, with any objection to it."""
    partners = map(sorted, pairs(table.header, PARTNERS))  # these keep the file's order
    found = [(columns[i], columns[j]) for i, j in [*pairs(table.header, ROLES, SERIES), *partners]]
    return {pair: _against_pair(*pair, table, columns) for pair in found}


def _against_pair(source: Column, target: Column, table: Table, columns: list[Column]) -> str:
    """Why matching headings may not be about nodes, as start_time and test1 are not."""
    about, both = source.words & target.words, show(source.label, target.label)
    if source.words == {"source"} or (about and about <= headings.NODES | {"v", "x"}):
        return ""
    others = [c for c in columns if c.words and c not in (source, target) and not c.is_of_links]
    may_be_spans = source.words == {"from"} and any(c.names for c in others)
    if source.kind == "times" or (may_be_spans and _are_spans(source, target, table)):
        return f"{both} may hold times or amounts."
    has_roles = pairs([source.heading, target.heading], ROLES, PARTNERS)
    leading = [c for c in others if c.index < source.index]
    if about:  # year,team1,team2 are links
        leading = [c for c in leading if c.kind != "times"]
    elif has_roles:  # class,ego,alter are too, but name,from,to are not
        leading = [c for c in leading if c.names and c.is_owner]
    if leading:
        return f"{both} may describe each {show(leading[0].label)}."
    if has_roles or source.words == {"a"} or about & headings.LINKED:
        return ""
    is_first = not any(c.words for c in columns[: source.index])  # unlike in id,hobby1,hobby2
    are_people = is_first and source.names and not about & headings.CHOSEN
    return "" if are_people else f"{both} may hold scores or answers."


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
    people = [c for c in people if c.is_owner] or people
    if not people and any(c.is_owner for c in alike) and friends[0].words & headings.PEOPLE:
        is_count = not named and friends[0].heading.lower().endswith("s")  # as in id,friends
        people = [c for c in alike if (c.is_owner or c.is_key) and not is_count]
    return people + friends if len(people) == 1 else []


def _by_shared_names(headed: Objections, table: Table, columns: list[Column]) -> list[Column]:
    """Under other headings, the first column of names, or Name, and one that shares its names."""
    named, ends = [c for c in columns if c.names], []
    for first in named[:1] + [c for c in named if c.is_owner]:
        sharing = [c for c in named if first.names & c.names or first.names & c.listed]
        ends = [first, *(c for c in sharing if c is not first)]
        if ends[1:]:
            break
    objection = _against_shared_names(ends, table, columns)
    if not objection:
        return ends
    cause = f"it is unclear which of the columns {show(*table.header)} are linked, if any."
    if not table.options.layout and columns[2:] and all(c.is_flags for c in columns[1:]):
        table.builder.ask(f"{cause} Are they groups?", "layout", "two-mode", "edges")
    if not ends[2:]:  # then what speaks against a headed pair says more
        objection = next(iter(headed.values()), objection)
    table.builder.ask(f"{cause} {objection}", "columns")


def _against_shared_names(ends: list[Column], table: Table, columns: list[Column]) -> str:
    if not ends:
        return "Their numbers may be ids, or else scores or times."
    first, last = ends[0], ends[-1]
    if first is last:
        return f"No other column shares names with {show(first.label)}."
    if ends[2:]:
        return f"{show(*(c.label for c in ends[1:]))} all share names with {show(first.label)}."
    is_series = (first.index, last.index) in pairs(table.header, SERIES)
    n_alike = sum(row.cell(first.index) == row.cell(last.index) for row in table.rows)
    are_traits = any(c.is_surname or c.kind == "times" for c in ends)
    if is_series or are_traits or 10 * n_alike > len(table.rows):
        return f"{show(first.label, last.label)} may hold traits, and not nodes."
    leading = [c for c in columns[: first.index] if c.words - headings.WEIGHTS]
    if leading and not first.is_owner:
        return f"{show(first.label, last.label)} may describe each {show(leading[0].label)}."
    return ""


def _may_hold_friends(column: Column, source: Column, target: Column) -> bool:
    """By its heading, or by the names or ids in it."""
    named = column.listed.union(" ".join(column.listed).split() if target.is_friends else [])
    is_named = column.words & headings.FRIENDS or named & (source.names | target.names)
    is_sex = column.words & {"sex", "gender"}  # often coded as 1 and 2, like the first two ids
    are_ids = target.is_friends and column.cells <= source.cells and not is_sex
    is_alike = column.names if source.names else column.kind == "numbers" and not column.is_flags
    return bool((is_alike and (is_named or are_ids)) or (column.cells and column.continues(target)))


def _first_two(table: Table, columns: list[Column]) -> list[Column]:
    """Without a header the first two cells of a row are linked, if nothing suggests otherwise."""
    first, second, *_ = columns
    is_ragged = any(1 < len(row.cells) < len(columns) for row in table.rows)
    if "times" in (first.kind, second.kind):
        objection = "The first two may hold times or amounts."
    elif table.options.layout:
        objection = ""
    else:
        objection = _against_rest(table, columns, is_ragged) or _against_first_two(table, columns)
    if objection:
        table.builder.line, cells, _ = max(table.rows, key=lambda row: len(row.cells))
        option = "layout" if is_ragged and not table.options.layout else "columns"
        table.builder.ask(f"it is unclear which of {show(*cells)} are linked. {objection}", option)
    return [first, second]


def _against_rest(table: Table, columns: list[Column], is_ragged: bool) -> str:
    """Why the cells after the second may be more than a link's details."""
    first, second, *rest = columns
    if not rest:
        return ""
    texts = {t for c in rest for t in c.cells if is_ragged or not re.match(r"[-+.]?\d", t)}
    if texts and table.separator == " ":
        return "Do rows list several friends? If not, put names with spaces in quotation marks."
    n_picks = sum(len(first.cells.intersection(row.cells)) == len(columns) for row in table.rows)
    if texts & (first.cells | second.cells) or (first.is_key and 2 * n_picks > len(table.rows)):
        return "The later cells may name nodes too."
    if len(columns) > 5 or (first.is_flags and second.is_flags):
        return "The rows may be those of a matrix, or lists of friends."
    if len(first.cells) > 1 and _overlap(second, rest[0]) > 2 * _overlap(first, second):
        return "The first may be a time, as the next two have more in common."
    return ""


def _against_first_two(table: Table, columns: list[Column]) -> str:
    """Why two columns may be people and their traits, as in Ana,present or 7,12."""
    first, second, *_ = columns
    if first.cells.isdisjoint(second.cells) and len(table.rows) > 2 and len(first.cells) > 1:
        are_apart = first.names or (first.is_key and len(second.cells) > 1)
        return "The first two columns have no name in common." if are_apart else ""
    has_few_values = first.is_key and 1 < len(second.cells) < len(first.cells) / 4  # as ages do
    are_unlike = first.kind != second.kind or second.cells == {"0", "1"}
    if has_few_values or (are_unlike and not first.cells >= second.cells):
        return "The second may describe the first, as an age does."
    return ""


def _overlap(one: Column, other: Column) -> float:
    return len(one.cells & other.cells) / (len(one.cells | other.cells) or 1)
