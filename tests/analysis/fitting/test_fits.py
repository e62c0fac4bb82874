"""The most likely values, their intervals, and the comparison of rules."""

from dataclasses import dataclass
from math import log

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.optimize import brentq
from scipy.stats import ttest_1samp

from signaling_games import RULES, Rule, fit_rules, most_like, parameter
from signaling_games.analysis.fitting.candidates import candidates_for
from signaling_games.analysis.fitting.comparison import compare
from signaling_games.analysis.fitting.search import profile_end, summit
from signaling_games.learning_rules import Forgetting
from tests.analysis.fitting.helpers import log_likelihood, played, society, table

FALL = 3.841459 / 2
PLAIN = ["herrnstein", "thompson", "fixed"]  # with nothing to compile


@dataclass(frozen=True)
class Biased(Rule):
    bias: float = parameter(0.5, "The chance of option 0.", 0, 1)

    def start(self, memory):
        memory[0] = self.bias, 1 - self.bias

    def learn(self, memory, cue, choice, reward):
        pass


def coin_tosses(heads, tosses=20):
    """Each player sends message 0 so many times, to an agent."""
    rows = [
        (toss, player, "agent", 0, int(toss >= count), 0)
        for player, count in enumerate(heads)
        for toss in range(tosses)
    ]
    return table(*rows).assign(sender_by="person", receiver_by="agent")


def binomial(heads, tosses, chance):
    return heads * log(chance) + (tosses - heads) * log(1 - chance)


def binomial_interval(heads, tosses):
    def beyond(chance):
        return binomial(heads, tosses, heads / tosses) - binomial(heads, tosses, chance) - FALL

    return np.array([brentq(beyond, heads / tosses, end) for end in (1e-9, 1 - 1e-9)])


@pytest.mark.slow
def test_a_users_rule_against_the_binomial_formulas():
    heads = [20, 16, 15, 10, 9]
    fit = fit_rules(coin_tosses(heads), Biased, lapse=0).iloc[0]
    assert fit["rule"] == "Biased"
    assert fit["parameters"] == approx({"bias": 0.7}, abs=0.01)
    assert fit["log_likelihood"] == approx(binomial(70, 100, 0.7), abs=0.02)
    assert fit["bic"] == approx(log(100) - 2 * fit["log_likelihood"])
    assert fit["intervals"]["bias"] == approx(binomial_interval(70, 100), abs=0.005)
    held_out = sum(binomial(own, 20, (70 - own) / 80) for own in heads)
    assert fit["held_out"] == approx(held_out, abs=0.8)
    assert held_out < fit["log_likelihood"] - 4


def test_the_lapse_rate_against_the_binomial_formulas():
    heads = [20, 19, 18, 14, 14]
    fit = fit_rules(coin_tosses(heads), Biased(bias=1)).iloc[0]
    assert (fit["lapse"], fit["n_parameters"], fit["intervals"]) == (approx(0.3, abs=1e-4), 1, {})
    assert fit["lapse_interval"] == approx(2 * binomial_interval(15, 100), abs=0.01)
    held_out = sum(binomial(own, 20, (85 - own) / 80) for own in heads)
    assert fit["held_out"] == approx(held_out, abs=1e-3)


def test_an_interval_follows_a_ridge():
    centre, covariance = np.array([0.4, 0.6]), 0.05**2 * np.array([[1, 0.9], [0.9, 1]])

    def height(point):
        return -(point - centre) @ np.linalg.solve(covariance, point - centre) / 2

    top = summit(height, [(0.9, 0.1)], [1 / 16], 0.02)
    assert height(top) > -0.02
    ends = [profile_end(height, 0, top, 0, end) for end in (0, 1)]
    assert ends == approx([0.4 - 1.96 * 0.05, 0.4 + 1.96 * 0.05], abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("bush_mosteller", {"rate": 0.4, "failure_rate": 0.15}),
        ("epsilon_greedy", {"epsilon": 0.25, "step_size": 0.3, "initial_value": 0.5}),
        ("ucb", {"exploration": 0.7}),
    ],
)
def test_a_class_is_recovered(name, values):
    plays = played(society(name, n_agents=30, **values), 40)
    fits = fit_rules(plays, [*PLAIN, name])
    best = fits.iloc[0]
    assert most_like(fits) == [name] and fits["bic"].is_monotonic_increasing
    assert best["intervals"].keys() == values.keys()
    assert best["log_likelihood"] > log_likelihood(plays, RULES[name](**values)) - 0.5
    again = log_likelihood(plays, RULES[name](**best["parameters"]), best["lapse"])
    assert again == approx(best["log_likelihood"])
    first = next(iter(values))
    assert best["parameters"][first] == approx(values[first], rel=0.2)


