"""The formats made for networks. networkx refuses many such files, and misreads some."""

import html
import re
from itertools import takewhile
from typing import Any
from xml.etree.ElementTree import Element

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show, typed
from signaling_games.spreadsheets import parse_xml

OTHER_PARTS = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")  # of a project
# A vertex's label is quoted. Or else it ends at the first blank, unless coordinates mark its end.
LABEL = re.compile(r'\d+\s+(?:"((?:\\"(?=[^"]*")|[^"])*)"|([^"\d]+) -?[\d.]+ +-?[\d.]|([^"\s]\S*))')


def read_markup(content: str | bytes, builder: NetworkBuilder) -> None:
    root = parse_xml(content)
    if root.tag not in ("graphml", "gexf"):
        raise ValueError(f"this XML holds {show(root.tag)}, not GraphML or GEXF.")
    if len(root.findall("graph")) > 1 or root.find(".//hyperedge") is not None:
        raise ValueError("the file holds a second network, or a link of more than two nodes.")
    builder.notes += [f"Read as {'GEXF' if root.tag == 'gexf' else 'GraphML'}."]
    keys = {key.get("id"): key for key in root.findall("key")}  # they declare attributes
    keys |= {key.get("id"): key for key in root.findall("graph/attributes[@class='node']/*")}
    top = next(root.iter("graph"), root).attrib
    kind = top.get("edgedefault") or top.get("defaultedgetype")
    for element in root.iter():
        if element.tag == "node":
            key = builder.declare(element.get("id"), _fields(element, keys))
            if any(child.tag in ("graph", "nodes") for child in element):
                builder.groups.add(key)
            parents = [parent.get("for") for parent in element.findall("parents/parent")]
            builder.groups.update(filter(None, [element.get("pid"), *parents]))
        elif element.tag == "edge":
            weight = number(element.get("weight") or str(_fields(element, keys).get("weight")))
            directed = element.get("directed", element.get("type", kind)) in ("true", "directed")
            builder.link(element.get("source"), element.get("target"), weight, directed)


def _fields(owner: Element, keys: dict[Any, Element]) -> dict[str, Any]:
    drawn = (owner.findtext(f"data/{'*/' * depth}NodeLabel", "") for depth in (0, 1, 3))  # by yEd
    label = owner.get("label") or "".join(drawn).strip()
    fields: dict[str, Any] = {"label": label} if label else {}
    for data in [*owner.findall("data"), *owner.findall("attvalues/attvalue")]:
        key = data.get("key") or data.get("for") or data.get("id", "")
        declared = keys[key].attrib if key in keys else {}
        name = declared.get("attr.name") or declared.get("title") or key
        kind = declared.get("attr.type") or declared.get("type", "string")
        if name.lower() in ("label", "name", "weight"):
            name, kind = name.lower(), "string"
        if text := data.get("value", data.text or "").strip():
            special = {"string": text, "boolean": text.lower() in ("true", "1")}
            fields.setdefault(name, special.get(kind, typed(text)))
    return fields


def read_gml(text: str, builder: NetworkBuilder) -> None:
    builder.notes += ["Read as GML."]
    path: list[str] = []  # the lists that are open, such as ["graph", "node"]
    fields: dict[str, Any] = {}  # of the open node or edge
    found = (match[0] for match in re.finditer(r'"[^"]*"|#.*|[\[\]"]|[^\s\[\]"]+', text))
    tokens, directed = (token for token in found if token[0] != "#"), False
    for token in tokens:
        if token == "]" and path:
            if path == ["graph", "node"]:
                builder.groups.update([fields.get("id", "")] if fields.get("isgroup") else [])
                builder.declare(fields.pop("id", None), fields)
            elif path == ["graph", "edge"]:
                weight = number(fields.get("weight", fields.get("value", "")))
                builder.link(fields.get("source"), fields.get("target"), weight, directed)
            fields = fields if len(path) > 2 else {}
            path.pop()
            continue
        key, value = token.lower(), next(tokens, "]")
        is_repeat = len(path) == 2 and key in fields and key in ("id", "source", "target")
        if not key[0].isalpha() or value in ("]", '"') or is_repeat:
            raise ValueError(f"expected a new GML key and its value at {show(token)}.")
        if value == "[":
            path.append(key)
            if path == ["graph"] and builder.nodes:
                raise ValueError("a second network starts here. Save each in a file of its own.")
        elif len(path) == 2:
            bare = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), value.strip('"'))
            is_text = value[0] == '"' or path[1] == "edge" or key in ("id", "label", "name")
            fields[key] = bare if is_text else typed(bare)
        elif path == ["graph"] and key == "directed":
            directed = value == "1"
    if path:
        raise ValueError(f"the file ends before the ] that closes {show(path[-1])}.")


