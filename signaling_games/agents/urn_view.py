"""Urns as dictionaries."""

import math
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from signaling_games.agents.side import Side

BLACK = "black"
MAX_WEIGHT = 1e300  # above this, an urn's total could overflow


class Snapshot(Mapping[Hashable, Any]):
    """A dictionary as it was when it was read. Its copies and pickles are plain dictionaries."""

    _items: dict[Hashable, Any]

    def __getitem__(self, key: Hashable) -> Any:
        return self._items[key]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._items,)


class Urn(Snapshot):
    """One urn: option -> number of balls. A write goes to the model as well."""

    def __init__(self, side: Side, table: int, cue: int) -> None:
        self._side, self._table, self._cue = side, table, cue
        options = [*range(side.shape[2]), *[BLACK] * side.rule_of(table).black_balls]
        self._items = dict(zip(options, side.table(table)[0, cue].tolist(), strict=True))

    def __setitem__(self, option: Hashable, weight: float) -> None:
        self.update({option: weight})

    def update(self, weights: Mapping[Any, float]) -> None:
        """Set several options' weights. If one is refused, none is written."""
        rule = self._side.rule_of(self._table)
        if not rule.chooses_from_urns:
            raise ValueError(
                f"{type(rule).__name__} chooses from its counts, so a weight that is written"
                " would have no effect; teach the agent with set_convention"
            )
        lowest = 0 if rule.has_balls else -MAX_WEIGHT
        for option, weight in weights.items():
            if option not in self._items or (option == BLACK and not rule.black_balls):
                raise KeyError(option)
            if not (math.isfinite(weight) and lowest <= weight <= MAX_WEIGHT):
                raise ValueError(
                    f"a weight must be {lowest} or more, and at most {MAX_WEIGHT}, not {weight}"
                )
        urn = self._side.memory[self._table, 0, self._cue]
        for option, weight in weights.items():
            place = self._side.shape[2] if option == BLACK else int(option)
            urn[place] = self._items[option] = float(weight)


class Urns(Snapshot):
    """One agent's urns in one role: cue -> urn. Assigning a dictionary refills that urn."""

    def __init__(self, side: Side, places: Mapping[Hashable, tuple[int, int]]) -> None:
        """`places` has each urn's table and cue, under the key that it goes by."""
        self._items = {key: Urn(side, table, cue) for key, (table, cue) in places.items()}

    def __setitem__(self, cue: Hashable, weights: Mapping[Any, float]) -> None:
        self[cue].update({**dict.fromkeys(self[cue], 0.0), **weights})


def urns_of(side: Side, table: int) -> Urns:
    """The urns of one table, by the numbers of their cues."""
    return Urns(side, {cue: (table, cue) for cue in range(side.shape[1])})
