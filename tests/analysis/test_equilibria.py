"""Pure equilibria, against brute force, a counting formula and Nashpy."""

import itertools
import math

import nashpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import LewisModel, NetworkModel, evaluate, is_equilibrium, make_game
from signaling_games.analysis.equilibria import equilibrium_table, pure_equilibria
from signaling_games.analysis.informative import informative_equilibrium
from signaling_games.analysis.nearest import nearest_equilibrium
from signaling_games.experiments.reproductions.conflict.common_interest import RARE_GAME

GAMES = [
    {"n_states": 2},
    {"n_states": 3},
    {"n_states": 3, "n_messages": 2},
    {"n_states": 2, "n_messages": 4},
    {"n_states": 2, "n_messages": 1},
    {"state_probs": [0.6, 0.3, 0.1]},
    {"state_probs": [0.5, 0.5, 0]},
    {"n_states": 2, "n_messages": 4, "noise": 0.2},
    {"n_states": 2, "n_messages": 3, "noise": "0.7, 0.3, 0; 0.3, 0.7, 0; 0, 0, 1"},
    {"state_probs": [0.7, 0.3], "n_messages": 3, "cost": [0, 0.3, 0.3]},
    {"payoff": "1, 0, 0.7; 0, 1, 0.7"},
    {"payoff": "1, -5; 0, 1"},
    {"n_states": 3, "n_messages": 2, "contexts": [0, 1, 0]},
    {"n_states": 2, "n_messages": 3, "contexts": 2},
    {"n_states": 3, "views": [1, 0, 1]},
    {"n_messages": 3, "cost": "0, 0.2, 0.2; 0.4, 0, 0"},
]
CONFLICTS = [
    {"game": "opposed"},
    {"game": "deception"},
    {"game": "handicap"},
    {"game": "handicap", "cost_low": 1.2, "noise": 0.05},
    {"game": "sir_philip_sidney", "signal_cost": 0.4},
    {"game": "cheap_talk", "n_states": 3, "bias": 0.3},
    {"sender_payoff": "1, 0; 0, 1", "cost": "0, 0.3"},
]


def measure(game, sender, receiver):
    return evaluate(game, np.eye(game.n_messages)[[*sender]], np.eye(game.n_acts)[[*receiver]])


def normal_form(game):
    """Every pure strategy, and each role's payoff in each pair by the models' own measure."""
    views = game.seen[0]
    by_view = itertools.product(range(game.n_messages), repeat=views.max() + 1)
    senders = [tuple(strategy[view] for view in views) for strategy in by_view]
    receivers = list(itertools.product(range(game.n_acts), repeat=len(game.cue_labels)))
    pairs = [[measure(game, s, r) for r in receivers] for s in senders]
    payoffs = np.array([[(e.sender_payoff, e.receiver_payoff) for e in row] for row in pairs])
    return senders, receivers, np.moveaxis(payoffs, 2, 0).round(12)


def by_brute_force(game):
    senders, receivers, payoffs = normal_form(game)
    best_sender = payoffs[0] == payoffs[0].max(axis=0)
    best_receiver = payoffs[1] == payoffs[1].max(axis=1, keepdims=True)
    alone = (best_sender.sum(axis=0) == 1) & (best_receiver.sum(axis=1, keepdims=True) == 1)
    return {
        (senders[s], receivers[r]): (payoffs[:, s, r], alone[s, r])
        for s, r in np.argwhere(best_sender & best_receiver)
    }


def all_renamings(game, equilibrium):
    found = set()
    for names in map(np.array, itertools.permutations(range(game.n_messages))):
        same_noise = np.allclose(game.channel[names][:, names], game.channel)
        if same_noise and (game.cost[:, names] == game.cost).all():
            acts = np.reshape(equilibrium.receiver, (-1, game.n_messages))[:, np.argsort(names)]
            found.add((tuple(names[[*equilibrium.sender]]), tuple(acts.ravel())))
    return found


def check_against_brute_force(game):
    expected, listed = by_brute_force(game), pure_equilibria(game)
    for equilibrium in listed:
        renamings = all_renamings(game, equilibrium)
        assert equilibrium.renamings == len(renamings)
        for pair in renamings:
            payoffs, strict = expected.pop(pair)  # so one that is listed twice fails too
            assert (equilibrium.sender_payoff, equilibrium.receiver_payoff) == pytest.approx(
                payoffs
            )
            assert equilibrium.strict == strict
    assert expected == {}
    assert (np.diff([e.receiver_payoff for e in listed]) < 1e-9).all()
    assert game.conflict or listed[0].payoff == pytest.approx(game.best_payoff)


