"""Two villages, and a first convention for each group."""

import networkx as nx
import pytest

from signaling_games import NetworkModel

LANGUAGES = [[0, 1, 2], [3, 4, 5]]


@pytest.mark.parametrize("n_bridges", [0, 7, 300])
def test_two_villages_have_their_sizes_and_just_so_many_bridges(n_bridges):
    graph = NetworkModel(
        network="two_villages", n_agents=40, village_share=0.25, n_bridges=n_bridges, seed=1
    ).graph
    group = dict(graph.nodes(data="group"))
    assert list(graph) == list(range(40))
    assert sorted(group.values()) == [0] * 30 + [1] * 10
    assert sum(group[a] != group[b] for a, b in graph.edges) == n_bridges
    assert nx.number_connected_components(graph) == (1 if n_bridges else 2)


@pytest.mark.slow
def test_neither_of_two_equal_villages_is_favoured_by_its_numbers():
    """With the second village numbered last, its language wins every run."""
    wins = 0
    for seed in range(30):
        model = NetworkModel(
            network="two_villages",
            n_agents=60,
            n_bridges=120,
            first_convention=LANGUAGES,
            seed=seed,
        )
        model.play(1000)
        wins += model.regions()[0].convention[0] == 0
    assert 6 <= wins <= 24


def test_the_groups_of_any_graph_take_the_rows_in_their_sorted_order():
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: "south", 1: "north", 2: "south"}, "group")
    model = NetworkModel(network=graph, first_convention=LANGUAGES)
    assert [agent.convention for agent in model.players] == [(3, 4, 5), (0, 1, 2), (3, 4, 5)]


def test_the_committed_speak_neither_villages_language_unless_told_to():
    model = NetworkModel(
        network="two_villages", n_agents=40, first_convention=LANGUAGES, committed=0.1, seed=1
    )
    assert model.conventions()[model.is_committed].tolist() == [[6, 7, 8]] * 4


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"network": "two_villages", "village_share": 0.1}, "gives the second 4"),
        ({"network": "two_villages", "n_bridges": 401}, "at most 400"),
        ({"network": "ring", "n_bridges": 3}, "n_bridges"),
        ({"network": "ring", "first_convention": LANGUAGES}, "needs an attribute 'group'"),
    ],
)
def test_what_makes_no_sense_is_refused(keywords, message):
    with pytest.raises(ValueError, match=message):
        NetworkModel(n_agents=40, **keywords)
