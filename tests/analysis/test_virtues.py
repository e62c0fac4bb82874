"""The virtues, on languages whose answers are known."""

import math

import networkx as nx
import numpy as np
import pytest

from signaling_games import GrammarModel, LewisModel, NetworkModel, Sender, make_game
from signaling_games.analysis.codes import codes_of, make_code
from signaling_games.analysis.newcomer import newcomer_plays
from signaling_games.analysis.virtues import robustness, virtues


def code(signals, **game):
    """A sender with these signals, and a receiver who takes the state with the nearest one."""
    signals = np.array([[int(message) for message in signal] for signal in signals.split()])
    sizes = {"n_states": len(signals), "n_messages": signals.max() + 1, "n_slots": len(signals.T)}
    game = make_game(**sizes | game)
    distance = (game.signals[:, None] != signals).sum(axis=2)
    nearest = distance == distance.min(axis=1, keepdims=True)
    return make_code(game, 1.0 * (distance.T == 0), 1.0 * nearest)


def entropy(*chances):
    return -sum(chance * math.log2(chance) for chance in chances)


def has(language, **expected):
    found = virtues(language)
    return {name: found[name] for name in expected} == pytest.approx(
        expected, abs=1e-5, nan_ok=True
    )


def test_a_plain_signaling_system():
    assert has(
        code("0 1 2 3"),
        accuracy=1,
        capacity=2,
        lexicon=4,
        signal_length=1,
        signal_cost=0,
        robustness=0.9,
        redundancy=0,
        topographic_similarity=math.nan,
        positional_disentanglement=math.nan,
    )


def test_pooling_loses_accuracy_and_capacity():
    assert has(code("0 0 1 2"), accuracy=0.75, capacity=math.log2(3), lexicon=3)
    assert has(code("0 0", n_messages=2), accuracy=0.5, capacity=0, lexicon=1, robustness=1)


def test_capacity_is_shannons_whatever_the_states_frequencies():
    assert has(code("0 1", state_probs="0.9, 0.1"), capacity=1)
    assert has(code("0 1", noise=0.2), capacity=1 - entropy(0.2, 0.8), robustness=0.9)
    assert has(code("0 1", noise="1, 0; 0.5, 0.5"), capacity=math.log2(1.25))  # the Z channel


def test_context_adds_to_capacity():
    game = make_game(n_states=4, n_messages=2, contexts=2)
    ambiguous = make_code(game, np.tile(np.eye(2), (2, 1)), np.eye(4))
    assert has(ambiguous, accuracy=1, capacity=2, lexicon=2)


def test_cost_is_the_mean_over_states_and_the_sum_over_slots():
    assert has(code("00 11", state_probs="0.7, 0.3", cost="0.1, 0.4"), signal_cost=0.38)


def test_repetition_and_parity_are_redundant():
    assert has(code("000 111"), redundancy=2 / 3, robustness=1 - 3 * 0.1**2 + 2 * 0.1**3)
    assert has(code("01 10"), redundancy=1 / 2)
    assert has(code("000 011 101 110"), redundancy=1 / 3)
    assert has(code("000 100"), redundancy=0, robustness=0.9)
    assert robustness(code("0 1"), "1, 0; 0.5, 0.5") == pytest.approx(0.75)


def test_a_slot_for_each_feature_is_compositional():
    for signals in ("00 01 10 11", "10 00 11 01"):
        assert has(code(signals), topographic_similarity=1, positional_disentanglement=1)
    assert has(code("00 01 10 11"), redundancy=0, robustness=0.81, lexicon=2)


def test_a_slot_that_mixes_two_features_is_not():
    mixed = code("00 01 11 10")  # the second slot is the features' sum
    assert has(mixed, topographic_similarity=-0.5, positional_disentanglement=0.5)
    found = virtues(mixed, features="0, 0, 1, 1; 0, 1, 1, 0")
    assert found["topographic_similarity"] == pytest.approx(1)
    assert found["positional_disentanglement"] == pytest.approx(1)


def test_features_are_what_the_senders_see():
    seen = code("00 01 11 10", views="0, 0, 1, 1; 0, 1, 1, 0")
    assert has(seen, topographic_similarity=1)


