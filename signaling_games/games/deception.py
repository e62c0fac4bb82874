"""Which plays deceive, after Skyrms.

A play is deceptive if its message misleads, and the act then exploits the receiver.
"""

import numpy as np

from signaling_games.games.game import Game

MARGIN = 1e-9


def misleading(game: Game, sent: np.ndarray) -> np.ndarray:
    """[..., state, signal]: whether the signal raises the probability of a false state.

    That goes by the sender's own chances, `sent`, and by what the context has already ruled out.
    So neither noise nor another dialect makes a liar.
    """
    result = np.zeros(sent.shape, bool)
    for context in np.unique(game.context[game.prior > 0]):
        states = np.flatnonzero((game.context == context) & (game.prior > 0))
        chances = sent[..., states, :]
        usual = game.prior[states] @ chances / game.prior[states].sum()
        raised = chances > usual[..., None, :] + MARGIN
        others_raised = raised.sum(axis=-2, keepdims=True) - raised
        result[..., states, :] = others_raised > 0
    return result


def exploiting(game: Game) -> np.ndarray:
    """[state, act]: whether the act pays the sender more, and the receiver less, than any that a
    receiver who knew the state would take."""
    if_known = np.where(game.correct, game.sender_payoff, -np.inf).max(axis=1, keepdims=True)
    return ~game.correct & (game.sender_payoff > if_known + game.tie)


def deceptive(game: Game, sent: np.ndarray, state: int, signal: int, act: int) -> bool:
    """Whether one play is, if its sender had the chances `sent[state, signal]`."""
    return bool(misleading(game, sent)[state, signal] and exploiting(game)[state, act])