def read_entries(text: str, builder: NetworkBuilder) -> None:
    """Matrix Market or KONECT. scipy.io takes a weight of 0,5 for 0, and can crash on bad files."""
    lines = [(n, " ".join(line.split())) for n, line in enumerate(text.split("\n"), 1)]
    lines = [(n, line) for n, line in lines if line]
    kind = set(re.findall(r"\w+", lines[0][1].lower()))
    entries = [(n, line) for n, line in lines if line[0] not in "%#"]
    if "matrixmarket" in kind:
        sizes = re.fullmatch(r"(\d+) (\d+) (\d+)", entries.pop(0)[1] if entries else "")
        if not sizes:
            raise ValueError("only the coordinate form of Matrix Market is read.")
        n_left, n_right, n_entries = map(int, sizes.groups())
    else:
        sizes = re.fullmatch(r"% ?(\d+) (\d+) (\d+)", lines[:2][-1][1])
        n_entries, n_left, n_right = map(int, sizes.groups() if sizes else "000")
    builder.implied = {"separator": [" ", "\t"], "comments": ["%", "#%", "%#"], "header": [False]}
    builder.implied |= {"layout": ["edges"], "columns": [(0, 1), (0, 1, 2), [0, 1], [0, 1, 2]]}
    builder.notes += [f"Read as {'Matrix Market' if 'matrixmarket' in kind else 'KONECT'}."]
    if len(entries) < n_entries:
        raise ValueError(f"the file announces {n_entries:,} entries, and holds {len(entries):,}.")
    left, right = ("left ", "right ") if "bip" in kind or n_left != n_right else ("", "")
    for prefix, size in {left: n_left, right: n_right}.items():
        _declare(size, builder, prefix)
    for builder.line, line in entries:
        cells = line.split()
        if len(cells) < 2 or not (cells[0] + cells[1]).isdecimal():
            raise ValueError(f"expected the numbers of two nodes, not {show(*cells)}.")
        weight = number(cells[2]) if cells[2:] else None
        builder.link(left + cells[0], right + cells[1], weight, bool(kind & {"asym", "general"}))


def read_pajek(text: str, builder: NetworkBuilder) -> None:
    builder.notes += ["Read as Pajek."]
    sections = builder.choose("network", _networks(text))
    n = first_mode = 0
    for builder.line, heading, lines in sections:
        section, *sizes = heading.lower().split()
        if section == "*vertices" and not n:
            n, first_mode = [*map(int, takewhile(str.isdecimal, sizes)), 0, 0][:2]
            _declare(n, builder)
            for builder.line, line in lines:
                key, label = _vertex(line.split()[0], builder), LABEL.match(line[:1000])
                if builder.labels[key] or not (label or line.isdecimal()):
                    raise ValueError("this vertex is listed twice, or a quotation mark is open.")
                builder.labels[key] = "".join(label.groups("") if label else "").replace('\\"', '"')
        elif section == "*matrix":  # with two modes, the first goes down the side
            weights = [number(word) for _, line in lines for word in line.split()]
            if len(weights) != (first_mode or n) * (n - first_mode) or None in weights:
                raise ValueError("the matrix stops short, runs on, or holds more than numbers.")
            for place, weight in enumerate(weights):
                if weight:
                    row, column = divmod(place, n - first_mode)
                    builder.link(str(row + 1), str(first_mode + column + 1), weight, None)
        elif section in ("*edges", "*arcs", "*edgeslist", "*arcslist"):
            for builder.line, line in lines:
                source, *rest = re.sub(r"^\d+:", "", line).split() or [""]  # 1: is a relation
                weight = number(rest[1]) if rest[1:] and "list" not in section else None
                for target in rest if "list" in section else rest[:1] or [""]:
                    ends = _vertex(source, builder), _vertex(target, builder)
                    builder.link(*ends, weight, directed="arcs" in section)
        else:
            raise ValueError(f"{show(heading)} does not belong in this Pajek network.")


def _networks(text: str) -> dict[str, list]:
    """Each network's sections: the number of a heading's line, the heading, and its own lines."""
    networks: dict[str, list] = {}
    name = "unnamed"
    for n, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.lower().startswith("*network"):
            name = line[8:].strip() or "unnamed"
            name += f" {len(networks) + 1}" if name in networks else ""
        elif line.lower().startswith(OTHER_PARTS):
            name = ""
        elif name and line.startswith("*"):
            networks.setdefault(name, []).append((n, line, []))
        elif name in networks and line and line[0] not in "%#":
            networks[name][-1][2].append((n, line))
    return networks


def _declare(n_nodes: int, builder: NetworkBuilder, prefix: str = "") -> None:
    builder.check("nodes", n_nodes)
    for node in range(1, n_nodes + 1):
        builder.declare(f"{prefix}{node}", {})


def _vertex(word: str, builder: NetworkBuilder) -> str:
    if (key := word.lstrip("0")) not in builder.nodes:
        raise ValueError(f"{show(word)} is not a vertex number from 1 to {len(builder.nodes):,}.")
    return key
