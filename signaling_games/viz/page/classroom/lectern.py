"""The lecturer's side of a class. A server has one lectern, so that all its tabs show one room."""

import io
import threading
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from signaling_games.classroom.journal import Journal, classes_folder, stored_classes
from signaling_games.classroom.plan import Plan, changed_plan
from signaling_games.classroom.plays import plays_table
from signaling_games.classroom.record import Record
from signaling_games.classroom.room import OVER, Room
from signaling_games.classroom.server import RoomServer
from signaling_games.learning_rules import RULES
from signaling_games.parameters import refuse_unknown
from signaling_games.tables import write_csv
from signaling_games.viz.page.classroom import room_parts
from signaling_games.viz.page.classroom.reveal import Reveal
from signaling_games.viz.pictures.parts import Part

CLASS_VIEW = "class"
RESUME_SECONDS = 3600  # a class that was interrupted longer ago waits to be asked for
LISTED = 8  # earlier classes
# The parts of a frame that are the same throughout. Its pace is that of the other views' frames.
FIXED_PARTS: Part = {"view": CLASS_VIEW, "run": CLASS_VIEW, "address": f"?view={CLASS_VIEW}"}
FIXED_PARTS |= {"busy": None, "restoring": None, "lesson": None, "speed": "1", "interval": 0.5}


def names_class_view(address: str) -> bool:
    return parse_qs(urlsplit(address).query).get("view") == [CLASS_VIEW]


def stored_class(file: str) -> Path:
    """The journal of this name. No other path can be asked for."""
    for path in stored_classes(classes_folder()):
        if path.name == file:
            return path
    raise ValueError("that class is no longer on this computer")


class Lectern:
    """A plan, then an open room, and then its reveal. Each `on_...` method is a command.

    Two tabs can send the same command, so one that comes too late does nothing.
    """

    def __init__(self, own_rules: Mapping[str, Any] | None = None) -> None:
        self.rules = RULES | dict(own_rules or {})
        self.plan = Plan()  # of the next class
        self.server: RoomServer | None = None
        self.reveal: Reveal | None = None
        self.address: str | None = None  # the one that the lecturer has chosen to show
        self._earlier: list[Part] = []
        self._has_looked = False
        self._lock = threading.RLock()

    @property
    def room(self) -> Room | None:
        return self.server.room if self.server else None

    @property
    def playing(self) -> bool:
        room = self.room
        return bool(room and room.round and not room.timer.paused)

    def carry_out(self, name: str, values: dict[str, Any]) -> None:
        with self._lock:
            try:
                getattr(self, f"on_{name}")(**values)
            except OSError as error:
                raise ValueError(f"the class's file can't be used: {error}") from None

    def parts(self) -> Part:
        """The frame's `scene` has what seldom changes, and its `picture` the rest."""
        with self._lock:
            if self.room and self.room.phase == OVER and not self.reveal:
                self.reveal = Reveal(self.room.record, self.room.journal.path, self.rules)
            if self.reveal:
                scene, picture = self.reveal.scene, self.reveal.picture()
            elif self.server:
                addresses = self.server.addresses()  # can be slow, and the phones need the lock
                with self.server.room.lock:
                    scene = room_parts.room_scene(self.server, addresses, self.address)
                    picture = room_parts.room_picture(self.server)
            else:
                controls = room_parts.controls(self.plan, self.rules)
                scene = {"step": "plan", "controls": controls, "earlier": self._earlier}
                picture = {}
            return FIXED_PARTS | {"scene": scene, "picture": picture}

    def plays_file(self) -> tuple[str, bytes]:
        if not (reveal := self.reveal):
            raise ValueError("the plays can be downloaded once the class is over")
        file = io.BytesIO()
        write_csv(plays_table(reveal.record.rounds), file)
        return f"class-{reveal.path.stem}.csv", file.getvalue()

    # From one class to the next.

    def look_for_a_class(self) -> None:
        """At the first look after a restart, open the room again that was open a moment ago."""
        with self._lock:
            if not self._has_looked:
                self._has_looked = True
                self.list_classes()
                for latest in self._earlier[:1]:
                    if latest["open"] and time.time() - latest["time"] < RESUME_SECONDS:
                        self.carry_out("recall", {"file": latest["file"]})

    def list_classes(self) -> None:
        paths = stored_classes(classes_folder())[:LISTED]
        self._earlier = [room_parts.summary_of(path, self.rules) for path in paths]

    def on_open_room(self) -> None:
        if not (self.server or self.reveal):
            room = Room.create(self.plan, rules=self.rules)
            try:
                self.server = RoomServer(room)
            except BaseException:
                room.journal.discard()
                raise

    def on_recall(self, file: str) -> None:
        """Show a stored class if it is over, and else open its room again."""
        if self.server or self.reveal:
            return
        if (record := Record.read(path := stored_class(file))).is_over:
            self.reveal = Reveal(record, path, self.rules)
            return
        room = Room(Journal(path), self.rules)
        try:
            self.server = RoomServer(room)
        except BaseException:
            room.journal.close()
            raise

    def on_end_stored(self, file: str) -> None:
        """End a stored class without opening its room, which would need its agents' rule."""
        if self.server or self.reveal:
            return
        with closing(Journal(stored_class(file))) as journal:
            record = Record.of(journal.read(), file)
            if not record.rounds:
                journal.discard()
                return self.list_classes()
            if not record.is_over:
                journal.append({"event": "end"})
        self.on_recall(file)

    def on_end(self) -> None:
        if room := self.room:
            with room.lock:
                room.end()
            if not room.record.rounds:
                self.close()

    def on_new_class(self) -> None:
        if self.reveal:
            self.close()

    def close(self) -> None:
        """Stop listening, and go back to the plan. A class that ended unplayed leaves no file."""
        if self.reveal:
            self.reveal.comparison.unwanted.set()
        if self.server:
            self.server.stop()
            room, self.plan = self.server.room, self.server.room.record.plan
            room.journal.close()
            if room.phase == OVER and not room.record.rounds:
                room.journal.discard()
        self.server = self.reveal = None
        self.list_classes()

    # In the room.

    def in_room(self, action: Any, *values: Any, **named: Any) -> None:
        """Call a method of the room, if one is open."""
        if room := self.room:
            with room.lock:
                if room.phase != OVER:
                    action(room, *values, **named)

    def on_change(self, name: str, value: Any) -> None:
        """Empty text gives the default."""
        refuse_unknown("setting", [name], Plan.declared())
        changes = {name: Plan.declared()[name].default if value == "" else value}
        if self.room:
            self.in_room(Room.change, **changes)
        else:
            self.plan = changed_plan(self.plan, changes, self.rules)

    def on_address(self, address: str) -> None:
        self.address = address

    def on_start(self) -> None:
        self.in_room(Room.start)

    def on_play(self) -> None:
        self.in_room(Room.resume)

    def on_pause(self) -> None:
        self.in_room(Room.pause)

    def on_advance(self, turn: str) -> None:
        """It names the half round on screen, so that a late click doesn't cost the next one."""
        self.in_room(lambda room: room.turn == turn and room.advance())

    def on_remove(self, players: list[int]) -> None:
        self.in_room(Room.remove, players)

    def on_door(self, locked: bool) -> None:
        self.in_room(Room.lock_door, locked)
