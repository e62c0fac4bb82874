"""Games as data, and their exact measures."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import LewisModel, NetworkModel, evaluate, make_game

seeded = settings(max_examples=60, deadline=None, derandomize=True, database=None)
EYE = np.eye(3)


@st.composite
def games(draw):
    """The keywords of a small game, with any of the extensions."""
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    n_states, n_slots = draw(st.integers(2, 3)), draw(st.integers(1, 2))
    n_messages = draw(st.integers(1, 3)) if n_slots == 1 else 2
    extensions = {
        "state_probs": rng.dirichlet(np.ones(n_states)),
        "ordered": False,
        "views": "parts",
        "contexts": 2,
        "noise": rng.dirichlet(np.ones(n_messages), n_messages),
        "cost": rng.random((n_states, n_messages)[rng.integers(2) :]) * 0.7,
        "payoff": draw(
            st.sampled_from([np.diag(rng.random(n_states) + 0.1), rng.normal(size=(n_states, 3))])
        ),
    }
    chosen = {name: value for name, value in extensions.items() if draw(st.booleans())}
    return {"n_states": n_states, "n_messages": n_messages, "n_slots": n_slots, **chosen}


def outcomes(game, state, sent):
    """Each thing that the receiver may see, with its chance: the game's rules, spelled out."""
    for heard in itertools.product(range(game.n_messages), repeat=game.n_slots):
        chance = math.prod(game.channel[s, h] for s, h in zip(sent, heard, strict=True))
        label = heard if game.ordered else tuple(sorted(heard))
        label = label if game.n_slots > 1 else label[0]
        yield (game.context[state], label) if game.context.any() else label, chance


@seeded
@given(games())
def test_best_payoff_is_the_best_of_all_pure_strategies(parameters):
    game = make_game(**parameters)
    urns = sorted({(slot, seen) for slot, row in enumerate(game.seen) for seen in row})
    payoffs = []
    for messages in itertools.product(range(game.n_messages), repeat=len(urns)):
        strategy, worth, cost = dict(zip(urns, messages, strict=True)), {}, 0
        for state, prior in enumerate(game.prior):
            sent = [strategy[urn] for urn in enumerate(game.seen[:, state])]
            cost += prior * game.cost[state, sent].sum()
            for label, chance in outcomes(game, state, sent):
                worth[label] = worth.get(label, 0) + prior * chance * game.payoff[state]
        payoffs.append(sum(acts.max() for acts in worth.values()) - cost)
    assert game.best_payoff == pytest.approx(max(payoffs))


@seeded
@given(games())
def test_expected_payoff_is_the_sum_over_all_outcomes(parameters):
    model = LewisModel(rule="arp", random_weights=True, seed=1, **parameters)
    game, (sender, receiver) = model.game, model.agents

    def chance_of(urn, option):
        return urn[option] / sum(urn.values())

    payoff = success = 0
    for state, prior in enumerate(game.prior):
        keys = enumerate(game.seen[:, state]) if game.n_slots > 1 else game.seen[:, state]
        urns = [sender.sender_urns[key] for key in keys]
        for sent in itertools.product(range(game.n_messages), repeat=game.n_slots):
            for (label, heard), act in itertools.product(
                outcomes(game, state, sent), range(game.n_acts)
            ):
                chance = prior * math.prod(map(chance_of, urns, sent)) * heard
                chance *= chance_of(receiver.receiver_urns[label], act)
                payoff += chance * (game.payoff[state, act] - game.cost[state, list(sent)].sum())
                success += chance * (act == game.payoff[state].argmax())
    measures = model.measures()
    assert (measures["expected_payoff"], measures["expected_success"]) == pytest.approx(
        (payoff, success)
    )
    assert measures["regret"] == pytest.approx(game.best_payoff - payoff)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [LewisModel, NetworkModel])
