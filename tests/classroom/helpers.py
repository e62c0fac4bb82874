"""Rooms on a clock of the test's own, and scripted players for them."""

import http.client
import json
from contextlib import closing

from signaling_games.classroom.journal import Journal
from signaling_games.classroom.plan import Plan
from signaling_games.classroom.player_view import view_of
from signaling_games.classroom.room import Room


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def token(number):
    return f"{number:032x}"


def room_with(n_players, start=True, seed=1, **plan):
    """A room, and its players in the order of their arrival."""
    room = Room.create(Plan(**{"spare_seats": 0} | plan), seed=seed, clock=Clock())
    players = [room.join(token(number)) for number in range(n_players)]
    if start:
        room.start()
    return room, players


def restarted(room):
    room.journal.close()
    return Room(Journal(room.journal.path), clock=Clock())


def echo(view):
    """Message n for state n, and act n for message n."""
    return view["cue"]


def play_half(room, players, strategy=echo):
    """These players choose. If the room still waits for others, its time runs out."""
    turn = room.turn
    for player in players:
        room.choose(player, turn, strategy(view_of(room, player)))
    room.tick()
    if room.turn == turn:
        room.clock.now += room.record.plan.seconds
        room.tick()


def play_rounds(room, players, rounds, strategy=echo):
    for _ in range(2 * rounds):
        play_half(room, players, strategy)


class Phone:
    """A player's requests to a server on loopback, each on a new connection."""

    def __init__(self, server, number, address="127.0.0.1"):
        self.port, self.code = server.port, server.room.record.code
        self.headers, self.address = {"Authorization": f"Bearer {token(number)}"}, address

    def ask(self, path, body=None, **headers):
        """The status, and the content. `self.response` has the headers."""
        body = json.dumps(body) if isinstance(body, dict) else body
        connection = http.client.HTTPConnection("127.0.0.1", self.port, 30, (self.address, 0))
        with closing(connection):
            method = "GET" if body is None else "POST"
            connection.request(method, path, body, self.headers | headers)
            self.response = connection.getresponse()
            content = self.response.read()
        is_json = self.response.getheader("content-type") == "application/json"
        return self.response.status, json.loads(content) if is_json else content

    def join(self, code=None):
        return self.ask("/join", {"code": self.code if code is None else code})

    def view(self):
        return self.ask("/view")[1]

    def choose(self, choice, turn=None):
        return self.ask("/choose", {"turn": turn or self.view()["turn"], "choice": choice})
