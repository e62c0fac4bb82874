"""What the projector shows before and during a class. It has no choice and no outcome in it."""

import functools
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from signaling_games.classroom.live_round import AWAY_AFTER
from signaling_games.classroom.plan import Plan
from signaling_games.classroom.record import Player, Record
from signaling_games.classroom.room import Room
from signaling_games.classroom.seating import seats_for
from signaling_games.classroom.server import HOST_VARIABLE, RoomServer
from signaling_games.viz.page.wording import label_of
from signaling_games.viz.pictures.parts import Part

LABELS = {"rule": "Agents' rule", "uniform": "Equal", "zipf": "Unequal"}


def controls(plan: Plan, rules: Mapping[str, Any], started: bool = False) -> list[Part]:
    """The plan's settings that can still change, as the page's controls take them."""
    listed = []
    for name, spec in plan.declared().items():
        options = list(rules) if name == "rule" else spec.choices
        if name in ("n_states", "n_messages"):
            options = [str(count) for count in range(int(spec.low), int(spec.high) + 1)]
        value = getattr(plan, name)
        control = {
            "name": name,
            "label": LABELS.get(name) or label_of(name),
            "meaning": spec.meaning,
            "kind": "choice" if options else "number",
            "options": [(option, LABELS.get(option) or label_of(option)) for option in options],
            "value": value if isinstance(value, str) else f"{value:g}",
        }
        if spec.live or not started:
            listed.append(control)
    return listed


def room_scene(server: RoomServer, addresses: list[str], chosen: str | None) -> Part:
    room, record = server.room, server.room.record
    address = chosen if chosen in addresses else addresses[0]
    query = f":{server.port}/?code={record.code}"
    return {
        "step": "play" if room.round else "lobby",
        "controls": controls(record.plan, room.rules, started=bool(room.round)),
        "door": {
            "address": address,
            "addresses": addresses,
            "port": server.port,
            "code": record.code,
            "qr": qr_code(f"http://{address}{query}"),
            "own_link": f"http://{server.own_address}{query}&own",
            "locked": record.locked,
            "reached": server.app.reached_from_outside,
            "trouble": trouble_with(server, address),
        },
    }


def trouble_with(server: RoomServer, address: str) -> str:
    """Why no phone can come in, if that is known."""
    if not server.is_open:
        return "The room has stopped listening. Restart the page's server, and the class resumes."
    if server.is_private:
        return f"No phone can join: {HOST_VARIABLE} keeps the room to this computer."
    if address == server.own_address != server.host:
        return "No phone can join: this computer is on no network."
    if server.earlier_port not in (None, server.port):
        return "The room's old port was taken. Players have to join again, at this address."
    return ""


@functools.lru_cache(maxsize=8)
def qr_code(link: str) -> str:
    import segno  # only a class needs it

    return segno.make_qr(link, error="m").svg_data_uri(omitsize=True, border=4, light="white")


def room_picture(server: RoomServer) -> Part:
    room, plan, live = server.room, server.room.record.plan, server.room.round
    members = room.record.members
    picture: Part = {"players": [(player.number, status_of(room, player)) for player in members]}
    if not live:
        n_seats = seats_for(plan.network, len(members) + plan.spare_seats)
        return picture | {"agents": n_seats - len(members)}
    seated = live.seated()
    return picture | {
        "agents": len(room.record.seats) - len(seated),
        "round": live.number,
        "rounds": plan.rounds,
        "half": live.half,
        "turn": room.turn,
        "seated": len(seated),
        "chosen": len(live.choices.keys() & seated.keys()),
        "seconds_left": math.ceil(room.seconds_left),
        "paused": room.timer.paused,
        "notice": room.notice,
    }


def status_of(room: Room, player: Player) -> str:
    seat = room.record.seat_of(player)
    if room.round and seat in room.round.choices:
        return "chosen"
    if not room.is_connected(player):
        return "offline"
    if room.round and seat is None:
        return "waiting"
    return "away" if player.missed >= AWAY_AFTER else "here"


def summary_of(path: Path, rules: Mapping[str, Any]) -> Part:
    """A stored class, as a line in a list."""
    line = {"file": path.name, "time": path.stat().st_mtime, "open": False}
    try:
        record = Record.read(path)
    except (OSError, ValueError) as error:
        return line | {"damage": str(error)}
    lacks_rule = not record.is_over and record.plan.rule not in rules
    return line | {"open": not record.is_over, "lacks_rule": lacks_rule, "text": in_brief(record)}


def in_brief(record: Record) -> str:
    """Once there are rounds, it counts all who played in them, also those who were removed."""
    seated = {number for played in record.rounds for number in played.players} - {None}
    counts = {
        "player": len(seated if record.rounds else record.members),
        "round": len(record.rounds),
    }
    counted = [f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items()]
    return ", ".join([label_of(record.plan.network), *counted])
