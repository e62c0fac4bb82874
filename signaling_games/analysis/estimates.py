"""Estimates with 95% intervals, where the independent unit is the run."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

LEVEL = 0.95


class Estimate(NamedTuple):
    """A value and its 95% interval, whose ends are NaN if there are too few runs for one."""

    value: float
    low: float
    high: float
    runs: int

    @property
    def has_interval(self) -> bool:
        return not math.isnan(self.low + self.high)

    def __str__(self) -> str:
        interval = f" ({self.low:.3g} to {self.high:.3g})" if self.has_interval else ""
        return f"{self.value:.3g}{interval}"


def around(value: float, error: float, runs: int) -> Estimate:
    """Student's interval, from a standard error that was estimated from this many runs."""
    half = float(stats.t.ppf((1 + LEVEL) / 2, runs - 1) * error) if runs > 1 else math.nan
    return Estimate(float(value), float(value - half), float(value + half), runs)


def mean_of(values: ArrayLike) -> Estimate:
    """The mean of one number a run, with Student's interval. A run with NaN is left out."""
    known = np.asarray(values, float)
    known = known[~np.isnan(known)]
    if len(known) < 2:
        return around(known[0] if len(known) else math.nan, math.nan, len(known))
    return around(known.mean(), known.std(ddof=1) / math.sqrt(len(known)), len(known))


def share_of(outcomes: ArrayLike) -> Estimate:
    """The share of runs in which something happened, with Wilson's interval."""
    happened = np.asarray(outcomes, bool)
    if not len(happened):
        return mean_of([])
    test = stats.binomtest(int(happened.sum()), len(happened))
    low, high = test.proportion_ci(LEVEL, "wilson")
    return Estimate(float(happened.mean()), float(low), float(high), len(happened))
