"""From a table of plays to what each person saw, chose and earned, in each role."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from signaling_games.analysis.fitting.labels import refuse_near_twins
from signaling_games.analysis.fitting.outcomes import numbers_in, read_outcomes
from signaling_games.analysis.fitting.table import read_table, refuse_rows
from signaling_games.games.rewards import ROLES


@dataclass(frozen=True, eq=False)
class Choices:
    """The choices that people made in one role, sorted by player and then by round."""

    n_cues: int
    n_options: int
    player: np.ndarray  # [choice]
    moment: np.ndarray  # [choice]: a number for each round of each player, counting up from 0
    cue: np.ndarray  # [choice]
    option: np.ndarray  # [choice]
    reward: np.ndarray  # [choice]


@dataclass(frozen=True, eq=False)
class Observed:
    """All the choices that people made: the senders', and then the receivers'."""

    roles: tuple[Choices, Choices]
    n_sessions: int
    n_players: int
    player: np.ndarray  # [choice]
    guess: np.ndarray  # [choice]: its chance in a random pick
    rewards: np.ndarray  # those that a rule must be able to learn from

    @property
    def n_states(self) -> int:
        return self.roles[0].n_cues

    def by_player(self, values: np.ndarray) -> np.ndarray:
        """[choice] -> [player]: the sums."""
        return np.bincount(self.player, values, self.n_players)


def read_choices(plays: Any, game: Mapping[str, Any]) -> Observed:
    """Check a table of plays, and sort out the choices that people made in it."""
    table = read_table(plays)
    problem = "the round {} is no whole number"
    rounds = numbers_in(table["round"], problem)
    refuse_rows(table["round"], rounds % 1 != 0, problem)
    sessions = (
        pd.factorize(table["session"])[0] if "session" in table else np.zeros(len(table), int)
    )
    seats = seats_in(table, sessions)
    refuse_repeats(table, rounds, seats)
    refuse_restarts(table, rounds, seats)
    outcomes = read_outcomes(table, game)
    by_person = np.column_stack([made_by_person(table, role) for role in ROLES])
    if not by_person.any():
        raise ValueError("agents made every choice in the table, so there is nobody to fit")
    players = np.full(seats.shape, -1)
    players[by_person], people = pd.factorize(seats[by_person])

    def choices_of(role: int) -> Choices:
        rows = np.flatnonzero(by_person[:, role])
        rows = rows[np.lexsort((rounds[rows], players[rows, role]))]  # ties keep the table's order
        player = players[rows, role]
        is_new = (np.diff(player, prepend=-1) != 0) | (np.diff(rounds[rows], prepend=0) != 0)
        return Choices(
            n_cues=outcomes.sizes[role],
            n_options=outcomes.sizes[role + 1],
            player=player,
            moment=np.cumsum(is_new) - 1,
            cue=outcomes.places[role][rows],
            option=outcomes.places[role + 1][rows],
            reward=outcomes.rewards[role][rows],
        )

    roles = choices_of(0), choices_of(1)
    return Observed(
        roles=roles,
        n_sessions=int(sessions.max()) + 1,
        n_players=len(people),
        player=np.concatenate([role.player for role in roles]),
        guess=np.concatenate([np.full(len(role.player), 1 / role.n_options) for role in roles]),
        rewards=np.unique(np.concatenate([role.reward for role in roles])),
    )


def seats_in(table: pd.DataFrame, sessions: np.ndarray) -> np.ndarray:
    """[row, role]: a number for each player. One name in two sessions is two players."""
    names = pd.concat([table[role] for role in ROLES]).rename("player")
    refuse_near_twins(names)
    seats = pd.factorize(names)[0].reshape(len(ROLES), -1).T
    return seats + len(names) * sessions[:, None]


def refuse_repeats(table: pd.DataFrame, rounds: np.ndarray, seats: np.ndarray) -> None:
    """Refuse a play that is there twice, which is also how unmarked sessions show."""
    _, firsts, play = np.unique(
        np.column_stack([rounds, seats]), axis=0, return_index=True, return_inverse=True
    )
    earlier = firsts[play.ravel()]
    is_repeat = earlier < np.arange(len(table))
    refuse_rows(
        table["round"],
        is_repeat,
        f"row {table.index[earlier[is_repeat.argmax()]]} has the same round, sender and receiver."
        " If the table holds several sessions, add a column session; if a pair plays several"
        " times a round, number each time as a round",
    )


def refuse_restarts(table: pd.DataFrame, rounds: np.ndarray, seats: np.ndarray) -> None:
    """Refuse sessions that follow each other unmarked, with the same names and other partners."""
    plays = pd.DataFrame(seats, columns=ROLES)
    plays["round"], plays["block"] = rounds, np.cumsum(np.diff(rounds, prepend=rounds[0]) < 0)
    blocks = plays.groupby("block")
    is_again = (blocks.transform("nunique") > 2).all(axis=1)  # not so if sorted by player or pair
    is_again &= blocks["round"].transform("size") >= 20  # nor if the rows are in no order
    for role in ROLES:
        is_again &= plays["block"] > plays.groupby(["round", role])["block"].transform("min")
    refuse_rows(
        table["round"],
        is_again.to_numpy(),
        "the rounds have started again, with the same players. If the table holds several sessions,"
        " add a column session; if not, sort it by round",
    )


def made_by_person(table: pd.DataFrame, role: str) -> np.ndarray:
    """[row]: whether a person made this role's choice."""
    if f"{role}_by" not in table:
        return np.ones(len(table), bool)
    column = table[f"{role}_by"]
    makers = column.str.lower()
    refuse_rows(
        column, ~makers.isin(["person", "agent"]), f"{role}_by is {{}}, not person or agent"
    )
    return (makers == "person").to_numpy()
