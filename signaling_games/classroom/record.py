"""All that is kept of a class. It changes only by events, so its journal can rebuild it."""

import hashlib
import math
from dataclasses import dataclass
from pathlib import Path

from signaling_games.classroom.journal import Event, read_events
from signaling_games.classroom.plan import Plan
from signaling_games.classroom.plays import Round


@dataclass(eq=False)
class Player:
    """A person in the class. Players are numbered from 1 as they arrive, and have no names."""

    number: int
    removed: bool = False
    missed: int = 0  # turns in a row. This and `seen_at` are not stored
    seen_at: float = -math.inf  # when the phone last asked for anything


class Record:
    """A class's plan, players, seats and rounds. Each `on_...` method takes up one event."""

    def __init__(self, first: Event) -> None:
        self.code, self.seed = str(first["code"]), int(first["seed"])
        self.plan = Plan(**first["plan"])
        self.players: dict[str, Player] = {}  # by key
        self.seats: list[int | None] = []  # the player in each; there are none before the start
        self.rounds: list[Round] = []
        self.port: int | None = None  # where the phones will look after a restart
        self.locked = self.ended = False

    @classmethod
    def of(cls, events: list[Event], name: str) -> "Record":
        number = 1
        try:
            record = cls(events[0])
            for event in events[1:]:
                number += 1
                record.apply(event)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise ValueError(f"line {number} of {name} is damaged: {error}") from None
        return record

    @classmethod
    def read(cls, path: str | Path) -> "Record":
        """A stored class, only to look at."""
        return cls.of(read_events(Path(path))[0], Path(path).name)

    @property
    def is_over(self) -> bool:
        return self.ended or len(self.rounds) >= self.plan.rounds

    @property
    def members(self) -> list[Player]:
        return [player for player in self.players.values() if not player.removed]

    @property
    def has_choices_by_people(self) -> bool:
        return any(any(played.own_messages + played.own_acts) for played in self.rounds)

    def key_of(self, token: str) -> str:
        """What is stored of a phone's token. It opens no seat, and matches no other class's."""
        return hashlib.sha256(f"{self.code} {token}".encode()).hexdigest()

    def seat_of(self, player: Player) -> int | None:
        return self.seats.index(player.number) if player.number in self.seats else None

    def apply(self, event: Event) -> None:
        details = {name: value for name, value in event.items() if name != "event"}
        getattr(self, f"on_{event['event']}")(**details)

    def on_plan(self, plan: Event) -> None:
        self.plan = Plan(**plan)

    def on_listen(self, port: int) -> None:
        self.port = int(port)

    def on_join(self, key: str) -> None:
        self.players[key] = Player(len(self.players) + 1)

    def on_remove(self, players: list[int]) -> None:
        for player in self.players.values():
            player.removed |= player.number in players

    def on_door(self, locked: bool) -> None:
        self.locked = locked

    def on_start(self, seats: list[int | None]) -> None:
        self.seats = list(seats)

    def on_round(self, number: int, **columns: list) -> None:
        if number != len(self.rounds) + 1:
            raise ValueError(f"round {number} follows round {len(self.rounds)}")
        played = Round(**columns)
        played.check(self.plan, len(self.seats))
        self.rounds.append(played)
        self.reseat()

    def on_end(self) -> None:
        self.ended = True

    def reseat(self) -> None:
        """Between rounds, the removed give up their seats, and latecomers take the empty ones."""
        members = [player.number for player in self.members]
        waiting = (number for number in members if number not in self.seats)
        self.seats = [held if held in members else next(waiting, None) for held in self.seats]
