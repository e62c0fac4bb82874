"""Whose turn it is to choose, and what came of each turn."""

from dataclasses import dataclass

import numpy as np

from signaling_games.read_only import StaysFrozen, frozen


@dataclass(frozen=True, eq=False)
class Turns(StaysFrozen):
    """One side's turns in a round. In a turn, one table sees a cue, chooses, and is rewarded.

    They are sorted by table, which is the order in which the agents take them. Indices are
    unsigned, which spares compiled code its test for negative ones.
    """

    table: np.ndarray  # [turn]: whose it is
    first: np.ndarray  # [table + 1]: each table's first turn
    of_play: np.ndarray  # [play, slot]: the turns that make up each play
    cue: np.ndarray  # [turn]
    choice: np.ndarray  # [turn]
    reward: np.ndarray  # [turn]

    @classmethod
    def taken_by(cls, tables: np.ndarray, n_tables: int) -> "Turns":
        """A turn for each of `tables[play, slot]`."""
        if tables.size and not 0 <= tables.min() <= tables.max() < n_tables:
            raise ValueError("a turn must be taken by one of the model's agents")
        order = np.argsort(tables, axis=None, kind="stable")
        table = tables.ravel()[order]
        of_play = np.empty(tables.size, np.uint32)
        of_play[order] = np.arange(tables.size)
        return cls(
            table=frozen(table, np.uint32),
            first=frozen(np.searchsorted(table, np.arange(n_tables + 1))),
            of_play=frozen(of_play.reshape(tables.shape)),
            cue=np.zeros(tables.size, np.uint32),
            choice=np.zeros(tables.size, np.uint32),
            reward=np.zeros(tables.size),
        )

    def of_table(self, table: int) -> range:
        return range(self.first.item(table), self.first.item(table + 1))

    def limits(self, shape: tuple[int, int, int]) -> tuple[tuple[np.ndarray, int], ...]:
        """The indices that can be written, each with their number in a side of this shape."""
        limits = [(self.cue, shape[1]), (self.choice, shape[2])]
        if self.table.flags.writeable:
            limits += [(self.table, shape[0]), (self.of_play.ravel(), len(self.table))]
        return tuple(limits)


def deal(turns: Turns, agents: np.ndarray) -> None:
    """Hand out the turns anew, so that `agents[play]` has each play's. It sorts by counting."""
    first, n_slots = turns.first, turns.of_play.shape[1]
    first[:] = 0
    for agent in agents:
        for slot in range(n_slots):
            first[agent * n_slots + slot] += 1
    for table in range(1, len(first)):  # now each holds the end of its table's turns
        first[table] += first[table - 1]
    for play in range(len(agents) - 1, -1, -1):
        for slot in range(n_slots):
            table = agents[play] * n_slots + slot
            first[table] -= 1
            turns.table[first[table]], turns.of_play[play, slot] = table, first[table]


def seen(turns: Turns, play: int, slot: int) -> int:
    return turns.cue[turns.of_play[play, slot]]


def chosen(turns: Turns, play: int, slot: int) -> int:
    return turns.choice[turns.of_play[play, slot]]


def earned(turns: Turns, play: int, slot: int) -> float:
    return turns.reward[turns.of_play[play, slot]]


def note(turns: Turns, play: int, slot: int, cue: int, choice: int, reward: float) -> None:
    """Fill in a whole turn, for its table to learn from."""
    turn = turns.of_play[play, slot]
    turns.cue[turn], turns.choice[turn], turns.reward[turn] = cue, choice, reward
