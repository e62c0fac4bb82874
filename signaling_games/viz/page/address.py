"""The page's address: `?view=pair&seed=3&n_states=4`. It holds all that builds a run again."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlencode

from signaling_games.viz.page.limits import UPLOADED

MAX_LENGTH = 10_000
MAX_FIELDS = 80


def read_address(query: str) -> dict[str, Any]:
    if len(query) > MAX_LENGTH or query.count("&") >= MAX_FIELDS:
        raise ValueError(
            f"the address can hold at most {MAX_FIELDS} settings and {MAX_LENGTH:,} characters"
        )
    return dict(parse_qsl(query.removeprefix("?")))


def write_address(fields: dict[str, Any]) -> str:
    """An upload stays in its tab, so a link leaves it out."""
    kept = {name: value for name, value in fields.items() if value not in (None, UPLOADED)}
    return "?" + urlencode(kept, safe=",")


def without_culprit(given: dict[str, Any], error: ValueError) -> dict[str, Any]:
    """The settings without the first one that the error names; or none, if it names none."""
    named = [word for word in re.findall(r"\w+", str(error)) if word in given]
    return {name: value for name, value in given.items() if named and name != named[0]}
