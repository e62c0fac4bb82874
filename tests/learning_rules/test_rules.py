"""Each rule against updates worked out from its formula."""

from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import betainc, betaincinv

from signaling_games import RULES, GrammarModel, LewisModel, NetworkModel
from signaling_games.learning_rules.beta_maximum import chance_of_largest
from signaling_games.learning_rules.gittins_index import SIZE, bonus_table, calibrate, gittins_index

WIN, LOSS = (0, 1, 1.0), (0, 1, 0.0)  # cue, choice, reward
SOFT = {"exclusion": 0.3, "failure_factor": 0.8, "urn_size": 1, "floor": 1e-4}


def taught(name, plays, **parameters):
    """The rule, and its table of 2 cues and 3 options after these plays."""
    rule = RULES[name](**parameters).for_game(2)
    memory = rule.new_memory(2, 3)
    for play in plays:
        rule.learn(memory, *play)
    return rule, memory


def bonus(tries, of, c=2):
    return sqrt(c * log(of) / tries)


# fmt: off
UPDATES = [  # rule, parameters, plays, the urn of cue 0
    ("roth_erev", {}, [WIN, LOSS], [1, 2, 1]),
    ("roth_erev", {"initial_weight": 0.5, "learning_rate": 2}, [(0, 2, 3.0)], [0.5, 0.5, 6.5]),
    ("herrnstein", {}, [WIN, (0, 0, 2.5)], [3.5, 2, 1]),
    ("forgetting", {"forgetting": 0.1}, [WIN, LOSS], [0.81, 1.71, 0.81]),
    ("forgetting", {"forgetting": 0.5}, [WIN] * 400, [1e-100, 2, 1e-100]),
    ("forgetting", {"forgetting": 1, "learning_rate": 3}, [WIN], [0, 3, 0]),
    ("forget_on_failure", {}, [WIN, LOSS], [1, 0.2, 1]),
    ("forget_on_failure", {}, [(0, 1, 0.5)], [1, 0.55 + 0.5, 1]),
    ("bush_mosteller", {}, [WIN, LOSS], [0.3, 0.4, 0.3]),
    ("bush_mosteller", {"rate": 0.8}, [(0, 1, 0.5)], [0.2, 0.6, 0.2]),
    ("bush_mosteller", {"failure_rate": 0.5}, [WIN, LOSS], [0.4, 0.2, 0.4]),
    ("arp", {}, [WIN], [3.097, 3.797, 3.097]),
    ("arp", {"forgetting": 0}, [WIN, LOSS], [3.099, 3.792, 3.099]),
    ("arp", {"forgetting": 0}, [(0, 1, -10.0)], [2, 1e-4, 2]),
    ("eight_rooks", {}, [LOSS], [1, 1, 1]),
    ("eight_rooks", {}, [WIN], [0, 2, 0]),
    ("eight_rooks", {}, [(1, 1, 1.0)], [1, 0, 1]),
    ("eight_rooks", {"exclusion": 0.6}, [(0, 1, 0.5)], [0.7, 1.5, 0.7]),
    ("eight_rooks", SOFT, [WIN], np.array([0.7, 4, 0.7]) / 5.4),
    ("eight_rooks", SOFT, [LOSS], np.array([1, 0.8, 1]) / 2.8),
    ("eight_rooks", SOFT, [(1, 1, 1.0)], np.array([1, 0.7, 1]) / 2.7),
    ("eight_rooks", SOFT | {"exclusion": 1}, [WIN], [1e-4, 1, 1e-4]),
    ("eight_rooks", {"learning_rate": 0}, [WIN, (1, 1, 1.0), (0, 2, 1.0)], [0, 0, 1]),
    ("lateral_inhibition", {}, [WIN], [0.5, 2, 0.5]),
    ("lateral_inhibition", {"punishment": 3}, [LOSS], [1, 0, 1]),
    ("lateral_inhibition", {"urn_size": 6}, [LOSS], [2.4, 1.2, 2.4]),
    ("innovative", {}, [WIN], np.array([0, 1, 0, 19.5]) * 20 / 20.5),
    ("innovative", {}, [LOSS], np.array([0.5, 0, 0.5, 20.5]) * 20 / 21.5),
    ("inventing", {}, [LOSS], [0, 0, 0, 1]),
    ("inventing", {"black_weight": 2}, [WIN, WIN], [0, 3, 0, 2]),
    ("inventing", {}, [(1, 1, 1.0), (1, 1, 1.0)], [0, 1, 0, 1]),
    ("inventing", {"forgetting": 0.5}, [WIN, (0, 2, 1.0)], [0, 1, 2, 1]),
    ("inventing", {"forgetting": 0.95}, [WIN, LOSS, LOSS], [0, 0, 0, 1]),
    ("inventing", {"pruning": 0.5}, [WIN, (0, 2, 1.0)], [0, 1.5, 2, 1]),
    ("inventing", {"pruning": 0.9}, [WIN, LOSS, LOSS, LOSS], [0, 0, 0, 1]),
    ("epsilon_greedy", {"initial_value": 5}, [WIN, LOSS, (0, 1, -4.0)], [5, -1, 5]),
    ("epsilon_greedy", {"step_size": 0.25}, [WIN, LOSS], [0, 0.1875, 0]),
    ("ucb", {}, [WIN], [2, 1, 2]),
    ("ucb", {"exploration": 3}, [WIN, LOSS, (0, 0, 0.0), (0, 2, -1.0)],
     [bonus(1, 4, 3), 0.5 + bonus(2, 4, 3), -1 + bonus(1, 4, 3)]),
    ("dirichlet", {}, [], [1 / 3 + bonus(1, 3)] * 3),
    ("dirichlet", {}, [WIN, LOSS], [0.25 + bonus(1, 5), 0.5 + bonus(3, 5), 0.25 + bonus(1, 5)]),
    ("beta_ucb", {}, [], [0.5 + bonus(2, 6)] * 3),
    ("beta_ucb", {}, [WIN, (0, 2, 0.0)],
     [1 / 2 + bonus(2, 8), 2 / 3 + bonus(3, 8), 1 / 3 + bonus(3, 8)]),
    ("beta_ucb", {"column_failures": True}, [(1, 1, 1.0)],
     [1 / 2 + bonus(2, 7), 1 / 3 + bonus(3, 7), 1 / 2 + bonus(2, 7)]),
    ("thompson", {}, [WIN, WIN, LOSS, (0, 0, 0.25)], [1.25 / 3, 3 / 5, 1 / 2]),
    ("thompson", {"row_failures": True}, [WIN, LOSS], [1 / 3, 2 / 4, 1 / 3]),
    ("thompson", {"column_failures": True}, [WIN, (1, 0, 1.0), (1, 2, 0.0)], [1 / 3, 2 / 3, 1 / 2]),
    ("gittins", {"discount": 0}, [WIN, (0, 2, 0.0)], [1 / 2, 2 / 3, 1 / 3]),
]
# fmt: on


