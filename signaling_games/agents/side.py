"""What the agents have learned, and the operations by which stages use and change it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from signaling_games.agents.turns import Turns
from signaling_games.learning_rules import Rule
from signaling_games.learning_rules.urns import any_of
from signaling_games.limits import refuse_oversize
from signaling_games.read_only import StaysFrozen, fixed, frozen, read_only_view, unlocked

BAD_CHOICE = "a choice must be one of the options: a whole number from 0 to their number - 1"


class Side(StaysFrozen):
    """One side of a game, such as all its senders: their tables of urns, and their rules.

    Where rules differ, all tables are as large as the largest needs, and the rest of each is 0.
    """

    shape: tuple[int, int, int] = fixed()  # tables, cues and options; black balls are no option
    rule: Rule = fixed("use model.set")  # the model's
    rules: tuple[Rule, ...] = fixed("use model.set_rule")  # that one, and any that agents have
    blank: np.ndarray = fixed()  # [layer, cue, option]: a newborn's table under the model's rule
    blanks: np.ndarray = fixed()  # [rule, layer, cue, option]
    learning: np.ndarray = fixed()  # [rule]: whether it learns at all
    with_balls: np.ndarray = fixed()  # [rule]: whether its urns count balls

    def __init__(self, rule: Rule, n_tables: int, n_cues: int, n_options: int) -> None:
        self.shape = n_tables, n_cues, n_options
        self._memory = np.repeat(rule.new_memory(n_cues, n_options)[None], n_tables, axis=0)
        self._rule_index = np.zeros(n_tables, np.uint32)
        self.edits = 0  # goes up whenever the tables may have changed
        self.follow([rule])

    @property
    def memory(self) -> np.ndarray:
        """All the tables, to read or to write: [table, layer, cue, option]."""
        self.edits += 1
        return self._memory

    @memory.setter
    def memory(self, tables: np.ndarray) -> None:
        self.memory[:] = tables

    @property
    def rule_index(self) -> np.ndarray:
        """[table]: the place of its rule in `rules`."""
        return read_only_view(self._rule_index)

    def rule_of(self, table: int) -> Rule:
        return self.rules[self._rule_index.item(table)]

    def table(self, table: int) -> np.ndarray:
        """One table as its rule sees it, only to read: [layer, cue, option]."""
        memory = self._memory[table]
        return memory if len(self.rules) == 1 else self.part_for(self.rule_of(table), memory)

    def part_for(self, rule: Rule, tables: np.ndarray) -> np.ndarray:
        """The part of a table, or of several, that a rule uses."""
        return tables[..., : rule.layers, :, : self.shape[2] + rule.black_balls]

    def by_rule(self) -> Iterator[tuple[Rule, Any, np.ndarray]]:
        """Each rule that is in use, with the numbers of its tables and what is in them."""
        if len(self.rules) == 1:
            yield self.rule, slice(None), self._memory
            return
        order = np.argsort(self._rule_index, kind="stable")
        indices, starts = np.unique(self._rule_index[order], return_index=True)
        for index, tables in zip(indices, np.split(order, starts[1:]), strict=True):
            yield self.rules[index], tables, self.part_for(self.rules[index], self._memory[tables])

    def policy(self, table: int) -> np.ndarray:
        """The chance of each choice in one table: [cue, option]."""
        return self.rule_of(table).policy(self.table(table))

    def policies(self) -> np.ndarray:
        """The chance of each choice: [table, cue, option]."""
        policies = np.empty(self.shape)
        for rule, tables, memories in self.by_rule():
            policies[tables] = rule.policies(memories)
        return policies

    def follow(self, rules: Sequence[Rule], rule_index: Any = 0) -> None:
        """Go on under these rules, of which `rule_index` gives each table one. The urns stay."""
        n_tables, n_cues, n_options = self.shape
        layers = max(rule.layers for rule in rules)
        shape = layers, n_cues, n_options + any(rule.black_balls for rule in rules)
        refuse_oversize(n_tables * float(np.prod(shape)), "n_agents, or take a smaller rule")
        blanks = np.zeros((len(rules), *shape))
        for rule, blank in zip(rules, blanks, strict=True):
            self.part_for(rule, blank)[:] = rule.new_memory(n_cues, n_options)
        if self._memory.shape[1:] != shape:
            kept = self._memory[:, :layers, :, : shape[2]]
            self._memory = np.zeros((n_tables, *shape))
            self._memory[:, : kept.shape[1], :, : kept.shape[3]] = kept
        with unlocked(self):
            self.rule, self.rules = rules[0], tuple(rules)
            self.blank, self.blanks = frozen(blanks[0]), frozen(blanks)
            self.learning = frozen([rule.learns for rule in rules])
            self.with_balls = frozen([rule.has_balls for rule in rules])
        self.assign(rule_index)

    def assign(self, rule_index: Any) -> None:
        """Say which of the present rules each table follows."""
        self._rule_index[:] = np.arange(len(self.rules))[rule_index]
        self.edits += 1


def record_choice(side: Side, turns: Turns, turn: int, choice: int) -> None:
    if not (isinstance(choice, int | np.integer) and 0 <= choice < side.shape[2]):
        raise ValueError(f"{BAD_CHOICE}, not {choice!r}")
    turns.choice[turn] = choice


def choose_in(side: Side, turns: Turns, some: Iterable[int], rng: Generator) -> None:
    """Choose in some of the turns, each by its table's rule."""
    for turn in some:
        table = turns.table.item(turn)
        choice = side.rule_of(table).choose(side.table(table), turns.cue.item(turn), rng)
        record_choice(side, turns, turn, choice)


def learn_from(side: Side, turns: Turns, some: Iterable[int]) -> None:
    """Update the tables with the outcomes of some of the turns, one by one."""
    for turn in some:
        table = turns.table.item(turn)
        outcome = turns.cue.item(turn), turns.choice.item(turn), turns.reward.item(turn)
        side.rule_of(table).learn(side.table(table), *outcome)
    side.edits += 1


def learns(side: Side, table: int) -> bool:
    return side.learning[side.rule_index[table]]


def draw_strategy(side: Side, table: int, rng: Generator) -> None:
    """Under a rule that never learns, give a newborn one option for each cue, at random."""
    if not learns(side, table):
        _, n_cues, n_options = side.shape
        for cue in range(n_cues):
            choice = any_of(n_options, rng)
            for option in range(n_options):
                side.memory[table, 0, cue, option] = option == choice


# Stages call the functions below. In compiled code each skips the work that would change nothing.


def choose_all(side: Side, turns: Turns, rng: Generator) -> None:
    choose_in(side, turns, range(len(turns.table)), rng)


def learn_all(side: Side, turns: Turns) -> None:
    learn_from(side, turns, range(len(turns.table)))


def reset_table(side: Side, table: int) -> None:
    """Make a table a newborn's again."""
    side.memory[table] = side.blanks[side.rule_index[table]]


def reset_urn(side: Side, table: int, cue: int) -> None:
    """Make one urn a newborn's again. What the rule keeps for the whole learner stays."""
    layers, blank = side.rule_of(table).urn_layers(), side.blanks[side.rule_index[table]]
    side.memory[table, :layers, cue] = blank[:layers, cue]
