"""The verdict fits the numbers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import LewisModel, evaluate, make_game


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    n=st.integers(2, 5),
    probs=st.sampled_from(["uniform", "zipf"]),
    sharpness=st.sampled_from([1, 4, 30]),
    lean=st.sampled_from([0, 0.2, 1, 20]),
    seed=st.integers(0, 10**6),
)
def test_no_total_pooling_well_above_a_guess_and_no_separating_near_it(
    n, probs, sharpness, lean, seed
):
    sender, receiver = np.random.default_rng(seed).random((2, n, n)) ** sharpness + lean * np.eye(n)
    game = make_game(n_states=n, state_probs=probs)
    result, guess = evaluate(game, sender, receiver), game.prior.max()
    gained = (result.success - guess) / (1 - guess)
    assert result.verdict != "total pooling" or gained <= 0.05 + 1e-6
    assert result.verdict != "separating" or gained > 0.5


@pytest.mark.parametrize(
    ("lead", "verdict"),
    [(1, "total pooling"), (1.5, "undecided"), (3, "undecided"), (99, "separating")],
)
def test_weights_on_their_way_are_undecided(lead, verdict):
    weights = [[lead, 1], [1, lead]]
    assert evaluate(make_game(n_states=2), weights, weights).verdict == verdict


def test_a_young_pair_that_does_well_is_not_pooling():
    model = LewisModel(seed=8, engine="agents")
    model.play(17)
    assert model.measures()["expected_success"] > 0.65
    assert model.expectations().verdict == "undecided"
