"""Matrix Market, KONECT and Pajek files, which number their nodes and state their sizes."""

import re
from itertools import takewhile

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show

PARTS = ("*network", "*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
# A vertex's label is quoted. Or else it ends at the first blank, unless coordinates mark its end.
LABEL = re.compile(r'\d+\s+(?:"((?:\\"(?=[^"]*")|[^"])*)"|([^"\d]+) -?[\d.]+ +-?[\d.]|([^"\s]\S*))')


def read_entries(text: str, builder: NetworkBuilder) -> None:
    """Matrix Market or KONECT. scipy.io takes a weight of 0,5 for 0, and can crash on bad files."""
    lines = [(n, line.split()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    kind = set(re.findall(r"\w+", " ".join(lines[0][1]).lower()))
    entries = [(n, cells) for n, cells in lines if cells[0][0] not in "%#"]
    if "matrixmarket" in kind:
        sizes = re.fullmatch(r"(\d+) (\d+) (\d+)", " ".join(entries.pop(0)[1]) if entries else "")
        if not sizes:
            raise ValueError("only the coordinate form of Matrix Market is read.")
        n_left, n_right, n_entries = map(int, sizes.groups())
    else:
        sizes = re.fullmatch(r"% ?(\d+) (\d+) (\d+)", " ".join(lines[:2][-1][1]))
        n_entries, n_left, n_right = map(int, sizes.groups() if sizes else "000")
    builder.notes += [f"Read as {'Matrix Market' if 'matrixmarket' in kind else 'KONECT'}."]
    if len(entries) < n_entries:
        raise ValueError(f"the file announces {n_entries:,} entries, and holds {len(entries):,}.")
    left, right = ("left ", "right ") if "bip" in kind or n_left != n_right else ("", "")
    for prefix, size in {left: n_left, right: n_right}.items():
        _declare(size, builder, prefix)
    for builder.line, cells in entries:
        if len(cells) < 2 or not (cells[0] + cells[1]).isdecimal():
            raise ValueError(f"expected the numbers of two nodes, not {show(*cells)}.")
        weight = number(cells[2]) if cells[2:] else None
        builder.link(left + cells[0], right + cells[1], weight, bool(kind & {"asym", "general"}))


def read_pajek(text: str, builder: NetworkBuilder) -> None:
    builder.notes += ["Read as Pajek."]
    section, n, first_mode, cells = "", 0, 0, 0  # `cells` of a matrix are still to come
    lines = builder.choose("network", _networks(text))
    for builder.line, line in lines:
        words = re.sub(r"^\d+:", "", line).split() or [""]  # without the number of its relation
        if line[0] == "*":
            if cells:
                raise ValueError("the matrix stops short.")
            section = words[0][1:].lower()
            if section == "vertices" and not n:
                n, first_mode = [*map(int, takewhile(str.isdecimal, words[1:])), 0, 0][:2]
                _declare(n, builder)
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


def _declare(n_nodes: int, builder: NetworkBuilder, prefix: str = "") -> None:
    builder.check("nodes", n_nodes)
    for node in range(1, n_nodes + 1):
        builder.declare(f"{prefix}{node}", {})


def _vertex(word: str, builder: NetworkBuilder) -> str:
    if (key := word.lstrip("0")) not in builder.nodes:
        raise ValueError(f"{show(word)} is not a vertex number from 1 to {len(builder.nodes):,}.")
    return key
