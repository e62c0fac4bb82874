"""What sets a game apart from the plain one, in a few words beside its picture."""

from collections.abc import Iterable

import numpy as np

from signaling_games.games.game import Game
from signaling_games.viz.pictures.names import Names

MAX_LISTED = 16  # numbers in one fact about a game


def has_odds(game: Game) -> bool:
    """Whether some states are likelier than others."""
    return bool(np.ptp(game.prior) > 1e-12)


def is_on_unit_scale(game: Game) -> bool:
    """Whether each role's rewards run from 0 to 1, so that rescaling leaves them as they are."""
    return bool((game.reward_range == [0, 1]).all())


def game_facts(names: Names) -> list[tuple[str, str]]:
    """As (name, text)."""
    game, facts = names.game, []
    if has_odds(game):
        facts.append(("Odds of the states", listed(names.states, map(percent, game.prior))))
    if game.costly:
        facts += cost_facts(names)
    if game.noisy:
        misheard = [percent(chance) for chance in 1 - game.channel.diagonal()]
        each = listed(names.messages, misheard)
        facts.append(("Noise", f"misheard {each if len(set(misheard)) > 1 else misheard[0]}"))
    if game.conflict:
        facts.append(("Sender's payoffs", in_rows(game.sender_payoff)))
        facts.append(("Receiver's payoffs", in_rows(game.receiver_payoff)))
    elif not np.array_equal(game.payoff, np.eye(game.n_states)):
        facts.append(("Payoffs", in_rows(game.payoff)))
    if game.rescales and not is_on_unit_scale(game):
        facts.append(("Rewards", "rescaled for learning"))
    return facts


def cost_facts(names: Names) -> list[tuple[str, str]]:
    cost = names.game.cost
    if (cost == cost[0]).all():
        return [("Cost", listed(names.messages, map(brief, cost[0])))]
    if cost.size > MAX_LISTED:
        return [("Cost", f"{span(cost)}, by state and message")]
    return [
        (f"Cost of {message}", listed(names.states, map(brief, by_state)))
        for message, by_state in zip(names.messages, cost.T, strict=True)
        if by_state.any()
    ]


def in_rows(table: np.ndarray) -> str:
    if table.size > MAX_LISTED:
        return f"from {span(table)}"
    return " / ".join(", ".join(map(brief, row)) for row in table)


def span(values: np.ndarray, to: str = " to ") -> str:
    lowest, highest = brief(values.min()), brief(values.max())
    return lowest if lowest == highest else lowest + to + highest


def listed(names: list[str], values: Iterable[str]) -> str:
    entries = [f"{name}: {value}" for name, value in zip(names, values, strict=True)]
    return ", ".join(entries[:MAX_LISTED]) + ", …" * (len(entries) > MAX_LISTED)


def brief(number: float) -> str:
    """Three digits, without the dust that rounding leaves in place of 0."""
    return f"{round(number, 12) + 0:.3g}"


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"
