"""The chance that each of several Beta draws is the largest, for many urns at once."""

import numpy as np
from scipy.special import betainc, expit

from signaling_games.learning_rules.urns import shares

STEPS = np.linspace(0, 1, 24)


def chance_of_largest(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For Beta(a, b) draws with a and b of 1 or more: [..., option] -> [..., option].

    The error is about 0.001, and at worst 0.01. The largest draw's distribution is the product of
    the options' own. Its rise over each step of a grid is shared out among the options as their
    log distributions rise. The grid is in log odds, and starts where the largest draw can first
    fall. Only there can a narrow belief matter, so its steps start small and grow.
    """
    centre, spread = np.log(a / b), 2.7 * np.sqrt(1 / a + 1 / b)
    low, high = centre - spread - 2 / a, centre + spread + 2 / b  # where each draw falls
    start = low.max(axis=-1, keepdims=True)
    in_reach = high > start
    contested = in_reach.sum(axis=-1) > 1
    chances = 1.0 * in_reach

    a, b, high, start = a[contested], b[contested], high[contested], start[contested]
    reach = high - start
    fine = np.where(reach > 0, high - low[contested], np.inf).min(axis=1, keepdims=True) / 3
    grid = start + fine * np.expm1(np.log1p(reach.max(axis=1, keepdims=True) / fine) * STEPS)
    urn, option, point = live = np.nonzero(grid[:, None] < high[..., None])
    log_below = np.zeros((*a.shape, len(STEPS)))  # [urn, option, point]
    log_below[live] = np.log(betainc(a[urn, option], b[urn, option], expit(grid)[urn, point]))
    log_all_below = log_below.sum(axis=1)
    rise = np.diff(np.exp(log_all_below)) / np.maximum(np.diff(log_all_below), 1e-300)
    chances[contested] = shares(np.einsum("uop,up->uo", np.diff(log_below), rise))
    return chances
