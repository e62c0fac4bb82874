"""Committed agents, two rules, partners and imitation on the page."""

import numpy as np
import pytest

from tests.viz.fake_browser import Browser, state_of

pytestmark = pytest.mark.usefixtures("uncompiled")


def test_a_chosen_agent_is_committed_marked_and_released():
    browser = Browser().step(3)
    browser.send("choose", agent=3)
    browser.send("experiment", kind="commit", value=[4, 5, 6], region=False)
    browser.step(3)
    assert browser["picture"]["committed"] == [3]
    assert browser.model.players[3].convention == (4, 5, 6)
    assert browser.after_a_restart()["picture"]["committed"] == [3]
    assert state_of(browser.rerun()["model"]) == state_of(browser.model)
    browser.send("experiment", kind="release", value=None, region=False)
    assert browser["picture"]["committed"] == []


def test_a_share_is_committed_to_a_convention_in_letters():
    browser = Browser().change(committed=0.1, committed_convention="C a B").ready()
    committed = browser["picture"]["committed"]
    assert browser.model.conventions()[committed].tolist() == [[2, 0, 1]] * 4


def test_only_two_rules_can_be_told_apart_by_colour():
    browser = Browser().ready()
    assert "rule" not in browser["scene"]["colourings"] and "second_share" not in browser.controls
    browser.change(second_rule="bush_mosteller", second_share=0.25).ready()
    browser.send("colour", by="rule")
    assert [group["size"] for group in browser["picture"]["groups"]] == [10, 30]


def test_a_rule_keeps_its_colour_when_another_dies_out():
    def colours():
        return {group["label"]: group["colour"] for group in browser["picture"]["groups"]}

    browser = Browser().change(second_rule="bush_mosteller", committed=0.1).ready()
    browser.send("colour", by="rule")
    before = colours()
    free = [agent.index for agent in browser.model.players if not agent.committed]
    winner = next(a for a in free if browser.model.players[a].rule == browser.model.rule)
    browser.model.copy_tables(np.array(free), np.full(len(free), winner))
    browser.step()
    assert before.keys() - colours().keys() == {"Bush-Mosteller"}
    assert colours().items() < before.items()


@pytest.mark.parametrize("text", ["def", "A A B"])
def test_no_remedy_takes_away_the_effect_of_the_change_itself(text):
    browser = Browser().change(committed=0.3)
    browser.send("change", name="committed_convention", value=text)
    assert browser["error"]["text"] and not browser["error"].get("remedy")


def test_learned_links_are_drawn_by_their_chances_from_the_round_of_the_switch():
    browser = Browser().step(2)
    assert browser["picture"]["ties"] == []
    browser.change(partners="learned").step(20)
    chances = browser.model.partner_chances()
    assert browser["round"] == 22 and len(browser["picture"]["ties"]) >= 40
    for sender, host, chance in browser["picture"]["ties"]:
        assert chance == pytest.approx(chances[int(sender), int(host)], abs=0.006)


def test_a_lesson_opens_in_its_own_colouring_and_keeps_another():
    browser = Browser("?lesson=friends").ready()
    assert (browser["picture"]["colouring"], browser["address"]) == ("lexicon", "?lesson=friends")
    browser.send("colour", by="region")
    assert browser.after_a_restart()["picture"]["colouring"] == "region"
