"""GraphML and GEXF of any version: both are node and edge elements, whatever the namespace."""

from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, Locator

import defusedxml.sax

from signaling_games.networks.files.draft import Draft, number, show

FORMATS = {"graphml": "GraphML", "gexf": "GEXF"}


def read_markup(data: bytes, draft: Draft) -> None:
    draft.declares_nodes = True
    handler = _Handler(draft)
    try:
        defusedxml.sax.parseString(data, handler, forbid_dtd=True)
    except SAXParseException as error:
        draft.line = error.getLineNumber() or 0
        raise ValueError(f"the XML is broken ({error.getMessage()}).") from None
    except LookupError as error:
        raise ValueError(f"the XML cannot be read ({error}).") from None
    except defusedxml.DefusedXmlException:
        raise ValueError("a DOCTYPE and its entities are not read. Remove it.") from None
    if handler.groups:
        groups = handler.groups.difference(end for link in draft.links for end in link)
        for key in groups:
            del draft.nodes[key]
        draft.note("Flattened nested groups; a group with no links of its own is not a node.")


class _Handler(ContentHandler):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.locator = Locator()
        self.is_open = False
        self.keys: dict[str | None, str] = {}  # GraphML's data keys: id to name
        self.owners: list[tuple[str, dict[str, str]]] = []  # open nodes and edges, with fields
        self.groups: set[str] = set()
        self.field = ""  # the field whose text is being gathered
        self.text: list[str] = []

    def setDocumentLocator(self, locator: Locator) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag, draft = name.rpartition(":")[2], self.draft
        draft.line = self.locator.getLineNumber() or 0
        self._keep_field()  # yEd puts elements after a label's text
        if not self.is_open:
            if tag not in FORMATS:
                raise ValueError(f"this XML holds {show(tag)}, not GraphML or GEXF.")
            draft.note(f"Read as {FORMATS[tag]}, keeping only names and links.")
            self.is_open = True
        elif tag == "key":
            self.keys[attrs.get("id")] = attrs.get("attr.name", "").lower()
        elif tag == "data":
            self.field = self.keys.get(attrs.get("key")) or attrs.get("key", "")
        elif tag == "NodeLabel":  # yEd
            self.field = "label"
        elif tag in ("node", "edge"):
            if tag == "node":
                draft.declare(attrs.get("id"))
            self.owners.append((tag, dict(attrs.items())))
        elif tag in ("graph", "nodes") and self.owners:
            if self.owners[-1][0] == "node":
                self.groups.add(self.owners[-1][1]["id"])
        elif tag == "graph" and draft.nodes:
            raise ValueError("a second network starts here. Save each in a file of its own.")
        elif tag == "hyperedge":
            raise ValueError("a hyperedge cannot be read: a link joins two nodes.")
        kinds = attrs.get("edgedefault"), attrs.get("defaultedgetype"), attrs.get("type")
        draft.directed |= "directed" in kinds or attrs.get("directed") == "true"

    def characters(self, content: str) -> None:
        if self.field:
            self.text.append(content)

    def endElement(self, name: str) -> None:
        self._keep_field()
        if name.rpartition(":")[2] in ("node", "edge"):
            tag, fields = self.owners.pop()
            if tag == "node":
                self.draft.labels[fields["id"]] = fields.get("label") or fields.get("name", "")
            else:
                weight = number(fields.get("weight", ""))
                self.draft.link(fields.get("source"), fields.get("target"), weight)

    def _keep_field(self) -> None:
        if self.owners and (text := "".join(self.text).strip()):
            self.owners[-1][1].setdefault(self.field, text)
        self.field, self.text = "", []
