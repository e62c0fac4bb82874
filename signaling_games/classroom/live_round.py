"""The round that a class is playing: whose choices are in, and when it moves on."""

from collections.abc import Callable
from typing import Any

from signaling_games.classroom.game import ClassGame
from signaling_games.classroom.plays import Round
from signaling_games.classroom.record import Player, Record
from signaling_games.classroom.timer import Timer

SEND, RECEIVE = "send", "receive"
AWAY_AFTER = 2  # missed turns in a row. Then the others no longer wait for that player
GRACE_SECONDS = 5  # are still left to one who is away, if their phone is awake
AGENTS_SECONDS = 0.2  # for half a round in which no person has a seat


class LiveRound:
    """One round, in two halves: all send, and then all receive."""

    def __init__(self, game: ClassGame, record: Record) -> None:
        self.game, self.record = game, record
        self.number = len(record.rounds) + 1
        self.half = SEND
        self.states = self.cues = game.begin_round()  # by seat: what it sees in this half
        self.messages: list[int] = []
        self.chosen: dict[str, dict[int, int]] = {SEND: {}, RECEIVE: {}}  # by people, by seat

    @property
    def choices(self) -> dict[int, int]:
        return self.chosen[self.half]

    @property
    def n_options(self) -> int:
        return self.record.plan.n_messages if self.half == SEND else self.record.plan.n_states

    def seated(self) -> dict[int, Player]:
        members = {player.number: player for player in self.record.members}
        return {seat: members[n] for seat, n in enumerate(self.record.seats) if n in members}

    def is_due(self, timer: Timer, is_connected: Callable[[Player], bool]) -> bool:
        """Whether this half is over: its time is up, or all who aren't away have chosen."""
        elapsed = timer.elapsed
        if not (seated := self.seated()):
            return elapsed >= AGENTS_SECONDS
        awaited = {
            seat
            for seat, player in seated.items()
            if player.missed < AWAY_AFTER or (elapsed < GRACE_SECONDS and is_connected(player))
        }
        all_in = bool(awaited) and awaited <= self.choices.keys()
        return all_in or elapsed >= timer.limit

    def close_half(self, store: Callable[..., Any]) -> None:
        """Let the agents' choices stand where people made none. `store` gets a finished round.

        If it fails, the round stays as it was.
        """
        absent = [player for seat, player in self.seated().items() if seat not in self.choices]
        if not self.choices:  # the lecturer was talking, or the network was down
            absent = []
        if self.half == SEND:
            self.messages = self.game.overrule(self.choices)
            self.cues, self.half = self.game.send(self.choices), RECEIVE
        else:
            store("round", number=self.number, **self.outcome()._asdict())
            self.game.finish_round()
        for player in absent:
            player.missed += 1

    def outcome(self) -> Round:
        seats = range(len(self.states))
        return Round(
            players=list(self.record.seats),
            receivers=self.game.receivers,
            states=self.states,
            messages=self.messages,
            acts=self.game.overrule(self.chosen[RECEIVE]),
            own_messages=[seat in self.chosen[SEND] for seat in seats],
            own_acts=[seat in self.chosen[RECEIVE] for seat in seats],
        )
