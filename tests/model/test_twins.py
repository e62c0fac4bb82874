"""Whatever is done to a model and to its twin on the agents engine, they stay alike."""

import copy
import pickle
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from signaling_games import NetworkModel, load

N_AGENTS = 7
nodes = st.integers(0, N_AGENTS)  # the last is none of the model's
some_nodes = st.lists(nodes, max_size=3) | st.lists(st.booleans(), min_size=7, max_size=7)
VALUES = {
    "turnover": [0, 0.05, 2],
    "mirror": [True, False, "maybe"],
    "extinction": [True, False],
    "urn_size": [2, 20, -1],
    "receiver_urn_size": [3],
    "punishment": [0, 1, 2],
    "rounds_per_step": [1, 7, 0],
    "n_states": [3, 4],
    "learning_rate": [0],
    "graph": [None],
}
assignments = st.sampled_from([(name, v) for name, values in VALUES.items() for v in values])
experiments = st.one_of(
    st.tuples(st.sampled_from(["replace", "isolate"]), some_nodes),
    st.tuples(st.sampled_from(["cut", "link"]), st.tuples(nodes, nodes)),
    st.tuples(st.just("rewire"), st.sampled_from([0.3, 2])),
    st.tuples(st.just("set_convention"), some_nodes, st.tuples(*[st.integers(0, 9)] * 3)),
)


def through_a_file(model):
    with tempfile.TemporaryDirectory() as folder:
        model.save(Path(folder, "model"))
        return load(Path(folder, "model"))


def through_a_pickle(model):
    return pickle.loads(pickle.dumps(model))


class Twins(RuleBasedStateMachine):
    """Only the first is ever copied, so that a copy that loses anything shows too."""

    @initialize(seed=st.integers(0, 99))
    def build(self, seed):
        self.models = [
            NetworkModel(n_agents=N_AGENTS, urn_size=3, rounds_per_step=5, seed=seed, engine=engine)
            for engine in ("fast", "agents")
        ]

    def on_both(self, action):
        refusals = []
        for model in self.models:
            try:
                action(model)
                refusals.append(None)
            except (ValueError, AttributeError, KeyError) as error:
                refusals.append(str(error))
        assert refusals[0] == refusals[1]

    @rule(rounds=st.integers(0, 30))
    def play(self, rounds):
        for model in self.models:
            model.play(rounds)

    @rule()
    def step(self):
        for model in self.models:
            model.step()

    @rule(stage=st.sampled_from(NetworkModel.stages.names))
    def stop(self, stage):
        self.on_both(lambda model: model.play_until(stage))

    @rule(assignment=assignments)
    def assign(self, assignment):
        self.on_both(lambda model: setattr(model, *assignment))

    @rule(experiment=experiments)
    def experiment(self, experiment):
        method, *arguments = experiment
        self.on_both(lambda model: getattr(model, method)(*arguments))

    @rule(node=nodes, state=st.integers(0, 3), message=st.integers(0, 9), balls=st.integers(-1, 3))
    def write(self, node, state, message, balls):
        self.on_both(lambda model: model.agent_at(node).sender_urns[state].update({message: balls}))

    @rule(clone=st.sampled_from([copy.deepcopy, through_a_pickle, through_a_file]))
    def clone(self, clone):
        if clone is through_a_file and self.models[0].next_stage:
            with pytest.raises(ValueError, match="its round is not over"):
                clone(self.models[0])
        else:
            self.models[0] = clone(self.models[0])

    @invariant()
    def are_alike(self):
        def facts(model):
            return [
                model.arrays(),
                model.rng.bit_generator.state,
                model.measures(),
                model.links,
                model.agents.get("convention"),
                model.datacollector.model_vars,
                model.parameters | {"engine": None},
            ]

        np.testing.assert_equal(*map(facts, self.models))


TestTwins = pytest.mark.slow(Twins.TestCase)
TestTwins.settings = settings(
    max_examples=40, stateful_step_count=25, deadline=None, derandomize=True, database=None
)
