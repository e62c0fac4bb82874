import networkx as nx
import numpy as np
import pytest

from signaling_games import GrammarModel, LewisModel, NetworkModel, export_society, read_network
from signaling_games.viz.society_figure import plot_society

READERS = {"graphml": nx.read_graphml, "gexf": nx.read_gexf}


@pytest.fixture(params=READERS)
def exported(request, tmp_path):
    def export(model):
        path = tmp_path / f"society.{request.param.upper()}"
        export_society(model, path)
        assert read_network(path).number_of_edges() == len(model.links)
        return READERS[request.param](path)

    return export


def test_each_agent_has_its_name_convention_and_region(exported):
    model = NetworkModel(network=nx.path_graph("abcdef"), seed=0)
    model.set_convention(["a", "b"], [0, 1, 2])
    model.set_convention(["d", "e", "f"], [8, 4, 0])
    graph = exported(model)
    found = {
        data["name"]: (data["convention"], data["region"], data["region_size"])
        for data in graph.nodes.values()
    }
    assert found == {
        **dict.fromkeys("ab", ("0 1 2", 1, 2)),
        "c": ("none", -1, 0),
        **dict.fromkeys("def", ("8 4 0", 0, 3)),
    }
    assert nx.utils.edges_equal(graph.edges, model.graph.edges)


def test_gephi_gets_the_colours_places_and_sizes_of_the_figure(exported):
    model = NetworkModel(network="karate_club", seed=0)
    model.set_convention([0, 1, 2], [0, 1, 2])
    model.set_convention([32, 33], [8, 4, 0])
    looks = [
        data["viz"]["color"] | data["viz"]["position"] | data["viz"] if "viz" in data else data
        for data in exported(model).nodes.values()
    ]
    table = np.array([[look[key] for key in (*"rgbxy", "size")] for look in looks])
    dots = plot_society(model).collections[1]
    assert len({tuple(row) for row in table[:, :3]}) == 3
    np.testing.assert_allclose(table[:, :3] / 255, dots.get_facecolor()[:, :3])
    np.testing.assert_allclose(table[:, 3:5] / [25, -25], dots.get_offsets(), atol=1e-3)
    np.testing.assert_allclose(table[:, 5] / 25, dots.get_widths() / 2, atol=1e-3)


def test_awkward_names_stay_separate_agents(exported):
    nodes = [1, "1", "1 (2)", (0, 1), '<a href="x">&', "李", "bell\x07", frozenset([2])]
    graph = exported(NetworkModel(network=nx.cycle_graph(nodes), seed=0))
    names = [data["name"] for data in graph.nodes.values()]
    assert names == [str(node).replace("\x07", "\ufffd") for node in nodes]
    assert nx.is_isomorphic(graph, nx.cycle_graph(len(nodes)))


def test_attributes_of_any_kind_come_along(exported):
    given = nx.path_graph(2)
    given.graph["notes"] = {"a": [1]}
    given.nodes[0].update({"region": "north", "age": np.int64(3), "x": 1, "mixed": 1, 7: True})
    given.nodes[1].update({"viz": [1, 2], "age": None, "x": 0.5, "mixed": "b"})
    given.edges[0, 1].update(weight="heavy", since=1999)
    graph = exported(NetworkModel(network=given, seed=0))
    first, second = graph.nodes.values()
    assert (first["given_region"], first["region"], first["age"]) == ("north", -1, 3)
    assert (first["7"], first["x"], second["x"], first["mixed"]) == (True, 1.0, 0.5, "1")
    assert (second["given_viz"], "age" in second) == ("[1, 2]", False)
    assert graph.edges["0", "1"].items() >= {"given_weight": "heavy", "since": 1999}.items()


def test_a_grammar_is_written_as_its_order_and_words(exported):
    model = GrammarModel(regions_by="language", engine="agents", seed=0)
    model.play(1000)
    chances = model.order_urn(0)
    words = [max(chances, key=chances.get), *(word for word, _ in model.lexicon(0).values())]
    assert exported(model).nodes["0"]["convention"] == " ".join(words)


def test_refusals_leave_no_file(tmp_path):
    with pytest.raises(ValueError, match=r"\.graphml or \.gexf"):
        export_society(NetworkModel(n_agents=10), tmp_path / "a.csv")
    with pytest.raises(ValueError, match="has no network"):
        export_society(LewisModel(), tmp_path / "a.gexf")
    assert not list(tmp_path.iterdir())
