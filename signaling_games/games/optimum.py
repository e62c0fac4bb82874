"""The best expected payoff that a game allows, against which regret is measured."""

import math

import numpy as np
from scipy.optimize import linear_sum_assignment

from signaling_games.games.tables import GameTables

MAX_SEARCH = 10**8  # sender strategies x states x signals x acts


def best_payoff(game: GameTables) -> float:
    """Exact where a formula applies or the game is small enough to search; NaN otherwise."""
    if not game.noisy and (game.cost == game.cost[0]).all():
        sees_all = all(len(np.unique(view)) == game.n_states for view in game.seen)
        if sees_all and pays_only_matches(game.payoff):
            return by_assignment(game)
        if np.ptp(game.cost) == 0 and can_tell_all(game, sees_all):
            return float(game.prior @ game.payoff.max(axis=1) - game.signal_cost[0, 0])
    return by_search(game)


def pays_only_matches(payoff: np.ndarray) -> bool:
    return payoff.min() >= 0 and np.array_equal(payoff, np.diag(payoff.diagonal()))


def can_tell_all(game: GameTables, sees_all: bool) -> bool:
    """Whether there is an obvious code that gives each state a cue of its own."""
    if sees_all:
        return np.bincount(game.context).max() <= len(np.unique(game.sounds_like))
    cues = game.cue[np.arange(game.n_states), game.signal_of(game.seen.T % game.n_messages)]
    return len(np.unique(cues)) == game.n_states


def by_assignment(game: GameTables) -> float:
    """In each context a signal can name one state. A state with no name sends the cheapest."""
    costs = np.sort(game.signal_cost[0, np.unique(game.sounds_like)])[: game.n_states]
    gains = game.prior[:, None] * np.maximum(
        game.payoff.diagonal()[:, None] - (costs - costs[0]), 0
    )
    best = -costs[0]
    for context in np.unique(game.context):
        table = gains[game.context == context]
        best += table[linear_sum_assignment(table, maximize=True)].sum()
    return float(best)


def by_search(game: GameTables) -> float:
    """Try every pure sender strategy against the receiver's best reply to it."""
    n_signals = len(game.signals)
    sizes = game.seen.max(axis=1) + 1  # each slot's number of urns
    n_strategies = game.n_messages ** int(sizes.sum())
    work = game.n_states * n_signals * game.n_acts
    if n_strategies * work > MAX_SEARCH:
        return math.nan
    urn = (game.seen + (np.cumsum(sizes) - sizes)[:, None]).T  # [state, slot]
    worth = game.prior[:, None] * game.payoff
    best, batch = -math.inf, max(1, 10**6 // work)
    for start in range(0, n_strategies, batch):
        strategies = np.arange(start, min(start + batch, n_strategies))
        signal = game.signal_of(strategies[:, None, None] // game.n_messages**urn % game.n_messages)
        heard = game.by_cue(game.through_channel(1.0 * (signal[..., None] == np.arange(n_signals))))
        earned = (heard.swapaxes(1, 2) @ worth).max(axis=2).sum(axis=1)
        costs = game.signal_cost[np.arange(game.n_states), signal] @ game.prior
        best = max(best, (earned - costs).max())
    return float(best)
