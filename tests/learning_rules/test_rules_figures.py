"""Quick seeded versions of the known figures, within the sampling error; and the docs' table."""

from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binomtest

from benchmarks.rule_tables import (
    SURE_RULES,
    UCB_RULES,
    pairs,
    parameters,
    plays_until_perfect,
    signals,
    signals_by_habit,
    success,
)
from signaling_games import RULES

DOC = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


def assert_mean(values, figure, rounding=0.0):
    """Within 3.3 standard errors, which a true figure misses once in a thousand."""
    error = np.std(values, ddof=1) / np.sqrt(len(values))
    assert abs(np.mean(values) - figure) <= 3.3 * error + rounding


def assert_share(outcomes, figure):
    assert binomtest(int(np.sum(outcomes)), len(outcomes), figure).pvalue > 0.001


@pytest.mark.parametrize(("plays", "figure"), [(100, 0.806), (300, 0.896)])
def test_two_states(plays, figure):
    assert_mean(success(300, plays), figure)


@pytest.mark.parametrize(("n_states", "figure"), [(3, 0.096), (4, 0.219), (8, 0.594)])
def test_barretts_failures(n_states, figure):
    assert_share(success(40, 10**6, n_states=n_states) < 1 - 1 / (2 * n_states), figure)


def test_barretts_two_senders():
    models = pairs(25, 10**6, n_states=4, n_messages=2, n_slots=2, team=True)
    assert_share([model.measures()["cumulative_success"] > 0.8 for model in models], 0.73)


@pytest.mark.parametrize(("weight", "figure"), [(10, 0.99), (1, 0.51), (0.1, 0.11), (0.01, 0.02)])
def test_unequal_states_pool(weight, figure):
    assert_share(success(60, 10**5, state_probs=[0.9, 0.1], initial_weight=weight) < 0.95, figure)


@pytest.mark.parametrize("n", [3, 8])
def test_eight_rooks_takes_n_times_n_minus_one_plays(n):
    assert_mean(plays_until_perfect(150, n), n * (n - 1))


@pytest.mark.parametrize("rule", SURE_RULES)
def test_rules_that_always_signal(rule):
    """A UCB rule's policy at one moment may be a trial, so its habits are read instead."""
    verdict = signals_by_habit if rule in UCB_RULES else signals
    for n_states in range(2, 9):
        assert all(map(verdict, pairs(4, 10**4, rule=rule, n_states=n_states)))


@pytest.mark.parametrize(("n_states", "figure"), [(2, 0.97), (3, 0.97), (8, 0.89)])
def test_arp(n_states, figure):
    assert_mean(success(40, 10**5, rule="arp", n_states=n_states), figure, rounding=0.005)


def test_the_docs_list_every_rule_and_its_declared_parameters():
    assert "\n".join(parameters()) in DOC, "run: python benchmarks/rule_tables.py parameters"
    for name in RULES:
        assert DOC.count(f"\n| `{name}` |") >= 2  # its formula and its measured row
