"""The replicator dynamics, against closed forms and Nashpy, and Bush-Mosteller against them."""

import nashpy
import numpy as np
import pytest

from signaling_games import LewisModel, evaluate, make_game
from signaling_games.analysis.portrait import has_portrait, phase_field, phase_position
from signaling_games.analysis.replicator import Replicator
from signaling_games.experiments.reproductions.bochman_replicator import CASES, mean_paths

RICH = make_game(
    state_probs=[0.5, 0.3, 0.2],
    n_messages=2,
    noise=0.1,
    cost=[0, 0.2],
    contexts=[0, 0, 1],
    views=[1, 0, 1],
    payoff="1, 0.3; 0.2, 2; 0.5, 0.9",
)
KINDS = [{"populations": n, "time": time} for n in (1, 2) for time in ("continuous", "discrete")]


def payoff_table(dynamics):
    game = dynamics.game
    senders = np.eye(game.n_messages)[dynamics.senders[:, game.seen[0]]]
    receivers = np.eye(game.n_acts)[dynamics.receivers]
    return np.array([[evaluate(game, s, r).payoff for r in receivers] for s in senders])


def both_roles(table):
    """[type, type]: the payoff of those who play each role half the time."""
    sender, receiver = np.divmod(np.arange(table.size), table.shape[1])
    as_sender = table[sender[:, None], receiver]
    return (as_sender + as_sender.T) / 2


def test_two_populations_follow_nashpy():
    dynamics = Replicator(RICH)
    table, start = payoff_table(dynamics), dynamics.random_start(seed=1)
    path = dynamics.path(start, 20)
    theirs = nashpy.Game(table, table).asymmetric_replicator_dynamics(
        *np.split(start, [len(table)]), timepoints=path.time
    )
    assert path.shares == pytest.approx(np.hstack(theirs), abs=1e-5)


def test_one_population_follows_nashpy():
    dynamics = Replicator(RICH, populations=1)
    start = dynamics.random_start(seed=1)
    path = dynamics.path(start, 20)
    game = nashpy.Game(both_roles(payoff_table(dynamics)))
    assert path.shares == pytest.approx(game.replicator_dynamics(start, path.time), abs=1e-5)


def test_a_generation_is_selection_and_then_mutation():
    dynamics = Replicator(RICH, time="discrete", mutation=0.1, background=0.5)
    table, start = payoff_table(dynamics), dynamics.random_start(seed=2)
    x, y = np.split(start, [len(table)])
    mean = 0.5 + x @ table @ y
    x, y = x * (0.5 + table @ y) / mean, y * (0.5 + x @ table) / mean
    expected = np.concatenate([0.9 * x + 0.1 / len(x), 0.9 * y + 0.1 / len(y)])
    path = dynamics.path(start, 1)
    assert path.time.tolist() == [0, 1]
    assert path.shares[1] == pytest.approx(expected)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_without_mutation_the_mean_payoff_never_falls(kind):
    dynamics = Replicator(RICH, **kind)
    path = dynamics.path(dynamics.random_start(seed=3), 200)
    assert np.diff(path.payoff).min() > -1e-9
    assert path.payoff[-1] > path.payoff[0] + 0.1
    assert path.payoff[7] == pytest.approx(evaluate(RICH, path.sender[7], path.receiver[7]).payoff)


@pytest.mark.parametrize("populations", [1, 2])
def test_mutation_alone_evens_the_shares_out(populations):
    dynamics = Replicator(make_game(payoff="1, 1; 1, 1"), populations=populations, mutation=0.2)
    start = dynamics.start_from(np.eye(2), np.eye(2))
    path, even = dynamics.path(start, 10), populations / len(start)
    expected = even + (start - even) * np.exp(-0.2 * path.time[:, None])
    assert path.shares == pytest.approx(expected, abs=1e-6)


def test_a_tiny_share_grows_at_its_exact_rate_and_an_absent_type_stays_absent():
    # Where all receivers read message i as state i, sender 01 earns 1 and sender 10 earns 0.
    path = Replicator(make_game()).path([0, 1e-40, 1, 0, 0, 1, 0, 0], 120)
    assert not path.shares[:, [0, 3, 4, 6, 7]].any()
    odds = 1e-40 * np.exp(path.time)
    assert path.shares[:, 1] == pytest.approx(odds / (1 + odds), rel=1e-6, abs=0)


def test_a_population_with_no_offspring_stays():
    start = [0, 1, 0, 0, 0, 0, 1, 0]
    assert Replicator(make_game(), time="discrete").path(start, 5).shares[-1].tolist() == start


@pytest.mark.parametrize("populations", [1, 2])
def test_a_start_from_weights_behaves_as_they_say(populations):
    dynamics = Replicator(RICH, populations=populations)
    sender, receiver = np.array([[1, 3], [2, 2], [1, 3]]), np.array([[1, 3], [4, 0]] * 2)
    sent, acts = dynamics.policies(dynamics.start_from(sender, receiver))
    assert (sent, acts) == (pytest.approx(sender / 4), pytest.approx(receiver / 4))
    with pytest.raises(ValueError, match="can't tell apart"):
        dynamics.start_from([[1, 0], [1, 0], [0, 1]], receiver)