@pytest.mark.parametrize(("name", "parameters", "plays", "urn"), UPDATES)
def test_update(name, parameters, plays, urn):
    assert_allclose(taught(name, plays, **parameters)[1][0, 0], urn, rtol=1e-9)


def test_every_rule_has_an_update_above():
    assert {row[0] for row in UPDATES} == set(RULES)


@pytest.mark.parametrize("name", sorted(set(RULES) - {"eight_rooks", "inventing"}))
def test_a_play_leaves_the_other_urns_alone(name):
    assert_allclose(taught(name, [WIN, LOSS])[1][0, 1], taught(name, [])[1][0, 1])


@pytest.mark.parametrize(
    ("name", "parameters", "plays", "chances"),
    [
        ("roth_erev", {}, [WIN], [1 / 4, 1 / 2, 1 / 4]),
        ("forgetting", {"forgetting": 1}, [LOSS], [1 / 3] * 3),
        ("epsilon_greedy", {"epsilon": 0.3}, [WIN], [0.1, 0.8, 0.1]),
        ("ucb", {}, [WIN], [1 / 2, 0, 1 / 2]),
        ("inventing", {}, [WIN], [1 / 6, 2 / 3, 1 / 6]),
        ("inventing", {}, [WIN, (1, 0, 1.0)], [1 / 4, 2 / 4, 1 / 4]),
        ("inventing", {}, [WIN, WIN, (1, 0, 1.0), (1, 2, 1.0)], [1 / 5, 3 / 5, 1 / 5]),
        ("thompson", {}, [WIN], [1 / 4, 1 / 2, 1 / 4]),  # the integral of 2x times x^2 is 1/2
    ],
)
def test_policy(name, parameters, plays, chances):
    rule, memory = taught(name, plays, **parameters)
    assert_allclose(rule.policy(memory)[0], chances, atol=1e-3)


