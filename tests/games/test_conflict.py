"""Games in which each role has a payoff of its own, against values worked out by hand."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import evaluate, is_equilibrium, make_game
from signaling_games.games.deception import deceptive
from signaling_games.games.named import NAMED_GAMES, Deception, Handicap, SirPhilipSidney

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
tenths = st.integers(0, 10).map(lambda number: number / 10)
HONEST = np.eye(2), np.eye(2)


def random_game(seed):
    rng = np.random.default_rng(seed)
    n_states, n_messages, n_acts = rng.integers(2, 4, 3).tolist()
    game = make_game(
        state_probs=rng.dirichlet([1] * n_states),
        sender_payoff=rng.integers(0, 4, (n_states, n_acts)),
        receiver_payoff=rng.integers(0, 4, (n_states, n_acts)),
        cost=rng.random((n_states, n_messages)),
        noise=rng.choice([0, 0.2]),
        contexts=rng.choice([1, 2]),
    )
    sent = rng.dirichlet([1] * n_messages, n_states)
    return game, sent, rng.dirichlet([1] * n_acts, len(game.cue_labels))


def outcomes(game, sent, acts):
    sizes = game.n_states, game.n_messages, game.n_messages, game.n_acts
    for state, message, heard, act in itertools.product(*map(range, sizes)):
        chance = game.prior[state] * sent[state, message] * game.channel[message, heard]
        yield state, message, act, chance * acts[game.cue[state, heard], act]


def is_deceptive(game, sent, state, message, act):
    before = game.prior * (game.context == game.context[state])
    after = before * sent[:, message]
    raised = after / after.sum() > before / before.sum() + 1e-12
    receivers, senders = game.receiver_payoff[state], game.sender_payoff[state]
    informed = np.flatnonzero(receivers == receivers.max())
    exploits = receivers[act] < receivers.max() and (senders[act] > senders[informed]).all()
    return bool(np.delete(raised, state).any() and exploits)


@quick
@given(st.integers(0, 10**6))
def test_the_measures_are_sums_over_all_outcomes(seed):
    game, sent, acts = random_game(seed)
    sender = receiver = deception = 0
    joint = np.zeros((game.n_states, game.n_acts))
    for state, message, act, chance in outcomes(game, sent, acts):
        sender += chance * (game.sender_payoff[state, act] - game.cost[state, message])
        receiver += chance * game.receiver_payoff[state, act]
        deception += chance * is_deceptive(game, sent, state, message, act)
        joint[state, act] += chance
        assert deceptive(game, sent, state, message, act) == is_deceptive(
            game, sent, state, message, act
        )
    bits = (joint * np.log2(joint / np.outer(joint.sum(axis=1), joint.sum(axis=0)))).sum()
    measures = evaluate(game, sent, acts).measures()
    names = "expected_sender_payoff", "expected_receiver_payoff", "deception", "act_information"
    assert [measures[name] for name in names] == pytest.approx([sender, receiver, deception, bits])


@quick
@given(st.integers(0, 10**6))
def test_the_range_of_rewards_is_that_of_all_plays(seed):
    game = random_game(seed)[0]
    senders = game.sender_payoff[:, :, None] - game.cost[:, None]
    ends = [[table.min(), table.max()] for table in (senders, game.receiver_payoff)]
    assert game.reward_range.tolist() == ends


def test_what_has_no_meaning_under_conflict_is_absent():
    game = make_game("opposed")
    result = evaluate(game, *HONEST)
    assert not {"expected_payoff", "regret"} & result.measures().keys()
    for owner, name in (game, "payoff"), (game, "best_payoff"), (result, "payoff"):
        with pytest.raises(AttributeError, match="conflicting interests"):
            getattr(owner, name)


def test_a_cost_comes_off_both_only_with_one_shared_payoff():
    cost = [[0.1, 0], [0, 0.3]]
    shared = evaluate(make_game(cost=cost), *HONEST)
    own = evaluate(make_game(cost=cost, sender_payoff=np.eye(2)), *HONEST)
    assert (shared.sender_payoff, shared.receiver_payoff) == pytest.approx((0.8, 0.8))
    assert (own.sender_payoff, own.receiver_payoff) == pytest.approx((0.8, 1))
    assert (shared.game.best_payoff, shared.deception) == (1, 0)


def test_two_equal_tables_are_common_interest():
    table = [[1, 0, 0.6], [0, 1, 0.6]]
    profile = [[2, 1], [1, 3]], [[1, 1, 2], [0, 1, 1]]
    two = evaluate(make_game(sender_payoff=table, receiver_payoff=table), *profile)
    assert two.measures().items() > evaluate(make_game(payoff=table), *profile).measures().items()
    assert two.measures()["common_interest"] == 1


@pytest.mark.parametrize(
    ("senders", "degree"),
    [("1, 2, 3", 1), ("3, 2, 1", 0), ("2, 1, 3", 2 / 3), ("5, 5, 5", 1), ("3, 1, 2", 1 / 3)],
)
def test_common_interest_counts_the_pairs_that_are_not_ranked_oppositely(senders, degree):
    game = make_game(sender_payoff=f"{senders}; {senders}", receiver_payoff="1, 2, 3; 1, 2, 3")
    assert game.common_interest == pytest.approx(degree)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"payoff": "1, 0; 0, 1", "sender_payoff": "1; 0", "receiver_payoff": "1; 0"}, "no effect"),
        ({"sender_payoff": "1, 0, 0; 0, 1, 0"}, "3 acts and receiver_payoff 2"),
        ({"sender_payoff": "1, 0; 0, 1", "receiver_payoff": np.eye(3)}, "receiver_payoff must"),
        ({"n_messages": 3, "cost": "0, 1; 1, 0"}, r"2 rows \(n_states\) of 3"),
        ({"game": "handicap", "cost": 0.2}, "decides cost.*cost_low"),
        ({"game": "handicap", "n_states": 3}, "decides n_states"),
        ({"game": "opposed", "payoff": "1, 0; 0, 1"}, "decides payoff"),
        ({"game": "opposed", "bias": 0.1}, "bias is a parameter of game=cheap_talk"),
        ({"game": "handicap", "cost": 0}, "decides cost"),
        ({"game": "handicap", "state_probs": "uniform"}, "decides state_probs"),
        ({"game": "poker"}, "one of opposed"),
    ],
)
def test_what_can_not_be_honoured_is_refused(parameters, cause):
    with pytest.raises(ValueError, match=cause):
        make_game(**parameters)


@pytest.mark.parametrize("name", NAMED_GAMES)
def test_a_named_game_gives_its_rules_rewards_from_0_to_1(name):
    game = make_game(name.upper().replace("_", "-"))
    assert game.conflict
    assert [(rewards[0], rewards[-1]) for rewards in game.learned_rewards] == [(0, 1), (0, 1)]
    assert not make_game(name, rescale_rewards=False).rescales


# The derived equilibria.


def test_pooling_the_first_two_states_is_a_deceptive_equilibrium():
    game, profile = make_game("deception"), Deception().equilibria()["deceptive"]
    result = evaluate(game, *profile)
    assert is_equilibrium(game, *profile)
    assert (result.sender_payoff, result.receiver_payoff) == pytest.approx((1, 2.6 / 3))
    assert (result.deception, result.verdict) == (pytest.approx(2 / 3), "partial pooling")


def test_honesty_lasts_only_while_no_message_gets_the_third_act():
    game = make_game("deception")
    assert is_equilibrium(game, *Deception().equilibria()["honest"])
    assert not is_equilibrium(game, np.eye(3)[[0, 1, 1]], np.eye(3))


@quick
@given(cost_high=tenths.map(lambda c: 2 * c), cost_low=tenths.map(lambda c: 2 * c))
def test_honesty_needs_a_cost_that_only_the_high_type_can_bear(**costs):
    is_honest = is_equilibrium(make_game("handicap", **costs), *HONEST)
    assert is_honest == (costs["cost_high"] <= 1 <= costs["cost_low"])
    assert is_honest == ("honest" in Handicap(**costs).equilibria())


@quick
@given(st.lists(st.floats(0, 1), min_size=5, max_size=5))
def test_sidneys_honesty_has_the_published_conditions(values):
    b, a, d, k, c = *sorted(values[:2]), *values[2:]
    margin = min(d - k * b, k * a - d, c - (b - k * d), a - k * d - c)
    losses = {"needy_loss": a, "healthy_loss": b, "donor_loss": d}
    game = make_game("sir_philip_sidney", relatedness=k, signal_cost=c, **losses)
    assert abs(margin) < 1e-9 or is_equilibrium(game, *HONEST) == (margin > 0)


@quick
@given(st.integers(0, 10**6))
def test_every_derived_equilibrium_passes_the_check(seed):
    rng = np.random.default_rng(seed)
    for name, scale in (
        ("handicap", [0.99, 1.5, 1.5]),
        ("sir_philip_sidney", [0.99, 1, 0.5, 0.4, 1, 0.3]),
    ):
        kind = NAMED_GAMES[name]
        values = dict(zip(kind.declared(), rng.uniform(0.01, scale), strict=True))
        for profile in kind(**values).equilibria().values():
            assert is_equilibrium(make_game(name, **values), *profile)


@pytest.mark.parametrize(
    ("name", "named", "pretends", "answered"),
    [
        ("handicap", Handicap(cost_low=0.3), 2 / 3, 0.3),
        ("handicap", Handicap(cost_low=0.6, high_share=0.2), 1 / 4, 0.6),
        ("sir_philip_sidney", SirPhilipSidney(0.25, 0.9, 0.3, 0.2, 0.4, 0.1), 2 / 3, 5 / 11),
    ],
)
def test_a_hybrid_passes_exactly_and_no_profile_near_it_does(name, named, pretends, answered):
    game = make_game(name, **named.values())
    hybrid = np.array(named.equilibria()["hybrid"], float)
    assert (hybrid[0, 1, 0], hybrid[1, 0, 0]) == pytest.approx((pretends, answered))
    assert is_equilibrium(game, *hybrid)
    assert evaluate(game, *hybrid).verdict == "partial pooling"
    assert evaluate(game, *hybrid).deception == pytest.approx(game.prior[1] * pretends * answered)
    for role, urn, option in itertools.product(range(2), repeat=3):
        if hybrid[role, urn, option] < 1:
            near = hybrid.copy()
            near[role, urn, option] += 1e-6
            assert not is_equilibrium(game, *near)


@pytest.mark.parametrize("n_intervals", [2, 3])
@pytest.mark.parametrize("bias", [0.02, 0.07, 0.1, 0.2, 0.3])
def test_cheap_talk_on_a_fine_grid_has_the_intervals_of_the_continuum(n_intervals, bias):
    """Receivers and senders take turns at their best replies, which settles if intervals can."""
    game = make_game("cheap_talk", n_states=201, n_messages=n_intervals, bias=bias)
    messages = np.arange(201) * n_intervals // 201
    for _ in range(200):
        used = np.unique(messages)
        acts = np.array([game.receiver_payoff[messages == m].sum(axis=0).argmax() for m in used])
        messages = game.sender_payoff[:, acts].argmax(axis=1)
    receiver = np.eye(201)[np.resize(acts, n_intervals)]
    assert is_equilibrium(game, np.eye(n_intervals)[messages], receiver)
    assert (len(used) == n_intervals) == (2 * n_intervals * (n_intervals - 1) * bias < 1)
