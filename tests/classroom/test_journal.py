"""A class outlives its server."""

import os
import shutil
import stat
import sys
from pathlib import Path

import numpy as np
import pytest

from signaling_games.classroom.journal import Journal
from signaling_games.classroom.player_view import view_of
from signaling_games.classroom.plays import plays_table
from signaling_games.classroom.record import Record
from signaling_games.classroom.room import Refused, Room
from tests.classroom.helpers import Clock, play_half, play_rounds, restarted, room_with, token

VERSION_1 = Path(__file__).parent / "saved" / "class-1.jsonl"


def eventful_class(restart):
    """With agents, an absence, a latecomer and a removal. `restart` is called after each."""
    room, players = room_with(3, spare_seats=2, rule="thompson", n_states=3, rounds=12)

    def play(numbers, rounds):
        nonlocal room
        room = restart(room)
        room.resume()
        players = [room.player(token(number)) for number in numbers]
        play_rounds(room, players, rounds, lambda view: view["cue"] % 2)

    play_rounds(room, players[:2], 2, lambda view: 0)
    room.join(token(3))
    play([0, 1, 2], 2)
    room.remove([1])
    play([1, 2, 3], 2)
    play([1, 3], 2)
    return room


def test_restarts_change_nothing_in_a_class():
    plain, shaken = eventful_class(lambda room: room), eventful_class(restarted)
    assert len(plain.record.rounds) == 8
    assert shaken.record.rounds == plain.record.rounds
    assert shaken.round.cues == plain.round.cues
    for mine, theirs in zip(*(r.round.game.model.tables for r in (plain, shaken)), strict=True):
        assert np.array_equal(mine.memory, theirs.memory)


def test_an_unfinished_round_starts_again_paused_and_takes_no_old_choice():
    room, players = room_with(3)
    play_rounds(room, players, 2)
    turn, before = room.turn, view_of(room, players[0])
    play_half(room, players)
    room = restarted(room)
    after = view_of(room, player := room.player(token(0)))
    assert (after["round"], after["phase"], after["paused"]) == (3, "send", True)
    assert (after["history"], after["options"]) == (before["history"], before["options"])
    room.resume()
    with pytest.raises(Refused, match="over"):
        room.choose(player, turn, 0)


def test_a_round_is_synced_before_the_next_is_shown(monkeypatch):
    room, players = room_with(3)
    synced = []

    def fsync(_):
        synced.append((len(Record.read(room.journal.path).rounds), room.round.number))

    monkeypatch.setattr(os, "fsync", fsync)
    play_rounds(room, players, 2)
    assert synced == [(1, 1), (2, 2)]


def test_a_full_disk_pauses_the_class_and_loses_nothing(monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    room, players = room_with(3)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        play_rounds(room, players, 1)
    assert (room.phase, room.record.rounds, room.timer.paused) == ("receive", [], True)
    assert "No space left" in room.notice
    room.resume()
    room.tick()
    (played,) = Record.read(room.journal.path).rounds
    assert all(played.own_messages + played.own_acts)
    monkeypatch.setattr(os, "fsync", full)
    room.end()
    assert room.phase == "over"


@pytest.mark.parametrize("tail", [b"", b"\0" * 50, b"\0" * 50 + b"}\n"])
def test_a_last_line_cut_anywhere_is_left_out_and_written_over(tail):
    room, players = room_with(3)
    play_rounds(room, players, 2)
    path = room.journal.path
    whole = path.read_bytes()
    for cut in range(whole.rindex(b"{"), len(whole), 23):
        path.write_bytes(whole[:cut] + tail)
        room = restarted(room)
        assert len(room.record.rounds) == 1
        room.resume()
        play_rounds(room, room.record.members, 1)
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        (b'"version":1', b'"version":2', "another version"),
        (b"signaling-games class", b"other", "not the journal"),
        (b'"number":2', b'"number":1', "line 7 .* round 1 follows round 1"),
        (b'"states":[', b'"states":[7,', "line 6 .* does not fit"),
        (b'{"event":"start"', b'{"event":"__init__"', "line 5 .* damaged"),
        (b'{"event":"start"', b'"event', "line 5 .* damaged"),
    ],
)
def test_damage_is_named_and_the_file_is_left_alone(old, new, error):
    room, players = room_with(3)
    play_rounds(room, players, 3)
    path = room.journal.path
    path.write_bytes(damaged := path.read_bytes().replace(old, new, 1))
    for _ in range(2):  # the first try has let go of the file
        with pytest.raises(ValueError, match=error):
            restarted(room)
    assert path.read_bytes() == damaged


def test_one_program_at_a_time_has_a_class():
    room, _ = room_with(1)
    second = restarted(room)
    room.journal.close()  # again, which leaves the other's lock alone
    with pytest.raises(ValueError, match="another running copy"):
        Journal(second.journal.path)


@pytest.mark.parametrize("finish", [Room.end, lambda room: play_rounds(room, [], 2)])
def test_a_class_that_is_over_is_one_file(finish):
    room, _ = room_with(0, rounds=2)
    finish(room)
    assert list(room.journal.path.parent.iterdir()) == [room.journal.path]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_files_are_private_and_hold_no_token():
    path = room_with(2)[0].journal.path
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]
    assert token(1) not in path.read_text()


def test_a_class_of_version_1_still_resumes(tmp_path):
    room = Room(Journal(Path(shutil.copy(VERSION_1, tmp_path))), clock=Clock())
    plays = plays_table(room.record.rounds)
    assert (room.round.number, len(plays), room.record.plan.rule) == (9, 40, "thompson")
    assert plays["sender_was"].value_counts().to_dict() == {"present": 20, "empty": 14, "absent": 6}
    room.resume()
    play_rounds(room, [room.player(token(3))], 4, lambda view: 0)
    assert Record.read(room.journal.path).is_over
