"""What is read from a finished class: its conventions, its success, and the rules beside it."""

import numpy as np
import pytest

from signaling_games import RULES
from signaling_games.classroom.comparison import Comparison, class_success
from signaling_games.classroom.conventions import snapshots
from signaling_games.classroom.plan import Plan
from signaling_games.classroom.plays import Round
from signaling_games.classroom.record import Record
from tests.classroom.helpers import play_rounds, room_with

SAME, CROSSED = (0, 1), (1, 0)


def ring_of(n_seats, **plan):
    record = Record({"code": "", "seed": 1, "plan": Plan(rounds=99, **plan).values()})
    record.seats = list(range(1, n_seats + 1))
    return record


def add_rounds(record, speaks, reads=None, count=2, own=True):
    """Each seat sends to the next. All see state 0 in one round, state 1 in the next, and so on."""
    n_seats = len(speaks)
    for _ in range(count):
        state = len(record.rounds) % record.plan.n_states
        messages = [lexicon[state] for lexicon in speaks]
        acts = [lexicon.index(messages[seat - 1]) for seat, lexicon in enumerate(reads or speaks)]
        receivers, flags = [*range(1, n_seats), 0], [own] * n_seats
        played = Round(record.seats, receivers, [state] * n_seats, messages, acts, flags, flags)
        record.rounds.append(played)


def last(record):
    *_, snapshot = snapshots(record)
    return list(map(tuple, snapshot.spoken.tolist())), snapshot.regions.tolist()


def test_a_region_is_neighbours_who_send_and_read_alike():
    record, speaks = ring_of(7), [SAME, SAME, SAME, CROSSED, CROSSED, SAME, (1, 1)]
    add_rounds(record, speaks, reads=[SAME, SAME, SAME, CROSSED, CROSSED, CROSSED, SAME])
    spoken, regions = last(record)
    assert spoken == [*speaks[:6], (-1, -1)]
    # Seat 0 has only ever heard one message, seat 5 reads otherwise, and seat 6 pools.
    assert regions == [-1, 0, 0, 1, 1, -1, -1]
    assert (next(snapshots(record)).spoken == -1).all()


def test_with_too_few_messages_a_lexicon_uses_them_all():
    record, speaks = ring_of(6, n_states=3), [(0, 1, 1)] * 3 + [(0, 0, 1)] * 2 + [(1, 1, 1)]
    reads = [(0, 1, 1)] * 3 + [(0, 0, 1), (1, 0, 0), (0, 1, 1)]
    add_rounds(record, speaks, reads, count=3)
    # Seat 0 has only ever heard one message, seat 4 reads otherwise, and seat 5 pools.
    assert last(record) == ([*speaks[:5], (-1, -1, -1)], [-1, 0, 0, 1, -1, -1])


def test_a_habit_outlasts_one_slip_but_not_a_change_of_mind():
    record = ring_of(3)
    add_rounds(record, [SAME] * 3, count=12)
    add_rounds(record, [CROSSED] * 3)
    assert last(record) == ([SAME] * 3, [0] * 3)
    add_rounds(record, [CROSSED] * 3)
    assert last(record) == ([CROSSED] * 3, [0] * 3)


def test_a_persons_convention_is_not_that_of_the_agent_who_stood_in_or_came_before():
    record = ring_of(3)
    add_rounds(record, [SAME] * 3)
    add_rounds(record, [CROSSED] * 3, count=10, own=False)
    assert last(record)[0] == [SAME] * 3
    record.seats = [1, None, 9]
    add_rounds(record, [CROSSED] * 3, own=False)
    assert last(record)[0] == [SAME, CROSSED, (-1, -1)]


def test_success_is_that_of_the_last_five_rounds():
    record = ring_of(4)
    add_rounds(record, [SAME] * 4, reads=[CROSSED] * 4)
    add_rounds(record, [SAME] * 4, count=5)
    assert class_success(record) == pytest.approx([0, 0, 1 / 3, 2 / 4, 3 / 5, 4 / 5, 1])


def test_plays_between_agents_count_only_if_no_person_chose():
    record = ring_of(4)
    add_rounds(record, [SAME] * 4, reads=[SAME, SAME, CROSSED, CROSSED], count=1, own=False)
    assert class_success(record) == [2 / 4]
    # Seat 0's message to seat 1 succeeds, and that of seat 1 to seat 2 fails.
    record.rounds[0] = record.rounds[0]._replace(own_messages=[True, False, False, False])
    assert class_success(record) == [1]
    assert np.isnan(class_success(record, people_only=True)).all()
    record.rounds[0] = record.rounds[0]._replace(own_acts=[False, True, True, True])
    assert class_success(record) == [1 / 3]
    assert class_success(record, people_only=True) == [1]


def test_a_band_holds_the_runs_of_a_rule_in_the_same_seats():
    room, _ = room_with(0, network="pairs", spare_seats=20, rounds=20)
    play_rounds(room, [], 20)
    comparison = Comparison(room.record, {"rooks": RULES["eight_rooks"], "slow": "bush_mosteller"})
    comparison.run()
    assert (comparison.runs_done, comparison.fits, comparison.failure) == (20, None, "")
    # A first round is 20 guesses, whose share has the deviation 0.11 and so 80% within 0.14.
    for low, middle, high in comparison.bands.values():
        assert [low[0], middle[0], high[0]] == pytest.approx([0.36, 0.5, 0.64], abs=0.1)
    assert comparison.bands["rooks"][0, -1] == 1 > comparison.bands["slow"][2, -1]
