"""Pajek networks (.net), and projects (.paj) that hold one network."""

import re
from collections.abc import Iterator
from itertools import product, takewhile

from signaling_games.networks.files.draft import Draft, lines, number, show

SECTIONS = {"vertices", "edges", "arcs", "edgeslist", "arcslist", "matrix"}
NOT_NETWORKS = {"partition", "vector", "permutation", "cluster", "hierarchy"}


def read_pajek(text: str, draft: Draft) -> None:
    draft.note("Read as Pajek, keeping only names and links.")
    section = ""
    sizes: list[int] = []  # all vertices and, in a two-mode network, those of the first mode
    cells: Iterator[tuple[int, int]] = iter(())  # the places of a matrix that are still to come
    for draft.line, line in lines(text):
        words = line.split()
        if not words or words[0][0] in "%#":
            continue
        if words[0][0] == "*":
            _check_filled(cells)
            heading = words[0][1:].lower()
            if heading == "network":
                section = ""
            elif heading in NOT_NETWORKS or section == "other":
                section = "other"
            elif heading not in SECTIONS:
                raise ValueError(f"{show(words[0])} is not a section of a Pajek network.")
            else:
                section = heading
                if section == "vertices":
                    sizes = _add_vertices(words[1:3], draft)
                elif not sizes:
                    raise ValueError("*Vertices must come before the links.")
                elif section == "matrix":
                    cells = _places(*sizes)
        elif section == "vertices":
            key = _vertex(words[0], draft)
            if key in draft.labels:
                raise ValueError(f"two vertices have the number {key}.")
            draft.labels[key] = _label(line, words)
        elif section in ("edges", "arcs"):
            source, target, weight = [*words, "", ""][:3]
            draft.link(_vertex(source, draft), target and _vertex(target, draft), number(weight))
        elif section in ("edgeslist", "arcslist"):
            source, *targets = (_vertex(word, draft) for word in words)
            for target in targets:
                draft.link(source, target)
        elif section == "matrix":
            for word in words:
                place, value = next(cells, None), number(word)
                if place is None or value is None:
                    raise ValueError(f"{show(word)} is not a number, or lies past the matrix.")
                if value:
                    draft.link(str(place[0]), str(place[1]), value)
        elif not section:
            draft.note("Skipped the text above *Vertices.")
        if words[0][0] != "*" and section.startswith("arcs"):
            draft.directed = True
    _check_filled(cells)


def _add_vertices(words: list[str], draft: Draft) -> list[int]:
    if draft.nodes:
        raise ValueError("a second network starts here. Save each in a file of its own.")
    sizes = [int(word) for word in takewhile(str.isdecimal, words)]
    if not sizes or sizes[-1] > sizes[0]:
        raise ValueError("*Vertices must be followed by the number of vertices.")
    draft.check_size(sizes[0])
    for vertex in range(1, sizes[0] + 1):
        draft.node(str(vertex))
    return sizes


def _vertex(word: str, draft: Draft) -> str:
    if (key := word.lstrip("0")) not in draft.nodes:
        raise ValueError(f"{show(word)} is not a vertex number from 1 to {len(draft.nodes):,}.")
    return key


def _label(line: str, words: list[str]) -> str:
    """A label is quoted, or runs up to the vertex's coordinates."""
    if len(words) > 1 and words[1].startswith('"'):
        if not (quoted := re.match(r'[^"]*"((?:\\"(?=[^"]*")|[^"])*)"', line)):
            raise ValueError("a quotation mark is never closed.")
        return quoted[1].replace('\\"', '"')
    return " ".join([*words[1:2], *takewhile(lambda word: number(word) is None, words[2:])])


def _places(n: int, first_mode: int = 0) -> Iterator[tuple[int, int]]:
    """A two-mode matrix has the first mode down its side and the second along its top."""
    return product(range(1, (first_mode or n) + 1), range(first_mode + 1, n + 1))


def _check_filled(cells: Iterator[tuple[int, int]]) -> None:
    if place := next(cells, None):
        raise ValueError(f"the matrix stops short, in its row {place[0]}.")
