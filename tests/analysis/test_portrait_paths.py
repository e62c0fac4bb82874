"""Paths in the phase portrait and in a simplex."""

import numpy as np
import pytest

from signaling_games import Replicator, make_game
from signaling_games.analysis.portrait import phase_path, shares_path
from signaling_games.viz.theory_figures import plot_simplex

ONE = Replicator(make_game(), populations=1)


def test_a_path_along_the_edge_is_logistic():
    x, y = phase_path(make_game(), (0.1, 1), duration=5, points=6).T
    assert x == pytest.approx(1 / (1 + 9 * np.exp(-np.arange(6))))
    assert y == pytest.approx(1)


def test_a_signaler_overtakes_a_pooler_as_their_payoffs_say():
    # Each earns 1/2 with a pooler, so the signalers' lead is half of their share x.
    x = shares_path(ONE, [(1, 1), (0, 0)], [0.5, 0.5], duration=4, points=5)[:, 0]
    assert np.log(x / (1 - x)) - 1 / x == pytest.approx(np.arange(5) / 2 - 2, abs=1e-6)


@pytest.mark.parametrize("names", ["abc", "abcd"])
def test_a_simplex_draws_each_type_at_its_own_corner(names):
    ax = plot_simplex(names, [np.eye(len(names))])
    labels = np.array([text.get_position() for text in ax.texts])
    nearest = [np.hypot(*(labels - point).T).argmin() for point in ax.lines[-3].get_xydata()]
    assert [ax.texts[label].get_text() for label in nearest] == list(names)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: phase_path(make_game(), (0.5, 2)), "from 0 to 1"),
        (lambda: phase_path(make_game(n_states=3), (0.5, 0.5)), "needs 2 states"),
        (lambda: shares_path(Replicator(make_game()), [(1, 1)], [1]), "populations=1"),
        (lambda: shares_path(ONE, [(1, 1), (1, 1)], [0.5, 0.5]), "must differ"),
        (lambda: shares_path(ONE, [(1, 1), (2, 2)], [1]), "a share for each"),
        (lambda: plot_simplex("ab"), "3 or 4 types"),
        (lambda: plot_simplex("abc", [[(0.5, 0.5)]]), "list of paths"),
    ],
)
def test_refusals_give_their_reason(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()
