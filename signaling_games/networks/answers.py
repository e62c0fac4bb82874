"""The options of `read_network` in words, as the page and the command show and take them."""

from typing import Any

from signaling_games.networks.files.options import BETWEEN_NAMES, OPTIONS, YES_NO
from signaling_games.parameters import SWITCH_WORDS, refuse_unknown

LABELS = {
    "encoding": "Encoding",
    "sheet": "Sheet",
    "network": "Network",
    "separator": "Between cells",
    "comments": "Lines that start with # or %",
    "layout": "The table holds",
    "header": "The first row names the columns",
    "columns": "Columns: who, then with whom",
    "split": "Between names in one cell",
    "weight": "Column that says how strong a link is",
    "ignore_case": "Names that differ only in capitals or spaces are one",
    "as_is": "Read doubtful entries as they are",
    "directed": "Keep directions",
}
CHOICES: dict[str, dict[Any, str]] = {
    "encoding": {
        "utf-8": "Unicode", "windows-1252": "Western European", "cp1250": "Central European",
        "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew",
        "cp1256": "Arabic", "cp1257": "Baltic", "mac-roman": "Western (Mac)", "cp932": "Japanese",
        "gb18030": "Chinese", "big5": "Chinese (Big5)", "cp949": "Korean",
    },
    "separator": {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"},
    "comments": {"#%": "are comments", "": "are rows"},
    "layout": {
        "edges": "a link a row", "lists": "a name and friends a row",
        "matrix": "a matrix of who is linked", "two-mode": "a matrix of people and their groups",
    },
    "split": {
        "": "nothing: a cell is one name", ",": "commas", ";": "semicolons",
        BETWEEN_NAMES: "any of , ; / | & + and", " ": "spaces",
    },
}  # fmt: skip


def usual_choices(option: str) -> dict[Any, str]:
    """The values that an option can have in any file, each with its label."""
    return CHOICES.get(option) or {answer: as_text(answer) for answer in OPTIONS[option]}


def as_text(value: Any) -> str:
    """An option's value as `options_from_text` takes it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def options_from_text(texts: dict[str, str]) -> dict[str, Any]:
    """The keywords for `read_network`, from answers typed in a command or chosen on the page."""
    refuse_unknown("option for reading a network", texts, OPTIONS)
    options: dict[str, Any] = dict(texts)
    for option, text in texts.items():
        if OPTIONS[option] is YES_NO:
            options[option] = SWITCH_WORDS.get(text.strip().lower(), text)
        elif option == "columns":
            options[option] = tuple(map(_column, text.split(",")))
        elif option == "weight":
            options[option] = _column(text)
    return options


def _column(text: str) -> str | int:
    """A heading, or a position from 0."""
    return int(text) if text.strip().isdecimal() else text.strip()
