"""What a user can say about a file, and the question that asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from signaling_games.parameters import refuse_unknown

MAX_NODES, MAX_LINKS = 1_000_000, 5_000_000
LIMITS = {"max_bytes": 250_000_000, "max_nodes": MAX_NODES, "max_links": MAX_LINKS}
LIMITS |= {"max_lines": 20_000_000, "max_columns": 1000}  # of a table, and of its header
BETWEEN_NAMES = ",;/|&+\u3001\uff0c\n"  # with the two commas of Chinese and Japanese
YES_NO = (True, False)
OPTIONS: dict[str, tuple] = {  # each with its usual answers. Others depend on the file
    "encoding": ("utf-8", "windows-1252", "cp1250", "cp1251"),
    "separator": ("\t", ";", "|", ",", " "),
    "comments": ("#%", ""),
    "layout": ("edges", "lists", "matrix", "two-mode"),
    "split": ("", ",", ";", BETWEEN_NAMES, " "),
    **dict.fromkeys(["sheet", "network", "columns", "weight"], ()),
    **dict.fromkeys(["header", "ignore_case", "as_is", "directed"], YES_NO),
}


def checked(given: dict[str, Any]) -> SimpleNamespace:
    """Every option and limit, by name. An option that is None is left to the reader."""
    refuse_unknown("option for reading a network", given, [*OPTIONS, *LIMITS])
    options = SimpleNamespace(**dict.fromkeys(OPTIONS) | LIMITS | given)
    refuse_unknown("layout", filter(None, [options.layout]), OPTIONS["layout"])
    for option, answers in OPTIONS.items():
        if answers is YES_NO and not isinstance(given.get(option), bool | None):
            raise ValueError(f"{option} is True or False, not {given[option]!r}.")
    if (columns := options.columns) is not None and (isinstance(columns, str) or len(columns) < 2):
        raise ValueError("columns names two columns or more: who, then with whom.")
    if (separator := options.separator) is not None and (len(separator) != 1 or separator in '"\n'):
        raise ValueError(f"{separator!r} cannot be a separator.")
    return options


@dataclass(eq=False)
class Question(ValueError):
    """The error for an ambiguous file. Any of the `answers` can be passed as the `option`."""

    cause: str
    option: str
    answers: Sequence[Any] = ()

    def __str__(self) -> str:
        shown = [repr(answer) for answer in self.answers[:15]]
        if self.option == "columns":
            return f"{self.cause} Pass columns=(who, with whom, ...), from {', '.join(shown)}."
        return f"{self.cause} Pass {' or '.join(f'{self.option}={text}' for text in shown)}."
