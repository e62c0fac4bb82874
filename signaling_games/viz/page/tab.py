"""One browser tab: its commands and its play loop, in plain Python.

The loop has no thread. The browser asks for each frame, and the tab carries out the commands that
came with the request, plays the rounds that are due, and answers with whatever has changed.
"""

import json
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from signaling_games.parameters import refuse_unknown
from signaling_games.viz.page.address import read_address, without_culprit
from signaling_games.viz.page.crowd import Crowd
from signaling_games.viz.page.desk import Desk, new_seed
from signaling_games.viz.page.exports import export
from signaling_games.viz.page.frames import Outbox
from signaling_games.viz.page.lessons import LESSONS
from signaling_games.viz.page.limits import MAX_UPLOAD, UPLOADED, read_upload
from signaling_games.viz.page.network_run import NetworkRun
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.views import FIRST_VIEW, SPEEDS, VIEWS
from signaling_games.viz.pictures.parts import Part

MENU = {
    "views": {name: view.label for name, view in VIEWS.items()},
    "lessons": [lesson.card() for lesson in LESSONS.values()],
    "speeds": SPEEDS,
    "max_upload": MAX_UPLOAD,
}
KEEP_THE_ERROR = ("open", "play", "pause", "speed", "script")
MAX_STEPS = 20  # that can wait for the compiler

logger = logging.getLogger(__name__)


