"""From a list of stages to one function that plays rounds."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from types import FunctionType
from typing import Any

import numpy as np

from signaling_games.engine.shortcuts import after_users_stage, before_users_stage
from signaling_games.fingerprint import is_ours

Constants = tuple[tuple[str, Any], ...]

# Sizes that are compiled in, so that the loops over them are unrolled. Of an array, it is the
# lengths of its rows. Only the paper's game has its tables among them: other sizes share a kernel.
ALWAYS_CONSTANT = ("game.n_slots", "n_slots")
PAPERS_GAME = (1, 3, 10), (1, 9, 3)  # a sender's table and a receiver's
PAPERS_CONSTANTS = (
    *("plays.heard", "sender_turns.of_play", "receiver_side.settles"),
    *(
        f"{side}.{part}"
        for side in ("sender_side", "receiver_side")
        for part in ("unwatched", "blank", "blanks", "scratch.settled", "urn_layers")
    ),
)
# A pair has just one play a round. With these shapes compiled in, its loops go away.
PAIRS_CONSTANTS = (
    *("plays.state.shape", "plays.heard.shape", "receiver_turns.table.shape"),
    *("sender_turns.table.shape", "sender_turns.of_play.shape"),
)


def constants_of(stand_in: Any) -> Constants:
    """Expressions over a model's stand-in, each with the value that it is to be compiled for."""
    tables = tuple(side.blank.shape for side in stand_in.tables)
    paths = ALWAYS_CONSTANT + (PAPERS_CONSTANTS if tables == PAPERS_GAME else ())
    if found_at(stand_in, "plays.state.shape") == (1,):
        paths += PAIRS_CONSTANTS
    constants = []
    for path in paths:
        value = found_at(stand_in, path)
        if isinstance(value, np.ndarray):
            path, value = f"{path}.shape[1:]", value.shape[1:]
        if value is not None:
            constants.append((path, value))
    return tuple(constants)


def found_at(stand_in: Any, path: str) -> Any:
    """A part of a stand-in, or None if no stage uses it."""
    try:
        return attrgetter(path)(stand_in)
    except AttributeError:
        return None


def with_checks(stages: Sequence[Any]) -> list[Any]:
    """The functions of a round: the stages, and what goes around each of a user's."""
    calls = []
    for stage in stages:
        calls += [stage] if is_ours(stage) else [before_users_stage, stage, after_users_stage]
    return calls


def round_loop(
    calls: Sequence[FunctionType], constants: Constants, is_society: bool
) -> Callable[..., None]:
    """A function of `(rounds, start, stop, model)` that makes `calls[start:stop]` in each round.

    Only a society plays parts of rounds, so any other model makes all the calls without asking.

    It is written out as source, since compiled code can't loop over functions at full speed. None
    of its text comes from a user.
    """
    lines = ["def play(arguments):", "    rounds, start, stop, model = arguments"]
    for expression, value in constants:
        lines += [
            f"    if model.{expression} != {value}:",
            "        raise ValueError('other sizes')",
        ]
    lines += ["    for _ in range(rounds):"]
    for place in range(len(calls)):
        condition = f"if start <= {place} < stop: " if is_society else ""
        lines += [f"        {condition}call_{place}(model)"]
    scope: dict[str, Any] = {f"call_{place}": call for place, call in enumerate(calls)}
    scope["__name__"] = __name__
    exec("\n".join(lines), scope)
    return scope["play"]
