"""Estimates with 95% intervals, where the independent unit is the run."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

LEVEL = 0.95

# What a quantity can be at all. An interval that is cut off there covers the truth just as often.
Bounds = tuple[float, float]
ANY, AMOUNT, SHARE, SIGNED_SHARE = (-math.inf, math.inf), (0, math.inf), (0, 1), (-1, 1)
CORRELATION = SIGNED_SHARE
SHARES = {"success", "cumulative_success", "expected_success", "recent_success", "converted"}
SHARES |= {
    "worst_state_success",
    "unseen_success",
    "deeper_success",
    "deception",
    "common_interest",
}
AMOUNTS = {"regret", "information", "messages_in_use", "lexicon_size", "innovation", "round"}
AMOUNTS |= {"learners", "conventions", "regions", "largest_region", "second_agents"}
AMOUNTS |= {"sender_gain", "receiver_gain", "act_information"}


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
        if math.isnan(self.value):
            return "no estimate"
        interval = f" ({self.low:.3g} to {self.high:.3g})" if self.has_interval else ""
        return f"{self.value:.3g}{interval}"


def around(value: float, error: float, runs: int, bounds: Bounds = ANY) -> Estimate:
    """Student's interval, from a standard error that was estimated from this many runs."""
    half = float(stats.t.ppf((1 + LEVEL) / 2, runs - 1) * error) if runs > 1 else math.nan
    value, low, high = np.clip([value, value - half, value + half], *bounds).tolist()
    return Estimate(value, low, high, runs)


def mean_of(values: ArrayLike, bounds: Bounds = ANY) -> Estimate:
    """The mean of one number a run, with Student's interval. A run with NaN is left out."""
    known = np.asarray(values, float)
    known = known[~np.isnan(known)]
    if ((known < bounds[0] - 1e-9) | (known > bounds[1] + 1e-9)).any():
        raise ValueError(f"the values must be from {bounds[0]:g} to {bounds[1]:g}")
    if len(known) < 2:
        return around(known[0] if len(known) else math.nan, math.nan, len(known))
    return around(known.mean(), known.std(ddof=1) / math.sqrt(len(known)), len(known), bounds)


def share_of(outcomes: ArrayLike) -> Estimate:
    """The share of runs in which something happened, with Wilson's interval. A run with NaN is
    left out."""
    known = np.asarray(outcomes, float)
    happened = known[~np.isnan(known)].astype(bool)
    if not len(happened):
        return mean_of([])
    test = stats.binomtest(int(happened.sum()), len(happened))
    low, high = test.proportion_ci(LEVEL, "wilson")
    return Estimate(float(happened.mean()), float(low), float(high), len(happened))


def pooled(
    statistic: Callable[[pd.DataFrame], float], table: pd.DataFrame, bounds: Bounds = ANY
) -> Estimate:
    """A statistic of the rows of several runs, with the jackknife's interval: each value of the
    column `run` is left out in turn."""
    runs = table["run"].unique()
    if len(runs) < 2:
        return around(statistic(table) if len(runs) else math.nan, math.nan, len(runs))
    without = [statistic(table[table["run"] != run]) for run in runs]
    error = math.sqrt((len(runs) - 1) * np.var(without))
    return around(statistic(table), error, len(runs), bounds)


def pooled_share(outcomes: ArrayLike, runs: ArrayLike) -> Estimate:
    """The share of events with an outcome (1, 0, a half for a tie, or NaN to leave it out), where
    the events of one run may resemble each other.

    The interval is Clopper and Pearson's for the number of independent events that would give the
    jackknife's variance, and at most the true number (the method of Korn and Graubard).
    """
    table = pd.DataFrame({"outcome": np.asarray(outcomes, float), "run": np.asarray(runs)}).dropna()
    rough = pooled(lambda rows: rows["outcome"].mean(), table)
    if not rough.has_interval:
        return rough
    share, half = rough.value, rough.high - rough.value
    worth = (
        share * (1 - share) * (stats.norm.ppf((1 + LEVEL) / 2) / half) ** 2 if half else math.inf
    )
    hits, misses = min(worth, len(table)) * np.array([share, 1 - share])
    low = stats.beta.ppf((1 - LEVEL) / 2, hits, misses + 1) if hits else 0
    high = stats.beta.ppf((1 + LEVEL) / 2, hits + 1, misses) if misses else 1
    return Estimate(share, float(low), float(high), rough.runs)


def bounds_of(measure: str) -> Bounds:
    """What a measure can be, if it is one of the built-in ones."""
    if measure in SHARES:
        return SHARE
    return AMOUNT if measure in AMOUNTS else ANY
