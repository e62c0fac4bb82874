"""Which rules are fitted, which of their parameters are free, and where each is looked for."""

import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from signaling_games.analysis.fitting.search import GRAIN, Point, on_grid, spread_points
from signaling_games.learning_rules import (
    ARP,
    RULES,
    EightRooks,
    LateralInhibition,
    RothErev,
    Rule,
    name_of,
)
from signaling_games.model.rule_setup import as_rule, check_payoffs
from signaling_games.model.setup import refuse_collision
from signaling_games.parameters import Parameter, refuse_unknown, those_of

# The numbers that are held at their defaults, also in subclasses, since choices say little of them.
HELD: dict[type[Rule], tuple[str, ...]] = {
    RothErev: ("initial_weight",),  # only its ratio to learning_rate shows
    LateralInhibition: ("urn_size",),  # the same, to the balls that are added and removed
    EightRooks: ("urn_size", "floor"),  # a floor does what the lapse rate does
    ARP: ("floor", "initial_reference", "reference_rise", "reference_fall"),  # slow to show
}
REACH = 100  # how many times further than its slider a parameter is looked for


@dataclass(frozen=True)
class Scale:
    """A free parameter's values, laid out along the positions from 0 to 1.

    A share is stretched near both its ends. Other numbers go by their logarithm, except near 0.
    """

    spec: Parameter
    low: float
    high: float
    unit: float  # below this size, steps are even

    @classmethod
    def of(cls, spec: Parameter, value: Any) -> "Scale":
        size = max(map(abs, spec.slider)) if spec.slider else abs(value or 1)
        low, high = spec.low, spec.high
        if spec.slider or math.isinf(high - low):
            middle = 0 if spec.slider else value or 0
            low, high = max(low, middle - REACH * size), min(high, middle + REACH * size)
        if (spec.low, spec.high) == (0, 1):
            low, high = 0, 1
        return cls(spec, low, high, size / 30)

    def value_at(self, position: float) -> Any:
        if self.spec.kind is bool:
            return position > 0.5
        if position in (0, 1):
            value = self.high if position else self.low
        elif self.high - self.low <= 1:
            value = self.low + (self.high - self.low) * math.sin(position * math.pi / 2) ** 2
        else:
            first, last = math.asinh(self.low / self.unit), math.asinh(self.high / self.unit)
            value = self.unit * math.sinh(first + position * (last - first))
        value = min(max(value, self.low), self.high)
        return round(value) if self.spec.kind is int else float(value)

    def positions_of(self, values: np.ndarray) -> np.ndarray:
        """The nearest to each of these values."""
        positions = np.linspace(0, 1, 257)
        ladder = np.array([self.value_at(position) for position in positions], float)
        return positions[abs(ladder - values[:, None]).argmin(axis=1)]

    def interval(self, low: float, high: float) -> tuple[Any, Any]:
        """The values between two positions. What is open where the search ends is left open."""
        if self.spec.kind is bool:
            return self.value_at(low), self.value_at(high)
        slack = 1.5 / GRAIN  # a step of the likelihood may fall anywhere between two positions
        return (
            self.value_at(low - slack) if low > slack else float(self.spec.low),
            self.value_at(high + slack) if high < 1 - slack else float(self.spec.high),
        )


@dataclass(frozen=True)
class Candidate:
    """A rule to fit, with the values that are held and a scale for each parameter that is free."""

    name: str
    rule: Rule
    scales: dict[str, Scale]

    def values_at(self, point: Point) -> tuple[Any, ...]:
        return tuple(map(Scale.value_at, self.scales.values(), point))

    def rule_with(self, values: tuple[Any, ...]) -> Rule:
        return replace(self.rule, **dict(zip(self.scales, values, strict=True)))

    @property
    def is_rugged(self) -> bool:
        """Whether its likelihood may go in steps, as it does if the highest index is chosen."""
        return not self.rule.has_balls

    def starts(self) -> list[Point]:
        """Where a search may start: at the rule's own values, within the sliders, or anywhere."""
        n_free = len(self.scales)
        anywhere = spread_points(64 if self.is_rugged and n_free > 1 else 4 + 4 * n_free, n_free)
        columns = []
        for (name, scale), shares in zip(self.scales.items(), anywhere.T, strict=True):
            low, high = scale.spec.slider or (scale.low, scale.high)
            likely = np.append(getattr(self.rule, name) or 0, low + (high - low) * shares[::-1])
            columns.append([*scale.positions_of(likely), *shares])
        return [on_grid(point) for point in zip(*columns, strict=True)] or [()]


def candidates_for(
    rules: Any, held: Mapping[str, Any], free: Sequence[str], n_states: int, rewards: np.ndarray
) -> list[Candidate]:
    """The rules as a user gave them; by default, the built-in ones that take these rewards."""
    if rules is None:
        rules = [name for name, kind in RULES.items() if kind.payoffs.include(rewards)]
        if unable := [name for name in RULES if name not in rules]:
            warnings.warn(
                f"{', '.join(unable)} can't learn from these rewards, and are left out",
                stacklevel=3,
            )
    given = list(rules) if isinstance(rules, list | tuple | Mapping) else [rules]
    names = [None] * len(given)
    if isinstance(rules, Mapping):
        names, given = given, list(rules.values())
    if not given:
        raise ValueError("rules must have at least one rule")
    if both := held.keys() & set(free):
        raise ValueError(f"{min(both)} can't both have a value and be free")
    candidates = [
        candidate_for(name, rule, held, free, n_states)
        for name, rule in zip(names, given, strict=True)
    ]
    declared = dict.fromkeys(name for each in candidates for name in each.rule.declared())
    refuse_unknown("parameter in free", free, declared)
    taken = [each.name for each in candidates]
    for each in candidates:
        check_payoffs((each.rule, each.rule), (rewards, rewards))
        if taken.count(each.name) > 1:
            raise ValueError(f"two rules are named {each.name}; give a dict of rules by name")
    return candidates


def candidate_for(
    name: Any, given: Any, held: Mapping[str, Any], free: Sequence[str], n_states: int
) -> Candidate:
    """A name or a class has its numbers fitted. An object keeps those that are not freed."""
    rule = as_rule(given, "rule")
    if "lapse" in rule.declared():
        refuse_collision(rule, "lapse", "the fit's own lapse rate")
    rule = replace(rule, **those_of(rule, held)).for_game(n_states)
    kept = {*held, *(each for kind in HELD if isinstance(rule, kind) for each in HELD[kind])}
    scales = {}
    for parameter, spec in rule.declared().items():
        is_usual = spec.kind in (int, float) and parameter not in kept
        if parameter in free or (is_usual and not isinstance(given, Rule)):
            if spec.kind not in (bool, int, float):
                raise ValueError(f"{parameter} is no number or switch, so it can't be fitted")
            scales[parameter] = Scale.of(spec, getattr(rule, parameter))
    if name is None:
        name = built_in if isinstance(built_in := name_of(rule), str) else type(rule).__name__
    return Candidate(str(name), rule, scales)