@pytest.mark.parametrize("parameters", GAMES + CONFLICTS, ids=str)
def test_each_equilibrium_is_listed_once(parameters):
    check_against_brute_force(make_game(**parameters))


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    payoff=st.lists(st.lists(st.integers(-1, 2), min_size=2, max_size=2), min_size=2, max_size=3),
    cost=st.lists(st.sampled_from([0, 0.5]), min_size=2, max_size=3),
    noise=st.sampled_from([0, 0.25, 0.5]),
    state_probs=st.sampled_from(["uniform", "zipf"]),
)
def test_games_full_of_ties(**parameters):
    check_against_brute_force(make_game(n_messages=len(parameters["cost"]), **parameters))


@pytest.mark.parametrize("parameters", GAMES + CONFLICTS, ids=str)
def test_nashpy_finds_the_same_best_replies(parameters):
    game = make_game(**parameters)
    senders, receivers, payoffs = normal_form(game)
    theirs = nashpy.Game(*payoffs)
    expected = {
        (sender, receiver)
        for sender, row in zip(senders, np.eye(len(senders)), strict=True)
        for receiver, column in zip(receivers, np.eye(len(receivers)), strict=True)
        if all(theirs.is_best_response(row, column))
    }
    assert set().union(*(all_renamings(game, e) for e in pure_equilibria(game))) == expected


@pytest.mark.filterwarnings("ignore:\\s*An even number")
@pytest.mark.parametrize("parameters", [{}, {"state_probs": [0.7, 0.3], "cost": [0, 0.3]}], ids=str)
def test_nashpy_enumerates_the_same_pure_equilibria(parameters):
    game = make_game(**parameters)
    senders, receivers, payoffs = normal_form(game)
    expected = {
        (senders[row.argmax()], receivers[column.argmax()])
        for row, column in nashpy.Game(*payoffs).support_enumeration()
        if row.max() == column.max() == 1
    }
    assert set().union(*(all_renamings(game, e) for e in pure_equilibria(game))) == expected


@pytest.mark.filterwarnings("ignore:\\s*An even number")
@pytest.mark.parametrize("seed", range(6))
def test_the_check_agrees_with_nashpy_on_mixed_profiles(seed):
    rng = np.random.default_rng(seed)
    tables = {name: rng.random((2, 2)) for name in ("sender_payoff", "receiver_payoff", "cost")}
    game = make_game(**tables) if seed else make_game("handicap")
    senders, receivers, payoffs = normal_form(game)
    theirs = nashpy.Game(*payoffs)
    found = list(theirs.support_enumeration())
    assert found
    for row, column in [*found, *rng.dirichlet([0.3] * 4, (10, 2))]:
        sender = np.tensordot(row, np.eye(2)[senders], 1)
        receiver = np.tensordot(column, np.eye(2)[receivers], 1)
        earned = theirs[row, column]
        gains = (payoffs[0] @ column).max() - earned[0], (row @ payoffs[1]).max() - earned[1]
        ours = evaluate(game, sender.clip(0), receiver.clip(0))
        assert (ours.sender_gain, ours.receiver_gain) == pytest.approx(gains, abs=1e-9)
        assert is_equilibrium(game, ours.sent[0], ours.acts[0], 1e-9) == (max(gains) < 1e-9)


def test_a_game_may_have_no_pure_equilibrium():
    game = make_game("opposed", cost="0, 0.1; 0.1, 0")
    assert pure_equilibria(game) == []
    assert equilibrium_table(game).empty
    with pytest.raises(ValueError, match="no pure equilibrium"):
        nearest_equilibrium(evaluate(game, np.eye(2), np.eye(2)))


@pytest.mark.parametrize("n", [1, 2, 4, 6])
def test_the_plain_game_has_as_many_as_the_formula_says(n):
    # k states are named. The others join them, and each unused message gets a named state's act.
    def classes(k):
        return math.comb(n, k) * k ** (n - k) * math.comb(n - 1, n - k)

    payoffs = [round(e.payoff * n) for e in pure_equilibria(make_game(n_states=n))]
    assert payoffs == [k for k in range(n, 0, -1) for _ in range(classes(k))]


def test_the_table_ranks_partial_pooling_between_the_others():
    table = equilibrium_table(make_game(n_states=3))
    counts = table.groupby(["rank", "verdict", "strict"]).renamings.sum().to_dict()
    assert counts == {
        (1, "separating", True): 6,
        (2, "partial pooling", False): 72,
        (3, "total pooling", False): 9,
    }


def test_a_very_rare_state_still_counts():
    found = pure_equilibria(make_game(state_probs=[1 - 1e-14, 1e-14]))
    assert {(e.sender, e.receiver) for e in found} == {((0, 1), (0, 1)), ((0, 0), (0, 0))}


@pytest.mark.parametrize(
    "parameters",
    [{"n_states": 8}, {"n_states": 1000}, {"n_states": 3, "n_messages": 200}],
    ids=str,
)
def test_a_large_game_is_refused(parameters):
    with pytest.raises(ValueError, match="too large to enumerate"):
        pure_equilibria(make_game(**parameters))


