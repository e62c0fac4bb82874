"""The parameters of a game."""

from dataclasses import dataclass
from typing import Any, ClassVar

from signaling_games.games.named import NAMED_GAMES
from signaling_games.limits import MAX_STATES
from signaling_games.parameters import Parameters, structural


def states_parameter(usual: int) -> Any:
    meaning = f"Things to talk about: {usual}, or as many as state_probs or payoff has."
    return structural(None, meaning, 1, MAX_STATES, kind=int, slider=(2, 10))


def messages_parameter(usual: str) -> Any:
    meaning = f"Messages to choose from: {usual}, unless the game says otherwise."
    return structural(None, meaning, 1, MAX_STATES, kind=int, slider=(1, 20))


@dataclass(frozen=True)
class GameParameters(Parameters):
    """The keywords from which a `Game` is made. Lists and tables may be text: "1, 0; 0, 1"."""

    usual_states: ClassVar[int] = 2
    usual_messages: ClassVar[int | None] = None  # one a state

    n_states: int | None = states_parameter(2)
    n_messages: int | None = messages_parameter("one a state")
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
        0.0, "The cost of a message: one, one a message, or a table [state][message].", kind=object
    )
    payoff: Any = structural(
        None,
        "A table [state][act]; by default 1 for the matching act and 0 otherwise.",
        kind=object,
    )
    sender_payoff: Any = structural(
        None, "The sender's own table [state][act], in place of payoff.", kind=object
    )
    receiver_payoff: Any = structural(
        None, "The receiver's own table [state][act], in place of payoff.", kind=object
    )
    game: str | None = structural(
        None, "A well-known game of conflicting interests.", kind=str, choices=tuple(NAMED_GAMES)
    )
    rescale_rewards: bool | None = structural(
        None,
        "Rules get each role's rewards rescaled from 0 to 1. If unset, only in a named game.",
        kind=bool,
    )
