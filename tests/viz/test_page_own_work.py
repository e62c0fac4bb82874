"""A page with its owner's rules, models and graphs."""

from dataclasses import dataclass

import networkx as nx
import pytest

from signaling_games import GrammarModel, LewisModel, NetworkModel, Rule, parameter
from signaling_games.learning_rules import Forgetting
from signaling_games.viz.page.catalogue import Catalogue
from tests.viz.fake_browser import Browser, state_of

pytestmark = pytest.mark.usefixtures("uncompiled")


@dataclass(frozen=True)
class WinMore(Rule):
    """A success multiplies the chosen weight."""

    gain: float = parameter(0.5, "How much it grows.", 0, 2)
    unbounded: float = 1.0

    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] *= 1 + self.gain * reward


class Plague(NetworkModel):
    victims = parameter(1, "Agents who die after each step.", 0, 5)
    rounds_per_step = 5

    def step(self):
        super().step()
        self.replace(self.nodes[: self.victims])
        self.running = self.round < 20

    def measures(self):
        return super().measures() | {"deaths_so_far": self.victims * self.round // 5}


def test_it_opens_on_the_owners_rule_with_its_controls_and_races_it():
    browser = Browser("", catalogue=Catalogue([WinMore]))
    assert (browser["view"], type(browser.model.rule)) == ("pair", WinMore)
    assert ["win_more", "Win more"] in browser.controls["rule"]["options"]
    assert browser.controls["rule"]["meaning"] == WinMore.__doc__
    browser.step(3).change(gain=1).step(3)
    assert state_of(browser.after_a_restart().model) == state_of(browser.model)
    assert state_of(browser.rerun()["model"]) == state_of(browser.model)
    browser.send("view", name="compare")
    browser.change(runs=2).step(2).rerun()
    assert [rule["label"] for rule in browser["picture"]["rules"]] == ["Win more", "Roth-Erev"]


def test_a_rule_object_brings_its_values_and_leaves_the_built_in_rule_its_name():
    browser = Browser("", catalogue=Catalogue([Forgetting(forgetting=0.3)])).step(2)
    assert (browser.values["rule"], browser.values["forgetting"]) == ("forgetting_2", "0.3")
    assert state_of(browser.rerun()["model"]) == state_of(browser.model)
    assert browser.change(rule="forgetting").values["forgetting"] == "0.01"


def test_a_subclass_plays_its_own_steps_on_the_owners_graph_until_it_stops():
    catalogue = Catalogue(models=[Plague], networks={"Class 5B": nx.path_graph("abcdef")})
    browser = Browser("", catalogue=catalogue).step()
    assert (type(browser.model), browser["round"]) == (Plague, 5)
    assert browser["scene"]["names"] == list("abcdef")
    assert ["class_5b", "Class 5B"] in browser.controls["network"]["options"]
    browser.change(victims=2).play_to(20)
    assert browser["finished"]
    assert "Deaths so far" in [chart["title"] for chart in browser["charts"]]
    assert state_of(browser.after_a_restart().model) == state_of(browser.model)
    assert state_of(browser.rerun()["model"]) == state_of(browser.model)
    assert type(browser.change(model="built_in").model) is NetworkModel
    assert browser["idle_settings"] == [["Victims", "2"]]


def test_a_pair_with_a_step_of_its_own_promises_no_single_play():
    class Stepwise(LewisModel):
        rounds_per_step = 7

        def step(self):
            super().step()

    browser = Browser("", catalogue=Catalogue(models=[Stepwise])).step()
    assert (browser["round"], browser["picture"]["play"]) == (7, None)
    assert "of 7 rounds" in browser["picture"]["hint"]
    assert "a single play" in browser.change(model="built_in")["picture"]["hint"]


def test_a_lesson_runs_the_built_in_model_and_rule_that_its_text_is_about():
    class Mine(GrammarModel):
        pass

    browser = Browser("?lesson=grammar", catalogue=Catalogue([WinMore], [Mine]))
    assert (type(browser.model), browser.values["rule"]) == (GrammarModel, "eight_rooks")


def test_a_fault_in_the_owners_code_is_named_and_stops_the_play():
    class Faulty(LewisModel):
        def pay(self):
            raise KeyError("oops")

    browser = Browser("", catalogue=Catalogue(models=[Faulty])).ready()
    with pytest.raises(AssertionError):  # the fake browser allows no fault
        browser.play_to(5)
    assert "KeyError: 'oops'" in browser["error"]["text"]
    assert not browser["playing"]


@pytest.mark.parametrize(
    ("keywords", "reason"),
    [
        ({"rules": WinMore}, "takes a list"),
        ({"rules": ["ucb"]}, "only a name"),
        ({"rules": [Rule]}, "must define learn"),
        ({"models": [dict]}, "subclasses of NetworkModel"),
        ({"networks": nx.path_graph(3)}, "a name for each graph"),
        ({"networks": {"a": "a.csv"}}, "must be a networkx graph"),
        ({"networks": {"a": nx.empty_graph(5001)}}, "5,000 agents"),
    ],
)
def test_what_cant_be_offered_is_refused_at_the_start(keywords, reason):
    with pytest.raises(ValueError, match=reason):
        Catalogue(**keywords)
