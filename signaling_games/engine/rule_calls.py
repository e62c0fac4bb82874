"""How compiled code chooses and learns: the loops over a side's turns, with the rules compiled in.

Its `side` is a stand-in, which has the records of the rules and the fast path's notes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from signaling_games.agents.side import BAD_CHOICE
from signaling_games.engine.records import Kind
from signaling_games.learning_rules import Rule

UNSETTLED, BLANK = -1, -2  # in `Scratch.settled`; a blank urn has learned nothing since its reset
Loops = tuple[Callable[..., None], Callable[..., None]]  # to choose, and to learn


class Calls(NamedTuple):
    """A rule's compiled functions. Each takes what `rule_for` gives, in the place of `self`."""

    choose: Any
    learn: Any
    settled: Any
    settles: bool  # whether `settled` can be true


def calls_of(kind: type[Rule]) -> Calls:
    return Calls(kind.choose, kind.learn, kind.settled, kind.settled is not Rule.settled)


def turns_of(side: Any, turns: Any) -> tuple[Any, Any]:
    """Where a side's turns start and stop. Looking that up would cost a pair a sixth more."""
    return np.uint64(0), np.uint64(len(turns.table))


def turns_of_block(side: Any, turns: Any) -> tuple[Any, Any]:
    """The same in a large society, where a stand-in may be for one block of the tables."""
    return np.uint64(turns.first[side.start]), np.uint64(turns.first[side.stop])


def loops_of(calls: Calls, rule_for: Callable[[Any, int], Any]) -> Loops:
    """The loops in which a side chooses and learns. `rule_for(rules, table)` finds a rule."""
    choose, learn, settled, settles = calls

    def choose_by(rules: Any, side: Any, turns: Any, rng: Generator) -> None:
        notes = side.scratch
        start, stop = turns_of(side, turns)
        if settles:  # listing the turns that need a draw leaves no branch to be guessed wrongly
            listed = np.int64(start)
            for turn in range(start, stop):
                choice = notes.settled[turns.table[turn], turns.cue[turn]]
                turns.choice[turn], notes.todo[np.uint32(listed)] = choice, turn
                listed += choice < 0
            stop = np.uint64(listed)
        for item in range(start, stop):
            turn = notes.todo[item] if settles else item
            table, cue = turns.table[turn], np.int64(turns.cue[turn])
            choice = choose(rule_for(rules, table), side.unwatched[table], cue, rng)
            if not 0 <= choice < side.shape[2] or choice != int(choice):
                raise ValueError(BAD_CHOICE)
            turns.choice[turn] = choice

    def learn_by(rules: Any, side: Any, turns: Any) -> None:
        notes = side.scratch
        start, stop = turns_of(side, turns)
        for turn in range(start, stop):
            table, reward = turns.table[turn], turns.reward[turn]
            cue, choice = np.int64(turns.cue[turn]), np.int64(turns.choice[turn])
            if settles and reward == 1 and notes.settled[table, cue] == choice:
                continue
            rule = rule_for(rules, table)
            learn(rule, side.unwatched[table], cue, choice, reward)
            notes.changed[table] = True
            if settles:
                is_sure = reward > 0 and settled(rule, side.unwatched[table], cue, choice)
                notes.settled[table, cue] = choice if is_sure else UNSETTLED

    return choose_by, learn_by


# Where each side has one rule.


def the_one(rule: Any, table: int) -> Any:
    return rule


def loops_by_side(kinds: tuple[Kind, ...]) -> Loops:
    """For one or two kinds of rule.

    All sides have one type, so that a stage can loop over them. Each holds a record of every kind,
    and its `kind` says which is its own.
    """
    choose_by_first, learn_by_first = loops_of(calls_of(kinds[0].rule), the_one)
    choose_by_last, learn_by_last = loops_of(calls_of(kinds[-1].rule), the_one)

    def choose_by_one(side: Any, turns: Any, rng: Generator) -> None:
        choose_by_first(side.rules[0], side, turns, rng)

    def learn_by_one(side: Any, turns: Any) -> None:
        learn_by_first(side.rules[0], side, turns)

    def choose_by_either(side: Any, turns: Any, rng: Generator) -> None:
        if side.kind == 0:
            choose_by_first(side.rules[0], side, turns, rng)
        else:
            choose_by_last(side.rules[1], side, turns, rng)

    def learn_by_either(side: Any, turns: Any) -> None:
        if side.kind == 0:
            learn_by_first(side.rules[0], side, turns)
        else:
            learn_by_last(side.rules[1], side, turns)

    return (choose_by_one, learn_by_one) if len(kinds) == 1 else (choose_by_either, learn_by_either)


# Where agents differ.


class Own(NamedTuple):
    """One table's rule."""

    records: tuple[np.ndarray, ...]  # of each kind
    kind: int
    place: int  # among the records of its kind
    n_options: int


def its_own(mix: Any, table: int) -> Own:
    index = mix.rule_index[table]
    return Own(mix.records, mix.kind[index], mix.place[index], mix.n_options)


def by_kind(name: str, kinds: tuple[Kind, ...], number: int = 0) -> Callable[..., Any]:
    """A function that calls this method of a table's rule, whose kind is `number` or later."""
    method, is_padded = getattr(kinds[number].rule, name), kinds[number].is_padded

    def of_this_kind(own: Own, memory: np.ndarray, *arguments: Any) -> Any:
        rule = own.records[number][own.place]
        if is_padded:  # no helper can do this: without reference counts, none may return a view
            used = memory[: rule.layers, :, : own.n_options + rule.black_balls]
            return method(rule, used, *arguments)
        return method(rule, memory, *arguments)

    if number == len(kinds) - 1:
        return of_this_kind
    of_a_later_kind = by_kind(name, kinds, number + 1)

    def of_any_kind(own: Own, memory: np.ndarray, *arguments: Any) -> Any:
        if own.kind == number:
            return of_this_kind(own, memory, *arguments)
        return of_a_later_kind(own, memory, *arguments)

    return of_any_kind


def loops_by_table(kinds: tuple[Kind, ...]) -> Loops:
    """For any number of rules, which are looked up at each turn."""
    choose, learn, settled = (by_kind(name, kinds) for name in ("choose", "learn", "settled"))
    settles = any(calls_of(kind.rule).settles for kind in kinds)
    choose_by, learn_by = loops_of(Calls(choose, learn, settled, settles), its_own)

    def choose_by_own(side: Any, turns: Any, rng: Generator) -> None:
        choose_by(side.mix, side, turns, rng)

    def learn_by_own(side: Any, turns: Any) -> None:
        learn_by(side.mix, side, turns)

    return choose_by_own, learn_by_own
