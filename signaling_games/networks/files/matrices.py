"""Adjacency matrices: with names along the top, down the side, both or neither."""

from collections import Counter
from itertools import islice
from statistics import mode

from signaling_games.networks.files.draft import Draft, number, show
from signaling_games.networks.files.headers import PLAIN_ENDS, TOP, pairs, skip_titles
from signaling_games.networks.files.table import Row, Table

MARKS = {"": 0.0, "-": 0.0, "false": 0.0, "true": 1.0, "x": 1.0}
SAY_WHICH = "Add the header source,target to a list of links, or pass layout='edges' or 'matrix'."


def read_matrix(table: Table, layout: str | None, draft: Draft) -> bool:
    """Read the table if it is a matrix, and say whether it was."""
    width = max(len(row.cells) for row in table.head)
    rows = list(islice(table.rows(), width + TOP + 2))
    for start, top in enumerate(rows[:TOP]):
        if _names_both_ways(top, body := rows[start + 1 :]):
            return _read(_column_names(top, body), body, True, rows[:start], table, draft)
        if layout is None and pairs(top.cells, PLAIN_ENDS):
            return False

    # Without names on both sides a matrix has no empty cells, so its rows are of one length.
    width = mode(len(row.cells) for row in reversed(rows))
    start = next(i for i, row in enumerate(rows) if len(row.cells) == width)
    titles, body = rows[:start], rows[start:]
    if any(_all_numbers(row.cells[1:]) and len(row.cells) > 2 for row in titles):
        titles, body = [], rows
    first = body[0].cells
    side = [row.cells[0] for row in body]
    on_top = len(body) == width + 1 and _are_names(first)
    on_side = len(body) == width - 1 and _are_names(side)
    if on_side and _is_number(side[0]):  # or the sources of an edge list
        on_side = width > 3 and all({*row.cells[1:]} <= {"0", "1"} for row in body)
    if on_top:
        names, body = first, body[1:]
    elif on_side:
        names = side
    else:
        names = [str(i + 1) for i in range(width)]
    if layout is None and not _looks_square([row.cells[on_side:] for row in body]):
        return False
    return _read(names, body, on_side, titles, table, draft)


def _is_number(cell: str) -> bool:
    return number(cell) is not None


def _are_names(cells: list[str]) -> bool:
    """Words, or a count from 0 or 1."""
    counts = ([str(base + i) for i in range(len(cells))] for base in (0, 1))
    return cells in counts or not any(map(_is_number, cells))


def _value(cell: str) -> float | None:
    return MARKS.get(cell.lower(), number(cell))


def _all_numbers(cells: list[str]) -> bool:
    return all(map(_is_number, cells))


def _column_names(top: Row, body: list[Row]) -> list[str]:
    """The top row without its corner, which R and text aligned with spaces leave out."""
    side = {row.cells[0] for row in body}
    has_corner = not top.cells[0] or top.cells[0] not in side or top.cells[0] in top.cells[1:]
    names = top.cells[has_corner:]
    # R heads the column of the row 1 with V1 or X1, and people vary a name's case.
    spellings = {
        other: name for name in sorted(side) for other in (name.lower(), f"v{name}", f"x{name}")
    }
    return [name if name in side else spellings.get(name.lower(), name) for name in names]


def _names_both_ways(top: Row, body: list[Row]) -> bool:
    """Whether most names in the top row recur down the side, beside a matrix's values."""
    names, side = _column_names(top, body), {row.cells[0] for row in body}
    n = len(names)
    if n < 2 or 2 * len(side.intersection(names)) <= n or (n < 4 and len(body) > n + 1):
        return False
    if _is_number(top.cells[0]):  # names only if the corner is left out, or the rest is 0 and 1
        return all(len(row.cells) == len(top.cells) + 1 for row in body) or (
            n > 2
            and names == [row.cells[0] for row in body]
            and len(side) == n
            and all({*row.cells[1:]} <= {"0", "1"} for row in body)
        )
    cells = [cell for row in body[:TOP] for cell in row.cells[1:]]
    return 2 * sum(_value(cell) is not None for cell in cells) > len(cells)


def _looks_square(cells: list[list[str]]) -> bool:
    """Tell a matrix from a numeric edge list, or refuse to guess."""
    n, width = len(cells), len(cells[0])
    if not all(len(row) == width and _all_numbers(row) for row in cells):
        return False
    values = [[number(cell) for cell in row] for row in cells]
    binary = all(value in (0, 1) for row in values for value in row)
    if n != width:
        if binary and min(n, width) > 2:
            raise ValueError(f"this looks like a matrix, but it is not square. {SAY_WHICH}")
        return False
    hollow = not any(values[i][i] for i in range(n))
    symmetric = all(values[i][j] == values[j][i] for i in range(n) for j in range(i))
    if n > 2 and (binary or (hollow and (symmetric or n > 3))):
        return True
    if n > 3 or (n > 1 and hollow) or (n == 3 and symmetric):
        raise ValueError(f"these numbers could be a matrix or a list of links. {SAY_WHICH}")
    return False


def _read(
    names: list[str], body: list[Row], on_side: bool, titles: list[Row], table: Table, draft: Draft
) -> bool:
    draft.note(f"Read as an adjacency matrix, with {table.describe()}.")
    draft.directed = True
    skip_titles(titles, table, titles[-1].line if titles else 0, draft)
    for name, uses in Counter(names).items():
        if uses > 1 or not name:
            raise ValueError(f"each column of a matrix needs a name of its own, not {show(name)}.")
        draft.node(name)
    if not on_side and len(body) != len(names):
        raise ValueError(f"the matrix has {len(names):,} columns, but not as many rows.")
    has_gaps = on_side and table.separator != " "  # empty cells may end a row
    waiting = dict.fromkeys(names)
    for index, (draft.line, cells, _) in enumerate(body):
        source, cells = (cells[0], cells[1:]) if on_side else (names[index], cells)
        if source not in waiting:
            raise ValueError(f"the row {show(source)} is repeated, or has no column of its name.")
        del waiting[source]
        if len(cells) > len(names) or (len(cells) < len(names) and not has_gaps):
            raise ValueError(f"this row has {len(cells):,} values, for {len(names):,} columns.")
        for target, cell in zip(names, cells, strict=False):
            if cell == "0" or (source == target and not _is_number(cell)):
                continue
            if (value := _value(cell)) is None:
                raise ValueError(f"{show(cell)} in the column {show(target)} is not a number.")
            if value:
                draft.link(source, target, value)
    if waiting:
        raise ValueError(f"the matrix ends without a row for {show(*waiting)}.")
    return True
