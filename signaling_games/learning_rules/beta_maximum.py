"""The chance that each of several Beta draws is the largest, for many urns at once."""

import numpy as np
from scipy.special import betainc, expit

from signaling_games.learning_rules.urns import shares

POINTS = 32


def chance_of_largest(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For Beta(a, b) draws with a and b of 1 or more: [..., option] -> [..., option]."""
    centre, spread = np.log(a / b), 4 * np.sqrt(1 / a + 1 / b)
    low, high = centre - spread - 4 / a, centre + spread + 4 / b
    start = low.max(axis=-1, keepdims=True)
    reach = high.max(axis=-1, keepdims=True) - start
    fine = (high - low).min(axis=-1, keepdims=True)
    x = expit(start + fine * np.expm1(np.log1p(reach / fine) * np.linspace(0, 1, POINTS)))
    below = np.log(np.maximum(betainc(a[..., None], b[..., None], x[..., None, :]), 1e-300))
    all_below = below.sum(axis=-2, keepdims=True)
    weight = np.diff(np.exp(all_below)) / np.maximum(np.diff(all_below), 1e-300)
    return shares(np.maximum((np.diff(below) * weight).sum(axis=-1), 0))
