"""A saved model goes on exactly as it would have."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from signaling_games import GrammarModel, LewisModel, NetworkModel, Rule, load

STORED = Path(__file__).parent / "saved"


def odd_graph():
    graph = nx.path_graph(["a", ("b", 1), 2, "2", frozenset([3]), 0.5])
    graph.add_node("alone", age=np.int64(7), place=(1, 2))
    graph.edges["a", ("b", 1)]["weight"] = 2.5
    return graph


@pytest.mark.parametrize(
    ("kind", "parameters"),
    [
        (LewisModel, {"state_probs": np.array([0.7, 0.3]), "random_weights": True}),
        (LewisModel, {"receiver_rule": "thompson", "n_senders": 2, "engine": "agents"}),
        (NetworkModel, {"n_agents": 30, "turnover": 0.01}),
        (NetworkModel, {"network": odd_graph(), "mirror": True}),
        (GrammarModel, {}),
        (GrammarModel, {"network": "ring", "n_agents": 5}),
    ],
)
def test_a_loaded_model_goes_on_bit_for_bit(kind, parameters, tmp_path):
    model = kind(seed=3, **parameters)
    model.step()
    if kind is NetworkModel:
        model.rewire(0.3)
        model.set(punishment=2)
    model.save(tmp_path / "model")
    twin = load(tmp_path / "model")
    assert twin.measures() == model.measures()
    for each in model, twin:
        each.step()
        if kind is NetworkModel:
            each.rewire(0.3)
    np.testing.assert_equal(twin.arrays(), model.arrays())
    tables = (each.datacollector.get_model_vars_dataframe() for each in (model, twin))
    pd.testing.assert_frame_equal(*tables)
    assert (twin.seed, twin.steps, twin.rule) == (model.seed, 2, model.rule)
    if kind is not LewisModel:
        assert twin.nodes == model.nodes and nx.utils.graphs_equal(twin.graph, model.graph)


def test_the_network_file_is_not_needed_again(tmp_path):
    (tmp_path / "net.csv").write_text("source,target\na,b\nb,c\n")
    NetworkModel(network=tmp_path / "net.csv").save(tmp_path / "model")
    (tmp_path / "net.csv").unlink()
    assert load(tmp_path / "model").nodes == ["a", "b", "c"]


@dataclass(frozen=True)
class Mine(Rule):
    gain: float = 1.0

    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += self.gain * reward


def test_users_code_must_be_given_again(tmp_path):
    LewisModel(rule=Mine(gain=3)).save(tmp_path / "model")
    with pytest.raises(ValueError, match="pass rule=Mine"):
        load(tmp_path / "model")
    assert load(tmp_path / "model", rule=Mine).rule == Mine(gain=3)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"seed": 9}, "its own random numbers"),
        ({"committed": 0.5}, "can't change during a run"),
        ({"network": "ring"}, "can't change during a run"),
        ({"second_rule": "roth_erev"}, "can't change during a run"),
    ],
)
def test_a_keyword_that_load_would_ignore_is_refused(keywords, message, tmp_path):
    NetworkModel(n_agents=10).save(tmp_path / "model")
    with pytest.raises(ValueError, match=message):
        load(tmp_path / "model", **keywords)


def test_a_loaded_model_takes_live_parameters_and_another_generator(tmp_path):
    NetworkModel(n_agents=10, engine="agents").save(tmp_path / "model")
    branches = [load(tmp_path / "model", partners="learned") for _ in range(3)]
    for branch, seed in zip(branches, (1, 1, 2), strict=True):
        branch.rng = np.random.default_rng(seed)
        branch.play(20)
    first, same, other = (branch.partner_chances().toarray().tolist() for branch in branches)
    assert first == same != other


def test_stages_must_be_given_again_in_their_order(tmp_path):
    def mine(model):
        pass

    LewisModel(stages=LewisModel.stages.after("learn", mine)).save(tmp_path / "model")
    with pytest.raises(ValueError, match="saved with stages="):
        load(tmp_path / "model", stages=LewisModel.stages.before("learn", mine))


def test_a_failed_save_keeps_the_earlier_file(tmp_path, monkeypatch):
    LewisModel(seed=1).save(tmp_path / "model")
    with pytest.raises(ValueError, match="can't be saved"):
        NetworkModel(network=nx.path_graph([object(), 1])).save(tmp_path / "model")

    def full_disk(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        LewisModel(seed=2).save(tmp_path / "model")
    assert [load(path).seed for path in tmp_path.iterdir()] == [1]


def test_what_is_not_a_saved_model_is_refused(tmp_path):
    path = tmp_path / "model.npz"
    LewisModel().save(path)
    whole, arrays = path.read_bytes(), dict(np.load(path))
    later = json.dumps(json.loads(arrays["header"].tobytes()) | {"version": 3}).encode()
    for change, message in [
        ({"header": np.frombuffer(later, np.uint8)}, "version 3.*upgrade"),
        ({"senders": np.zeros(3)}, "does not fit"),
        ({"senders": np.array([{}])}, "allow_pickle"),
    ]:
        np.savez(path, **arrays | change)
        with pytest.raises(ValueError, match=message):
            load(path)
    for content in b"", b"a,b\n", whole[: len(whole) // 2]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match="not a saved model, or is damaged"):
            load(path)


def last_collected(model):
    """Without the measures that the stored files are older than."""
    newer = ["expected_sender_payoff", "expected_receiver_payoff", "deception"]
    table = model.datacollector.get_model_vars_dataframe()
    return table.drop(columns=newer, errors="ignore").iloc[-1].to_dict()


@pytest.mark.parametrize("name", ["LewisModel", "NetworkModel", "GrammarModel"])
def test_files_of_format_version_1_still_open(name):
    """Each was saved after one step. Never write these files again."""
    model = load(STORED / f"{name}-1.npz")
    last = last_collected(model)
    assert (type(model).__name__, model.round) == (name, 100)
    assert {name: model.measures()[name] for name in last} == pytest.approx(last)
    model.step()
    assert model.round == 200


def test_a_file_of_format_version_2_still_opens():
    """It was saved after one step. Never write it again."""
    model = load(STORED / "NetworkModel-2.npz")
    last = last_collected(model)
    assert {name: model.measures()[name] for name in last} == pytest.approx(last)
    assert model.graph.is_directed() and model.graph.edges[0, 1]["weight"] == 2
    assert (model.is_committed.sum(), model.measures()["second_agents"]) == (1, 2)
    assert (model.players[7].rule.punishment, model.note) == (2, {"by": ("a", 1)})
    model.engine = "agents"
    model.step()
    assert model.round == 200