@pytest.mark.slow
def test_by_default_all_the_rules_are_fitted():
    fits = fit_rules(played(society("eight_rooks", n_messages=4), 15), intervals=False)
    assert set(fits["rule"]) == set(RULES) and np.isfinite(fits["held_out"]).all()
    assert fits["rule"][0] == "eight_rooks"


def test_no_rule_is_named_for_guessers_or_for_too_few():
    guesses = played(society("roth_erev", learning_rate=0), 30)
    assert most_like(fit_rules(guesses, PLAIN)) == []
    plays = played(society("fixed", n_agents=5), 10)
    assert most_like(fit_rules(plays, PLAIN)) == ["fixed"]
    assert most_like(fit_rules(plays[:-1], PLAIN)) == []
    assert most_like(fit_rules(played(society("fixed", n_agents=4), 50), PLAIN)) == []
    assert most_like(fit_rules(table((1, 0, 0, 0, 0, 0)), PLAIN)) == []


def test_rules_that_are_alike_are_both_named():
    plays = played(society("herrnstein", n_agents=20), 60)
    fits = fit_rules(plays, {"a": "herrnstein", "b": Forgetting(forgetting=1e-6), "c": "fixed"})
    assert {"a", "b"} <= set(most_like(fits))


def test_a_lead_must_be_shared_by_the_players():
    def verdict(leads):
        scores = np.array([np.zeros(10), -leads, np.full(10, -50)])
        p_values = compare(scores, np.full(10, -60), n_choices=800)
        return p_values["p_best"][1], most_like(pd.DataFrame({"rule": [*"abc"], **p_values}))

    shared = np.linspace(0, 4, 10)
    p_value = 2 * ttest_1samp(shared, 1 / 10, alternative="greater").pvalue
    assert verdict(shared) == (approx(p_value), ["a"])
    assert verdict(np.eye(10)[0] * 200)[1] == ["a", "b"]
    assert verdict(np.full(10, 0.01))[1] == ["a", "b"]


@pytest.mark.parametrize(
    ("rule", "held", "free", "expected"),
    [
        ("forgetting", {}, [], {"learning_rate", "forgetting"}),
        (Forgetting, {"forgetting": 0.01}, [], {"learning_rate"}),
        (Forgetting(), {}, [], set()),
        (Forgetting(), {}, ["initial_weight"], {"initial_weight"}),
        ("thompson", {}, ["row_failures"], {"row_failures"}),
    ],
)
def test_which_parameters_are_free(rule, held, free, expected):
    (candidate,) = candidates_for(rule, held, free, 2, np.eye(2))
    assert candidate.scales.keys() == expected


def test_a_switch_can_be_fitted():
    plays = played(society("thompson", row_failures=True), 40)
    fit = fit_rules(plays, "thompson", free="row_failures").iloc[0]
    assert fit["parameters"] == {"row_failures": True, "column_failures": False}
    assert fit["intervals"] == {"row_failures": (True, True)}


@pytest.mark.parametrize(
    ("rules", "keywords", "message"),
    [
        ("roth_erv", {}, "did you mean roth_erev"),
        ([], {}, "at least one rule"),
        ([Forgetting(), Forgetting(forgetting=0.5)], {}, "two rules are named forgetting"),
        ("thompson", {"rate": 0.1}, "unknown keyword 'rate'"),
        ("thompson", {"noise": 0.1}, "unknown keyword 'noise'"),
        ("thompson", {"free": "rate"}, "unknown parameter in free"),
        ("bush_mosteller", {"rate": 2}, "rate must be a number from 0 to 1"),
        ("bush_mosteller", {"rate": 0.5, "free": "rate"}, "can't both"),
        ("thompson", {"lapse": 2}, "lapse must be"),
        ("thompson", {"payoff": [[5, 0], [0, 5]]}, "takes only payoffs from 0 to 1"),
    ],
)
def test_what_cannot_be_honoured_is_refused(rules, keywords, message):
    with pytest.raises(ValueError, match=message):
        fit_rules(coin_tosses([10]), rules, **keywords)


def test_by_default_rules_that_cannot_take_the_rewards_are_left_out_with_a_warning():
    with pytest.warns(UserWarning, match="thompson.* left out"):
        candidates = candidates_for(None, {}, [], 2, np.array([-1, 1]))
    assert [each.name for each in candidates] == ["arp", "epsilon_greedy", "ucb"]
