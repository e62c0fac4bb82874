"""What states, messages and acts are called in a picture.

States and acts are numbered from 1, and messages are letters: message 0 is A.
"""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

import numpy as np

from signaling_games.games.game import Game
from signaling_games.learning_rules import Rule, name_of

MAX_LISTED = 16  # numbers in one fact about a game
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


def signal_names(game: Game) -> list[str]:
    return [letters(signal) for signal in game.signals.tolist()]


def sender_cues(game: Game) -> list[list[str]]:
    """[slot, what it sees]: the name of that urn, which lists the states that it serves."""
    return [
        [
            (f"slot {slot + 1}: " if game.n_slots > 1 else "")
            + "/".join(str(state + 1) for state in np.flatnonzero(seen == view))
            for view in range(seen.max() + 1)
        ]
        for slot, seen in enumerate(game.seen)
    ]


def receiver_cues(game: Game) -> list[str]:
    """[cue]: the signal heard, with the context if there are several."""
    heard = [letters(signal) for signal in game.signals[np.unique(game.sounds_like)].tolist()]
    contexts = numbers(game.context.max() + 1)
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


def has_odds(game: Game) -> bool:
    """Whether some states are likelier than others."""
    return bool(np.ptp(game.prior) > 1e-12)


def game_facts(game: Game) -> list[tuple[str, str]]:
    """What sets a game apart from the plain one, as (name, text)."""
    states, facts = numbers(game.n_states), []
    messages = [letters([message]) for message in range(game.n_messages)]
    if has_odds(game):
        facts.append(("Odds of the states", listed(states, map(percent, game.prior))))
    if game.cost.any():
        facts.append(("Cost", listed(messages, (f"{cost:.3g}" for cost in game.cost[0]))))
    if game.noisy:
        misheard = [percent(chance) for chance in 1 - game.channel.diagonal()]
        each = listed(messages, misheard)
        facts.append(("Noise", f"misheard {each if len(set(misheard)) > 1 else misheard[0]}"))
    if not np.array_equal(game.payoff, np.eye(game.n_states)):
        rows = (" ".join(f"{payoff:.3g}" for payoff in row) for row in game.payoff)
        too_many = game.payoff.size > MAX_LISTED
        span = f"from {game.payoff.min():.3g} to {game.payoff.max():.3g}"
        facts.append(("Payoffs", span if too_many else " / ".join(rows)))
    return facts


def listed(names: list[str], values: Iterable[str]) -> str:
    entries = [f"{name}: {value}" for name, value in zip(names, values, strict=True)]
    return ", ".join(entries[:MAX_LISTED]) + ", …" * (len(entries) > MAX_LISTED)


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"