@pytest.mark.parametrize("team", [False, True])
def test_plays_earn_what_the_exact_measures_expect(kind, team):
    game = {"n_messages": 2, "n_slots": 2, "team": team, "ordered": not team, "contexts": 2}
    game |= {
        "noise": ".9 .1; .3 .7",
        "cost": [0, 0.2],
        "payoff": 1 + 2 * np.eye(4),
        "views": "parts",
    }
    size = {"n_agents": 6} if kind is NetworkModel else {"n_senders": 2, "n_receivers": 3}
    model = kind(rule="roth_erev", learning_rate=0, state_probs="zipf", seed=1, **game, **size)
    for side in model.sides().values():
        side.memory[:] = np.random.default_rng(1).random(side.memory.shape) ** 4
    model.play(50_000)
    _, plays, successes, earned = model.score
    assert successes / plays == pytest.approx(
        model.measures()["expected_success"], abs=2 / plays**0.5
    )
    assert earned / plays == pytest.approx(model.measures()["expected_payoff"], abs=5 / plays**0.5)


@pytest.mark.parametrize(
    ("sender", "receiver", "success", "bits", "verdict", "synonyms", "homonyms"),
    [
        (EYE, EYE, 1, math.log2(3), "separating", 0, 0),
        (
            [[1, 0, 0], [1, 0, 0], [0, 1, 1]],
            [[1, 1, 0], [0, 0, 1], [0, 0, 1]],
            2 / 3,
            math.log2(3) - 2 / 3,
            "partial pooling",
            1,
            1,
        ),
        ([[1, 0, 0]] * 3, EYE, 1 / 3, 0, "total pooling", 0, 1),
        (np.zeros((3, 3)), EYE, 1 / 3, 0, "total pooling", 3, 3),
    ],
)
def test_measures_of_known_weights(sender, receiver, success, bits, verdict, synonyms, homonyms):
    result = evaluate(make_game(n_states=3), sender, receiver)
    assert (result.success, result.regret) == pytest.approx((success, 1 - success))
    assert result.information == pytest.approx(bits)
    assert (result.verdict, result.synonyms, result.homonyms) == (verdict, synonyms, homonyms)


def test_high_success_can_hide_pooling():
    result = evaluate(make_game(state_probs=[0.95, 0.05]), np.eye(2), [[1, 0], [1, 0]])
    assert (result.success, result.state_success.tolist()) == (0.95, [1, 0])
    assert not result.signaling_system
    assert evaluate(result.game, [[1, 0], [1, 0]], [[1, 0], [1, 0]]).verdict == "total pooling"


def test_noise_costs_information_but_not_regret():
    result = evaluate(make_game(noise=0.1), np.eye(2), np.eye(2))
    assert (result.success, result.regret) == pytest.approx((0.9, 0))
    assert result.information == pytest.approx(1 + 0.9 * math.log2(0.9) + 0.1 * math.log2(0.1))


def test_state_distributions():
    assert make_game(n_states=3, state_probs="zipf").prior == pytest.approx(
        np.array([6, 3, 2]) / 11
    )
    draws = np.random.default_rng(1).normal(5 / 2, 5 / 6, 10**6).astype(int).clip(0, 4)
    normal = make_game(n_states=5, state_probs="normal").prior
    assert normal == pytest.approx(np.bincount(draws) / 10**6, abs=0.002)


def test_a_large_game_keeps_its_states_apart():
    model = LewisModel(n_states=300, initial_weight=0.001, seed=1)
    model.play(300_000)
    assert model.sender_policy().shape == (1, 300, 300)
    assert model.measures()["expected_success"] > 0.3


@pytest.mark.slow
def test_order_carries_what_a_multiset_cannot():
    def best(ordered):
        runs = [
            LewisModel(n_states=4, n_messages=2, n_slots=2, ordered=ordered, seed=s)
            for s in range(10)
        ]
        for model in runs:
            model.play(100_000)
        return max(model.measures()["expected_success"] for model in runs)

    assert best(ordered=True) > 0.95
    assert 0.7 < best(ordered=False) <= 0.75


def test_a_team_is_a_sender_for_each_slot():
    pair = LewisModel(n_states=4, n_messages=2, n_slots=2, team=True, views="parts")
    assert [list(sender.sender_urns) for sender in pair.senders] == [[0, 1], [0, 1]]
    society = NetworkModel(network="ring", n_agents=5, n_slots=2, team=True, engine="agents")
    society.play(1)
    teams = [play["senders"] for play in society.last_plays() if play["receiver"] == 2]
    assert teams == [[1, 3], [3, 1]]