@pytest.mark.slow
def test_three_states_end_in_partial_pooling_from_about_one_start_in_twenty():
    ends = Replicator(make_game(n_states=3), time="discrete").basins(2000, seed=0)
    pooled = ends[ends.verdict != "separating"]
    error = np.sqrt(0.047 * 0.953 * (1 / 2000 + 1 / 5000))
    assert len(pooled) / 2000 == pytest.approx(0.047, abs=3 * error)
    assert set(pooled.verdict) == {"partial pooling"}
    assert pooled.payoff.median() == pytest.approx(2 / 3)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_two_equal_states_always_separate_and_unequal_ones_need_not(kind):
    equal = Replicator(make_game(), **kind).basins(40, seed=0)
    assert set(equal.verdict) == {"separating"}
    assert equal.gain.max() < 1e-6
    dynamics = Replicator(make_game(state_probs=[0.9, 0.1]), **kind)
    unequal = dynamics.basins(40, seed=0)
    at_rest = unequal.gain < 1e-6
    assert at_rest.mean() > 0.8
    assert set(unequal.verdict[at_rest]) == {"separating", "total pooling"}
    assert unequal.equals(dynamics.basins(40, seed=0))


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: Replicator(make_game(n_states=1000)), "too many"),
        (lambda: Replicator(make_game(n_states=5), populations=1), "too many"),
        (lambda: Replicator(make_game(n_slots=2)), "n_slots"),
        (lambda: Replicator(make_game(cost=0.25), time="discrete"), "background of 0.25"),
        (lambda: Replicator(make_game(), mutation=-1), "mutation must be"),
        (lambda: Replicator(make_game()).path([0.5, 0.5]), "8 shares"),
        (lambda: Replicator(make_game()).path([1 / 8] * 8), "add up to 1"),
        (lambda: Replicator(make_game()).basins(10**6, 10**6), "too much work"),
        (lambda: phase_field(make_game(n_states=3)), "needs 2 states"),
        (lambda: phase_field(make_game(n_states=30)), "needs 2 states"),
        (lambda: phase_position(LewisModel(contexts=2)), "no contexts"),
    ],
)
def test_refusals_give_their_reason(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


def test_the_phase_field_has_its_closed_form():
    x, y, dx, dy = phase_field(make_game(state_probs=[0.7, 0.3], noise=0.1, cost=[0, 0.2]), 7)
    assert dx == pytest.approx(x * (1 - x) * (0.8 * (2 * y - 1) + 0.2 * (0.7 - 0.3)))
    assert dy == pytest.approx(y * (1 - y) * 0.8 * (2 * x - 1))
    assert not has_portrait(make_game(views=[0, 0]))


def test_the_position_gives_the_success_when_states_are_equal():
    model = LewisModel(n_senders=2, n_receivers=3, random_weights=True, seed=1)
    x, y = phase_position(model)
    assert x * y + (1 - x) * (1 - y) == pytest.approx(model.measures()["expected_success"])
    assert phase_position(evaluate(make_game(), np.eye(2), [[1, 3], [3, 1]])) == (1, 0.25)


@pytest.mark.slow
def test_bush_mosteller_follows_only_at_a_small_rate_off_the_saddle_and_without_failures():
    cases = {name: CASES[name] for name in ("2 states", "start at even chances")}
    cases["failures"] = CASES["failures also teach"]
    paths = mean_paths(cases, [0.001], 40, 0, "auto", workers=1, progress=False)
    paths["beyond_error"] = paths.gap - 2 * (paths.high - paths.value)
    gaps = paths.groupby(["case", "rate"]).beyond_error.max()
    assert gaps["2 states", 0.001] < 0.002
    assert gaps["start at even chances", 0.001] > 0.3
    assert gaps["failures", 0.001] > 0.02


def test_each_role_evolves_by_its_own_payoff():
    game = make_game("handicap", cost_low=0.5)
    dynamics = Replicator(game)
    shares = dynamics.start_from(sender=[[1, 0], [0, 1]], receiver=[[1, 0], [0, 1]])
    senders, receivers = np.split(dynamics.fitness(shares), 2)
    assert senders == pytest.approx([0.4 * 0.9 + 0.6 * 0.5, 0.4 * 0.9, 0.6 * 0.5, 0])
    assert receivers == pytest.approx([0.4, 1, 0, 0.6])


def test_a_hybrid_is_a_rest_point():
    dynamics = Replicator(make_game("sir_philip_sidney"))
    start = dynamics.start_from([[1, 0], [2, 1]], [[5, 6], [0, 1]])
    assert abs(dynamics.velocity(start)).max() < 1e-15


def test_opposed_interests_cycle():
    """Among the one-to-one strategies, x (1 - x) y (1 - y) stays as it is."""
    path = Replicator(make_game("opposed")).path([0, 0.8, 0.2, 0, 0, 0.5, 0.5, 0], duration=40)
    x, y = path.shares[:, 1], path.shares[:, 5]
    assert x * (1 - x) * y * (1 - y) == pytest.approx(0.04, abs=1e-5)
    assert (x.min(), x.max()) == pytest.approx((0.2, 0.8), abs=0.005)
    assert path.sender_payoff + path.receiver_payoff == pytest.approx(1)
    assert not hasattr(path, "payoff")


def test_basins_under_conflict_have_both_payoffs():
    ends = Replicator(make_game("deception"), time="discrete").basins(20, 2000, seed=0)
    assert list(ends) == ["verdict", "sender_payoff", "receiver_payoff", "gain"]
    assert ends.median(numeric_only=True).tolist() == pytest.approx([1, 2.6 / 3, 0], abs=1e-6)


def test_with_assortment_a_type_meets_its_own_kind():
    game = make_game("handicap", cost_low=0.5)
    mixed, assorted = (Replicator(game, populations=1, assortment=e) for e in (0, 0.25))
    shares = mixed.random_start(seed=1)
    honest_believer, own_payoff = 1 * 4 + 1, (0.4 * 0.9 + 1) / 2
    expected = 0.25 * own_payoff + 0.75 * mixed.fitness(shares)[honest_believer]
    assert assorted.fitness(shares)[honest_believer] == pytest.approx(expected)
    with pytest.raises(ValueError, match="populations=1"):
        Replicator(game, assortment=0.5)
