"""The model's own verdict on a pair, explained by the numbers that it rests on."""

import numpy as np

from signaling_games.games.expectations import Expectations
from signaling_games.games.verdict import HONEST, MARGIN, NO_EDGE, blind_guess
from signaling_games.viz.pictures.parts import Part

SETTLED = 0.8  # a player this sure of a choice leans towards it
FIXED = 0.95  # and one this sure has all but stopped trying others


def verdict(expected: Expectations) -> Part:
    name, game = expected.verdict, expected.game
    if name == "unknown":
        return judged(
            "No verdict", "These agents choose in their own way, so their odds are unknown."
        )
    if game.conflict:
        return verdict_under_conflict(expected)
    blind = blind_guess(game, game.correct)
    guess = "a guess from the context alone" if game.context.any() else "a blind guess"
    score = f"{expected.success:.0%} success, against {blind:.0%} for {guess}"
    helps = expected.success - blind >= NO_EDGE * (1 - blind) + MARGIN
    if name == "undecided" and not expected.signaling_system and sender_pools(expected):
        name = "partial pooling" if helps else "total pooling"
    if name == "separating":
        return judged("Separating", f"Each state is usually understood: {score}.")
    if name == "partial pooling":
        lost = (expected.play_success.min(axis=0) <= 0.5 + MARGIN) & (game.prior > 0)
        states = ", ".join(str(state + 1) for state in np.flatnonzero(lost))
        which = f"state {states} is" if lost.sum() == 1 else f"states {states} are"
        return judged("Partial pooling", f"Messages help, but {which} often missed: {score}.")
    if name == "total pooling" and not is_guessing(expected):
        return judged("Total pooling", f"The messages add next to nothing: {score}.")
    if not helps:
        return judged("No meaning yet", f"The pair has not settled: {score}.")
    return judged("Still learning", f"Messages begin to help: {score}.")


def verdict_under_conflict(expected: Expectations) -> Part:
    """Here it goes by what the messages reveal, and by whether anyone could do better."""
    name, lies = expected.verdict, f"{expected.deception:.0%} of plays deceive"
    if name == "undecided":
        gains = f"{expected.sender_gain:.2f} a play, and the receiver {expected.receiver_gain:.2f}"
        return judged("Not in equilibrium", f"By its best reply the sender would gain {gains}.")
    if name == "separating":
        return judged("Separating", f"Each state usually gets the receiver's best act, and {lies}.")
    if name == "partial pooling":
        return judged("Partial pooling", f"Messages tell only part of the truth, and {lies}.")
    news = f"The messages say next to nothing: {expected.information:.2f} bits."
    if expected.deception > HONEST:
        news += " Deception counts even so slight a lean."
    return judged("No meaning yet" if is_guessing(expected) else "Total pooling", news)


def sender_pools(expected: Expectations) -> bool:
    """Whether the senders have stopped trying, with one message for several states.

    A better reply may exist then, but they no longer draw it.
    """
    favourites = np.sort(expected.sent.argmax(axis=2), axis=1)
    shares_one = (favourites[:, 1:] == favourites[:, :-1]).any(axis=1).all()
    return bool(shares_one and expected.sent.max(axis=2).min() > FIXED)


def is_guessing(expected: Expectations) -> bool:
    """Whether neither player leans any way yet. No reply gains then, but nothing is settled."""
    return all((side.max(axis=2) < SETTLED).all() for side in (expected.sent, expected.acts))


def judged(name: str, explanation: str) -> Part:
    return {"verdict": name, "explanation": explanation, "separating": name == "Separating"}
