"""What happened in each play of a table: its state, message and act, and each role's reward."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from signaling_games.analysis.fitting.labels import (
    USUAL_ROWS,
    labels_in,
    listed_labels,
    places_in,
)
from signaling_games.analysis.fitting.table import refuse_rows
from signaling_games.games.game import Game
from signaling_games.games.rewards import ROLES
from signaling_games.games.settings import GameParameters
from signaling_games.games.setup import MAX_PAYOFF, make_game
from signaling_games.parameters import read_numbers

KINDS = ("state", "message", "act")
PAYOFF_TABLES = ("payoff", "sender_payoff", "receiver_payoff")  # each [state][act]
REWARD_KEYWORDS = (*PAYOFF_TABLES, "cost")
GAME_KEYWORDS = ("n_states", "n_messages", *REWARD_KEYWORDS, "states", "messages", "acts")


class Outcomes(NamedTuple):
    """The plays of a table, as numbers."""

    sizes: list[int]  # how many states, messages and acts there are
    places: list[np.ndarray]  # [row]: the state, the message and the act
    rewards: list[np.ndarray]  # [row]: the sender's and the receiver's


def rewards_in(
    game: Game, state: np.ndarray, message: np.ndarray, act: np.ndarray
) -> list[np.ndarray]:
    """[row]: the sender's reward, and the receiver's."""
    senders = game.sender_payoff[state, act] - game.cost[state, message]
    return [senders, game.receiver_payoff[state, act] if game.conflict else senders]


def read_outcomes(table: pd.DataFrame, keywords: Mapping[str, Any]) -> Outcomes:
    """The rewards are those of the table's columns, or else of the game in these keywords."""
    keywords = {name: value for name, value in keywords.items() if value is not None}
    tables = {
        name: read_numbers(name, keywords[name]) for name in keywords if name in REWARD_KEYWORDS
    }
    columns = reward_columns(table)
    sizes, ordered = sizes_in(keywords, tables)
    acts_name_states = "act" not in sizes and bool(tables or not columns)
    counts, places = read_kinds(table, keywords, sizes, ordered, acts_name_states)
    if columns and not tables:
        return Outcomes(counts, places, [rewards_of(column) for column in columns])
    if acts_name_states and counts[0] != counts[2]:
        raise ValueError("with no payoff table, acts must list the right act for each state")
    rewards = rewards_in(make_game(n_states=counts[0], n_messages=counts[1], **tables), *places)
    for column, expected in zip(columns, rewards, strict=False):
        differs = ~np.isclose(rewards_of(column), expected)
        problem = f"the {column.name} is {{}}, but the game gives {expected[differs.argmax()]:g}"
        refuse_rows(column, differs, problem)
    return Outcomes(counts, places, rewards)


def read_kinds(
    table: pd.DataFrame,
    keywords: Mapping[str, Any],
    sizes: Mapping[str, int],
    ordered: set[str],
    acts_name_states: bool,
) -> tuple[list[int], list[np.ndarray]]:
    """How many states, messages and acts there are, and each row's."""
    labels, places = {}, []
    for kind in KINDS:
        problem = f"the {kind} {{}} is not among the {kind}s that are listed"
        if f"{kind}s" in keywords:
            labels[kind] = listed_labels(f"{kind}s", keywords[f"{kind}s"])
            if sizes.get(kind, len(labels[kind])) != len(labels[kind]):
                raise ValueError(f"{kind}s must list the game's {sizes[kind]} {kind}s")
        elif kind == "act" and acts_name_states:
            labels[kind] = labels["state"]
            problem = (
                "the act {} is not one of the states, so it is unclear what it earns; mend it, list"
                " the states and the acts, or give a payoff table or a column reward"
            )
        else:
            column = table[kind]
            if kind == "state" and acts_name_states and "acts" not in keywords:
                column = with_undrawn_states(table, sizes.get(kind))
            labels[kind] = labels_in(column, sizes.get(kind), kind in ordered)
        places.append(places_in(table[kind], labels[kind], problem))
    return [len(labels[kind]) for kind in KINDS], places


def sizes_in(
    keywords: Mapping[str, Any], tables: Mapping[str, np.ndarray]
) -> tuple[dict[str, int], set[str]]:
    """How many there are of each kind, where that is given, and the kinds that index a table."""
    sizes = {}
    for name, numbers in tables.items():
        if name in PAYOFF_TABLES:
            if numbers.ndim != 2:
                raise ValueError(
                    f"{name} must have a row for each state, and a number for each act"
                )
            sizes["state"], sizes["act"] = numbers.shape
        elif numbers.size > 1:  # costs, by message or by state and message
            sizes |= zip(("message", "state"), numbers.shape[::-1], strict=False)
    ordered = set(sizes)
    for kind in "state", "message":
        if (name := f"n_{kind}s") in keywords:
            size = GameParameters.declared()[name].read(name, keywords[name])
            if size and sizes.setdefault(kind, size) != size:
                raise ValueError(f"{name} is {size}, but the game's tables have {sizes[kind]}")
    return sizes, ordered


def with_undrawn_states(table: pd.DataFrame, n_states: int | None) -> pd.Series:
    """The states; and the acts too, if some state may never have come up in the table."""
    states, acts = table["state"], table["act"]
    n_seen = states.nunique()
    is_short = len(table) < USUAL_ROWS * n_seen / 3
    if n_seen >= (n_states or np.inf) or not (is_short or n_states):
        return states
    is_state = acts.str.casefold().isin(states.str.casefold())
    return pd.concat([states, acts[~is_state]]).rename("state") if is_state.any() else states


def reward_columns(table: pd.DataFrame) -> list[pd.Series]:
    """The sender's and the receiver's, or none."""
    names = [f"{role}_reward" if f"{role}_reward" in table else "reward" for role in ROLES]
    columns = [table[name] for name in names if name in table]
    if len(columns) == 1:
        raise ValueError("the table needs both sender_reward and receiver_reward, or just reward")
    return columns


def rewards_of(column: pd.Series) -> np.ndarray:
    """A decimal comma will do, unless it could mark thousands."""
    is_decimal = column.str.fullmatch(r"-?(0,\d+|\d+,(\d{1,2}|\d{4,}))")
    problem = f"the {column.name} {{}} is no plain number within {MAX_PAYOFF:,.0f} of 0"
    rewards = numbers_in(column.mask(is_decimal, column.str.replace(",", ".")), problem)
    refuse_rows(column, abs(rewards) > MAX_PAYOFF, problem)
    return rewards


def numbers_in(column: pd.Series, problem: str) -> np.ndarray:
    numbers = pd.to_numeric(column, errors="coerce").to_numpy(float)
    refuse_rows(column, ~np.isfinite(numbers), problem)
    return numbers
