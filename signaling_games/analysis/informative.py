"""Search a small game for an equilibrium, pure or mixed, in which the act depends on the state.

What an option earns is linear in the other player's chances. So "every option in use is a best
one" is a set of linear conditions, once a switch says for each option whether it may be used, and
a solver of mixed-integer programs can try all the switches.
"""

import itertools

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from signaling_games.analysis.strategies import views_of
from signaling_games.games.expectations import evaluate
from signaling_games.games.game import Game

MAX_SIZE = 4  # states, messages or acts
LEAST = 1e-3  # chances that differ by less count as the same
NO_BITS = 1e-9

Profile = tuple[np.ndarray, np.ndarray]  # chances: [state, message] and [message, act]


def informative_equilibrium(game: Game) -> Profile | None:
    """Such an equilibrium, to the solver's precision of about 1e-6, or None if none is found."""
    is_plain = len(set(views_of(game))) == game.n_states and not game.context.any()
    is_small = max(game.n_states, game.n_messages, game.n_acts) <= MAX_SIZE
    if not (is_plain and is_small) or game.noisy or game.costly:
        raise ValueError(
            f"the search takes games of up to {MAX_SIZE} states, messages and acts, without noise,"
            " costs, contexts or partial views"
        )
    if game.n_messages == 1:
        return None
    program = EquilibriumProgram(game)
    for one, other in itertools.combinations(range(game.n_states), 2):
        for act in range(game.n_acts):
            found = program.telling_apart(one, other, act)
            if found and evaluate(game, *found).act_information > NO_BITS:
                return found
    return None


class EquilibriumProgram:
    """The conditions of an equilibrium. Each unknown is a row of the identity matrix, so that a
    linear expression in them is a row of its coefficients."""

    def __init__(self, game: Game) -> None:
        urns = [(game.n_states, game.n_messages), (game.n_messages, game.n_acts)]
        shapes = [*urns, *urns, (game.n_states, 1), (game.n_messages, 1)]
        ends = np.cumsum([rows * columns for rows, columns in shapes])
        parts = np.split(np.eye(ends[-1]), ends[:-1])
        unknowns = [part.reshape(*shape, -1) for part, shape in zip(parts, shapes, strict=True)]
        self.sent, self.acts, may_send, may_act, senders_best, receivers_best = unknowns
        self.switches = may_send.sum(axis=(0, 1)) + may_act.sum(axis=(0, 1))

        to_sender, to_receiver = from_0_to_1(game.sender_payoff), from_0_to_1(game.receiver_payoff)
        messages_earn = np.einsum("sa,max->smx", to_sender, self.acts)
        acts_earn = np.einsum("s,sa,smx->max", game.prior, to_receiver, self.sent)
        self.conditions = [
            *best_replies(self.sent, may_send, senders_best - messages_earn),
            *best_replies(self.acts, may_act, receivers_best - acts_earn),
        ]

    def telling_apart(self, one: int, other: int, act: int) -> Profile | None:
        """An equilibrium in which one state favours the first message, the other state the second,
        and the first gets more of this act. Every informative one is such, up to renaming."""
        sent, acts = self.sent, self.acts
        gaps = (
            sent[one, 0] - sent[other, 0],
            sent[other, 1] - sent[one, 1],
            acts[0, act] - acts[1, act],
        )
        result = milp(
            -np.sum(gaps, axis=0),
            constraints=[*self.conditions, between(LEAST, np.array(gaps), 1)],
            integrality=self.switches,
            bounds=Bounds(0, 1),
            options={"presolve": False},  # which takes longer than the search
        )
        return (abs(sent @ result.x), abs(acts @ result.x)) if result.success else None


def best_replies(
    chances: np.ndarray, may_use: np.ndarray, loss: np.ndarray
) -> list[LinearConstraint]:
    """Each argument is [urn, option, unknown]. `loss` is how far an option is below the best."""
    return [
        between(1, chances.sum(axis=1), 1),
        between(0, may_use - chances, 1),
        between(0, loss, 1),
        between(0, loss + may_use, 1),  # so an option that may be used loses nothing
    ]


def between(low: float, expressions: np.ndarray, high: float) -> LinearConstraint:
    return LinearConstraint(expressions.reshape(-1, expressions.shape[-1]), low, high)


def from_0_to_1(payoff: np.ndarray) -> np.ndarray:
    return (payoff - payoff.min()) / (np.ptp(payoff) or 1)
