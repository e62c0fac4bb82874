"""The players' endpoints and their guards, over sockets on loopback."""

import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import psutil
import pytest

from signaling_games.addresses import network_addresses
from signaling_games.classroom import app, guards
from signaling_games.classroom import server as server_module
from signaling_games.classroom.guards import Allowance
from signaling_games.classroom.server import RoomServer
from tests.classroom.helpers import Clock, Phone, restarted, room_with


@pytest.fixture
def server(monkeypatch):
    """A lobby, whose clock stands still."""
    monkeypatch.setattr(app, "FLOOD_SECONDS", 0)
    server = RoomServer(room_with(0, start=False, network="pairs")[0])
    yield server
    server.stop()


@pytest.fixture
def other_address():
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has one loopback address")
    return "127.0.0.2"


def started(server):
    phones = [Phone(server, number) for number in range(2)]
    assert [phone.join()[1]["player"] for phone in phones] == [1, 2]
    with server.room.lock:
        server.room.start()
    return phones


def listening(port):
    sockets = psutil.Process().net_connections()
    return [each.laddr.ip for each in sockets if (each.status, each.laddr.port) == ("LISTEN", port)]


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=10)


def is_dropped(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_it_listens_where_it_is_told_and_only_while_the_class_lasts(server, monkeypatch):
    monkeypatch.setattr(server_module, "GOODBYE_SECONDS", 0.1)
    assert listening(server.port) == ["127.0.0.1"]
    with server.room.lock:
        server.room.end()
    deadline = time.monotonic() + 20
    while server.is_open and time.monotonic() < deadline:
        time.sleep(0.02)
    assert listening(server.port) == []


def test_by_default_it_would_listen_on_every_network(monkeypatch):
    asked = []

    def refuse(address):
        asked.append(address)
        raise OSError("not in a test")

    monkeypatch.setattr(socket, "create_server", refuse)
    monkeypatch.delenv("SIGNALING_GAMES_ROOM_HOST")
    monkeypatch.delenv("SIGNALING_GAMES_ROOM_PORT")
    with pytest.raises(ValueError, match="can't listen"):
        RoomServer(room_with(0, start=False)[0])
    assert asked == [("0.0.0.0", 8800), ("0.0.0.0", 0)]


def test_a_port_that_was_set_is_taken_or_refused(server, monkeypatch):
    for port, cause in (server.port, f"port {server.port}"), ("eighty", "a whole number"):
        monkeypatch.setenv("SIGNALING_GAMES_ROOM_PORT", str(port))
        with pytest.raises(ValueError, match=cause):
            RoomServer(room_with(0, start=False)[0])


def test_addresses_come_from_the_interfaces_with_the_likeliest_first(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "en5": "169.254.3.3",
        "vEthernet (WSL)": "172.20.0.1",
        "eth0": "10.0.0.9",
        "wlan0": "192.168.1.20",
    }
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("it opens a socket"))
    assert network_addresses() == ["192.168.1.20", "172.17.0.1", "172.20.0.1", "169.254.3.3"]


def test_it_serves_a_small_page_that_names_no_other_machine_and_nothing_else(server):
    phone = Phone(server, 0)
    names = [path.name.removesuffix("index.html") for path in app.PHONE.iterdir()]
    answers = [phone.ask(f"/{name}") for name in names]
    assert {status for status, _ in answers} == {200}
    assert "default-src 'self'" in phone.response.getheader("content-security-policy")
    everything = b"".join(content for _, content in answers)
    assert len(everything) < 25_000
    assert re.findall(rb"https?://[\w.]+", everything) == [b"http://www.w3.org"]  # SVG's name
    assert not re.search(rb"innerHTML|outerHTML|insertAdjacentHTML|document\.write", everything)
    assert server.room.record.code.encode() not in everything
    for path in "/../room.py", "/%2e%2e/room.py", "/phone/", "/view/", "/readyz", "/static/main.js":
        assert phone.ask(path)[0] == 404
    socket_path, upgrade = "/jupyter/api/kernels/1/channels", {"Upgrade": "websocket"}
    assert phone.ask(socket_path, Connection="Upgrade", **upgrade)[0] == 404


def test_a_waiting_phone_hears_of_the_next_turn(server):
    ann, bo = started(server)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ann.ask, f"/view?after={ann.view()['version']}")
        ann.choose(0)
        assert not waiting.done()
        bo.choose(1)
        view = waiting.result(app.HOLD_SECONDS / 2)[1]
    assert (view["phase"], view["cue"]) == ("receive", 1)


