"""What players and the lecturer can do in a room."""

import pytest

from signaling_games.classroom import room as room_module
from signaling_games.classroom.player_view import view_of
from signaling_games.classroom.plays import plays_table
from signaling_games.classroom.room import Refused
from tests.classroom.helpers import play_half, play_rounds, room_with, token


def test_a_round_goes_on_as_soon_as_all_have_chosen_and_messages_reach_their_receivers():
    room, players = room_with(5, n_states=4, n_messages=4, rounds=6)
    play_rounds(room, players, 6)
    plays = plays_table(room.record.rounds)
    assert (room.phase, room.clock.now, len(plays)) == ("over", 0, 30)
    assert (plays["state"] == plays["message"]).all() and plays["success"].all()
    assert set(plays["sender_by"]) == set(plays["receiver_by"]) == {"person"}
    assert set((plays["sender_seat"] - plays["receiver_seat"]) % 5) == {1, 4}


def test_a_player_sees_their_own_two_plays():
    room, players = room_with(3, n_states=3, n_messages=3)
    play_rounds(room, players, 4, lambda view: (view["cue"] + view["player"]) % 3)
    plays, history = plays_table(room.record.rounds), view_of(room, players[1])["history"]
    for role, key in ("sender", "sent"), ("receiver", "received"):
        own = plays.loc[plays[role] == "player 2", ["state", "message", "act"]]
        assert [each[key] for each in history] == [[*row, True] for row in own.to_numpy().tolist()]


def test_a_receivers_view_is_the_same_whatever_the_state_and_whoever_the_sender():
    """Over many seeds, nothing but the cue and the names of the moment may differ."""
    views, states = [], set()
    for seed in range(8):
        room, players = room_with(4, seed=seed, network="everyone", n_states=6)
        play_half(room, players, lambda view: 1)
        seat = room.record.seat_of(players[0])
        sender = room.round.game.receivers.index(seat)
        states.add((room.round.states[sender], room.record.seats[sender]))
        views.append(view_of(room, players[0]) | {"version": None, "turn": None})
    assert len(states) > 4
    assert all(view == views[0] for view in views)


def test_the_signs_come_in_another_order_for_each_player_and_it_stays():
    room, players = room_with(24, n_messages=4)
    orders = [view_of(room, player)["options"] for player in players]
    assert len({tuple(order) for order in orders}) == 24
    assert {tuple(sorted(order)) for order in orders} == {(0, 1, 2, 3)}
    play_rounds(room, players, 1)
    assert [view_of(room, player)["options"] for player in players] == orders


def test_a_choice_counts_once_and_only_in_its_own_turn():
    room, (ann, bo, cy) = room_with(3, start=False)
    with pytest.raises(Refused, match="not your turn"):
        room.choose(ann, room.turn, 0)
    room.start()
    first = room.turn
    room.choose(ann, first, 1)
    room.choose(ann, first, 1)
    with pytest.raises(Refused, match="already chosen"):
        room.choose(ann, first, 0)
    for wrong in -1, 2, True, 0.0, "0", None:
        with pytest.raises(Refused, match="options"):
            room.choose(bo, first, wrong)
    with pytest.raises(Refused, match="not your turn"):
        room.choose(room.join(token(9)), first, 0)
    assert list(room.round.choices.values()) == [1]
    play_half(room, [bo, cy])
    with pytest.raises(Refused, match="over"):
        room.choose(ann, first, 0)
    assert room.round.choices == {}


def test_an_agent_chooses_at_the_time_limit_and_the_play_is_marked():
    room, (ann, bo) = room_with(2, seconds=10)
    room.choose(ann, room.turn, 0)
    room.clock.now = 9.9
    room.tick()
    assert room.phase == "send"
    room.clock.now = 10
    room.tick()
    play_half(room, [ann, bo])
    plays = plays_table(room.record.rounds)
    assert set(plays[["sender", "sender_by", "sender_was"]].itertuples(index=False)) == {
        ("player 1", "person", "present"),
        ("player 2", "agent", "absent"),
        ("agent 2", "agent", "empty"),
    }
    (outcome,) = view_of(room, bo)["history"]
    assert (outcome["sent"][3], outcome["received"][3]) == (False, True)


@pytest.mark.parametrize("comes_back_by", ["waking", "a late tap"])
def test_a_ghost_costs_one_round_of_waiting_and_can_come_back(comes_back_by):
    room, (*others, ghost) = room_with(3, seconds=10)
    first = room.turn
    play_rounds(room, others, 5)
    assert room.clock.now == 20
    assert view_of(room, ghost)["away"]
    if comes_back_by == "waking":
        room.note_visit(ghost)
    else:
        with pytest.raises(Refused):
            room.choose(ghost, first, 0)
    play_half(room, others)
    assert room.clock.now == 30


def test_one_who_is_away_with_the_phone_awake_gets_a_few_seconds():
    room, (*others, dreamer) = room_with(3, seconds=10)
    for _ in range(2):
        play_half(room, others)
        room.note_visit(dreamer)
    for player in others:
        room.choose(player, room.turn, 0)
    for seconds, phase in (4.9, "send"), (5, "receive"):
        room.clock.now = 20 + seconds
        room.tick()
        assert room.phase == phase


