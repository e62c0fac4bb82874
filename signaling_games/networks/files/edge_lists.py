"""Tables with a link a row, or with a node and its neighbours a row."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from signaling_games.networks.files.draft import Draft, number, show
from signaling_games.networks.files.headers import LISTS, NAME_THEM, find_columns, find_header
from signaling_games.networks.files.matrices import read_matrix
from signaling_games.networks.files.numbered import read_numbered
from signaling_games.networks.files.table import SAMPLE, Row, Table

WHOLE = re.compile(r"\d+\.0+|\d(\.\d+)?[eE]\+0?\d")
MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
TOTALS = {"Total", "TOTAL", "Grand Total", "Sum"}


def read_table(table: Table, layout: str | None, draft: Draft) -> None:
    if not table.head or read_numbered(table, draft):
        return
    if layout is None and (table.options.columns or table.options.header is not None):
        layout = "edges"
    if layout in (None, "matrix") and read_matrix(table, layout, draft):
        return
    kind = "lists of neighbours" if layout == "lists" else "an edge list"
    draft.note(f"Read as {kind}, with {table.describe()}.")
    draft.directed = True
    header, above = find_header(table, draft)
    if layout == "lists":
        if header:
            draft.note(f"Line {header.line} is the header.")
        for row in _body(table, header, above, draft):
            source = draft.node(_name(row.cells[0]))
            for target in filter(None, row.cells[1:]):
                draft.link(source, _name(target))
    else:
        _read_links(table, header, above, draft)


def _body(table: Table, header: Row | None, above: int, draft: Draft) -> Iterator[Row]:
    """The rows below the header, without its repeats in files that were joined."""
    for row in table.rows(above):
        draft.line = row.line
        if header and row.cells == header.cells:
            draft.note("Skipped repeats of the header.")
        else:
            yield row


def _name(cell: str) -> str:
    if not cell or "\n" in cell:
        raise ValueError("a name is missing, or a quotation mark makes it run on to the next line.")
    return cell


def _read_links(table: Table, header: Row | None, above: int, draft: Draft) -> None:
    sample = list(islice(_body(table, header, above, draft), SAMPLE))
    if not sample:
        return
    draft.line = header.line if header else 0
    source, target, weight = find_columns(header, sample, table)
    width = len(header.cells) if header else max(len(row.cells) for row in sample)
    others = [column for column in range(width) if column not in (source, target, weight)]
    if header:
        draft.note(f"Links join the columns {show(header.cell(source), header.cell(target))}.")
        if others:
            draft.note(f"Ignored the other columns: {show(*map(header.cell, others))}.")
    else:
        draft.note(f"There is no header: links join columns {source + 1} and {target + 1}.")
        draft.note("Ignored anything else in a row, such as a weight.")
    guessed = not table.options.columns
    if guessed and not header:
        _check_other_cells(sample, table, draft)
    ends = {row.cell(column) for row in sample for column in (source, target)}
    numbered = all(end.isdecimal() or WHOLE.fullmatch(end) for end in ends - MISSING - TOTALS)

    n_rows = 0
    for row in _body(table, header, above, draft):
        n_rows += 1
        if guessed and len(row.cells) > width:
            raise ValueError(
                f"this row has {len(row.cells)} cells, where {width} are expected. "
                "Put quotation marks around a name that holds the separator."
            )
        one, other = row.cell(source), row.cell(target)
        if numbered:
            one, other = _whole(one), _whole(other)
        is_total = one in TOTALS and one not in draft.nodes and number(other or "0") is not None
        if is_total and next(table.rows(row.line), None) is None:
            draft.note(f"Skipped the last row, {show(one)}.")
            break
        if other:
            strength = None if weight is None else number(row.cell(weight))
            draft.link(_name(one), _name(other), strength)
        elif row.is_cut or row.cell(target):
            draft.node(_name(one))
        else:
            raise ValueError(
                f"{show(one)} is not two names with {table.describe()}. To list a node without "
                "links in a CSV file, leave its second cell empty."
            )
    if doubtful := sorted(MISSING.intersection(draft.nodes)):
        draft.note(f"Took {show(*doubtful)} for a name, not for a missing value.")
    if guessed and not header and numbered and table.options.header is None:
        _check_first_row(sample, n_rows, draft)
    draft.line = 0
    if not draft.links:
        raise ValueError("the table holds no link between two nodes.")
    n = len(draft.nodes)
    is_complete = n > 2 and len(draft.links) == n * (n - 1) // 2
    if guessed and is_complete and any({r.cell(c) for r in sample} == {"0", "1"} for c in others):
        raise ValueError(
            "every pair of nodes is listed, beside a column of 0 and 1. If that column says "
            "who is linked, name it weight in a header. If not, pass columns=."
        )


def _whole(cell: str) -> str:
    """Among numbered nodes, 2.0 and 2E+00 are the node 2, and NA is no node."""
    if cell.isdecimal():
        return cell
    if WHOLE.fullmatch(cell) and (value := Decimal(cell)) == value.to_integral_value():
        return f"{value.to_integral_value():f}"
    return "" if cell in MISSING else cell


def _check_first_row(sample: list[Row], n_rows: int, draft: Draft) -> None:
    """Some programs start with the numbers of nodes and links, which look just like a link."""
    first, *rest = sample
    largest = max((number(cell) or 0 for row in rest for cell in row.cells[:2]), default=0)
    counts_rows = n_rows > 3 and first.cells[1:] == [str(n_rows - 1)]
    if counts_rows and (number(first.cells[0]) or 0) >= largest:
        draft.line = first.line
        raise ValueError(
            "this could be a link, or the numbers of nodes and links. Delete the line, "
            "or put the header source,target above it."
        )


def _check_other_cells(sample: list[Row], table: Table, draft: Draft) -> None:
    """Without a header, the first two cells must be the only ones that could be names."""
    names = {cell for row in sample for cell in row.cells[:2]} - {""}
    ragged = len({len(row.cells) for row in sample if len(row.cells) > 1}) > 1
    spaced = table.separator == " "
    for draft.line, cells, _ in sample:
        has_more_names = any(
            (cell in names and (ragged or number(cell) is None))
            or (spaced and (ragged or not re.match(r"[-+.]?\d", cell)))
            for cell in cells[2:]
        )
        starts_with_weight = len(cells) > 2 and any((number(cell) or 0) % 1 for cell in cells[:2])
        if has_more_names or starts_with_weight or len(cells) > 5:
            raise ValueError(
                f"it is unclear which two of {show(*cells)} are linked. Put quotation marks "
                f"around names with spaces. {NAME_THEM} {LISTS}"
            )
