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

from signaling_games.networks.files import formats, header, links, matrices, table
from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.options import OPTIONS, Question

logger = logging.getLogger(__name__)
# What marks each other format, and its reader, or its name if it is not read. The rest are tables.
FORMATS: dict[str, Any] = {
    r'(^|["\d] )[ \t]{0,80}graph\s*\[': formats.read_gml,
    r"^[ \t]*\*(vertices|network|edges|arcs)\b": formats.read_pajek,
    r"\A\s*%+\s*(MatrixMarket|sym|asym|bip)\b": formats.read_entries,
    r"""\A\s*(\{\s*["']|\[\s*[\[{(\d])""": "JSON",
    r"^(strict )?(di)?graph\b[^\n{]{0,80}\n?\{": "Graphviz DOT",
    r"\A\s*dl[\s,]+(n\w?|format)\s*=": "UCINET DL",
    r"^p (edge|col|sp|max) \d+ \d+$|^nodedef>|^\*(node|tie) data": "DIMACS, GDF or VNA",
}


def read_network(file: str | os.PathLike[str] | BinaryIO, **options: Any) -> nx.Graph:
    """Read a table, a workbook or a graph format, from a path or an open binary file.

    The graph is simple, and undirected unless `directed=True`. `graph.graph["report"]` says how the
    file was understood. A broken file raises a ValueError. An ambiguous one raises a `Question`,
    which names the option to pass. The limits are `max_bytes`, `max_nodes` and `max_links`.
    """
    if isinstance(file, str | os.PathLike):
        with Path(file).expanduser().open("rb") as opened:
            return read_network(opened, **options)
    if isinstance(file, io.TextIOBase) or not hasattr(file, "read"):
        raise ValueError("a network is read from a path, or from a file opened with 'rb'.")
    builder, name = NetworkBuilder(options), Path(str(getattr(file, "name", "the file"))).name
    graph = build(file, name, builder)
    if unused := [o for o in OPTIONS if options.get(o) is not None and o not in builder.offers]:
        raise ValueError(f"{name}: {unused[0]} has no effect here. {graph.graph['report']}")
    logger.info("%s: %s", name, graph.graph["report"])
    return graph


def read_and_warn(path: str | os.PathLike[str]) -> nx.Graph:
    """Read a file for a model, whose user sees no report: warn of what was merged or dropped."""
    graph = read_network(path)
    if changes := graph.graph["changes"]:
        warnings.warn(f"{Path(path).name}: {changes}", stacklevel=2)
    return graph


def build(file: BinaryIO, name: str, builder: NetworkBuilder) -> nx.Graph:
    """Fill the builder from a file. Any error names the file and the line."""
    try:
        _read(file, name.lower().removesuffix(".gz"), builder)
        return builder.finish()
    except ValueError as error:
        place = f"{name}, line {builder.line}" if builder.line else name
        if not isinstance(error, Question):
            raise ValueError(f"{place}: {error}") from None
        builder.offer(error.option, None)
        offered = builder.offers[error.option][1]
        answers = {text: offered[text] for text in error.answers or offered}
        raise Question(f"{place}: {error.cause}", error.option, answers) from None


def _read(file: BinaryIO, name: str, builder: NetworkBuilder) -> None:
    """Go by the content: real files' extensions are often missing or wrong."""
    builder.check("bytes", len(data := file.read(builder.options.max_bytes + 1)))
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(builder.options.max_bytes + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"the gzip file is damaged ({error}).") from None
    builder.check("bytes", len(data))
    if name.endswith(".adjlist"):
        builder.options.layout = builder.options.layout or "lists"
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _read_table(table.read_sheet(data, builder), builder)
    text = _text(data, builder)
    builder.first_rows = [(line,) for line in text[:5000].splitlines()[:10]]
    if re.match(r"\s*<([?!]|(\w+:)?(graph|gexf|html))", text):  # XML states its own encoding
        return formats.read_markup(text if builder.options.encoding else data, builder)
    for pattern, reader in FORMATS.items():
        if re.search(pattern, text[:100_000], re.IGNORECASE | re.MULTILINE):
            if isinstance(reader, str):
                raise ValueError(f"this looks like {reader}. Save it as CSV or GraphML.")
            return reader(text, builder)
    return _read_table(table.cut_text(text, builder), builder)


def _read_table(sheet: table.Table, builder: NetworkBuilder) -> None:
    builder.line, builder.first_rows = 0, [row.cells for row in sheet.rows[:10]]
    builder.offer("layout", builder.options.layout)
    header.skip_totals(sheet)
    if sheet.rows and not matrices.read_matrix(sheet):
        header.take_header(sheet)
        header.doubt_notes(sheet)
        if sheet.rows:
            links.LinkTable(sheet).read()


def _text(data: bytes, builder: NetworkBuilder) -> str:
    if encoding := builder.options.encoding:
        try:
            text = data.decode(encoding)
        except (LookupError, UnicodeError):
            raise Question(f"the text's encoding is not {encoding!r}.", "encoding") from None
    else:
        decoded = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "windows-1252"])
        text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
        if not encoding.startswith("utf") or decoded.contains_replacement_characters:
            builder.changes[f"Took the encoding for {encoding}: check the names' accents."] += 1
    builder.offer("encoding", encoding)
    if control := re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        raise ValueError(f"{control[0]!r} is not plain text. Unpack the file, or save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").removesuffix("\x1a")  # DOS's end