def test_arp_has_one_reference_point_that_falls_faster_than_it_rises():
    memory = taught("arp", [WIN, (1, 0, 0.0)], initial_reference=0.5)[1]
    assert memory[1, 0, 0] == pytest.approx(0.505 * 0.98)
    assert memory[0, 1, 0] == pytest.approx(2.997 - 0.8 * 0.505)


def test_herrnstein_is_roth_erev_with_nothing_to_set():
    assert RULES["herrnstein"].learn is RULES["roth_erev"].learn
    with pytest.raises(ValueError, match="unknown parameter 'learning_rate'"):
        LewisModel(rule="herrnstein", learning_rate=2)


@pytest.mark.slow
def test_inventing_reports_its_lexicon_and_its_capacity():
    def report(**keywords):
        model = LewisModel(rule="inventing", n_states=3, seed=1, **keywords)
        assert model.measures()["lexicon_size"] == 0
        model.play(20_000)
        return model.measures()

    full, roomy = report(), report(n_messages=100)
    assert (full["lexicon_size"], full["at_capacity"]) == (3, 1)
    assert roomy["lexicon_size"] > 3 and roomy["at_capacity"] == 0 and roomy["signaling_system"]


def test_pruning_removes_an_inventors_synonyms():
    def synonyms(seed, pruning):
        model = LewisModel(rule="inventing", n_states=3, n_messages=50, pruning=pruning, seed=seed)
        model.play(20_000)
        return model.expectations().synonyms

    with_it, without = ([synonyms(seed, rate) for seed in range(20)] for rate in (0.1, 0))
    assert np.mean(with_it) < np.mean(without) / 2


def test_gittins_indices():
    urn = taught("gittins", [WIN, (0, 2, 0.0)])[1][0, 0]
    assert_allclose(urn, [0.7029, 0.8001, 0.5001], atol=5e-5)
    assert taught("gittins", [WIN, LOSS])[1][0, 0, 1] == pytest.approx(0.6346, abs=5e-5)


def test_gittins_index_past_its_table_is_near_the_calibrated_one():
    size = 4 * SIZE
    counts, table = np.arange(1.0, size + 1), bonus_table(0.9)
    approximate = [[gittins_index(table, a, b) for b in counts] for a in counts]
    assert_allclose(approximate, calibrate(0.9, size), atol=1e-3)
    assert gittins_index(table, 3e9, 1e9) == pytest.approx(0.75, abs=1e-8)
    assert gittins_index(table, 2, 3) < gittins_index(table, 2.5, 3) < gittins_index(table, 3, 3)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.floats(0, 8), st.floats(0, 1)), min_size=1, max_size=6))
def test_thompsons_policy_for_flat_and_peaked_beliefs(arms):
    digits, mean = np.array(arms).T
    a, b = 1 + (10**digits - 1) * mean, 1 + (10**digits - 1) * (1 - mean)
    draws = betaincinv(a[:, None], b[:, None], (np.arange(1000) + 0.5) / 1000)  # [option, quantile]
    beats = betainc(a[:, None, None], b[:, None, None], draws)  # [rival, option, quantile]
    beats[np.diag_indices(len(a))] = 1
    assert_allclose(chance_of_largest(a, b), beats.prod(axis=0).mean(axis=1), atol=0.01)


@pytest.mark.parametrize("name", RULES)
def test_a_shared_parameter_means_one_thing_and_is_not_a_models(name):
    for parameter, spec in RULES[name].declared().items():
        for model in (LewisModel, NetworkModel, GrammarModel):
            assert parameter not in model.Settings.declared()
        for other in RULES.values():
            assert other.declared().get(parameter, spec).meaning[:30] == spec.meaning[:30]
