"""Who plays whom: directed links, and partners who are drawn."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import NetworkModel, load, sweep
from signaling_games.agents.turns import Turns, deal
from signaling_games.analysis.region_statistics import agent_table, region_table
from signaling_games.read_only import thawed
from tests.model.helpers import assert_same, club

SURE = {"n_states": 1, "n_messages": 1, "rule": "roth_erev"}  # every play pays 1


def pairs_of(model):
    return sorted((play["senders"][0], play["receiver"]) for play in model.last_plays())


def star(weights):
    return nx.Graph((0, leaf + 1, {"weight": weight}) for leaf, weight in enumerate(weights))


def test_a_directed_link_is_played_one_way_and_joins_a_region_both_ways(tmp_path):
    model = club(network=nx.DiGraph([(0, 1), (1, 0), (2, 1)]))
    model.play(1)
    assert pairs_of(model) == [(0, 1), (1, 0), (2, 1)]
    model.set_convention(model.nodes, (0, 1, 2))
    assert [len(region) for region in model.regions()] == [3]
    assert sorted(model.agent_at(1).neighbors.get("node")) == [0, 2]
    assert model.agent_at(1).partners == {0: 1}
    assert (agent_table(model)["degree"].tolist(), len(region_table(model))) == ([1, 2, 1], 1)

    with pytest.raises(ValueError, match="no link from 1 to 2"):
        model.cut((1, 2))
    model.cut((1, 0))
    model.save(tmp_path / "model")
    twin = load(tmp_path / "model")
    twin.play(1)
    assert pairs_of(twin) == [(0, 1), (2, 1)]
    twin.isolate(1)
    assert not twin.graph.edges


def test_rewiring_a_directed_network_keeps_each_agents_number_of_hosts():
    model = club(network=nx.gnm_random_graph(12, 30, seed=1, directed=True))
    model.rewire(1)
    assert dict(model.graph.out_degree) == dict(model.first_graph.out_degree)
    assert set(model.graph.edges) != set(model.first_graph.edges)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.integers(0, 4), max_size=12), st.integers(1, 3))
def test_dealing_turns_gives_what_sorting_them_does(agents, n_slots):
    agents = np.array(agents, int)
    tables = agents[:, None] * n_slots + np.arange(n_slots)
    dealt = thawed(Turns.taken_by(0 * tables, 5 * n_slots))
    deal(dealt, agents)
    np.testing.assert_equal(vars(dealt), vars(Turns.taken_by(tables, 5 * n_slots)))


@pytest.mark.parametrize(
    ("partners", "chances"), [("random", [1 / 3] * 3), ("weighted", [0.1, 0.2, 0.7])]
)
def test_each_agent_sends_once_to_a_partner_drawn_by_its_chances(partners, chances):
    model, hosts = club(network=star([1, 2, 7]), partners=partners, **SURE), Counter()
    assert list(model.agent_at(0).partners.values()) == pytest.approx(chances)
    for _ in range(1_000):
        model.play(1)
        (_, host), *others = pairs_of(model)
        assert others == [(1, 0), (2, 0), (3, 0)]
        hosts[host] += 1 / 1_000
    assert [hosts[leaf] for leaf in (1, 2, 3)] == pytest.approx(chances, abs=0.06)


def test_exact_measures_weigh_each_play_by_its_chance():
    model = club(network=star([1, 3]), partners="weighted", n_states=2, n_messages=2)
    model.set_convention([0, 2], (0, 1))
    model.set_convention(1, (1, 0))
    assert model.measures()["expected_success"] == pytest.approx((3 / 4 + 0 + 1) / 3)
    assert model.local_success() == pytest.approx([(3 / 4 + 1) / 3, 0, 1])
    model.graph[0][1]["weight"] = 9
    assert model.measures()["expected_success"] == pytest.approx((1 / 4 + 0 + 1) / 3)


@pytest.mark.parametrize("hosts_reinforce", [False, True])
def test_an_urn_of_partners_follows_its_formula(hosts_reinforce):
    model = club(
        network=nx.complete_graph(4),
        partners="learned",
        partner_forgetting=0.25,
        hosts_reinforce=hosts_reinforce,
        rule="roth_erev",
        payoff=[[2, 0], [0.5, 1]],
    )
    balls = 1 - np.eye(4)
    for _ in range(20):
        model.play(1)
        for play in model.last_plays():
            ends = play["senders"][0], play["receiver"]
            for agent, partner in [ends, ends[::-1]][: 1 + hosts_reinforce]:
                balls[agent] *= 0.75
                balls[agent, partner] += play["reward"]
    expected = balls / balls.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(model.partner_chances().toarray(), expected)


def test_learned_partners_outlast_a_switch_a_new_link_and_a_file_but_not_a_birth(tmp_path):
    model = club(network=nx.path_graph(4), partners="learned", **SURE)
    model.play(8)
    learned = model.agent_at(1).partners
    model.partners = "all"
    model.link((0, 2))
    model.save(tmp_path / "model")
    twin = load(tmp_path / "model")
    twin.partners = "learned"
    assert twin.agent_at(1).partners == learned != {0: 0.5, 2: 0.5}
    assert twin.agent_at(0).partners == {1: 0.9, 2: 0.1}
    twin.replace(0)
    assert twin.agent_at(0).partners == {1: 0.5, 2: 0.5}


def test_an_agent_without_a_host_sends_to_nobody():
    graph = nx.DiGraph([(0, 1)])
    graph.add_node(2)
    model = club(network=graph, partners="learned", hosts_reinforce=True, mirror=True)
    model.play(2)
    assert pairs_of(model) == [(0, 1)]
    model.cut((0, 1))
    model.play(2)
    assert pairs_of(model) == []


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"partners": "weighted", "network": "ring"}, "whose links have a weight"),
        ({"partners": "weighted", "network": star([1, -2])}, "from 0 to 2 has -2"),
        ({"partners": "weighted", "network": star([1, "high"])}, "has 'high'"),
        ({"partners": "random", "team": True, "n_slots": 2}, "a team is made of all"),
        ({"partners": "learned", "rule": "arp", "cost": 0.5}, "rewards of 0 or more"),
        ({"partners": "random", "hosts_reinforce": True}, "only to learned partners"),
        (
            {"partners": "random", "stages": [s for s in club().stages if s.__name__ != "meet"]},
            "needs the stage meet",
        ),
    ],
)
def test_what_makes_no_sense_is_refused(keywords, message):
    with pytest.raises(ValueError, match=message):
        club(**keywords)


def test_a_refused_switch_leaves_the_run_as_it_was():
    model, twin = (club(network=star([1, -2])) for _ in range(2))
    with pytest.raises(ValueError, match="weights above 0"):
        model.partners = "weighted"
    for each in model, twin:
        each.play(3)
    assert_same(model, twin)


def test_a_sweep_tells_networks_apart_by_their_weights_and_directions():
    graphs = [star([1, 2]), star([2, 1]), nx.DiGraph(star([1, 2]))]
    grid = {"network": graphs, "partners": "weighted", "engine": "agents"}
    assert sweep(NetworkModel, grid, rounds=1, workers=1)["network"].nunique() == 3


def chances_after_visits(hosts_reinforce):
    keywords = {"network": "complete", "n_agents": 10, "partners": "learned", **SURE}
    models = [NetworkModel(**keywords, hosts_reinforce=hosts_reinforce, seed=s) for s in range(200)]
    for model in models:
        model.play(2_000)
    chances = np.array([model.partner_chances().toarray() for model in models])
    agent, partner = np.nonzero(1 - np.eye(10))
    return chances[:, agent, partner].ravel(), chances[:, partner, agent].ravel()


@pytest.mark.slow
def test_visits_that_always_pay_give_a_uniform_dirichlet_or_mutual_friends():
    there, back = chances_after_visits(hosts_reinforce=False)
    assert there.var() == pytest.approx(8 / 810, rel=0.05)
    assert abs(np.corrcoef(there, back)[0, 1]) < 0.04
    assert np.corrcoef(*chances_after_visits(hosts_reinforce=True))[0, 1] > 0.99
