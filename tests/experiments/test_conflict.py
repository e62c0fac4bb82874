"""What plain urns learn under conflicting interests, against an independent implementation."""

import numpy as np
import pytest

from signaling_games import LewisModel, sweep
from signaling_games.experiments.reproductions.conflict.common_interest import random_tables
from signaling_games.experiments.reproductions.conflict.lying import usual_ways

pytestmark = pytest.mark.slow


def ends(runs, rounds, **grid):
    return sweep(LewisModel, grid, runs=runs, rounds=rounds, seed=0, workers=1, progress=False)


def agrees(values, reference, its_runs):
    """Whether two means are within three standard errors of each other."""
    error = np.std(values) * np.sqrt(1 / len(values) + 1 / its_runs)
    return abs(np.mean(values) - reference) < 3 * error


def test_under_opposed_interests_signals_say_next_to_nothing():
    runs = ends(150, 10**5, game="opposed")
    assert agrees(runs["expected_receiver_payoff"], 0.497, 400)
    assert agrees(runs["act_information"], 0.009, 400)


def test_most_pairs_end_in_deception():
    runs = ends(150, 10**5, game="deception")
    assert agrees(runs["expected_sender_payoff"], 0.924, 400)
    assert agrees(runs["expected_receiver_payoff"], 0.863, 400)
    assert agrees(runs["expected_sender_payoff"] > 0.95, 0.69, 400)


@pytest.mark.parametrize(("ninths", "share"), [(3, 0.16), (6, 0.44), (9, 0.59)])
def test_learned_information_grows_with_common_interest(ninths, share):
    rng, informative = np.random.default_rng(0), []
    for seed in range(80):
        model = LewisModel(**random_tables(ninths, rng), seed=seed)
        model.play(50_000)
        informative.append(model.measures()["act_information"] > 0.1)
    assert agrees(informative, share, 150)


def test_a_biased_sender_says_less():
    runs = ends(10, 50_000, game="cheap_talk", bias=[0, 0.6], rule="forgetting", forgetting=0.005)
    bits = runs.groupby("bias")["act_information"].mean()
    assert bits[0] > bits[0.6] + 0.5


@pytest.mark.parametrize(
    ("cost_low", "sender", "receiver", "kind"),
    [
        (0.5, [[1, 0], [2, 1]], [[1, 1], [0, 1]], "hybrid"),
        (0.5, [[1, 0], [0, 1]], [[1, 0], [0, 1]], "none"),
        (1.5, [[1, 0], [0, 1]], [[1, 0], [0, 1]], "honest"),
        (1.5, [[0, 1], [0, 1]], [[1, 0], [0, 1]], "pooling"),
    ],
)
def test_a_run_is_put_at_the_derived_equilibrium_that_it_plays(cost_low, sender, receiver, kind):
    model = LewisModel(game="handicap", cost_low=cost_low, learning_rate=0, engine="agents")
    model.sender_side.memory[0, 0], model.receiver_side.memory[0, 0] = sender, receiver
    assert usual_ways(model)["kind"] == kind
