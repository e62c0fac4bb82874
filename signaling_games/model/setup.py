"""A model's keywords, resolved: the one place where they become settings and rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from signaling_games.fingerprint import describe
from signaling_games.games.game import Game, shared
from signaling_games.games.named import NamedGame
from signaling_games.games.setup import game_from, refuse_other_games, with_named_game
from signaling_games.learning_rules import Rule, name_of
from signaling_games.model.rule_setup import as_rule, check_payoffs
from signaling_games.model.settings import GameSettings, Settings
from signaling_games.parameters import Parameter, refuse_unknown, seal, those_of

RECEIVER = "receiver_"  # before a rule's parameter, it sets the receiver's alone
SECOND = "second_"  # and this, the second rule's
SPECIAL = ("seed", "rng", "stages", "events")  # the keywords of a model beside its parameters


@dataclass(frozen=True)
class Setup:
    """The checked values of all a model's parameters: its settings, and its rules."""

    settings: Any
    rules: tuple[Rule, Rule]  # the senders' and the receivers'
    second: Rule | None = None  # that of a share of a society, in both roles
    named: NamedGame | None = None  # the game, if it is given by its name

    @classmethod
    def resolve(cls, kind: type[Settings], keywords: Mapping[str, Any]) -> "Setup":
        settings, named = kind(**those_of(kind, keywords)), None
        if isinstance(settings, GameSettings):
            settings, named = with_named_game(settings, keywords)
        taken = {*kind.declared(), *SPECIAL}
        for name in named.declared() if named else ():
            if name in taken:
                raise ValueError(f"{name} is also a parameter of the game; rename yours")
            taken.add(name)
        sender = receiver = as_rule(settings.rule, "rule", kind.named_rules)
        if settings.receiver_rule is not None:
            receiver = as_rule(settings.receiver_rule, "receiver_rule", kind.named_rules)
        for rule in sender, receiver:
            for name in rule.declared():
                if name in taken or name.startswith(RECEIVER):
                    refuse_collision(rule, name, "one of the model's parameters")
        second = getattr(settings, "second_rule", None)
        if second is not None:
            second = as_rule(second, "second_rule", kind.named_rules)
            for name in second.declared():
                if SECOND + name in {*taken, *sender.declared(), *receiver.declared()}:
                    refuse_collision(second, name, f"the model's {SECOND}{name}")
        setup = cls(settings, (sender, receiver), second, named)
        refuse_other_games(keywords.keys() - setup.declared().keys())
        refuse_unknown("parameter", keywords, [*setup.declared(), *SPECIAL])
        return setup.with_values(keywords)

    def changed(self, changes: Mapping[str, Any]) -> "Setup":
        """This setup with new values for parameters that can change during a run."""
        declared = self.declared()
        refuse_unknown("parameter", changes, declared)
        for name, value in changes.items():
            spec = declared[name]
            if not spec.live and describe(spec.read(name, value)) != describe(self.value(name)):
                raise ValueError(f"{name} can't change during a run; build a new model")
        live = {name: value for name, value in changes.items() if declared[name].live}
        settings = replace(self.settings, **those_of(type(self.settings), live))
        setup = replace(self.with_values(live), settings=settings)
        setup.refuse_unused(live)
        return setup

    def with_values(self, keywords: Mapping[str, Any]) -> "Setup":
        """New values for the rules. A plain keyword goes to the senders' and to the receivers'."""
        (sender, receiver), second = self.rules, self.second
        rules = (
            replace(sender, **those_of(sender, keywords)),
            replace(receiver, **those_of(receiver, {**keywords, **prefixed(RECEIVER, keywords)})),
        )
        if second is not None:
            second = replace(second, **those_of(second, prefixed(SECOND, keywords)))
        return replace(self, rules=rules, second=second)

    @cached_property
    def game(self) -> Game:
        return shared(game_from(self.settings, self.named))

    def fitted_rules(self, n_states: int, rewards: Sequence[np.ndarray]) -> tuple[Rule, Rule]:
        """The rules as senders and receivers use them in a game that gives them `rewards[role]`."""
        sender = self.rules[0].for_game(n_states)
        receiver = self.rules[1].for_game(n_states).for_receiver()
        check_payoffs((sender, receiver), rewards)
        return seal(sender), seal(receiver)

    def declared(self) -> dict[str, Parameter]:
        """The declaration of each keyword, the rules' included."""
        return self._declared

    @cached_property
    def _declared(self) -> dict[str, Parameter]:
        second = self.second.declared() if self.second else {}
        own = {SECOND + name: spec for name, spec in second.items()}
        of_game = self.named.declared() if self.named else {}
        return self.settings.declared() | of_game | self.of_rules() | own

    def of_rules(self) -> dict[str, Parameter]:
        """The declarations of the senders' rule and the receivers'."""
        sender, receiver = (rule.declared() for rule in self.rules)
        return receiver | sender | {RECEIVER + name: spec for name, spec in receiver.items()}

    def values(self) -> dict[str, Any]:
        """The keywords that give this setup. A `receiver_` one is there only where it differs."""
        sender, receiver = self.rules
        values = (self.named.values() if self.named else {}) | sender.values()
        for name, value in receiver.values().items():
            if name not in values:
                values[name] = value
            elif not np.array_equal(value, values[name]):
                values[RECEIVER + name] = value
        if self.second:
            values["second_rule"] = name_of(self.second)
            values |= {SECOND + name: value for name, value in self.second.values().items()}
        other = None if type(receiver) is type(sender) else name_of(receiver)
        return self.settings.values() | {"rule": name_of(sender), "receiver_rule": other} | values

    def value(self, name: str) -> Any:
        """The value of any declared keyword."""
        values = self.values()
        return values[name if name in values else name.removeprefix(RECEIVER)]

    def unused(self) -> dict[str, str]:
        """The parameters that have no effect under this network and rule, each with the reason."""
        sender, receiver = self.rules
        unused = self.settings.unused()
        for name in receiver.declared().keys() - receiver.for_receiver().declared().keys():
            reason = f"a receiver has no use for it under {type(receiver).__name__}"
            unused[RECEIVER + name] = reason
            if name not in sender.declared():
                unused[name] = reason
        senders = [sender, self.second] if self.second else [sender]
        if "extinction" in self.declared() and not any(r.has_balls and r.learns for r in senders):
            unused["extinction"] = f"no message dies out under {type(sender).__name__}"
        if "mirror" in self.declared() and not any(rule.learns for rule in [*senders, receiver]):
            unused["mirror"] = f"nothing is learned under {type(sender).__name__}"
        return unused

    def refuse_unused(self, names: Iterable[str]) -> None:
        """Refuse any of these parameters that has no effect, and yet is not at its default."""
        unused, declared = self.unused(), self.declared()
        for name in unused.keys() & set(names):
            value = self.value(name)
            if value is not False and value != declared[name].default:  # off is what it is
                raise ValueError(f"{name}={value!r} would have no effect: {unused[name]}")


def prefixed(prefix: str, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that start with a prefix, without it."""
    return {k.removeprefix(prefix): v for k, v in keywords.items() if k.startswith(prefix)}


def refuse_collision(rule: Rule, name: str, other: str) -> None:
    raise ValueError(f"{type(rule).__name__}'s {name} has the name of {other}; rename it")
