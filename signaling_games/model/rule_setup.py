"""Turn what a user gives as a rule into a rule object, and refuse one that can't be honoured."""

from collections.abc import Mapping, Sequence
from dataclasses import Field, fields, replace
from typing import Any

import numpy as np

from signaling_games.fingerprint import describe
from signaling_games.games.rewards import ROLES
from signaling_games.learning_rules import NAMED_RULES, RULES, Payoffs, Rule
from signaling_games.model.seeds import refuse_unseeded
from signaling_games.overrides import defined_last
from signaling_games.parameters import as_name, refuse_unknown, seal

DECLARE = "declare it as `name: float = parameter(...)` under @dataclass(frozen=True)"


def as_rule(rule: Any, parameter: str = "rule", named: Mapping[str, Any] = NAMED_RULES) -> Rule:
    """A rule object from a name, a class or an object."""
    if isinstance(rule, str):
        refuse_unknown(parameter, [as_name(rule)], named)
        rule = named[str(as_name(rule))]
    kind = rule if isinstance(rule, type) else type(rule)
    if not issubclass(kind, Rule):
        raise ValueError(f"{parameter} must be a Rule or one of {', '.join(named)}, not {rule!r}")
    check_class(kind)
    try:
        rule = rule() if rule is kind else rule
        rebuilt = replace(rule)
    except TypeError as error:
        raise ValueError(
            f"{kind.__name__} can't be made ({error}): for a value, {DECLARE}"
        ) from None
    for name in vars(rule).keys() - {"_sealed"}:
        if describe(vars(rule)[name]) != describe(getattr(rebuilt, name, None)):
            raise ValueError(f"{kind.__name__}'s {name} would be lost: {DECLARE}")
    return seal(rule)


def check_class(kind: type[Rule]) -> None:
    name = kind.__name__
    if any(isinstance(value, Field) for each in kind.__mro__ for value in vars(each).values()):
        raise ValueError(f"{name} has parameters, so it needs @dataclass(frozen=True)")
    for field in fields(kind):
        if getattr(kind, field.name, field.default) is not field.default:
            raise ValueError(f"{name}'s new value of {field.name} would be lost: {DECLARE}")
    for method in kind.start, kind.choose, kind.learn:
        refuse_unseeded(method)
    if kind.learn is Rule.learn:
        raise ValueError(f"{name} must define learn")
    if defined_last(kind, ("choose", "policy")) == {"choose"}:
        raise ValueError(f"{name} defines choose, so it must define policy to match")


def check_payoffs(rules: Sequence[Rule], rewards: Sequence[np.ndarray]) -> None:
    """Refuse `rules[role]` if it can't learn from a game's `rewards[role]`."""
    for role, rule, own in zip(ROLES, rules, rewards, strict=True):
        if not rule.payoffs.include(own):
            wrong = next(reward for reward in own if not rule.payoffs.include(np.array([reward])))
            able = [name for name, kind in RULES.items() if all(map(kind.payoffs.include, rewards))]
            scale_helps = rule.payoffs is not Payoffs.BINARY or max(map(len, rewards)) <= 2
            remedies = "change them, set rescale_rewards=True" if scale_helps else "change them"
            raise ValueError(
                f"{type(rule).__name__} takes only {rule.payoffs.value}, but with this payoff and"
                f" cost a play can give the {role}'s rule {wrong:g}; {remedies}, or choose a rule"
                f" from {', '.join(able)}"
            )
