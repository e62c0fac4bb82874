"""Files in the shapes that a class's data has, with their weights, directions and attributes."""

from pathlib import Path

import networkx as nx
import pytest

from signaling_games import NetworkModel, load
from signaling_games.networks.files import Question, read_network
from tests.networks.helpers import assert_is, read, weights

FOLDER = Path(__file__).parent / "classroom"


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "all-pairs.csv": "1-2/2-3/1-4",
        "friends-in-a-cell.csv": "Nora-Omar/Omar-Pia/Omar-Quin/Pia-Nora/Pia-Quin/Quin-Nora",
        "shapes.net": "a-b",
        "student-friend.csv": "Nora Vik-Omar Diaz/Nora Vik-Pia Roth/Omar Diaz-Pia Roth"
        "/Quin Abe-Nora Vik",
        "nominations.csv": "Nora-Omar/Nora-Pia/Nora-Quin/Omar-Pia/Pia-Rui/Rui-Omar",
        "tabs-and-a-space.txt": "1-2/2-3/3-4/4-1",
        "missing-answers.csv": "a-b/b-c",
        "weighted.csv": "Nora-Omar/Omar-Pia",
    }.items(),
)
def test_read_without_a_question(name, expected):
    assert_is(read_network(FOLDER / name), expected)


@pytest.mark.parametrize(
    ("name", "option", "answer", "expected"),
    [
        ("flags.txt", "columns", ("speaker", "listener"), "11-2/2-5/5-9/9-11"),
        ("spells.csv", "columns", ("id", "end_time"), "1-40/2-40/3-40"),
        ("attributes.csv", "columns", (0, 1), "1-0/2-1/3-0/4-0/5-1"),
        ("typed-twice.csv", "ignore_case", True, "Nora Vik-Omar Diaz/Omar Diaz-Pia Roth"
            "/Pia Roth-Nora Vik"),
        ("two-networks.paj", "network", "marriage", "1-2/3"),
        ("two-networks.paj", "network", "business", "1-3/2-3"),
    ],
)  # fmt: skip
def test_read_after_a_question(name, option, answer, expected):
    with pytest.raises(Question) as asked:
        read_network(FOLDER / name)
    assert asked.value.option == option
    assert_is(read_network(FOLDER / name, **{option: answer}), expected)


def test_a_file_that_is_cut_short():
    with pytest.raises(ValueError, match="announces 5 entries, and holds 2"):
        read_network(FOLDER / "cut-short.mtx")


def test_polish_names():
    assert "check the names' accents" in read_network(FOLDER / "polish.csv").graph["changes"]
    assert list(read_network(FOLDER / "polish.csv", encoding="cp1250")) == [
        "Łucja",
        "Michał",
        "Żaneta",
    ]


def test_weights_and_directions():
    assert weights(read_network(FOLDER / "all-pairs.csv")) == {"1-2": 3, "1-4": 1, "2-3": 2}
    assert weights(read_network(FOLDER / "weighted.csv")) == {"Nora-Omar": 10, "Omar-Pia": 2.5}
    arcs = read_network(FOLDER / "weighted.csv", directed=True)
    assert weights(arcs) == {"Nora-Omar": 10, "Omar-Nora": 1, "Omar-Pia": 2.5}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("source,target,weight\na,b,2\na,b,3\nb,a,4\nb,c,", {"a-b": 5, "b-c": 1}),
        (",a,b\na,0,2\nb,2,0", {"a-b": 2}),
        (",a,b\na,0,1\nb,1,0", {"a-b": None}),
        ("a;b;1,5\nb;c;1,250", {"a-b": 1.5, "b-c": 1.25}),
        ("a b {'kind': 'x', 'weight': 2}\nb c {}", {"a-b": 2, "b-c": 1}),
        ("graph [node [id 1] node [id 2] edge [source 1 target 2 weight 1e-05]]", {"1-2": 1e-5}),
        ("1 2 1082040961\n2 3 1082155839", {"1-2": None, "2-3": None}),
        ("Von;Nach;Gewicht\na;b;1,5\nb;c;2", {"a-b": 1.5, "b-c": 2}),
        ("weight,ego,alter\n4,a,b\n5,b,c\n6,c,d", {"a-b": 4, "b-c": 5, "c-d": 6}),
        ("Name,Weight,Friend\na,40,b\nb,41,c\nc,39,b", {"a-b": None, "b-c": None}),
        ("Name,Weight,Friend 1,Friend 2\na,40,b,c", {"a-b": None, "a-c": None}),
    ],
)
def test_which_weight_a_link_gets(content, expected):
    assert weights(read(content)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "Source,Target,Type\n1,2,Undirected\n2,3,Directed",
        "*Vertices 3\n*Edges\n1 2\n*Arcs\n2 3",
        '<gexf><graph><node id="1"/><node id="2"/><node id="3"/><edge source="1" target="2"/>'
        '<edge source="2" target="3" type="directed"/></graph></gexf>',
    ],
)
def test_a_link_without_direction_goes_both_ways(content):
    assert set(read(content, directed=True).edges) == {("1", "2"), ("2", "1"), ("2", "3")}


def test_signs_that_are_meant_are_the_weights():
    graph = read("source,target,sign\na,b,-1\nb,c,1", as_is=True)
    assert weights(graph) == {"a-b": -1, "b-c": 1}


def test_a_surveys_other_columns_describe_its_people_and_are_saved(tmp_path):
    graph = read("Name,Age,Friend 1,Code,Friend 2\nann,11,bo,007,cy\nbo,11.5,ann,,")
    expected = {"ann": {"Age": 11, "Code": "007"}, "bo": {"Age": 11.5}, "cy": {}}
    assert dict(graph.nodes(data=True)) == expected
    NetworkModel(network=graph, seed=0).save(tmp_path / "class.npz")
    assert dict(load(tmp_path / "class.npz").graph.nodes(data=True)) == expected


def test_distances_between_all_pairs_are_no_ratings():
    rows = [f"{a},{b},{10 * a + b}" for a, b in nx.complete_graph(5).edges]
    graph = read("\n".join(["from,to,distance", *rows]))
    assert graph.number_of_edges() == 10


def test_a_column_after_the_one_friend_describes_the_person_too():
    graph = read("Name,Friend,Age\nann,bo,11\nbo,cy,12\ncy,bo,9")
    assert dict(graph.nodes(data="Age")) == {"ann": 11, "bo": 12, "cy": 9}


def test_a_two_mode_table_keeps_people_and_groups_apart():
    graph = read("Clubs\n,1,2\n1,1,0\n2,1,0\n3,0,1", layout="two-mode")
    people = [node for node, mode in graph.nodes(data="bipartite") if mode == 0]
    assert (len(graph), people) == (5, ["1 (1)", "2 (2)", "3"])
    assert_is(nx.bipartite.projected_graph(graph, people), "1 (1)-2 (2)/3")
