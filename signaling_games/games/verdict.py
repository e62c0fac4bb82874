"""What a set of weights amounts to, in a word.

Weights are separating or partially pooling only if they are near rest, which is when no side could
gain much by its best reply to the other. They are totally pooling if the messages are of no use.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from signaling_games.games.game import Game

AT_REST = 0.1  # the most that a best reply may add, as a share of what signals can add at all
OF_THE_EDGE = 0.25  # and as a share of what they have added so far
NO_EDGE = 0.05  # signals that add less than this share are no better than a blind guess
MARGIN = 1e-9
SENDER, RECEIVER = 0, 1


def verdict_on(expected: Any) -> str:
    """Of `Expectations`: "separating", "partial pooling", "total pooling", "undecided" while the
    weights are on their way, or "unknown" if the chances are."""
    game = expected.game
    if np.isnan(expected.success):
        return "unknown"
    blind = blind_guess(game, game.correct)
    room = game.prior @ game.payoff.max(axis=1) - blind_guess(game, game.payoff)
    if room < MARGIN:  # one act is always the best
        room = np.ptp(game.payoff) or 1.0
    unused_information = receivers_gain(expected) / room
    gain = max(unused_information, senders_gain(expected) / room)
    edge = expected.success - blind
    share_added = max(edge, 0) / (1 - blind) if blind < 1 - MARGIN else 1.0
    is_at_rest = gain <= min(AT_REST, OF_THE_EDGE * share_added) + MARGIN
    if expected.signaling_system and is_at_rest:
        return "separating"
    has_edge = edge > min(game.prior[game.prior > 0].min() / 2, NO_EDGE * (1 - blind)) + MARGIN
    if has_edge:
        return "partial pooling" if is_at_rest else "undecided"
    return "total pooling" if unused_information <= AT_REST else "undecided"


def blind_guess(game: Game, values: np.ndarray) -> float:
    """The most of `values[state, act]` that a receiver can expect from its context alone."""
    in_context = game.context == np.unique(game.context)[:, None]
    return float(((in_context * game.prior) @ values).max(axis=1).sum())


def summed_over_partners(expected: Any, role: int, values: np.ndarray) -> Any:
    """[player, ...]: the sum of `values[partner]` over each sender's plays, or each receiver's."""
    own, partners = expected.plays[:, role], expected.plays[:, 1 - role]
    n_players = len(expected.sent if role == SENDER else expected.acts)
    meetings = csr_array((expected.chances.copy(), (own, partners)), (n_players, len(values)))
    return (meetings @ values.reshape(len(values), -1)).reshape(n_players, *values.shape[1:])


def receivers_gain(expected: Any) -> float:
    """What a play would gain if each receiver took the best act on each cue."""
    game = expected.game
    heard = summed_over_partners(expected, RECEIVER, game.by_cue(expected.heard))
    worth = heard.swapaxes(1, 2) @ (game.prior[:, None] * game.payoff)  # [receiver, cue, act]
    return float((worth.max(axis=2).sum() - (worth * expected.acts).sum()) / expected.n_plays)


def senders_gain(expected: Any) -> float:
    """What a play would gain if, in one slot, each sender took the best message from each urn."""
    game, acts = expected.game, summed_over_partners(expected, SENDER, expected.acts)
    by_cue = (acts @ game.payoff.T).swapaxes(1, 2)  # [sender, state, cue]
    if_heard = np.take_along_axis(by_cue, game.cue[None], axis=2)
    shape = (len(acts), game.n_states, *(game.n_messages,) * game.n_slots)
    if_sent, slots = if_heard.reshape(shape), range(2, len(shape))
    for slot in slots:
        if_sent = np.moveaxis(np.tensordot(if_sent, game.channel, (slot, 1)), -1, slot)
    costs = expected.turns[:, None, None] * game.signal_cost
    worth = ((if_sent.reshape(if_heard.shape) - costs) * game.prior[:, None]).reshape(shape)
    sent, best = expected.sent.reshape(shape), -np.inf
    for slot, seen in zip(slots, game.seen, strict=True):
        others = tuple(other for other in slots if other != slot)
        by_message = (worth * sent.sum(axis=slot, keepdims=True)).sum(axis=others)
        by_urn = (seen == np.unique(seen)[:, None]) @ by_message  # [sender, urn, message]
        best = max(best, by_urn.max(axis=2).sum())
    return float((best - (worth * sent).sum()) / expected.n_plays)
