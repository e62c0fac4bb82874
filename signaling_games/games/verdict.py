"""What a set of weights amounts to, in a word.

Weights are separating or partially pooling only if they are near rest, which is when no side could
gain much by its best reply to the other. They are totally pooling if the messages are of no use.
"""

from typing import Any

import numpy as np
from scipy.special import entr

from signaling_games.games.game import Game

AT_REST = 0.1  # the most that a best reply may add, as a share of what signals can add at all
OF_THE_EDGE = 0.25  # and as a share of what they have added so far
NO_EDGE = 0.05  # signals that add less than this share are no better than a blind guess
MARGIN = 1e-9
NO_NEWS = 0.05  # messages that carry less than this share of the states' entropy say nothing
HONEST = 0.05  # the most plays that may be deceptive where states are separated


def verdict_on(expected: Any) -> str:
    """Of `Expectations`: "separating", "partial pooling", "total pooling", "undecided" while the
    weights are on their way, or "unknown" if the chances are."""
    game = expected.game
    if np.isnan(expected.success):
        return "unknown"
    if game.conflict:
        return verdict_under_conflict(expected)
    blind, room = blind_guess(game, game.correct), worth_of_knowing(game)
    unused_information = expected.receiver_gain / room
    gain = max(unused_information, expected.sender_gain / room)
    edge = expected.success - blind
    share_added = max(edge, 0) / (1 - blind) if blind < 1 - MARGIN else 1.0
    is_at_rest = gain <= min(AT_REST, OF_THE_EDGE * share_added) + MARGIN
    if expected.signaling_system and is_at_rest:
        return "separating"
    has_edge = edge > min(game.prior[game.prior > 0].min() / 2, NO_EDGE * (1 - blind)) + MARGIN
    if has_edge:
        return "partial pooling" if is_at_rest else "undecided"
    return "total pooling" if unused_information <= AT_REST else "undecided"


def verdict_under_conflict(expected: Any) -> str:
    """Here messages can matter and yet add no success, so it goes by what they reveal."""
    game = expected.game
    senders_stakes = game.prior @ np.ptp(game.sender_payoff, axis=1) or 1.0
    gains = expected.receiver_gain / worth_of_knowing(game), expected.sender_gain / senders_stakes
    if max(gains) > AT_REST + MARGIN:
        return "undecided"
    if expected.information <= NO_NEWS * entr(game.prior).sum() / np.log(2):
        return "total pooling"
    is_honest = expected.signaling_system and expected.deception <= HONEST
    return "separating" if is_honest else "partial pooling"


def worth_of_knowing(game: Game) -> float:
    """What a receiver would gain by knowing the state. If nothing, the range of its payoffs."""
    payoff = game.receiver_payoff
    worth = game.prior @ payoff.max(axis=1) - blind_guess(game, payoff)
    return float(worth if worth >= MARGIN else np.ptp(payoff) or 1.0)


def blind_guess(game: Game, values: np.ndarray) -> float:
    """The most of `values[state, act]` that a receiver can expect from its context alone."""
    in_context = game.context == np.unique(game.context)[:, None]
    return float(((in_context * game.prior) @ values).max(axis=1).sum())
