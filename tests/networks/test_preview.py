import json
from pathlib import Path

import pytest

from signaling_games.networks.answers import as_text, options_from_text
from signaling_games.networks.files import Question
from signaling_games.viz.page.uploads import preview
from tests.networks.cases import AMBIGUOUS, READABLE
from tests.networks.helpers import assert_is, links, read

FOLDER = Path(__file__).parent / "classroom"


def show(name, **answers):
    return preview((FOLDER / name).read_bytes(), name, answers)


def controls(shown):
    return {control["option"]: control for control in shown["controls"]}


def test_it_shows_rows_names_numbers_and_changes():
    shown, graph = show("nominations.csv")
    assert json.loads(json.dumps(shown)) == shown
    assert shown["rows"][:2] == [
        ["Name", "Friend 1", "Friend 2", "Friend 3"],
        ["Nora", "Omar", "Pia", "Quin"],
    ]
    assert shown["names"] == list(graph) == ["Nora", "Omar", "Pia", "Quin", "Rui"]
    assert (shown["n_agents"], shown["n_links"], shown["question"]) == (5, 6, None)
    assert shown["changes"] == ["Merged 1 link that repeated or reversed another."]
    assert controls(shown)["columns"]["value"] == "Name,Friend 1,Friend 2,Friend 3"


def test_the_encoding_is_a_control():
    shown, _ = show("polish.csv")
    assert (shown["names"][0], controls(shown)["encoding"]["value"]) == ("£ucja", "windows-1252")
    assert {"value": "cp1250", "label": "Central European"} in controls(shown)["encoding"][
        "choices"
    ]
    assert show("polish.csv", encoding="cp1250")[0]["names"] == ["Łucja", "Michał", "Żaneta"]


@pytest.mark.parametrize("content", [case[0] for case in AMBIGUOUS])
def test_every_question_is_a_control_with_its_answers(content):
    shown, graph = preview(content.encode(), "a.csv", {})
    control = controls(shown)[shown["question"]["option"]]
    assert graph is control["value"] is None and shown["rows"]
    with pytest.raises(Question) as asked:
        read(content)
    choices = {choice["value"] for choice in control["choices"]}
    assert choices >= set(map(as_text, asked.value.answers)) > set()


@pytest.mark.parametrize("content", [case[0] for case in READABLE])
def test_choosing_a_controls_present_value_changes_nothing(content):
    shown, graph = preview(content.encode(), "a.csv", {})
    for option, control in controls(shown).items():
        if control["value"] is not None:
            again = read(content, **options_from_text({option: control["value"]}))
            assert (list(again), links(again)) == (list(graph), links(graph)), option


def test_a_wrong_answer_can_be_taken_back_and_a_pointless_one_goes():
    shown, graph = show("weighted.csv", columns="Source,Target", layout="matrix")
    assert graph is None and shown["error"]
    assert {"columns", "layout"} <= controls(shown).keys()
    shown, graph = show("missing-answers.csv", columns="a,b", layout="matrix")
    assert shown["answers"] == {"layout": "matrix"}
    assert_is(graph, "a-b/b-c")


def test_limits_hold_and_are_no_answers():
    data = (FOLDER / "nominations.csv").read_bytes()
    assert "limit of 4 nodes" in preview(data, "a.csv", {}, max_nodes=4)[0]["error"]
    assert "unknown option" in preview(data, "a.csv", {"max_nodes": "9"}, max_nodes=4)[0]["error"]
