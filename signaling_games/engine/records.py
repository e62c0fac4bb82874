"""Rules as compiled code gets them: records of their numbers, so new values compile nothing."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from signaling_games.agents.side import Side
from signaling_games.learning_rules import Rule
from signaling_games.overrides import is_built_in

NUMBER = bool | int | float | np.number | np.bool_
_kept: WeakKeyDictionary[Side, tuple[Any, list[np.void]]] = WeakKeyDictionary()


def as_record(rule: Rule) -> np.void:
    """What compiled code gets as `self`."""
    values = {name: getattr(rule, name) for name in dir(rule) if not name.startswith("__")}
    plain = NUMBER | str | np.ndarray
    arrays = {name: np.asarray(v) for name, v in values.items() if isinstance(v, plain)}
    records = np.zeros(1, layout(tuple((name, a.dtype, a.shape) for name, a in arrays.items())))
    records[0] = tuple(arrays.values())  # into zeros, so that the padding is the same each time
    return records[0]


@cache
def layout(fields: tuple[Any, ...]) -> np.dtype:
    return np.dtype(list(fields), align=True)


def records_of(side: Side) -> list[np.void]:
    """A record for each of a side's rules. A user's rule may read a global, so its is made anew."""
    if side not in _kept or _kept[side][0] is not side.rules:
        _kept[side] = side.rules, [as_record(rule) for rule in side.rules]
    pairs = zip(side.rules, _kept[side][1], strict=True)
    return [record if is_built_in(type(rule)) else as_record(rule) for rule, record in pairs]


class Kind(NamedTuple):
    """The rules of one class whose records are laid out alike. They share their compiled code."""

    rule: type[Rule]
    is_padded: bool  # whether some of their tables are larger than they use


class RuleRecords:
    """All the rules of a model's sides, sorted into kinds."""

    def __init__(self, sides: Sequence[Side]) -> None:
        self.differ = any(len(side.rules) > 1 for side in sides)
        numbers: dict[tuple[type[Rule], np.dtype], int] = {}
        groups: list[list[np.void]] = []
        padded = set()
        self.places: dict[Side, list[tuple[int, int]]] = {}  # each rule's kind, and its place there
        for side in sides:
            self.places[side] = []
            for rule, record in zip(side.rules, records_of(side), strict=True):
                kind = numbers.setdefault((type(rule), record.dtype), len(groups))
                if kind == len(groups):
                    groups.append([])
                self.places[side].append((kind, len(groups[kind])))
                groups[kind].append(record)
                if side.part_for(rule, side.blank).shape != side.blank.shape:
                    padded.add(kind)
        self.kinds = tuple(Kind(rule, kind in padded) for (rule, _), kind in numbers.items())
        self.arrays = tuple(stacked(group) for group in groups)  # the records of each kind


def stacked(records: list[np.void]) -> np.ndarray:
    content = bytearray(b"".join(record.tobytes() for record in records))
    return np.frombuffer(content, records[0].dtype)
