"""Network files as people save them: each reads rightly, or is refused with its cause."""

import gzip
import io
import logging
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from signaling_games import NetworkModel
from signaling_games.networks.files import read_network
from tests.networks.cases import BROKEN, GRAPHML, READABLE
from tests.networks.helpers import assert_is, links, read

SAMPLES = Path(__file__).parent / "samples"


SAMPLE_NETWORKS = {
    "gephi.csv": "Ana Ruiz-Bo Li/Bo Li-Cy Oak/Oak, Di-Cy Oak",
    "excel.csv": "José-Zoë/Zoë-Åsa/Åsa-José",
    "old-mac.csv": "a-b/b-c/c-d",
    "null-names.csv": "NA-null/null-2/2-x",
    "snap.txt": "10-20/20-35",
    "out.konect": "1-2/2-3/3-4",
    "hash-names.txt": "a-C#/b-F#/C#-F#",
    "unlabelled.gml": "1-2/2-3",
    "bare.net": "1-2/2-3/4",
    "lists.net": "a-b/a-c/d-a/d-b",
    "matrix.csv": "a-b/b-c",
}


@pytest.mark.parametrize(("name", "expected"), SAMPLE_NETWORKS.items())
def test_samples_read_alike_however_they_are_stored(name, expected):
    assert_is(read_network(SAMPLES / name), expected)
    text = (SAMPLES / name).read_text("utf-8-sig")
    for data in (
        gzip.compress(text.encode()),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", "\r").encode("cp1252"),
        "\n" + text.replace("\n", "\n\n").rstrip(),
    ):
        assert_is(read(data, "no-extension"), expected)


@pytest.mark.parametrize(("content", "expected"), READABLE)
def test_reads(content, expected):
    assert_is(read(content), expected)


def test_partners_keep_the_order_of_their_columns():
    assert list(read("employee,manager\n2,1\n3,2", directed=True).edges) == [("2", "1"), ("3", "2")]


def test_nodes_come_in_the_files_order_when_the_friend_is_named_first():
    graph = read("friend,user\n2,1\n4,3\n2,3", directed=True)
    assert list(graph) == ["2", "1", "4", "3"]
    assert set(graph.edges) == {("1", "2"), ("3", "4"), ("3", "2")}


def test_dropped_entries_and_added_friends_are_reported():
    graph = read("Name,Friend 1,Friend 2\nann,bo,-\nbo,nobody,cy")
    added = "Added the friends without a row: 'cy'."
    assert graph.graph["changes"] == f"Took '-' for no one. Took 'nobody' for no one. {added}"


@pytest.mark.parametrize(("content", "cause"), BROKEN)
def test_refuses_with_the_cause(content, cause):
    with pytest.raises(ValueError, match=f"^network.txt.*{cause}"):
        read(content)


def test_a_fault_of_the_whole_file_names_no_line():
    with pytest.raises(ValueError, match=r"^network\.txt: links lead to '3'"):
        read("% sym\n% 2 2 2\n1 3\n1 2")


def test_entities_are_neither_expanded_nor_fetched(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("private")
    for entity in ('"ha"', f'SYSTEM "{private.as_uri()}"'):
        with pytest.raises(ValueError, match="entities"):
            read(f"<!DOCTYPE graphml [<!ENTITY e {entity}>]>" + GRAPHML.replace("ann", "&e;"))


@pytest.mark.parametrize(
    ("limit", "size"), [("max_bytes", 400), ("max_nodes", 3), ("max_links", 2)]
)
def test_a_callers_limits_apply_to_the_unpacked_file(limit, size):
    data = gzip.compress(b"a,b\nb,c\n" * 50, mtime=0)
    assert_is(read(data, **{limit: size}), "a-b/b-c")
    with pytest.raises(ValueError, match=f"limit of {size - 1} "):
        read(data, **{limit: size - 1})


def test_a_negative_link_in_both_directions_counts_once():
    changes = read("from,to,weight\na,b,-2\nb,a,-2\nb,c,1").graph["changes"]
    assert "Kept 1 link of negative weight." in changes


def test_a_model_is_warned_of_changes_only(tmp_path, recwarn):
    path = tmp_path / "class.csv"
    path.write_text("source,target\na,b")
    assert_is(NetworkModel(network=path).graph, "a-b")
    assert not recwarn
    path.write_text("source,target\na,b\nb,a\nb,b")
    with pytest.warns(UserWarning, match=r"class.csv: Merged 1 link .* Dropped 1 link from a node"):
        assert_is(NetworkModel(network=str(path)).graph, "a-b")


def test_an_empty_file_logs_no_complaint_about_its_encoding(caplog):
    with pytest.raises(ValueError, match="the file is empty"):
        read("")
    assert not caplog.records


def test_the_report_is_logged_and_survives_export(caplog):
    content = "Friends\nfrom,to,weight,year\nb,a,2,1\na,b,1,1\na,a,1,1\nA,b,-1,1\nb,c,0,1"
    with caplog.at_level(logging.INFO):
        graph = read(content, ignore_case=False)
    report = graph.graph["report"]
    assert list(graph) == ["b", "a", "A", "c"]
    for part in (
        "title: 'Friends'",
        "from 'from' to 'to'",
        "Ignored the columns 'year'",
        "Merged 1 link ",
        "1 link from a node to itself",
        "1 link of weight 0",
        "1 link of negative",
        "without links: 'c'",
        "4 nodes and 2 links",
    ):
        assert part in report
    assert report in caplog.text
    assert nx.parse_graphml("".join(nx.generate_graphml(graph))).graph["report"] == report


def write_matrix(graph, path):
    nx.to_pandas_adjacency(graph).to_csv(path)


def write_table(graph, path):
    nx.to_pandas_edgelist(graph).to_csv(path)


@pytest.mark.parametrize(
    "write",
    [
        *(nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek, nx.write_edgelist),
        *(nx.write_weighted_edgelist, nx.write_adjlist, write_matrix, write_table),
    ],
)
@pytest.mark.parametrize("make", [nx.karate_club_graph, nx.les_miserables_graph])
def test_reads_what_networkx_and_pandas_write(write, make, tmp_path):
    graph = nx.relabel_nodes(make(), str)
    path = tmp_path / write.__name__.replace("_", ".")
    write(graph, path)
    assert links(read_network(path)) == links(graph)


@pytest.mark.slow
def test_a_matrix_longer_than_the_sampled_rows():
    graph = nx.cycle_graph(1010)
    file = io.StringIO()
    np.savetxt(file, nx.to_numpy_array(graph), fmt="%d")
    assert links(read(file.getvalue())) == links(nx.relabel_nodes(graph, lambda n: str(n + 1)))
