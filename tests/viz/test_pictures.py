"""What the pictures of a model hold."""

from itertools import combinations

import networkx as nx
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from signaling_games import GrammarModel, LewisModel, NetworkModel
from signaling_games.viz.pictures.maps import map_of
from signaling_games.viz.pictures.pair import pair_picture, pair_scene
from signaling_games.viz.society_figure import plot_society


def test_a_plain_game_has_no_facts_and_any_other_states_them():
    assert pair_scene(LewisModel())["facts"] == []
    game = {"state_probs": [0.9, 0.1], "noise": 0.1, "cost": [0, 0.2], "payoff": [[2, 1], [1, 2]]}
    scene = pair_scene(LewisModel(**game))
    assert dict(scene["facts"]) == {
        "Odds of the states": "1: 90%, 2: 10%",
        "Cost": "A: 0, B: 0.2",
        "Noise": "misheard 10%",
        "Payoffs": "2, 1 / 1, 2",
    }
    assert [column["notes"] for column in scene["columns"]] == [
        ["90%", "10%"],
        ["", "cost 0.2"],
        [],
    ]
    society = NetworkModel(n_agents=5, n_states=2, n_messages=2, rule="roth_erev", **game)
    assert map_of(society).scene["facts"] == scene["facts"]


def test_a_faded_urn_keeps_its_odds_and_chances_are_not_called_balls():
    model = LewisModel()
    model.sender_side.memory[0, 0, 0] = 3e-40, 1e-40
    assert pair_picture(model)["sender"]["urns"][0]["weights"] == [3e-40, 1e-40]
    assert pair_picture(model)["sender"]["unit"] == "balls"
    assert pair_picture(LewisModel(rule="bush_mosteller"))["sender"]["unit"] == "chances"


def test_new_links_are_marked_even_across_a_whole_row():
    model = NetworkModel(network="lattice", n_agents=25, seed=1)
    society = map_of(model)
    assert society.scene["added"] == []
    model.link([(0, 12)])
    model.cut([(0, 1)])
    assert society.scene["added"] == [[0, 12]]
    assert [0, 1] not in society.scene["links"]


@pytest.mark.parametrize(("holistic", "more"), [(False, 0), (True, 48 - 17)])
def test_an_agent_with_a_grammar_has_sentences_and_says_what_is_left_out(holistic, more):
    model = GrammarModel(network="ring", n_agents=6, holistic=holistic, seed=1)
    portrait = map_of(model).portrait(2)
    assert [s["meaning"] for s in portrait["sentences"]] == [
        e.meaning for e in model.examples(3, 2)
    ]
    assert portrait["tables"][-1]["more"] == more
    assert portrait["summary"].startswith("No convention")


@pytest.mark.slow
def test_the_figure_names_every_agent_and_no_name_covers_another():
    names = [f"Person {number}" for number in range(23)] + [r"$\broken{$"]
    graph = nx.relabel_nodes(nx.powerlaw_cluster_graph(24, 2, 0.6, seed=1), dict(enumerate(names)))
    ax = plot_society(NetworkModel(network=graph))
    FigureCanvasAgg(ax.figure).draw()
    assert sorted(text.get_text() for text in ax.texts) == sorted(names)
    boxes = [text.get_window_extent() for text in ax.texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert not plot_society(NetworkModel(n_agents=24)).texts
