"""Nothing is lost: the controls, the address, the Python lines and the file all give the run."""

import json
import random
import re
from pathlib import Path

import pytest

from signaling_games.games.named import NAMED_GAMES
from signaling_games.learning_rules import NAMED_RULES
from signaling_games.parameters import read_numbers
from signaling_games.viz.page import demonstration
from signaling_games.viz.page.demonstration import text_of
from signaling_games.viz.page.shelf import Shelf
from tests.viz.fake_browser import FRIENDS, Browser, state_of

SAVED = Path(__file__).parent / "saved" / "demonstration-1.json"
SMALL_VIEWS = {
    "society": "?n_agents=12&n_messages=3",
    "pair": "?view=pair",
    "compare": "?view=compare&runs=2&rounds=10",
    "language": "?view=language&n_agents=9&n_nouns=2&n_verbs=2",
}
TEXTS = {
    "state_probs": ["zipf", "0.7, 0.3", "0.5, 0.3, 0.2"],
    "cost": ["0.25", "0, 0.5", "0.1, 0; 0.5, 0"],
    "noise": ["0.1"],
    "payoff": ["1, 0; 0, 1", "2, 0; 0, 1"],
    "sender_payoff": ["0, 1; 1, 0", "1, 0; 1, 0", "1, 0, 0.5; 0, 1, 1; 0, 0, 1"],
    "receiver_payoff": ["1, 0; 0, 0.5", "1, -1; 0, 1", "1, 0, 0; 0, 1, 0; 0, 1, 0"],
    "views": ["parts"],
    "contexts": ["2"],
    "rules": ["roth_erev,arp", "forgetting,ucb,innovative"],
    "first_convention": ["A B C", "C A B", "A B C; B C A"],
    "committed_convention": ["B C A"],
    "seed": ["5", "6"],
    "n_agents": ["9", "12"],
    "runs": ["2", "3"],
    "rounds": ["10", "12"],
}
SIZES = ("n_agents", "runs", "rounds", "n_nouns", "n_verbs")  # their defaults are slow
INTERESTS = ["game", "game", "sender_payoff", "receiver_payoff", "rescale_rewards"]
WALKS = [(seed, [*SMALL_VIEWS.values()][seed % 4], ["rule", *[None] * 4]) for seed in range(6)]
WALKS += [
    (6, SMALL_VIEWS["pair"] + "&game=handicap", INTERESTS),
    (7, SMALL_VIEWS["society"] + "&game=deception&rule=roth_erev", INTERESTS),
    (8, SMALL_VIEWS["compare"] + "&game=sir_philip_sidney", INTERESTS),
]


def a_value_for(control, pick):
    if control["name"] not in SIZES and pick.random() < 0.15:
        return ""
    if control["name"] in TEXTS:
        return pick.choice(TEXTS[control["name"]])
    if control["kind"] == "switch":
        return not control["value"]
    if control["kind"] == "choice":
        return pick.choice([o for o, _ in control["options"] if o != "les_miserables"])
    whole = all(isinstance(stop, int) for stop in control["stops"])
    return pick.choice(control["stops"][:3] if whole else control["stops"])


def take_a_step(browser, pick, places, favourites):
    """One thing that a visitor might do, often to a favourite setting. It may be refused."""
    kind = pick.choice(["live"] * 5 + ["any"] * 4 + ["step"] * 6 + ["map"] * 5 + ["move"] * 3)
    controls = [c for c in browser.controls.values() if c["live"] or kind == "any"]
    if kind in ("live", "any") and controls:
        control = browser.controls.get(pick.choice(favourites)) if pick.random() < 0.5 else None
        control = control or pick.choice(controls)
        browser.send("change", name=control["name"], value=a_value_for(control, pick))
        remedy = (browser["error"] or {}).get("remedy")
        if remedy and "Agents" not in remedy:
            browser.send("remedy")
            assert browser["error"] is None or "replace" in remedy  # a table is checked only then
    elif kind == "map" and browser["scene"]["drawing"] == "society":
        agents = range(len(browser["scene"]["names"]))
        browser.send("choose", agent=pick.choice(agents))
        browser.send("colour", by=pick.choice([*browser["scene"]["colourings"]]))
        convention = [part["first"] for part in browser["scene"]["convention"]]
        values = {"teach": convention, "toggle_link": pick.choice(agents), "newborn": None}
        values |= {"isolate": None, "newborns": 0.2, "rewire": 0.1}
        values |= {"commit": convention, "release": None}
        name = pick.choice([*values])
        browser.send("experiment", kind=name, value=values[name], region=pick.random() < 0.5)
    elif kind == "move":
        move = pick.choice(["reset", "view", "view", "back", "back", "upload", "speed"])
        if move == "view":
            view = pick.choice([*SMALL_VIEWS])
            browser.send("view", name=view, address=SMALL_VIEWS[view] + "&seed=2")
        elif move == "back":
            address, run, kept = pick.choice(places)
            browser.send("open", kept, query=address, run=run)
        elif move == "upload":
            browser.send("upload", FRIENDS.encode(), name="it's.csv")
            browser.send("accept")
        else:
            browser.send(move, **({"value": "3"} if move == "speed" else {}))
    else:
        browser.step(pick.choice([1, 1, 3]))
    browser.ready()


