"""What states, messages and acts are called in a picture.

States and acts are numbered from 1, and messages are letters: message 0 is A. A named
game may have words for them instead.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Any, Self

import numpy as np

from signaling_games.games.game import Game
from signaling_games.games.named import NamedGame
from signaling_games.learning_rules import Rule, name_of

RULE_LABELS = {
    "arp": "ARP",
    "beta_ucb": "Beta UCB",
    "bush_mosteller": "Bush-Mosteller",
    "epsilon_greedy": "Epsilon-greedy",
    "roth_erev": "Roth-Erev",
    "ucb": "UCB",
}


def numbers(count: int) -> list[str]:
    return [str(index + 1) for index in range(count)]


def letters(messages: Iterable[int]) -> str:
    """After Z come A2 to Z2, and so on."""
    places = [divmod(message, len(ascii_uppercase)) for message in messages]
    return "".join(
        ascii_uppercase[letter] + (str(lap + 1) if lap else "") for lap, letter in places
    )


@dataclass(frozen=True)
class Names:
    """What one game's states, messages, acts and urns are called."""

    game: Game
    named: NamedGame

    @classmethod
    def of(cls, setup: Any) -> Self:
        return cls(setup.game, setup.named or NamedGame())

    @cached_property
    def states(self) -> list[str]:
        return list(self.named.state_names) or numbers(self.game.n_states)

    @cached_property
    def messages(self) -> list[str]:
        return [self.signal([message]) for message in range(self.game.n_messages)]

    @cached_property
    def acts(self) -> list[str]:
        return list(self.named.act_names) or numbers(self.game.n_acts)

    def act(self, act: int) -> str:
        """An act in a sentence, where a bare number would not do."""
        return self.acts[act] if self.named.act_names else f"act {self.acts[act]}"

    def signal(self, messages: Iterable[int]) -> str:
        words = self.named.message_names
        return "+".join(words[message] for message in messages) if words else letters(messages)

    @cached_property
    def signals(self) -> list[str]:
        return [self.signal(messages) for messages in self.game.signals.tolist()]

    @cached_property
    def sender_cues(self) -> list[list[str]]:
        """[slot, what it sees]: the name of that urn, which lists the states that it serves."""
        return [
            [
                (f"slot {slot + 1}: " if self.game.n_slots > 1 else "")
                + "/".join(self.states[state] for state in np.flatnonzero(seen == view))
                for view in range(seen.max() + 1)
            ]
            for slot, seen in enumerate(self.game.seen)
        ]

    @cached_property
    def receiver_cues(self) -> list[str]:
        """[cue]: the signal heard, with the context if there are several."""
        distinct = self.game.signals[np.unique(self.game.sounds_like)]
        heard = [self.signal(messages) for messages in distinct.tolist()]
        contexts = numbers(self.game.context.max() + 1)
        return [f"{s} in {c}" for c in contexts for s in heard] if len(contexts) > 1 else heard


def in_words(name: str) -> str:
    """A rule's or a keyword's name as it is shown."""
    return RULE_LABELS.get(name, name.removeprefix("n_").replace("_", " ").capitalize())


def rule_label(rule: Rule) -> str:
    name = name_of(rule)
    return in_words(name) if isinstance(name, str) else type(rule).__name__


def rule_names(model: Any) -> list[str]:
    """[agent]: the rule that it learns by, or "committed"."""
    names = np.array([rule_label(rule) for rule in model.sender_side.rules])
    return np.where(model.is_committed, "committed", names[model.own_index]).tolist()
