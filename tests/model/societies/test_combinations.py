"""Random combinations of all the ways in which a society can vary, in both engines."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import NetworkModel, load
from tests.model.helpers import assert_same

pytestmark = pytest.mark.slow
N_AGENTS = 9
agents = st.lists(st.integers(0, N_AGENTS - 1), min_size=1, max_size=3, unique=True)
rounds = st.integers(1, 39)

# Each set of rules and each way to find partners is compiled, so there are few of these.
FAMILIES = [
    ({"urn_size": 3, "committed": 0.2, "partners": "all"}, ["all"]),
    ({"rule": "fixed", "second_rule": "thompson", "partners": "random"}, ["random", "weighted"]),
    (
        {"urn_size": 3, "receiver_rule": "arp", "second_rule": "inventing", "committed": 0.1}
        | {"partners": "learned", "partner_forgetting": 0.1, "hosts_reinforce": True},
        ["learned"],
    ),
]


def network(seed, directed):
    graph = nx.gnm_random_graph(N_AGENTS, 16, seed, directed)
    nx.set_edge_attributes(graph, {link: 1 + sum(link) for link in graph.edges}, "weight")
    return graph


def experiments(keywords, partners):
    own_value = {"receiver_punishment" if "receiver_rule" not in keywords else "punishment": 2}
    choices = [
        st.tuples(st.just("rewire"), st.tuples(st.just(0.3)), st.just({})),
        st.tuples(st.sampled_from(["replace", "isolate"]), st.tuples(agents), st.just({})),
        st.tuples(st.just("set_convention"), st.tuples(agents, st.just((2, 1, 0))), st.just({})),
        st.tuples(st.just("commit"), st.tuples(agents, st.just((0, 2, 3))), st.just({})),
        st.tuples(st.just("set_rule"), st.tuples(agents), st.just(own_value)),
        st.tuples(st.just("set"), st.just(()), st.fixed_dictionaries({"mirror": st.booleans()})),
        st.tuples(st.just("set"), st.just(()), st.builds(dict, partners=st.sampled_from(partners))),
    ]
    return st.lists(st.tuples(rounds, st.one_of(choices)), max_size=4)


def as_event(method, arguments, keywords):
    def event(model):
        try:
            getattr(model, method)(*arguments, **keywords)
        except ValueError as error:
            model.refusals = [*getattr(model, "refusals", []), str(error)]

    return event


@pytest.mark.parametrize(("keywords", "partners"), FAMILIES)
@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(data=st.data())
def test_the_engines_agree_to_the_bit_also_through_a_file(
    keywords, partners, data, tmp_path_factory
):
    seed = data.draw(st.integers(0, 999))
    keywords = keywords | data.draw(
        st.fixed_dictionaries(
            {
                "network": st.builds(network, st.just(seed), st.booleans()),
                "imitation": st.sampled_from([None, "best", "proportional"]),
                "turnover": st.sampled_from([0, 0.05]),
                "mirror": st.booleans(),
                "extinction": st.booleans(),
                "n_messages": st.integers(4, 5),
                "noise": st.sampled_from([0, 0.1]),
            }
        )
    )
    events = {}
    for round, experiment in data.draw(experiments(keywords, partners)):
        events.setdefault(round, []).append(as_event(*experiment))
    fast, agents = (
        NetworkModel(**keywords, events=events, seed=seed, engine=engine)
        for engine in ("fast", "agents")
    )
    fast.play(stop := data.draw(rounds))
    fast.save(file := tmp_path_factory.mktemp("twin") / "model")
    fast = load(file, events=events)
    fast.play(40 - stop)
    agents.play(40)
    assert getattr(fast, "refusals", []) == getattr(agents, "refusals", [])
    np.testing.assert_equal(fast.measures() | {"success": 0}, agents.measures() | {"success": 0})
    assert_same(fast, agents)