def assert_controls_show_the_model(browser):
    model = browser.model
    for name, shown in browser.values.items():
        if name in ("rule", "receiver_rule"):
            rule = model.setup.rules[name == "receiver_rule"]
            assert type(rule) is NAMED_RULES[shown or browser.values["rule"]]
        elif name == "second_rule":
            assert type(model.setup.second) is (NAMED_RULES[shown] if shown else type(None))
        elif name.endswith("_convention"):
            in_numbers = re.sub("[A-Z]", lambda letter: str(ord(letter[0]) - ord("A")), shown or "")
            assert re.findall(r"\d", in_numbers) == re.findall(r"\d", str(getattr(model, name)))
        elif name == "game":
            assert type(model.setup.named) is NAMED_GAMES.get(shown, type(None))
        elif name in ("sender_payoff", "receiver_payoff"):
            assert read_numbers(name, shown).ravel() == pytest.approx(
                getattr(model.game, name).ravel()
            )
        elif name == "rescale_rewards":
            assert shown == model.game.rescales
        elif name == "network":
            is_upload = "n'0" in model.nodes
            assert shown == ("uploaded" if is_upload else model.graph.graph.get("kind", "pair"))
        elif name == "n_agents":
            assert int(shown) == len(model.nodes)
        elif name in ("n_states", "n_messages"):
            assert int(shown) == getattr(model.game, name)
        elif isinstance(value := getattr(model, name), float):
            assert float(shown) == pytest.approx(value, rel=1e-5), name
        elif name != "n_words":
            assert text_of(shown) == text_of(value), name


def assert_same(copy, browser):
    assert copy["error"] is None
    for part in "view", "round", "address", "controls", "marks", "speed", "lesson", "script":
        assert copy[part] == browser[part], part
    if browser["view"] == "compare":
        assert browser["round"] == 0 or copy["picture"] == browser["picture"]
    else:
        assert state_of(copy.model) == state_of(browser.model)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "start", "favourites"), WALKS, ids=range(len(WALKS)))
def test_a_random_walk_over_the_commands(
    seed, start, favourites, uncompiled, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "it's.csv").write_text(FRIENDS)
    pick, places = random.Random(seed), []
    monkeypatch.setattr("secrets.randbelow", pick.randrange)
    browser = Browser(start + "&seed=1").ready()
    for _ in range(40):
        kept = browser.shown.get("upload", {"text": ""})["text"].encode()
        places.append((browser["address"], browser["run"], kept))
        take_a_step(browser, pick, places, favourites)
        assert_same(browser.after_a_restart(), browser)
        if pick.random() < 0.2:
            other = Browser("?view=pair")
            other.send("load", browser.download("json"), name="saved.json")
            assert_same(other.ready(), browser)
        if browser["view"] != "compare":
            assert_controls_show_the_model(browser)
            assert state_of(browser.rerun()["model"]) == state_of(browser.model)


def full_demonstration(**server):
    browser = Browser(**server).upload()
    browser.send("choose", agent=3)
    experiments = [("teach", [4, 5, 6]), ("toggle_link", 10), ("rewire", 0.2), ("newborns", 0.3)]
    for kind, value in [*experiments, ("isolate", None), ("newborn", None)]:
        before = state_of(browser.play_to(browser["round"] + 30).model)
        browser.send("experiment", kind=kind, value=value, region=True)
        assert state_of(browser.model) != before
        browser.change(reward=1 + len(kind) / 10)
    browser.send("colour", by="success")
    return browser.play_to(browser["round"] + 30)


def test_a_restart_and_the_script_give_back_an_upload_and_all_that_was_done(tmp_path, monkeypatch):
    browser = full_demonstration()
    restored = browser.after_a_restart()
    assert_same(restored, browser)
    assert restored["picture"]["agent"]["name"] == browser["picture"]["agent"]["name"]
    assert restored["picture"]["colouring"] == "success"
    assert "n%27" not in browser["address"]  # no name from the upload
    monkeypatch.chdir(tmp_path)
    (tmp_path / "it's.csv").write_text(FRIENDS)
    assert state_of(browser.rerun()["model"]) == state_of(browser.model)


@pytest.mark.slow
def test_a_link_without_its_upload_says_so_and_starts_afresh():
    student = Browser(full_demonstration().change(n_states=2).play_to(5)["address"]).ready()
    assert "can't carry an uploaded network" in student["error"]["text"]
    assert (student["round"], student.values["n_states"]) == (0, "2")


