"""How long runs take to converge, when some of them end before they do.

Such a run is *censored*: its time is only known to be longer than it ran. Counting it at its last
round, or leaving it out, would both make the time look shorter than it is.
"""

import math
import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from signaling_games.analysis.estimates import LEVEL, Estimate
from signaling_games.analysis.sweep_tables import run_ends, varied_parameters

TAIL = (1 - LEVEL) / 2  # the chance that is left on each side of an interval


def convergence_curve(times: ArrayLike, converged: ArrayLike | None = None) -> pd.DataFrame:
    """Kaplan and Meier's estimate of the `share` of runs that have converged by each `time`, with
    its 95% interval from `low` to `high`.

    `times` has each run's end, and `converged` says whether it had converged there. Without
    `converged`, a time of infinity stands for a run that never did.
    """
    times = np.asarray(times, float)
    converged = np.isfinite(times) if converged is None else np.asarray(converged, bool)
    if times.ndim != 1 or times.shape != converged.shape or not len(times) or np.isnan(times).any():
        raise ValueError("expected a time for each of some runs, and whether each had converged")
    times = np.minimum(times, np.finfo(float).max)  # scipy takes no infinity
    curve = stats.ecdf(stats.CensoredData.right_censored(times, ~converged)).cdf
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        low, high = curve.confidence_interval(LEVEL, method="log-log")
    table = pd.DataFrame(
        {
            "time": curve.quantiles,
            "share": curve.probabilities,
            "low": low.probabilities,
            "high": high.probabilities,
        }
    )
    # Scipy has no interval for a share of 1. This is the binomial one.
    lowest = TAIL ** (1 / max(1, converged.sum()))
    table.loc[table["share"] == 1, ["low", "high"]] = lowest, 1
    return table[table["time"].isin(times[converged])].reset_index(drop=True)


def median_time(times: ArrayLike, converged: ArrayLike | None = None) -> Estimate:
    """The time by which half of all the runs had converged, with its 95% interval (Brookmeyer and
    Crowley's). What the runs were too short or too few to show is infinity."""
    curve = convergence_curve(times, converged)

    def first_time_at_half(column: str) -> float:
        return float(min(curve["time"][curve[column] >= 0.5 - 1e-9], default=math.inf))

    runs, longest = np.size(times), float(np.max(np.asarray(times, float)))
    too_few = 0.5**runs > TAIL  # by chance, all of them may have been slower than the median
    earliest = 0.0 if too_few else min(first_time_at_half("high"), longest)
    return Estimate(first_time_at_half("share"), earliest, first_time_at_half("low"), runs)


def convergence_times(table: pd.DataFrame) -> pd.DataFrame:
    """From a sweep with `until`, a row for each combination of parameters: its `runs`, the share
    that `converged`, and the `median` round of convergence with its interval, `low` to `high`."""
    if "converged" not in table:
        raise ValueError("the table has no column converged; give the sweep an until")
    varied = varied_parameters(table)
    ends = run_ends(table)
    rows = []
    for values, runs in ends.groupby(varied, sort=False, dropna=False) if varied else [((), ends)]:
        median, low, high, count = median_time(runs["round"], runs["converged"])
        found = {"converged": runs["converged"].mean(), "median": median, "low": low, "high": high}
        rows.append(dict(zip(varied, values, strict=True)) | {"runs": count} | found)
    return pd.DataFrame(rows)