def test_after_a_round_that_everyone_missed_the_quickest_does_not_cut_off_the_rest():
    room, (ann, *_) = room_with(3, seconds=10)
    play_rounds(room, [], 1)
    play_half(room, [ann])
    assert room.clock.now == 30


def test_the_class_pauses_when_nobody_answers():
    room, _ = room_with(3)
    play_rounds(room, [], 6)
    assert (len(room.record.rounds), room.timer.paused) == (2, True)
    assert "Nobody has chosen" in room.notice


def test_a_pause_stops_the_clock_and_the_choices_but_not_the_lecturer():
    room, (ann, *_) = room_with(3, seconds=10)
    room.clock.now = 4
    room.pause()
    room.clock.now = 100
    room.tick()
    with pytest.raises(Refused, match="paused"):
        room.choose(ann, room.turn, 0)
    room.resume()
    assert (room.phase, room.seconds_left) == ("send", 6)
    room.pause()
    room.advance()
    assert (room.phase, room.seconds_left, room.timer.paused) == ("receive", 10, True)


def test_latecomers_take_over_from_agents_and_from_the_removed():
    room, (ann, bo) = room_with(2)
    cy, di = room.join(token(7)), room.join(token(8))
    assert view_of(room, cy)["phase"] == "late"
    play_rounds(room, [ann, bo], 1)
    assert [view_of(room, each)["phase"] for each in (cy, di)] == ["send", "no_seat"]
    assert view_of(room, cy)["history"] == []
    room.remove([bo.number])
    with pytest.raises(Refused):
        room.choose(bo, room.turn, 0)
    assert view_of(room, room.join(token(1))).keys() == {"version", "player", "phase"}
    play_rounds(room, [ann, cy], 1)
    play_rounds(room, [ann, cy, di], 1)
    assert room.clock.now == 0
    assert plays_table(room.record.rounds).groupby("round")["sender"].agg(set).tolist() == [
        {"player 1", "player 2", "agent 2"},
        {"player 1", "player 2", "player 3"},
        {"player 1", "player 4", "player 3"},
    ]


def test_a_locked_or_full_room_still_knows_its_own(monkeypatch):
    monkeypatch.setattr(room_module, "MAX_PLAYERS", 3)
    room, (ann, _) = room_with(2, start=False)
    room.lock_door(True)
    with pytest.raises(Refused, match="locked"):
        room.join(token(5))
    assert room.join(token(0)) is ann
    room.lock_door(False)
    room.join(token(5))
    with pytest.raises(Refused, match="full"):
        room.join(token(6))
    assert room.join(token(0)) is ann


def test_agents_alone_can_rehearse_and_a_student_alone_plays_a_rule():
    room, _ = room_with(0, network="lattice", rounds=3)
    play_rounds(room, [], 3)
    assert (room.phase, len(plays_table(room.record.rounds))) == ("over", 27)
    room, players = room_with(1, network="pairs", rounds=40, rule="eight_rooks")
    play_rounds(room, players, 40)
    assert plays_table(room.record.rounds)["success"].tail(20).all()


def test_the_plan_can_change_in_the_lobby_and_later_only_its_pace():
    room, players = room_with(3, start=False)
    room.change(network="pairs", n_messages="5")
    room.start()
    assert (len(room.record.seats), room.round.n_options) == (4, 5)
    play_rounds(room, players, 3, lambda view: 0)
    for changes, cause in [
        ({"network": "ring"}, "after the start"),
        ({"rounds": 3}, "already in round 4"),
        ({"seconds": 0}, "from 1 to 600"),
        ({"rule": "os.system"}, "unknown rule"),
        ({"colour": 1}, "unknown setting"),
    ]:
        with pytest.raises(ValueError, match=cause):
            room.change(**changes)
    room.change(rounds=4)
    play_rounds(room, players, 1, lambda view: 0)
    assert room.phase == "over"


def test_ending_keeps_the_finished_rounds():
    room, players = room_with(3)
    play_rounds(room, players, 2)
    play_half(room, players)
    room.end()
    room.advance()
    assert (room.phase, len(room.record.rounds)) == ("over", 2)
    with pytest.raises(Refused, match="over"):
        room.join(token(8))


@pytest.mark.parametrize(("at", "seconds", "left"), [(12, 5, 5), (18, 5, 2), (12, 30, 18)])
def test_a_new_time_limit_cuts_nobody_off_in_the_running_turn(at, seconds, left):
    room, _ = room_with(3, seconds=20)
    room.clock.now = at
    room.change(seconds=seconds)
    room.clock.now += left - 0.5
    room.change(rounds=30)
    room.tick()
    assert (room.phase, room.seconds_left) == ("send", 0.5)
    room.clock.now += 0.5
    room.tick()
    assert (room.phase, room.seconds_left) == ("receive", seconds)
