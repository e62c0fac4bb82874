"""A society's agents as Mesa users meet them."""

import numpy as np
import pandas as pd
import pytest

from signaling_games import NetworkModel
from tests.model.helpers import club


def test_an_agent_knows_its_convention_region_neighbours_and_success():
    model = NetworkModel(network="ring", n_agents=6, engine="agents")
    model.set_convention([0, 1, 2], (4, 0, 7))
    model.agent_at(3).convention = 1, 2, 3
    assert model.agents.get("convention") == [*[(4, 0, 7)] * 3, (1, 2, 3), None, None]
    assert model.agents.get("region") == [0, 0, 0, 1, None, None]
    assert sorted(model.agent_at(0).neighbors.get("node")) == [1, 5]
    assert model.agent_at(1).success == 1
    assert model.agent_at(2).success == pytest.approx((1 + 1 / 3) / 2)
    model.agent_at(1).sender_urns[0] = {"black": 1}
    assert model.agent_at(1).convention is None


def test_the_grid_follows_the_network():
    model = club()
    agent = model.agent_at(0)
    assert list(agent.cell.agents) == [agent]
    assert set(agent.cell.neighborhood.agents) == set(agent.neighbors)
    model.isolate(agent)
    assert list(agent.cell.neighborhood) == []


@pytest.mark.parametrize(
    "pick",
    [
        lambda model: np.arange(34) >= 30,
        lambda model: [node >= 30 for node in model.nodes],
        lambda model: pd.Series({node: node >= 30 for node in reversed(model.nodes)}),
        lambda model: model.agents.select(lambda agent: agent.node >= 30),
        lambda model: [30, model.agent_at(31), 32, 33, 33],
        lambda model: range(30, 34),
    ],
)
def test_masks_and_agents_serve_as_nodes(pick):
    model = club()
    model.set_convention(pick(model), (4, 0, 7))
    assert model.regions()[0].members == {30, 31, 32, 33}


@pytest.mark.parametrize(
    ("nodes", "message"),
    [([True, False], "a mask needs a value for each"), (True, "no node"), (34, "no node")],
)
def test_what_picks_no_agents_is_refused(nodes, message):
    with pytest.raises(ValueError, match=message):
        club().replace(nodes)


def test_another_models_agent_is_refused():
    with pytest.raises(ValueError, match="not a member"):
        club().replace(club().agent_at(0))


def test_one_link_can_be_given_alone():
    model = club()
    model.cut((0, 1))
    model.link((model.agent_at(0), 9))
    assert (model.graph.has_edge(0, 1), model.graph.has_edge(0, 9)) == (False, True)


def test_models_regions_and_games_say_what_they_are():
    model = club()
    model.set_convention([0, 1], (4, 0, 7))
    assert repr(model) == "<NetworkModel: 34 agents, Innovative, seed 1, round 0>"
    assert "2 agents" in repr(model.regions()[0]) and "(4, 0, 7)" in repr(model.regions()[0])
    assert "3 states" in repr(model.game) and len(repr(model.game)) < 100
