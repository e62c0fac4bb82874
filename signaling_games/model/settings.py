"""The parameters that the models share."""

from dataclasses import dataclass
from typing import Any

from signaling_games.learning_rules import RULES
from signaling_games.parameters import Parameters, parameter

MAX_STATES = 1_000
MAX_CELLS = 100_000_000  # numbers in a model's tables
MAX_PLAYS = 10_000_000  # in one round


def structural(default: Any, meaning: str, *limits: float, **details: Any) -> Any:
    """Declare a parameter that can't change during a run."""
    return parameter(default, meaning, *limits, live=False, **details)


def rule_parameter(default: str | None, meaning: str = "How the agents learn.") -> Any:
    return structural(default, meaning, kind=object, choices=tuple(RULES))


def states_parameter(usual: int) -> Any:
    meaning = f"Things to talk about: {usual}, or as many as state_probs or payoff has."
    return structural(None, meaning, 1, MAX_STATES, kind=int, slider=(2, 10))


def messages_parameter(default: int | None, meaning: str) -> Any:
    return structural(default, meaning, 1, MAX_STATES, kind=int, slider=(1, 20))


def class_parameter(base: type) -> Any:
    return structural(None, f"Your own subclass of {base.__name__}.", kind=object)


def agent_class(name: str, given: Any, base: type) -> Any:
    """The class to make agents from."""
    if given is not None and not (isinstance(given, type) and issubclass(given, base)):
        raise ValueError(f"{name} must be a subclass of {base.__name__}, not {given!r:.60}")
    return given or base


@dataclass(frozen=True)
class Settings(Parameters):
    """Of every model."""

    rule: Any = rule_parameter("roth_erev")
    receiver_rule: Any = rule_parameter(None, "How receivers learn, if not as senders do.")
    rounds_per_step: int = parameter(100, "Rounds in one Mesa step.", 1, 10**12, slider=(1, 1000))
    engine: str = parameter(
        "auto",
        "Mesa agents or compiled code; the results are the same.",
        choices=("auto", "agents", "fast"),
    )


@dataclass(frozen=True)
class GameSettings(Settings):
    """Of the models that play a `Game`. Lists and tables may be text: "1, 0; 0, 1"."""

    n_states: int | None = states_parameter(2)
    n_messages: int | None = messages_parameter(
        None, "Messages to choose from; one a state if unset."
    )
    state_probs: Any = structural(
        "uniform",
        "How often each state occurs: a name, or one probability a state.",
        kind=object,
        choices=("uniform", "normal", "zipf"),
    )
    random_weights: bool = structural(False, "Start each urn with its balls spread at random.")
    n_slots: int = structural(1, "Messages in one signal.", 1, 16, slider=(1, 4))
    ordered: bool = structural(True, "The receiver hears the order of a signal's messages.")
    team: bool = structural(False, "Each slot is filled by a different sender.")
    views: Any = structural(
        "whole",
        "What each slot's sender sees of the state: all, one part, or a table [slot][state].",
        kind=object,
        choices=("whole", "parts"),
    )
    contexts: Any = structural(
        1,
        "What the receiver sees: a number of equal groups of states, or each state's group.",
        kind=object,
    )
    noise: Any = structural(
        0.0, "The chance of hearing another message, or a table [sent][heard].", kind=object
    )
    cost: Any = structural(
        0.0, "The cost of sending a message, or one cost a message.", kind=object
    )
    payoff: Any = structural(
        None,
        "A table [state][act]; by default 1 for the matching act and 0 otherwise.",
        kind=object,
    )


def refuse_oversize(cells: float, advice: str, plays: float = 0) -> None:
    """Refuse a model past the limits, before its tables are allocated."""
    if cells > MAX_CELLS:
        raise ValueError(
            f"the tables would hold {cells:.3g} numbers and the limit is {MAX_CELLS:,};"
            f" lower {advice}"
        )
    if plays > MAX_PLAYS:
        raise ValueError(
            f"a round would have {plays:.3g} plays and the limit is {MAX_PLAYS:,}; lower {advice}"
        )
