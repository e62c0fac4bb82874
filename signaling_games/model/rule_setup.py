"""Turn a model's parameters into its sender's and its receiver's rule."""

from dataclasses import Field, replace
from typing import Any

import numpy as np

from signaling_games.learning_rules import RULES, Rule
from signaling_games.parameters import as_name, refuse_unknown

RECEIVER = "receiver_"  # before a rule's parameter, it sets the receiver's alone


def as_rule(rule: Any, parameter: str = "rule") -> Rule:
    """A rule object from a name, a class or an object."""
    if isinstance(rule, str):
        refuse_unknown(parameter, [as_name(rule)], RULES)
        rule = RULES[str(as_name(rule))]
    if isinstance(rule, type) and issubclass(rule, Rule):
        rule = rule()
    if not isinstance(rule, Rule):
        raise ValueError(f"{parameter} must be a Rule or one of {', '.join(RULES)}, not {rule!r}")
    kind = type(rule)
    if any(isinstance(getattr(kind, name, None), Field) for name in dir(kind)):
        raise ValueError(f"{kind.__name__} has parameters, so it needs @dataclass(frozen=True)")
    if kind.learn is Rule.learn:
        raise ValueError(f"{kind.__name__} must define learn")
    if kind.choose is not Rule.choose and kind.policy is Rule.policy:
        raise ValueError(f"{kind.__name__} defines choose, so it must define policy to match")
    return rule


def name_of(rule: Rule) -> str | Rule:
    """A built-in rule's name in RULES. Any other rule stands for itself."""
    return next((name for name, kind in RULES.items() if kind is type(rule)), rule)


def rule_keywords(sender: Rule, receiver: Rule) -> list[str]:
    """The keywords that a model with these rules takes for them."""
    own = [RECEIVER + name for name in receiver.declared()]
    return [*(sender.declared() | receiver.declared()), *own]


def with_keywords(sender: Rule, receiver: Rule, keywords: dict[str, Any]) -> tuple[Rule, Rule]:
    """The rules with new values. A plain keyword goes to each rule that has that parameter."""
    own = {k.removeprefix(RECEIVER): v for k, v in keywords.items() if k.startswith(RECEIVER)}

    def changed(rule: Rule, values: dict[str, Any]) -> Rule:
        return replace(rule, **{k: v for k, v in values.items() if k in rule.declared()})

    return changed(sender, keywords), changed(receiver, keywords | own)


def as_keywords(sender: Rule, receiver: Rule) -> dict[str, Any]:
    """The keywords that give these rules."""
    values = sender.values()
    for name, value in receiver.values().items():
        if name not in values:
            values[name] = value
        elif not np.array_equal(value, values[name]):
            values[RECEIVER + name] = value
    other = None if type(receiver) is type(sender) else name_of(receiver)
    return {"rule": name_of(sender), "receiver_rule": other, **values}


def check_payoffs(rule: Rule, rewards: np.ndarray) -> None:
    """Refuse a rule that can't learn from a game's rewards."""
    if not rule.payoffs.include(rewards):
        able = [name for name, kind in RULES.items() if kind.payoffs.include(rewards)]
        raise ValueError(
            f"{type(rule).__name__} takes only {rule.payoffs.value}, but with this payoff and cost"
            f" a play gives {len(np.unique(rewards))} values from {rewards.min():g} to"
            f" {rewards.max():g}; change them, or choose a rule from {', '.join(able)}"
        )
