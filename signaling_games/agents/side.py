"""What the agents have learned, and the operations by which stages use and change it."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from signaling_games.agents.turns import Turns
from signaling_games.learning_rules import Rule
from signaling_games.read_only import StaysFrozen, fixed, frozen, unlocked

BAD_CHOICE = "a choice must be one of the options: a whole number from 0 to their number - 1"


class Side(StaysFrozen):
    """One side of a game, such as all its senders: their tables of urns, and their rule."""

    rule: Rule = fixed("use model.set")
    blank: np.ndarray = fixed()  # [layer, cue, option]: a newborn's table

    def __init__(self, rule: Rule, n_tables: int, n_cues: int, n_options: int) -> None:
        self.rule, self.blank = rule, frozen(rule.new_memory(n_cues, n_options))
        self._memory = np.repeat(self.blank[None], n_tables, axis=0)
        self.edits = 0  # goes up whenever the tables may have changed

    @property
    def memory(self) -> np.ndarray:
        """All the tables, to read or to write: [table, layer, cue, option]."""
        self.edits += 1
        return self._memory

    @memory.setter
    def memory(self, tables: np.ndarray) -> None:
        self.memory[:] = tables

    @property
    def shape(self) -> tuple[int, int, int]:
        """The numbers of tables, cues and options. Black balls are no option."""
        return len(self._memory), self.blank.shape[1], self.blank.shape[2] - self.rule.black_balls

    def table(self, table: int) -> np.ndarray:
        """One table, only to read: [layer, cue, option]."""
        return self._memory[table]

    def policies(self) -> np.ndarray:
        """The chance of each choice: [table, cue, option]."""
        return self.rule.policies(self._memory)

    def follow(self, rule: Rule) -> None:
        """Go on with other values of the rule's parameters. Only newborns start anew."""
        with unlocked(self):
            self.rule, self.blank = rule, frozen(rule.new_memory(*self.shape[1:]))


def record_choice(side: Side, turns: Turns, turn: int, choice: int) -> None:
    if not (isinstance(choice, int | np.integer) and 0 <= choice < side.shape[2]):
        raise ValueError(f"{BAD_CHOICE}, not {choice!r}")
    turns.choice[turn] = choice


def choose_in(side: Side, turns: Turns, some: Iterable[int], rng: Generator) -> None:
    """Choose by the side's rule in some of the turns."""
    for turn in some:
        choice = side.rule.choose(side.table(turns.table.item(turn)), turns.cue.item(turn), rng)
        record_choice(side, turns, turn, choice)


def learn_from(side: Side, turns: Turns, some: Iterable[int]) -> None:
    """Update the tables with the outcomes of some of the turns, one by one."""
    for turn in some:
        outcome = turns.cue.item(turn), turns.choice.item(turn), turns.reward.item(turn)
        side.rule.learn(side.memory[turns.table.item(turn)], *outcome)


# Stages call the functions below. In compiled code each skips the work that would change nothing.


def choose_all(side: Side, turns: Turns, rng: Generator) -> None:
    choose_in(side, turns, range(len(turns.table)), rng)


def learn_all(side: Side, turns: Turns) -> None:
    learn_from(side, turns, range(len(turns.table)))


def reset_table(side: Side, table: int) -> None:
    """Make a table a newborn's again."""
    side.memory[table] = side.blank


def reset_urn(side: Side, table: int, cue: int) -> None:
    """Make one urn a newborn's again. What the rule keeps for the whole learner stays."""
    layers = side.rule.urn_layers()
    side.memory[table, :layers, cue] = side.blank[:layers, cue]
