"""Turn a model's parameters into a game, and refuse those that make no sense."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import ndtr

from signaling_games.games.game import Game
from signaling_games.games.named import NAMED_GAMES, NamedGame
from signaling_games.games.settings import GameParameters
from signaling_games.limits import MAX_STATES, refuse_oversize
from signaling_games.parameters import as_name, read_numbers, refuse_unknown, those_of

MAX_SIGNALS = 100_000
MAX_PAYOFF = 1e6
GAME_SIZES = "n_states, n_messages or n_slots"


def make_game(game: Any = None, **parameters: Any) -> Game:
    """A game without a model, from the same keywords: `make_game(n_states=3, n_messages=2)`."""
    keywords = parameters | {"game": game}
    settings, named = with_named_game(
        GameParameters(**those_of(GameParameters, keywords)), keywords
    )
    declared = GameParameters.declared() | (named.declared() if named else {})
    refuse_other_games(parameters.keys() - declared.keys())
    refuse_unknown("parameter", parameters, declared)
    return game_from(settings, named)


def with_named_game(settings: Any, keywords: Mapping[str, Any]) -> tuple[Any, NamedGame | None]:
    """The game that the settings name, if any, with its own parameters from among the keywords.

    In the settings, the defaults that it overrules become None.
    """
    if (kind := NAMED_GAMES.get(settings.game)) is None:
        return settings, None
    named, declared = kind(**those_of(kind, keywords)), GameParameters.declared()
    decided = named.keywords(named.usual_states).keys() - keywords.keys()
    at_default = [n for n in decided if np.array_equal(getattr(settings, n), declared[n].default)]
    return replace(settings, **dict.fromkeys(at_default)), named


def refuse_other_games(unknown: Collection[str]) -> None:
    """Say which game an unknown keyword belongs to, if it does."""
    for game, kind in NAMED_GAMES.items():
        for name in kind.declared().keys() & set(unknown):
            raise ValueError(
                f"{name} is a parameter of game={game} alone; to sweep several games, give a list"
                " of grids"
            )


def as_named(settings: GameParameters, named: NamedGame) -> GameParameters:
    """The settings with what a named game decides, which must not have been set otherwise."""
    probs = name_or_numbers("state_probs", settings.state_probs)
    listed = min(len(probs), MAX_STATES) if isinstance(probs, np.ndarray) else None
    n_states = settings.n_states or listed or named.usual_states
    decided: dict[str, Any] = {"n_states": n_states, "payoff": None} | named.keywords(n_states)
    for name, value in decided.items():
        given = getattr(settings, name)
        if given is not None and not np.array_equal(given, value):
            own = f"; its parameters are {', '.join(named.declared())}" if named.declared() else ""
            raise ValueError(f"game={settings.game} decides {name}, so leave that unset{own}")
    return GameParameters(**those_of(GameParameters, vars(settings)) | decided)


def game_from(settings: GameParameters, named: NamedGame | None = None) -> Game:
    if named:
        settings = as_named(settings, named)
    probs = name_or_numbers("state_probs", settings.state_probs)
    payoffs = {
        name: read_numbers(name, getattr(settings, name))
        for name in ("payoff", "sender_payoff", "receiver_payoff")
        if getattr(settings, name) is not None
    }
    cost = read_numbers("cost", settings.cost)
    cost_rows, cost_columns = cost.shape if cost.ndim == 2 else (0, 0)
    given = [len(table) for table in (probs, *payoffs.values()) if isinstance(table, np.ndarray)]
    n_states = settings.n_states or (given[0] if given else cost_rows or settings.usual_states)
    if not 1 <= n_states <= MAX_STATES:
        raise ValueError(f"state_probs and payoff must have 1 to {MAX_STATES:,} states")
    n_messages = settings.n_messages or cost_columns or settings.usual_messages or n_states
    n_slots = settings.n_slots
    if n_messages > MAX_STATES:
        raise ValueError(f"cost may have up to {MAX_STATES:,} columns, one a message")
    if n_messages**n_slots > MAX_SIGNALS:
        raise ValueError(
            f"n_messages ** n_slots gives {n_messages**n_slots:.3g} signals and the limit is"
            f" {MAX_SIGNALS:,}"
        )
    context = contexts_from(settings.contexts, n_states)
    refuse_oversize(n_states * n_messages**n_slots * (context.max() + 1.0), GAME_SIZES)
    sender_payoff, receiver_payoff = payoffs_from(payoffs, n_states)
    return Game(
        prior=prior_from(probs, n_states),
        seen=views_from(name_or_numbers("views", settings.views), n_states, n_slots),
        context=context,
        ordered=settings.ordered,
        channel=channel_from(settings.noise, n_messages),
        cost=cost_from(cost, n_states, n_messages),
        sender_payoff=sender_payoff,
        receiver_payoff=receiver_payoff,
        shares_cost=payoffs.keys() <= {"payoff"},
        rescales=bool(named) if settings.rescale_rewards is None else settings.rescale_rewards,
    )


def name_or_numbers(name: str, value: Any) -> str | np.ndarray:
    names = GameParameters.declared()[name].choices
    if value is None:
        return names[0]
    if (word := as_name(value)) and word[0].isalpha():
        refuse_unknown(name, [word], names)
        return word
    return read_numbers(name, value)


def prior_from(probs: str | np.ndarray, n_states: int) -> np.ndarray:
    if isinstance(probs, np.ndarray):
        if probs.shape != (n_states,):
            raise ValueError(f"state_probs must list {n_states} probabilities, one for each state")
        return checked_chances("state_probs", probs)
    if probs == "normal":  # mean n / 2, deviation n / 6; the end states take the tails
        return np.diff(ndtr(6 * np.arange(1, n_states) / n_states - 3), prepend=0, append=1)
    weights = 1 / np.arange(1, n_states + 1) if probs == "zipf" else np.ones(n_states)
    return weights / weights.sum()


def checked_chances(name: str, chances: np.ndarray) -> np.ndarray:
    totals = chances.sum(axis=-1, keepdims=True)
    if chances.min() < 0:
        raise ValueError(f"{name} must be 0 or more, not {chances.min():g}")
    if abs(totals - 1).max() > 1e-6:
        raise ValueError(
            f"{name} must add up to 1, not {totals.flat[abs(totals - 1).argmax()]:.7g}"
        )
    return chances / totals


def numbered(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_inverse=True)[1]


def views_from(views: str | np.ndarray, n_states: int, n_slots: int) -> np.ndarray:
    states = np.arange(n_states)
    if isinstance(views, np.ndarray):
        if np.atleast_2d(views).shape != (n_slots, n_states):
            raise ValueError(f"views must have {n_slots} rows (n_slots) of {n_states} (n_states)")
        return np.array([numbered(row) for row in np.atleast_2d(views)])
    if views == "whole":
        return np.tile(states, (n_slots, 1))
    base = next(b for b in range(1, n_states + 1) if b**n_slots >= n_states)
    return np.array(np.unravel_index(states, (base,) * n_slots))  # the state's digits


def contexts_from(value: Any, n_states: int) -> np.ndarray:
    contexts = read_numbers("contexts", value)
    if contexts.shape == (1,) and contexts[0] in range(1, n_states + 1):
        return np.arange(n_states) * int(contexts[0]) // n_states
    if contexts.shape == (n_states,):
        return numbered(contexts)
    raise ValueError(f"contexts must be a whole number from 1 to {n_states}, or one label a state")


def channel_from(value: Any, n_messages: int) -> np.ndarray:
    noise = read_numbers("noise", value)
    if noise.shape == (n_messages, n_messages):
        return checked_chances("each row of noise", noise)
    if noise.shape != (1,) or not 0 <= noise[0] <= 1:
        raise ValueError(
            f"noise must be a number from 0 to 1, or a {n_messages} x {n_messages} table of chances"
        )
    if n_messages == 1:
        return np.ones((1, 1))
    return np.where(np.eye(n_messages), 1 - noise, noise / (n_messages - 1))


def cost_from(cost: np.ndarray, n_states: int, n_messages: int) -> np.ndarray:
    fits = cost.shape in {(1,), (n_messages,), (n_states, n_messages)}
    if not fits or cost.min() < 0 or cost.max() > MAX_PAYOFF:
        raise ValueError(
            f"cost must be one number, or {n_messages} (one a message), from 0 to"
            f" {MAX_PAYOFF:,.0f}; or {n_states} rows (n_states) of {n_messages} (n_messages)"
        )
    return cost * np.ones((n_states, n_messages))


def payoffs_from(given: dict[str, np.ndarray], n_states: int) -> tuple[np.ndarray, np.ndarray]:
    """The sender's table and the receiver's. A role without its own has `payoff`."""
    if len(given) == 3:
        raise ValueError("payoff would have no effect beside sender_payoff and receiver_payoff")
    tables = {name: checked_payoff(name, table, n_states) for name, table in given.items()}
    shared = tables.get("payoff", np.eye(n_states))
    senders, receivers = tables.get("sender_payoff", shared), tables.get("receiver_payoff", shared)
    if senders.shape != receivers.shape:
        raise ValueError(
            f"sender_payoff has {senders.shape[1]} acts and receiver_payoff {receivers.shape[1]};"
            " give both, with the same acts"
        )
    return senders, receivers


def checked_payoff(name: str, payoff: np.ndarray, n_states: int) -> np.ndarray:
    fits = payoff.ndim == 2 and len(payoff) == n_states and 1 <= payoff.shape[1] <= MAX_STATES
    if not fits or abs(payoff).max() > MAX_PAYOFF:
        raise ValueError(
            f"{name} must have {n_states} rows (one a state) of 1 to {MAX_STATES:,} numbers"
            f" (one an act), within {MAX_PAYOFF:,.0f} of 0"
        )
    return np.ascontiguousarray(payoff)
