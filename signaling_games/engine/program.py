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
# A pair has just one play a round. With these arrays' shapes compiled in, its loops go away.
PAIRS_ARRAYS = (
    *("plays.state", "plays.heard"),
    *("sender_turns.table", "sender_turns.of_play", "receiver_turns.table"),
)


def constants_of(stand_in: Any) -> Constants:
    """Expressions over a model's stand-in, each with the value that it is to be compiled for."""
    tables = tuple(side.blank.shape for side in stand_in.tables)
    constants = []
    for path in ALWAYS_CONSTANT + (PAPERS_CONSTANTS if tables == PAPERS_GAME else ()):
        try:
            value = attrgetter(path)(stand_in)
        except AttributeError:  # no stage uses it
            continue
        if isinstance(value, np.ndarray):
            path, value = f"{path}.shape[1:]", value.shape[1:]
        constants.append((path, value))
    if hasattr(stand_in, "plays") and len(stand_in.plays.state) == 1:
        constants += [(f"{path}.shape", attrgetter(path)(stand_in).shape) for path in PAIRS_ARRAYS]
    return tuple(constants)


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
