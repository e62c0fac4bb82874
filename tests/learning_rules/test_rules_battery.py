"""The battery passes every built-in rule and catches broken ones; and the rules on networks."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from benchmarks.rule_extremes import fault, faults
from signaling_games import RULES, LewisModel, NetworkModel, Rule, check_rule
from signaling_games.learning_rules import Payoffs
from signaling_games.learning_rules.urns import draw, shares

SCHEMES = {"row_failures": True, "column_failures": True}
VARIANTS = [
    RULES["bush_mosteller"](failure_rate=0.1),
    RULES["eight_rooks"](exclusion=0.3, failure_factor=0.8, urn_size=1, floor=1e-4),
    RULES["lateral_inhibition"](urn_size=5),
    RULES["inventing"](forgetting=0.1, pruning=0.2),
    RULES["epsilon_greedy"](step_size=0.2, initial_value=1),
    *(RULES[name](**SCHEMES) for name in ("beta_ucb", "thompson", "gittins")),
]
SOCIETY = {"network": "complete", "n_agents": 4, "n_messages": 4, "seed": 1}


@pytest.mark.slow
@pytest.mark.parametrize("rule", [*RULES, *VARIANTS], ids=str)
def test_battery(rule):
    check_rule(rule)


class Plain(Rule):
    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += reward


class Overflows(Rule):
    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] = np.inf


class GoesNegative(Plain):
    payoffs = Payoffs.ANY


class Scribbles(Plain):
    def choose(self, memory, cue, rng):
        memory[0, cue] *= 1.0001
        return draw(memory[0, cue], rng)

    def policy(self, memory):
        return shares(memory[0])


class HidesItsTrembles(Scribbles):
    def choose(self, memory, cue, rng):
        return 0 if rng.random() < 0.2 else draw(memory[0, cue], rng)

    policy = Scribbles.policy


class ChoosesPastTheEnd(Scribbles):
    def choose(self, memory, cue, rng):
        return memory.shape[2]

    policy = Scribbles.policy


class Unnormalised(Plain):
    def policy(self, memory):
        return memory[0]


class CallsAMethod(Plain):
    def learn(self, memory, cue, choice, reward):
        super().learn(memory, cue, choice, reward)


class SettlesTooSoon(Plain):
    def settled(self, memory, cue, choice):
        return memory[0, cue, choice] > 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "check"),
    [
        (Overflows, "weights finite"),
        (GoesNegative, "weights finite"),
        (Scribbles, "choose writes nothing"),
        (HidesItsTrembles, "policy matches the frequencies"),
        (Unnormalised, "policy matches the frequencies"),
        (ChoosesPastTheEnd, "policy matches the frequencies"),
        (CallsAMethod, "compiles"),
        (SettlesTooSoon, "engines agree"),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_battery_names_the_check_that_fails(rule, check):
    with pytest.raises(ValueError, match=f'{rule.__name__} fails the check "{check}"'):
        check_rule(rule)


def test_battery_reports_a_crash():
    class Crashes(Rule):
        def learn(self, memory, cue, choice, reward):
            memory[1, cue, choice] += reward

    with pytest.raises(ValueError, match='"runs": IndexError'):
        check_rule(Crashes)


def test_battery_can_leave_out_the_fast_path():
    check_rule(CallsAMethod, compiled=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sender", "receiver"),
    [
        ("forgetting", "arp"),
        ("inventing", "ucb"),
        ("eight_rooks", "thompson"),
        ("gittins", "bush_mosteller"),
    ],
)
def test_engines_agree_on_a_network_with_two_rules(sender, receiver):
    keywords = SOCIETY | {"rule": sender, "receiver_rule": receiver, "mirror": True}
    fast, slow = (NetworkModel(**keywords, turnover=0.02, engine=e) for e in ("fast", "agents"))
    for model in (fast, slow):
        model.play(100)
    assert_array_equal(fast.sender_side.memory, slow.sender_side.memory)
    assert_array_equal(fast.receiver_side.memory, slow.receiver_side.memory)


@pytest.mark.parametrize("name", RULES)
def test_policies_of_many_learners_are_each_ones_own(name):
    balls = RULES[name]().has_balls
    model = NetworkModel(rule=name, engine="agents", random_weights=balls, **SOCIETY)
    model.play(10)
    each = [model.rule.policy(memory) for memory in model.sender_side.memory]
    assert_allclose(model.sender_policy(), each)


@pytest.mark.parametrize("name", RULES)
def test_a_convention_can_be_set(name):
    model = NetworkModel(rule=name, engine="agents", **SOCIETY)
    model.set_convention(list(model.graph), [3, 0, 2])
    assert model.conventions().tolist() == [[3, 0, 2]] * 4


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_one_state_and_one_message(name):
    model = LewisModel(rule=name, n_states=1, seed=1)
    model.play(100)
    assert model.measures()["expected_success"] == pytest.approx(1)


@pytest.mark.parametrize("name", RULES)
def test_no_fault_at_the_ends_of_the_ranges(name):
    assert faults(name, plays=20_000)[1] == []


def test_the_search_for_faults_finds_them():
    class Multiplies(Rule):
        def learn(self, memory, cue, choice, reward):
            memory[0, cue, choice] *= 2 * reward

    blank = np.ones((1, 2, 2))
    assert fault(Multiplies(), blank * 0, blank) == "a stuck empty urn"
    assert fault(Plain(), blank * 0, blank) is None
    assert fault(Plain(), blank * np.inf, blank) == "NaN or overflow"
