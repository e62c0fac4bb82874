"""The known figures, within sampling error.

A right rule misses a band on one block of seeds in a thousand. A known figure is itself the outcome
of runs, so its error counts too: that of 1,000 runs, which is Barrett's number.
"""

import numpy as np
import pytest
from scipy.stats import fisher_exact, norm

from benchmarks.rule_tables import (
    SURE_RULES,
    UCB_RULES,
    pairs,
    plays_until_perfect,
    signals,
    signals_by_habit,
    success,
)

FALSE_ALARM = 0.001
THEIR_RUNS = 1000


def mean_agrees(values, figure, rounding=0.0, their_runs=THEIR_RUNS):
    error = np.std(values, ddof=1) * np.sqrt(1 / len(values) + 1 / their_runs)
    return abs(np.mean(values) - figure) <= norm.isf(FALSE_ALARM / 2) * error + rounding


def share_agrees(outcomes, figure):
    ours, theirs = int(np.sum(outcomes)), round(figure * THEIR_RUNS)
    counts = [[ours, len(outcomes) - ours], [theirs, THEIR_RUNS - theirs]]
    return fisher_exact(counts).pvalue > FALSE_ALARM


def failures(runs, n_states, **rule):
    return success(runs, 10**6, n_states=n_states, **rule) < 1 - 1 / (2 * n_states)


def pooling(runs, **rule):
    return success(runs, 10**5, state_probs=[0.9, 0.1], **rule) < 0.95


@pytest.mark.slow
@pytest.mark.parametrize(("plays", "figure"), [(100, 0.806), (300, 0.896)])
def test_two_states(plays, figure):
    assert mean_agrees(success(600, plays), figure)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("n_states", "runs", "figure"), [(3, 500, 0.096), (4, 350, 0.219), (8, 250, 0.594)]
)
def test_barretts_failures(n_states, runs, figure):
    assert share_agrees(failures(runs, n_states), figure)


@pytest.mark.slow
def test_barretts_two_senders():
    models = pairs(250, 10**6, n_states=4, n_messages=2, n_slots=2, team=True)
    assert share_agrees([model.measures()["cumulative_success"] > 0.8 for model in models], 0.73)


@pytest.mark.slow
@pytest.mark.parametrize(("weight", "figure"), [(10, 0.99), (1, 0.51), (0.1, 0.11), (0.01, 0.02)])
def test_unequal_states_pool(weight, figure):
    assert share_agrees(pooling(300, initial_weight=weight), figure)


@pytest.mark.slow
def test_a_wrong_rule_misses_the_figures():
    """With no more runs than the right rule gets."""
    assert not mean_agrees(success(400, 100, learning_rate=2), 0.806)
    assert not share_agrees(pooling(300, learning_rate=2), 0.51)
    assert not share_agrees(failures(100, 3, rule="forget_on_failure"), 0.096)


@pytest.mark.slow
@pytest.mark.parametrize("n", [3, 8])
def test_eight_rooks_takes_n_times_n_minus_one_plays(n):
    assert mean_agrees(plays_until_perfect(300, n), n * (n - 1), their_runs=np.inf)  # it is derived


@pytest.mark.slow
@pytest.mark.parametrize("rule", SURE_RULES)
def test_rules_that_always_signal(rule):
    """A UCB rule's policy at one moment may be a trial, so its habits are read instead."""
    verdict = signals_by_habit if rule in UCB_RULES else signals
    for n_states in range(2, 9):
        assert all(map(verdict, pairs(4, 10**4, rule=rule, n_states=n_states)))


@pytest.mark.slow
@pytest.mark.parametrize(("n_states", "figure"), [(2, 0.97), (3, 0.97), (8, 0.89)])
def test_arp(n_states, figure):
    assert mean_agrees(success(150, 10**5, rule="arp", n_states=n_states), figure, rounding=0.005)
