"""The Class view, by the messages that a lecturer's browser sends."""

import io
import math
import os
import time

import pandas as pd
import pytest
from scipy.spatial.distance import pdist

from signaling_games import RULES
from signaling_games.analysis.fitting import fit_rules
from signaling_games.classroom.journal import classes_folder, stored_classes
from signaling_games.classroom.plan import Plan
from signaling_games.classroom.room import Room
from signaling_games.classroom.seating import graph_of, seats_for
from signaling_games.viz.page.classroom import room_parts
from signaling_games.viz.page.classroom.class_map import places_of
from signaling_games.viz.page.classroom.lectern import Lectern
from tests.classroom.helpers import Phone, play_rounds, room_with
from tests.viz.fake_browser import SMALL, Browser

CLASS = "?view=class"


@pytest.fixture
def lectern():
    """Makes the lectern of a server that has just started. Two rules keep the reveal quick."""
    made = []

    def lectern(own_rules=None):
        made.append(Lectern(own_rules))
        kept = ["epsilon_greedy", "roth_erev", *(own_rules or ())]
        made[-1].rules = {name: made[-1].rules[name] for name in kept}
        return made[-1]

    yield lectern
    for each in made:
        each.close()


def open_room(lectern, n_phones=2, **plan):
    tab = Browser(CLASS, lectern=lectern).change(**plan)
    tab.send("open_room")
    phones = [Phone(lectern.server, number) for number in range(n_phones)]
    for phone in phones:
        phone.join()
    return tab, phones


def play(phones, rounds):
    for _ in range(2 * rounds):
        for phone in phones:
            phone.choose(phone.view()["cue"])


def verdict(tab):
    deadline = time.monotonic() + 120
    while not tab["picture"].get("verdict") and time.monotonic() < deadline:
        time.sleep(0.02)
        tab.send()
    return tab["picture"]["verdict"]


@pytest.mark.parametrize("network", Plan.declared()["network"].choices)
def test_on_the_map_no_seats_overlap_and_neighbours_are_close(network):
    for wanted in [*range(2, 60), *range(60, 301, 7)]:
        graph = graph_of(network, n_seats := seats_for(network, wanted))
        places = places_of(network, n_seats, graph.graph.get("rows", 1))
        assert pdist(places).min() > 0.75, n_seats  # the width of a seat
        if network in ("ring", "pairs"):
            assert max(math.dist(places[a], places[b]) for a, b in graph.edges) < 1.5


def test_a_visitor_has_no_class_view():
    visitor = Browser(CLASS)
    assert (visitor["view"], "class" in visitor["menu"]["views"]) == ("society", False)
    assert "only for the computer that serves" in visitor["error"]["text"]
    visitor.send("view", name="class")
    assert visitor["view"] == "society"


def test_tabs_share_one_room_which_outlives_them_and_other_views(lectern):
    tab, _ = open_room(lectern := lectern(), rounds="7")
    door = tab["scene"]["door"]
    tab.tab.close()
    second = Browser(CLASS, lectern=lectern)
    second.send("open_room")
    second.send("open", query=SMALL)
    assert (second["view"], second["scene"]["drawing"]) == ("society", "society")
    second.send("view", name="class")
    assert (second["scene"]["door"], second["address"]) == (door, CLASS)
    assert second["picture"]["players"] == [[1, "here"], [2, "here"]]
    assert len(stored_classes(classes_folder())) == 1
    assert "SIGNALING_GAMES_ROOM_HOST" in door["trouble"]


def test_the_code_is_for_the_chosen_address_and_no_network_is_named_as_the_cause(
    lectern, monkeypatch
):
    tab, _ = open_room(lectern := lectern())
    monkeypatch.setattr(lectern.server, "host", "0.0.0.0")  # it still listens on loopback
    monkeypatch.setattr(room_parts, "qr_code", str)
    found = ["192.0.2.1", "192.0.2.2"]
    monkeypatch.setattr("signaling_games.classroom.server.network_addresses", lambda: found)
    tab.send("address", address="192.0.2.2")
    door = tab["scene"]["door"]
    assert door["qr"] == f"http://192.0.2.2:{door['port']}/?code={door['code']}"
    assert door["trouble"] == ""
    found.clear()
    tab.send()
    assert "on no network" in tab["scene"]["door"]["trouble"]


def test_during_play_the_projector_gets_the_same_whatever_was_chosen(lectern):
    shown = []
    for choice in 0, 1:
        tab, phones = open_room(each := lectern(), network="pairs", spare_seats="0")
        tab.send("start")
        for phone in [*phones, *phones, phones[0]]:
            phone.choose(choice)
        tab.send("download", kind="plays")
        assert (tab.file, "once the class is over" in tab["error"]["text"]) == (b"", True)
        shown.append([tab["scene"] | {"door": 0}, tab["picture"] | {"turn": 0, "seconds_left": 0}])
        tab.send("end")
        each.close()
    assert shown[0] == shown[1]
    assert (shown[0][1]["round"], shown[0][1]["chosen"], shown[0][1]["seated"]) == (2, 1, 2)


def test_the_lecturers_commands(lectern):
    tab, (ann, bo) = open_room(lectern())
    tab.send("change", name="rounds", value="0")
    assert (tab["error"]["at"], tab["error"]["text"][:11]) == ("rounds", "Rounds must")
    tab.send("start")
    assert tab["playing"] and [c["name"] for c in tab["scene"]["controls"]] == ["rounds", "seconds"]
    turn = tab["picture"]["turn"]
    for _ in range(2):
        tab.send("advance", turn=turn)
    assert (ann.view()["round"], ann.view()["phase"]) == (1, "receive")
    tab.send("pause")
    assert ann.view()["paused"] and not tab["playing"]
    tab.send("remove", players=[2])
    assert bo.view()["phase"] == "removed"
    tab.send("end")
    assert (tab["scene"]["step"], stored_classes(classes_folder())) == ("plan", [])
    with pytest.raises(ConnectionError):
        ann.view()


