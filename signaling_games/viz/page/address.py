"""A demonstration as the page's address: `?view=pair&seed=3#at=20+set+rate+0.5&round=90`.

The query has the settings, which people write and edit. The fragment has what happened since
round 0. It can be long, and browsers do not send it to a web server, which might refuse it.
"""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, urlencode

from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.page.demonstration import Demonstration, Event, as_text, changed
from signaling_games.viz.page.lessons import LESSONS
from signaling_games.viz.page.limits import MAX_AGENTS, MAX_EVENTS, MAX_FIELDS, MAX_QUERY, MAX_ROUND
from signaling_games.viz.page.uploads import Upload
from signaling_games.viz.page.views import FIRST_VIEW, VIEWS
from signaling_games.viz.page.wording import Problems

ROUND = Parameter(0, "", int, 0, MAX_ROUND)
AGENT = Parameter(None, "", int, 0, MAX_AGENTS)
SWITCH = Parameter(False, "", bool)


def write_address(shown: Demonstration) -> str:
    """Of a lesson it has only what differs, so that the lesson's name can be edited."""
    settings = as_text(shown.settings)
    if lesson := LESSONS.get(shown.lesson or ""):
        variant = lesson.is_variant(shown.settings)
        usual, speed = as_text(lesson.settings_of(variant)), lesson.speed_of(variant)
        fields = {"lesson": lesson.name} | ({"variant": "true"} if variant else {})
        fields |= {name: "" for name in usual if name not in settings}
        fields |= {name: text for name, text in settings.items() if text != usual.get(name)}
    else:
        speed = VIEWS[shown.view].speed
        fields = ({} if shown.view == FIRST_VIEW else {"view": shown.view}) | settings
    fields |= {"upload": shown.upload.digest} if shown.upload else {}
    fields |= {"speed": shown.speed} if shown.speed and shown.speed != speed else {}

    since = {"round": shown.round or None, "colouring": shown.colouring, "agent": shown.agent}
    parts = [encoded_log(shown.events), encoded(changed({}, since))]
    fragment = "&".join(filter(None, parts))
    return f"?{encoded(fields)}" + (f"#{fragment}&of={checksum(fields)}" if fragment else "")


def encoded(fields: Mapping[str, Any]) -> str:
    return urlencode(fields, doseq=True, safe=",")


@lru_cache(maxsize=32)  # the address is written for every frame, and the log seldom changes
def encoded_log(events: tuple[Event, ...]) -> str:
    return encoded({"at": [str(event) for event in events]})


def checksum(fields: Mapping[str, str]) -> str:
    """Ties a fragment to its query: after an edit of the settings it is another run's past."""
    defining = sorted((name, text) for name, text in fields.items() if name != "speed")
    return f"{zlib.crc32(repr(defining).encode()):08x}"


def read_address(address: str, upload: Upload | None, problems: Problems) -> Demonstration:
    """What an address asks for, but for the parts that are noted in `problems`.

    The settings are still text, and are checked by the run that takes them.
    """
    query, _, fragment = address.removeprefix("?").partition("#")
    if len(query) > MAX_QUERY or query.count("&") >= MAX_FIELDS:
        problems.add(f"it can hold at most {MAX_FIELDS} settings and {MAX_QUERY:,} characters")
        query = fragment = ""
    fields = dict(parse_qsl(query, keep_blank_values=True))
    past = read_fragment(fragment, checksum(fields), problems)
    view, name, variant, speed, digest = (
        fields.pop(key, None) for key in ("view", "lesson", "variant", "speed", "upload")
    )
    lesson, usual, shown_view = None, {}, FIRST_VIEW
    if name:
        with problems.noted():
            refuse_unknown("lesson", [name], LESSONS)
            lesson = LESSONS[name]
    if lesson:
        shown_view, usual = lesson.view, lesson.settings_of(False)
        with problems.noted():
            usual = lesson.settings_of(SWITCH.read("variant", variant or False))
        if view not in (None, lesson.view):
            problems.add(f"this lesson is in the view {VIEWS[lesson.view].label}")
    elif view:
        with problems.noted():
            refuse_unknown("view", [view], VIEWS)
            shown_view = view
    upload = upload if upload and upload.digest == digest else None
    settings, name = changed(usual, fields), lesson.name if lesson else None
    return Demonstration(shown_view, settings, upload, lesson=name, speed=speed or None, **past)


def read_fragment(fragment: str, query_sum: str, problems: Problems) -> dict[str, Any]:
    """The fields of a `Demonstration` that say what has happened since round 0."""
    if fragment.count("&") > MAX_EVENTS + MAX_FIELDS:
        problems.add(f"it can hold at most {MAX_EVENTS:,} live changes and experiments")
        return {}
    pairs = parse_qsl(fragment)
    fields = dict(pairs)
    past: dict[str, Any] = {"colouring": fields.get("colouring")}
    if fields.get("of", query_sum) != query_sum:
        if "at" in fields:
            problems.add("its live changes and experiments were made under other settings")
        return {}
    with problems.noted():
        refuse_unknown("field after #", fields, ("at", "round", "colouring", "agent", "of"))
    with problems.noted():
        past["agent"] = AGENT.read("agent", fields.get("agent"))
    with problems.noted():
        events = tuple(Event.read(text) for name, text in pairs if name == "at")[:MAX_EVENTS]
        past |= {"events": events, "round": ROUND.read("round", fields.get("round", 0))}
    return past
