"""KONECT and Matrix Market files, which number their nodes and state their sizes."""

import io
import re
from itertools import islice

import scipy.io
import scipy.sparse

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show


def read_matrix_market(text: str, builder: NetworkBuilder) -> None:
    builder.note("Read as Matrix Market.")
    data = text.strip().encode() + b"\n"
    try:
        n_rows, n_columns, n_entries, form, field, symmetry = scipy.io.mminfo(io.BytesIO(data))
        _check_count(n_entries if form == "coordinate" else n_entries // 2, data.count(b"\n"))
        left, right = _add_nodes(n_rows != n_columns, n_rows, n_columns, builder)
        matrix = scipy.sparse.coo_array(scipy.io.mmread(io.BytesIO(data)))
    except (ValueError, OverflowError) as error:
        raise ValueError(f"the entries do not fit the top of the file: {error}") from None
    entries = zip(matrix.row + 1, matrix.col + 1, matrix.data.real.tolist(), strict=True)
    for row, column, value in islice(entries, n_entries):  # the mirror images come after them
        weight = None if field == "pattern" else number(str(value))
        builder.link(f"{left}{row}", f"{right}{column}", weight, symmetry == "general")


def read_konect(text: str, builder: NetworkBuilder) -> None:
    builder.note("Read as KONECT, without any times.")
    kind = re.findall(r"\w+", text[:100_000].lower())[0]
    sizes = re.match(r"\s*.*\s*%[ \t]*(\d+)[ \t]+(\d+)[ \t]+(\d+)[ \t]*\n", text)
    n_entries, n_left, n_right = map(int, sizes.groups()) if sizes else (0, 0, 0)
    left, right = _add_nodes(kind == "bip", n_left, n_right, builder)
    n_nodes, n_read = len(builder.nodes), 0
    for builder.line, line in enumerate(text.split("\n"), 1):
        if (cells := line.split()) and cells[0][0] not in "%#":
            if len(cells) < 2 or not (cells[0] + cells[1]).isdecimal():
                raise ValueError(f"expected the numbers of two nodes, not {show(*cells)}.")
            n_read, weight = n_read + 1, number(cells[2]) if cells[2:] else None
            builder.link(left + cells[0], right + cells[1], weight, kind == "asym")
            if sizes and len(builder.nodes) > n_nodes:
                raise ValueError("this link leads outside the nodes that the file announces.")
    _check_count(n_entries, n_read)


def _check_count(announced: int, held: int) -> None:
    if held < announced:
        raise ValueError(f"the file announces {announced:,} entries, and holds {held:,}.")


def _add_nodes(two_kinds: bool, n_left: int, n_right: int, builder: NetworkBuilder) -> list[str]:
    """Gives what goes before a number in each column: they may count different kinds of node."""
    prefixes = ["left ", "right "] if two_kinds else ["", ""]
    for prefix, size in dict(zip(prefixes, (n_left, n_right), strict=True)).items():
        builder.check_size(len(builder.nodes) + size)
        for node in range(1, size + 1):
            builder.node(f"{prefix}{node}")
    return prefixes
