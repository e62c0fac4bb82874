"""What compiled code calls in place of the functions in `agents/side.py`.

Each gives the same result, and keeps notes by which it skips work that would change nothing. Its
`side` is a stand-in, which has the `Scratch` arrays beside the tables.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from signaling_games.agents import extinction
from signaling_games.agents import side as plain
from signaling_games.agents.extinction import may_forget
from signaling_games.engine import quick_extinction
from signaling_games.engine.records import Kind
from signaling_games.engine.rule_calls import (
    BLANK,
    UNSETTLED,
    loops_by_side,
    loops_by_table,
    turns_of,
    turns_of_block,
)

BAD_INDEX = "a stage has left a state, a cue, a message or a choice that the game does not have"


class Scratch(NamedTuple):
    """The fast path's notes on one side. They can be dropped at any time."""

    settled: np.ndarray  # [table, cue]: the urn's settled choice, UNSETTLED or BLANK
    changed: np.ndarray  # [table]: whether it has learned anything since extinction last looked
    todo: np.ndarray  # room to list turns or agents
    flags: np.ndarray  # room for a yes or a no on each table
    touched: np.ndarray  # [1]: whether code has asked for the side's `memory`

    @classmethod
    def new(cls, shape: tuple[int, ...], n_turns: int) -> "Scratch":
        n_tables, n_cues, _ = shape
        settled = np.full((n_tables, n_cues), UNSETTLED, np.int32)
        todo = np.zeros(max(n_turns, n_tables), np.uint32)
        flags = np.zeros(n_tables, np.uint32)  # quicker than bytes
        return cls(settled, np.ones(n_tables, bool), todo, flags, np.zeros(1, bool))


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


def shortcuts_for(
    kinds: tuple[Kind, ...], differ: bool, in_blocks: bool
) -> dict[Any, Callable[..., Any]]:
    """Each plain function's shortcut, for these kinds of rule. `differ` is whether agents do."""
    choose_all, learn_all = loops_by_table(kinds) if differ else loops_by_side(kinds)
    return {
        plain.choose_all: choose_all,
        plain.learn_all: learn_all,
        highest: highest_by_loop,
        turns_of: turns_of_block if in_blocks else turns_of,
        may_forget: may_forget if differ else all_may_forget,
        start_of: own_start_of if differ else start_of,
        plain.reset_table: reset_table,
        plain.reset_urn: reset_urn,
        extinction.forget_all: quick_extinction.forget_all,
    }


def all_may_forget(model: Any, agent: int) -> bool:
    """Where all are alike, `model.forgets` has said it."""
    return True


def start_of(side: Any, table: int) -> tuple[np.ndarray, int, bool]:
    """Of a table's rule: a newborn's table, the layers of an urn, and whether urns settle."""
    return side.blank, side.urn_layers, side.settles


def own_start_of(side: Any, table: int) -> tuple[np.ndarray, int, bool]:
    index = side.rule_index[table]
    return side.blanks[index], side.mix.urn_layers[index], side.mix.settles[index]


def reset_table(side: Any, table: int) -> None:
    blank, _, settles = start_of(side, table)
    for cue in range(blank.shape[1]):
        reset_layers(side, table, cue, blank, len(blank), settles)


def reset_urn(side: Any, table: int, cue: int) -> None:
    blank, urn_layers, settles = start_of(side, table)
    reset_layers(side, table, cue, blank, urn_layers, settles)


def reset_layers(
    side: Any, table: int, cue: int, blank: np.ndarray, n_layers: int, settles: bool
) -> None:
    for layer in range(n_layers):
        for option in range(blank.shape[2]):
            side.unwatched[table, layer, cue, option] = blank[layer, cue, option]
    # Only a rule that settles promises to leave the other urns alone when it learns.
    side.scratch.settled[table, cue] = BLANK if settles else UNSETTLED
    side.scratch.changed[table] = True
