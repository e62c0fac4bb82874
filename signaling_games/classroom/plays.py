"""A class's finished rounds, and the table of their plays."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from signaling_games.classroom.plan import Plan

COLUMNS = [
    *("round", "sender", "receiver", "state", "message", "act", "success"),
    *("sender_by", "receiver_by", "sender_was", "receiver_was", "sender_seat", "receiver_seat"),
]


class Round(NamedTuple):
    """What happened in one round. Each list is by seat."""

    players: list[int | None]  # the number of the player in it; None in an empty seat
    receivers: list[int]  # the seat that it sent to
    states: list[int]  # what it saw, as a sender
    messages: list[int]  # what it sent
    acts: list[int]  # what it did, as a receiver
    own_messages: list[bool]  # whether a person chose the message, and not the agent
    own_acts: list[bool]

    def succeeded(self, sender: int) -> bool:
        return self.states[sender] == self.acts[self.receivers[sender]]

    def check(self, plan: Plan, n_seats: int) -> None:
        """Refuse a stored round that this class can't have played."""
        limits = [
            (self.receivers, n_seats),
            (self.states + self.acts, plan.n_states),
            (self.messages, plan.n_messages),
        ]
        fits = all(type(n) is int and 0 <= n < limit for column, limit in limits for n in column)
        lengths = {len(column) for column in self._asdict().values()} | {len(set(self.receivers))}
        if not fits or lengths != {n_seats}:
            raise ValueError("the round does not fit the class's game and seats")


def plays_table(rounds: Sequence[Round]) -> pd.DataFrame:
    """A row a play, as `fit_rules` reads them. A latecomer is not the agent who had the seat."""
    rows = []
    for number, played in enumerate(rounds, 1):
        for sender, receiver in enumerate(played.receivers):
            rows.append(
                {
                    "round": number,
                    "state": played.states[sender],
                    "message": played.messages[sender],
                    "act": played.acts[receiver],
                    "success": int(played.succeeded(sender)),
                    **who("sender", sender, played.players[sender], played.own_messages[sender]),
                    **who(
                        "receiver", receiver, played.players[receiver], played.own_acts[receiver]
                    ),
                }
            )
    return pd.DataFrame(rows, columns=COLUMNS)


def who(role: str, seat: int, player: int | None, chose: bool) -> dict[str, str | int]:
    return {
        role: f"agent {seat}" if player is None else f"player {player}",
        f"{role}_by": "person" if chose else "agent",
        f"{role}_was": "present" if chose else "empty" if player is None else "absent",
        f"{role}_seat": seat,
    }
