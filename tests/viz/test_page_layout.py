import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex
from scipy.spatial.distance import pdist

from signaling_games import NetworkModel
from signaling_games.viz.layout import layout
from signaling_games.viz.society_figure import REGION_COLOURS, UNDECIDED, plot_society

ODD = nx.Graph([("a", (1, 2)), ((1, 2), 3.5), (frozenset([1]), "b")])
ODD.add_nodes_from(["alone", 0])
GRAPHS = {
    "odd names": ODD,
    "no links": nx.empty_graph(30),
    "many parts": nx.Graph((2 * i, 2 * i + 1) for i in range(200)),
    "large star": nx.star_graph(600),
    "holme_kim": nx.powerlaw_cluster_graph(500, 2, 0.8, seed=1),
}


@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
def test_agents_keep_apart_and_their_names_do_not_matter(graph):
    places = layout(graph)
    assert places.shape == (len(graph), 2)
    assert pdist(places).min() > 0.9
    assert np.array_equal(places, layout(nx.relabel_nodes(graph, lambda node: f"x{node}")))


def test_communities_lie_apart():
    places = layout(nx.ring_of_cliques(6, 10)).reshape(6, 10, 2)
    nearest = np.linalg.norm(places[:, :, None] - places.mean(axis=1), axis=3).argmin(axis=2)
    assert (nearest == np.arange(6)[:, None]).all()


@pytest.mark.parametrize(("network", "wrapping"), [("ring", 0), ("lattice", 5 + 6)])
def test_neighbours_in_a_ring_or_a_lattice_are_one_step_apart(network, wrapping):
    model = NetworkModel(network=network, n_agents=30)
    lengths = np.linalg.norm(np.subtract(*layout(model.graph)[model.links.T]), axis=1)
    assert (abs(lengths - 1) > 0.01).sum() == wrapping
    assert len(plot_society(model).collections[0].get_segments()) == len(lengths) - wrapping


def test_the_figure_colours_regions_from_the_largest_down():
    model = NetworkModel(network=nx.path_graph(6))
    model.set_convention([0, 1], [0, 1, 2])
    model.set_convention([3, 4, 5], [0, 1, 2])
    colours = list(map(to_hex, plot_society(model).collections[1].get_facecolor()))
    assert colours == [REGION_COLOURS[1]] * 2 + [UNDECIDED] + [REGION_COLOURS[0]] * 3
