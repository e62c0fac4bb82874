"""The Gittins index of a Beta(a, b) arm: the sure payoff that is just as good as playing it.

The index is the mean plus a bonus. For large counts the bonus is close to a multiple of
sqrt(mean (1 - mean)) / (a + b + 1), so the table holds that multiple.
"""

import math
from functools import lru_cache

import numpy as np

SIZE = 40  # the table covers a and b from 1 to this
SURE_PAYOFFS = np.linspace(0, 1, 501)


def calibrate(discount: float, size: int = SIZE) -> np.ndarray:
    """The indices [a - 1, b - 1], by backward induction against each of the sure payoffs.

    `gain[a - 1, sure]` is what the arm is worth a play beyond that sure payoff, to a player who
    can switch to it at any time. The index is where playing once more stops gaining.
    """
    indices = np.empty((size, size))
    horizon = 2 * size + round(4 / (1 - discount))  # the a + b at which learning is taken to end
    gain = np.maximum(np.arange(1, horizon)[:, None] / horizon - SURE_PAYOFFS, 0)
    for count in range(horizon - 1, 1, -1):
        mean = np.arange(1, count)[:, None] / count
        later = gain[:-1] + mean * (gain[1:] - gain[:-1])
        playing = (1 - discount) * (mean - SURE_PAYOFFS) + discount * later
        for a in range(max(1, count - size), min(count, size + 1)):
            indices[a - 1, count - a - 1] = np.interp(0, -playing[a - 1], SURE_PAYOFFS)
        gain = np.maximum(playing, 0)
    return indices


@lru_cache(maxsize=128)
def bonus_table(discount: float) -> np.ndarray:
    """The table [a - 1, b - 1] that `gittins_index` reads."""
    a, b = np.indices((SIZE, SIZE)) + 1
    mean = a / (a + b)
    table = (calibrate(discount) - mean) * (a + b + 1) / np.sqrt(mean * (1 - mean))
    table.flags.writeable = False
    return table


def gittins_index(table: np.ndarray, a: float, b: float) -> float:
    """The index for any a and b of 1 or more.

    Fractions are interpolated. Past the table, the multiple is that of the same mean at its edge.
    """
    scale = min(1.0, SIZE / max(a, b))
    x, y = max(a * scale - 1, 0.0), max(b * scale - 1, 0.0)
    i, j = min(int(x), SIZE - 2), min(int(y), SIZE - 2)
    near = table[i, j] + (y - j) * (table[i, j + 1] - table[i, j])
    far = table[i + 1, j] + (y - j) * (table[i + 1, j + 1] - table[i + 1, j])
    multiple = near + (x - i) * (far - near)
    return (a + multiple * math.sqrt(a * b) / (a + b + 1)) / (a + b)
