"""Small operations on an urn: a row of weights, one for each option.

They are loops because numpy's `sum` rounds differently in Python and in compiled code.
"""

import numpy as np
from numpy.random import Generator


def total(urn: np.ndarray) -> float:
    """The number of balls in the urn."""
    balls = 0.0
    for option in range(len(urn)):
        balls += urn[option]
    return balls


def kinds(urn: np.ndarray) -> int:
    """The number of options that the urn holds balls of."""
    held = 0
    for option in range(len(urn)):
        held += 1 if urn[option] > 0 else 0
    return held


def uniform(rng: Generator) -> float:
    """A number from 0 up to 1: `rng.random()`, in a form that the fast path makes cheaper."""
    return rng.random()


def any_of(n_options: int, rng: Generator) -> int:
    """One of the options, each equally likely."""
    return int(uniform(rng) * n_options)


def draw(urn: np.ndarray, rng: Generator) -> int:
    """An option, with a chance proportional to its weight.

    An empty urn draws uniformly. An urn with one kind of ball takes no random number.
    """
    held, balls = 0, 0.0
    for option in range(len(urn)):
        weight = urn[option]
        held += 1 if weight > 0 else 0
        balls += weight
    if held == 0:
        return any_of(len(urn), rng)
    ball = uniform(rng) * balls if held > 1 else 0.0
    choice, passed = 0, 0.0
    for option in range(len(urn) - 1):
        passed += urn[option]
        if passed <= ball:
            choice += 1
    return choice


def rescale(urn: np.ndarray, size: float) -> None:
    """Scale the urn to hold `size` balls. An empty urn stays empty."""
    balls = total(urn)
    if balls > 0:
        for option in range(len(urn)):
            urn[option] = urn[option] / balls * size


def shares(urns: np.ndarray) -> np.ndarray:
    """The chances that `draw` gives, for any array of urns [..., option]. Not for compiled code."""
    balls = np.einsum("...o->...", urns)[..., None]
    return np.divide(urns, balls, out=np.full(urns.shape, 1 / urns.shape[-1]), where=balls > 0)
