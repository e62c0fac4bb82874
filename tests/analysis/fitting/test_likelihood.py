"""The likelihood of a table, against formulas and against the model's own policies."""

from dataclasses import dataclass
from math import log

import numpy as np
import pytest
from pytest import approx

from signaling_games import RULES, Rule, fit_rules, parameter
from signaling_games.analysis.fitting.choices import read_choices
from signaling_games.analysis.fitting.likelihood import Forecaster
from signaling_games.learning_rules import BushMosteller, RothErev, Thompson
from tests.analysis.fitting.helpers import log_likelihood, played, society, table

# Ann sends to Bob in state 0: two successes, and then a failure with the other message.
THREE = table((1, "ann", "bob", 0, 0, 0), (2, "ann", "bob", 0, 0, 0), (3, "ann", "bob", 0, 1, 1))
TWO_BY_TWO = {"n_states": 2, "n_messages": 2}


@pytest.mark.parametrize(
    ("rule", "sent", "acted"),
    [
        (RothErev(learning_rate=2), [1 / 2, 3 / 4, 1 / 6], [1 / 2, 3 / 4, 1 / 2]),
        (BushMosteller(rate=0.2), [0.5, 0.6, 0.32], [0.5, 0.6, 0.5]),
        (Thompson(), [1 / 2, 2 / 3, 1 / 4], [1 / 2, 2 / 3, 1 / 2]),  # Beta(a, 1) wins a / (a + 1)
        (RULES["epsilon_greedy"](epsilon=0.2), [0.5, 0.9, 0.1], [0.5, 0.9, 0.5]),
        (RULES["inventing"](), [1 / 2, 2 / 3, 1 / 4], [1 / 2, 2 / 3, 1 / 2]),
    ],
)
@pytest.mark.parametrize("lapse", [0, 0.3])
def test_against_formulas(rule, sent, acted, lapse):
    expected = sum(log((1 - lapse) * chance + lapse / 2) for chance in sent + acted)
    slack = 0.02 if isinstance(rule, Thompson) else 1e-9
    assert log_likelihood(THREE, rule, lapse, **TWO_BY_TWO) == approx(expected, abs=slack)


def test_a_strategy_that_is_drawn_at_birth_is_averaged_over():
    keep, stray = 0.9, 0.1
    sent = (keep**2 * stray + stray**2 * keep) / 2
    acted = (keep**2 + stray**2) / 2 * 0.5
    assert log_likelihood(THREE, "fixed", 0.2, **TWO_BY_TWO) == approx(log(sent * acted))


def test_all_the_choices_of_a_round_come_before_its_learning():
    plays = table((1, "a", "b", 0, 0, 0), (1, "a", "c", 0, 0, 0), (2, "a", "b", 0, 0, 0))
    sent, acted = 1 / 2 * 1 / 2 * 3 / 4, 1 / 2 * 1 / 2 * 2 / 3
    assert log_likelihood(plays, **TWO_BY_TWO) == approx(log(sent * acted))


def test_an_agents_choice_is_neither_scored_nor_learned_from_but_its_partner_learns():
    plays = THREE.assign(sender_by=["agent", "person", "person"], receiver_by="person")
    sent, acted = 1 / 2 * 1 / 3, 1 / 2 * 2 / 3 * 1 / 2
    assert log_likelihood(plays, **TWO_BY_TWO) == approx(log(sent * acted))
    assert log_likelihood(plays.assign(receiver_by="Agent"), **TWO_BY_TWO) == approx(log(sent))


def test_rewards_come_from_the_game_or_from_columns():
    sent, acted = 1 / 2 * 3.5 / 4.5 * 1 / 7, 1 / 2 * 3.5 / 4.5 * 1 / 2
    game = {"payoff": [[3, 0.5], [0.5, 3]], "cost": [0.5, 0]}
    assert log_likelihood(THREE, **game) == approx(log(sent * acted))
    assert log_likelihood(THREE.assign(reward=["2,5", 2.5, 0.5])) == approx(log(sent * acted))
    unequal = THREE.assign(sender_reward=2.5, receiver_reward=0)
    assert log_likelihood(unequal) == approx(log(sent / 8))
    own = {"sender_payoff": np.full((2, 2), 3), "receiver_payoff": np.zeros((2, 2))}
    assert log_likelihood(THREE, **own, cost=np.full((2, 2), 0.5)) == approx(log(sent / 8))


@pytest.mark.parametrize("name", RULES)
def test_against_the_models_own_policies(name):
    model = society(name, n_agents=4, n_messages=4, partners="all")
    rounds, expected = [], 0
    for _ in range(8):
        messages, acts = model.sender_side.policies(), model.receiver_side.policies()
        rounds += played(model, 1).to_numpy().tolist()
        for _, sender, receiver, state, message, act in rounds[-12:]:
            expected += log(messages[sender, state, message] * acts[receiver, message, act])
    assert log_likelihood(table(*rounds), RULES[name](), n_messages=4) == approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["inventing", "arp"])
def test_compiled_code_gives_the_same_chances(name):
    observed = read_choices(played(society(name), 10), {})
    fast, plain = Forecaster(observed, compiled=True), Forecaster(observed, compiled=False)
    rule = RULES[name](forgetting=0.2)
    assert np.array_equal(fast.forecast(rule).chances, plain.forecast(rule).chances)
    assert all(fast.senders.kernels.values()) and fast.senders.kernels


def test_a_rule_with_a_generator_of_its_own_is_refused():
    rng = np.random.default_rng(1)

    class Restless(Rule):
        def learn(self, memory, cue, choice, reward):
            memory[0, cue, choice] += rng.random()

    with pytest.raises(ValueError, match="Restless gives other chances each time"):
        fit_rules(THREE, Restless)


def test_a_policy_that_gives_no_chances_is_refused():
    @dataclass(frozen=True)
    class Weights(RothErev):
        scale: float = parameter(1.0, "")

        def policy(self, memory):
            return self.scale * memory[0]

    with pytest.raises(ValueError, match="not from 0 to 1"):
        fit_rules(THREE, Weights())
