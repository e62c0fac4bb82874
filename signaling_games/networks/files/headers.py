"""Where a table's rows begin, and which of its columns hold the two ends of a link."""

import re
from collections import defaultdict
from collections.abc import Iterable
from statistics import mode

from signaling_games.networks.files.draft import Draft, number, show
from signaling_games.networks.files.table import Row, Table

TOP = 30  # a header lies within so many rows of the top
PLAIN_ENDS = [("source", "target"), ("from", "to")]
ROLES = [
    *PLAIN_ENDS,
    ("source", "destination"),
    ("origin", "destination"),
    ("src", "dst"),
    ("src", "dest"),
    ("ego", "alter"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("tail", "head"),
    ("start", "end"),
    ("parent", "child"),
    ("u", "v"),
]
NUMBERED = [("1", "2"), ("a", "b"), ("i", "j")]
NODE_WORDS = {"id", "node", "vertex", "name", "person", "user", "actor", "agent", "v", "x"}
WEIGHTS = {"weight", "weights", "strength", "value", "count", "frequency"}
NAME_THEM = "Name two columns source and target in a header, or pass columns=."
LISTS = "For rows of a node and its neighbours, pass layout='lists'."


def words(cell: str) -> list[str]:
    """The words of a column's name: FromNodeId and from_node_id give the same."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:80]).lower())


def pairs(cells: list[str], roles: list[tuple[str, str]]) -> list[tuple[int, int]]:
    """Columns whose names differ in just one word, as from_id and to_id do."""
    places = defaultdict(list)
    for column, cell in enumerate(cells[:200]):
        if number(cell) is None:
            places[tuple(words(cell))].append(column)
    return [
        (source, target)
        for name, sources in places.items()
        for first, second in roles
        if first in name
        for target in places.get(tuple(second if word == first else word for word in name), [])
        for source in sources
    ]


def _numbered_pairs(cells: list[str]) -> list[tuple[int, int]]:
    """Columns such as node1 and node2, but not age1 and age2, nor two of a longer series."""
    if any(words(cell)[-1:] in (["3"], ["c"]) for cell in cells):
        return []
    return [(a, b) for a, b in pairs(cells, NUMBERED) if {*words(cells[a])[:-1]} <= NODE_WORDS]


def find_header(table: Table, draft: Draft) -> tuple[Row | None, int]:
    """The header, if there is one, and the last line above the rows of links."""
    head, said = table.head, table.options.header
    if said is False:
        return None, 0
    for index, row in enumerate(head[:TOP]):
        if _is_plain_header(row, table):
            skip_titles(head[:index], table, row.line, draft)
            return row, row.line
    if table.preamble and not said:  # a header that is itself a comment
        line, comment = head[0].line - 1, table.preamble[-1]
        if '"' not in comment:
            row = Row(line, table.split(line, comment.lstrip("#% "), iter(())))
            if _is_plain_header(row, table) and len(row.cells) == len(head[0].cells):
                return row, line
    for index, row in enumerate(head[:5]):  # a less plain header, below a title of several cells
        if _fits_in(row, head[index + 1 :]):
            break
        if index and (pairs(row.cells, ROLES) or _numbered_pairs(row.cells)):
            skip_titles(head[:index], table, row.line, draft)
            return row, row.line
    width = mode(len(row.cells) for row in reversed(head))
    index = 0
    while index < TOP and _is_title(index, width, table):
        index += 1
    above = head[index].line - 1
    skip_titles(head[:index], table, above, draft)
    if said or _is_header(head[index], table, draft):
        return head[index], head[index].line
    return None, above


def skip_titles(titles: list[Row], table: Table, above: int, draft: Draft) -> None:
    below = {cell for row in table.head if row.line > above for cell in row.cells}
    for row in titles:
        if len(row.cells) > 1 and below.issuperset(row.cells[:2]):
            draft.line = row.line
            raise ValueError(
                f"this looks like a link, but line {above} below it looks like the header. "
                "Move the header to the top, or pass header=False."
            )
    if titles:
        texts = (table.separator.join(row.cells) for row in titles)
        draft.note(f"Skipped the title: {show(*texts)}.")


def _is_plain_header(row: Row, table: Table) -> bool:
    """Whether the row names a source and a target, or the columns that the user asked for."""
    asked = {name.casefold() for name in table.options.columns or () if isinstance(name, str)}
    if asked:
        return asked <= {cell.casefold() for cell in row.cells}
    if table.separator == " " and len(row.cells) > max(
        (len(other.cells) for other in table.head if other.line > row.line), default=2
    ):
        return False  # a sentence with "from" and "to" in it
    return any(
        {*words(row.cells[source])[1:]} <= NODE_WORDS for source, _ in pairs(row.cells, PLAIN_ENDS)
    )


def _shape(cell: str) -> str:
    """Names of one series have one shape: 7 and 12, n7 and n12, or a and b."""
    if len(cell) == 1 and cell.isalpha():
        return "A" if cell.isupper() else "a"
    return re.sub(r"\d+", "0", cell)


def _fits_in(row: Row, below: Iterable[Row]) -> bool:
    """Whether the row shares a name with the rows below, or starts with two like theirs."""
    names = {cell for cell in row.cells if cell and number(cell) is None}
    unseen = {_shape(cell) for cell in row.cells[:2]}
    usual_heading = row.cells[:2] in (["u", "v"], ["i", "j"], ["x", "y"])
    for other in below:
        unseen.difference_update(map(_shape, other.cells[:2]))
        if not (unseen or usual_heading) or names.intersection(other.cells):
            return True
    return False


def _is_title(index: int, width: int, table: Table) -> bool:
    """A title is a lone cell or, between spaces, a sentence of another length than the rows."""
    row, *below = table.head[index:]
    if not below or table.options.layout == "lists" or number("".join(row.cells)) is not None:
        return False
    lone = sum(map(bool, row.cells)) == 1 < width
    sentence = table.separator == " " and len(row.cells) != width
    return (lone or sentence) and not _fits_in(row, below)


def _is_header(row: Row, table: Table, draft: Draft) -> bool:
    """Tell a header of unknown words from a first link, or refuse to guess."""
    below = [other for other in table.head if other.line > row.line]
    if not below or _fits_in(row, table.rows(row.line)):
        return False
    over_numbers = all(number(cell) is None for cell in row.cells[:2]) and any(
        number(cell) is None and all(number(other.cell(column)) is not None for other in below)
        for column, cell in enumerate(row.cells)
    )
    if over_numbers or not row.cells[0] or pairs(row.cells, ROLES + NUMBERED):
        return True
    if any(number(cell) is not None for cell in row.cells[2:]):
        return False  # it has a weight
    if any(cell.lower() in NODE_WORDS | WEIGHTS for cell in row.cells):
        return True
    draft.line = row.line
    raise ValueError(
        f"{show(*row.cells)} could be a header or a link, as these names occur nowhere else. "
        "Start the file with the header source,target, or pass header=True or header=False."
    )


def find_columns(header: Row | None, body: list[Row], table: Table) -> tuple[int, int, int | None]:
    """The columns of the source, the target and the weight, judged from the rows in `body`."""
    names = [cell.casefold() for cell in header.cells] if header else []
    weight = next((column for column, name in enumerate(names) if name in WEIGHTS), None)
    if table.options.columns:
        width = max(len(row.cells) for row in table.head)
        source, target, *rest = (_position(asked, names, width) for asked in table.options.columns)
        if source == target:
            raise ValueError("columns names one column twice.")
        return source, target, rest[0] if rest else weight
    if header is None:
        return 0, 1, None
    found = pairs(header.cells, ROLES)
    exact = [(a, b) for a, b in found if (names[a], names[b]) == PLAIN_ENDS[0]]
    leading = [(a, b) for a, b in found if {a, b} == {0, 1} and len(words(names[a])) == 1]
    numbered = pairs(header.cells, NUMBERED) if len(names) == 2 else _numbered_pairs(header.cells)
    found = exact or (leading if leading and len(set(names)) == len(names) else found + numbered)
    if len(found) > 1:
        raise ValueError(f"several pairs of columns could hold the links. {NAME_THEM}")
    return (*(found[0] if found else _by_content(header, body, weight)), weight)


def _by_content(header: Row, body: list[Row], weight: int | None) -> tuple[int, int]:
    """Under unknown headings, the ends are the only two columns that have names in common."""
    headings = [cell.lower() for cell in header.cells[:200]]
    if "id" in headings and "label" in headings:
        raise ValueError("this is a table of nodes, with no links. Export the table of edges.")
    has_index = not headings[0] and body[0].cells[0].isdecimal()
    columns = [column for column in range(has_index, len(headings)) if column != weight]
    # Ages and scores have numbers in common too, so numbers count only where nothing else can.
    numbers_count = len(columns) == 2 and headings[columns[0]] not in ("id", "node", "vertex")
    values = {
        column: {
            row.cell(column) for row in body if numbers_count or number(row.cell(column)) is None
        }
        for column in columns
    }
    shared = [c for c in columns if any((values[c] & values[d]) - {""} for d in columns if d != c)]
    if len(shared) != 2:
        raise ValueError(
            f"it is unclear which of the columns {show(*header.cells)} hold a link's two ends, "
            f"if any. {NAME_THEM} {LISTS}"
        )
    return shared[0], shared[1]


def _position(asked: str | int, names: list[str], width: int) -> int:
    if isinstance(asked, str) and names.count(asked.casefold()) == 1:
        return names.index(asked.casefold())
    if isinstance(asked, int) and 0 <= asked < width:
        return asked
    raise ValueError(f"the table has no column {asked!r}, or more than one.")
