"""GML. Unlike networkx's reader, this takes repeated links and missing or shared labels."""

import html
import re
from collections.abc import Iterator

from signaling_games.networks.files.draft import Draft, number, show

TOKEN = re.compile(r'"[^"]*"|#.*|[\[\]"\n]|[^\s\[\]"]+')


def read_gml(text: str, draft: Draft) -> None:
    draft.note("Read as GML, keeping only names and links.")
    draft.declares_nodes = True
    path: list[str] = []  # the lists that are open, such as ["graph", "node"]
    fields: dict[str, str] = {}
    tokens = _tokens(text, draft)
    for token in tokens:
        if token == "]" and path:
            if path == ["graph", "node"]:
                key = draft.declare(fields.get("id"))
                draft.labels[key] = fields.get("label") or fields.get("name", "")
            elif path == ["graph", "edge"]:
                weight = number(fields.get("weight", fields.get("value", "")))
                draft.link(fields.get("source"), fields.get("target"), weight)
            if len(path) == 2:
                fields = {}
            path.pop()
            continue
        key, value = token.lower(), next(tokens, "]")
        if not key[0].isalpha() or value == "]":
            raise ValueError(f"expected a GML key and its value at {show(token)}.")
        if value == "[":
            path.append(key)
            if path == ["graph"] and draft.nodes:
                raise ValueError("a second network starts here. Save each in a file of its own.")
        elif len(path) == 2:
            if key in fields and key in ("id", "source", "target"):
                raise ValueError(f"this {path[1]} has a second {key}.")
            fields[key] = re.sub(r"&#?\w+;", lambda m: html.unescape(m[0]), value.strip('"'))
        elif path == ["graph"] and key == "directed":
            draft.directed = value == "1"
    if path:
        raise ValueError(f"the file ends before the ] that closes {show(path[-1])}.")


def _tokens(text: str, draft: Draft) -> Iterator[str]:
    line = 1
    for match in TOKEN.finditer(text):
        token = match[0]
        if token[0] not in "#\n":
            draft.line = line
            if token == '"':
                raise ValueError("a quotation mark is never closed.")
            yield token
        line += token.count("\n")
