"""A game's pure equilibria, up to renaming of messages, and a check of any other."""

import itertools
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from signaling_games.analysis.renaming import count_renamings, message_kinds
from signaling_games.analysis.strategies import as_policy, cue_chances, urns_of, views_of
from signaling_games.games.expectations import evaluate
from signaling_games.games.game import Game
from signaling_games.parameters import Parameter

MAX_SENDERS = 4_000  # sender strategies, up to renaming
MAX_PAIRS = 2_000_000  # those, each with the receiver's best replies to it
MAX_FOUND = 200_000
MAX_CELLS = 60_000_000  # any of these x the size of the tables that it takes to check one
TOLERANCE = Parameter(0.0, "The most that a player may have to gain.", float, 0)

Group = tuple[list[int], np.ndarray]  # messages that trade names, and their best [context, act]


class TooLarge(ValueError):
    """A game has too many strategies to enumerate."""


@dataclass(frozen=True)
class Equilibrium:
    """Pure strategies that neither player gains by leaving. It stands for all their renamings."""

    sender: tuple[int, ...]  # [state]: its message
    receiver: tuple[int, ...]  # [cue]: its act
    sender_payoff: float = field(compare=False)
    receiver_payoff: float = field(compare=False)
    game: Game = field(compare=False, repr=False)

    @property
    def payoff(self) -> float:
        """What both earn, in a game of common interest."""
        self.game.refuse_under_conflict("one payoff", "sender_payoff and receiver_payoff")
        return self.sender_payoff

    @property
    def policies(self) -> tuple[np.ndarray, np.ndarray]:
        """The strategies as chances: [state, message] and [cue, act]."""
        game = self.game
        return as_policy(self.sender, game.n_messages), as_policy(self.receiver, game.n_acts)

    @cached_property
    def verdict(self) -> str:
        """Separating, partial pooling or total pooling, by the same test as a run's verdict."""
        return evaluate(self.game, *self.policies).verdict

    @property
    def strict(self) -> bool:
        """Whether every deviation loses, which makes it evolutionarily stable."""
        replies = best_acts(self.game, self.sender), best_messages(self.game, self.receiver)
        return all(best.sum() == len(best) for best in replies)

    @property
    def renamings(self) -> int:
        """The number of equilibria that it stands for."""
        return count_renamings(self.game, self.sender, self.receiver)


def is_equilibrium(game: Game, sender: Any, receiver: Any, tolerance: float = 0.0) -> bool:
    """Whether neither player can gain more than `tolerance`, beyond rounding, by changing alone.

    The strategies may be mixed: weights `sender[state][message]` and `receiver[message][act]`.
    """
    views_of(game)
    expected = evaluate(game, sender, receiver)
    urns_of(game, expected.sent[0])
    most = TOLERANCE.read("tolerance", tolerance) + game.tie
    return max(expected.sender_gain, expected.receiver_gain) <= most


def pure_equilibria(game: Game) -> list[Equilibrium]:
    """Every pure Nash equilibrium, once for all its renamings, with the receiver's best first.

    Each sender strategy is paired with every best reply, and kept if it is a best reply in turn.
    """
    senders = standard_senders(game)
    groups, pairs = [], 0
    for sender in senders:
        groups.append(reply_groups(game, sender))
        pairs += math.prod(map(count_replies, groups[-1]))
        check_size(pairs, MAX_PAIRS, game.cue.size, "pairs of a strategy and a best reply")
    found: list[Equilibrium] = []
    for sender, its_groups in zip(senders, groups, strict=True):
        receivers = best_replies(game, its_groups)
        receivers = receivers[sender_stays(game, sender, receivers)]
        check_size(len(found) + len(receivers), MAX_FOUND, 1, "equilibria")
        payoffs = payoffs_of(game, sender, receivers).tolist()
        for receiver, paid in zip(receivers.tolist(), payoffs, strict=True):
            found.append(Equilibrium(sender, tuple(receiver), paid[0], paid[1], game))
    places = ranks(game, found)
    order = sorted(range(len(found)), key=lambda i: (places[i], found[i].sender, found[i].receiver))
    return [found[i] for i in order]


def equilibrium_table(game: Game) -> pd.DataFrame:
    """`pure_equilibria` as a table, a row for each. Equal payoffs to the receiver share a rank."""
    found = pure_equilibria(game)
    payoffs = ("sender_payoff", "receiver_payoff") if game.conflict else ("payoff",)
    columns = *payoffs, "verdict", "strict", "renamings", "sender", "receiver"
    table = pd.DataFrame({name: [getattr(e, name) for e in found] for name in columns})
    table.insert(0, "rank", ranks(game, found))
    return table


def ranks(game: Game, found: list[Equilibrium]) -> np.ndarray:
    """1 for those that pay the receiver best, 2 for the next best, and so on."""
    payoffs, place = np.unique([-e.receiver_payoff for e in found], return_inverse=True)
    return np.cumsum(np.diff(payoffs, prepend=-np.inf) > game.tie)[place]


# Best replies.


