"""What a piece of a file's text means, and how a message shows it."""

import math
import re

GAPS = {"", "-", "--", "\u2013", "\u2014", "?"}  # and in words:
GAPS |= {"na", "n/a", "#n/a", "nan", "null", "none", "nobody", "no one", "absent"}
GAPS |= {"aucun", "personne", "keiner", "niemand", "nadie", "ninguno", "nessuno", "无", "なし"}
NO = [*GAPS, *".✗✘", "no", "nein", "non", "false", "falsch", "faux", "falso"]
YES = {*"x+✓✔", "yes", "ja", "oui", "sí", "true", "wahr", "vrai", "verdadero", "vero"}
MARKS = dict.fromkeys(NO, 0.0) | dict.fromkeys(YES, 1.0)
AND = r"\band\b| (?:und|et|y) "  # before the last of several names
DAY = r"\d\d?[ .-]+(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b"
TIME = re.compile(rf"\d+:\d\d|\d\d? ?[ap]m$|\d+([-/.])\d+\1\d+\b(?!\.)|{DAY}")  # or a date


def number(cell: str) -> float | None:
    """The value of a number written with a decimal point or comma, and None for other text."""
    try:
        found = float(cell.replace(",", "."))
    except ValueError:
        return None
    return found if math.isfinite(found) and "_" not in cell else None


def is_number(cell: str) -> bool:
    return number(cell) is not None


def value(cell: str) -> float | None:
    """How strong a cell says that a link is: a number, 1 for a yes, and 0 for a no or a gap."""
    return MARKS.get(cell.lower(), number(cell))


def is_name(cell: str) -> bool:
    return value(cell) is None and not TIME.match(cell)


def typed(text: str) -> str | int | float:
    """An attribute's value: a number if it is written as one, as 007 is not."""
    is_plain = re.fullmatch(r"-?(0|[1-9]\d{0,17})(\.\d+)?([eE][-+]\d\d)?", text)
    return text if not is_plain else int(text) if text.lstrip("-").isdecimal() else float(text)


def show(*texts: str) -> str:
    """The file's own words, quoted and cut short, for a message."""
    shown = [repr(text if len(text) <= 60 else text[:57] + "...") for text in texts[:5]]
    return ", ".join(shown) + (", ..." if len(texts) > 5 else "")


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
