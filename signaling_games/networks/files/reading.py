"""From a file's bytes to the reader of its format."""

import gzip
import io
import logging
import os
import re
import warnings
import zlib
from pathlib import Path
from typing import Any, BinaryIO

import networkx as nx
from bs4 import UnicodeDammit

from signaling_games.networks.files import gml, links, markup, numbered, pajek, table, workbooks
from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.options import OPTIONS, Question

logger = logging.getLogger(__name__)

# Text formats that would otherwise pass for a strange edge list.
OTHER_FORMATS = {
    "JSON": r"""\A\s*(\{\s*["']|\[\s*[\[{(\d])""",
    "Graphviz DOT": r"^(strict )?(di)?graph\b[^\n{]{0,80}\n?\{",
    "UCINET DL": r"\A\s*dl[\s,]+(\w+[\s,]+){0,3}(n\w?|format)\s*=",
    "DIMACS": r"^p (edge|col|sp|max) \d+ \d+$",
    "GDF": r"^nodedef>",
    "Netdraw VNA": r"^\*(node|tie) data",
}


def read_network(file: str | os.PathLike[str] | BinaryIO, **options: Any) -> nx.Graph:
    """Read a table, a workbook, GML, GraphML, GEXF or Pajek, from a path or an open binary file.

    The graph is simple. Its nodes are the file's names, as strings, in the file's order.
    `graph.graph["report"]` says how the file was understood, and what was merged or dropped.
    A broken file raises a ValueError, and an ambiguous one a `Question` that names one of these:

        layout: "edges" (a link a row), "lists" (a name, then friends), "matrix" or "two-mode".
        header: whether the first row names the columns.
        columns: who, then with whom, by name or by position from 0. A third of numbers is a weight.
        weight: the column of the links' weights, in which 0 is no link; "none" for none.
        split: the characters between several names in one cell; "" for none.
        ignore_case: whether names that differ only in capitals are one.
        sheet, network: the name of a workbook's sheet, or of a Pajek project's network.
        separator, comments, encoding: such as ";", "#" and "cp1250".

    `directed=True` gives a DiGraph. The limits are `max_bytes`, `max_nodes` and `max_links`.
    """
    builder = NetworkBuilder(options)
    graph = build(file, builder)
    for option in OPTIONS:
        if options.get(option) is not None and option not in builder.offers:
            raise ValueError(f"{option} has no effect on this file. {graph.graph['report']}")
    return graph


def read_and_warn(path: str | os.PathLike[str]) -> nx.Graph:
    """Read a file for a model, whose user sees no report: warn of what was merged or dropped."""
    builder = NetworkBuilder({})
    graph = build(path, builder)
    if changes := " ".join(note for note, is_change in builder.notes.items() if is_change):
        warnings.warn(f"{Path(path).name}: {changes} See read_network.", stacklevel=2)
    return graph


def build(file: Any, builder: NetworkBuilder, name: str = "") -> nx.Graph:
    """Fill the builder from a file. Any error names the file and the line."""
    if isinstance(file, str | os.PathLike):
        with Path(file).expanduser().open("rb") as opened:
            return build(opened, builder)
    if isinstance(file, io.TextIOBase) or not hasattr(file, "read"):
        raise ValueError("a network is read from a path, or from a file opened with 'rb'.")
    name = name or Path(str(getattr(file, "name", "the file"))).name
    builder.offer("directed", bool(builder.options.directed))
    try:
        _read(_unpack(file, builder.options.max_bytes), name.lower().removesuffix(".gz"), builder)
        graph = builder.finish()
    except ValueError as error:
        place = f"{name}, line {builder.line}" if builder.line else name
        if isinstance(error, Question):
            raise Question(f"{place}: {error.cause}", error.option, error.answers) from None
        raise ValueError(f"{place}: {error}") from None
    logger.info("%s: %s", name, graph.graph["report"])
    return graph


def _unpack(file: BinaryIO, max_bytes: int) -> bytes:
    data = file.read(max_bytes + 1)
    if data.startswith(b"\x1f\x8b") and len(data) <= max_bytes:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(max_bytes + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"the gzip file is damaged ({error}).") from None
    if len(data) > max_bytes:
        raise ValueError(f"the file holds more than the limit of {max_bytes:,} bytes.")
    if not data:
        raise ValueError("the file is empty.")
    return data


def _read(data: bytes, name: str, builder: NetworkBuilder) -> None:
    """Go by the content: real files' extensions are often missing or wrong."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return links.read_table(workbooks.read_sheet(data, builder), builder.options.layout)
    text = _text(data, builder)
    start = text[:100_000]
    builder.first_rows = [(line,) for line in start.split("\n", 10)[:10]]

    def holds(pattern: str) -> bool:
        return re.search(pattern, start, re.IGNORECASE | re.MULTILINE) is not None

    if holds(r"\A\s*<([?!]|(\w+:)?(graph|gexf|html))") or name.endswith((".graphml", ".gexf")):
        return markup.read_markup(text if builder.options.encoding else data, builder)
    if holds(r'(^|["\d] )[ \t]{0,80}graph\s*\[') or name.endswith(".gml"):
        return gml.read_gml(text, builder)
    if holds(r"^[ \t]*\*(vertices|network|edges|arcs)\b"):
        return pajek.read_pajek(text, builder)
    if holds(r"\A\s*%+MatrixMarket"):
        return numbered.read_matrix_market(text, builder)
    if holds(r"\A\s*%\s*(sym|asym|bip)\b"):
        return numbered.read_konect(text, builder)
    for other, pattern in OTHER_FORMATS.items():
        if holds(pattern):
            raise ValueError(f"this looks like {other}. Save it as a CSV edge list or GraphML.")
    layout = builder.options.layout or ("lists" if name.endswith(".adjlist") else None)
    return links.read_table(table.cut_text(text, builder), layout)


def _text(data: bytes, builder: NetworkBuilder) -> str:
    encoding = builder.options.encoding
    try:
        if encoding:
            text = data.decode(encoding)
        else:
            decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
            text, encoding = decoded.unicode_markup or "", decoded.original_encoding
    except (LookupError, UnicodeError):
        raise builder.ask(f"the text's encoding is not {encoding!r}.", "encoding") from None
    builder.offer("encoding", encoding)
    if control := re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        raise ValueError(f"{control[0]!r} is not plain text. Unpack the file, or save it as UTF-8.")
    if not builder.options.encoding and not str(encoding).startswith("utf"):
        builder.note(f"Took the encoding for {encoding}: check the names' accents.", change=True)
    return re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").removesuffix("\x1a")  # DOS's end
