"""A class of scripted players over sockets on loopback, with drop-outs and a killed server.

    python benchmarks/classroom.py [PLAYERS [ROUNDS]]

It prints how quickly the room answered, and fails if a round was lost or a play counted twice.
"""

import asyncio
import json
import os
import random
import secrets
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from signaling_games.classroom.plan import Plan
from signaling_games.classroom.player_view import outcome_for
from signaling_games.classroom.plays import plays_table
from signaling_games.classroom.record import Record

THINKING = 0.2  # seconds, at most. People take longer, and so come less all at once
TIME_LIMIT = 2
ABSENCE = (1, 6)  # seconds


def lecturer(n_players, rounds):
    """The server's process. It does what the Class view does, and looks twice a second."""
    from signaling_games.viz.page.classroom.lectern import Lectern

    lectern = Lectern()
    lectern.plan = Plan(network="lattice", rounds=rounds, seconds=TIME_LIMIT, spare_seats=0)
    lectern.look_for_a_class()
    lectern.on_open_room()
    print(lectern.server.port, lectern.room.record.code, flush=True)
    while lectern.room.phase != "over":
        players = lectern.parts()["picture"].get("players", [])
        if sum(status != "offline" for _, status in players) >= 0.8 * n_players:
            if len(players) == n_players:
                lectern.on_start()
            if not lectern.playing:
                lectern.on_play()
        time.sleep(0.5)
    time.sleep(60)  # for the last phones


class Phone:
    """A player who sends message n for state n. One in five drops out for a while, twice."""

    def __init__(self, place, port, rounds):
        self.port, self.token, self.rng = port, secrets.token_hex(16), random.Random(place)
        self.drops = set(self.rng.sample(range(1, rounds), 2) if place % 5 == 0 else ())
        self.streams, self.number, self.round = None, None, 0
        self.outcomes, self.accepted, self.tried = [], {}, set()
        self.answer_times, self.chose_at, self.saw_at = [], {}, {}

    async def ask(self, path, fields=None):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = json.dumps(fields) if fields else ""
        head = f"Host: room\r\nAuthorization: Bearer {self.token}\r\nContent-Length: {len(body)}"
        writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.split(b"content-length: ")[1].split()[0])
        return int(head.split()[1]), json.loads(await reader.readexactly(length))

    async def hang_up(self, seconds):
        if self.streams:
            self.streams[1].close()
        self.streams = None
        await asyncio.sleep(seconds)

    async def play(self, code):
        view = (await self.ask("/join", {"code": code}))[1]
        self.number = view["player"]
        while view["phase"] != "over":
            try:
                view = await self.answer(view)
                self.outcomes += [each for each in view["history"] if each not in self.outcomes]
            except (OSError, EOFError):
                view = {"phase": "unknown", "version": ""}
                await self.hang_up(0.5 + self.rng.random())

    async def answer(self, view):
        """Choose if it is this player's turn, and return the next view."""
        self.round = view.get("round", self.round)
        if self.round in self.drops:
            self.drops.remove(self.round)
            await self.hang_up(self.rng.uniform(*ABSENCE))
            return (await self.ask("/view"))[1]
        if "turn" in view and view["chosen"] is None and not view["paused"]:
            await asyncio.sleep(self.rng.uniform(0, THINKING))
            self.tried.add((self.round, view["phase"]))
            start = time.perf_counter()
            status, _ = await self.ask("/choose", {"turn": view["turn"], "choice": view["cue"]})
            self.answer_times.append(time.perf_counter() - start)
            if status == 200:
                self.accepted[view["turn"]], self.chose_at[view["turn"]] = view["cue"], start
        following = (await self.ask(f"/view?after={view['version']}"))[1]
        if view.get("turn") in self.accepted:
            self.saw_at[view["turn"]] = time.perf_counter()
        return following


async def start_server(*sizes):
    command = sys.executable, __file__, "lecturer", *map(str, sizes)
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    port, code = (await process.stdout.readline()).decode().split()
    return process, int(port), code


async def play_class(n_players, rounds):
    server, port, code = await start_server(n_players, rounds)
    try:
        phones = [Phone(place, port, rounds) for place in range(n_players)]
        playing = asyncio.gather(*(phone.play(code) for phone in phones))
        while not playing.done() and max(phone.round for phone in phones) <= rounds // 2:
            await asyncio.sleep(0.01)
        await asyncio.sleep(THINKING / 2)  # when about half have chosen
        server.kill()
        await server.wait()
        server, *_ = await start_server(n_players, rounds)
        await asyncio.wait_for(playing, 20 * rounds)
        return phones
    finally:
        with suppress(ProcessLookupError):
            server.kill()
        await server.wait()


def check(record, phones, rounds):
    """The journal against what the phones were told, before the kill and after it."""
    plays = plays_table(record.rounds)
    assert len(plays) == rounds * len(record.seats)
    assert not any(plays.duplicated(["round", role]).any() for role in ("sender", "receiver"))
    for phone in phones:
        seat = record.seats.index(phone.number)
        stored = [outcome_for(played, seat, n) for n, played in enumerate(record.rounds, 1)]
        assert phone.outcomes == stored, f"player {phone.number} saw other outcomes"
        own = {
            (each["round"], half): each[key][column]
            for each in stored
            for half, key, column in [("send", "sent", 1), ("receive", "received", 2)]
            if each[key][3]
        }
        assert own.keys() <= phone.tried, f"player {phone.number} never made some of these"
        yield from (
            turn
            for turn, choice in phone.accepted.items()
            if own.get((int(turn.split()[1]), turn.split()[2])) != choice
        )


def report(name, seconds):
    times = 1000 * np.array(seconds)
    median, most = np.percentile(times, [50, 95])
    print(f"{name}: median {median:.0f} ms, 95% within {most:.0f} ms, slowest {times.max():.0f} ms")


def main(n_players=100, rounds=30):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SIGNALING_GAMES_CLASSES"] = folder
        os.environ |= {"SIGNALING_GAMES_ROOM_HOST": "127.0.0.1", "SIGNALING_GAMES_ROOM_PORT": "0"}
        phones = asyncio.run(play_class(n_players, rounds))
        (path,) = Path(folder).glob("*.jsonl")
        record = Record.read(path)
    dropped = {tuple(turn.split()[:2]) for turn in check(record, phones, rounds)}
    assert len(dropped) <= 1, f"accepted choices were lost outside the killed round: {dropped}"
    plays = plays_table(record.rounds)
    absent = (plays[["sender_was", "receiver_was"]] == "absent").sum(axis=None)
    print(f"{n_players} players, {len(record.rounds)} rounds, {len(plays):,} plays, each once")
    print(f"every outcome that a phone saw is in the journal; agents stood in {absent} times")
    report("the answer to a choice", [each for phone in phones for each in phone.answer_times])
    waits = []
    for turn in {turn for phone in phones for turn in phone.saw_at}:
        present = [phone for phone in phones if turn in phone.saw_at]
        if len(present) == n_players:  # in any other, the room may have waited for the absent
            last_choice = max(phone.chose_at[turn] for phone in present)
            waits += [phone.saw_at[turn] - last_choice for phone in present]
    if waits:
        report(f"from the last choice to the next turn ({len(waits) // n_players} turns)", waits)
    print(f"load: {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    if sys.argv[1:2] == ["lecturer"]:
        lecturer(*map(int, sys.argv[2:]))
    else:
        main(*map(int, sys.argv[1:]))
