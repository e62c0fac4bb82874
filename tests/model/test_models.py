"""The models as users build, play and sweep them."""

import math
import subprocess
import sys

import mesa
import numpy as np
import pandas as pd
import pytest

from signaling_games import LewisModel, NetworkModel, Receiver, Sender
from signaling_games.learning_rules import RothErev


@pytest.mark.parametrize("seed", range(3))
def test_the_papers_society_forms_regions(seed):
    model = NetworkModel(seed=seed)
    model.play(20_000)
    measures, sizes = model.measures(), [len(region.members) for region in model.regions()]
    assert 0.72 <= 2 * measures["success"] - 1 <= 0.96
    assert measures["learners"] == sum(sizes) >= 480
    assert 8 <= sum(size >= 5 for size in sizes) <= 40
    assert sizes == sorted(sizes, reverse=True)
    assert (measures["regions"], measures["largest_region"]) == (len(sizes), sizes[0])


@pytest.mark.slow
def test_without_extinction_agents_keep_private_dialects():
    model = NetworkModel(seed=0, extinction=False)
    model.play(5_000)
    assert model.measures()["regions"] > 120


def test_seeded_results_do_not_drift():
    """A change here changes users' results, and belongs in the changelog."""
    pair, society = LewisModel(n_states=3, seed=1), NetworkModel(network="ring", seed=1)
    pair.play(1_000)
    society.play(1_000)
    assert (pair.score[2], society.score[2]) == (893, 711223)


def test_every_sender_plays_every_receiver_for_its_own_reward():
    model = LewisModel(n_senders=3, n_receivers=4, seed=1)
    model.play(1)
    plays = model.last_plays()
    pairs = [(play["senders"][0], play["receiver"]) for play in plays]
    assert sorted(pairs) == [(s, r) for s in range(3) for r in range(4)]
    assert {play["reward"] for play in plays} == {0, 1}
    sent, acted = np.ones((3, 2, 2)), np.ones((4, 2, 2))
    for play in plays:
        assert play["reward"] == (play["state"] == play["act"])
        sent[play["senders"][0], play["state"], play["sent"][0]] += play["reward"]
        acted[play["receiver"], play["heard"][0], play["act"]] += play["reward"]
    assert np.array_equal(model.sender_side.memory[:, 0], sent)
    assert np.array_equal(model.receiver_side.memory[:, 0], acted)


def test_agents_are_mesa_agents_whose_urns_write_through():
    model = LewisModel(seed=1)
    sender, receiver = model.agents
    assert (type(sender), type(receiver)) == (Sender, Receiver)
    assert isinstance(sender, mesa.Agent) and sender.unique_id != receiver.unique_id
    assert sender.sender_urns == {0: {0: 1, 1: 1}, 1: {0: 1, 1: 1}}
    sender.sender_urns[0][1] = 3
    receiver.receiver_urns[1] = {0: 2}
    assert model.sender_policy()[0, 0].tolist() == [0.25, 0.75]
    assert model.receiver_policy()[0, 1].tolist() == [1, 0]
    with pytest.raises(ValueError, match="0 or more"):
        sender.sender_urns[0] = {0: 5, 1: -1}
    with pytest.raises(KeyError):
        sender.sender_urns[0][2] = 1
    assert sender.sender_urns[0] == {0: 1, 1: 3}
    assert NetworkModel().agent_at(0).sender_urns[2]["black"] == 20


def test_success_covers_the_last_play_and_a_step_collects():
    model = LewisModel(seed=1, rounds_per_step=40)
    assert math.isnan(model.measures()["success"])
    model.step()
    model.step()
    table = model.datacollector.get_model_vars_dataframe()
    assert table["round"].tolist() == [0, 40, 80]
    assert table.iloc[-1].to_dict() == model.measures()
    assert table["cumulative_success"][2] == pytest.approx(table["success"][1:].mean())
    assert table["cumulative_regret"][2] == pytest.approx(80 - 40 * table["success"][1:].sum())


@pytest.mark.parametrize("kind", [LewisModel, NetworkModel])
def test_an_unseeded_run_can_be_rerun_and_looking_does_not_disturb_it(kind):
    model = kind()
    twins = kind(**model.parameters), kind(rng=np.int64(model.seed)), kind(seed=float(model.seed))
    model.play(10)
    model.measures(), model.sender_policy(), model.expectations()
    model.play(10)
    for twin in twins:
        twin.play(20)
        assert np.array_equal(twin.sender_side.memory, model.sender_side.memory)


def test_parameters_can_be_text():
    model = LewisModel(n_states="2", state_probs="0.9, 0.1", initial_weight=".5", seed="7")
    assert (model.game.prior.tolist(), model.rule.initial_weight) == ([0.9, 0.1], 0.5)
    assert NetworkModel(extinction="False", n_agents=20.0).extinction is False


