"""Look at a model in the middle of a run, without changing what it does next."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from signaling_games.model.base import SignalingModel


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
