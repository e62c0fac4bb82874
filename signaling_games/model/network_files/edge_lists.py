"""Tables with a link a row, or with a node and its neighbors a row."""

import re
from collections.abc import Iterator
from itertools import islice

from .draft import Draft, count, number, show
from .headers import NAME_THEM, find_columns, find_header
from .matrices import read_matrix
from .table import SAMPLE, Row, Table


def read_table(table: Table, layout: str | None, draft: Draft) -> None:
    if not table.head or _read_numbered(table, draft):
        return
    if layout is None and (table.options.columns or table.options.header is not None):
        layout = "edges"
    if layout in (None, "matrix") and read_matrix(table, layout, draft):
        return
    kind = "lists of neighbors" if layout == "lists" else "an edge list"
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
        if others:
            draft.note(f"Ignored {count(len(others), 'other column')}, weights included.")
    unsure = not header and not table.options.columns
    if unsure:
        _check_other_cells(sample, table, draft)
    # A spreadsheet or pandas may write the whole numbers of one column as 2.0.
    ends = [row.cell(column) for row in sample for column in (source, target)]
    whole = all(re.fullmatch(r"(\d+(\.0)?)?", end) for end in ends)
    n_rows = 0
    for row in _body(table, header, above, draft):
        n_rows += 1
        if len(row.cells) > width and not table.options.columns:
            raise ValueError(
                f"this row has {len(row.cells)} cells, where {width} are expected. "
                "Put quotation marks around a name that holds the separator."
            )
        one, other = row.cell(source), row.cell(target)
        if whole:
            one, other = one.removesuffix(".0"), other.removesuffix(".0")
        if other:
            strength = None if weight is None else number(row.cell(weight))
            draft.link(_name(one), _name(other), strength)
        elif row.is_cut:
            draft.node(_name(one))
        else:
            raise ValueError(
                f"{show(one)} is not two names with {table.describe()}. To list a node without "
                "links in a CSV file, leave its second cell empty."
            )
    draft.line = 0
    n = len(draft.nodes)
    if unsure and table.options.header is None and n_rows > 3:
        if sample[0].cells in ([str(size), str(n_rows - 1)] for size in (n, n - 1, n - 2)):
            draft.line = sample[0].line
            raise ValueError(
                "this could be a link, or the numbers of nodes and links. Delete the line, "
                "or put the header source,target above it."
            )
    if not table.options.columns and n > 2 and len(draft.links) == n * (n - 1) // 2:
        if any({row.cell(column) for row in sample} == {"0", "1"} for column in others):
            raise ValueError(
                "every pair of nodes is listed, beside a column of 0 and 1. If that column says "
                "who is linked, name it weight in a header. If not, pass columns=."
            )


def _check_other_cells(sample: list[Row], table: Table, draft: Draft) -> None:
    """Without a header, the cells past the second must not be names, or parts of names."""
    names = {cell for row in sample for cell in row.cells[:2]} - {""}
    ragged = len({len(row.cells) for row in sample if len(row.cells) > 1}) > 1
    for draft.line, cells, _ in sample:
        for cell in cells[2:]:
            is_name = cell in names and (ragged or number(cell) is None)
            is_word = table.separator == " " and not re.match(r"[-+.]?\d", cell)
            if is_name or is_word or len(cells) > 5:
                raise ValueError(
                    f"it is unclear which two of {show(*cells)} are linked. Put quotation marks "
                    f"around names with spaces. {NAME_THEM} For rows of a node and its neighbors, "
                    "pass layout='lists'."
                )


def _read_numbered(table: Table, draft: Draft) -> bool:
    """Read KONECT and Matrix Market files, which number their nodes and state their sizes."""
    first, second = [*table.preamble, "", ""][:2]
    rows = table.rows()
    if kind := re.match(r"%\s*(sym|asym|bip)\b", first):
        draft.note("Read as KONECT, ignoring any weights and times.")
        sizes = re.fullmatch(r"%\s*\d+\s+(\d+)\s+(\d+)", second)
        two_kinds, draft.directed = kind[1] == "bip", kind[1] == "asym"
    elif first.lower().lstrip("%").startswith("matrixmarket"):
        draft.note("Read as Matrix Market, ignoring any weights.")
        draft.line, cells, _ = next(rows)
        if not (sizes := re.fullmatch(r"(\d+) (\d+) \d+", " ".join(cells))):
            raise ValueError("only the coordinate form of Matrix Market is read.")
        two_kinds = sizes[1] != sizes[2]
    else:
        return False
    left, right = ("left ", "right ") if two_kinds else ("", "")
    if two_kinds:
        draft.note("The two columns count different kinds of node, named 'left 1' and 'right 1'.")
    if sizes:
        for prefix, size in {left: int(sizes[1]), right: int(sizes[2])}.items():
            draft.check_size(len(draft.nodes) + size)
            for node in range(1, size + 1):
                draft.node(f"{prefix}{node}")
    stated = len(draft.nodes)
    for row in rows:
        draft.line = row.line
        ends = " ".join(row.cells).split()[:2]
        if len(ends) < 2 or not all(map(str.isdecimal, ends)):
            raise ValueError(f"expected the numbers of two nodes, not {show(*row.cells)}.")
        draft.link(left + ends[0], right + ends[1])
        if sizes and len(draft.nodes) > stated:
            raise ValueError("this link leads outside the nodes that the top of the file counts.")
    return True
