"""The controls and the address: what they keep, what they offer, and how they refuse."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import RULES, GrammarModel, LewisModel, NetworkModel
from signaling_games.games.named import NAMED_GAMES
from tests.viz.fake_browser import SMALL, Browser, state_of

pytestmark = pytest.mark.usefixtures("uncompiled")
FROM_PYTHON = re.compile(r"[a-z]_[a-z]|RothErev|=True|\bNone\b")


@pytest.mark.parametrize("query", ["?view=compare&rules=forgetting", "?lesson=portrait"])
def test_ticking_a_rule_keeps_the_rules_values(query):
    browser = Browser(query).change(rules="forgetting", forgetting=0.1, initial_weight=0.1)
    browser.change(rules="forgetting,arp,ucb")
    assert (browser.values["forgetting"], browser.values["initial_weight"]) == ("0.1", "0.1")
    assert [models[0].rule.forgetting for models in browser.tab.run.models[:2]] == [0.1, 0.1]


def test_a_setting_waits_while_another_rule_or_network_has_no_use_for_it():
    browser = Browser(SMALL).change(rule="forgetting", forgetting=0.2, initial_weight=3, n_links=3)
    before = browser.values
    browser.change(rule="roth_erev", network="karate_club")
    assert browser.model.rule.initial_weight == 3
    assert dict(browser["idle_settings"]) == {
        "Agents": "40",
        "Forgetting": "0.2",
        "Links an agent": "3",
    }
    assert browser.after_a_restart().change(rule="forgetting", network="").values == before


@pytest.mark.parametrize("steps", [0, 1])
def test_the_receivers_own_value_stays_until_its_box_is_emptied(steps):
    browser = Browser("?view=pair&seed=1&rule=forgetting").step(steps)
    browser.change(receiver_forgetting=0.05, forgetting=0.02)
    assert (browser.model.rule.forgetting, browser.model.receiver_rule.forgetting) == (0.02, 0.05)
    browser.change(receiver_forgetting="")
    assert browser.model.receiver_rule.forgetting == 0.02
    assert browser.values["receiver_forgetting"] == "0.02"


@pytest.mark.parametrize(
    ("query", "idle"),
    [
        ("?n_agents=12&rule=ucb", {"extinction", "random_weights"}),
        ("?network=karate_club", {"n_agents", "n_links", "triangle_prob", "ordered", "team"}),
        ("?view=pair&rule=inventing", {"receiver_black_weight", "receiver_pruning"}),
        ("?view=language", {"n_agents", "order_urns", "regions_by", "mirror"}),
        ("?view=language&holistic=true&depth=2&n_nouns=2", {"order_urns", "feedback"}),
    ],
)
def test_a_setting_without_effect_has_no_control(query, idle):
    assert not idle & Browser(query).controls.keys()


@pytest.mark.parametrize(
    ("rule", "idle"), [("bush_mosteller", True), ("roth_erev", True), ("innovative", False)]
)
def test_extinction_says_so_where_it_is_idle(rule, idle):
    assert ("note" in Browser(f"?n_agents=12&rule={rule}").controls["extinction"]) == idle
    on, off = (NetworkModel(seed=1, n_agents=6, rule=rule, extinction=e) for e in (True, False))
    on.play(150)
    off.play(150)
    assert np.array_equal(on.receiver_side.memory, off.receiver_side.memory) == idle


VILLAGES = "network=two_villages&n_links=1&n_bridges=2"
OTHERS = [VILLAGES, "committed=0.2&second_rule=roth_erev&partners=learned"]


@pytest.mark.parametrize(
    ("view", "model", "variants"),
    [
        ("society", NetworkModel, ["network=watts_strogatz", "n_slots=2&n_messages=2", *OTHERS]),
        ("pair", LewisModel, ["n_slots=2"]),
        (
            "language",
            GrammarModel,
            ["network=watts_strogatz", "network=holme_kim&depth=2", VILLAGES],
        ),
    ],
)
def test_every_parameter_of_every_rule_network_and_game_has_a_control(view, model, variants):
    found = set()
    games = [f"game={game}&rule=roth_erev" for game in NAMED_GAMES if view != "language"]
    for variant in [*(f"rule={rule}" for rule in RULES), *variants, *games]:
        browser = Browser(f"?view={view}&{variant}" + "&n_agents=12" * (view != "pair"))
        assert browser["error"] is None
        assert set(browser.model.rule.declared()) <= set(browser.controls)
        for control in browser.controls.values():
            assert control["meaning"] and not FROM_PYTHON.search(control["meaning"])
            assert 1 < len(control.get("stops") or "no") < 250
        found |= set(browser.controls)
    hidden = {name for name in set(model.Settings.declared()) - found if "_class" not in name}
    own = {"pair": {"team"}, "society": {"threads"}, "language": set()}[view]
    assert hidden == {"engine", "rounds_per_step"} | own


def test_thousands_can_be_typed_as_the_page_writes_them():
    browser = Browser()
    browser.change(n_agents="1,200")
    assert browser.model.n_agents == 1200


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("n_states", "0", "States must be a whole number from 1 to 16"),
        ("n_agents", 10**6, "Agents must be a whole number from 2 to 5,000"),
        ("punishment", "-1", "Punishment must be a number from 0"),
        ("punishment", "nan", "Punishment must be a number"),
        ("punishment", "0,5", "Write decimals with a point"),
        ("noise", "0,5", "Write decimals with a point"),
        ("state_probs", "0.5, 0.6", "State odds must add up to 1"),
        ("state_probs", "0.05 " * 20, "at most 16 states"),
        ("state_probs", [0.5, 0.5], "text or a number"),
        ("payoff", "1 " * 5000, "at most 2,000 characters"),
        ("payoff", "2, 0; 0, 2", "choose a rule from Roth-Erev"),
        ("rule", "os:system", "Unknown rule"),
        ("network", "pyproject.toml", "Unknown network"),
        ("n_slots", 4, "Slots, Messages and Contexts give a receiver 6,561 urns"),
        ("engine", "agents", "Unknown setting"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_value_is_explained_at_its_control_and_the_run_stays(name, value, reason):
    browser = Browser("?seed=1&n_agents=12").step(2)
    before = browser["address"], browser.values, state_of(browser.model)
    browser.send("change", name=name, value=value)
    assert browser["error"]["at"] == name
    assert reason in browser["error"]["text"]
    assert not FROM_PYTHON.search(browser["error"]["text"].partition("; choose from")[0])
    assert (browser["address"], browser.values, state_of(browser.model)) == before


def test_a_convention_that_cant_be_learned_is_refused_in_the_pages_words():
    browser = Browser()
    browser.send("choose", agent=0)
    browser.send("experiment", kind="teach", value=[0, 0, 1])
    assert "needs a message of its own" in browser["error"]["text"]
    assert "teach" not in browser["address"]


@pytest.mark.parametrize(
    ("query", "name", "value", "remedy"),
    [
        ("?view=pair&n_states=3&state_probs=.5,.3,.2", "n_states", "2", "reset State odds"),
        ("?view=pair&n_states=3&state_probs=.5,.3,.2", "state_probs", ".9, .1", "reset States"),
        ("?view=pair&payoff=1,0;0,1&state_probs=.9,.1", "n_states", "3", "Payoff"),
        ("?view=pair&n_states=4", "n_slots", "3", "reset States"),
        ("?view=pair", "payoff", "1, -1; -1, 1", "Rule at ARP"),
        ("?n_agents=12&n_messages=2", "cost", "0, 0.25", "Rule at Roth-Erev"),
        ("?n_agents=300", "network", "complete", "Agents at 200"),
        ("?n_agents=13", "network", "lattice", "Agents at 12"),
        ("?view=pair&rule=lateral_inhibition&urn_size=0", "rule", "innovative", "reset Urn size"),
    ],
)
def test_a_change_that_other_settings_block_comes_with_a_way_through(query, name, value, remedy):
    browser = Browser(query + "&seed=7")
    browser.send("change", name=name, value=value)
    assert remedy in browser["error"]["remedy"]
    browser.send("remedy")
    assert (browser["error"], browser.values[name], browser.values["seed"]) == (None, value, "7")


@pytest.mark.parametrize("view", ["pair", "compare&rules=roth_erev,ucb"])
def test_a_cost_raises_the_payoffs_for_a_rule_that_cant_take_a_loss(view):
    browser = Browser(f"?view={view}").change(cost="0, 0.25").step()
    assert browser["round"] == 1
    assert browser.values["payoff"] == "1.25, 0.25; 0.25, 1.25"
    assert "highest cost" in browser.controls["payoff"]["note"]
    assert browser["script"].count("payoff='1.25") == (1 if view == "pair" else 2)
    assert browser.change(cost="").values["payoff"] == ""


def test_the_words_that_a_hint_offers_are_taken():
    browser = Browser("?view=pair&n_slots=2")
    for name, words in ("views", ["whole", "parts"]), ("state_probs", ["normal", "zipf"]):
        for word in words:
            assert word in browser.change(**{name: word}).controls[name]["meaning"]


@pytest.mark.parametrize(
    ("query", "named", "kept"),
    [
        ("seed=3&n_agents=abc&n_states=99&rule=foo", ["n_agents=", "n_states=", "rule="], "seed=3"),
        ("view=compare&seed=none&runs=4", ["seed=none"], "runs=4"),
        ("view=language&seed=2&network=holme_kim&holistic=true", ["page's limit"], "seed=2&h"),
        ("seed=1&n_agents=40&utm_source=mail&n_states=x", ["utm_source=", "n_states="], SMALL),
        ("n_agents=12&network=/etc/passwd", ["Unknown network"], "n_agents=12"),
        ("view=language&network=../x.csv", ["Unknown network"], "view=language"),
        ("network=complete&n_agents=300", ["44,850 links"], "n_agents=300"),
        ("n_agents=5000&n_states=16&n_messages=26", ["limit is 2,000,000"], "n_states=16"),
        ("view=compare&runs=200&n_senders=20&n_receivers=20&n_states=9", ["limit"], "compare"),
        ("view=compare&rules=ucb,magic&rule=arp", ["magic", "rule=arp"], "compare"),
        ("view=nowhere&n_agents=12&speed=1e99", ["Unknown view", "speed="], "n_agents=12"),
        ("lesson=none&n_agents=12&seed=-1", ["Unknown lesson", "Seed must"], "n_agents=12"),
        ("view=pair#round=x&foo=1", ["Round must", "foo"], "view=pair"),
        ("x=1&" * 200, ["at most 150 settings"], "seed="),
    ],
    ids=lambda value: str(value)[:40],
)
def test_each_wrong_field_of_an_address_is_named_and_the_rest_is_kept(query, named, kept):
    browser = Browser("?" + query)
    for text in named:
        assert text in browser["error"]["text"]
    assert kept in browser["address"]
    assert browser["picture"]


@pytest.mark.slow
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["pair", "compare", "language", "society&n_agents=12"]), st.data())
def test_any_text_in_any_control_is_taken_or_refused_with_a_reason(view, data):
    browser = Browser(f"?seed=1&view={view}")
    name = data.draw(st.sampled_from(sorted(browser.controls)))
    odd = ["", "none", "0", "1", "3", "1e400", "-0", "1;2", "0.5,0.5", "[[]]", "true"]
    browser.send("change", name=name, value=data.draw(st.sampled_from(odd) | st.text(max_size=8)))
    assert browser["error"] is None or len(browser["error"]["text"]) > 20
    assert Browser(browser["address"]).values == browser.values
