"""Networks, extinction, mirroring, regions and experiments by hand."""

import math

import networkx as nx
import numpy as np
import pytest

from signaling_games import NetworkModel
from signaling_games.networks.generators import NETWORKS

A, B = (0, 1, 2), (0, 1, 5)


def society(graph, **parameters):
    return NetworkModel(network=graph, seed=1, **parameters)


@pytest.mark.slow
@pytest.mark.parametrize("name", NETWORKS)
def test_each_link_is_played_once_in_each_direction(name):
    model = NetworkModel(network=name, seed=1)
    model.play(1)
    nodes = model.nodes
    played = [(nodes[play["senders"][0]], nodes[play["receiver"]]) for play in model.last_plays()]
    assert sorted(played) == sorted(model.graph.to_directed().edges)


@pytest.mark.parametrize(("name", "degree"), [("lattice", 4), ("ring", 2), ("complete", 29)])
def test_regular_networks(name, degree):
    assert {d for _, d in NetworkModel(network=name, n_agents=30).graph.degree} == {degree}


def test_any_graph_becomes_a_simple_one_of_the_models_own():
    graph = nx.MultiDiGraph([("a", (1, 2)), ((1, 2), "a"), ("a", "a"), (7, "a"), (7, "a")])
    graph.add_node("alone")
    model = society(graph, mirror=True)
    model.play(2_000)
    assert (model.nodes, len(model.links), len(graph.edges)) == (list(graph), 2, 5)
    assert [region.members for region in model.regions()] == [{"a", (1, 2), 7}]
    assert math.isnan(model.local_success()[3])
    with pytest.raises(nx.NetworkXError, match="Frozen"):
        model.graph.add_edge(7, "alone")


@pytest.mark.filterwarnings("error")
def test_a_graph_without_links_has_no_success():
    model = society(nx.empty_graph(3))
    model.step()
    assert (model.round, model.regions()) == (100, [])
    assert math.isnan(model.measures()["expected_success"])


@pytest.mark.parametrize("engine", ["fast", "agents"])
@pytest.mark.parametrize("extinction", [True, False])
def test_extinction_resets_only_the_messages_that_no_sender_urn_holds(engine, extinction):
    model = society(nx.empty_graph(1), engine=engine, extinction=extinction)
    agent = model.agent_at(0)
    agent.sender_urns[2] = {4: 0.001, "black": 19.999}
    agent.receiver_urns[4] = agent.receiver_urns[5] = {0: 20}
    model.play(1)
    assert list(agent.receiver_urns[4].values()) == [20, 0, 0]
    assert list(agent.receiver_urns[5].values()) == ([20 / 3] * 3 if extinction else [20, 0, 0])


def test_mirroring_teaches_each_player_its_other_role():
    model = society(nx.complete_graph(6), rule="roth_erev", mirror=True, engine="agents", noise=0.3)
    model.play(1)
    sent, acted = np.ones((6, 3, 9)), np.ones((6, 9, 3))
    for play in model.last_plays():
        [sender], receiver, reward = play["senders"], play["receiver"], play["reward"]
        sent[sender, play["state"], play["sent"]] += reward
        acted[receiver, play["heard"], play["act"]] += reward
        acted[sender, play["sent"], play["state"]] += reward
        sent[receiver, play["act"], play["heard"]] += reward
    assert sent.max() > 1
    assert np.array_equal(model.sender_side.memory[:, 0], sent)
    assert np.array_equal(model.receiver_side.memory[:, 0], acted)


def test_turnover_replaces_agents_at_its_rate():
    model = society(nx.empty_graph(4_000), turnover=0.1)
    model.set_convention(model.nodes, A)
    model.play(5)
    survivors = model.measures()["learners"] / 4_000
    assert survivors == pytest.approx(0.9**5, abs=4 * 0.5 / 4_000**0.5)


def test_regions_are_connected_learners_with_one_convention():
    model = society(nx.path_graph(8))
    model.set_convention([0, 1, 3, 4, 5], A)
    model.set_convention(6, B)
    found = [(set(region.members), region.convention) for region in model.regions()]
    assert found == [({3, 4, 5}, A), ({0, 1}, A), ({6}, B)]
    assert model.region_labels().tolist() == [1, 1, -1, 0, 0, 0, 2, -1]
    measures = model.measures()
    names = "learners", "conventions", "regions", "largest_region", "innovation"
    assert [measures[name] for name in names] == [6, 2, 3, 3, 2 * 60 / 8]
    across = 2 / 3 + 1 / 3 * 1 / 3  # two messages are shared, and the third is guessed at
    assert model.local_success()[[4, 5]] == pytest.approx([1, (1 + across) / 2])


@pytest.mark.parametrize(
    ("role", "cue", "urn"),
    [
        ("sender_urns", 2, {2: 10, 3: 10}),  # a tie
        ("sender_urns", 2, {1: 20}),  # one message for two states
        ("receiver_urns", 2, {0: 11, 2: 9}),  # misreads its own message
        ("receiver_urns", 0, {0: 10, 1: 10}),
    ],
)
def test_who_is_no_learner(role, cue, urn):
    model = society(nx.path_graph(2))
    model.set_convention([0, 1], A)
    getattr(model.agent_at(0), role)[cue] = urn
    assert model.conventions().tolist() == [[-1] * 3, list(A)]


def test_experiments_by_hand():
    model = society(nx.cycle_graph(10))
    model.set_convention(range(5), A)
    model.set_convention(range(5, 10), B)
    model.isolate(model.regions()[0])
    model.play(10)
    assert (len(model.links), model.measures()["success"]) == (8, 1)
    model.replace(2)
    assert model.agent_at(2).sender_urns[0]["black"] == 20
    model.link([(1, 3)])
    model.cut([(7, 8)])
    assert [len(region) for region in model.regions()] == [4, 3, 2]
    before = {frozenset(link) for link in model.graph.edges}
    model.rewire(0.5)
    after = {frozenset(link) for link in model.graph.edges}
    assert len(after) == 8 and 1 <= len(before - after) <= 4


@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("set_convention", ([0, 9], A), "no node 9"),
        ("set_convention", (0, (0, 0, 1)), "two things of one urn"),
        ("set_convention", (0, (0, 1, 9)), "from 0 to 8"),
        ("cut", ([(0, 1), (0, 2)],), "no link between 0 and 2"),
        ("link", ([(0, 0)],), "itself"),
        ("rewire", (2,), "share must be"),
    ],
)
def test_a_bad_experiment_changes_nothing(operation, arguments, message):
    model = society(nx.path_graph(3))
    with pytest.raises(ValueError, match=message):
        getattr(model, operation)(*arguments)
    assert (model.measures()["innovation"], len(model.graph.edges)) == (60, 2)
