"""The seats, and the model that a class plays through."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import RULES
from signaling_games.classroom.game import ClassGame
from signaling_games.classroom.plan import Plan
from signaling_games.classroom.seating import draw_receivers, graph_of, seats_for
from signaling_games.engine.fast_path import FastPath
from tests.classroom.helpers import play_rounds, room_with

NETWORKS = Plan.declared()["network"].choices


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(NETWORKS), st.integers(0, 300), st.integers(0, 99))
def test_each_seat_sends_once_and_receives_once_along_a_link(network, wanted, seed):
    n_seats = seats_for(network, wanted)
    graph = graph_of(network, n_seats)
    receivers = draw_receivers(network, graph, np.random.default_rng(seed)).tolist()
    assert wanted <= n_seats <= max(9, 1.25 * wanted)
    assert sorted(receivers) == list(graph) == list(range(n_seats))
    assert all(graph.has_edge(*link) for link in enumerate(receivers))


@pytest.mark.parametrize(("network", "degree"), [("ring", 2), ("lattice", 4), ("everyone", 11)])
def test_each_neighbour_is_as_likely_as_any_other(network, degree):
    graph, rng, draws = graph_of(network, 12), np.random.default_rng(1), 2000
    counts = Counter(draw_receivers(network, graph, rng)[5] for _ in range(draws))
    assert len(counts) == degree
    expected = draws / degree
    assert all(abs(count - expected) < 4 * expected**0.5 for count in counts.values())


def test_rounds_in_halves_are_the_models_own_rounds():
    plan = Plan(network="lattice", n_states=3, n_messages=4, state_probs="zipf")
    halves, whole = (ClassGame(plan, 12, "forgetting", seed=3) for _ in range(2))
    for _ in range(10):
        halves.begin_round()
        halves.send({})
        halves.finish_round()
        whole.meet()
        whole.model.play(1)
    assert halves.model.last_plays() == whole.model.last_plays()
    for mine, theirs in zip(halves.model.tables, whole.model.tables, strict=True):
        assert np.array_equal(mine.memory, theirs.memory)


def test_a_seats_agent_learns_from_its_persons_choices():
    room, players = room_with(2, network="pairs", rule="roth_erev")
    play_rounds(room, players, 12, lambda view: 1 - view["cue"])
    for seat, agent in enumerate(room.round.game.model.players):
        seen = Counter(played.states[seat] for played in room.record.rounds)
        # Every play succeeded, and each added one ball to the one that the urn began with.
        assert [dict(agent.sender_urns[state]) for state in (0, 1)] == [
            {0: 1, 1: 1 + seen[0]},
            {0: 1 + seen[1], 1: 1},
        ]


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_takes_any_choices_of_people_and_waits_for_no_compiler(rule, monkeypatch):
    monkeypatch.setattr(FastPath, "__init__", lambda *_: pytest.fail("it compiles"))
    rng = np.random.default_rng(1)
    room, players = room_with(2, rule=rule, n_states=3, n_messages=6, rounds=25)
    play_rounds(room, players, 25, lambda view: int(rng.choice(view["options"])))
    assert (room.phase, len(room.record.rounds)) == ("over", 25)
