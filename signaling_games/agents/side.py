"""One side of the game: all its learners' tables, and their turns in a round."""

from typing import NamedTuple

import numpy as np

from signaling_games.learning_rules import Rule

UNSETTLED, BLANK = -1, -2  # in `Side.settled`; a blank urn has learned nothing since its reset


class Side(NamedTuple):
    """The arrays behind all the senders, or all the receivers. Both engines work on them.

    A turn is one choice by one table. Turns are sorted by table, which is the order in which the
    agents take them.
    """

    memory: np.ndarray  # [table, layer, cue, option]
    blank: np.ndarray  # [layer, cue, option]: a newborn's table
    settled: np.ndarray  # [table, cue]: the fast path's note of an urn's settled choice
    changed: np.ndarray  # [table]: the fast path's note of who has learned anything
    first: np.ndarray  # [table + 1]: each table's first turn
    turn: np.ndarray  # [play, slot]: the turns that make up each play
    table: np.ndarray  # [turn]
    cue: np.ndarray  # [turn]: what was seen in this round
    choice: np.ndarray  # [turn]: what was chosen
    reward: np.ndarray  # [turn]: what it earned
    todo: np.ndarray  # [turn]: room for the fast path to list the turns that it can't skip

    @classmethod
    def new(cls, rule: Rule, n_tables: int, n_cues: int, n_options: int) -> "Side":
        """Newborn learners, with no turns yet."""
        blank = rule.new_memory(n_cues, n_options)
        memory = np.repeat(blank[None], n_tables, axis=0)
        notes = np.zeros((n_tables, n_cues), np.int32), np.zeros(n_tables, bool)
        return cls(memory, blank, *notes, *schedule(n_tables, np.zeros((0, 1), int)))

    def with_turns(self, tables: np.ndarray) -> "Side":
        """The same learners, where `tables[play, slot]` takes a turn in every round."""
        learners = self.memory, self.blank, self.settled, self.changed
        return Side(*learners, *schedule(len(self.memory), tables))

    def restart_with(self, rule: Rule) -> None:
        """Let newborns start as this rule says, after a change of its parameters."""
        self.blank[:] = 0
        rule.start(self.blank)

    def turns(self, table: int) -> range:
        """The turns that one table takes."""
        return range(self.first.item(table), self.first.item(table + 1))


def schedule(n_tables: int, tables: np.ndarray) -> tuple[np.ndarray, ...]:
    """A side's arrays from `first` on. Indices are unsigned, which compiles to faster code."""
    order = np.argsort(tables, axis=None, kind="stable")
    table = tables.ravel()[order].astype(np.uint32)
    turn = np.empty(tables.shape, np.uint32)
    turn.ravel()[order] = np.arange(tables.size)
    first = np.searchsorted(table, np.arange(n_tables + 1))
    cue, choice, todo = np.zeros((3, len(table)), np.uint32)
    return first, turn, table, cue, choice, np.zeros(len(table)), todo


def reset_urn(side: Side, table: int, cue: int, n_layers: int) -> None:
    """Make the first layers of one urn a newborn's again."""
    for layer in range(n_layers):
        for option in range(side.blank.shape[2]):
            side.memory[table, layer, cue, option] = side.blank[layer, cue, option]
    side.settled[table, cue] = BLANK


def reset_table(side: Side, table: int) -> None:
    """Make a table a newborn's again."""
    for cue in range(side.blank.shape[1]):
        reset_urn(side, table, cue, len(side.blank))
    side.changed[table] = True
