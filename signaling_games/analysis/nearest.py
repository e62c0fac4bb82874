"""The pure equilibrium that a run is nearest to."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from signaling_games.analysis.equilibria import (
    Equilibrium,
    TooLarge,
    are_best_replies,
    best_acts,
    best_messages,
    payoffs_of,
    pure_equilibria,
)
from signaling_games.analysis.renaming import message_kinds, renamed, standard_names
from signaling_games.analysis.strategies import (
    Run,
    cue_chances,
    expectations_of,
    read_index,
    urns_of,
    views_of,
)
from signaling_games.games.game import Game

Pair = tuple[tuple[int, ...], tuple[int, ...]]  # a message for each state, an act for each cue


class Nearest(NamedTuple):
    """An equilibrium, and how near a run is to it."""

    equilibrium: Equilibrium  # as `pure_equilibria` lists it
    distance: float  # the share of the pair's choices in play that depart from it
    sender: tuple[int, ...]  # its strategies, with the run's own names for the messages
    receiver: tuple[int, ...]
    exact: bool  # False if the game was too large to rule out a nearer one


def nearest_equilibrium(run: Run, sender: int = 0, receiver: int = 0) -> Nearest:
    """The pure equilibrium that agrees with most of what one sender and one receiver do.

    If their likeliest choices form an equilibrium, that is it, in a game of any size.
    Otherwise all are compared, or, if they are too many, best replies lead to a nearby one.
    """
    now = expectations_of(run)
    game = now.game
    sent = now.sent[read_index("sender", sender, len(now.sent))]
    acts = now.acts[read_index("receiver", receiver, len(now.acts))]
    urns = urns_of(game, sent)
    likeliest = urns.argmax(axis=1)[views_of(game)], acts.argmax(axis=1)
    # The share of all choices that each [state, message] and each [cue, act] makes up.
    sending = game.prior[:, None] * sent / 2
    acting = cue_chances(game, sent).sum(axis=0)[:, None] * acts / 2

    def agreement(pair: Pair) -> float:
        messages, replies = map(list, pair)
        sent_so = sending[np.arange(len(sending)), messages].sum()
        return float(sent_so + acting[np.arange(len(acting)), replies].sum())

    pair: Pair = tuple(likeliest[0].tolist()), tuple(likeliest[1].tolist())
    exact = True
    if not are_best_replies(game, *pair):
        try:
            found = pure_equilibria(game)
        except TooLarge:
            if game.conflict:  # where best replies can go round for ever
                raise
            pair, exact = by_best_replies(game, pair, urns, acts), False
        else:
            if not found:
                raise ValueError("this game has no pure equilibrium; see is_equilibrium for others")
            pair = max((closest_renaming(game, e, sending, acting) for e in found), key=agreement)
    listed = renamed(*pair, standard_names(game, *pair))
    to_sender, to_receiver = payoffs_of(game, *pair).tolist()
    equilibrium = Equilibrium(*listed, to_sender, to_receiver, game)
    return Nearest(equilibrium, max(0.0, 1 - agreement(pair)), *pair, exact)


def by_best_replies(game: Game, pair: Pair, urns: np.ndarray, acts: np.ndarray) -> Pair:
    """Replace choices that are not best replies by the likeliest that are, until none is left.

    Each change raises the common payoff, so this ends.
    """

    def improved(
        choices: tuple[int, ...], best: np.ndarray, chances: np.ndarray
    ) -> tuple[int, ...]:
        stays = best[np.arange(len(best)), list(choices)]
        return tuple(np.where(stays, choices, np.where(best, chances, -1).argmax(axis=1)).tolist())

    (sender, receiver), views = pair, views_of(game)
    while not are_best_replies(game, sender, receiver):
        receiver = improved(receiver, best_acts(game, sender), acts)
        sender = improved(sender, best_messages(game, receiver)[views], urns[views])
    return sender, receiver


def closest_renaming(
    game: Game, equilibrium: Equilibrium, sending: np.ndarray, acting: np.ndarray
) -> Pair:
    """The equilibrium under the names that make it agree most with these shares of choices."""
    sent, acts = equilibrium.policies
    by_context = (-1, game.n_messages, game.n_acts)
    fit = sent.T @ sending  # [its name, the run's name]
    fit += np.einsum("cma,cna->mn", acts.reshape(by_context), acting.reshape(by_context))
    names = np.arange(game.n_messages)
    for kind in message_kinds(game):
        names[kind] = names[kind][linear_sum_assignment(fit[kind][:, kind], maximize=True)[1]]
    return renamed(equilibrium.sender, equilibrium.receiver, names)