def near_best(game: Game, worth: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """Which options of `worth[..., urn, option]` are best, in urns that are used by `chance`."""
    return worth >= worth.max(axis=-1, keepdims=True) - game.tie * chance[:, None]


def best_acts(game: Game, sender: ArrayLike) -> np.ndarray:
    """[cue, act]: whether it is a best reply to the pure strategy `sender[state]`."""
    chances = cue_chances(game, as_policy(sender, game.n_messages))
    return near_best(game, chances.T @ game.receiver_payoff, chances.sum(axis=0))


def message_payoffs(game: Game, payoff: np.ndarray, receivers: ArrayLike) -> np.ndarray:
    """The `payoff[state, act]` that each message gets from pure strategies, before its cost:
    [..., cue] -> [..., state, message]."""
    paid = payoff[np.arange(game.n_states)[:, None], np.asarray(receivers)[..., game.cue]]
    return paid @ game.channel.T if game.noisy else paid


def best_messages(game: Game, receivers: ArrayLike) -> np.ndarray:
    """[..., view, message]: whether it is a best reply to the pure strategies [..., cue]."""
    views = views_of(game)
    chances = as_policy(views, views.max() + 1).T * game.prior  # [view, state]
    earned = message_payoffs(game, game.sender_payoff, receivers) - game.cost
    return near_best(game, chances @ earned, chances.sum(axis=1))


def sender_stays(game: Game, sender: ArrayLike, receivers: ArrayLike) -> np.ndarray:
    """[...]: whether `sender[state]` is a best reply to each of `receivers[..., cue]`."""
    is_best = best_messages(game, receivers)[..., views_of(game), np.asarray(sender)]
    return np.asarray(is_best.all(axis=-1))


def payoffs_of(game: Game, sender: ArrayLike, receivers: ArrayLike) -> np.ndarray:
    """[..., role]: what each earns when `sender[state]` meets each of `receivers[..., cue]`."""
    sent = ..., np.arange(game.n_states), np.asarray(sender)
    to_sender = (message_payoffs(game, game.sender_payoff, receivers) - game.cost)[sent]
    to_receiver = message_payoffs(game, game.receiver_payoff, receivers)[sent]
    return np.stack([to_sender, to_receiver if game.conflict else to_sender], -2) @ game.prior


def are_best_replies(game: Game, sender: ArrayLike, receiver: ArrayLike) -> bool:
    """Whether the pure strategies `sender[state]` and `receiver[cue]` are best replies."""
    acts = np.asarray(receiver)
    receiver_stays = best_acts(game, sender)[np.arange(len(acts)), acts].all()
    return bool(receiver_stays and sender_stays(game, sender, acts))


# The candidates, each in its standard renaming only.


def check_size(count: int, limit: int, cells: int, what: str) -> None:
    limit = min(limit, MAX_CELLS // cells)
    if count > limit:
        raise TooLarge(
            f"the game is too large to enumerate: up to renaming of messages it has more than"
            f" {limit:,} {what}; lower n_states or n_messages"
        )


def standard_senders(game: Game) -> list[tuple[int, ...]]:
    """Every pure strategy [state] that takes up each kind of message in order."""
    views, kinds = views_of(game).tolist(), message_kinds(game)
    cells = len(game.cue_labels) * max(game.n_states, game.n_acts)
    senders: list[tuple[int, ...]] = [()]
    for state, view in enumerate(views):
        longer = []
        for sender in senders:
            if view in views[:state]:
                messages = [sender[views.index(view)]]
            else:
                fresh = ([m for m in kind if m not in sender][:1] for kind in kinds)
                messages = sorted(set(sender).union(*fresh))
            longer += [(*sender, message) for message in messages]
            check_size(len(longer), MAX_SENDERS, cells, "sender strategies")
        senders = longer
    return senders


def reply_groups(game: Game, sender: tuple[int, ...]) -> list[Group]:
    """The receiver's best acts for each message that is sent, and for each kind's unused ones."""
    best = best_acts(game, sender).reshape(-1, game.n_messages, game.n_acts)
    unused = [[m for m in kind if m not in sender] for kind in message_kinds(game)]
    groups = [[message] for message in sorted(set(sender))] + list(filter(None, unused))
    return [(messages, best[:, messages[0]]) for messages in groups]


def count_replies(group: Group) -> int:
    messages, best = group
    answers = math.prod(best.sum(axis=1).tolist())
    return math.comb(answers + len(messages) - 1, len(messages))


def best_replies(game: Game, groups: list[Group]) -> np.ndarray:
    """[reply, cue]: every way to give each group's messages some of their best acts, in order."""
    receivers = np.zeros((1, game.context.max() + 1, game.n_messages), int)
    for messages, best in groups:
        answers = itertools.product(*map(np.flatnonzero, best))
        ways = np.array(list(itertools.combinations_with_replacement(answers, len(messages))))
        receivers = np.repeat(receivers[:, None], len(ways), axis=1)
        receivers[..., messages] = ways.swapaxes(1, 2)  # [way, context, message]
        receivers = receivers.reshape(-1, *receivers.shape[2:])
    return receivers.reshape(len(receivers), -1)
