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

from signaling_games.viz.page import experiments
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.classroom.lectern import CLASS_VIEW, Lectern, names_class_view
from signaling_games.viz.page.conflicts import Refusal, Remedy
from signaling_games.viz.page.exports import export
from signaling_games.viz.page.frames import Outbox
from signaling_games.viz.page.lessons import LESSONS
from signaling_games.viz.page.limits import MAX_FILE, MAX_UPLOAD
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.scheduler import FrameScheduler
from signaling_games.viz.page.shelf import Shelf
from signaling_games.viz.page.uploads import UploadPreview, short_name
from signaling_games.viz.page.view_state import PLAY_SECONDS, ViewState, new_seed
from signaling_games.viz.page.views import SPEEDS, VIEWS
from signaling_games.viz.page.wording import Problems, for_visitors
from signaling_games.viz.page.workspace import Workspace
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.pictures.society_map import SocietyMap

MENU: Part = {
    "views": {name: view.label for name, view in VIEWS.items()},
    "lessons": [lesson.summary() for lesson in LESSONS.values()],
    "speeds": SPEEDS,
    "max_upload": MAX_UPLOAD,
    "max_file": MAX_FILE,
}
OWNERS_MENU = MENU | {"views": MENU["views"] | {CLASS_VIEW: "Class"}}
KEEP_THE_ERROR = ("resend", "play", "pause", "speed")
ERROR_PLACES = {"accept": "upload", "experiment": "experiment", "load": "share"}
MAX_COMMANDS = 200  # in one request
MAX_STEPS = 20  # that can wait for the compiler
REPLAY_SECONDS = 0.15  # in one frame, when no other tab plays

logger = logging.getLogger(__name__)


