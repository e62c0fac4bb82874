"""Random graphs come back from every layout and format, and damaged files never crash."""

import csv
import io
import tracemalloc

import networkx as nx
import pandas as pd
import pytest
import scipy.io
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games.networks.answers import LABELS, as_text, usual_choices
from signaling_games.viz.page.uploads import preview
from tests.networks.cases import AMBIGUOUS, BROKEN, READABLE
from tests.networks.helpers import links, read

PEOPLE = ["Ana Ruiz", "Bo", "Zoë", "O'Neil", "李明", "Oak, Di", "Jo-Ann", "R2", "Łucja", "C#", "Al"]


@st.composite
def graphs(draw):
    names = draw(st.lists(st.sampled_from(PEOPLE), min_size=4, unique=True))
    graph = nx.empty_graph(names, nx.DiGraph)
    pairs = st.sampled_from([(a, b) for a in names for b in names if a != b])
    for a, b in draw(st.lists(pairs, min_size=1, max_size=20)):
        graph.add_edge(a, b, weight=draw(st.sampled_from([1.0, 2.0, 0.5, 37.25, -3.0])))
    for name in names:
        graph.nodes[name].update(age=draw(st.integers(5, 90)), room=draw(st.sampled_from("7b")))
    return graph


def edge_list(graph):
    rows = [[name, "", ""] for name in graph] + [[*link] for link in graph.edges(data="weight")]
    return [["source", "target", "weight"], *rows]


def name_and_friend(graph):
    return [["Student", "Friend"], *([name, ""] for name in graph), *map(list, graph.edges)]


def friend_columns(graph):
    header = ["Name", "age", *(f"Friend {n + 1}" for n in range(len(graph)))]
    return [header, *([name, age, *graph[name]] for name, age in graph.nodes(data="age"))]


def friends_in_a_cell(graph):
    return [["Name", "Friends"], *([name, "; ".join(graph[name])] for name in graph)]


def all_pairs(graph):
    table = nx.to_pandas_adjacency(graph)
    return [["ego", "alter", "talks"], *([a, b, table.loc[a, b]] for a in graph for b in graph)]


def matrix(graph):
    rows = ([a, *(graph[a][b]["weight"] if b in graph[a] else "NA" for b in graph)] for a in graph)
    return [["", *graph], *rows]


def as_file(rows, form):
    if form in ("openpyxl", "odf"):
        file = io.BytesIO()
        pd.DataFrame([dict(enumerate(row)) for row in rows]).to_excel(
            file, engine=form, header=False, index=False
        )
    else:
        file = io.StringIO()
        csv.writer(file, delimiter=form).writerows(rows)
    return file.getvalue()


def assert_comes_back(graph, content, weighted=True, **options):
    arcs = read(content, directed=True, **options)
    assert set(arcs) == set(graph) and set(arcs.edges) == set(graph.edges)
    assert links(read(content, **options)) == links(graph)
    for a, b, weight in graph.edges(data="weight") if weighted else ():
        assert arcs[a][b].get("weight", 1) == weight
    return arcs


@pytest.mark.slow
@pytest.mark.parametrize(
    "form",
    [",", ";", "\t", "|", *(pytest.param(e, marks=pytest.mark.slow) for e in ("openpyxl", "odf"))],
)
@pytest.mark.parametrize(
    "layout", [edge_list, name_and_friend, friend_columns, friends_in_a_cell, all_pairs, matrix]
)
@settings(derandomize=True, deadline=None, max_examples=8)
@given(graph=graphs())
def test_a_graph_comes_back_from_every_table(graph, layout, form):
    options = {"split": ";"} if layout is friends_in_a_cell else {}
    weighted = layout in (edge_list, all_pairs, matrix)
    arcs = assert_comes_back(graph, as_file(layout(graph), form), weighted, **options)
    if layout is friend_columns:
        assert dict(arcs.nodes(data="age")) == dict(graph.nodes(data="age"))


