"""Follow `helpers.bonus` into a user's module, just as if `bonus` had been imported by name."""

from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from signaling_games.fingerprint import PACKAGE, is_installed, names_in, used_values


def is_own_module(value: Any) -> bool:
    """Whether this is a module of the user's or of ours, and not of a library."""
    if not isinstance(value, ModuleType):
        return False
    package = value.__name__.partition(".")[0]
    return package == PACKAGE or not is_installed(package)


def converted(
    value: Any, reader: FunctionType, convert: Callable[[Any], Any], above: tuple[Any, ...] = ()
) -> Any:
    """`convert(value)`; or for an own module, a new one of what the reader mentions, converted."""
    if not is_own_module(value):
        return convert(value)
    module = ModuleType(value.__name__)
    if value not in above:  # modules may import each other
        for name in names_in(reader):
            if name in vars(value):
                vars(module)[name] = converted(vars(value)[name], reader, convert, (*above, value))
    return module


def reached_values(function: FunctionType) -> list[Any]:
    """All that a function takes from outside itself, also by way of own modules."""
    reached: list[Any] = []
    for value in used_values(function):
        converted(value, function, reached.append)
    return reached
