"""All that one player is told. It names no partner, and no receiver's state until the outcome."""

import functools
import itertools
import random
from typing import Any

from signaling_games.classroom.live_round import AWAY_AFTER, SEND
from signaling_games.classroom.plays import Round
from signaling_games.classroom.record import Player
from signaling_games.classroom.room import Room


def view_of(room: Room, player: Player) -> dict[str, Any]:
    record, plan, live = room.record, room.record.plan, room.round
    view: dict[str, Any] = {"version": room.version, "player": player.number}
    if player.removed:
        return view | {"phase": "removed"}
    view |= {
        "phase": room.phase,
        "network": plan.network,
        "rounds": plan.rounds,
        "history": [
            outcome_for(played, played.players.index(player.number), number)
            for number, played in enumerate(record.rounds, 1)
            if player.number in played.players
        ],
    }
    if not live:
        return view
    view |= {"round": live.number, "paused": room.timer.paused}
    if (seat := record.seat_of(player)) is None:
        return view | {"phase": "late" if None in record.seats else "no_seat"}
    orders = sign_orders(plan.n_messages, record.seed)
    signs = orders[player.number % len(orders)]
    return view | {
        "turn": room.turn,
        "cue": live.cues[seat],
        "options": list(signs if live.half == SEND else range(plan.n_states)),
        "chosen": live.choices.get(seat),
        "away": player.missed >= AWAY_AFTER,
        "seconds": plan.seconds,
        "seconds_left": round(room.seconds_left, 1),
    }


def outcome_for(played: Round, seat: int, number: int) -> dict[str, Any]:
    """A seat's two plays in a round, each as state, message, act, and whether the person chose."""

    def play_of(sender: int) -> list[int]:
        act = played.acts[played.receivers[sender]]
        return [played.states[sender], played.messages[sender], act]

    return {
        "round": number,
        "sent": [*play_of(seat), played.own_messages[seat]],
        "received": [*play_of(played.receivers.index(seat)), played.own_acts[seat]],
    }


@functools.lru_cache(maxsize=4)
def sign_orders(n_messages: int, seed: int) -> list[tuple[int, ...]]:
    """Every order of the signs, to be dealt out in turn. So "the first one" can't be agreed on."""
    orders = list(itertools.permutations(range(n_messages)))
    random.Random(seed).shuffle(orders)
    return orders
