"""Matrices of who is linked, with names along the top, down the side, both or neither."""

from collections import Counter
from itertools import dropwhile

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import is_number, show, value
from signaling_games.networks.files.header import TOP
from signaling_games.networks.files.headings import FRIENDS, PLAIN_ENDS, pairs, says
from signaling_games.networks.files.table import Row, Table
from signaling_games.networks.files.weights import doubt_codes


def read_matrix(table: Table) -> bool:
    """Read the table if it is a matrix, and say whether it was."""
    layout = table.options.layout
    if layout in ("edges", "lists") or (not layout and table.options.columns):
        return False
    for start, top in enumerate(table.rows[:TOP]):
        body = table.rows[start + 1 : start + TOP + len(top.cells)]
        names = [*top.cells[1:]] if layout == "two-mode" else _names_on_both_sides(top, body)
        if names:
            table.skip_titles(start)
            return _read(names, table.rows[1:], table, has_top=True)
        if not layout and (pairs(top.cells, PLAIN_ENDS) or says(top.cell(1), FRIENDS)):
            return False
    # Otherwise a matrix has no empty cells, so its size tells where any names are.
    width = len(table.rows[-1].cells)
    rows = [*dropwhile(lambda r: len(r.cells) != width and not is_number(r.cell(1)), table.rows)]
    n, side = min(width, len(rows)), [row.cells[0] for row in rows]
    counts = [[str(base + i) for i in range(n)] for base in (0, 1)]
    names = {width + 1: [*rows[0].cells], width: counts[1], width - 1: side}.get(len(rows), [])
    are_names = names in counts or not any(map(is_number, names))
    is_square = names and are_names and all(len(row.cells) == width for row in rows)
    if layout and not is_square:
        raise ValueError("the matrix is not square, or its rows and columns differ in names.")
    if not is_square or not (layout or _is_matrix([r.cells[-n:] for r in rows[-n:]], table)):
        return False
    table.skip_titles(len(table.rows) - len(rows))
    named = [Row(row.line, (names[i], *row.cells[-n:])) for i, row in enumerate(rows[-n:])]
    return _read(names, named, table, has_top=len(rows) > width)


def _names_on_both_sides(top: Row, body: list[Row]) -> list[str]:
    """The names in the top row, if most recur down the side, beside a matrix's values."""
    side = [row.cells[0] for row in body]
    # R leaves out the corner, and writes V1 or X1 for 1 and dots for spaces. People vary the case.
    has_corner = top.cells[0] not in side or top.cells[0] in top.cells[1:]
    spellings = {other: name for name in side for other in (name.lower(), f"v{name}", f"x{name}")}
    spellings |= {name.replace(" ", "."): name for name in side} | {name: name for name in side}
    names = [spellings.get(n) or spellings.get(n.lower(), n) for n in top.cells[has_corner:]]
    if not 2 * len({*side} & {*names}) > len(names) > 1:
        return []
    cells = [value(cell) for row in body[:TOP] for cell in row.cells[1:] if cell]
    if is_number(top.cells[0]):  # or a row of an edge list
        fits = all(len(row.cells) == len(names) + 1 for row in body) and names == side
        fits = fits and (not has_corner or (len({*names}) > 2 and {*cells} <= {0, 1}))
    else:
        fits = 2 * cells.count(None) < len(cells) and (len(names) > 3 or len(body) < len(names) + 2)
        words = {cell for row in body for cell in row.cells[1:]}
        fits = fits or len(words) <= 4 < len(names)  # marks such as Y and N
        fits = fits and any(row.cells[2:] for row in [top, *body])  # unlike a list's last links
        fits = fits or (not top.cells[0] and not any(map(is_number, names)))  # a bare corner
    return names if fits else []


def _is_matrix(square: list[tuple[str, ...]], table: Table) -> bool:
    """Tell a matrix from a numeric edge list, or ask."""
    n, values = len(square), {value(cell) for cell in set().union(*square)}
    hollow = not any(value(square[i][i]) for i in range(n))
    symmetric = n > 2 and square == list(zip(*square, strict=True))
    is_clear = n > 2 and (values <= {0, 1} or (hollow and (symmetric or n > 3)))
    if None not in values and not is_clear and (n > 3 or (n > 1 and hollow) or symmetric):
        table.builder.ask("these numbers could be a matrix or a list of links.", "layout")
    return None not in values and is_clear


def _read(names: list[str], rows: list[Row], table: Table, has_top: bool) -> bool:
    """Each row starts with its name. In two modes, the columns are nodes of another kind."""
    builder, two_mode = table.builder, table.options.layout == "two-mode"
    sources = [row.cells[0] for row in rows] if two_mode else names
    builder.notes += ["Read as a matrix of people and groups." if two_mode else "Read as a matrix."]
    builder.used["layout"] = "two-mode" if two_mode else "matrix"
    builder.implied["header"] = [has_top]
    if names[-1].lower() in ("total", "sum") and all(names[-1] != row.cells[0] for row in rows):
        builder.changes[f"Skipped the last column, {show(names.pop())}."] += 1
        rows = [Row(row.line, row.cells[: len(names) + 1]) for row in rows]
    for name in sources:
        builder.declare(name, {"bipartite": 0} if two_mode else {})
    if two_mode:
        names = [builder.declare(n and f"column {n}", {"label": n, "bipartite": 1}) for n in names]
    if odd := Counter(row.cells[0] for row in rows).items() ^ Counter(sources).items():
        cause = f"{show(*sorted(dict(odd)))} must each have one row and one column."
        raise ValueError(f"{cause} Keep only the marks, with the same names above and beside.")
    entries = []
    for builder.line, (source, *cells), _ in rows:
        if len(cells) > len(names) or (len(cells) < len(names) and table.separator == " "):
            raise ValueError(f"this row has {len(cells):,} values, for {len(names):,} columns.")
        for target, cell in zip(names, cells, strict=False):
            if cell != "0" and (source != target or is_number(cell)) and value(cell) != 0:
                if value(cell) is None:
                    cause = f"{show(cell)} in the column {show(target)} is not a number."
                    raise ValueError(f"{cause} Write 1 or x for a link, and 0 or nothing for none.")
                entries.append((source, target, cell.lower()))
                builder.check("links", len(entries) // 2 - len(names))
    builder.line, marks = 0, {mark for *_, mark in entries}
    codes = set() if two_mode else doubt_codes(marks, builder)
    for source, target, mark in entries:
        if mark not in codes:
            builder.link(source, target, None if value(mark) == 1 else value(mark), None)
    if not two_mode:
        _doubt(marks - codes, len(names), builder)
    return True


def _doubt(marks: set[str], n: int, builder: NetworkBuilder) -> None:
    """Doubt a matrix of n nodes that may hold ratings or scores."""
    if n > 3 and len(marks) > 1 and len({*map(frozenset, builder.arcs)}) > 0.9 * n * (n - 1) / 2:
        builder.doubt("these may be ratings. Each is a link, even the lowest, unless it is 0.")
    builder.doubt_loops()
