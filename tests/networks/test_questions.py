"""What the reader asks about a file, and the options that answer it."""

import io
import pickle

import pytest

from signaling_games.networks.answers import options_from_text
from signaling_games.networks.files import Question, read_network
from tests.networks.cases import AMBIGUOUS, ASKED, DOUBTFUL, GRAPHML
from tests.networks.helpers import assert_is, read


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


def test_a_question_survives_the_way_back_from_a_worker():
    with pytest.raises(Question) as asked:
        read("boss,worker\nann,bo")
    copy = pickle.loads(pickle.dumps(asked.value))
    assert (copy.option, copy.answers) == ("header", [True, False])
    assert str(copy).endswith("could be a header or a link. Pass header=True or header=False.")


def test_a_colon_can_be_the_separator():
    assert_is(read("ann: bo\nbo: Oak, Di", separator=":"), "ann-bo/bo-Oak, Di")


def test_another_encoding():
    assert_is(read("Аня,Боря".encode("cp1251"), encoding="cp1251"), "Аня-Боря")
    with pytest.raises(Question, match="encoding is not 'utf-8'"):
        read("Аня,Боря".encode("cp1251"), encoding="utf-8")