class Tab:
    """The server's side of one browser tab.

    Each `on_...` method is a command from the browser, whose values can be anything. Only a tab
    that is given a `lectern` has the Class view, in which the lectern's commands come first.
    """

    def __init__(
        self,
        catalogue: Catalogue | None = None,
        shelf: Shelf[ViewState] | None = None,
        scheduler: FrameScheduler | None = None,
        clock: Callable[[], float] = time.monotonic,
        lectern: Lectern | None = None,
    ) -> None:
        self.workspace = Workspace(catalogue or Catalogue(), shelf or Shelf())
        self._lectern = lectern
        self.class_view: Lectern | None = None  # the lectern, while its view is on screen
        self.playing = False
        self.preview: UploadPreview | None = None
        self.error: Part | None = None
        self._remedy: Remedy | None = None  # offered under the error
        self._clock, self._played_at, self._steps = clock, 0.0, 0
        self._outbox, self._scheduler = Outbox(), scheduler or FrameScheduler()
        self._buffer = b""  # the bytes that came with the command that is being carried out

    @property
    def state(self) -> ViewState:
        return self.workspace.state

    @property
    def run(self) -> Run:
        return self.state.run

    def exchange(self, request: str, upload: bytes = b"") -> tuple[str, bytes]:
        """Answer a request with a frame, both in JSON, and with the bytes of any download.

        The bytes of an upload belong to the request's last command.
        """
        message = json.loads(request)
        commands = message["commands"][:MAX_COMMANDS]
        for command in commands:
            name, self._buffer = command.pop("do"), upload if command is commands[-1] else b""
            place = command.get("name") if name == "change" else ERROR_PLACES.get(name)
            with self.errors_inline(place or "page"):
                self.error = self.error if name in KEEP_THE_ERROR else None
                if self.class_view and hasattr(self.class_view, f"on_{name}"):
                    self.class_view.carry_out(name, command)
                else:
                    getattr(self, f"on_{name}")(**command)
        if self.class_view:
            with self.errors_inline("page"):
                self._outbox.update(menu=OWNERS_MENU, preview=None, **self.class_view.parts())
            self._outbox.update(error=self.error)
            return self._outbox.flush(ticket=message["ticket"], playing=self.class_view.playing)
        with self._scheduler.one_at_a_time(urgent=bool(commands) or not self.playing):
            with self.errors_inline("page"):
                self._outbox.update(busy=None)
                self.play()
            with self.errors_inline("page"):
                self.describe()
        self._outbox.update(error=self.error)
        # The browser starts and stops without waiting for an answer, so it is told every time.
        return self._outbox.flush(ticket=message["ticket"], playing=self.playing)

    def describe(self) -> None:
        """Put all that the page shows into the frame. The outbox leaves out what is unchanged."""
        preview = self.preview.part if self.preview else None
        menu = OWNERS_MENU if self._lectern else MENU
        self._outbox.update(menu=menu, preview=preview, **self.state.parts())
        self._outbox.update(script="" if self.playing or self.run.restoring else self.run.script())
        self._outbox.update_rows(self.run.history.rows)
        if upload := self.run.demonstration.upload:  # for the browser to keep
            self._outbox.update(upload={"digest": upload.digest, "text": upload.text})

    def play(self) -> None:
        """Go on with a replay, or play the steps that were asked for and the rounds now due."""
        playing, self.playing = self.playing, False  # so that an error stops it
        run, now = self.run, self._clock()
        if not run.ready():
            self._outbox.update(busy="Compiling the rule…")
        elif run.restoring:
            crowded = self._scheduler.is_crowded(self, now)
            self._outbox.update(interval=self._scheduler.interval(self, now))
            run.advance(0, PLAY_SECONDS if crowded else REPLAY_SECONDS)
            run.catch_up()
        else:
            self.take_steps()
            if playing:
                self.state.play_for(now - self._played_at)
                self._outbox.update(interval=self._scheduler.interval(self, now))
            if not playing or run.finished:
                run.catch_up()
        self._played_at, self.playing = now, playing and not run.finished

    def take_steps(self) -> None:
        """A step of a race can take several frames."""
        steps, self._steps = self._steps, 0  # so that an error drops them
        while steps and not self.run.finished:
            before = self.run.round
            self.run.step()
            if self.run.round == before:
                self._steps = steps
                return self._outbox.update(busy="Playing to the next checkpoint…")
            steps -= 1

    # Errors are shown beside their control, and the run is kept.

    @contextmanager
    def errors_inline(self, place: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.complain(place, str(refusal), refusal.remedy)
        except (ValueError, OverflowError) as error:
            self.complain(place, for_visitors(str(error)))
        except Exception as error:
            logger.exception("The page could not carry out a request.")
            cause = f"{type(error).__name__}: {error}"
            self.complain("page", f"That did not work ({cause:.200}). The server's log has more.")

    def complain(self, place: str, text: str, remedy: Remedy | None = None) -> None:
        self._remedy, label = remedy, remedy.label if remedy else None
        # With the time, the same mistake made twice is answered twice.
        self.error = {"at": place, "text": text[:2000], "remedy": label, "time": self._clock()}

    @contextmanager
    def arriving(self) -> Iterator[Problems]:
        """For a move to another run. It stops the play, and reports what had to be left out."""
        problems = Problems()
        yield problems
        self.playing, self._steps, self.class_view = False, 0, None
        if problems.found:
            self.complain("page", f"This was left out:\n{problems}")

    # Going from run to run.

    def on_open(self, query: str, run: str | None = None) -> None:
        """Go to an address: at the start, after a reload, and for Back and Forward."""
        self._outbox = Outbox()
        if names_class_view(query):
            return self.open_class_view()
        with self.arriving() as problems:
            self.workspace.open_address(query, run, self._buffer, problems)

    def on_resend(self) -> None:
        """An answer may have been lost with the connection."""
        self._outbox = Outbox()

    def on_view(self, name: str, address: str | None = None, run: str | None = None) -> None:
        """Go to a view. After a reload, only the browser knows where that view last was."""
        if name == CLASS_VIEW:
            return self.open_class_view()
        with self.arriving() as problems:
            if address and name not in self.workspace.states:
                self.workspace.open_address(address, run, self._buffer, problems)
            else:
                self.workspace.open_view(name, problems)

    def open_class_view(self) -> None:
        if not self._lectern:
            raise ValueError(
                "the Class view is only for the computer that serves the page, at localhost"
            )
        self.playing, self._steps, self.class_view = False, 0, self._lectern
        self._lectern.look_for_a_class()

    def on_lesson(self, name: str | None) -> None:
        if name is None:
            self.state.lesson = None
        else:
            with self.arriving():
                self.workspace.open_lesson(name)

    def on_variant(self) -> None:
        """Rerun a lesson from the same seed with its one change, or without it again."""
        if (lesson := self.state.lesson) and lesson.variant:
            settings = self.state.demonstration.present_settings
            was_usual = self.state.speed == lesson.speed_of(lesson.is_variant(settings))
            self.workspace.restart(lesson.switch(settings))
            if was_usual:
                self.state.set_speed(lesson.speed_of(not lesson.is_variant(settings)))
            self.on_play()

    def on_load(self, name: str) -> None:
        try:
            with self.arriving():
                self.workspace.open_file(self._buffer)
        except ValueError as error:
            raise ValueError(f"{short_name(name)!r} can't be opened: {error}") from None

    def on_reset(self) -> None:
        with self.arriving():
            self.workspace.restart({})

    def on_reseed(self) -> None:
        self.workspace.restart({"seed": new_seed()})

    def on_change(self, name: str, value: Any) -> None:
        self.workspace.change(name, value)

    def on_remedy(self) -> None:
        if remedy := self._remedy:
            self.workspace.restart(remedy.changes, self.preview.upload if self.preview else None)
            self._remedy = self.preview = None

    # An upload replaces the run only once its preview is accepted.

    def on_upload(self, name: str) -> None:
        self.preview = UploadPreview(name, self._buffer)

    def on_answer(self, option: str, value: str | None) -> None:
        if self.preview:
            self.preview.answer(option, value)

    def on_accept(self) -> None:
        if self.preview and (upload := self.preview.upload):
            self.workspace.use_upload(upload)
            self.preview = None

    def on_cancel(self) -> None:
        self.preview = None

    # Within a run.

    def on_play(self) -> None:
        if self.run.finished and not self.run.restoring:
            self.on_reset()
        self.playing, self._played_at = True, self._clock()

    def on_pause(self) -> None:
        self.playing = False

    def on_step(self) -> None:
        self.playing, self._steps = False, min(self._steps + 1, MAX_STEPS)

    def on_stop_here(self) -> None:
        self.run.stop_restoring()

    def on_speed(self, value: str) -> None:
        self.state.set_speed(value)

    def on_dismiss(self) -> None:
        """Any command clears the error. This one does nothing else."""

    def society(self) -> SocietyMap:
        if self.state.map is None:
            raise ValueError("this view has no network")
        return self.state.map

    def on_colour(self, by: str) -> None:
        self.society().colour_by(by)

    def on_choose(self, agent: int | None) -> None:
        self.society().choose(agent)

    def on_experiment(self, kind: str, value: Any = None, region: bool = False) -> None:
        self.run.apply(kind, experiments.logged(kind, value, self.society().chosen, region))

    def on_download(self, kind: str) -> None:
        file = self.class_view.plays_file() if self.class_view else export(self.state, kind)
        self._outbox.attach(*file)

    def close(self) -> None:
        self.workspace.close()
