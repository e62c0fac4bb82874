"""What a user can say about a file, and the question that asks for it."""

from collections.abc import Collection
from types import SimpleNamespace
from typing import Any

from signaling_games.parameters import SWITCH_WORDS, refuse_unknown

MAX_NODES, MAX_LINKS = 1_000_000, 5_000_000
LIMITS = {"max_bytes": 250_000_000, "max_nodes": MAX_NODES, "max_links": MAX_LINKS}
LIMITS |= {"max_lines": 20_000_000, "max_columns": 1000}  # of a table, and of its header
BETWEEN_NAMES = ",;/|&+\u3001\uff0c\n"  # with the two commas of Chinese and Japanese
YES_NO = {"yes": "yes", "no": "no"}
# Each option's label, and its usual answers: as text, and in words. Others depend on the file.
OPTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "encoding": ("Encoding", {"utf-8": "Unicode", "windows-1252": "Western European",
        "cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish",
        "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic", "mac-roman": "Western (Mac)",
        "cp932": "Japanese", "gb18030": "Chinese", "big5": "Chinese (Big5)", "cp949": "Korean"}),
    "sheet": ("Sheet", {}), "network": ("Network", {}),
    "separator": ("Between cells",
        {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}),
    "comments": ("Lines that start with # or %", {"#%": "are comments", "": "are rows"}),
    "layout": ("The table holds", {"edges": "a link a row", "lists": "a name and friends a row",
        "matrix": "a matrix of who is linked", "two-mode": "a matrix of people and their groups"}),
    "header": ("The first row names the columns", YES_NO),
    "columns": ("Columns: who, then with whom", {}),
    "split": ("Between names in one cell", {"": "nothing: a cell is one name", ",": "commas",
        ";": "semicolons", BETWEEN_NAMES: "any of , ; / | & + and", " ": "spaces"}),
    "weight": ("Column that says how strong a link is", {}),
    "ignore_case": ("Names that differ only in capitals or spaces are one", YES_NO),
    "as_is": ("Read doubtful entries as they are", YES_NO),
    "directed": ("Keep directions", YES_NO),
}  # fmt: skip


def checked(given: dict[str, Any]) -> SimpleNamespace:
    """Every option and limit, by name. An option that is None is left to the reader."""
    refuse_unknown("option for reading a network", given, [*OPTIONS, *LIMITS])
    options = SimpleNamespace(**dict.fromkeys(OPTIONS) | LIMITS | given)
    refuse_unknown("layout", filter(None, [options.layout]), OPTIONS["layout"][1])
    for option, (_, answers) in OPTIONS.items():
        if answers is YES_NO and isinstance(given.get(option), str):  # as in a `Question`
            setattr(options, option, _from_text(option, given[option]))
        if answers is YES_NO and not isinstance(getattr(options, option), bool | None):
            raise ValueError(f"{option} is True or False (yes or no), not {given[option]!r}.")
    if (columns := options.columns) is not None and (isinstance(columns, str) or len(columns) < 2):
        raise ValueError("columns names two columns or more: who, then with whom.")
    if (separator := options.separator) is not None and (len(separator) != 1 or separator in '"\n'):
        raise ValueError(f"{separator!r} cannot be a separator.")
    return options


def options_from_text(texts: dict[str, str]) -> dict[str, Any]:
    """The keywords for `read_network`, from answers typed in a command or chosen on the page."""
    refuse_unknown("option for reading a network", texts, OPTIONS)
    return {option: _from_text(option, text) for option, text in texts.items()}


def _from_text(option: str, text: str) -> Any:
    if OPTIONS[option][1] is YES_NO:
        return SWITCH_WORDS.get(text.strip().lower(), text)
    if option == "columns":
        return tuple(_from_text("weight", part.strip()) for part in text.split(","))
    return int(text) if option == "weight" and text.isdecimal() else text


class Question(ValueError):
    """The error for an ambiguous file: its `cause`, the `option` to settle it, and its answers."""

    def __init__(self, cause: str, option: str, answers: Collection[str] = ()) -> None:
        super().__init__(cause, option, answers)
        self.cause, self.option, self.answers = cause, option, answers  # answers as in OPTIONS

    def __str__(self) -> str:
        if self.option == "columns":
            names = ", ".join(repr(_from_text("weight", text)) for text in [*self.answers][:15])
            return f"{self.cause} Pass columns=(who, with whom, ...), from {names}."
        keywords = [f"{self.option}={_from_text(self.option, text)!r}" for text in self.answers]
        return f"{self.cause} Pass {' or '.join(keywords[:15])}."
