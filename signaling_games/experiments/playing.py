"""Stop a run on its way and look at the model, without changing what it does next."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from signaling_games.model.base import SignalingModel


def advance_to(model: SignalingModel, stop: int) -> None:
    """Play up to a round, or until the model has ended its own run."""
    model.advance(stop - model.round)
    if not model.running and not has_ended(model):  # a stage ended it in the middle of a step
        rest_of_step = -model.round % model.settings.rounds_per_step
        model.play(min(rest_of_step, stop - model.round), progress=False)


def has_ended(model: SignalingModel) -> bool:
    """Whether the model has ended its own run. As in Mesa, that counts at the end of a step."""
    between_steps = model.plays_in_steps or model.round % model.settings.rounds_per_step == 0
    return between_steps and not model.running


def refuse_part_steps(model: SignalingModel, name: str, *rounds: int) -> None:
    """Refuse an argument that would stop a model within a step of its own."""
    per_step = model.settings.rounds_per_step
    for value in rounds if model.plays_in_steps else ():
        if value % per_step:
            raise ValueError(
                f"{type(model).__name__} has a step of its own, so it plays whole steps, and"
                f" {value:,} in {name} is no multiple of rounds_per_step={per_step:,}"
            )


def refuse_shared_columns(*names: str) -> None:
    """Refuse a user's measure or parameter that would take another's place in a table."""
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(
                f"the table would have two columns named {name}; rename your own measure or"
                " parameter"
            )


@contextmanager
def counted_from(model: SignalingModel, score: np.ndarray | int) -> Iterator[None]:
    """In here, the model's `success` counts from this earlier `score`; 0 is the start."""
    own = model.score_before.copy()
    model.score_before[:] = score
    try:
        yield
    finally:
        model.score_before[:] = own


def measures_from(model: SignalingModel, score: np.ndarray | int) -> dict[str, Any]:
    with counted_from(model, score):
        return model.measures()
