"""The fast path and the Mesa agents, and the choice between them."""

import gc
import signal
import threading
import time
import tracemalloc
import weakref
from dataclasses import dataclass
from unittest.mock import Mock

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import LewisModel, NetworkAgent, NetworkModel, Receiver, Rule, Sender
from signaling_games.engine import pacing
from tests.model.helpers import assert_same

pytestmark = pytest.mark.slow

seeded = settings(max_examples=15, deadline=None, derandomize=True, database=None)
splits = st.lists(st.integers(1, 40), min_size=1, max_size=4)


def assert_engines_agree(kind, calls, **parameters):
    fast, agents = (kind(engine=engine, **parameters) for engine in ("fast", "agents"))
    for rounds in calls:
        fast.play(rounds)
        fast.measures()
    agents.play(sum(calls))
    assert_same(fast, agents)


@seeded
@given(
    calls=splits,
    parameters=st.fixed_dictionaries(
        {
            "seed": st.integers(0, 999),
            "n_states": st.integers(1, 5),
            "n_messages": st.integers(1, 5),
            "n_senders": st.integers(1, 3),
            "n_receivers": st.integers(1, 3),
            "state_probs": st.sampled_from(["uniform", "zipf"]),
            "random_weights": st.booleans(),
            "noise": st.sampled_from([0, 0.2]),
        }
    ),
)
def test_engines_agree_on_pairs(calls, parameters):
    assert_engines_agree(LewisModel, calls, **parameters)


@seeded
@given(
    calls=splits,
    parameters=st.fixed_dictionaries(
        {
            "seed": st.integers(0, 999),
            "network": st.sampled_from(["holme_kim", "erdos_renyi", "ring"]),
            "extinction": st.booleans(),
            "mirror": st.booleans(),
            "turnover": st.sampled_from([0, 0.02]),
            "urn_size": st.sampled_from([3, 20]),  # small urns settle at once, and get skipped
        }
    ),
)
def test_engines_agree_on_networks(calls, parameters):
    assert_engines_agree(NetworkModel, calls, n_agents=12, **parameters)


def test_engines_agree_on_a_settled_society():
    assert_engines_agree(NetworkModel, [700], n_agents=25, seed=1)


@pytest.mark.parametrize(
    "game",
    [
        {"noise": 0.05, "contexts": 2, "ordered": False},
        {"team": True, "views": "parts", "state_probs": "normal"},
    ],
)
def test_engines_agree_on_complex_games(game):
    sizes = {"n_states": 4, "n_messages": 3, "n_slots": 2, "urn_size": 4}
    assert_engines_agree(NetworkModel, [1, 99], n_agents=10, seed=1, **sizes, **game)


def test_engines_agree_when_a_rule_writes_to_urns_that_extinction_has_reset():
    rules = {"receiver_rule": "eight_rooks", "exclusion": 0.5, "urn_size": 3}
    assert_engines_agree(NetworkModel, [200], n_agents=10, seed=1, **rules)


def test_engine_urns_and_parameters_can_change_during_a_run():
    a, b = (NetworkModel(n_agents=15, seed=2, engine=engine) for engine in ("fast", "agents"))
    for model in a, b:
        model.play(300)
        model.agent_at(0).sender_urns[1] = {4: 20}
        model.play(20)
        model.set(urn_size=5, engine="agents" if model is a else "fast")
        model.play(20)
    assert_same(a, b)


class Blind(Sender):
    def choose_message(self, state, slot):
        return super().choose_message(int(self.model.rng.integers(3)), slot)


def test_a_sender_who_cannot_see_the_state_scores_chance():
    blind, seeing = (LewisModel(n_states=3, seed=1, sender_class=kind) for kind in (Blind, Sender))
    for model in blind, seeing:
        model.play(5_000)
        model.play(5_000)
    assert blind.measures()["success"] == pytest.approx(1 / 3, abs=4 * (2 / 9 / 5_000) ** 0.5)
    assert seeing.measures()["success"] > 0.6


class Stubborn(NetworkAgent):
    def learn(self):
        pass


