"""A demonstration: all that is needed to bring back what the page shows, and its file.

A seed fixes a run, so the settings, a log and the round are enough. The controls, the address,
the Python lines and the saved file are all made from these, and a run is restored by replaying.
"""

import json
import re
import reprlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from signaling_games.viz.page.limits import MAX_EVENTS, MAX_FIELDS, MAX_FILE, MAX_ROUND
from signaling_games.viz.page.uploads import Upload

FORMAT, VERSION = "signaling-games demonstration", 1
EVENT = re.compile(r"([0-9]{1,12}) ([a-z_]+)(?: (.*))?", re.DOTALL)

Settings = dict[str, Any]  # keyword -> text, a number or a switch


class Event(NamedTuple):
    """A live change or an experiment, such as `120 set punishment 2.0` or `300 rewire 0.1`."""

    round: int
    action: str
    details: str

    def __str__(self) -> str:
        return f"{self.round} {self.action} {self.details}".rstrip()

    @property
    def setting(self) -> str | None:
        """The setting that a live change is of. An experiment has none."""
        return self.details.partition(" ")[0] or None if self.action == "set" else None

    @property
    def changes(self) -> Settings:
        name, _, text = self.details.partition(" ")
        return {name: text}

    @classmethod
    def read(cls, text: str) -> Self:
        if not (found := EVENT.fullmatch(text)):
            raise ValueError(f"{reprlib.repr(text)} is not a round and a change")
        return cls(int(found[1]), found[2], found[3] or "")


@dataclass(frozen=True)
class Demonstration:
    """One view's run, up to a round, and how it is shown."""

    view: str
    settings: Settings = field(default_factory=dict)  # as they were at round 0
    upload: Upload | None = None
    events: tuple[Event, ...] = ()
    round: int = 0
    lesson: str | None = None
    speed: str | None = None
    colouring: str | None = None
    agent: int | None = None  # the chosen one

    def __post_init__(self) -> None:
        if len(self.events) > MAX_EVENTS:
            raise ValueError(
                f"a run can hold {MAX_EVENTS:,} live changes and experiments; press Reset"
            )
        if not 0 <= self.round <= MAX_ROUND:
            raise ValueError(f"the round must be from 0 to {MAX_ROUND:,}")

    @property
    def present_settings(self) -> Settings:
        """The settings after all the live changes."""
        settings = self.settings
        for event in self.events:
            settings = changed(settings, event.changes) if event.setting else settings
        return settings

    def to_file(self) -> bytes:
        saved = {"format": FORMAT, "version": VERSION, **vars(self)}
        saved["events"] = [str(event) for event in self.events]
        saved["upload"] = self.upload and self.upload.to_plain()
        return json.dumps(saved, ensure_ascii=False).encode()

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        """The settings and events are checked later, by the run that takes them."""
        if len(data) > MAX_FILE:
            raise ValueError(f"a saved demonstration has at most {MAX_FILE:,} bytes")
        try:
            saved = json.loads(data)
        except (ValueError, RecursionError):
            saved = None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise ValueError("it is not a demonstration that was saved under Share")
        if saved.get("version") != VERSION:
            raise ValueError("it was saved by a newer version of this program")
        for name, kinds in FILE_FIELDS.items():
            if name not in saved or type(saved[name]) not in kinds:
                raise ValueError(f"it is damaged, in the field {name!r}")
        if len(saved["settings"]) > MAX_FIELDS:
            raise ValueError(f"it has more than {MAX_FIELDS} settings")
        fields = {name: saved[name] for name in FILE_FIELDS}
        fields["events"] = tuple(Event.read(str(text)) for text in saved["events"])
        fields["upload"] = Upload.from_plain(saved["upload"]) if saved["upload"] else None
        return cls(**fields)


FILE_FIELDS = {
    "view": (str,),
    "settings": (dict,),
    "upload": (dict, type(None)),
    "events": (list,),
    "round": (int,),
    "lesson": (str, type(None)),
    "speed": (str, type(None)),
    "colouring": (str, type(None)),
    "agent": (int, type(None)),
}


def text_of(value: Any) -> str:
    """A value as it is typed, with every digit. None is the empty text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return "" if value is None else str(value)


def as_text(settings: Settings) -> dict[str, str]:
    return {name: text_of(value) for name, value in settings.items()}


def changed(settings: Settings, changes: Settings) -> Settings:
    """The settings with new values. The empty text or None takes a setting out."""
    return {name: value for name, value in (settings | changes).items() if value not in ("", None)}
