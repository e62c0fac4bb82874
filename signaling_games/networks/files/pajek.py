"""Pajek networks (.net) and projects (.paj). networkx reads no lists and no vertices left out."""

import re
from itertools import takewhile

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show

NOT_LINKS = {"network", "partition", "vector", "permutation", "cluster", "hierarchy"}
Section = tuple[list[str], list[tuple[int, str]]]  # its heading's words, and its numbered lines


def read_pajek(text: str, builder: NetworkBuilder) -> None:
    builder.note("Read as Pajek.")
    networks = _networks(text)
    (heading, vertices), *sections = networks[builder.choose("network", [*networks])]
    sizes = [int(word) for word in takewhile(str.isdecimal, heading[1:3])]
    if not sizes or sizes[-1] > sizes[0]:
        raise ValueError("*Vertices must be followed by the number of vertices.")
    builder.check_size(sizes[0])
    for vertex in range(1, sizes[0] + 1):
        builder.node(str(vertex))
    for builder.line, line in vertices:
        builder.declare(_vertex(line.split()[0], builder), {"label": _label(line)}, {})
    for (kind, *_), lines in sections:
        if kind == "matrix":
            _read_matrix(lines, sizes[0], sizes[1] if sizes[1:] else 0, builder)
            continue
        if kind not in ("edges", "arcs", "edgeslist", "arcslist"):
            raise ValueError(f"{show('*' + kind)} is not a section of a Pajek network.")
        for builder.line, line in lines:
            source, *rest = re.sub(r"^\d+:", "", line).split() or [""]  # without its relation
            is_list = kind.endswith("list")
            weight = None if is_list or len(rest) < 2 else number(rest[1])
            for target in rest if is_list else rest[:1] or [""]:
                ends = _vertex(source, builder), _vertex(target, builder)
                builder.link(*ends, weight, directed=kind.startswith("arcs"))


def _networks(text: str) -> dict[str, list[Section]]:
    """Each network's sections by its name, with that of its vertices first."""
    networks: dict[str, list[Section]] = {}
    sections: list[Section] = [([], [])]
    owner, name = "network", ""  # what the next *Vertices belongs to
    for line_number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line.startswith("*"):
            sections[-1][1].extend([(line_number, line)] if line and line[0] not in "%#" else [])
            continue
        heading = line[1:].lower().split() or [""]
        if heading[0] in NOT_LINKS:
            owner, name, sections = heading[0], line[len(heading[0]) + 1 :].strip(), [([], [])]
        elif heading[0] == "vertices" and owner == "network":
            name = f"{name} {len(networks) + 1}".strip() if name in networks or not name else name
            networks[name] = sections = [(heading, [])]
        elif owner == "network" and not sections[0][0]:
            raise ValueError("*Vertices must come before the links.")
        else:
            sections.append((heading, []))
    return networks


def _vertex(word: str, builder: NetworkBuilder) -> str:
    if (key := word.lstrip("0")) not in builder.nodes:
        raise ValueError(f"{show(word)} is not a vertex number from 1 to {len(builder.nodes):,}.")
    return key


def _label(line: str) -> str:
    """A label is quoted. Or else it ends at the first blank, unless coordinates mark its end."""
    found = re.match(
        r'\d+\s+"((?:\\"(?=[^"]*")|[^"])*)"|\d+\s+([^"\d]+)( +-?[\d.]+){2}', line[:999]
    )
    label = found[1] or found[2] or "" if found else [*line.split(), ""][1]
    if label.startswith('"'):
        raise ValueError("a quotation mark is never closed.")
    return label.replace('\\"', '"')


def _read_matrix(lines: list[tuple[int, str]], n: int, first: int, builder: NetworkBuilder) -> None:
    """A two-mode matrix has its `first` vertices down the side, and the others along the top."""
    values = [number(word) for _, line in lines for word in line.split()]
    if None in values or len(values) != (first or n) * (n - first):
        raise ValueError("the matrix stops short, runs over, or holds what is not a number.")
    for place, value in enumerate(values):
        if value:
            row, column = divmod(place, n - first)
            builder.link(str(row + 1), str(first + column + 1), value, None)