class Tab:
    """Each `on_...` method is a command from the browser, whose values can be anything."""

    def __init__(
        self, crowd: Crowd | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.view, self.playing = FIRST_VIEW, False
        self.desks: dict[str, Desk] = {}
        self.error: Part | None = None
        self._clock, self._played_at, self._steps = clock, 0.0, 0
        self._outbox, self._crowd = Outbox(), crowd or Crowd()

    @property
    def desk(self) -> Desk:
        if self.view not in self.desks:
            self.desks[self.view] = Desk(self.view, {})
        return self.desks[self.view]

    @property
    def run(self) -> Run:
        return self.desk.run

    def exchange(self, request: str, upload: bytes = b"") -> tuple[str, bytes]:
        """Answer a request with a frame, both in JSON, and with the bytes of any download."""
        message = json.loads(request)
        for command in message["commands"]:
            name = command.pop("do")
            places = {"change": command.get("name"), "upload": "network", "experiment": name}
            with self.errors_inline(places.get(name) or "page"):
                self.error = self.error if name in KEEP_THE_ERROR else None
                getattr(self, f"on_{name}")(
                    **command, **({"data": upload} if name == "upload" else {})
                )
        urgent = bool(message["commands"]) or not self.playing
        with self.errors_inline("page"), self._crowd.one_at_a_time(urgent):
            ready = self.play()
            busy = None if ready else "Compiling the rule…"
            self._outbox.update(menu=MENU, busy=busy, **self.desk.parts())
            self._outbox.update_rows(self.run.history.rows)
        self._outbox.update(error=self.error)
        # The browser starts and stops without waiting for an answer, so it is told every time.
        return self._outbox.flush(ticket=message["ticket"], playing=self.playing)

    @contextmanager
    def errors_inline(self, place: str) -> Iterator[None]:
        """Show an error beside its control, and keep the run."""
        try:
            yield
        except ValueError as error:
            self.complain(place, str(error))
        except Exception:
            logger.exception("The page could not carry out a request.")
            self.complain("page", "That did not work. The server's log has the reason.")

    def complain(self, place: str, text: str) -> None:
        # With the time, the same mistake made twice is answered twice.
        self.error = {"at": place, "text": text[:700], "time": self._clock()}

    def play(self) -> bool:
        """Play the steps that were asked for and the rounds that are due. False while compiling."""
        playing, self.playing = self.playing, False  # so that an error stops it
        run, now = self.run, self._clock()
        if ready := run.ready():
            steps, self._steps = self._steps, 0
            for _ in range(steps):
                run.step()
            if playing:
                self.desk.play_for(now - self._played_at)
                self._outbox.update(interval=self._crowd.interval(self, now))
            else:
                run.catch_up()
        self._played_at, self.playing = now, playing and not run.finished
        return ready

    def show(self, view: str, given: dict[str, Any]) -> Desk:
        """Go to a view, and start a run there."""
        if view in self.desks:
            self.desks[view].restart(given)
        else:
            self.desks[view] = Desk(view, given)
        self.on_view(view)
        return self.desk

    def on_open(self, query: str) -> None:
        """Start from an address, leaving out what is wrong in it. Later, send everything again."""
        self._outbox = Outbox()
        if self.desks:
            return
        given = read_address(query)
        view, name, speed = (given.pop(key, None) for key in ("view", "lesson", "speed"))
        if (lesson := LESSONS.get(name)) and view is None:
            view, given, speed = lesson.view, lesson.start | given, speed or lesson.speed
        while not self.desks:
            try:
                self.show(view if view in VIEWS else FIRST_VIEW, given)
            except ValueError as error:
                if not given:
                    raise
                given = without_culprit(given, error)
                if not self.error:
                    self.complain("page", f"Part of the address was left out: {error}")
        if lesson and lesson.view == self.view:
            self.desk.lesson = lesson
            self.desk.twisted = lesson.change.items() <= self.run.given.items()
        self.on_speed(speed or self.desk.speed)
        refuse_unknown("view", filter(None, [view]), VIEWS)
        refuse_unknown("lesson", filter(None, [name]), LESSONS)

    def on_play(self) -> None:
        if self.run.finished:
            self.on_reset()
        self.playing, self._played_at = True, self._clock()

    def on_pause(self) -> None:
        self.playing = False

    def on_step(self) -> None:
        self.playing, self._steps = False, min(self._steps + 1, MAX_STEPS)

    def on_reset(self) -> None:
        self.show(self.view, self.run.given)

    def on_reseed(self) -> None:
        self.desk.restart_with("seed", new_seed())

    def on_speed(self, value: str) -> None:
        refuse_unknown("speed", [value], SPEEDS)
        self.desk.speed = value

    def on_view(self, name: str) -> None:
        refuse_unknown("view", [name], VIEWS)
        self.view, self.playing, self._steps = name, False, 0

    def on_change(self, name: str, value: Any) -> None:
        """Set a parameter: at once if it is live, or else in a new run. Empty text unsets it."""
        run = self.run
        refuse_unknown("parameter", [name], run.specs)
        if run.specs[name].live:
            run.change(name, run.specs[name].default if value == "" else value)
        else:
            self.desk.restart_with(name, value)

    def on_upload(self, name: str, data: bytes) -> None:
        self.desk.restart_with("network", UPLOADED, read_upload(name, data))

    def on_lesson(self, name: str | None) -> None:
        if name is None:
            self.desk.lesson = None
            return
        refuse_unknown("lesson", [name], LESSONS)
        lesson = LESSONS[name]
        desk = self.show(lesson.view, lesson.start)
        desk.lesson, desk.twisted, desk.speed, desk.previous = lesson, False, lesson.speed, []

    def on_twist(self) -> None:
        """Rerun a lesson from the same seed with its one change, or without it again."""
        desk = self.desk
        if lesson := desk.lesson:
            given = lesson.start | {"seed": desk.run.given["seed"]}
            desk.restart(given if desk.twisted else given | lesson.change)
            desk.twisted = not desk.twisted
            self.on_play()

    def society(self) -> NetworkRun:
        if not isinstance(self.run, NetworkRun):
            raise ValueError("this view has no network")
        return self.run

    def on_colour(self, by: str) -> None:
        self.society().map.colour_by(by)

    def on_choose(self, agent: int | None) -> None:
        self.society().map.choose(agent)

    def on_experiment(self, kind: str, value: Any = None, region: bool = False) -> None:
        self.society().experiment(kind, value, region)

    def on_script(self) -> None:
        self._outbox.update(script=self.run.script())

    def on_download(self, kind: str) -> None:
        name = f"{self.view}-seed-{self.run.given['seed']}.{kind}"
        self._outbox.attach(name, export(self.run, kind))
