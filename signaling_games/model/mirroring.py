"""Mirroring: what a player learns in one role, it also learns in the other."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from signaling_games.agents.turns import Turns, note
from signaling_games.read_only import StaysFrozen, frozen


class Reflections(NamedTuple):
    """The further turns that mirroring gives the players to learn from."""

    as_sender: Turns  # [play, slot]: the receiver's, for its sender urns
    as_receiver: Turns  # [play, 1]: the sender's, for its receiver urns


@dataclass(frozen=True, eq=False)
class Coding(StaysFrozen):
    """The three tables of a game that say which urn a player draws from. A `Game` has them too."""

    seen: np.ndarray  # [slot, state]: the sender's urn
    signals: np.ndarray  # [signal, slot]: its messages
    cue: np.ndarray  # [state, signal]: the receiver's urn

    @classmethod
    def plain(cls, n_states: int, n_messages: int) -> "Coding":
        """With an urn for each state, and one for each message."""
        messages = np.arange(n_messages)
        cue = np.broadcast_to(messages, (n_states, n_messages))
        return cls(frozen([range(n_states)]), frozen(messages[:, None]), frozen(cue, np.uint32))

    @classmethod
    def of_one_urn(cls, n_options: int) -> "Coding":
        """With a single urn for each player, whatever it sees."""
        first = np.zeros((n_options, n_options), int)
        return cls(
            frozen(first[:1]), frozen(np.arange(n_options)[:, None]), frozen(first, np.uint32)
        )


def reflect_play(
    reflections: Reflections,
    coding: Any,
    play: int,
    senders_view: tuple[int, int, float],
    receivers_view: tuple[int, int, float],
) -> None:
    """The sender learns to read its signal as the state, and the receiver to say what it heard."""
    state, sent, reward = senders_view
    note(reflections.as_receiver, play, 0, coding.cue[state, sent], state, reward)
    heard, act, reward = receivers_view
    for slot in range(len(coding.seen)):
        urn, message = coding.seen[slot, act], coding.signals[heard, slot]
        note(reflections.as_sender, play, slot, urn, message, reward)
