"""The formats made for networks. networkx refuses many such files, or loses their links' order."""

import html
import re
from itertools import takewhile
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show, typed

PARTS = ("*network", "*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
# A vertex's label is quoted. Or else it ends at the first blank, unless coordinates mark its end.
LABEL = re.compile(r'\d+\s+(?:"((?:\\"(?=[^"]*")|[^"])*)"|([^"\d]+) -?[\d.]+ +-?[\d.]|([^"\s]\S*))')


def parse_xml(content: str | bytes) -> Element:
    """The root element, with no namespaces in the tags."""
    try:
        root = ElementTree.fromstring(content, forbid_dtd=True)
    except (ParseError, LookupError, ValueError) as error:
        raise ValueError(f"the XML is broken, or has a DOCTYPE or entities ({error}).") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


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
            if element.find("graph") is not None or element.find("nodes") is not None:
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