@settings(derandomize=True, deadline=None, max_examples=20)
@given(graphs())
def test_a_graph_comes_back_as_a_two_mode_table(graph):
    rows = matrix(graph)
    rows[0] = ["", *(f"club {name}" for name in graph)]
    expected = {frozenset([a, f"club {b}"]) for a, b in graph.edges}
    assert links(read(as_file(rows, ","), layout="two-mode")) == expected


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml, nx.write_gexf])
@settings(derandomize=True, deadline=None, max_examples=20)
@given(graph=graphs())
def test_a_graph_comes_back_with_its_attributes(graph, write):
    write(graph, file := io.BytesIO())
    arcs = assert_comes_back(graph, file.getvalue())
    assert list(arcs.nodes(data=True)) == list(graph.nodes(data=True))


@settings(derandomize=True, deadline=None, max_examples=20)
@given(graphs())
def test_a_graph_comes_back_from_the_formats_that_number_their_nodes(graph):
    bare = nx.empty_graph(graph, nx.DiGraph)
    bare.add_weighted_edges_from(graph.edges(data="weight"))
    assert_comes_back(graph, "\n".join(nx.generate_pajek(bare)))
    n, numbered = len(graph), nx.relabel_nodes(graph, {v: str(i + 1) for i, v in enumerate(graph)})
    scipy.io.mmwrite(file := io.BytesIO(), nx.to_scipy_sparse_array(graph))
    assert_comes_back(numbered, file.getvalue())
    entries = "\n".join(nx.generate_edgelist(numbered, data=["weight"]))
    assert_comes_back(numbered, f"% asym weighted\n% {len(graph.edges)} {n} {n}\n{entries}")
    assert_comes_back(numbered, "\n".join(nx.generate_adjlist(numbered)), False, name="a.adjlist")


NAMES = st.text("ab Zé1,;|\"'#.", min_size=1, max_size=5).map(lambda t: " ".join(t.split()))


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.tuples(NAMES, NAMES).filter(all), min_size=1, max_size=6), st.sampled_from(",;\t")
)
def test_any_names_under_a_header_come_back(rows, separator):
    rows = [*rows, ("ann", "bo"), ("bo", "cy")]
    content = as_file([("source", "target"), *rows], separator)
    graph = read(content, comments="", split="", ignore_case=False)
    assert links(graph) == {frozenset(row) for row in rows if row[0] != row[1]}


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [
        (";" * 1900 + " a,\n") * 100,
        "a," * 100_000,
        "<graphml>" + "<node id='a'><data>" * 20_000 + "</data></node>" * 20_000 + "</graphml>",
    ],
    ids=["separators", "one line", "nested"],
)
def test_a_long_and_strange_file_is_refused(content):
    with pytest.raises(ValueError, match=r"^network\.txt"):
        read(content)


FILES = [case[0] for case in READABLE + AMBIGUOUS + BROKEN if isinstance(case[0], str)]
PIECES = [*',;\t\n" #%*[]<>/0-.:', "\n\n", "NA", "99999999999", "1e999", "²", "source", "Friend 2"]
EDITS = st.tuples(st.integers(0, 400), st.integers(0, 9), st.sampled_from(["", *PIECES]))
ANSWERS = [(option, as_text(answer)) for option in LABELS for answer in usual_choices(option)]
ANSWERS += [("columns", text) for text in ("0,1", "1,0,2", "0,0", "a,9")] + [("weight", "2")]
LIMITS = {"max_bytes": 1000, "max_nodes": 50, "max_links": 50}


@pytest.mark.slow
@settings(derandomize=True, deadline=5000, max_examples=1500)
@given(
    st.sampled_from(FILES),
    st.lists(EDITS, max_size=4),
    st.lists(st.sampled_from(ANSWERS), max_size=2),
)
def test_a_damaged_file_gives_a_simple_graph_or_its_cause_within_the_limits(
    content, edits, answers
):
    for place, cut, piece in edits:
        place %= len(content) + 1
        content = content[:place] + piece + content[place + cut :]
    tracemalloc.start()
    try:
        shown, graph = preview(content.encode(), "a.txt", dict(answers), **LIMITS)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
    if graph is None:
        assert (shown["error"] or shown["question"]["cause"]).startswith("a.txt")
    else:
        assert all(graph) and nx.number_of_selfloops(graph) == 0
        assert len(graph) <= 50 and graph.number_of_edges() <= 50
