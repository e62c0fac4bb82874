"""Network files as people save them: each reads rightly, or is refused with its cause."""

import gzip
import io
import logging
import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from signaling_games import NetworkModel
from signaling_games.networks.answers import options_from_text
from signaling_games.networks.files import Question, read_network
from tests.networks.cases import AMBIGUOUS, ASKED, BROKEN, DOUBTFUL, GRAPHML, READABLE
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


@pytest.mark.parametrize(("content", "cause", "options", "expected"), AMBIGUOUS)
def test_an_ambiguous_file_asks_for_the_option_that_settles_it(content, cause, options, expected):
    with pytest.raises(Question, match=cause) as asked:
        read(content)
    assert asked.value.option in options
    assert f"{asked.value.option}=" in str(asked.value) and "=" not in asked.value.cause
    assert_is(read(content, **options), expected)


@pytest.mark.parametrize(("content", "cause"), [case[:2] for case in DOUBTFUL])
def test_a_doubt_that_is_overruled_is_still_reported(content, cause):
    assert cause in read(content, as_is=True).graph["changes"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Name,Friend\nGirls,\nann,bo\nbo,cy\nAsked in May,", "ann-bo/bo-cy"),
        ("id,friend1,friend2\n1,2,0\n2,-9,.\n3,1,4", "1-2/1-3/3-4"),
        ("from,to,type\nann,bo,like\nbo,cy,dislike\nbo,ann,dislike", "ann-bo/cy"),
        (ASKED.format(0, 9), "a-b/c"),
        ("ego,alter,weight\na,b,2\na,c,-2\nb,a,1\nb,c,-1\nc,a,0\nc,b,0", "a-b/c"),
        ("from,to,weight\nann,bo,1.0\nbo,cy,-1.0", "ann-bo/cy"),
        (",a,b,c\na,0,10,-1\nb,3,0,-2\nc,0,0,0", "a-b/c"),
        (",a,b,c\na,0,1,-1\nb,1,0,0\nc,0,0,0", "a-b/c"),
    ],
)
def test_notes_and_codes_are_left_out_on_request(content, expected):
    graph = read(content, as_is=False)
    assert_is(graph, expected)
    assert "Left out: " in graph.graph["changes"]


def test_one_question_names_every_doubt_that_its_answer_settles():
    content = "Name,Friend 1,Friend 2\nann,bo,\nbo,cy,99\ncy,,bo\nann,bo,\n\nAsked in May"
    with pytest.raises(Question, match=r"'Asked in May' stands apart.* for 'ann'.* for '99'"):
        read(content)
    assert_is(read(content, as_is=False), "ann-bo/bo-cy")


def test_friends_who_are_all_strangers_are_doubted():
    content = "Nr,Name,Wahl 1,Wahl 2\n1,ann,2,\n2,bo,1,3\n3,cy,2,"
    with pytest.raises(Question, match="no friend has a row: '1', '2', '3' are unlike 'ann'"):
        read(content, columns=("Name", "Wahl 1", "Wahl 2"))
    assert_is(read(content, columns=("Nr", "Wahl 1", "Wahl 2")), "1-2/2-3")


def test_names_that_the_chosen_split_leaves_joined_are_doubted():
    with pytest.raises(Question, match="no row for 'Cy och Di'"):
        read('Name,Friends\nAna,"Bo, Cy och Di"\nBo,\nCy,\nDi,', split=",")


def test_one_and_two_for_all_pairs_may_be_yes_and_no():
    with pytest.raises(Question, match="1 and 2 could be yes and no"):
        read(ASKED.format(2, 2), weight="tie")


def test_marks_are_no_friends():
    grid = "Time,Name,Q [ann],Q [bo],Q [cy]\n9:00,ann,No,Yes,No\n9:01,bo,Yes,No,Yes"
    with pytest.raises(Question, match=r"hold marks.* For a matrix"):
        read(grid, columns=(1, 2, 3, 4))
    assert_is(read("ego,alter,friend\n1,2,1\n1,3,0\n2,3,1", columns=(0, 1, 2)), "1-2/2-3")


def test_a_weight_in_words_is_not_offered_again():
    with pytest.raises(Question, match=r"'far' is not a plain number.* Pass weight='none'.$"):
        read("from,to,tie\na,b,far\nb,c,near", weight="tie")


def test_partners_keep_the_order_of_their_columns():
    assert list(read("employee,manager\n2,1\n3,2", directed=True).edges) == [("2", "1"), ("3", "2")]


def test_nodes_come_in_the_files_order_when_the_friend_is_named_first():
    graph = read("friend,user\n2,1\n4,3\n2,3", directed=True)
    assert list(graph) == ["2", "1", "4", "3"]
    assert set(graph.edges) == {("1", "2"), ("3", "4"), ("3", "2")}


@pytest.mark.parametrize(
    ("option", "agrees", "differs"),
    [
        ("comments", "%", ""),
        ("separator", " ", ","),
        ("header", False, True),
        ("layout", "edges", "lists"),
        ("columns", (0, 1), (0, 2)),
    ],
)
def test_a_konect_file_takes_the_options_that_agree_with_it(option, agrees, differs):
    content = "% sym positive\n1 2 3\n2 3 1"
    assert_is(read(content, **{option: agrees}), "1-2/2-3")
    with pytest.raises(ValueError, match=f"{option} has no effect"):
        read(content, **{option: differs})


