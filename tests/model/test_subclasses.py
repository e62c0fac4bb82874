"""A user's own models and agents."""

import ast
import copy
import inspect
import math
import pickle
from pathlib import Path

import mesa
import numpy as np
import pytest

from signaling_games import (
    GrammarModel,
    LewisModel,
    NetworkAgent,
    NetworkModel,
    Sender,
    load,
    parameter,
)
from signaling_games.model import keywords
from tests.model.helpers import assert_same, club

MODELS = [LewisModel, NetworkModel, GrammarModel]


class Town(NetworkModel):
    n_agents = 10
    engine = "agents"
    share: float = parameter(0.1, "The share that is replaced after each step.", 0, 1)

    def step(self):
        super().step()
        self.replace(self.rng.random(self.n_agents) < self.share)


def test_a_declared_parameter_is_checked_assigned_and_saved(tmp_path):
    with pytest.raises(ValueError, match="share must be a number from 0 to 1"):
        Town(share=2)
    town = Town(share="0.3", rounds_per_step=2, seed=1)
    assert (town.share, town.n_agents, town.parameters["share"]) == (0.3, 10, 0.3)
    town.share = 0.5
    town.step()
    town.save(tmp_path / "town")
    with pytest.raises(ValueError, match="pass model=Town"):
        load(tmp_path / "town")
    twin = load(tmp_path / "town", model=Town)
    for model in town, twin:
        model.step()
    assert twin.share == 0.5
    assert_same(town, twin)


class Village(NetworkModel):
    def __init__(self, share=0.1, **keywords):
        super().__init__(n_agents=10, **keywords)
        self.share, self.log = share, []


def test_plain_attributes_are_saved_and_others_are_refused(tmp_path):
    village = Village(0.3)
    village.log.append({"elder": village.agent_at(2), "weights": np.arange(3)})
    village.agent_at(4).age = 7
    village.save(tmp_path / "village")
    twin = load(tmp_path / "village", model=Village)
    assert (twin.share, twin.agent_at(4).age) == (0.3, 7)
    assert twin.log[0]["elder"] is twin.agent_at(2)
    village.hook = print
    with pytest.raises(ValueError, match=r"Village\.hook can't be saved"):
        village.save(tmp_path / "village")


@pytest.mark.parametrize("kind", [LewisModel, club, GrammarModel, Town])
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_goes_on_alone_and_alike(kind, clone):
    model = kind(seed=1, engine="agents", rounds_per_step=3)
    model.step()
    twin = clone(model)
    model.step()
    assert (twin.round, twin.steps) == (3, 1)
    twin.step()
    assert_same(model, twin)
    assert twin.datacollector.model_vars["round"] == [0, 3, 6]
    with pytest.raises(ValueError, match="read-only"):
        twin.sender_side.blank[:] = 0


def test_a_loaded_model_has_its_generator_its_clock_and_its_users_columns(tmp_path):
    model = LewisModel(seed=1, engine="agents", rounds_per_step=2)
    model.reset_rng(5)
    model.datacollector = mesa.DataCollector({"mine": lambda model: model.round})
    model.step()
    model.step()
    model.save(tmp_path / "model")
    twin = load(tmp_path / "model", datacollector=mesa.DataCollector({"mine": "round"}))
    for each in model, twin:
        each.step()
    assert_same(model, twin)
    assert twin.datacollector.model_vars == {"mine": [2, 4, 6]}
    assert (twin.steps, getattr(twin, "time", 3)) == (3, 3)


@pytest.mark.skipif(not hasattr(mesa.Model, "run_for"), reason="it needs Mesa 3.5's clock")
def test_mesas_events_are_honoured_and_never_lost_in_a_file(tmp_path):
    model = LewisModel(seed=1, engine="agents", rounds_per_step=2)
    model.run_for(3)
    model.save(tmp_path / "model")
    twin, rounds = load(tmp_path / "model"), []

    def note():
        rounds.append(twin.round)

    twin.schedule_event(note, at=5.5)
    with pytest.raises(ValueError, match="Mesa events"):
        twin.save(tmp_path / "model")
    twin.advance(8)
    assert (twin.time, twin.round, rounds) == (7, 14, [10])


def test_an_agents_own_step_is_refused_unless_the_model_calls_it():
    class Ageing(NetworkAgent):
        age = 0

        def step(self):
            self.age += 1

    class Calling(NetworkModel):
        def step(self):
            super().step()
            self.agents.do("step")

    with pytest.raises(ValueError, match=r"Ageing\.step would never be called"):
        club(agent_class=Ageing)
    model = Calling(n_agents=5, agent_class=Ageing, engine="agents", rounds_per_step=1)
    model.advance(3)
    assert model.agent_at(0).age == 3


class Honest(Sender):
    def choose_message(self, state, slot):
        return state


class OpenlyHonest(Honest):
    def message_chances(self, state, slot):
        return np.eye(2)[state]


class Changed(OpenlyHonest):
    def choose_message(self, state, slot):
        return 0


@pytest.mark.parametrize("sender", [Honest, Changed])
def test_an_agent_that_chooses_in_its_own_way_has_no_exact_measures(sender):
    model = LewisModel(sender_class=sender, seed=1)
    model.play(10)
    measures = model.measures()
    observed = {"round", "success", "cumulative_success", "cumulative_regret"}
    assert {name for name, value in measures.items() if not math.isnan(value)} == observed
    assert model.expectations().verdict == "unknown"


def test_an_agent_can_supply_its_chances():
    model = LewisModel(sender_class=OpenlyHonest)
    model.receivers[0].receiver_urns[0] = {0: 3, 1: 1}
    assert model.measures()["expected_success"] == (3 / 4 + 1 / 2) / 2


@pytest.mark.parametrize("kind", MODELS)
def test_help_and_editors_show_the_real_keywords(kind):
    declared = {name: spec.default for name, spec in kind.Settings.declared().items()}
    shown = inspect.signature(kind).parameters
    assert {name: shown[name].default for name in declared} == declared

    classes = ast.parse(Path(keywords.__file__).read_text()).body
    [stub] = [c for c in classes if getattr(c, "name", "") == kind.__bases__[0].__name__]
    [arguments] = [node for node in ast.walk(stub) if isinstance(node, ast.arguments)]
    names = [argument.arg for argument in arguments.kwonlyargs]
    written = dict(zip(names, map(ast.literal_eval, arguments.kw_defaults), strict=True))
    assert written == declared | dict.fromkeys(["stages", "events", "seed", "rng"])


def test_a_method_given_to_one_agent_counts_from_then_until_it_is_deleted():
    model = LewisModel(seed=1)
    assert (model.prepare(), model.measures()["expected_success"]) == ("fast", 0.5)
    model.senders[0].choose_message = lambda state, slot: state
    assert model.prepare() == "agents" and np.isnan(model.measures()["expected_success"])
    del model.senders[0].choose_message
    assert (model.prepare(), model.measures()["expected_success"]) == ("fast", 0.5)


@pytest.mark.slow
def test_advance_does_not_stop_at_each_step_for_a_compiled_stage(monkeypatch):
    def nothing_new(model):
        model.sender_turns.reward[0] += 0

    model = LewisModel(stages=LewisModel.stages.after("pay", nothing_new), engine="fast")
    calls, play = [], LewisModel.play
    monkeypatch.setattr(LewisModel, "play", lambda m, n, **k: calls.append(n) or play(m, n, **k))
    model.advance(10_000)
    assert calls == [10_000]
