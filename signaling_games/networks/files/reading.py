"""From a file's bytes to the reader of its format."""

import io
import logging
import os
import re
from pathlib import Path
from typing import Any, BinaryIO

import networkx as nx

from signaling_games import spreadsheets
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
    given = [o for o in OPTIONS if options.get(o) not in [None, *builder.implied.get(o, [])]]
    if unused := [option for option in given if option not in builder.used]:
        raise ValueError(f"{name}: {unused[0]} has no effect here. {graph.graph['report']}")
    logger.info("%s: %s", name, graph.graph["report"])
    return graph


def build(file: BinaryIO, name: str, builder: NetworkBuilder) -> nx.Graph:
    """Fill the builder from a file. Any error names the file and the line."""
    if name.lower().endswith((".adjlist", ".adjlist.gz")):
        builder.options.layout = builder.options.layout or "lists"
    try:
        _read(spreadsheets.read_bytes(file, builder.options.max_bytes), builder)
        return builder.finish()
    except ValueError as error:
        place = f"{name}, line {builder.line}" if builder.line else name
        if isinstance(error, Question):
            raise Question(f"{place}: {error.cause}", error.option, error.answers) from None
        raise ValueError(f"{place}: {error}") from None


def _read(data: bytes, builder: NetworkBuilder) -> None:
    """Go by the content: real files' extensions are often missing or wrong."""
    if data.startswith(spreadsheets.WORKBOOK_STARTS):
        return _read_table(table.read_sheet(data, builder), builder)
    try:
        text, encoding = spreadsheets.decode(data, builder.options.encoding)
    except (LookupError, UnicodeError):
        builder.ask(f"the text's encoding is not {builder.options.encoding!r}.", "encoding")
    if not builder.options.encoding and (not encoding.startswith("utf") or "\ufffd" in text):
        builder.changes[f"Took the encoding for {encoding}: check the names' accents."] += 1
    builder.used["encoding"] = encoding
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
    builder.used["layout"] = builder.options.layout
    header.skip_totals(sheet)
    if sheet.rows and not matrices.read_matrix(sheet):
        header.take_header(sheet)
        header.doubt_notes(sheet)
        if sheet.rows:
            links.LinkTable(sheet).read()
    builder.ask_about_doubts()
