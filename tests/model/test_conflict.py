"""Models of conflicting interests: what each role is paid, in both engines and on networks."""

import networkx as nx
import numpy as np
import pytest

from signaling_games import LewisModel, NetworkModel, load, parameter
from signaling_games.games.named import NAMED_GAMES

TABLES = {
    "sender_payoff": [[2, 0], [3, 1]],
    "receiver_payoff": [[5, 1], [1, 3]],
    "cost": [[0, 0.5], [2, 0]],
}
SOCIETY = {"n_agents": 12, "rule": "roth_erev", "seed": 1}


@pytest.mark.parametrize("engine", ["agents", "fast"])
def test_each_role_learns_from_its_own_rescaled_reward(engine):
    model = LewisModel(**TABLES, rescale_rewards=True, engine=engine, seed=1)
    senders, receivers = np.ones((2, 2)), np.ones((2, 2))
    for _ in range(60):
        model.play(1)
        [play] = model.last_plays()
        state, [message], act = play["state"], play["sent"], play["act"]
        reward = TABLES["sender_payoff"][state][act] - TABLES["cost"][state][message]
        assert play["sender_reward"] == (reward + 1) / 4  # the sender can get -1 to 3
        assert play["receiver_reward"] == (TABLES["receiver_payoff"][state][act] - 1) / 4
        senders[state, message] += play["sender_reward"]
        receivers[message, act] += play["receiver_reward"]
    assert (model.sender_side.memory[0, 0] == senders).all()
    assert (model.receiver_side.memory[0, 0] == receivers).all()


def test_measures_stay_in_the_games_own_units():
    measures = LewisModel(**TABLES, rescale_rewards=True).measures()
    assert measures["expected_sender_payoff"] == 6 / 4 - 2.5 / 4
    assert measures["expected_receiver_payoff"] == 10 / 4
    assert not {"regret", "cumulative_regret", "expected_payoff"} & measures.keys()


def test_a_rule_is_held_only_to_its_own_roles_rewards():
    with pytest.raises(ValueError, match=r"give the sender's rule -1; .*rescale_rewards=True"):
        LewisModel(**TABLES)
    assert LewisModel(**TABLES, rule="arp", receiver_rule="roth_erev").game.conflict
    with pytest.raises(
        ValueError, match=r"give the sender's .*; change them, or choose .*roth_erev"
    ):
        NetworkModel(game="handicap", n_agents=10)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMED_GAMES)
@pytest.mark.parametrize("kind", [LewisModel, NetworkModel])
def test_a_named_game_is_the_same_in_both_engines_and_after_saving(kind, name, tmp_path):
    keywords = SOCIETY if kind is NetworkModel else {"seed": 1}
    slow, fast = (kind(game=name, engine=engine, **keywords) for engine in ("agents", "fast"))
    slow.play(30)
    fast.play(10)
    fast.save(tmp_path / "model.npz")
    fast = load(tmp_path / "model.npz")
    fast.play(20)
    assert fast.n_messages == fast.n_states
    for side, other in zip(slow.tables, fast.tables, strict=True):
        assert (side.memory == other.memory).all()


def test_a_named_games_parameters_are_the_models():
    model = LewisModel(game="handicap", cost_low="1.5")
    assert (model.cost_low, model.game.cost[1, 0]) == (1.5, 1.5)
    assert LewisModel(**model.parameters).game.cost[1, 0] == 1.5
    with pytest.raises(ValueError, match="can't change during a run"):
        model.cost_low = 0.2
    with pytest.raises(ValueError, match="can't change during a run"):
        model.game = "opposed"
    assert NetworkModel(game="cheap_talk", n_messages=9, **SOCIETY).n_messages == 9


def test_the_name_of_a_games_parameter_is_free_in_other_games():
    class Biased(LewisModel):
        bias = parameter(0.5, "A user's own.")

    assert Biased(bias=0.2).bias == 0.2
    with pytest.raises(ValueError, match="bias is also a parameter of the game"):
        Biased(game="cheap_talk")


def liar_and_believer():
    """On one link. Agent 0 lies half the time and rejects all; agent 1 is honest and believes."""
    model = NetworkModel(game="handicap", network=nx.path_graph(2), rule="roth_erev")
    model.sender_side.memory[:, 0] = [[[1, 0], [0.5, 0.5]], [[1, 0], [0, 1]]]
    model.receiver_side.memory[:, 0] = [[[0, 1], [0, 1]], [[1, 0], [0, 1]]]
    return model


def test_an_agents_payoff_is_what_it_gets_in_each_role():
    model = liar_and_believer()
    first_sends = 0.4 * 0.9 + 0.6 * 0.5 * 0.5, 0.4 + 0.6 * 0.5
    second_sends = 0.4 * -0.1, 0.6
    means = (first_sends[0] + second_sends[1]) / 2, (first_sends[1] + second_sends[0]) / 2
    assert model.local_payoff() == pytest.approx(means)
    assert model.local_deception() == pytest.approx([0.6 * 0.5, 0])
    assert model.measures()["deception"] == pytest.approx(0.6 * 0.5 / 2)


def test_what_needs_one_payoff_or_no_losses_is_refused():
    with pytest.raises(ValueError, match="mirror needs one payoff"):
        NetworkModel(game="opposed", mirror=True, **SOCIETY)
    learned = SOCIETY | {"game": "handicap", "partners": "learned", "rule": "arp"}
    assert NetworkModel(**learned).learns_partners
    with pytest.raises(ValueError, match="learned partners need rewards of 0 or more"):
        NetworkModel(**learned, rescale_rewards=False)


def test_a_convention_that_pools_states_is_answered_by_the_best_reply():
    model = NetworkModel(game="deception", network="ring", first_convention=(0, 0, 1), **SOCIETY)
    model.commit(range(4), (0, 1, 2))
    assert model.receiver_policy()[[0, -1], :2].argmax(axis=2).tolist() == [[0, 1], [2, 1]]
    found = [(len(region.members), region.convention) for region in model.regions()]
    assert found == [(8, (0, 0, 1)), (4, (0, 1, 2))]
    assert model.local_deception()[[1, 8]] == pytest.approx([0, 2 / 3], abs=0.02)


def test_what_a_named_game_decides_has_no_value_of_its_own():
    parameters = LewisModel(game="handicap").parameters
    assert (parameters["cost"], parameters["state_probs"]) == (None, None)
    assert LewisModel(**parameters | {"cost_low": 2}).game.cost[1, 0] == 2
    assert LewisModel(game="opposed", state_probs=[0.5, 0.3, 0.2]).n_states == 3
