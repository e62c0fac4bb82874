"""GraphML and GEXF of any version. networkx's readers lose the links' order and refuse some."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show, typed


def parse_xml(content: str | bytes) -> Element:
    """The root element, with no namespaces in the tags."""
    try:
        root = ElementTree.fromstring(content, forbid_dtd=True)
    except DefusedXmlException:
        raise ValueError("a DOCTYPE and its entities are not read. Remove it.") from None
    except (ParseError, LookupError) as error:
        raise ValueError(f"the XML is broken ({error}).") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def read_markup(content: str | bytes, builder: NetworkBuilder) -> None:
    root = parse_xml(content)
    if root.tag not in ("graphml", "gexf"):
        raise ValueError(f"this XML holds {show(root.tag)}, not GraphML or GEXF.")
    if len(root.findall("graph")) > 1 or root.find(".//hyperedge") is not None:
        raise ValueError("the file holds a second network, or a link of more than two nodes.")
    builder.note(f"Read as {'GEXF' if root.tag == 'gexf' else 'GraphML'}.")
    keys = {key.get("id"): key for key in root.findall("key")}  # they declare attributes
    keys |= {key.get("id"): key for key in root.findall("graph/attributes[@class='node']/*")}
    top = next(root.iter("graph"), root).attrib
    usual_kind = top.get("edgedefault") or top.get("defaultedgetype")
    for element in root.iter():
        if element.tag == "node":
            key = builder.declare(element.get("id"), *_fields(element, keys))
            if element.find("graph") is not None or element.find("nodes") is not None:
                builder.groups.add(key)
            parents = [parent.get("for") for parent in element.findall("parents/parent")]
            builder.groups.update(filter(None, [element.get("pid"), *parents]))
        elif element.tag == "edge":
            weight = number(element.get("weight") or _fields(element, keys)[0].get("weight", ""))
            kind = element.get("directed") or element.get("type") or usual_kind
            directed = kind in ("true", "directed")
            builder.link(element.get("source"), element.get("target"), weight, directed)
    builder.check_declared()


def _fields(owner: Element, keys: dict[Any, Element]) -> tuple[dict[str, str], dict[str, Any]]:
    """A node's or link's fields as text, and the values of those that are declared otherwise."""
    label = owner.get("label") or owner.findtext("data//NodeLabel") or ""  # the latter from yEd
    texts, values = {"label": label} if label.strip() else {}, dict[str, Any]()
    for data in [*owner.findall("data"), *owner.findall("attvalues/attvalue")]:
        key = data.get("key") or data.get("for") or data.get("id", "")
        declared = keys[key].attrib if key in keys else {}
        name = declared.get("attr.name") or declared.get("title") or key
        name = name.lower() if name.lower() in ("label", "name", "weight") else name
        if (text := data.get("value", data.text or "").strip()) and name not in texts:
            texts[name], kind = text, declared.get("attr.type") or declared.get("type", "string")
            if kind != "string":
                values[name] = text.lower() in ("true", "1") if kind == "boolean" else typed(text)
    return texts, values
