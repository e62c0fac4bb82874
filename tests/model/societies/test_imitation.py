"""Imitation, and the agents who never learn."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest

from signaling_games import NetworkAgent, NetworkModel
from tests.model.helpers import club

FIXED = {"rule": "fixed", "n_states": 2, "n_messages": 2}
A, B = (0, 1), (1, 0)


def society(graph, conventions, **keywords):
    model = club(network=graph, **FIXED | keywords)
    for node, convention in enumerate(conventions):
        model.set_convention(node, convention)
    return model


def test_a_fixed_agent_draws_its_pure_maps_evenly_and_keeps_them():
    model = club(network=nx.empty_graph(3_200), **FIXED)
    maps = np.hstack([model.sender_policy()[:, :, 1], model.receiver_policy()[:, :, 1]])
    counts = Counter(map(tuple, maps.tolist()))
    assert len(counts) == 16
    assert all(abs(count - 200) < 4 * 200**0.5 for count in counts.values())

    model = club(rule="fixed")
    before = model.sender_policy(), model.receiver_policy()
    model.play(5)
    np.testing.assert_equal((model.sender_policy(), model.receiver_policy()), before)
    model.replace(model.nodes)
    assert set(model.sender_policy().ravel()) == {0, 1}
    assert (model.sender_policy() != before[0]).any()


def test_all_at_once_copy_a_neighbour_who_did_strictly_better():
    model = society(nx.path_graph(5), [A, A, B, A, B], imitation="best")
    assert model.local_payoff().tolist() == [1, 0.5, 0, 0, 0]
    model.play(1)
    assert model.agents.get("convention") == [A, A, A, A, B]


def test_the_score_is_the_payoff_after_costs():
    model = society(nx.path_graph(2), [A, A], payoff=[[4, 0], [0, 2]], cost=[0, 1])
    assert model.local_payoff().tolist() == [(4 + 2 - 1) / 2] * 2


def test_a_tie_among_the_best_is_broken_at_random():
    x, y, z = (0, 1), (2, 3), (4, 5)
    copied = Counter()
    for seed in range(60):
        model = society(nx.path_graph(5), [x, x, z, y, y], n_messages=6, seed=seed)
        model.imitation = "best"
        model.play(1)
        copied[model.agent_at(2).convention] += 1
    assert copied.keys() == {x, y}
    assert min(copied.values()) >= 15


def test_in_proportion_an_agent_copies_by_its_neighbours_lead():
    graph = nx.disjoint_union_all([nx.path_graph(3)] * 800)
    model = club(network=graph, **FIXED, payoff=3 * np.eye(2), imitation="proportional")
    model.set_convention(model.nodes, A)
    model.set_convention(model.nodes[2::3], B)  # it scores 0, and its one neighbour half the range
    model.play(1)
    conventions = model.agents.get("convention")
    assert conventions[2::3].count(A) == pytest.approx(400, abs=4 * 200**0.5)
    assert set(conventions[0::3] + conventions[1::3]) == {A}


def test_an_imitator_takes_the_rule_too_but_not_a_commitment():
    model = club(network=nx.path_graph(3), rule="roth_erev", imitation="best")
    model.set_rule(1, "eight_rooks")
    model.set_convention([0, 1], (0, 1, 2))
    model.set_convention(2, (1, 2, 0))
    rooks = model.agent_at(1).rule
    model.play(1)
    assert model.agent_at(2).rule == rooks

    model = club(network=nx.path_graph(3), imitation="best")
    model.commit([0, 1], (3, 4, 5))
    model.play(1)
    agent = model.agent_at(2)
    assert (agent.convention, agent.committed, agent.rule) == ((3, 4, 5), False, model.rule)


def test_imitation_without_exact_payoffs_is_refused():
    class Mute(NetworkAgent):
        def choose_message(self, state, slot):
            return 0

    with pytest.raises(ValueError, match="imitation goes by exact payoffs"):
        club(agent_class=Mute, imitation="best")


@pytest.mark.parametrize("n_agents", [9, 20])
def test_the_moore_lattice_has_the_eight_cells_around_each(n_agents):
    graph = club(network="moore_lattice", n_agents=n_agents).graph
    rows = graph.graph["rows"]
    columns = n_agents // rows
    around = {r % rows * columns + c % columns for r in (-1, 0, 1) for c in (-1, 0, 1)}
    assert set(graph[0]) == around - {0}
    assert {degree for _, degree in graph.degree} == {8}


@pytest.mark.slow
def test_on_a_torus_everyone_comes_to_signal_and_both_systems_survive():
    for seed in range(3):
        keywords = {"network": "moore_lattice", "n_agents": 10_000, "imitation": "best"}
        model = NetworkModel(**keywords, **FIXED, seed=seed)
        model.play(30)
        assert [model.measures()[name] for name in ("learners", "conventions")] == [10_000, 2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keywords", "least_signaling", "least_systems"),
    [
        ({"network": "moore_lattice", "n_agents": 10_000, "n_states": 3, "n_messages": 3}, 1, 3),
        ({"network": "moore_lattice", "n_agents": 10_000, "state_probs": (0.9, 0.1)}, 0.98, 2),
        ({"network": "watts_strogatz", "n_agents": 1000, "n_links": 4, "rewire_prob": 0}, 1, 2),
        ({"network": "watts_strogatz", "n_agents": 1000, "n_links": 4, "rewire_prob": 1}, 1, 2),
    ],
)
def test_so_it_is_in_other_games_and_networks(keywords, least_signaling, least_systems):
    model = NetworkModel(**FIXED | keywords, imitation="best", seed=0)
    model.play(60)
    assert model.measures()["learners"] >= least_signaling * model.n_agents
    assert model.measures()["conventions"] >= least_systems
