"""What the headings of a table's columns say, and which row holds them."""

import re
from collections.abc import Sequence
from statistics import mode

from signaling_games.networks.files.cells import is_name, is_number, number, show
from signaling_games.networks.files.table import Row, Table

TOP = 30  # a header lies within so many rows of the top
PLAIN_ENDS = "source/target from/to"
ROLES = f"{PLAIN_ENDS} source/destination origin/destination src/dst src/dest ego/alter u/v"
ROLES += " sender/receiver sender/recipient tail/head parent/child"
SERIES = "start/end 0/1 1/2 a/b i/j"  # pairs that things other than nodes come in too
NODES = {"id", "node", "vertex", "name", "person", "user", "actor", "agent", "student", "pupil"}
FRIENDS = {"friend", "nominee", "nomination", "choice", "neighbor", "neighbour", "alter"}
FILLERS = {"best", "first", "second", "third", "st", "nd", "rd", "th", "name", "id", "a", "b", "c"}
WEIGHTS = {"weight", "strength", "value", "count", "frequency"}


def words(cell: str) -> list[str]:
    """The words of a heading: FromNodeId and from_node_id give the same."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:80]).lower())


def stem(cell: str) -> set[str]:
    """A heading's words, without numbers or a plural's s: "Friends 2" gives {"friend"}."""
    return {re.sub(r"(?<=\w\w)s$", "", word) for word in words(cell) if word.isalpha()}


def says(cell: str, vocabulary: set[str]) -> bool:
    return bool(stem(cell) & vocabulary) and stem(cell) <= vocabulary | FILLERS


def pairs(cells: Sequence[str], roles: str) -> list[tuple[int, int]]:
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
        links_began = links_began or _fits_in(row, below)
        if _is_known(row, below, table, plainly=links_began or not below):
            return row, skip_titles(table, index)[1:]
    comment = Row(0, tuple(table.comment))
    is_as_wide = len(comment.cells) == len(head[0].cells)
    if said is not False and is_as_wide and _is_known(comment, head, table):
        return comment, table.rows
    width, index = mode(len(row.cells) for row in reversed(head)), 0
    while index < TOP and _is_title(head[index], head[index + 1 :], width, table):
        index += 1
    first, *below = rows = skip_titles(table, index)
    is_header = _is_header(first, below, table) if said is None else said
    return (first, below) if is_header else (None, rows)


def skip_titles(table: Table, n_titles: int) -> list[Row]:
    below = {cell for row in table.rows[n_titles + 1 : 1000] for cell in row.cells if cell}
    builder = table.builder
    for builder.line, cells, _ in table.rows[:n_titles]:
        if len(cells) > 1 and below.issuperset(cells[:2]):
            raise builder.ask("this looks like a link, but a header follows.", "header", "no")
        builder.changes[f"Skipped the title: {show(table.separator.join(cells))}."] += 1
    return table.rows[n_titles:]


def _is_known(row: Row, below: list[Row], table: Table, plainly: bool = True) -> bool:
    """Whether the row holds the user's columns, or known headings: `plainly` source and target."""
    if table.separator == " " and all(len(row.cells) > len(other.cells) for other in below):
        return False  # a sentence with "from" and "to" in it
    if asked := {name.casefold() for name in table.options.columns or () if isinstance(name, str)}:
        return asked <= {cell.casefold() for cell in row.cells}
    if any({*words(row.cells[c])[1:]} <= NODES for c, _ in pairs(row.cells, PLAIN_ENDS)):
        return True
    texts = [cell for cell in row.cells if not is_number(cell)]
    is_survey = any(says(c, NODES) for c in texts) and any(says(c, FRIENDS) for c in texts)
    return not plainly and bool(is_survey or pairs(texts, f"{ROLES} {SERIES}"))


def _fits_in(row: Row, below: list[Row]) -> bool:
    """Whether the row shares a name with the rows below, or starts with two like theirs."""
    names = {cell for cell in row.cells if cell and not is_number(cell)}
    if any(names.intersection(other.cells) for other in below):
        return True
    shapes = {_shape(cell) for other in below for cell in other.cells[:2]}
    return shapes.issuperset(map(_shape, row.cells[:2]))


def _shape(cell: str) -> str:
    """Names of one series have one shape: 7 and 12, n7 and n12, or a and b (but not u and v)."""
    return re.sub(r"\d+", "0", re.sub(r"^[a-hk-t]$", "a", re.sub(r"^[A-Z]$", "A", cell)))


def _is_title(row: Row, below: list[Row], width: int, table: Table) -> bool:
    """A title is a lone cell or, between spaces, a sentence of another length than the rows."""
    lone = sum(map(bool, row.cells)) == 1 < width
    sentence = table.separator == " " and len(row.cells) != width
    could_be = below and table.options.layout != "lists" and not is_number("".join(row.cells))
    return bool(could_be) and (lone or sentence) and not _fits_in(row, below)


def _is_header(row: Row, below: list[Row], table: Table) -> bool:
    """Tell a header of unknown words from a first link, or ask."""
    table.builder.line, n_nodes = row.line, number(row.cells[0]) or 0
    counts_rows = len(below) > 2 and row.cells[1:] == (str(len(below)),)
    if counts_rows and all(n_nodes >= (number(c) or 0) for other in below for c in other.cells[:2]):
        raise table.builder.ask("this may be a link, or the numbers of nodes and links.", "header")
    if not below or _fits_in(row, below):
        return False
    texts = [column for column, cell in enumerate(row.cells) if is_name(cell)]
    over_numbers = any(all(r.cell(c) and not is_name(r.cell(c)) for r in below) for c in texts)
    if not row.cells[0] or (over_numbers and not any(map(is_number, row.cells[:2]))):
        return True
    has_weight = any(map(is_number, row.cells[2:]))
    if has_weight or any(says(cell, NODES | FRIENDS | WEIGHTS) for cell in row.cells):
        return not has_weight
    raise table.builder.ask(f"{show(*row.cells)} could be a header or a link.", "header")
