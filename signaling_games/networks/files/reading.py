"""From a file's bytes to the reader of its format."""

import gzip
import io
import logging
import os
import re
import zlib
from pathlib import Path
from typing import Any

import networkx as nx
from bs4 import UnicodeDammit

from signaling_games.networks.files.draft import Draft
from signaling_games.networks.files.edge_lists import read_table
from signaling_games.networks.files.gml import read_gml
from signaling_games.networks.files.markup import read_markup
from signaling_games.networks.files.pajek import read_pajek
from signaling_games.networks.files.table import Options, Table

MAX_BYTES = 250_000_000
MAX_NODES = 1_000_000
MAX_LINKS = 5_000_000

logger = logging.getLogger(__name__)

# Text formats that would otherwise pass for a strange edge list.
OTHER_FORMATS = {
    "JSON": r"""\A\s*(\{\s*["']|\[\s*[\[{(\d])""",
    "Graphviz DOT": r"^(strict )?(di)?graph\b[^\n{]{0,80}\n?\{",
    "UCINET DL": r"\A\s*dl[\s,]+n\w?\s*=",
    "DIMACS": r"^p (edge|col|sp|max) \d+ \d+$",
    "GDF": r"^nodedef>",
    "Netdraw VNA": r"^\*(node|tie) data",
}


def read_network(path: str | os.PathLike[str], **options: Any) -> nx.Graph:
    """Read an edge list, an adjacency matrix, GML, GraphML, GEXF or Pajek, gzipped or not.

    The graph is undirected and simple. Its nodes are the file's names, as strings, in the file's
    order. `graph.graph["report"]` says how the file was understood, and what was merged or dropped.
    A file that is broken, ambiguous or over 250 MB raises a ValueError that says why.

    Options, for the tables that need them:
        layout: "edges" (a link a row), "matrix", or "lists" (a node, then its neighbours).
        header: whether the first row names the columns.
        columns: the two columns of a link's ends, and optionally that of its weight, each by its
            name or its position from 0.
        separator: the character between cells; " " stands for any run of spaces and tabs.
        comments: the characters that start a comment line; "" for none.
        encoding: the encoding to try first, such as "cp1251".
    """
    with Path(path).expanduser().open("rb") as file:
        return read_network_bytes(file.read(MAX_BYTES + 1), Path(path).name, **options)


def read_network_bytes(
    data: bytes,
    name: str,
    *,
    max_bytes: int = MAX_BYTES,
    max_nodes: int = MAX_NODES,
    max_links: int = MAX_LINKS,
    **options: Any,
) -> nx.Graph:
    """Like `read_network`, for a file called `name` that is held in memory. Touches no disk."""
    settings = Options(**options)
    draft = Draft(max_nodes, max_links)
    try:
        _read(_unpack(data, max_bytes), name.lower().removesuffix(".gz"), settings, draft)
        graph = draft.finish()
    except ValueError as error:
        place = f"{name}, line {draft.line}" if draft.line else name
        raise ValueError(f"{place}: {error}") from None
    logger.info("%s: %s", name, graph.graph["report"])
    return graph


def _unpack(data: bytes, max_bytes: int) -> bytes:
    if data.startswith(b"\x1f\x8b") and len(data) <= max_bytes:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(max_bytes + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"the gzip file is damaged ({error}).") from None
    if len(data) > max_bytes:
        raise ValueError(f"the file holds more than the limit of {max_bytes:,} bytes.")
    if not data:
        raise ValueError("the file is empty.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError(
            "this is a workbook or a zip archive. Save the sheet of links as CSV, "
            "or unpack the archive."
        )
    return data


def _read(data: bytes, name: str, options: Options, draft: Draft) -> None:
    """Go by the content: real files' extensions are often missing or wrong."""
    decoded = UnicodeDammit(
        data,
        known_definite_encodings=[options.encoding] if options.encoding else [],
        user_encodings=["utf-8", "windows-1252"],
    )
    text = re.sub(r"\r\n?", "\n", decoded.unicode_markup or "").replace("\ufeff", "")
    text = text.removesuffix("\x1a")  # DOS ended files with this
    start = text[:100_000]

    def holds(pattern: str) -> bool:
        return re.search(pattern, start, re.IGNORECASE | re.MULTILINE) is not None

    if holds(r"\A\s*<([?!]|(\w+:)?(graph|gexf|html))") or name.endswith((".graphml", ".gexf")):
        return read_markup(data, draft)
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        draft.line = text.count("\n", 0, control.start()) + 1
        raise ValueError(
            f"{control[0]!r} is not plain text. Unpack an archive, or save the file as UTF-8 text."
        )
    if decoded.contains_replacement_characters:
        raise ValueError("the text's encoding is unknown. Save it as UTF-8, or pass encoding=.")
    if decoded.original_encoding != "utf-8":
        draft.note(f"Read the text as {decoded.original_encoding}.")
    if holds(r'(^|["\d] )[ \t]{0,80}graph\s*\[') or name.endswith(".gml"):
        return read_gml(text, draft)
    if holds(r"^[ \t]*\*(vertices|network|edges|arcs)\b"):
        return read_pajek(text, draft)
    for other, pattern in OTHER_FORMATS.items():
        if holds(pattern):
            raise ValueError(f"this looks like {other}. Save it as a CSV edge list or GraphML.")
    layout = options.layout or ("lists" if name.endswith(".adjlist") else None)
    return read_table(Table(text, options, draft), layout, draft)
