"""One class: what its players and its lecturer can do. It knows nothing of phones or pages."""

import logging
import random
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from signaling_games.classroom.game import ClassGame
from signaling_games.classroom.journal import Journal, classes_folder
from signaling_games.classroom.live_round import AWAY_AFTER, SEND, LiveRound
from signaling_games.classroom.plan import MAX_PLAYERS, Plan, changed_plan
from signaling_games.classroom.record import Player, Record
from signaling_games.classroom.seating import seats_for
from signaling_games.classroom.timer import Timer
from signaling_games.learning_rules import RULES
from signaling_games.model.seeds import read_seed
from signaling_games.parameters import refuse_unknown

LOBBY, OVER = "lobby", "over"
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 5  # without vowels, it spells no word
MAX_ARRIVALS = 5 * MAX_PLAYERS  # with those who were removed
CONNECTED_SECONDS = 12  # a phone that is awake asks more often than this
SILENT_ROUNDS = 2  # in which no person chose. Then the class pauses

Clock = Callable[[], float]
logger = logging.getLogger(__name__)


class Refused(ValueError):
    """What a player may not do now. Its text is for that player."""


class Room:
    """A class that is kept in a journal. Where threads share a room, each holds its `lock`.

    An event is on the disk before it takes effect. Something must call `tick` often.
    """

    def __init__(
        self, journal: Journal, rules: Mapping[str, Any] = RULES, clock: Clock = time.monotonic
    ) -> None:
        """Take up a journal. A class under way is paused, at the start of its unfinished round."""
        self.journal, self.rules, self.clock = journal, rules, clock
        self.lock, self.timer = threading.RLock(), Timer(clock)
        self.round: LiveRound | None = None
        self.notice = ""  # why it has paused by itself
        self._session, self._changes = secrets.token_hex(4), 0
        self._silent, self._broken = 0, False
        try:
            self.record = Record.of(journal.read(), journal.path.name)
            if not self.record.is_over and (rule := self.record.plan.rule) not in rules:
                raise ValueError(
                    f"that class's agents learn by {rule!r:.60}, a rule that this page lacks. To"
                    " resume the class, start your own app.py again. Or end it here, to reveal it"
                )
            if self.record.seats and not self.record.is_over:
                self.begin()
                self.pause("The class was interrupted. Resume when the phones are back.")
        except BaseException:
            journal.close()
            raise

    @classmethod
    def create(
        cls,
        plan: Plan,
        folder: str | Path | None = None,
        *,
        seed: int | None = None,
        rules: Mapping[str, Any] = RULES,
        clock: Clock = time.monotonic,
    ) -> "Room":
        refuse_unknown("rule", [plan.rule], rules)
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        first = {"code": code, "seed": read_seed(seed, None), "plan": plan.values()}
        return cls(Journal.create(Path(folder or classes_folder()), first), rules, clock)

    @property
    def phase(self) -> str:
        return OVER if self.record.is_over else self.round.half if self.round else LOBBY

    @property
    def turn(self) -> str:
        """The name of the present half round. A choice that names another one is too late."""
        return f"{self._session} {len(self.record.rounds) + 1} {self.phase}"

    @property
    def version(self) -> str:
        """It changes whenever every phone should look again."""
        return f"{self._session}-{self._changes}"

    @property
    def seconds_left(self) -> float:
        return self.timer.left

    def store(self, event: str, **details: Any) -> None:
        self.journal.append({"event": event, **details})
        self.record.apply({"event": event, **details})
        if event != "join":  # which changes nothing for the others
            self._changes += 1
        if self.record.is_over:
            self.journal.close()

    # The players.

    def player(self, token: str) -> Player | None:
        return self.record.players.get(self.record.key_of(token))

    def join(self, token: str) -> Player:
        """Admit the phone that has made up this token. Asking twice makes no second player."""
        record = self.record
        if not self.player(token):
            if record.is_over:
                raise Refused("This class is over.")
            if record.locked:
                raise Refused("The room is locked. Ask your lecturer to unlock it.")
            if len(record.members) >= MAX_PLAYERS or len(record.players) >= MAX_ARRIVALS:
                raise Refused("The room is full.")
            self.store("join", key=record.key_of(token))
        self.note_visit(player := record.players[record.key_of(token)])
        return player

    def is_connected(self, player: Player) -> bool:
        return self.clock() - player.seen_at < CONNECTED_SECONDS

    def note_visit(self, player: Player) -> None:
        """A phone that has just woken up is waited for again, for one turn."""
        if not self.is_connected(player):
            player.missed = min(player.missed, AWAY_AFTER - 1)
        player.seen_at = self.clock()

    def choose(self, player: Player, turn: str, choice: int) -> None:
        """Take a player's message or act. The first is final, and saying it again does no harm."""
        seat = self.record.seat_of(player)
        if seat is None or player.removed or not self.round:
            raise Refused("It is not your turn.")
        player.missed = 0  # however late, the player is back
        if turn != self.turn:
            raise Refused("That turn is over.")
        if self.timer.paused:
            raise Refused("The class is paused.")
        if type(choice) is not int or not 0 <= choice < self.round.n_options:
            raise Refused("That is not one of your options.")
        if self.round.choices.setdefault(seat, choice) != choice:
            raise Refused("You have already chosen.")

    # The lecturer.

    def change(self, **changes: Any) -> None:
        """Change the plan: all of it in the lobby, and later its rounds and seconds."""
        plan = changed_plan(self.record.plan, changes, self.rules)
        if self.phase == OVER:
            raise ValueError("this class is over")
        if self.round and (fixed := [name for name in changes if not plan.declared()[name].live]):
            raise ValueError(f"{fixed[0]} can't change after the start")
        if self.round and plan.rounds < self.round.number:
            raise ValueError(f"the class is already in round {self.round.number}")
        self.store("plan", plan=plan.values())
        self.timer.change_limit(plan.seconds)

    def start(self) -> None:
        """Seat those who have arrived, at random, so that neighbours in the room can't confer."""
        if self.phase == LOBBY:
            plan, numbers = self.record.plan, [player.number for player in self.record.members]
            random.Random(self.record.seed).shuffle(numbers)
            n_empty = seats_for(plan.network, len(numbers) + plan.spare_seats) - len(numbers)
            self.store("start", seats=[*numbers, *[None] * n_empty])
            self.begin()

    def pause(self, notice: str = "") -> None:
        if self.round:
            self.timer.pause()
            self.notice = notice or self.notice
            self._changes += 1

    def resume(self) -> None:
        if self.timer.paused and not self._broken:
            self.timer.resume()
            self.notice, self._silent = "", 0
            self._changes += 1

    def remove(self, players: Iterable[int]) -> None:
        """Send players away, by their numbers. Agents or latecomers get their seats."""
        self.store("remove", players=[int(number) for number in players])

    def lock_door(self, locked: bool) -> None:
        self.store("door", locked=bool(locked))

    def end(self) -> None:
        """End the class with the rounds that it has finished, even if the disk is full."""
        if self.phase != OVER:
            with suppress(OSError):
                self.store("end")
            self.record.ended, self.round, self.notice = True, None, ""
            self._changes += 1

    # The rounds.

    def begin(self) -> None:
        record = self.record
        game = ClassGame(record.plan, len(record.seats), self.rules[record.plan.rule], record.seed)
        for played in record.rounds:
            game.replay(played)
        self.round = LiveRound(game, record)
        self.timer.restart(record.plan.seconds)

    def tick(self) -> None:
        """Move on if it is time."""
        if (
            self.round
            and not self.timer.paused
            and self.round.is_due(self.timer, self.is_connected)
        ):
            self.advance()

    def advance(self) -> None:
        """End the present half round. Agents choose for those who have not."""
        if self.round and not self._broken:
            try:
                self.close_half(self.round)
            except OSError as error:
                self.pause(f"The round could not be saved ({error}). Mend that, and resume.")
            except Exception as error:  # as from a user's rule. Half a stage can't be taken up
                logger.exception("The class's model failed.")
                self.pause(f"The agents failed ({error!r:.200}). End the class to see its rounds.")
                self._broken = True

    def close_half(self, live: LiveRound) -> None:
        is_last_half = live.half != SEND
        is_silent = bool(live.seated()) and not any(live.chosen.values())
        live.close_half(self.store)
        self.timer.restart(self.record.plan.seconds)
        self._changes += 1
        if is_last_half:
            self.round = None if self.record.is_over else LiveRound(live.game, self.record)
            self._silent = self._silent + 1 if is_silent else 0
            if self._silent >= SILENT_ROUNDS:
                self.pause(f"Nobody has chosen for {SILENT_ROUNDS} rounds. Is the network down?")