def test_a_matrix_takes_the_header_that_it_has():
    assert_is(read("0 1 0\n1 0 1\n0 1 0", layout="matrix", header=False), "1-2/2-3")
    assert_is(read(",a,b\na,0,1\nb,1,0", header=True), "a-b")
    with pytest.raises(ValueError, match="header has no effect"):
        read("0 1 0\n1 0 1\n0 1 0", layout="matrix", header=True)


def test_what_cannot_be_left_out_is_not_offered_so():
    with pytest.raises(Question) as asked:
        read("Name,Friend 1,Friend 2\nbo,ann,\nbo,cy,", as_is=False)
    assert list(asked.value.answers) == [True]


def test_dropped_entries_and_added_friends_are_reported():
    graph = read("Name,Friend 1,Friend 2\nann,bo,-\nbo,nobody,cy")
    added = "Added the friends without a row: 'cy'."
    assert graph.graph["changes"] == f"Took '-' for no one. Took 'nobody' for no one. {added}"


@pytest.mark.parametrize(("content", "cause"), BROKEN)
def test_refuses_with_the_cause(content, cause):
    with pytest.raises(ValueError, match=f"^network.txt.*{cause}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "objection"),
    [
        ("Lesson,From,To\nmaths,9,10\nart,10,11", "'From', 'To' may hold times"),
        ("name,from,to\nann,Oslo,Rome\nbo,Rome,Oslo", "may describe each 'name'"),
        ("test1,test2\n1,2\n2,3", "may hold scores"),
        ("node,community\n1,1\n2,1\n3,2", "numbers may be ids, or else scores"),
        ("Name,Born,Lives\nann,Oslo,Rome", "No other column shares names with 'Name'"),
        ("Name,Likes,Enemy\nann,bo,cy\nbo,cy,ann", "'Likes', 'Enemy' all share"),
        ("Last name,First name\nRoy,James\nJames,Ann", "may hold traits"),
        ("ann,F\nbo,M\ncy,F", "no name in common"),
        ("1,0\n2,1\n3,0", "may describe the first"),
        ("20 5 6\n20 6 7\n40 5 7", "first may be a time"),
        ("1,2,3\n2,1,3\n3,1,2", "later cells may name nodes"),
    ],
)
def test_a_question_about_the_columns_says_why(content, objection):
    with pytest.raises(Question, match=objection):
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


def test_a_missing_file_and_bad_options(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_network(tmp_path / "missing.csv")
    for option in ("layout", "header", "columns", "separator", "encoding"):
        with pytest.raises(ValueError, match=option):
            read("a,b", **{option: "wrong"})
    with pytest.raises(ValueError, match="did you mean header"):
        read("a,b", headers=True)
    with pytest.raises(ValueError, match="opened with 'rb'"):
        read_network(io.StringIO("a,b"))


@pytest.mark.parametrize(
    ("content", "option", "value"),
    [(GRAPHML, "header", True), ("a,b", "sheet", "one"), (",a,b\na,0,1\nb,1,0", "weight", "a")],
)
def test_an_option_that_has_no_effect_is_refused(content, option, value):
    with pytest.raises(ValueError, match=f"{option} has no effect"):
        read(content, **{option: value})


def test_options_from_text():
    texts = {"header": "No", "columns": "Name, 2", "weight": "3", "split": "", "sheet": "1"}
    options = {"header": False, "columns": ("Name", 2), "weight": 3, "split": "", "sheet": "1"}
    assert options_from_text(texts) == options
    with pytest.raises(ValueError, match="unknown option"):
        options_from_text({"max_bytes": "1"})


@pytest.mark.parametrize(
    ("content", "answers"),
    [
        ("di,ed\nann,bo", [True, False]),
        ("1,ann,bo\n2,bo,cy\n3,cy,bo", [0, 1, 2]),
        ('who,2,"a, b",x1,x1\nann,1,2,3,4\nbo,2,3,4,5', ["who", 1, 2, 3, 4]),
        ("a,b,1\na,c,0\nb,c,1", [2, "none"]),
    ],
)
def test_a_questions_answers_are_values_to_pass(content, answers):
    with pytest.raises(Question) as asked:
        read(content, header=True if "who" in content else None)
    assert list(asked.value.answers) == answers


def test_a_negative_link_in_both_directions_counts_once():
    changes = read("from,to,weight\na,b,-2\nb,a,-2\nb,c,1").graph["changes"]
    assert "Kept 1 link of negative weight." in changes


def test_a_question_survives_the_way_back_from_a_worker():
    with pytest.raises(Question) as asked:
        read("boss,worker\nann,bo")
    copy = pickle.loads(pickle.dumps(asked.value))
    assert (copy.option, copy.answers) == ("header", [True, False])
    assert str(copy).endswith("could be a header or a link. Pass header=True or header=False.")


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


def test_a_colon_can_be_the_separator():
    assert_is(read("ann: bo\nbo: Oak, Di", separator=":"), "ann-bo/bo-Oak, Di")


def test_another_encoding():
    assert_is(read("Аня,Боря".encode("cp1251"), encoding="cp1251"), "Аня-Боря")
    with pytest.raises(Question, match="encoding is not 'utf-8'"):
        read("Аня,Боря".encode("cp1251"), encoding="utf-8")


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
