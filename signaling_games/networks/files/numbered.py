"""KONECT and Matrix Market files, which number their nodes and state their sizes."""

import re

from signaling_games.networks.files.draft import Draft, show
from signaling_games.networks.files.table import Table


def read_numbered(table: Table, draft: Draft) -> bool:
    """Read the table if its first comment names one of these formats, and say whether it did."""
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
