"""What compiled code calls in place of the functions in `agents/side.py`.

Each gives the same result, and keeps notes by which it skips work that would change nothing. Its
`side` is a stand-in, which has the `Scratch` arrays beside the tables.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from signaling_games.agents import extinction
from signaling_games.agents import side as plain
from signaling_games.agents.extinction import can_send
from signaling_games.agents.side import BAD_CHOICE
from signaling_games.learning_rules import Rule

UNSETTLED, BLANK = -1, -2  # in `Scratch.settled`; a blank urn has learned nothing since its reset
BAD_INDEX = "a stage has left a state, a cue, a message or a choice that the game does not have"


class Scratch(NamedTuple):
    """The fast path's notes on one side. They can be dropped at any time."""

    settled: np.ndarray  # [table, cue]: the urn's settled choice, UNSETTLED or BLANK
    changed: np.ndarray  # [table]: whether it has learned anything since extinction last looked
    todo: np.ndarray  # room to list turns, agents or urns
    touched: np.ndarray  # [1]: whether code has asked for the side's `memory`

    @classmethod
    def new(cls, shape: tuple[int, ...], n_turns: int) -> "Scratch":
        n_tables, n_cues, _ = shape
        settled = np.full((n_tables, n_cues), UNSETTLED, np.int32)
        todo = np.zeros(max(n_turns, settled.size), np.uint32)
        return cls(settled, np.ones(n_tables, bool), todo, np.zeros(1, bool))


def drop_notes(scratch: Scratch) -> None:
    scratch.settled.fill(UNSETTLED)
    scratch.changed.fill(True)


def before_users_stage(model: Any) -> None:
    for side in model.tables:
        side.scratch.touched[0] = False


def after_users_stage(model: Any) -> None:
    """A stage that has asked for a side's memory may have written to it."""
    for side in model.tables:
        if side.scratch.touched[0]:
            drop_notes(side.scratch)
    check_indices(model)


def check_indices(model: Any) -> None:
    """The built-in stages don't check their indices, so this is called after each of a user's."""
    for indices, limit in model.index_limits:
        if len(indices) > 0 and highest(indices) >= limit:
            raise IndexError(BAD_INDEX)


def highest(indices: np.ndarray) -> int:
    return indices.max()


def highest_by_loop(indices: np.ndarray) -> int:
    """numba makes vector instructions of this loop, and not of `max`."""
    top = indices[0]
    for place in range(len(indices)):
        top = max(top, indices[place])
    return top


def loops_of(kind: type[Rule]) -> tuple[Callable[..., None], Callable[..., None]]:
    """The loops in which a side chooses and learns by one rule, whose functions are compiled in."""
    choose: Any = kind.choose
    learn: Any = kind.learn
    settled: Any = kind.settled
    settles = settled is not Rule.settled

    def choose_by(rule: Any, side: Any, turns: Any, rng: Generator) -> None:
        notes, n_draws = side.scratch, len(turns.table)
        if settles:  # listing the turns that need a draw leaves no branch to be guessed wrongly
            n_draws = 0
            for turn in range(len(turns.table)):
                choice = notes.settled[turns.table[turn], turns.cue[turn]]
                turns.choice[turn], notes.todo[np.uint32(n_draws)] = choice, turn
                n_draws += choice < 0
        for item in range(n_draws):
            turn = notes.todo[item] if settles else item
            choice = choose(rule, side.unwatched[turns.table[turn]], np.int64(turns.cue[turn]), rng)
            if not 0 <= choice < side.unwatched.shape[3] - rule.black_balls or choice != int(
                choice
            ):
                raise ValueError(BAD_CHOICE)
            turns.choice[turn] = choice

    def learn_by(rule: Any, side: Any, turns: Any) -> None:
        notes = side.scratch
        for turn in range(len(turns.table)):
            table, reward = turns.table[turn], turns.reward[turn]
            cue, choice = np.int64(turns.cue[turn]), np.int64(turns.choice[turn])
            if settles and (reward == 1) & (notes.settled[table, cue] == choice):
                continue
            learn(rule, side.unwatched[table], cue, choice, reward)
            notes.changed[table] = True
            if settles:
                is_sure = settled(rule, side.unwatched[table], cue, choice)
                notes.settled[table, cue] = choice if is_sure else UNSETTLED

    return choose_by, learn_by


def shortcuts_for(kinds: tuple[type[Rule], ...]) -> dict[Callable[..., Any], Callable[..., Any]]:
    """Each plain function's shortcut, in a model with one or two kinds of rule.

    All sides have one type, so that a stage can loop over them. Each holds the values of every
    kind of rule, and its `kind` says which is its own.
    """
    choose_by_first, learn_by_first = loops_of(kinds[0])
    choose_by_last, learn_by_last = loops_of(kinds[-1])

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

    return {
        plain.choose_all: choose_by_one if len(kinds) == 1 else choose_by_either,
        plain.learn_all: learn_by_one if len(kinds) == 1 else learn_by_either,
        highest: highest_by_loop,
        plain.reset_table: reset_table,
        plain.reset_urn: reset_urn,
        extinction.forget_all: forget_all,
    }


def reset_table(side: Any, table: int) -> None:
    for cue in range(side.blank.shape[1]):
        reset_layers(side, table, cue, len(side.blank))


def reset_urn(side: Any, table: int, cue: int) -> None:
    reset_layers(side, table, cue, side.urn_layers)


def reset_layers(side: Any, table: int, cue: int, n_layers: int) -> None:
    for layer in range(n_layers):
        for option in range(side.blank.shape[2]):
            side.unwatched[table, layer, cue, option] = side.blank[layer, cue, option]
    # Only a rule that settles promises to leave the other urns alone when it learns.
    side.scratch.settled[table, cue] = BLANK if side.settles else UNSETTLED
    side.scratch.changed[table] = True


def forget_all(model: Any) -> None:
    """It makes lists where an `if` would be simpler, which gains the paper's model a tenth: the
    processor can't guess these branches."""
    senders, receivers = model.sender_side.scratch, model.receiver_side.scratch
    agents, n_agents = senders.todo, 0
    for agent in range(model.n_agents):
        changed = receivers.changed[agent]
        for slot in range(model.n_slots):
            changed |= senders.changed[agent * model.n_slots + slot]
        agents[np.uint32(n_agents)] = agent
        n_agents += changed
    urns, n_urns, n_cues = receivers.todo, 0, receivers.settled.shape[1]
    for agent in agents[:n_agents]:
        for cue in range(n_cues):
            urns[np.uint32(n_urns)] = agent * n_cues + cue
            n_urns += not ((receivers.settled[agent, cue] == BLANK) | can_send(model, agent, cue))
    for urn in urns[:n_urns]:
        agent, cue = divmod(urn, np.uint32(n_cues))
        reset_urn(model.receiver_side, agent, cue)
    senders.changed.fill(False)
    receivers.changed.fill(False)
