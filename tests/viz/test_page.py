"""A tab's play loop, and the pictures and curves that it sends."""

import numpy as np
import pytest

from signaling_games import NetworkModel
from signaling_games.viz.page import view_state
from signaling_games.viz.page.scheduler import FrameScheduler
from signaling_games.viz.pictures.colouring import Palette
from signaling_games.viz.pictures.history import MAX_ROWS, History
from tests.viz.fake_browser import Browser


def test_it_opens_on_the_papers_settings():
    browser = Browser("")
    model = browser.model
    assert model.parameters == NetworkModel(seed=model.seed).parameters
    assert (browser["round"], browser["playing"], browser["error"]) == (0, False, None)
    assert browser["address"] == f"?seed={model.seed}"


def test_it_plays_at_the_chosen_speed_and_only_when_asked(monkeypatch):
    monkeypatch.setattr(view_state, "PLAY_SECONDS", 60)  # however slow this machine is
    browser = Browser("?view=pair&speed=10").ready()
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
    shared, tabs = FrameScheduler(), [object() for _ in range(20)]
    alone, *_, interval = [shared.interval(tab, now=0) for tab in tabs]
    assert interval > 20 * view_state.PLAY_SECONDS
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
    model = browser.model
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
    browser.change(punishment="2")
    assert (browser["round"], browser["run"], browser["marks"]) == (reached, run, [reached])
    assert browser.model.rule.punishment == 2
    rows = list(browser.rows)
    browser.change(n_states=4)
    assert (browser["round"], browser["previous"]) == (0, rows)
    assert browser["address"] == "?seed=1&n_agents=40&punishment=2&n_states=4"


def test_each_experiment_adds_a_point_after_the_one_before_it():
    browser = Browser().play_to(500)
    before = browser.rows[-1]
    for _ in range(2):
        browser.send("experiment", kind="newborns", value=0.2)
    assert browser.rows[-3] == before
    assert [row["round"] for row in browser.rows[-3:]] == [browser["round"]] * 3
    first, second, third = (row["expected_success"] for row in browser.rows[-3:])
    assert first > second > third


def test_an_upload_is_not_drawn_over_the_curves_of_strangers():
    browser = Browser().step(3).change(n_agents=30)
    assert browser["previous"]
    assert not browser.step(3).upload()["previous"]


def test_each_view_keeps_its_run():
    browser = Browser().play_to(50)
    reached, rows = browser["round"], list(browser.rows)
    browser.send("view", name="pair")
    assert browser["round"] == 0
    browser.send("view", name="society")
    assert (browser["round"], browser.rows) == (reached, rows)


def test_a_race_ends_by_itself_with_the_figures_of_its_script(capsys):
    browser = Browser("?view=compare&rules=roth_erev,forgetting&forgetting=0.1&runs=8&rounds=300")
    browser.ready().send("play")
    while browser["playing"]:
        browser.send()
    assert browser["round"] == 300
    browser.rerun()
    lines = capsys.readouterr().out.splitlines()
    for rule, line in zip(["roth_erev", "forgetting"], lines, strict=True):
        success, systems = (part.split()[-1] for part in line.split(" - ")[1:])
        assert browser.rows[-1][f"{rule} expected_success"] == pytest.approx(float(success))
        assert browser.rows[-1][f"{rule} signaling_system"] == int(systems) / 8
    assert len(browser["picture"]["rules"][1]["paths"][0]) == len(browser.rows)


def test_a_society_with_grammar_is_coloured_by_word_order():
    browser = Browser("?view=language&network=ring&n_agents=12&seed=1").play_to(100)
    picture, model = browser["picture"], browser.model
    for agent, group in enumerate(picture["group_of"]):
        urn = model.order_urn(agent)
        assert picture["groups"][group].get("lexicon") in (max(urn, key=urn.get), None)
    assert any("lexicon" in group for group in picture["groups"])
    browser.send("choose", agent=0)
    browser.send("change", name="regions_by", value="language")
    assert browser["error"] is None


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
    browser = Browser("?seed=1&network=ring&n_agents=20")

    def colours_after_teaching(agents, convention):
        browser.model.set_convention(agents, convention)
        browser.tab.run.map.refresh()
        picture = browser.send()["picture"]
        return [picture["groups"][group]["colour"] for group in picture["group_of"]]

    (colour,) = set(colours_after_teaching(range(20), [0, 1, 2]))
    colours = colours_after_teaching([0, 8], [0, 1, 3])
    assert len(browser.model.regions()) == 4
    assert [agent for agent, now in enumerate(colours) if now != colour] == [0, 8]
