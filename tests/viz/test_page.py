"""A tab, driven by the messages that a browser would send, on a clock of the test's own."""

import gzip
import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import RULES, GrammarModel, LewisModel, NetworkModel
from signaling_games.viz.page import crowd, desk
from signaling_games.viz.page.limits import MAX_UPLOAD
from signaling_games.viz.page.tab import Tab
from signaling_games.viz.page.views import new_run
from signaling_games.viz.pictures.colouring import Palette
from signaling_games.viz.pictures.history import MAX_ROWS, History

SMALL = "?seed=1&n_agents=40"


class Browser:
    """Keeps what the page's script keeps: the latest of each part, and the rows."""

    def __init__(self, query=SMALL):
        self.time, self.shown, self.rows = 0.0, {}, []
        self.tab = Tab(clock=lambda: self.time)
        self.send("open", query=query)

    def __getitem__(self, part):
        return self.shown[part]

    def send(self, do=None, upload=b"", **values):
        request = {"ticket": 1, "commands": [{"do": do, **values}] if do else []}
        text, self.file = self.tab.exchange(json.dumps(request), upload)
        frame = json.loads(text, parse_constant=pytest.fail)  # a browser can't read NaN
        if "new_rows" in frame:
            self.rows[frame["new_rows"]["start"] :] = frame["new_rows"]["rows"]
        self.shown |= frame
        assert "server's log" not in str(self["error"])
        return frame

    def compiled(self):
        while self["busy"]:
            self.send()
        return self

    def play_to(self, round):
        self.compiled().send("play")
        while self["round"] < round:
            self.time += 0.1
            self.send()
        self.send("pause")
        return self

    @property
    def controls(self):
        return {c["name"]: c for group in self["controls"] for c in group["controls"]}

    def urns(self):
        return [side.memory.tolist() for side in self.tab.run.model.sides().values()]


def rerun(browser):
    browser.send("download", kind="py")
    names = {}
    exec(browser.file.decode(), names)
    return names


def test_it_opens_on_the_papers_settings():
    browser = Browser("")
    model = browser.tab.run.model
    assert model.parameters == NetworkModel(seed=model.seed).parameters
    assert (browser["round"], browser["playing"], browser["error"]) == (0, False, None)
    assert browser["address"] == f"?seed={model.seed}"


def test_it_plays_at_the_chosen_speed_and_only_when_asked(monkeypatch):
    monkeypatch.setattr(desk, "PLAY_SECONDS", 60)  # however slow this machine is
    browser = Browser("?view=pair&speed=10").compiled()
    browser.send("play")
    for _ in range(8):
        browser.time += 0.25
        browser.send()
    assert browser["round"] == 20
    browser.time += 3600  # a tab that was away is not made up for
    browser.send()
    assert browser["round"] == 30
    reached, browser.time = browser["round"], browser.time + 1
    browser.send("pause")
    assert set(browser.send()) == {"ticket", "playing"}
    assert browser["round"] == reached


def test_a_crowd_gets_fewer_frames_until_it_has_gone():
    shared, tabs = crowd.Crowd(), [object() for _ in range(20)]
    alone, *_, interval = [shared.interval(tab, now=0) for tab in tabs]
    assert interval > 20 * desk.PLAY_SECONDS
    assert shared.interval(tabs[0], now=10) == alone


def test_the_browser_gets_the_models_curves_and_regions():
    browser = Browser().play_to(2000)
    model = NetworkModel(seed=1, n_agents=40)
    model.play(browser["round"])
    assert browser.rows == browser.tab.run.history.rows
    assert browser.rows[-1]["expected_success"] == model.measures()["expected_success"]
    picture = browser["picture"]
    for region in model.regions():
        (group,) = {picture["group_of"][agent] for agent in region.members}
        lexicon = [f"{s + 1}→{'ABCDEFGHI'[m]}" for s, m in enumerate(region.convention)]
        assert picture["groups"][group]["lexicon"] == " ".join(lexicon)
        assert picture["groups"][group]["size"] == len(region)
    for colouring in browser["scene"]["colourings"]:
        browser.send("colour", by=colouring)
        groups, group_of = browser["picture"]["groups"], browser["picture"]["group_of"]
        assert [g["size"] for g in groups] == np.bincount(group_of, minlength=len(groups)).tolist()