def test_a_reload_and_back_take_up_the_very_run_without_a_replay():
    shelf = Shelf()
    browser = Browser(shelf=shelf).play_to(200)
    first, place = browser.model, (browser["address"], browser["run"])
    browser.change(n_states=4).send("open", query=place[0], run=place[1])
    assert browser.model is first
    twin = Browser(*place, shelf=shelf).ready()  # a duplicated tab must not share it
    assert twin.model is not first
    browser.tab.close()
    assert Browser(*place, shelf=shelf).model is first


def test_a_replay_keeps_its_whole_address_until_it_is_stopped():
    address = "?seed=1&n_agents=40#at=999999999+rewire+0.1&round=999999999"
    browser = Browser(address)
    while not browser["round"]:
        browser.send()
    assert browser["restoring"] == 999_999_999
    assert browser["address"].startswith(address)
    browser.send("experiment", kind="rewire", value=0.1)
    assert "Stop here" in browser["error"]["text"]
    browser.send("stop_here")
    assert browser["restoring"] is None
    assert f"#round={browser['round']}&" in browser["address"]


@pytest.mark.parametrize(
    "entry",
    ["5 set n_states 4", "5 set reward -1", "5 teach 99 agent 0 1 2", "5 save x", "1 rewire 0.1"],
)
def test_a_replay_ends_at_a_bad_entry_and_says_where(entry):
    browser = Browser(f"?seed=1&n_agents=40#at=3+rewire+0.1&at={entry}&round=9").ready()
    assert f"The replay ended at round {browser['round']}" in browser["error"]["text"]
    assert browser["marks"] == [3]
    assert_same(browser.after_a_restart(), browser)


def test_editing_the_settings_in_an_address_starts_a_new_run():
    browser = Browser().play_to(50).change(reward=2)
    edited = Browser(browser["address"].replace("n_agents=40", "n_agents=30")).ready()
    assert (edited["round"], edited.values["n_agents"]) == (0, "30")
    assert "made under other settings" in edited["error"]["text"]


def test_a_live_change_at_round_0_is_the_same_as_starting_with_it():
    browser = Browser("?view=pair&seed=1&rule=lateral_inhibition").change(urn_size=50)
    assert browser["address"] == "?view=pair&seed=1&rule=lateral_inhibition&urn_size=50"
    first = state_of(browser.model)
    assert first["urns"][0] == [[[[25, 25], [25, 25]]]]
    browser.send("reset")
    assert state_of(browser.model) == state_of(Browser(browser["address"]).model) == first


def test_a_dragged_slider_logs_one_value_a_round_and_a_full_log_refuses_more(monkeypatch):
    monkeypatch.setattr(demonstration, "MAX_EVENTS", 2)
    browser = Browser("?view=pair&seed=1").step()
    for rate in 2, 3, 4:
        browser.change(learning_rate=rate)
    assert browser["script"].count("model.set") == 1
    before = state_of(browser.step().change(learning_rate=5).step().model)
    browser.send("change", name="learning_rate", value=6)
    assert "can hold 2 live changes" in browser["error"]["text"]
    assert state_of(browser.model) == before


def test_a_file_of_version_1_opens():
    browser = Browser("?view=pair")
    browser.send("load", SAVED.read_bytes(), name=SAVED.name)
    assert browser.ready()["error"] is None
    assert (browser["round"], browser["marks"]) == (300, [100, 200])
    assert (browser.model.rule.punishment, browser["picture"]["colouring"]) == (2, "lexicon")
    assert sorted(browser.model.graph.edges) == [("Ann", "Bo"), ("Ann", "Zoë"), ("Bo", "Zoë")]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ({"format": "other"}, "not a demonstration"),
        ({"version": 2}, "newer version"),
        ({"round": "9"}, "damaged"),
        ({"round": -1}, "round must be"),
        ({"view": "x"}, "unknown view"),
        ({"speed": "x"}, "unknown speed"),
        ({"events": [{}]}, "not a round and a change"),
        ({"settings": {"network": "pyproject.toml"}}, "unknown network"),
        ({"settings": {"rule": ["os"]}}, "text or a number"),
        ({"upload": {"name": "a", "answers": {}, "nodes": [1], "links": [[0, 5]]}}, "damaged"),
        ({"upload": {"name": "a", "answers": {}, "nodes": [[]], "links": []}}, "damaged"),
        (b"\x80\x04 not JSON", "not a demonstration"),
        (b"[" * 100_000, "not a demonstration"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_and_the_run_stays(damage, reason):
    browser = Browser("?view=pair&seed=1").step()
    if isinstance(damage, dict):
        damage = json.dumps(json.loads(SAVED.read_bytes()) | damage).encode()
    browser.send("load", damage, name="talk.json")
    assert browser["error"]["at"] == "share"
    assert reason in browser["error"]["text"]
    assert (browser["view"], browser["round"]) == ("pair", 1)
