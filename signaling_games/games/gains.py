"""What each role could gain by its best reply to the other. `expected` is an `Expectations`."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from signaling_games.games.game import Game
from signaling_games.games.rewards import RECEIVER, SENDER

RARE = 1e-100  # the weight of a state that never occurs, which still has a best act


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
    stakes = game.prior[:, None] * game.receiver_payoff
    worth = heard.swapaxes(1, 2) @ stakes  # [receiver, cue, act]
    return float((worth.max(axis=2).sum() - (worth * expected.acts).sum()) / expected.n_plays)


def senders_gain(expected: Any) -> float:
    """What a play would gain if, in one slot, each sender took the best message from each urn."""
    game, acts = expected.game, summed_over_partners(expected, SENDER, expected.acts)
    by_cue = (acts @ game.sender_payoff.T).swapaxes(1, 2)  # [sender, state, cue]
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
        best = np.maximum(best, by_urn.max(axis=2).sum())
    return float((best - (worth * sent).sum()) / expected.n_plays)


def fitting_acts(game: Game, cues: np.ndarray) -> np.ndarray:
    """[speaker, state, act]: whether the act fits a convention that gives `cues[speaker, state]`.

    That is the state's best act. But under conflict a speaker may want to keep states alike, and
    then it is the receiver's best reply to all the states that have this cue.
    """
    if not game.conflict:
        return np.broadcast_to(game.correct, (*cues.shape, game.n_acts))
    weights = np.maximum(game.prior, RARE)[:, None]
    place = np.arange(len(cues))[:, None], cues
    worth = np.zeros((len(cues), len(game.cue_labels), game.n_acts))
    np.add.at(worth, place, weights * game.receiver_payoff)
    worth = worth[place]
    return worth >= worth.max(axis=2, keepdims=True) - game.tie * weights
