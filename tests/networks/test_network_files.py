"""Network files as people save them: each reads rightly, or is refused with its cause."""

import csv
import gzip
import io
import logging
import warnings
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games.networks.files import read_network

SAMPLES = Path(__file__).parent / "samples"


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


PATH = "ann-bo/bo-cy"
GRAPHML = """<graphml><key id="k" for="node" attr.name="name"/><graph edgedefault="directed">
<edge source="n0" target="n1"/><edge source="n1" target="n2"/>
<node id="n0"><data key="k">ann</data></node><node id="n1"><data key="k">bo</data></node>
<node id="n2"><data key="k">cy</data></node></graph></graphml>"""
YED = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:y">
<key id="d6" for="node" yfiles.type="nodegraphics"/><graph>
<node id="g"><data key="d6"><y:NodeLabel>Group</y:NodeLabel></data><graph>
<node id="g::0"><data key="d6"><y:ShapeNode><y:NodeLabel>ann<y:LabelModel/>
</y:NodeLabel></y:ShapeNode></data></node></graph></node>
<node id="n1"><data key="d6"><y:NodeLabel>bo</y:NodeLabel></data></node>
<edge source="g::0" target="n1"><data key="d9"><y:EdgeLabel>x</y:EdgeLabel></data></edge>
</graph></graphml>"""
GEXF = """<?xml version="1.0"?><gexf xmlns="{}"><graph><nodes><node id="0" label="ann"/>
<node id="1" label="bo"/><node id="2" label="{}"/></nodes>
<edges><edge source="0" target="1"/><edge source="1" target="2" weight="2"/>
</edges></graph></gexf>"""

READABLE = [
    # Headers
    ("Weight,TARGET,Id,source\n1,bo,0,ann\n2,cy,1,bo", PATH),
    ("from_id,to_id\nann,bo\nbo,cy", PATH),
    ("year,Source Name,Target Name\n2020,ann,bo\n2021,bo,cy", PATH),
    ("person1,person2\nann,bo\ncy,di", "ann-bo/cy-di"),
    ("id,node1,node2\n1,1,2\n2,2,3", "1-2/2-3"),
    ('"","V1","V2"\n"1","ann","bo"\n"2","bo","cy"', PATH),
    (",0,1\n0,ann,bo\n1,bo,cy", PATH),
    (",source,target\n0,1,2\n1,2,3", "1-2/2-3"),
    ("boss,worker\n1,2\n2,3", "1-2/2-3"),
    ("u v\n1 2\n2 3", "1-2/2-3"),
    ("years,boss,worker\n7,ann,bo\n9,bo,cy", PATH),
    ("source,target,valid_from,valid_to\nann,bo,1,2\nbo,cy,3,4", PATH),
    ("source,target\nsource,a\na,target", "source-a/a-target"),
    ("source,target\n0,1\n1,0", "0-1"),
    ("source,target,weight\n0,1,1\n1,0,1\n1,2,1", "0-1/1-2"),
    ("# weight, source, target\n5,ann,bo\n6,bo,cy", PATH),
    ("#source,target\nann,bo\nbo,cy", PATH),
    ("#,Source,Target\n1,ann,bo\n2,bo,cy", PATH),
    ("source,target\nann,bo\nsource,target\nbo,cy", PATH),
    ("u,v\na,b\nb,c", "a-b/b-c"),
    ("u,v,w\n0,1,1\n1,2,1\n2,3,1", "0-1/1-2/2-3"),
    # No header
    ("ann,bo\nbo,cy", PATH),
    ("ann,bo", "ann-bo"),
    ("a,b\nc,d", "a-b/c-d"),
    ("node1,node2\nnode3,node4", "node1-node2/node3-node4"),
    ("ann,bo,2\ncy,di,3", "ann-bo/cy-di"),
    ("ann,bo,friend\nbo,cy,rival", PATH),
    ("1 2 1\n2 3 4\n3 4 1", "1-2/2-3/3-4"),
    ("0 1\n1 2", "0-1/1-2"),
    # Titles and comments
    ("Survey, 2024\nperson1,person2\nann,bo\nbo,cy", PATH),
    ("Friends, 2024\nAsked in May\n\nSource;Target\nann;bo\nbo;cy", PATH),
    ("Friends,,\n,,\nsource,target,weight\nann,bo,1\nbo,cy,1", PATH),
    ("Friends\nann,bo\nbo,cy", PATH),
    ("Links from one pupil to another\nfrom to\nann bo\nbo cy", PATH),
    ("Survey of 2024\n1 2\n2 3", "1-2/2-3"),
    ('# a "quote\n#no space here\n1 2 # why\n#7 8\n2 3', "1-2/2-3"),
    ("#py,#go\n#go,c\nc,#py", "#py-#go/#go-c/c-#py"),
    ('source,target\n"#1 fan",bo', "#1 fan-bo"),
    # Separators and names
    ("sep=;\nann, jr;bo,b\nbo,b;cy,c", "ann, jr-bo,b/bo,b-cy,c"),
    ("ann;bo;1,5\nbo;cy;0,5", PATH),
    ("ann bo 1,5\nbo cy 0,5", PATH),
    ("Oak, Di;Li, Bo\nLi, Bo;Ng, Al", "Oak, Di-Li, Bo/Li, Bo-Ng, Al"),
    ("Ana Ruiz\tBo Li\nBo Li\tOak, Di", "Ana Ruiz-Bo Li/Bo Li-Oak, Di"),
    ('"Ana Ruiz"  "Bo Li"\n"Bo Li" cy', "Ana Ruiz-Bo Li/Bo Li-cy"),
    ('ann , "bo" \nbo,\tcy', PATH),
    ("ann|bo\nbo|cy", PATH),
    ("1 2\t5\n2 3\t5", "1-2/2-3"),
    ("ann bo {'weight': 1, 'kind': 'a b'}\nbo cy {}", PATH),
    ('source,target,note\nann,bo,"two\n# lines"\nbo,cy,', PATH),
    ("source,target\n007,7\n7,1e3", "007-7/7-1e3"),
    ("source,target\n1,2.0\n2,3.0\n4,", "1-2/2-3/4"),
    ("source,target,weight\nann,bo,1\nbo,cy,0\ndi,,", "ann-bo/cy/di"),
    ("source,target\n1,2E+00\n2,3\n4,NA", "1-2/2-3/4"),
    ("Zo\u00eb,Bo Li\nBo\u00a0Li,cy\ncy,Zoe\u0308", "Zoë-Bo Li/Bo Li-cy/cy-Zoë"),
    ("source,target,weight\nann,bo,1\nbo,cy,2\nTotal,,3", PATH),
    ("source,target\nShell,BP\nTotal,BP", "Shell-BP/Total-BP"),
    # Matrices
    ("0 0 1 1\n1 1 0 0\n2 1 0 0", "0-1/0-2"),
    ("0,1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0", "1-2/2-3"),
    (",ANN,BO,CY\nann,0,1,0\nbo,1,0,1\ncy,0,1,0", PATH),
    ("0 1 0\n1 0 1\n0 1 0", "1-2/2-3"),
    ("0,2,0,0\n0,0,3,0\n0,0,0,0\n0,0,0,0", "1-2/2-3/4"),
    ("ann,bo,cy\n0,1,0\n1,0,1\n0,1,0", PATH),
    ("0,1,2\n0,1,0\n1,0,1\n0,1,0", "0-1/1-2"),
    ("ann,0,1,0\nbo,1,0,1\ncy,0,1,0", PATH),
    ('"ann" "bo" "cy"\n"ann" 0 1 0\n"bo" 1 0 1\n"cy" 0 1 0', PATH),
    ('"1" "2" "3"\n"1" 0 1 0\n"2" 1 0 1\n"3" 0 1 0', "1-2/2-3"),
    ("Who likes whom\nname;ann;bo;cy\ncy;0;0,5;0\nann;NA;1;0\nbo;1;0;1", PATH),
    ("from/to,1,2,3\n1,0,2,0\n2,2,0,3\n3,0,3,0", "1-2/2-3"),
    (",ann,bo,cy\nann,,x,\nbo,,,x\ncy,,,", PATH),
    (",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0", "1-2/2-3"),
    (",from,to\nfrom,0,1\nto,1,0", "from-to"),
    ('"","V1","V2","V3"\n"1",0,1,0\n"2",1,0,1\n"3",0,1,0', "1-2/2-3"),
    # KONECT and Matrix Market
    ("% bip unweighted\n1 1\n1 2", "left 1-right 1/left 1-right 2"),
    ("% sym unweighted\n% 1 3 3\n1\t2 ", "1-2/3"),
    ("%%MatrixMarket matrix coordinate pattern symmetric\n4 4 2\n2 1\n3 2", "1-2/2-3/4"),
    # GML
    (
        'Creator "x"\ngraph\n[\n# note\nedge [source 1 target 2]\n'
        'node [id 1 label "Zo&#235; [R&D]" graphics [id 9]] node [id 2 name "bo"]]',
        "Zoë [R&D]-bo",
    ),
    ('graph [node [id 1 label "a"] node [id 2 label "a"] edge [source 1 target 2]]', "a (1)-a (2)"),
    # Pajek
    (
        '*Network x\n% c\n*VERTICES 3\n1 "ann" 0.1 0.2\n2 bo\n3 cy 0 0\n*Arcs :1 "r"\n1 2\n2 3 2',
        PATH,
    ),
    ('*Vertices 2\n1 "a"\n2 "a"\n*Edges\n1 2', "a (1)-a (2)"),
    ("*Vertices 2\n1 Ana Ruiz 0.5 0.5\n*Edges\n1 2", "Ana Ruiz-2"),
    ("*Vertices 3\n*Matrix\n0 1 0\n1 0\n1 0 1 0", "1-2/2-3"),
    ("*Vertices 3 1\n*Matrix\n1 1", "1-2/1-3"),
    ("*Network x\n*Vertices 2\n*Edges\n1 2\n*Partition p\n*Vertices 2\n1\n1", "1-2"),
    # GraphML and GEXF
    (GRAPHML, PATH),
    (YED, "ann-bo"),
    (GEXF.format("http://www.gexf.net/1.1draft", "cy"), PATH),
    (GEXF.format("http://www.gexf.net/1.2draft", "cy"), PATH),
    (GEXF.format("http://gexf.net/1.3", "ann"), "ann (0)-bo/bo-ann (2)"),
]


@pytest.mark.parametrize(("content", "expected"), READABLE)
def test_reads(content, expected):
    assert_is(read(content), expected)


# The content, what the refusal says, and the options that settle it with the network they give.
AMBIGUOUS = [
    ("boss,worker\nann,bo\nbo,cy", "line 1: .*header or a link", {"header": True}, PATH),
    ("di,ed\nann,bo", "line 1: .*header or a link", {"header": False}, "di-ed/ann-bo"),
    ("0 1\n1 0", "matrix or a list", {"layout": "matrix"}, "1-2"),
    ("0 1\n1 0", "matrix or a list", {"layout": "edges"}, "0-1"),
    ("a,b;c\na,c;d", "either of", {"separator": ","}, "a-b;c/a-c;d"),
    ("source,target\n#py,bo", "line 2: .*comment or a link", {"comments": ""}, "#py-bo"),
    ("1 2 3\n2 3\n4 1", "line 1: .*unclear", {"layout": "lists"}, "1-2/1-3/2-3/4-1"),
    ("1,ann,bo\n2,bo,cy\n3,cy,bo", "unclear", {"columns": (1, 2)}, PATH),
    ("0.5,1,2\n1.5,2,3", "unclear", {"columns": (1, 2)}, "1-2/2-3"),
    ("a pp b\nb pp c", "unclear", {"columns": (0, 2)}, "a-b/b-c"),
    ("person,club\nann,chess", "unclear which", {"columns": ("Person", "club")}, "ann-chess"),
    ("name,friend1,friend2\nann,bo,\nbo,cy,ann", "unclear", {"layout": "lists"}, PATH),
    ("4 3\n1 2\n2 3\n3 4", "line 1: .*numbers of nodes", {"header": True}, "1-2/2-3/3-4"),
    ("a,b,1\na,c,0\nb,c,1", "every pair", {"columns": (0, 1, 2)}, "a-b/b-c"),
]


@pytest.mark.parametrize(("content", "cause", "options", "expected"), AMBIGUOUS)
def test_an_ambiguous_file_is_refused_until_settled(content, cause, options, expected):
    with pytest.raises(ValueError, match=cause):
        read(content)
    assert_is(read(content, **options), expected)


BROKEN = [
    ("", "empty"),
    ("source,target\n", "no network"),
    ("source,target\na,\nb,", "no link"),
    ("ann bo\nbo Agent 7\nann cy", "line 2: .*names with spaces"),
    ("Id,Label,Modularity Class\n0,ann,1\n1,bo,0", "table of nodes"),
    ("Id,Label\nann,ann\nbo,bo", "table of nodes"),
    ("name,sisters,brothers\nann,1,2\nbo,2,3\ncy,0,1", "unclear which"),
    ("node,community\n1,1\n2,1\n3,2", "unclear which"),
    ("name,age\nann,31\nbo,40", "unclear which"),
    ("Survey, 2024\nann,bo\nbo,cy", "line 1: .*header or a link"),
    ("ann\nbo\ncy", "line 1"),
    ("Ana Ruiz Bo Li\nBo Li Cy Oak", "line 1: .*names with spaces"),
    ("source target\nAna Ruiz bo", "line 2: .*3 cells"),
    ("source,target\nOak, Di,bo", "line 2: .*3 cells"),
    ("source,target\na,b\nb;c\nc,d", "line 3: .*not two names"),
    ("source,target\na,b\n,c", "line 3: .*missing"),
    ('source,target\na,"b\nb,c', "line 2: .*quotation"),
    ("source,target,source\na,b,c", "several pairs"),
    ("a,b\nsource,target\nb,a", "line 1: .*looks like a link"),
    (",a,b,c\na,0,1,0\nb,1,0,1\nd,0,1,0", "line 4: .*'d'"),
    (",a,b,c\na,0,1,0\nb,1,0,1", "without a row for 'c'"),
    (",a,b\na,0,?\nb,1,0", "line 2: .*not a number"),
    ("0 1 0 1\n1 0 1 0\n0 1 0 0", "not square"),
    (",e1,e2\nann,0,1\nbo,1,1\ncy,1,0", "unclear which"),
    ("graph [\nnode [id 1]\nedge [source 1 target 2]]", "line 3: .*'2'"),
    ("graph [\nnode [id 1]\nnode [id 1]]", "line 3: two nodes"),
    ("graph [ node [id 1]", "ends before"),
    ("*Vertices 2\n*Edges\n1 3", "line 3: .*from 1 to 2"),
    ("*Vertices 2\n*Matrix\n0 1\n1", "stops short"),
    ("*Vertices 1\n*Network b\n*Vertices 1", "line 3: a second network"),
    (GRAPHML[:-30], "line 4: the XML is broken"),
    ("<html></html>", "not GraphML or GEXF"),
    ('{"nodes": [], "links": []}', "JSON"),
    ("graph G {\na -- b\n}", "DOT"),
    (b"PK\x03\x04", "as CSV"),
    (b"\x89PNG\r\n\x1a\n\x00", "not plain text"),
    (gzip.compress(b"a,b\n" * 99, mtime=0)[:-9], "damaged"),
    ("*Vertices 999999999999", "limit of 1,000,000 nodes"),
    ("% sym\n% 1 999999999999 999999999999\n1 2", "limit of 1,000,000 nodes"),
]


@pytest.mark.parametrize(("content", "cause"), BROKEN)
def test_refuses_with_the_cause(content, cause):
    with pytest.raises(ValueError, match=f"^network.txt.*{cause}"):
        read(content)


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


def test_a_missing_file_and_bad_options(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_network(tmp_path / "missing.csv")
    for option in ("layout", "header", "columns", "separator", "encoding"):
        with pytest.raises(ValueError, match=option):
            read("a,b", **{option: "wrong"})


def test_another_encoding():
    assert_is(read("Аня,Боря".encode("cp1251"), encoding="cp1251"), "Аня-Боря")


def test_the_report_is_logged_and_survives_export(caplog):
    content = "Friends\nfrom,to,weight,year\nb,a,2,1\na,b,1,1\na,a,1,1\nA,b,-1,1\nb,c,0,1"
    with caplog.at_level(logging.INFO):
        graph = read(content)
    report = graph.graph["report"]
    assert list(graph) == ["b", "a", "A", "c"]
    for part in (
        "title: 'Friends'",
        "columns 'from', 'to'",
        "other columns: 'year'",
        "directions",
        "Merged 1 link ",
        "1 link from a node to itself",
        "1 link of weight 0",
        "2 links had a weight",
        "1 link of negative",
        "two nodes: 'a', 'A'",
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


def test_a_matrix_longer_than_the_sampled_rows():
    graph = nx.cycle_graph(1010)
    file = io.StringIO()
    np.savetxt(file, nx.to_numpy_array(graph), fmt="%d")
    assert links(read(file.getvalue())) == links(nx.relabel_nodes(graph, lambda n: str(n + 1)))


NAMES = st.text("ab Zé1,;|\"'#.", min_size=1, max_size=5).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(NAMES, NAMES), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_any_names_under_a_header_come_back(rows, separator):
    rows = [*rows, ("ann", "bo")]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("source", "target"), *rows])
    graph = read(file.getvalue(), comments="")
    assert links(graph) == {frozenset(row) for row in rows if row[0] != row[1]}


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.sampled_from(READABLE),
    st.integers(0, 200),
    st.integers(0, 9),
    st.text(',\n" #0', max_size=2),
)
def test_a_damaged_file_gives_a_simple_graph_or_a_value_error(case, place, cut, added):
    content = case[0]
    place %= len(content)
    try:
        graph = read(content[:place] + added + content[place + cut :])
    except ValueError as error:
        assert str(error).startswith("network.txt")
    else:
        assert all(graph) and nx.number_of_selfloops(graph) == 0
