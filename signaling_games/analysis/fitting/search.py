"""Find the top of a log-likelihood over the unit cube, and how far it stays near the top.

Nothing here takes derivatives, since a rule that picks the highest index has a likelihood in steps.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np
from scipy.optimize import minimize
from scipy.stats import chi2, qmc

Point = tuple[float, ...]
Height = Callable[[Point], float]

GRAIN = 4096  # positions are multiples of one over this, so that searches meet the same points
EDGE = math.sqrt(chi2.ppf(0.95, 1) / 2)  # the root of the fall at the end of a 95% interval
FIRST_STRIDE = 1 / 32
FINE, ROUGH = 0.02, 0.1  # in log-likelihood: when a search is close enough


def on_grid(point: Iterable[float]) -> Point:
    return tuple(round(min(max(position, 0.0), 1.0) * GRAIN) / GRAIN for position in point)


@cache
def spread_points(n_points: int, n_free: int) -> np.ndarray:
    """[point, axis]: positions that are spread evenly over the cube."""
    return qmc.Halton(n_free, scramble=False).random(n_points) if n_free else np.zeros((0, 0))


def climb(height: Height, start: Point, stride: float, tolerance: float) -> Point:
    """The top near a point, by Nelder and Mead's simplex. Outside the cube it slopes down."""
    if not start:
        return start

    def depth(point: np.ndarray) -> float:
        positions = point.tolist()
        outside = sum(max(-position, position - 1, 0) for position in positions)
        return outside - height(on_grid(positions))

    inward = np.where(np.array(start) > 0.5, -stride, stride)
    options = {
        "initial_simplex": np.vstack([start, start + np.diag(inward)]),
        "fatol": tolerance,
        "xatol": stride / 2,
        "maxfev": 100 * len(start),
    }
    return on_grid(minimize(depth, start, method="Nelder-Mead", options=options).x.tolist())


def summit(
    height: Height, starts: Sequence[Point], radii: Sequence[float], tolerance: float
) -> Point:
    """The top, from the best of the starts.

    A simplex can stall on a ridge or a step, so at each radius it looks around and sets out again.
    """
    top = climb(height, max(starts, key=height), 1 / 8, tolerance)
    for radius in radii:
        around = top + radius * (2 * spread_points(12, len(top)) - 1)
        top = climb(height, max([top, *map(on_grid, around)], key=height), radius / 4, tolerance)
    return top


def interval_end(fall_at: Callable[[float], float], start: float, end: float) -> float:
    """Going from `start` toward `end`: where a profile falls out of the 95% interval.

    The root of the fall is nearly a straight line, which makes for good guesses.
    """
    inside, inside_root = 0.0, math.sqrt(max(fall_at(start), 0))  # distances from the start
    outside, outside_root = math.inf, math.inf
    room, sign = abs(end - start), math.copysign(1, end - start)
    distance = min(FIRST_STRIDE, room)
    while inside < room and outside - inside > 1 / GRAIN:
        position = end if distance == room else start + sign * distance
        root = math.sqrt(max(fall_at(position), 0))
        if abs(root - EDGE) < 0.04:
            return position
        if root < EDGE:
            inside, inside_root = distance, root
        else:
            outside, outside_root = distance, root
        if math.isinf(outside):
            distance = min(distance * min(max(EDGE / (root + 1e-9), 1.5), 4), room)
        else:
            share = (EDGE - inside_root) / (outside_root - inside_root)
            distance = inside + (outside - inside) * min(max(share, 0.1), 0.9)
    return end if inside == room else start + sign * inside


def profile_end(height: Height, peak: float, start: Point, axis: int, end: float) -> float:
    """One end of a position's interval, with the other positions at their best all the way."""
    found = {start[axis]: start[:axis] + start[axis + 1 :]}

    def fall_at(position: float) -> float:
        def height_there(others: Point) -> float:
            return height(on_grid((*others[:axis], position, *others[axis:])))

        if position not in found:
            nearest = min(found, key=lambda known: abs(known - position))
            found[position] = climb(height_there, found[nearest], 1 / 16, ROUGH)
        return peak - height_there(found[position])

    return interval_end(fall_at, start[axis], end)