def test_an_overridden_stage_is_never_bypassed(monkeypatch):
    model = NetworkModel(n_agents=10, agent_class=Stubborn)
    model.play(5)
    assert model.measures()["innovation"] == 60
    with pytest.raises(ValueError, match=r"Stubborn\.learn is overridden"):
        NetworkModel(n_agents=10, agent_class=Stubborn, engine="fast")

    model = LewisModel()
    assert model.prepare() == "fast"
    model.receivers[0].choose_act = lambda message: 1
    model.play(50)
    assert model.receivers[0].receiver_urns[0][0] == 1

    monkeypatch.setattr(Receiver, "learn", lambda self: None)
    assert LewisModel().prepare() == "agents"


def test_a_subclass_that_overrides_no_stage_stays_fast():
    class Named(Sender):
        name = "first"

    assert LewisModel(sender_class=Named).prepare() == "fast"


def test_a_models_own_stage_is_never_bypassed():
    class Unpaid(LewisModel):
        def pay(self):
            super().pay()
            self.sender_turns.reward[:] = 0

    model = Unpaid(seed=1)
    model.play(50)
    assert (model.sender_policy() == 0.5).all()


@dataclass(frozen=True)
class Wild(Rule):
    def choose(self, memory, cue, rng):
        return 7

    def learn(self, memory, cue, choice, reward):
        pass

    def policy(self, memory):
        return memory[0] / 2


@pytest.mark.parametrize("engine", ["fast", "agents"])
def test_a_choice_that_is_no_option_is_an_error(engine):
    with pytest.raises(ValueError, match="one of the options"):
        LewisModel(rule=Wild, engine=engine).play(1)


@pytest.mark.parametrize("engine", ["fast", "agents"])
def test_ctrl_c_leaves_the_model_at_a_whole_round(engine):
    model = NetworkModel(n_agents=20, seed=1, engine=engine)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        model.play(10**12)
    twin = NetworkModel(n_agents=20, seed=1)
    twin.play(model.round + 5)
    model.play(5)
    assert_same(model, twin)


def tell_the_state(model):
    model.receiver_turns.cue[0] = model.plays.state[0]


def test_a_pair_compiles_without_the_stage_that_uses_what_is_heard():
    stages = [tell_the_state if s.__name__ == "channel" else s for s in LewisModel.stages]
    fast, slow = (LewisModel(seed=1, stages=stages, engine=engine) for engine in ("fast", "agents"))
    fast.play(50)
    slow.play(50)
    assert_same(fast, slow)


def press_ctrl_c_twice(model):
    if model.round == 2:
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)


def test_ctrl_c_twice_in_a_row_still_finishes_the_round():
    stages = NetworkModel.stages.before("pay", press_ctrl_c_twice)
    model = NetworkModel(n_agents=20, seed=1, engine="agents", stages=stages)
    with pytest.raises(KeyboardInterrupt):
        model.play(10**12)
    twin = NetworkModel(n_agents=20, seed=1)
    twin.play(model.round)
    assert model.round > 2
    assert_same(model, twin)


def test_a_much_later_ctrl_c_breaks_off_the_round_and_says_so(monkeypatch):
    monkeypatch.setattr(pacing, "time", Mock(wraps=time, monotonic=Mock(side_effect=[0, 3])))
    model = LewisModel(engine="agents", stages=LewisModel.stages.before("pay", press_ctrl_c_twice))
    with pytest.raises(pacing.BrokenOff, match="within a round"):
        model.play(10)
    assert model.round == 2


def test_memory_stays_flat_during_play():
    model = NetworkModel(network=nx.path_graph(20), seed=1)
    model.play(10)
    tracemalloc.start()
    model.play(100_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    assert len(model.datacollector.get_model_vars_dataframe()) == 1


@pytest.mark.parametrize("kind", [LewisModel, NetworkModel])
def test_a_finished_model_is_freed(kind):
    model = kind()
    model.step()
    references = weakref.ref(model), weakref.ref(model.sender_side.memory)
    del model
    gc.collect()
    assert [reference() for reference in references] == [None, None]


GAIN = 1.0


@dataclass(frozen=True)
class Outside(Rule):
    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += GAIN * reward


def test_a_changed_global_is_not_left_stale_in_compiled_code(monkeypatch):
    a, b = (LewisModel(rule=Outside, seed=1, engine=engine) for engine in ("fast", "agents"))
    for gain in 1.0, 3.0:
        monkeypatch.setitem(globals(), "GAIN", gain)
        a.play(20)
        b.play(20)
    assert_same(a, b)
