"""Matrix Market, KONECT and Pajek files, which number their nodes and state their sizes."""

import io
import re
from itertools import islice, takewhile

import scipy.io
import scipy.sparse

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show

PARTS = ("*network", "*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
# A vertex's label is quoted. Or else it ends at the first blank, unless coordinates mark its end.
LABEL = re.compile(r'\d+\s+(?:"((?:\\"(?=[^"]*")|[^"])*)"|([^"\d]+) -?[\d.]+ +-?[\d.]|([^"\s]\S*))')


def read_matrix_market(text: str, builder: NetworkBuilder) -> None:
    builder.notes += ["Read as Matrix Market."]
    data = text.strip().encode() + b"\n"
    try:
        n_rows, n_columns, n_entries, form, field, symmetry = scipy.io.mminfo(io.BytesIO(data))
        held = len(re.findall(r"(?m)^ *[^%\s]", text)) - 1
        _check_count(n_entries if form == "coordinate" else (n_entries - n_rows) // 2, held)
        left, right = _add_nodes(n_rows != n_columns, n_rows, n_columns, builder)
        matrix = scipy.sparse.coo_array(scipy.io.mmread(io.BytesIO(data)))
    except OverflowError as error:
        raise ValueError(str(error)) from None
    entries = zip(matrix.row + 1, matrix.col + 1, matrix.data.real.tolist(), strict=True)
    for row, column, value in islice(entries, n_entries):  # the mirror images come after them
        weight = None if field == "pattern" else number(str(value))
        builder.link(f"{left}{row}", f"{right}{column}", weight, symmetry == "general")


def read_konect(text: str, builder: NetworkBuilder) -> None:
    builder.notes += ["Read as KONECT, without any times."]
    kind = re.findall(r"\w+", text[:100_000].lower())[0]
    sizes = re.match(r"\s*+.*+\s*+%[ \t]*(\d+)[ \t]+(\d+)[ \t]+(\d+)[ \t]*\n", text)
    n_entries, n_left, n_right = map(int, sizes.groups()) if sizes else (0, 0, 0)
    _check_count(n_entries, len(re.findall(r"(?m)^[ \t]*\d", text)))
    left, right = _add_nodes(kind == "bip", n_left, n_right, builder)
    n_nodes = len(builder.nodes)
    for builder.line, line in enumerate(text.split("\n"), 1):
        source, target, weight = [*line.split(), "", "", ""][:3]
        if source and source[0] not in "%#":
            builder.link(left + source, target and right + target, number(weight), kind == "asym")
            if not (source + target).isdecimal() or (sizes and len(builder.nodes) > n_nodes):
                raise ValueError(f"{show(source, target)} are not two of the file's nodes.")


def _check_count(announced: int, held: int) -> None:
    if held < announced:
        raise ValueError(f"the file announces {announced:,} entries, and holds {held:,}.")


def _add_nodes(two_kinds: bool, n_left: int, n_right: int, builder: NetworkBuilder) -> list[str]:
    """Gives what goes before a number in each column: they may count different kinds of node."""
    prefixes = ["left ", "right "] if two_kinds else ["", ""]
    for prefix, size in zip(prefixes, (n_left, n_right), strict=True):
        for node in range(1, size + 1):
            builder.node(f"{prefix}{node}")
    return prefixes


def read_pajek(text: str, builder: NetworkBuilder) -> None:
    builder.notes += ["Read as Pajek."]
    section, n, first_mode, cells = "", 0, 0, 0  # `cells` of a matrix are still to come
    lines = builder.choose("network", _networks(text))
    for builder.line, line in lines:
        words = re.sub(r"^\d+: ", "", line).split()  # without the number of its relation
        if line[0] == "*":
            if cells:
                raise ValueError("the matrix stops short.")
            section = words[0][1:].lower()
            if section == "vertices" and not n:
                n, first_mode = [*map(int, takewhile(str.isdecimal, words[1:])), 0, 0][:2]
                for vertex in range(1, n + 1):
                    builder.declare(str(vertex), {})
            elif not re.fullmatch("(edges|arcs)(list)?|matrix|", section) or first_mode > n:
                raise ValueError(f"{show(line)} does not belong in this Pajek network.")
            cells = (first_mode or n) * (n - first_mode) * (section == "matrix")
        elif section == "vertices":
            label = LABEL.match(line[:1000])
            if builder.labels[key := _vertex(words[0], builder)] or (words[1:] and not label):
                raise ValueError("this vertex is listed twice, or a quotation mark is not closed.")
            builder.labels[key] = "".join(label.groups("") if label else "").replace('\\"', '"')
        elif section == "matrix":  # with two modes, the first goes down the side
            for word in words:
                if not cells or number(word) is None:
                    raise ValueError(f"{show(word)} is not a number, or lies past the matrix.")
                row, column = divmod((first_mode or n) * (n - first_mode) - cells, n - first_mode)
                cells -= 1
                if number(word):
                    builder.link(str(row + 1), str(first_mode + column + 1), number(word), None)
        elif section:
            is_list = section.endswith("list")
            weight = None if is_list or len(words) < 3 else number(words[2])
            for target in words[1:] if is_list else words[1:2] or [""]:
                ends = _vertex(words[0], builder), _vertex(target, builder)
                builder.link(*ends, weight, directed=section.startswith("arcs"))


def _networks(text: str) -> dict[str, list[tuple[int, str]]]:
    """The numbered lines of each network, by its name. A lone * ends them."""
    parts: list[tuple[str, list[tuple[int, str]]]] = [("*network", [])]
    for line_number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.lower().startswith(PARTS):
            parts.append((line, []))
        elif line and line[0] not in "%#":
            parts[-1][1].append((line_number, line))
    networks: dict[str, list[tuple[int, str]]] = {}
    for heading, lines in parts:
        if heading.lower().startswith("*network") and any(line[0] == "*" for _, line in lines):
            name = heading[8:].strip() or "unnamed"
            networks[name + f" {len(networks) + 1}" * (name in networks)] = [*lines, (0, "*")]
    return networks


def _vertex(word: str, builder: NetworkBuilder) -> str:
    if (key := word.lstrip("0")) not in builder.nodes:
        raise ValueError(f"{show(word)} is not a vertex number from 1 to {len(builder.nodes):,}.")
    return key