@pytest.mark.parametrize("hours", [0, 2])
def test_after_a_restart_a_recent_class_resumes_and_an_older_one_is_offered(lectern, hours):
    tab, phones = open_room(first := lectern())
    tab.send("start")
    play(phones, 2)
    path = first.room.journal.path
    first.close()
    os.utime(path, (time.time() - 3600 * hours,) * 2)
    tab = Browser(CLASS, lectern=lectern())
    if hours:
        (line,) = tab["scene"]["earlier"]
        assert line["text"] == "Ring, 2 players, 2 rounds"
        tab.send("recall", file=line["file"])
    assert (tab["picture"]["round"], tab["picture"]["paused"]) == (3, True)
    assert len(phones[0].view()["history"]) == 2


def test_only_a_listed_class_can_be_recalled_and_a_damaged_one_says_so(lectern, tmp_path):
    room, _ = room_with(1)
    room.journal.path.write_text("nonsense\n")
    elsewhere = Room.create(room.record.plan, tmp_path)
    elsewhere.journal.close()
    tab = Browser(CLASS, lectern=lectern())
    assert "line 1" in tab["scene"]["earlier"][0]["damage"]
    tab.send("recall", file=str(elsewhere.journal.path))
    assert (tab["scene"]["step"], "no longer" in tab["error"]["text"]) == ("plan", True)


def stored_class(lectern, n_players, rounds, strategy):
    room, players = room_with(n_players, rounds=rounds, network="pairs", spare_seats=2)
    play_rounds(room, players, rounds, lambda view: strategy(room, view))
    tab = Browser(CLASS, lectern=lectern)
    tab.send("recall", file=room.journal.path.name)
    return tab


def as_the_seats_agent(room, view):
    return room.round.game.turns()[room.record.seats.index(view["player"])].choice


@pytest.mark.slow
def test_the_reveal_finds_the_rule_that_the_players_followed_and_so_does_the_csv(lectern, tmp_path):
    tab = stored_class(lectern(), 30, 30, as_the_seats_agent)
    assert len(tab["scene"]["map"]["frames"]) == len(tab["scene"]["success"]) == 30
    assert verdict(tab)["title"] == "The class was most like Epsilon-greedy"
    assert [each["rule"] for each in tab["picture"]["bands"]] == ["epsilon_greedy", "roth_erev"]
    (tmp_path / "plays.csv").write_bytes(file := tab.download("plays"))
    assert len(pd.read_csv(io.BytesIO(file))) == 32 * 30
    fits = fit_rules(tmp_path / "plays.csv", ["epsilon_greedy"], intervals=False)
    assert (fits.attrs["players"], fits.attrs["choices"]) == (30, 30 * 30 * 2)
    tab.send("new_class")
    assert (tab["scene"]["step"], tab["scene"]["earlier"][0]["open"]) == ("plan", False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("n_players", "cause"), [(0, "Agents made every"), (1, "too few"), (3, "too few")]
)
def test_the_reveal_says_when_the_data_cannot_tell(lectern, n_players, cause):
    said = verdict(stored_class(lectern(), n_players, 1, as_the_seats_agent))
    assert (said["title"], cause in said["text"]) == ("The data can't tell", True)
    assert "ranking" not in said


def test_a_removed_player_who_played_is_counted():
    room, players = room_with(3)
    play_rounds(room, players, 1)
    room.remove([2])
    assert room_parts.in_brief(room.record) == "Ring, 3 players, 1 round"


@pytest.mark.slow
@pytest.mark.parametrize("rounds", [0, 2])
def test_a_class_whose_rule_the_page_lacks_says_what_to_start_and_can_be_ended(lectern, rounds):
    tab, phones = open_room(first := lectern({"mine": RULES["roth_erev"]}), rule="mine")
    tab.send("start")
    play(phones, rounds)
    first.close()
    tab = Browser(CLASS, lectern=lectern())
    assert "start your own app.py" in tab["error"]["text"]
    (line,) = tab["scene"]["earlier"]
    assert line["lacks_rule"]
    tab.send("end_stored", file=line["file"])
    assert not tab["error"]
    if rounds:
        assert verdict(tab)["title"] == "The data can't tell"
        assert len(pd.read_csv(io.BytesIO(tab.download("plays")))) == 4 * rounds
        tab.send("new_class")
    assert [line["open"] for line in tab["scene"]["earlier"]] == ([False] if rounds else [])


def test_a_users_rule_that_fails_pauses_the_class_and_spares_the_reveal(lectern):
    class Faulty(RULES["roth_erev"]):
        def learn(self, memory, cue, choice, reward):
            raise ZeroDivisionError("oops")

    tab, phones = open_room(lectern({"faulty": Faulty}), rule="faulty")
    tab.send("start")
    play(phones, 1)
    tab.send()
    assert tab["picture"]["paused"] and "oops" in tab["picture"]["notice"]
    tab.send("play")
    tab.send("advance", turn=tab["picture"]["turn"])
    tab.send("end")
    assert "oops" in verdict(tab)["text"]
    assert len(tab["scene"]["map"]["frames"]) == 1
