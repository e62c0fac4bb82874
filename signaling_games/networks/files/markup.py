"""GraphML, GEXF and GML. networkx refuses many such files, or loses the order of their links."""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show, typed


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
