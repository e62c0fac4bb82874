"""The region tables, the controls for size and the null models."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from signaling_games import NetworkModel
from signaling_games.analysis import region_statistics as statistics
from signaling_games.analysis.acquisitions import Acquisition
from signaling_games.analysis.hubs import grown_regions, hub_correlations, size_correlation
from signaling_games.analysis.structure import (
    expected_structure,
    rank_for_size,
    structure,
    structure_table,
)
from signaling_games.model import Region
from signaling_games.viz import region_figures as plots


@pytest.fixture(scope="module")
def model():
    """A triangle with a tail (abc, d), a pair (e, f), a loner (g) and a newborn (h)."""
    graph = nx.Graph(map(tuple, ["ab", "bc", "ac", "cd", "de", "ce", "ef", "fg", "gh"]))
    model = NetworkModel(network=graph, engine="agents", seed=0)
    model.set_convention(list("abcd"), (0, 1, 2))
    model.set_convention(list("ef"), (0, 1, 3))
    model.set_convention("g", (1, 0, 3))
    return model


def test_region_table(model):
    table = statistics.region_table(model)
    assert table["size"].tolist() == [4, 2, 1]
    assert table["convention"].tolist() == [(0, 1, 2), (0, 1, 3), (1, 0, 3)]
    assert table["transitivity"].tolist() == approx([3 / 5, np.nan, np.nan], nan_ok=True)
    assert table["clustering"][0] == approx((1 + 1 + 1 / 3 + 0) / 4)
    assert table["success_inside"].tolist() == approx([1, 1, np.nan], nan_ok=True)
    assert table["success_across"].tolist() == approx([7 / 9, (2 * 7 / 9 + 1 / 3) / 3, 1 / 3])


def test_border_table(model):
    # An unknown message is a blind guess, and a swapped one is always wrong.
    expected = [[0, 1, 2, 1, (1 + 1 + 1 / 3) / 3], [1, 2, 1, 2, (0 + 0 + 1) / 3]]
    assert statistics.border_table(model).to_numpy() == approx(np.array(expected))


def test_agent_table(model):
    table = statistics.agent_table(model).set_index("node")
    assert table["network_centrality"].to_dict() == approx(nx.degree_centrality(model.graph))
    inside = nx.degree_centrality(model.graph.subgraph("abcd")) | {"e": 1, "f": 1}
    assert table["region_centrality"].dropna().to_dict() == approx(inside)
    assert table["region_size"].tolist() == [4, 4, 4, 4, 2, 2, 1, 0]
    assert table["clustering"]["c"] == approx(2 / 6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.path_graph(4)])
def test_a_society_without_learners_gives_empty_tables_and_figures(graph):
    model = NetworkModel(network=graph, engine="agents", seed=0)
    regions, agents = statistics.region_table(model), statistics.agent_table(model)
    assert regions.empty and statistics.border_table(model).empty
    assert np.isnan(size_correlation(agents, "network_centrality"))
    assert hub_correlations(model.region_labels(), model.links, 2)["observed"].isna().all()
    assert not plots.plot_size_histogram(regions["size"]).patches
    assert not len(
        plots.plot_acquisitions(statistics.acquisition_table([])).collections[0].get_offsets()
    )


def test_size_histogram():
    table = statistics.size_histogram([1, 49, 50, 150])
    assert table.to_numpy().tolist() == [[1, 49, 2], [50, 99, 1], [100, 149, 0], [150, 199, 1]]
    assert statistics.size_histogram([1, 1, 2], 1).to_numpy().tolist() == [[1, 1, 2], [2, 2, 1]]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.permutations(range(14)), st.integers(6, 14))
def test_structure_is_that_of_networkx(seed, order, size):
    graph = nx.gnp_random_graph(14, 0.5, seed)
    part = graph.subgraph(order[:size])
    expected = nx.transitivity(part), nx.average_clustering(part)
    assert np.nan_to_num(structure(graph, order[:size])) == approx(expected)


def test_expected_structure_of_a_triangle_with_a_tail():
    # The first three are the triangle: from its two outer corners with chance 3/4, from the
    # third corner with chance 1/3, and never from the tail.
    expected = expected_structure(nx.lollipop_graph(3, 1), 5, samples=5000)
    assert expected[3] == approx([(2 * 3 / 4 + 1 / 3) / 4] * 2, abs=0.02)
    assert expected[4] == approx([3 / 5, 7 / 12])
    assert np.isnan(expected[[0, 1, 2, 5]]).all()


def test_normalising_divides_by_what_is_expected():
    assert structure_table(nx.lollipop_graph(3, 1), [range(4)])["normalised_transitivity"][
        0
    ] == approx(1)
    assert structure_table(nx.path_graph(5), [range(3)])["normalised_transitivity"].isna().all()


def test_a_rank_removes_size_and_keeps_a_real_effect():
    rng = np.random.default_rng(0)
    known, sizes = rng.integers(5, 100, 20_000), np.repeat([6, 80], 1000)

    def values(sizes, lift=0):
        return (1 + lift + rng.normal(0, 0.2, len(sizes))) / np.sqrt(sizes)

    for lift, rank in (0, 0.5), (0.2, 0.76):  # the normal distribution at 1 / sqrt(2)
        ranks = rank_for_size(sizes, values(sizes, lift), known, values(known))
        assert ranks.reshape(2, -1).mean(axis=1) == approx([rank, rank], abs=0.04)


def test_a_rank_counts_ties_half_and_needs_peers():
    sizes, values = np.array([5, 5, 9]), np.array([1, np.nan, 1])
    ranks = rank_for_size(sizes, values, np.full(5, 5), np.array([0, 1, 1, 2, 2.0]))
    assert ranks == approx([0.4, np.nan, np.nan], nan_ok=True)


def test_acquisition_table_measures_each_event_on_its_own_network():
    def event(round, graph):
        parties = {0, 1, 2}, {3, 4, 5, 6}, {3, 4, 5}
        conventions = (0, 1), (2, 3), (0, 1)
        return Acquisition(round, round, *map(Region, map(frozenset, parties), conventions), graph)

    full, thin = nx.complete_graph(7), nx.path_graph(7)
    table = statistics.acquisition_table([event(1, full), event(2, thin), event(3, full)], 5)
    assert table["round"].tolist() == [1, 2, 3] and set(table["difference"]) == {2}
    assert table["territory_transitivity"].tolist() == [1, 0, 1]
    assert table.filter(like="_size").iloc[1].tolist() == [3, 4, 3]


def test_top_agents_are_taken_from_each_run_apart():
    agents = pd.DataFrame(
        {"run": [0, 0, 1, 1, 1, 2, 2], "region": 0, "region_size": [2, 2, 3, 3, 3, 5, 5]}
    ).assign(network_centrality=[0.1, 0.2, 0.3, 0.1, 0, 0.5, 0])
    assert size_correlation(agents, "network_centrality", "top") == approx(1)
    with pytest.raises(ValueError, match="all, top"):
        size_correlation(agents, "network_centrality", "best")


def test_grown_regions_are_connected_and_fill_the_network():
    graph = nx.powerlaw_cluster_graph(100, 2, 0.8, 1)
    labels = grown_regions(100, np.array(graph.edges), 12, np.random.default_rng(0))
    assert set(labels) == set(range(12))
    assert all(nx.is_connected(graph.subgraph(np.flatnonzero(labels == n))) for n in range(12))


def test_the_null_models_are_rejected_where_hubs_do_live_in_small_regions():
    graph = nx.barabasi_albert_graph(300, 3, 1)
    labels = np.zeros(300, int)
    for hub in range(15):  # the oldest agents, in twos
        labels[[hub, hub + 15]] = hub + 1
    table = hub_correlations(labels, np.array(graph.edges), 30).set_index(["centrality", "agents"])
    observed, shuffled, grown = table.loc["network_centrality", "all"]
    assert observed < -0.6 and abs(shuffled) < 0.05 and grown > 0
