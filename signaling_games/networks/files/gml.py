"""GML. Unlike networkx's reader, this takes repeated links and missing or shared labels."""

import html
import re
from collections.abc import Iterator

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import number, show, typed


def read_gml(text: str, builder: NetworkBuilder) -> None:
    builder.note("Read as GML.")
    path: list[str] = []  # the lists that are open, such as ["graph", "node"]
    fields: dict[str, str] = {}  # of the open node or edge, with their quotation marks
    tokens, directed = _tokens(text, builder), False
    for token in tokens:
        if token == "]" and path:
            if path in (["graph", "node"], ["graph", "edge"]):
                _add(path[1], fields, directed, builder)
            fields = fields if len(path) > 2 else {}
            path.pop()
            continue
        key, value = token.lower(), next(tokens, "]")
        if not key[0].isalpha() or value in ("]", '"'):
            raise ValueError(f"expected a GML key and its value at {show(token)}.")
        if value == "[":
            path.append(key)
            if path == ["graph"] and builder.nodes:
                raise ValueError("a second network starts here. Save each in a file of its own.")
        elif len(path) == 2:
            if key in fields and key in ("id", "source", "target"):
                raise ValueError(f"this {path[1]} has a second {key}.")
            fields[key] = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), value)
        elif path == ["graph"] and key == "directed":
            directed = value == "1"
    if path:
        raise ValueError(f"the file ends before the ] that closes {show(path[-1])}.")
    builder.check_declared()


def _add(kind: str, fields: dict[str, str], directed: bool, builder: NetworkBuilder) -> None:
    bare = {key: text[1:-1] if text[0] == '"' else text for key, text in fields.items()}
    if kind == "edge":
        weight = number(bare.get("weight", bare.get("value", "")))
        return builder.link(bare.get("source"), bare.get("target"), weight, directed)
    if bare.pop("isgroup", "0") != "0":  # from yEd
        builder.groups.add(bare.get("id", ""))
    numbers = {key: typed(text) for key, text in bare.items() if fields[key][0] != '"'}
    builder.declare(bare.pop("id", None), bare, numbers)


def _tokens(text: str, builder: NetworkBuilder) -> Iterator[str]:
    builder.line = 1
    for match in re.finditer(r'"[^"]*"|#.*|[\[\]"\n]|[^\s\[\]"]+', text):
        if match[0][0] not in "#\n":
            yield match[0]
        builder.line += match[0].count("\n")