def test_acquisitions_are_marked_on_the_chart_of_sizes():
    browser = Browser("?seed=1&network=complete&n_agents=12&speed=10000").play_to(7000)
    model = browser.tab.run.model
    for nodes, convention in (range(12), [0, 1, 2]), (range(6), [0, 1, 3]):
        model.set(punishment=0, inhibition=0)  # so that both sides keep what they are given
        model.set_convention(nodes, convention)
    browser.play_to(browser["round"] + 5000)
    start = browser["round"]
    model.set_convention(range(6), [0, 1, 2])
    browser.play_to(start + 10_000)
    round, size, _ = browser["charts"][-1]["events"][-1]
    assert start <= round < start + 2000
    assert size == 6


def test_a_live_change_keeps_the_run_and_a_structural_one_starts_another():
    browser = Browser().play_to(100)
    reached, run = browser["round"], browser["run"]
    browser.send("change", name="punishment", value="2")
    assert (browser["round"], browser["run"], browser["marks"]) == (reached, run, [reached])
    assert browser.tab.run.model.rule.punishment == 2
    rows = list(browser.rows)
    browser.send("change", name="n_states", value=4)
    assert (browser["round"], browser["previous"]) == (0, rows)
    assert browser["address"] == "?seed=1&n_agents=40&punishment=2.0&n_states=4"
    browser.send("change", name="rule", value="roth_erev")
    browser.send("change", name="network", value="karate_club")
    assert browser["address"] == "?seed=1&n_states=4&rule=roth_erev&network=karate_club"


def test_each_view_keeps_its_run():
    browser = Browser().play_to(50)
    reached, rows = browser["round"], list(browser.rows)
    browser.send("view", name="pair")
    assert browser["round"] == 0
    browser.send("view", name="society")
    assert (browser["round"], browser.rows) == (reached, rows)


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("n_states", "0", "from 1 to 16"),
        ("n_agents", 10**6, "from 2 to 5,000"),
        ("punishment", "-1", "punishment must be a number from 0"),
        ("punishment", "nan", "punishment must be a number"),
        ("state_probs", "0.5, 0.6", "must add up to 1"),
        ("state_probs", "0.05 " * 20, "at most 16 states"),
        ("state_probs", [0.5, 0.5], "text or a number"),
        ("payoff", "1 " * 5000, "at most 2,000 characters"),
        ("rule", "os:system", "rule must be one of"),
        ("network", "pyproject.toml", "network must be one of"),
        ("network", "uploaded", "network must be one of"),
        ("n_slots", 4, "6,561 urns"),
        ("agent_class", "x", "unknown parameter"),
        ("engine", "agents", "unknown parameter"),
    ],
)
def test_a_bad_value_is_explained_at_its_control_and_the_run_stays(name, value, reason):
    browser = Browser().play_to(5)
    before = browser["round"], browser["address"], browser.urns()
    browser.send("change", name=name, value=value)
    assert browser["error"]["at"] == name
    assert reason in browser["error"]["text"]
    assert (browser["round"], browser["address"], browser.urns()) == before


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("network=/etc/passwd", "network must be one of"),
        ("view=language&network=../x.csv", "network must be one of"),
        ("network=complete&n_agents=300", "44,850 links"),
        ("n_agents=5000&n_states=16&n_messages=26", "the page's limit is 3,000,000"),
        ("view=compare&runs=200&n_senders=20&n_receivers=20&n_states=9", "the page's limit"),
        ("view=language&holistic=1&n_nouns=8&n_verbs=8&network=ring", "the page's limit"),
        ("view=compare&rules=ucb,magic", "magic"),
        ("view=nowhere", "unknown view"),
        ("lesson=none", "unknown lesson"),
        ("speed=1e99", "unknown speed"),
        ("seed=-1", "seed must be"),
        ("x=1&" * 100, "at most 80 settings"),
    ],
)
def test_a_bad_address_opens_a_working_page_that_says_why(query, reason):
    browser = Browser(query)
    assert reason in browser["error"]["text"]
    assert browser["picture"]


def test_the_good_part_of_an_address_is_kept():
    assert Browser(SMALL + "&utm_source=mail&n_states=x")["address"] == SMALL


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["pair", "compare", "language", "society"]), st.data())
def test_any_text_in_any_control_is_taken_or_refused_with_a_reason(view, data):
    run = new_run(view, {"seed": 1} | ({"n_agents": 12} if view == "society" else {}))
    name = data.draw(st.sampled_from(sorted(run.specs)))
    odd = ["", "none", "0", "1", "3", "1e400", "-0", "1;2", "0.5,0.5", "[[]]", "true"]
    value = data.draw(st.sampled_from(odd) | st.text(max_size=8))
    try:
        assert new_run(view, run.given | {name: value}).picture()
    except ValueError as error:
        assert len(str(error)) > 20


