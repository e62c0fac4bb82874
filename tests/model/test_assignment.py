"""What is assigned to a model, a rule or an agent takes effect or raises."""

import random
from dataclasses import dataclass

import mesa
import numpy as np
import pytest

from signaling_games import RULES, GrammarModel, LewisModel, NetworkModel, Rule, parameter
from signaling_games.learning_rules import RothErev
from tests.model.helpers import assert_same, club, success_after


def test_assigning_a_rules_parameter_is_setting_it():
    model = LewisModel(seed=1, engine="agents")
    model.learning_rate = 0
    assert success_after(model, 200) == 0.5
    model.receiver_learning_rate = 2
    assert (model.rule.learning_rate, model.receiver_rule.learning_rate) == (0, 2)
    assert model.parameters["receiver_learning_rate"] == model.receiver_learning_rate == 2


@pytest.mark.parametrize(
    "assignment",
    [
        "model.n_states = 5",
        "model.n_agents = 50",
        "model.rule = 'thompson'",
        "model.seed = 2",
        "model.round = 7",
        "model.turnover = 2",
        "model.turnovr = 0.1",
        "model.learning_rate = 0",  # another rule's
        "model.graph = model.graph.copy()",
        "model.graph.add_edge(0, 34)",
        "model.nodes.append(34)",
        "model.players.pop()",
        "model.links[0] = 99",
        "model.game.prior[0] = 1",
        "model.game.cue = None",
        "model.plays.senders[0] = 99",
        "model.sender_turns.table[0] = 99",
        "model.sender_side = model.receiver_side",
        "model.sender_side.memory = np.zeros((2, 1, 3, 10))",
        "model.settings.turnover = 0.5",
        "model.rule.punishment = 3",
        "agent.punishment = 3",
        "agent.index = 99",
        "agent.node = 5",
        "agent.region = 0",
        "agent.sender_urns = {}",
        "agent.sender_urns[0][0] = -1",
        "agent.sender_urns[0][0] = float('nan')",
        "agent.sender_urns[0][99] = 1",
        "agent.cell = model.agent_at(1).cell",
        "model.grid.add_connection(model.grid[0], model.grid[9])",
        "type(agent)(model, 0, 0)",
    ],
)
def test_what_cannot_take_effect_raises_and_changes_nothing(assignment):
    model, twin = club(), club()
    with pytest.raises(Exception) as caught:
        exec(assignment, {"model": model, "agent": model.agent_at(0), "np": np})
    assert caught.type not in (NameError, SyntaxError)
    model.play(3)
    twin.play(3)
    assert_same(model, twin)


@pytest.mark.slow
def test_indices_written_between_rounds_never_reach_compiled_code():
    model, twin = club(engine="fast", mirror=True), club(mirror=True)
    for indices, _ in model.index_limits:
        indices[:] = 10**9
    model.play(3)
    twin.play(3)
    assert_same(model, twin)


def test_a_removed_agent_stops_the_model():
    model = club()
    model.agent_at(3).remove()
    with pytest.raises(ValueError, match="an agent was removed"):
        model.play(1)


@pytest.mark.parametrize(
    ("kind", "keywords", "name"),
    [
        (NetworkModel, {"network": "ring", "n_links": 4}, "n_links"),
        (NetworkModel, {"network": "barabasi_albert", "triangle_prob": 0.1}, "triangle_prob"),
        (NetworkModel, {"rewire_prob": 0.5}, "rewire_prob"),
        (NetworkModel, {"network": "karate_club", "n_agents": 20}, "n_agents"),
        (GrammarModel, {"n_links": 4}, "n_links"),
        (GrammarModel, {"rule": "thompson", "extinction": True}, "extinction"),
        (LewisModel, {"urn_size": 5}, "urn_size"),
    ],
)
def test_a_parameter_without_effect_is_refused(kind, keywords, name):
    with pytest.raises(ValueError, match=name):
        kind(**keywords)


class WithConstructor(Rule):
    def __init__(self, learning_rate=1.0):
        self.learning_rate = learning_rate

    learn = RothErev.learn


class Still(RothErev):
    learning_rate = 0.0


@dataclass(frozen=True)
class Leaky(RothErev):
    noise: float = parameter(0.2, "The share of a reward that is lost.", 0, 1)


@dataclass(frozen=True)
class Boastful(RothErev):
    def measures(self, memories):
        return {"success": 1.0}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (WithConstructor(0.0), "learning_rate would be lost"),
        (Still, "learning_rate would be lost"),
        (Leaky, "noise has the name of one of the model's parameters"),
        (Boastful, "success has the name of one of the model's measures"),
    ],
)
def test_a_rule_whose_values_or_names_would_be_lost_is_refused(rule, message):
    with pytest.raises(ValueError, match=message):
        LewisModel(rule=rule)


def jolt():
    return np.random.random()  # noqa: NPY002


class Unseeded(RothErev):
    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += reward * jolt()


def test_draws_that_the_seed_does_not_govern_are_refused():
    def shuffle(model):
        random.shuffle(model.plays.state)

    def seeded(model):
        model.sender_side.memory[0] += np.float64(model.rng.random() + model.random.random())

    with pytest.raises(ValueError, match=r"jolt calls random .* would ignore the seed"):
        LewisModel(rule=Unseeded)
    with pytest.raises(ValueError, match="shuffle calls shuffle"):
        LewisModel.stages.after("nature", shuffle)
    assert LewisModel.stages.after("nature", seeded).names[1] == "seeded"


def test_collected_urns_are_those_of_their_own_step():
    model, collector = club(), mesa.DataCollector(agent_reporters={"urns": "sender_urns"})
    collector.collect(model)
    model.play(5)
    assert model.agent_at(0).sender_urns[0]["black"] < 20
    assert collector.get_agent_vars_dataframe()["urns"].iloc[0][0]["black"] == 20


def test_what_was_read_or_given_is_not_shared_with_the_model():
    probs = [0.5, 0.5]
    model = LewisModel(state_probs=probs, seed=1, engine="agents")
    read = [model.sender_policy(), model.measures(), model.parameters, model.senders[0].sender_urns]
    before = repr(read)
    probs[0] = 9
    model.play(20)
    assert repr(read) == before
    assert model.parameters["state_probs"] == [0.5, 0.5]


@pytest.mark.parametrize("rule", RULES)
def test_a_taught_convention_is_spoken_under_every_rule(rule):
    model = club(rule=rule)
    model.set_convention(model.nodes, (4, 0, 7))
    assert {agent.convention for agent in model.agents} == {(4, 0, 7)}
    assert model.measures()["expected_success"] > 0.8  # some rules go on exploring