def test_only_a_players_own_token_acts_and_only_in_its_turn(server):
    ann, bo = started(server)
    stranger, turn = Phone(server, 99), ann.view()["turn"]
    assert stranger.ask("/view")[0] == stranger.choose(0, turn)[0] == 401
    assert ann.ask("/choose", {"turn": turn, "choice": 0, "player": 2})[0] == 400
    assert ann.choose(0, turn.replace("send", "receive"))[0] == 409
    assert [ann.choose(choice, turn)[0] for choice in (2, 0, 0, 1)] == [409, 200, 200, 409]
    assert (ann.view()["chosen"], bo.view()["chosen"]) == (0, None)


def test_a_seat_goes_with_its_token_to_another_address_and_past_a_restart(server, other_address):
    ann, _ = started(server)
    assert not server.app.reached_from_outside
    ann.address = other_address
    assert ann.choose(1)[0] == 200
    assert server.app.reached_from_outside
    server.stop()
    again = RoomServer(restarted(server.room))
    try:
        assert (ann.view()["player"], ann.view()["paused"]) == (1, True)
    finally:
        again.stop()


def test_guessing_the_code_is_limited_for_the_guesser_alone(server, other_address):
    member, guesser = Phone(server, 0), Phone(server, 1)
    assert member.join(f" {member.code.lower()} ")[0] == 200
    assert [guesser.join("AAAAA")[0] for _ in range(22)] == [403] * 20 + [429] * 2
    disguise = {"X-Forwarded-For": "10.1.1.1"}
    assert guesser.ask("/join", {"code": guesser.code}, **disguise)[0] == 429
    assert member.ask("/view")[0] == Phone(server, 2, other_address).join()[0] == 200
    server.room.clock.now += 3
    assert guesser.join()[0] == 200


def test_a_flood_is_refused_and_the_others_play_on(server):
    ann, bo = started(server)
    assert [ann.ask("/view")[0] for _ in range(62)] == [200] * 60 + [429] * 2
    server.app.of_strangers.burst = 5
    assert [Phone(server, 50 + n).ask("/")[0] for n in range(7)] == [200] * 5 + [429] * 2
    assert bo.choose(0)[0] == 200
    server.room.clock.now += 1
    assert ann.choose(0)[0] == 200


def test_an_allowance_comes_back_at_its_rate_and_remembers_only_so_many(monkeypatch):
    monkeypatch.setattr(guards, "REMEMBERED", 3)
    allowance = Allowance(4, 2, clock := Clock())
    assert sum(allowance.take("a") for _ in range(9)) == 4
    clock.now = 1.5
    assert sum(allowance.take("a") for _ in range(9)) == 3
    for key in "bcd":
        allowance.take(key)
    assert [allowance.left(key) for key in "abcd"] == [4, 3, 3, 3]


def test_oversized_messages_are_refused_before_they_are_read(server):
    phone = Phone(server, 0)
    assert phone.join("B" * 300)[0] == 413
    assert phone.ask("/join", iter([b" " * 150] * 2))[0] == 413  # in chunks, with no length
    starts = {
        b"413": b"POST /join HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n" + b" " * 300,
        b"400": b"GET / HTTP/1.1\r\nHost: " + b"x" * (guards.MAX_HEAD + 1),
    }
    for status, start in starts.items():
        with connect(server) as connection:
            connection.sendall(start)
            assert connection.recv(12).endswith(status)
    assert phone.join()[0] == 200


def test_what_a_player_types_is_neither_kept_nor_sent_back(server):
    phone = Phone(server, 0)
    for text in "<script>alert(1)</script>", "=1+1", "é\ud800", "":
        assert phone.join(text) == (403, {"error": "That is not the code on the screen."})
    for body in b"\xff", b"[" * 190, b"[]", b"null", b'{"code": 5}', b'{"code": NaN}', b"":
        assert phone.ask("/join", body) == (400, {"error": "That message makes no sense here."})
    assert phone.ask("/join", {"code": phone.code}, Authorization="Bearer <b>")[0] == 400
    assert server.room.record.players == {}


def test_silent_connections_are_limited_and_dropped(server, monkeypatch, other_address):
    monkeypatch.setattr(guards, "MAX_FROM_ONE_ADDRESS", 3)
    with ExitStack() as stack:
        *_, one_too_many = [stack.enter_context(connect(server)) for _ in range(4)]
        assert is_dropped(one_too_many)
        assert Phone(server, 0, other_address).join()[0] == 200
    monkeypatch.setattr(guards, "MAX_FROM_ONE_ADDRESS", 9)
    monkeypatch.setattr(guards, "IDLE_SECONDS", 0.1)
    with connect(server) as slow:
        slow.sendall(b"GET / HT")
        assert is_dropped(slow)
