"""The parameters that the models share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from signaling_games.games.settings import GameParameters
from signaling_games.learning_rules import NAMED_RULES, Rule
from signaling_games.parameters import Parameters, parameter, structural


def rule_parameter(default: str | None, meaning: str = "How the agents learn.") -> Any:
    return structural(default, meaning, kind=object, choices=tuple(NAMED_RULES))


def class_parameter(base: type) -> Any:
    return structural(None, f"Your own subclass of {base.__name__}.", kind=object)


def extinction_parameter(default: bool) -> Any:
    return parameter(default, "Agents forget the messages that they would never send.")


def agent_class(name: str, given: Any, base: type) -> Any:
    """The class to make agents from."""
    if given is not None and not (isinstance(given, type) and issubclass(given, base)):
        raise ValueError(f"{name} must be a subclass of {base.__name__}, not {given!r:.60}")
    return given or base


@dataclass(frozen=True)
class Settings(Parameters):
    """The parameters that every model has."""

    named_rules: ClassVar[Mapping[str, type[Rule] | Rule]] = NAMED_RULES  # what a name stands for

    rule: Any = rule_parameter("roth_erev")
    receiver_rule: Any = rule_parameter(None, "How receivers learn, if not as senders do.")
    rounds_per_step: int = parameter(100, "Rounds in one Mesa step.", 1, 10**12, slider=(1, 1000))
    engine: str = parameter(
        "auto",
        "Mesa agents or compiled code; the results are the same.",
        choices=("auto", "agents", "fast"),
    )


@dataclass(frozen=True)
class GameSettings(GameParameters, Settings):
    """The parameters of a model that plays a `Game`."""
