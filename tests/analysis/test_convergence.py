"""Time to convergence, when some runs end first."""

import math

import numpy as np
import pandas as pd
import pytest

from signaling_games.analysis.convergence import convergence_curve, convergence_times, median_time


def test_the_curve_is_kaplan_and_meiers():
    curve = convergence_curve([1, 2, 3, 4, 5], [True, False, True, True, False])
    assert curve["time"].tolist() == [1, 3, 4]
    assert curve["share"].tolist() == pytest.approx([1 / 5, 1 - 4 / 5 * 2 / 3, 1 - 4 / 5 / 3])


def test_runs_that_never_converged_count_neither_at_the_cap_nor_not_at_all():
    times, converged = [10, 20, 30, 40, 100, 100, 100], [True] * 4 + [False] * 3
    assert median_time(times, converged).value == 40  # without them it would be 25
    assert median_time([10, 20, 30, 40, *[math.inf] * 3]).value == 40
    assert median_time([*times[1:], 100], [*converged[1:], False]).value == math.inf


def test_what_the_runs_cannot_show_is_open():
    assert median_time([50] * 20, [False] * 20) == (math.inf, 50, math.inf, 20)
    assert median_time([1, 2, 3]) == (2, 0, math.inf, 3)
    assert median_time([7] * 6) == (7, 7, 7, 6)


@pytest.mark.slow
def test_the_interval_covers_the_true_median():
    rng, covered = np.random.default_rng(0), []
    for _ in range(400):
        times, ends = rng.exponential(1, 40), rng.uniform(0, 4, 40)
        found = median_time(np.minimum(times, ends), times <= ends)
        covered.append(found.low <= math.log(2) <= found.high)
    assert np.mean(covered) == pytest.approx(0.95, abs=3.3 * math.sqrt(0.95 * 0.05 / 400))


def test_a_sweeps_table_gives_a_row_for_each_combination():
    table = pd.DataFrame(
        {
            "n_states": [2] * 4 + [3] * 3,
            "rule": "ucb",
            "run": [0, 0, 1, 2, 0, 1, 2],
            "round": [5, 10, 20, 90, 30, 90, 90],
            "final": [False] + [True] * 6,
            "converged": [False, True, True, False, True, False, False],
        }
    )
    times = convergence_times(table)
    assert times[["n_states", "runs", "median"]].to_numpy().tolist() == [[2, 3, 20], [3, 3, np.inf]]
    assert times["converged"].tolist() == pytest.approx([2 / 3, 1 / 3])
    with pytest.raises(ValueError, match="until"):
        convergence_times(table.drop(columns="converged"))
