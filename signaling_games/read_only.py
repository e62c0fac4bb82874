"""Attributes, arrays and lists that refuse a change, where a change could not take effect."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NoReturn

import numpy as np


class Fixed:
    """An attribute that is set once, and after that only inside `with unlocked(owner)`."""

    def __init__(self, remedy: str) -> None:
        self.remedy = remedy

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, owner: Any, value: Any) -> None:
        attributes = vars(owner)
        is_change = attributes.get(self.name, value) is not value
        if is_change and not is_unlocked(owner):
            raise AttributeError(f"{self.name} can't be assigned; {self.remedy}")
        attributes[self.name] = value


def fixed(remedy: str = "build a new model") -> Any:
    """Declare a `Fixed` attribute. The remedy says what to do in place of assigning it."""
    return Fixed(remedy)


def is_unlocked(owner: Any) -> bool:
    return vars(owner).get("_unlocked", False)


@contextmanager
def unlocked(owner: Any) -> Iterator[None]:
    """Let an object's own code assign its fixed attributes."""
    before, vars(owner)["_unlocked"] = is_unlocked(owner), True
    try:
        yield
    finally:
        vars(owner)["_unlocked"] = before


def frozen(values: Any, dtype: Any = None) -> np.ndarray:
    """A read-only copy of an array."""
    array = np.array(values, dtype, order="C")
    array.flags.writeable = False
    return array


def read_only_view(array: np.ndarray) -> np.ndarray:
    """A window on an array, through which it can't be changed."""
    view = array.view()
    view.flags.writeable = False
    return view


def thawed(record: Any) -> Any:
    """A dataclass of arrays, with copies that can be written. Its indices become unsigned."""
    copies = {
        name: array.astype(np.uint32 if array.dtype.kind in "iu" else array.dtype)
        for name, array in vars(record).items()
    }
    return type(record)(**copies)


class StaysFrozen:
    """A base class for objects whose read-only arrays stay so in a copy or a pickle."""

    _passing: ClassVar[tuple[str, ...]] = ()  # attributes that a copy does without

    def __getstate__(self) -> tuple[dict[str, Any], list[np.ndarray]]:
        attributes = {name: v for name, v in vars(self).items() if name not in self._passing}
        arrays = (value for value in attributes.values() if isinstance(value, np.ndarray))
        return attributes, [array for array in arrays if not array.flags.writeable]

    def __setstate__(self, state: tuple[dict[str, Any], list[np.ndarray]]) -> None:
        attributes, read_only = state
        vars(self).update(attributes)
        for array in read_only:
            array.flags.writeable = False


class FrozenList(list):
    """A list that can't be changed."""

    def refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("this list belongs to the model and can't be changed; use a copy of it")

    append = extend = insert = pop = remove = clear = sort = reverse = refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = refuse

    def __copy__(self) -> list[Any]:
        return list(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (), list(self)

    def __setstate__(self, items: list[Any]) -> None:
        list.extend(self, items)
