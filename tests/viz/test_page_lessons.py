"""How a lesson is opened, varied and linked to."""

import pytest

from signaling_games.viz.page.lessons import LESSONS
from tests.viz.fake_browser import Browser

pytestmark = pytest.mark.usefixtures("uncompiled")


@pytest.mark.slow
def test_a_lesson_starts_clean():
    browser = Browser("?seed=1&n_agents=12&punishment=3&speed=1").step(2).change(n_states=2)
    browser.send("colour", by="success")
    browser.send("choose", agent=1)
    browser.send("lesson", name="society")
    assert (browser["address"], browser["previous"]) == ("?lesson=society", [])
    assert (browser["picture"]["colouring"], browser["picture"]["agent"]) == ("region", None)


@pytest.mark.parametrize("other", ["pooling", "portrait", "grammar"])
def test_the_lesson_in_an_address_can_be_edited(other):
    browser = Browser("?lesson=meaning").step(3)
    edited = Browser(browser["address"].replace("meaning", other)).ready()
    assert (edited["address"], edited["round"], edited["error"]) == (f"?lesson={other}", 0, None)
    assert (edited["view"], edited["lesson"]["name"]) == (LESSONS[other].view, other)


def test_the_yellow_button_makes_one_change_beside_the_first_curve():
    browser = Browser("?lesson=grammar").change(n_nouns=2, depth=2).step(3)
    before = browser.values
    assert browser["lesson"]["departures"] == ["Nouns", "Depth"]
    browser.send("variant")
    assert browser["playing"]
    assert browser["previous"][-1]["round"] == 3
    assert (browser.values["holistic"], browser.values["depth"]) == (True, "2")
    assert browser["speed"] == LESSONS["grammar"].variant.speed
    assert browser.after_a_restart()["lesson"] == browser["lesson"]
    browser.send("variant")
    assert (browser.values, browser["speed"]) == (before, LESSONS["grammar"].speed)


def test_a_lessons_setting_can_be_taken_back_in_its_address():
    browser = Browser("?lesson=pooling").change(state_probs="")
    assert browser["address"] == "?lesson=pooling&state_probs="
    assert browser.after_a_restart().values["state_probs"] == "uniform"