def test_what_is_no_game_of_two_players_is_refused():
    with pytest.raises(ValueError, match="n_slots"):
        pure_equilibria(make_game(n_slots=2))
    with pytest.raises(ValueError, match=r"model\.game"):
        pure_equilibria(LewisModel())
    with pytest.raises(ValueError, match="evaluate"):
        nearest_equilibrium(make_game())


@pytest.mark.parametrize("parameters", GAMES + CONFLICTS, ids=str)
def test_the_nearest_is_nearer_than_every_other(parameters):
    game, rng = make_game(**parameters), np.random.default_rng(0)
    everything, listed = by_brute_force(game), pure_equilibria(game)
    for _ in range(8):
        sent = rng.dirichlet([0.5] * game.n_messages, game.n_states)[game.seen[0]]
        acts = rng.dirichlet([0.5] * game.n_acts, len(game.cue_labels))
        heard = np.bincount(game.cue.ravel(), (game.prior[:, None] * sent @ game.channel).ravel())
        distances = {
            (sender, receiver): 1
            - game.prior @ sent[range(len(sent)), sender] / 2
            - heard @ acts[range(len(acts)), receiver] / 2
            for sender, receiver in everything
        }
        nearest = nearest_equilibrium(evaluate(game, sent, acts))
        assert nearest.distance == pytest.approx(min(distances.values()))
        assert nearest.distance == pytest.approx(distances[nearest.sender, nearest.receiver])
        assert (nearest.sender, nearest.receiver) in all_renamings(game, nearest.equilibrium)
        same = listed[listed.index(nearest.equilibrium)]
        assert nearest.equilibrium.sender_payoff == pytest.approx(same.sender_payoff)


def test_a_large_run_is_placed_without_enumerating():
    game, names = make_game(n_states=50), np.random.default_rng(0).permutation(50)
    nearest = nearest_equilibrium(evaluate(game, np.eye(50)[names], np.eye(50)[names].T))
    assert nearest.equilibrium.sender == tuple(range(50))
    assert nearest.equilibrium.renamings == math.factorial(50)
    assert nearest.sender == tuple(names)
    assert nearest.distance == pytest.approx(0)
    assert nearest.exact


def test_a_large_run_between_equilibria_gets_a_nearby_one():
    # State 0 mostly shares message 1, although message 0 would be understood.
    sender = np.eye(20)
    sender[0, :2] = 0.4, 0.6
    nearest = nearest_equilibrium(evaluate(make_game(n_states=20), sender, np.eye(20)))
    assert nearest.sender == nearest.receiver == tuple(range(20))
    assert (nearest.distance, nearest.exact) == (pytest.approx(0.6 / 20 / 2), False)

    game, rng = make_game(n_states=12, state_probs="zipf", noise=0.1), np.random.default_rng(0)
    nearest = nearest_equilibrium(evaluate(game, *rng.random((2, 12, 12))))
    sender, receiver = np.eye(12)[[*nearest.sender]], np.eye(12)[[*nearest.receiver]]
    payoff = evaluate(game, sender, receiver).payoff
    for table, row, option in itertools.product((sender, receiver), range(12), np.eye(12)):
        before, table[row] = table[row].copy(), option
        assert evaluate(game, sender, receiver).payoff < payoff + 1e-12
        table[row] = before


def test_a_model_names_its_pair():
    model = LewisModel(n_senders=2, seed=0)
    model.sender_side.memory[:, 0] = [[[9, 1], [1, 9]], [[0, 1], [0, 1]]]
    model.receiver_side.memory[0, 0] = [[1, 0], [0, 1]]
    nearest = nearest_equilibrium(model)
    assert (nearest.equilibrium.verdict, nearest.distance) == ("separating", pytest.approx(0.05))
    other = nearest_equilibrium(model, sender=1)
    assert (other.equilibrium.verdict, other.distance) == ("total pooling", pytest.approx(0))
    with pytest.raises(ValueError, match="sender must be a whole number from 0 to 9"):
        nearest_equilibrium(NetworkModel(n_agents=10, seed=0), sender=10)


def test_the_search_finds_an_informative_equilibrium_only_where_there_is_one():
    assert informative_equilibrium(make_game("opposed")) is None
    assert informative_equilibrium(make_game("cheap_talk", n_states=2, bias=0.6)) is None
    for game in make_game("cheap_talk", n_states=2, bias=0.4), make_game("deception"):
        found = informative_equilibrium(game)
        assert is_equilibrium(game, *found, tolerance=1e-6)
        assert evaluate(game, *found).act_information > 0.9
    opposed_throughout = make_game(**RARE_GAME)
    found = informative_equilibrium(opposed_throughout)
    assert opposed_throughout.common_interest == 0 and is_equilibrium(
        opposed_throughout, *found, 1e-6
    )
    assert evaluate(opposed_throughout, *found).act_information > 0.5
    with pytest.raises(ValueError, match="without noise, costs"):
        informative_equilibrium(make_game("handicap"))
