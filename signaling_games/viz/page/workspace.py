"""The runs of one browser tab, one for each view, and the ways from one run to the next."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from signaling_games.parameters import refuse_unknown
from signaling_games.viz.page.address import read_address
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.conflicts import Refusal, remedy_for
from signaling_games.viz.page.demonstration import Demonstration, Settings, changed
from signaling_games.viz.page.lessons import LESSONS
from signaling_games.viz.page.payoff_tables import changes_behind
from signaling_games.viz.page.shelf import Shelf
from signaling_games.viz.page.uploads import UPLOADED, Upload
from signaling_games.viz.page.view_state import ViewState, check_for
from signaling_games.viz.page.views import VIEWS, opening_settings, opening_view
from signaling_games.viz.page.wording import Problems


class Workspace:
    """The runs of one tab. One that is replaced goes on the shelf, from where Back can fetch it.

    Whatever raises a ValueError here leaves the run on screen as it was.
    """

    def __init__(self, catalogue: Catalogue, shelf: Shelf[ViewState]) -> None:
        self.catalogue, self.shelf = catalogue, shelf
        self.view = opening_view(catalogue)
        self.states: dict[str, ViewState] = {}

    @property
    def state(self) -> ViewState:
        """That of the view on screen."""
        if self.view not in self.states:
            self.open_view(self.view, Problems())
        return self.states[self.view]

    def show(self, state: ViewState) -> None:
        old = self.states.get(state.view)
        if old and old.key != state.key:
            self.put_away(old)
        self.view, self.states[state.view] = state.view, state

    def put_away(self, state: ViewState) -> None:
        if state.run.round:  # any other is as quickly built again
            self.shelf.put(state.key, state)

    def close(self) -> None:
        """The tab has gone, perhaps only to be reloaded."""
        for view in sorted(self.states, key=lambda view: view == self.view):
            self.put_away(self.states.pop(view))

    def open_view(self, view: str, problems: Problems) -> None:
        refuse_unknown("view", [view], VIEWS)
        wanted = Demonstration(view, opening_settings(view, self.catalogue))
        state = self.states.get(view)
        self.show(state or ViewState.as_far_as_possible(wanted, self.catalogue, problems))

    def open_address(self, address: str, key: str | None, kept: bytes, problems: Problems) -> None:
        """Go to the run with this key if it is still there, and else replay its address.

        `kept` is the browser's copy of the upload that the address names.
        """
        on_hand = {state.key: state for state in self.states.values()}
        if key and (state := on_hand.get(key) or self.shelf.take(key)):
            return self.show(state)
        if not address.strip("?#"):
            return self.open_view(opening_view(self.catalogue), problems)
        upload = None
        with problems.noted():
            upload = Upload.from_plain(json.loads(kept)) if kept else None
        wanted = read_address(address, upload, problems)
        self.show(ViewState.as_far_as_possible(wanted, self.catalogue, problems))

    def open_file(self, data: bytes) -> None:
        """A saved demonstration opens whole, or not at all."""
        wanted = Demonstration.from_file(data)
        refuse_unknown("view", [wanted.view], VIEWS)
        state = ViewState(replace(wanted, speed=None), self.catalogue)
        state.set_speed(wanted.speed or state.speed)
        self.show(state)

    def open_lesson(self, name: str) -> None:
        """A lesson starts clean: nothing of the view's last run is carried over."""
        refuse_unknown("lesson", [name], LESSONS)
        lesson = LESSONS[name]
        wanted = Demonstration(lesson.view, lesson.settings_of(False), lesson=name)
        self.show(ViewState(wanted, self.catalogue))

    def restart(self, changes: Settings, upload: Upload | None = None) -> None:
        """Start a new run with these changes, and with all other settings as they are."""
        old = self.state
        wanted = old.from_the_start()
        wanted = replace(wanted, upload=upload or wanted.upload)
        with self.explained(wanted, changes):
            settings = changed(wanted.settings, changes)
            new = ViewState(replace(wanted, settings=settings), self.catalogue)
        if not upload:  # other people are no rerun, and their curves have another scale
            new.compare_with(old)
        self.show(new)

    def change(self, name: str, value: object) -> None:
        """Set a parameter: at once if it is live, or else in a new run. Empty text unsets it."""
        old = self.state
        specs, shown = old.run.config.specs, old.demonstration
        if changes := changes_behind(old.run.config, name, value):
            return self.restart(changes)
        refuse_unknown("setting", [name], specs)
        if not specs[name].live:
            return self.restart({name: value})
        with self.explained(old.from_the_start(), {name: value}):
            if shown.round or shown.events:
                return old.run.change(name, value)
            # Nothing has happened yet, and the first urns may depend on it: the same run anew.
            settings = changed(shown.settings, {name: value})
            new = ViewState(replace(shown, settings=settings), self.catalogue)
            new.key, new.previous = old.key, old.previous
            self.show(new)

    def use_upload(self, upload: Upload) -> None:
        if "network" not in self.state.run.config.specs:
            raise ValueError("this view has no network; go to Society or Language")
        self.restart({"network": UPLOADED}, upload)

    @contextmanager
    def explained(self, before: Demonstration, changes: Settings) -> Iterator[None]:
        """If these changes are refused, look for what would let them through."""
        try:
            yield
        except ValueError as error:
            remedy = remedy_for(check_for(before, self.catalogue), before.settings, changes)
            raise Refusal(error, changes, remedy) from None
