"""Messages mean nothing by themselves, so strategies that differ only in their names are alike.

Of all its renamings, the standard one uses each kind of message in order, and then sorts the
unused messages by the acts that they would get.
"""

from collections import Counter
from functools import lru_cache
from math import factorial, prod

import numpy as np
from numpy.typing import ArrayLike

from signaling_games.games.game import Game

Role = tuple[int, tuple[int, ...]]  # the first state that sends a message, and its act by context


@lru_cache(maxsize=1)
def message_kinds(game: Game) -> list[list[int]]:
    """The sets of messages that can trade names: they cost the same and are confused alike."""
    kinds: dict[tuple[bytes, bytes], list[list[int]]] = {}
    for message, heard in enumerate(game.channel):
        costs, confusions = game.cost[:, message] + 0.0, np.sort(heard).round(12)
        similar = kinds.setdefault((costs.tobytes(), confusions.tobytes()), [])
        kind = next((k for k in similar if can_swap(game.channel, k[0], message)), None)
        if kind is None:
            similar.append([message])
        else:
            kind.append(message)
    return sorted(kind for similar in kinds.values() for kind in similar)


def can_swap(channel: np.ndarray, one: int, other: int) -> bool:
    order = np.arange(len(channel))
    order[[one, other]] = other, one
    return all(
        abs(table[one] - table[other, order]).max() < 1e-15 for table in (channel, channel.T)
    )


def roles_of(game: Game, sender: ArrayLike, receiver: ArrayLike) -> list[Role]:
    """[message]: what it does in a pair of strategies. An unused one's state is `n_states`."""
    first = np.full(game.n_messages, game.n_states)
    np.minimum.at(first, np.asarray(sender), np.arange(game.n_states))
    acts = np.reshape(receiver, (-1, game.n_messages)).T
    return list(zip(first.tolist(), map(tuple, acts.tolist()), strict=True))


def count_renamings(game: Game, sender: ArrayLike, receiver: ArrayLike) -> int:
    """The number of different pairs of strategies that renaming makes of this one."""
    roles = roles_of(game, sender, receiver)
    return prod(
        factorial(len(kind)) // prod(map(factorial, Counter(roles[m] for m in kind).values()))
        for kind in message_kinds(game)
    )


def standard_names(game: Game, sender: ArrayLike, receiver: ArrayLike) -> np.ndarray:
    """[message]: its name in the standard renaming of this pair of strategies."""
    roles, names = roles_of(game, sender, receiver), np.arange(game.n_messages)
    for kind in message_kinds(game):
        names[sorted(kind, key=roles.__getitem__)] = kind
    return names


def renamed(
    sender: ArrayLike, receiver: ArrayLike, names: np.ndarray
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The same pair of strategies, with message m called `names[m]`."""
    acts = np.reshape(receiver, (-1, len(names)))[:, np.argsort(names)]
    return tuple(names[np.asarray(sender)].tolist()), tuple(acts.ravel().tolist())