def test_rule_keywords_reach_the_right_side():
    model = LewisModel(rule=RothErev(learning_rate=2), initial_weight=3, receiver_learning_rate=4)
    assert (model.rule, model.receiver_rule) == (RothErev(3, 2), RothErev(3, 4))
    twin = LewisModel(**model.parameters)
    assert (twin.rule, twin.receiver_rule) == (model.rule, model.receiver_rule)
    assert LewisModel(rule="innovative", n_states=4).rule.inhibition == 1 / 4


def test_a_refused_change_changes_nothing():
    model = NetworkModel(n_agents=10, n_slots=2, ordered=False)
    before = model.parameters
    for change in {"punishment": -1}, {"n_states": 4}, {"mirror": True}:
        with pytest.raises(ValueError, match=next(iter(change))):
            model.set(reward=2, **change)
        assert (model.parameters, model.rule.reward) == (before, 1)
    model.extinction = False
    assert model.parameters["extinction"] is False


@pytest.mark.parametrize(
    ("kind", "parameters", "message"),
    [
        (LewisModel, {"n_states": 0}, "n_states must be a whole number from 1 to 1,000, not 0"),
        (LewisModel, {"n_states": 2.5}, "n_states must be a whole number"),
        (LewisModel, {"n_states": True}, "n_states must be a whole number"),
        (LewisModel, {"n_states": 10**400}, "n_states must be a whole number"),
        (LewisModel, {"learning_rate": -1}, "learning_rate must be a number from 0"),
        (LewisModel, {"learning_rate": math.nan}, "learning_rate must be a number from 0"),
        (LewisModel, {"state_probs": [0.5, 0.6]}, "state_probs must add up to 1, not 1.1"),
        (LewisModel, {"state_probs": [1.5, -0.5]}, "state_probs must be 0 or more"),
        (LewisModel, {"state_probs": [0.5, 0.5], "n_states": 3}, "state_probs must list 3"),
        (LewisModel, {"state_probs": "flat"}, "unknown state_probs 'flat'.*zipf"),
        (LewisModel, {"rule": "roth"}, "unknown rule 'roth'.*innovative"),
        (LewisModel, {"n_state": 3}, r"unknown parameter 'n_state' \(did you mean n_states"),
        (LewisModel, {"urn_size": 3}, "unknown parameter 'urn_size'.*learning_rate"),
        (LewisModel, {"engine": "quick"}, "engine must be one of auto, agents, fast"),
        (LewisModel, {"seed": -1}, "seed must be a whole number"),
        (LewisModel, {"seed": 1, "rng": 1}, "seed or rng"),
        (LewisModel, {"sender_class": Receiver}, "subclass of Sender"),
        (LewisModel, {"n_senders": 10**5, "n_receivers": 10**5}, "limit is .*n_senders"),
        (LewisModel, {"n_messages": 100, "n_slots": 16}, "signals and the limit is"),
        (LewisModel, {"cost": [0, 0.3]}, "RothErev takes only payoffs of 0 or more.*-0.3"),
        (LewisModel, {"noise": 2}, "noise must be a number from 0 to 1"),
        (LewisModel, {"payoff": "1 0; 0"}, "payoff must be finite numbers"),
        (NetworkModel, {"network": "grid"}, "unknown network.*lattice"),
        (NetworkModel, {"n_agents": 10**9}, "n_agents must be a whole number from 2 to 1,000,000"),
        (NetworkModel, {"n_agents": 10**6, "network": "complete"}, "at most 5,000,000 links"),
        (NetworkModel, {"n_agents": 10**6, "n_states": 200}, "limit is 100,000,000"),
        (NetworkModel, {"n_agents": 3}, "n_agents must be more than 2 x n_links"),
        (NetworkModel, {"n_agents": 13, "network": "lattice"}, "rows x columns"),
        (NetworkModel, {"n_agents": 50, "network": "karate_club"}, "has 34 nodes"),
    ],
)
def test_a_bad_parameter_is_refused_by_name(kind, parameters, message):
    with pytest.raises(ValueError, match=message):
        kind(**parameters)


@pytest.mark.slow
@pytest.mark.filterwarnings("error", "ignore:This process .* is multi-threaded")
@pytest.mark.parametrize(
    ("kind", "grid"),
    [(LewisModel, {"n_states": [2, 3]}), (NetworkModel, {"n_agents": 20, "reward": [1, 2]})],
)
def test_batch_run_is_reproducible_in_any_number_of_processes(kind, grid):
    def run(processes):
        options = {"number_processes": processes, "max_steps": 3, "display_progress": False}
        rows = mesa.batch_run(kind, grid | {"seed": [1, 1, 2]}, **options)
        return pd.DataFrame(rows).sort_values("RunId", ignore_index=True)

    table = run(1)
    pd.testing.assert_frame_equal(table, run(2))
    assert table["expected_success"].nunique() == 4
    assert (table["round"] == 300).all()


def test_importing_the_models_loads_neither_solara_nor_matplotlib():
    code = "from signaling_games import GrammarModel, NetworkModel, load, sweep; import sys;"
    code += "print({'solara', 'matplotlib'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