def fluent(**keywords):
    model = GrammarModel(seed=0, **keywords)
    for side in model.tables:
        side.memory[:] = np.eye(*side.memory.shape[2:])
    return model


def test_a_perfect_grammar_and_a_perfect_holistic_language():
    both = {"accuracy": 1, "capacity": math.log2(48), "redundancy": 0}
    grammar = {"topographic_similarity": 1, "positional_disentanglement": 1, "robustness": 0.9**3}
    assert has(fluent(), lexicon=7, signal_length=3, **both, **grammar)
    holistic = {"topographic_similarity": math.nan, "positional_disentanglement": 0}
    assert has(fluent(holistic=True), lexicon=48, robustness=0.9, **both, **holistic)


def test_a_grammars_code_has_the_success_that_the_model_reports():
    model = GrammarModel(seed=1, held_out=0, network="ring", n_agents=3, engine="agents")
    model.play(15)
    assert virtues(model)["accuracy"] == pytest.approx(model.measures()["expected_success"])


def test_a_society_is_the_mean_of_its_pairs_and_is_left_as_it_was():
    models = [NetworkModel(network="ring", n_agents=4, seed=1, engine="agents") for _ in range(2)]
    for model in models:
        model.play(20)
    assert virtues(models[0])["accuracy"] == pytest.approx(models[0].measures()["expected_success"])
    assert len(codes_of(models[0], 3)) == 3
    newcomer_plays(models[0], newcomers=2, max_plays=20)
    for model in models:
        model.play(5)
    assert np.array_equal(models[0].sender_side.memory, models[1].sender_side.memory)


def settled(**keywords):
    model = LewisModel(n_states=3, engine="agents", seed=0, **keywords)
    model.sender_side.memory[:] = model.receiver_side.memory[:] = np.eye(3)
    return model


def test_a_newcomer_by_eight_rooks_needs_n_times_n_minus_1_plays():
    # While k messages are open, a play closes one with the chance k/n x 1/k. The last is free.
    plays = newcomer_plays(settled(rule="eight_rooks"), target=1, newcomers=300)
    assert plays.min() == 2
    assert plays.mean() == pytest.approx(6, abs=4 * math.sqrt(12 / 300))


def test_a_newcomer_who_cannot_learn_gives_up_and_one_with_nothing_to_learn_needs_no_play():
    assert newcomer_plays(settled(learning_rate=0), newcomers=1, max_plays=30) == [math.inf]
    assert newcomer_plays(LewisModel(engine="agents"), newcomers=1) == [0]


def test_the_speaker_does_not_adapt_to_the_newcomer():
    # It uses message 0 for two states, and only a sender who learned could get past 2/3.
    model = settled(rule="eight_rooks", receiver_rule="roth_erev", failure_factor=0.5, floor=0.1)
    model.sender_side.memory[0, 0] = [[1, 0, 0], [1, 0, 0], [0, 0, 1]]
    assert np.isinf(newcomer_plays(model, target=1, newcomers=3, max_plays=200)).all()


@pytest.mark.slow
def test_a_grammar_is_quicker_to_learn_than_a_holistic_language():
    grammar, holistic = (newcomer_plays(fluent(holistic=h), newcomers=3) for h in (False, True))
    assert 0 < grammar.max() < holistic.min() < math.inf
    assert np.array_equal(grammar, newcomer_plays(fluent(), newcomers=3))


class Silent(Sender):
    def choose_message(self, state, slot):
        return 0


@pytest.mark.parametrize(
    ("measure", "cause"),
    [
        (lambda: virtues(LewisModel), "must be a model"),
        (lambda: virtues(LewisModel(), features="0, 1, 2"), "rows of 2"),
        (lambda: virtues(LewisModel(), noise=2), "noise must be"),
        (lambda: virtues(LewisModel(), pairs=0), "pairs must be"),
        (lambda: virtues(GrammarModel(n_nouns=20)), "up to 1,000 meanings"),
        (lambda: virtues(GrammarModel(network=nx.empty_graph(2))), "no links"),
        (lambda: newcomer_plays(LewisModel(), target=2), "target must be"),
        (lambda: newcomer_plays(LewisModel(sender_class=Silent)), "choose_message is overridden"),
    ],
)
def test_bad_input_is_refused_with_the_cause(measure, cause):
    with pytest.raises(ValueError, match=cause):
        measure()
