"""Ways on from settings that are refused: which to leave out, or what else to change."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from signaling_games.viz.page.configuration import TABLES, SettingError
from signaling_games.viz.page.controls import SOCIETY_SIZES
from signaling_games.viz.page.demonstration import Settings, changed
from signaling_games.viz.page.wording import for_visitors, label_of

Check = Callable[[Settings], Any]  # gives their configuration, or raises a ValueError
TOLERANT_RULES = ("roth_erev", "arp")  # take any payoff from 0 up, and any at all
DECIMAL_COMMA = re.compile(r"(?<![.\d])\d+,\d+(?![.\d])")


class Remedy(NamedTuple):
    """A button under a refusal: the change that was asked for, and those that make it possible."""

    label: str
    changes: Settings


class Refusal(ValueError):
    """The error for a change of settings, in the page's words and with a remedy if there is one."""

    def __init__(self, cause: ValueError, changes: Settings, remedy: Remedy | None) -> None:
        has_comma = any(DECIMAL_COMMA.search(str(value)) for value in changes.values())
        hint = " Write decimals with a point, as in 0.5." if has_comma else ""
        super().__init__(for_visitors(str(cause)) + hint)
        self.remedy = remedy


def error_of(check: Check, settings: Settings) -> ValueError | None:
    try:
        check(settings)
    except ValueError as error:
        return error
    return None


def obstacles(check: Check, settings: Settings, kept: set[str]) -> dict[str, str]:
    """The settings without which the others can run, each with its error.

    Raises that error if it lies with one of those to be `kept`.
    """
    found: dict[str, str] = {}
    settings = dict(settings)
    while error := error_of(check, settings):
        candidates = [name for name in settings if name not in kept]
        if isinstance(error, SettingError):
            name = error.name if error.name in candidates else None
        else:
            name = culprit(check, settings, candidates, str(error))
        if name is None:
            raise error
        found[name] = str(error)
        del settings[name]
    return found


def culprit(check: Check, settings: Settings, candidates: list[str], error: str) -> str | None:
    """The setting whose absence ends this error, or else at least changes it."""
    helps = None
    for name in sorted(candidates, key=lambda name: name not in error):
        other = error_of(check, changed(settings, {name: None}))
        if other is None:
            return name
        if helps is None and str(other) != error:
            helps = name
    return helps


def remedy_for(check: Check, settings: Settings, changes: Settings) -> Remedy | None:
    """The least that would let a refused change through, if the page can find it."""
    wanted = changed(settings, changes)
    error = error_of(check, wanted)
    if error is None or (isinstance(error, SettingError) and error.name in changes):
        return None
    others: list[Settings] = []
    if "n_agents" in str(error):
        present = int(wanted.get("n_agents", SOCIETY_SIZES[-1]))
        others += [{"n_agents": size} for size in reversed(SOCIETY_SIZES) if size < present]
    if "choose a rule" in str(error):
        rules: list[Settings] = [{"rule": rule} for rule in TOLERANT_RULES]
        rescaled: list[Settings] = [{"rescale_rewards": True}]
        others += rescaled + rules if wanted.keys() & TABLES else rules + rescaled
    for other in others:
        ((name, value),) = other.items()
        if name not in changes and not error_of(check, wanted | other):
            state = "on" if value is True else f"at {label_of(str(value))}"
            return Remedy(f"Do it, with {label_of(name)} {state}", changes | other)
    if "choose a rule" in str(error) and "rules" not in changes:
        raced = getattr(check(settings), "rules", [])
        unfit = [rule for rule in raced if error_of(check, wanted | {"rules": rule})]
        if rest := [rule for rule in raced if rule not in unfit]:
            label = f"Do it, without {' and '.join(map(label_of, unfit))}"
            return Remedy(label, changes | {"rules": ",".join(rest)})
    try:
        names = list(obstacles(check, wanted, {"seed", *changes}))
    except ValueError:
        return None
    if changes.keys() & set(check(changed(wanted, dict.fromkeys(names))).idle):
        return None  # it would only take the change's effect away
    label = f"Do it, and reset {' and '.join(map(label_of, names))}"
    return Remedy(label, changes | dict.fromkeys(names))
