import pytest

from signaling_games import LewisModel

BASE = {"n_states": 4, "n_messages": 2, "n_slots": 2}


def test_models_of_one_game_share_it_and_nobody_can_change_it():
    first, second = LewisModel(**BASE, seed=1), LewisModel(**BASE, seed=2, rule="thompson")
    assert first.game is second.game
    with pytest.raises(ValueError, match="read-only"):
        first.game.prior[0] = 1


@pytest.mark.parametrize(
    ("change", "best"),
    [
        ({"ordered": False}, 0.75),
        ({"n_slots": 1}, 0.5),
        ({"noise": 0.1}, 0.81),
        ({"cost": 0.25, "rule": "epsilon_greedy"}, 0.5),
        ({"payoff": "2,0,0,0; 0,2,0,0; 0,0,2,0; 0,0,0,2"}, 2),
        ({"views": "0,0,1,1; 0,0,1,1"}, 0.5),
    ],
)
def test_a_game_that_differs_has_its_own_best_payoff(change, best):
    assert LewisModel(**BASE).game.best_payoff == 1
    assert LewisModel(**BASE | change).game.best_payoff == pytest.approx(best)


def test_a_large_game_is_not_held_on_to():
    assert LewisModel(n_states=200).game is not LewisModel(n_states=200).game
