"""Urns as dictionaries. They are windows on the model's arrays, so writes take effect at once."""

import math
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np

BLACK = "black"


class Urn(Mapping[Hashable, float]):
    """One urn: option -> number of balls."""

    def __init__(self, weights: np.ndarray, black_balls: bool, lowest: float) -> None:
        self._weights, self._lowest = weights, lowest
        self._columns: dict[Hashable, int] = {o: o for o in range(len(weights) - black_balls)}
        if black_balls:
            self._columns[BLACK] = len(weights) - 1

    def __getitem__(self, option: Hashable) -> float:
        return self._weights.item(self._columns[option])

    def __setitem__(self, option: Hashable, weight: float) -> None:
        self.update({option: weight})

    def update(self, weights: Mapping[Any, float]) -> None:
        """Set several options' weights. If one is refused, none is written."""
        for weight in weights.values():
            if not (math.isfinite(weight) and weight >= self._lowest):
                raise ValueError(
                    f"a weight must be finite and {self._lowest} or more, not {weight}"
                )
        self._weights[[self._columns[option] for option in weights]] = list(weights.values())

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __repr__(self) -> str:
        return repr(dict(self))


class Urns(Mapping[Hashable, Urn]):
    """One agent's urns in one role: cue -> urn. Assigning a dictionary refills that urn."""

    def __init__(
        self, rows: Mapping[Hashable, np.ndarray], black_balls: bool, has_balls: bool
    ) -> None:
        self._rows = rows
        self._black_balls, self._lowest = black_balls, 0 if has_balls else -math.inf

    def __getitem__(self, cue: Hashable) -> Urn:
        return Urn(self._rows[cue], self._black_balls, self._lowest)

    def __setitem__(self, cue: Hashable, weights: Mapping[Any, float]) -> None:
        self[cue].update({**dict.fromkeys(self[cue], 0.0), **weights})

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return repr(dict(self))
