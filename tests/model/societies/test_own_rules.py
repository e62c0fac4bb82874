"""Agents who differ: in their rule, in its values, or by being committed."""

from dataclasses import dataclass

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from signaling_games import GrammarModel, NetworkModel, Rule, load, parameter, sweep
from signaling_games.learning_rules import Fixed, Forgetting, Thompson
from tests.model.helpers import assert_same, club

OLD, NEW = (0, 1, 2), (3, 4, 5)


def test_own_values_give_each_agent_its_own_update():
    model = club(network=nx.path_graph(2), rule="forgetting", n_states=1, n_messages=1)
    model.set_rule([1, 0], forgetting=[0.5, 0.25], receiver_learning_rate=3)
    model.play(1)  # each play succeeds, and each urn has one ball
    assert model.sender_side.memory.ravel().tolist() == [0.75 + 1, 0.5 + 1]
    assert model.receiver_side.memory.ravel().tolist() == [0.75 + 3, 0.5 + 3]


@pytest.mark.parametrize("given", [dict, pd.Series])
def test_values_can_go_by_node(given):
    model = club(rule="forgetting")
    model.set_rule([2, 5], forgetting=given({5: 0.5, 2: 0.2}))
    assert [model.agent_at(node).rule.forgetting for node in (2, 5, 6)] == [0.2, 0.5, 0.01]


def test_own_values_keep_the_urns_and_the_other_values_follow_the_model():
    model = club(rule="forgetting")
    model.play(5)
    before = model.sender_side.memory.copy()
    model.set_rule(0, forgetting=0.5)
    model.set(forgetting=0.2, learning_rate=2)
    assert (model.sender_side.memory == before).all()
    assert model.agent_at(0).rule == Forgetting(forgetting=0.5, learning_rate=2)
    assert model.agent_at(1).rule == Forgetting(forgetting=0.2, learning_rate=2)


def test_another_rule_starts_anew_and_leaves_the_others_as_they_were():
    model = club()
    model.play(30)
    before = model.sender_policy()
    model.agent_at(0).rule = "thompson"
    assert model.agent_at(0).rule == Thompson()
    np.testing.assert_allclose(model.sender_policy()[0], 1 / 9, atol=1e-3)
    assert (model.sender_policy()[1:] == before[1:]).all()
    assert "black" not in model.agent_at(0).sender_urns[0]

    model.set_rule(0, model.rule)
    assert model.agent_at(0).sender_urns[0]["black"] == 20
    assert (model.sender_policy()[1:] == before[1:]).all()
    assert model.sender_side.memory.shape == club().sender_side.memory.shape


@pytest.mark.parametrize("rule", ["roth_erev", "thompson", "arp", "inventing"])
def test_a_society_that_is_given_a_rule_by_hand_plays_as_one_built_with_it(rule):
    by_hand, built = club(turnover=0.05), club(rule=rule, turnover=0.05)
    by_hand.set_rule(by_hand.nodes, rule)
    for model in by_hand, built:
        model.play(15)
    assert (by_hand.sender_policy() == built.sender_policy()).all()
    assert (by_hand.receiver_policy() == built.receiver_policy()).all()
    np.testing.assert_equal(by_hand.measures(), built.measures())


def test_a_grammars_agents_can_differ_too():
    model = GrammarModel(network="ring", n_agents=4, engine="agents", seed=1)
    model.set_rule(0, "roth_erev", learning_rate=0)
    model.play(10)
    assert (model.tables.spoken_orders.table(0) == 1).all()
    assert len(set(model.order_urn(1).values())) > 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.set_rule(0), "needs a rule"),
        (lambda m: m.set_rule(0, "thomson"), "did you mean thompson"),
        (lambda m: m.set_rule(0, urn_size=3), "unknown parameter of Forgetting"),
        (lambda m: m.set_rule(0, forgetting=2), "forgetting must be"),
        (lambda m: m.set_rule([0, 1], forgetting=[0.1]), "one for each of the 2"),
        (lambda m: m.set_rule([0, 1], forgetting={0: 0.1}), "no value for the node 1"),
        (lambda m: m.set_rule(0, initial_weight=2), "counts only at birth"),
        (lambda m: m.set_rule(0, "innovative"), "takes only the payoffs 0"),
        (lambda m: m.commit(0, (1, 1, 2)), "asks two things of one urn"),
        (lambda m: m.release(0), "none of these agents is committed"),
    ],
)
def test_what_is_refused_changes_nothing(call, message):
    model, twin = (club(rule="forgetting", payoff=2 * np.eye(3)) for _ in range(2))
    with pytest.raises(ValueError, match=message):
        call(model)
    for each in model, twin:
        each.play(2)
    assert_same(model, twin)


def test_a_value_that_no_agent_would_take_is_refused():
    model = club(rule="forgetting")
    model.set_rule(model.nodes, forgetting=0.1)
    with pytest.raises(ValueError, match="its own forgetting"):
        model.forgetting = 0.5