@pytest.mark.parametrize(
    ("view", "model"), [("society", NetworkModel), ("pair", LewisModel), ("language", GrammarModel)]
)
def test_every_parameter_of_every_rule_network_and_game_has_a_control(view, model):
    base = {"seed": 1} | ({"n_agents": 12, "network": "holme_kim"} if view != "pair" else {})
    variants = [{"rule": rule} for rule in RULES]
    variants += [{"network": "watts_strogatz"}] * (view != "pair")
    found = set()
    for variant in variants:
        run = new_run(view, base | variant)
        controls = {c["name"]: c for group in run.controls for c in group["controls"]}
        assert set(run.model.rule.declared()) <= set(controls)
        assert all(control["meaning"] for control in controls.values())
        assert all(
            c["stops"] is None or 1 < len(c["stops"]) < 250
            for c in controls.values()
            if "stops" in c
        )
        assert json.dumps(run.picture(), allow_nan=False)
        found |= set(controls)
    hidden = set(model.Settings.declared()) - found
    assert {name for name in hidden if not name.endswith("_class")} == {"engine", "rounds_per_step"}


def test_the_address_gives_the_same_run():
    browser = Browser("?view=pair&seed=5")
    changes = [("state_probs", "0.7, 0.3"), ("receiver_learning_rate", 3), ("learning_rate", 2)]
    for name, value in [*changes, ("receiver_initial_weight", 4)]:
        browser.send("change", name=name, value=value)
    student = Browser(browser["address"])
    assert student.tab.run.model.parameters == browser.tab.run.model.parameters
    assert student["controls"] == browser["controls"]


def test_the_script_repeats_the_run_with_its_upload_and_every_change_by_hand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    links = "source,target\n" + "".join(
        f"n'{i},n'{(i + d) % 20}\n" for i in range(20) for d in (1, 3)
    )
    (tmp_path / "it's.csv").write_text(links)
    browser = Browser()
    browser.send("upload", upload=links.encode(), name="it's.csv")
    browser.send("choose", agent=3)
    experiments = [("teach", [4, 5, 6]), ("toggle_link", 10), ("rewire", 0.2), ("newborns", 0.3)]
    for kind, value in [*experiments, ("isolate", None), ("newborn", None)]:
        browser.play_to(browser["round"] + 30)
        before = browser.urns(), browser["scene"]["links"]
        browser.send("experiment", kind=kind, value=value, region=True)
        assert (browser.urns(), browser["scene"]["links"]) != before
        browser.send("change", name="reward", value=1 + len(kind) / 10)
    browser.play_to(browser["round"] + 30)
    model = rerun(browser)["model"]
    assert [side.memory.tolist() for side in model.sides().values()] == browser.urns()
    assert "network" not in browser["address"]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x00\x01\x02",
        b"a,b\n" * MAX_UPLOAD,
        gzip.compress(b"a,b\n" * MAX_UPLOAD),
        "".join(f"{i} {i + 1}\n" for i in range(6000)).encode(),
    ],
    ids=["empty", "binary", "large", "large when unzipped", "many nodes"],
)
def test_a_bad_upload_keeps_the_run(data):
    browser = Browser().play_to(5)
    browser.send("upload", upload=data, name="../../file.txt")
    assert browser["error"]["at"] == "network"
    assert browser["error"]["text"].startswith("file.txt")
    assert browser["round"] >= 5


def test_a_step_tells_what_happened_to_the_urns():
    browser, rewards = Browser("?view=pair&seed=1").compiled(), set()
    for _ in range(12):
        browser.send("step")
        play = browser["picture"]["play"]
        state, message, act = play["path"]
        old, new = (
            p["sender"]["urns"][state]["weights"][message]
            for p in (play["before"], browser["picture"])
        )
        story = " ".join(text for _, text in play["story"])
        rewards.add(new - old)
        assert new - old == (state == act)
        assert f"draws {'AB'[message]} for state {state + 1}" in story
        assert (f"from {old:g} to {new:g}" if state == act else "stay as they were") in story
    assert rewards == {0, 1}


