"""Reading a file from memory, and comparing a graph with one written as "a-b/b-c/d"."""

import io
import warnings

from signaling_games.networks.files import read_network


def read(content, name="network.txt", **options):
    data = content.encode() if isinstance(content, str) else content
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        file = io.BytesIO(data)
        file.name = name
        return read_network(file, **options)


def links(graph):
    return {frozenset(link) for link in graph.edges}


def assert_is(graph, expected):
    """`expected` lists links and lone nodes, as in "a-b/b-c/d"."""
    parts = [part.split("-") for part in expected.split("/")]
    assert set(graph) == {name for part in parts for name in part}
    assert links(graph) == {frozenset(part) for part in parts if len(part) == 2}


def weights(graph):
    return {f"{a}-{b}": weight for a, b, weight in graph.edges(data="weight")}