def test_the_committed_stay_whatever_happens_to_the_others():
    model = club(turnover=0.2, mirror=True, imitation="best")
    model.commit([0, 33], NEW)
    before = model.sender_side.memory[[0, 33]], model.receiver_side.memory[[0, 33]]
    model.set_convention(model.nodes, OLD)
    model.play(20)
    model.replace(model.nodes)
    after = model.sender_side.memory[[0, 33]], model.receiver_side.memory[[0, 33]]
    np.testing.assert_equal(after, before)
    assert (model.sender_policy()[0, range(3), NEW] == 1).all()
    assert (model.receiver_policy()[0, NEW, range(3)] == 1).all()
    assert (model.receiver_policy()[0, OLD] == 1 / 3).all()
    with pytest.raises(ValueError, match="release them first"):
        model.replace(0)


def test_the_released_are_speakers_of_their_convention_by_their_own_rule():
    model, taught = club(), club()
    for each in model, taught:
        each.set_rule(1, "roth_erev")
    model.commit([0, 1], NEW)
    assert (model.agent_at(1).committed, model.agent_at(1).rule) == (True, Fixed())
    model.release(model.nodes)
    taught.set_convention([0, 1], NEW)
    for each in model, taught:
        each.play(10)
    assert_same(model, taught)


def test_converted_is_the_share_of_the_others_with_a_committed_convention():
    model = club(first_convention=OLD)
    assert "converted" not in model.measures()
    model.commit([0, 1], NEW)
    model.set_convention(range(2, 10), NEW)
    assert model.measures()["converted"] == 8 / 32
    model.commit(20, OLD)  # the cause is that of most of the committed
    assert model.measures()["converted"] == 8 / 31


def test_the_second_rule_counts_also_where_it_was_given_by_hand():
    model = club(second_rule="forgetting", second_forgetting=0.2)
    model.set_rule(model.nodes, Forgetting(forgetting=0.2))
    model.set_rule(0, Forgetting(forgetting=0.3))
    assert model.measures()["second_agents"] == 33


def test_a_wave_that_happens_to_hit_only_the_committed_passes():
    model = club(committed=0.5)
    before = model.conventions()
    model.replace(model.is_committed)
    assert (model.conventions() == before).all()


def test_the_keywords_place_their_shares():
    model = club(
        first_convention="0, 1, 2",
        committed=0.06,
        committed_placement="hubs",
        second_rule="forgetting",
        second_forgetting=0.3,
        second_share=0.35,
        second_placement="periphery",
    )
    assert [a.node for a in model.agents if a.committed] == [0, 33]
    assert set(model.agents.get("convention")) == {OLD, NEW}
    second = [agent for agent in model.agents if isinstance(agent.rule, Forgetting)]
    assert {agent.node for agent in second} == {n for n, d in model.graph.degree if d <= 2}
    model.second_forgetting = 0.4
    assert (second[0].rule.forgetting, model.measures()["second_agents"]) == (0.4, 12)
    assert_same(NetworkModel(**model.parameters), NetworkModel(**model.parameters))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"committed": 0.01}, "comes to none of the 34"),
        ({"committed": 0.6, "second_rule": "arp"}, "more than all the agents"),
        ({"second_share": 0.2}, "there is no second_rule"),
        ({"second_rule": "arp", "second_urn_size": 3}, "unknown parameter"),
        ({"committed_convention": "1, 2"}, "must list 3 messages"),
        ({"first_convention": OLD, "random_weights": True}, "no effect"),
        ({"rule": "fixed", "mirror": True}, "nothing is learned"),
        ({"rule": "fixed", "random_weights": True}, "Fixed has none"),
    ],
)
def test_keywords_that_make_no_sense_are_refused(keywords, message):
    with pytest.raises(ValueError, match=message):
        club(**keywords)


@dataclass(frozen=True)
class Eager(Rule):
    gain: float = parameter(2.0, "Balls for a success.", 0, 9)

    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += self.gain * reward


def test_own_rules_are_saved_and_a_users_rule_is_asked_for(tmp_path):
    model = club(second_rule="arp", committed=0.1)
    model.set_rule([4, 5], Eager, gain=[3, 4], receiver_gain=1)
    model.set_rule(6, model.rule, urn_size=5)
    model.commit(5, NEW)
    model.play(5)
    model.save(tmp_path / "model")
    with pytest.raises(ValueError, match=r"pass rules=\[Eager\]"):
        load(tmp_path / "model")
    twin = load(tmp_path / "model", rules=[Eager])
    for each in model, twin:
        each.release(each.nodes)
        each.play(5)
    assert twin.agents.get("rule") == model.agents.get("rule")
    assert_same(model, twin)


def test_a_sweep_takes_a_convention_as_one_value():
    grid = {"network": "karate_club", "engine": "agents", "first_convention": OLD}
    table = sweep(NetworkModel, grid | {"committed": [0.1, 0.5]}, rounds=1, workers=1)
    assert table[["committed", "converted"]].to_numpy().tolist() == [[0.1, 0], [0.5, 0]]