def test_the_verdict_names_the_state_that_is_lost():
    browser = Browser("?view=pair&n_states=3")
    assert browser["picture"]["verdict"] == "No meaning yet"
    model = browser.tab.run.model
    model.sender_side.memory[0, 0] = [[1, 0, 0], [0, 1, 0], [0, 1, 0]]
    model.receiver_side.memory[0, 0] = np.eye(3)
    picture = browser.send()["picture"]
    assert picture["verdict"] == "Partial pooling"
    assert "state 3 is usually misunderstood" in picture["explanation"]


def test_a_race_ends_by_itself_with_the_figures_of_its_script(capsys):
    browser = Browser("?view=compare&rules=roth_erev,forgetting&forgetting=0.1&runs=8&rounds=300")
    browser.compiled().send("play")
    while browser["playing"]:
        browser.send()
    assert browser["round"] == 300
    rerun(browser)
    for line in capsys.readouterr().out.splitlines():
        rule, success, systems = line.split()
        assert browser.rows[-1][f"{rule} mean"] == pytest.approx(float(success))
        assert browser.rows[-1][f"{rule} signaling_system"] == int(systems) / 8
    assert len(browser["picture"]["rules"][1]["paths"][0]) == len(browser.rows)


def test_a_lessons_twist_reruns_it_beside_the_first_curve():
    browser = Browser("?lesson=pooling").play_to(50)
    browser.send("twist")
    assert browser["playing"]
    assert browser["previous"][-1]["round"] >= 50
    assert browser.controls["initial_weight"]["value"] == "0.01"
    assert Browser(browser["address"])["lesson"] == browser["lesson"]


def test_a_society_with_grammar_is_coloured_by_word_order():
    browser = Browser("?view=language&network=ring&n_agents=12&seed=1").play_to(100)
    picture, model = browser["picture"], browser.tab.run.model
    for agent, group in enumerate(picture["group_of"]):
        urn = model.order_urn(agent)
        assert picture["groups"][group].get("lexicon") in (max(urn, key=urn.get), None)
    assert any("lexicon" in group for group in picture["groups"])
    browser.send("choose", agent=0)
    browser.send("change", name="regions_by", value="language")
    assert browser["error"] is None


@pytest.mark.parametrize(
    "query", [SMALL, "?view=pair", "?view=compare&rules=roth_erev", "?view=language"]
)
def test_downloads(query):
    browser = Browser(query).play_to(10)
    browser.send("download", kind="csv")
    assert list(pd.read_csv(io.BytesIO(browser.file))["round"]) == [
        r["round"] for r in browser.rows
    ]
    browser.send("download", kind="svg")
    assert b"<svg" in browser.file
    assert f"Round {browser['round']}".encode() in browser.file


def test_curves_stay_bounded_and_keep_both_the_start_and_the_present():
    history = History()
    for round in [*range(100), *range(100, 10**8, 5000)]:
        history.record({"round": round})
    rounds = np.array([row["round"] for row in history.rows])
    assert len(rounds) <= MAX_ROWS
    assert list(rounds[:3]) == [0, 1, 2]
    assert np.diff([*rounds, 10**8]).max() < 10**8 / 50


def test_a_region_keeps_its_colour_and_the_large_ones_differ():
    palette = Palette()
    keys = list(range(100))
    first = dict(zip(keys, palette.assign(keys, [200 - key for key in keys], keys), strict=True))
    swapped = [1, 0, *keys[2:50]]
    assert palette.assign(swapped, range(200, 150, -1), swapped) == [first[key] for key in swapped]
    upstarts = [key for key in keys if first[key] == first[12]][:2]
    colours = palette.assign([*upstarts, *keys[:10]], range(30, 18, -1), keys)
    assert colours[2:] == [first[key] for key in keys[:10]]
    assert len(set(colours)) == 12


def test_a_region_that_splits_keeps_its_colour():
    run = new_run("society", {"seed": 1, "network": "ring", "n_agents": 20})

    def colours():
        picture = run.picture()
        return [picture["groups"][group]["colour"] for group in picture["group_of"]]

    run.call("set_convention", list(range(20)), [0, 1, 2])
    (colour,) = set(colours())
    run.call("set_convention", [0, 8], [0, 1, 3])
    assert len(run.model.regions()) == 4
    assert [agent for agent, now in enumerate(colours()) if now != colour] == [0, 8]
