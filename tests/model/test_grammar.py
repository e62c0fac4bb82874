"""The grammar game: its exact measures, its engines, and what it learns."""

import itertools
import math
import tracemalloc
from dataclasses import dataclass

import mesa
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import RULES, GrammarAgent, GrammarModel, LewisModel, Rule
from signaling_games.model.grammar import ORDERS
from signaling_games.model.grammar.glosses import spell
from signaling_games.model.grammar.meanings import hold_out

SOCIETY = {"network": "ring", "n_agents": 5}


def urns(model):
    return np.concatenate([side.memory.ravel() for side in model.sides().values()])


def give(model, node, order, words=None, urn=0):
    """Make an agent speak and read in one order, with concept i as word `words[i]`."""
    agent = model.agent_at(node)
    for concept, word in enumerate(words or range(model.n_concepts)):
        agent.sender_urns[concept] = {word: 1}
        agent.receiver_urns[word] = {concept: 1}
    agent.sender_order_urns[urn] = agent.receiver_order_urns[urn] = {ORDERS.index(order): 1}


def scattered(**keywords):
    """A model whose urns lean toward one language by chance amounts, and never change."""
    model = GrammarModel(
        seed=3, learning_rate=0, exclusion=0, failure_factor=1, floor=0, **keywords
    )
    rng = np.random.default_rng(0)
    for side in model.tables:
        side.memory[:] = rng.random(side.memory.shape) + 6 * np.eye(*side.memory.shape[2:])
    return model


def by_enumeration(language, clause, urn):
    """The chance that agent 1 understands agent 0's clause, from every draw that they can make."""
    meant, total = language.meanings.clauses[clause], 0.0
    for (i, spoken), (j, assumed) in itertools.product(enumerate(ORDERS), repeat=2):
        chance = language.spoken_orders[0, urn, i] * language.read_orders[1, urn, j]
        for said, taken in zip(spoken, assumed, strict=True):
            concept, wanted = meant["SVO".index(said)], meant["SVO".index(taken)]
            chance *= language.words[0, concept] @ language.readings[1, :, wanted]
        total += chance
    return total


def test_newborns_are_at_chance():
    assert GrammarModel().measures()["expected_success"] == pytest.approx(1 / 7**3)
    assert GrammarModel(holistic=True).measures()["unseen_success"] == pytest.approx(1 / 48)
    deep = GrammarModel(depth=2).measures()
    assert deep["expected_success"] == pytest.approx((8**-3 + 8**-6) / 2)
    assert deep["deeper_success"] == pytest.approx(8**-9)


def test_the_exact_measures_match_an_enumeration():
    model = scattered(n_nouns=3, n_verbs=2, n_words=8, depth=2, order_urns=2)
    language, meanings, measures = model.language(), model.meanings, model.measures()

    def mean(clauses, urn):
        return np.mean([by_enumeration(language, clause, urn) for clause in clauses])

    main, inner = mean(meanings.embedding, 0), mean(meanings.embedding, 1)
    for name, last in [("expected_success", meanings.trained), ("unseen_success", meanings.unseen)]:
        assert measures[name] == pytest.approx((mean(last, 0) + main * mean(last, 1)) / 2)
    assert measures["deeper_success"] == pytest.approx(main * inner * mean(meanings.trained, 1))
    assert measures["regret"] == pytest.approx(1 - measures["expected_success"])


@pytest.mark.slow
@pytest.mark.parametrize("keywords", [{}, {"holistic": True}, {"depth": 2, "order_urns": 2}])
def test_plays_succeed_as_often_as_expected(keywords):
    model = scattered(n_nouns=2, n_verbs=2, **SOCIETY, **keywords)
    expected = model.measures()["expected_success"]
    model.play(10_000)
    assert model.measures()["expected_success"] == pytest.approx(expected, rel=1e-9)
    assert model.measures()["success"] == pytest.approx(expected, abs=4 * (expected / 1e5) ** 0.5)


def test_swapped_subject_and_object_are_understood_only_when_they_are_the_same():
    model = GrammarModel(held_out=0)
    give(model, 0, "SVO")
    give(model, 1, "OVS")
    assert model.measures()["expected_success"] == pytest.approx(1 / 4)
    assert math.isnan(model.measures()["unseen_success"])


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("feedback", ["role", "clause"])
def test_a_word_is_paid_for_its_role_and_an_order_for_its_clause(feedback, mirror):
    keywords = {"rule": "roth_erev", "engine": "agents", "feedback": feedback, "mirror": mirror}
    model = GrammarModel(n_nouns=2, n_verbs=1, held_out=0, seed=1, **keywords)
    give(model, 0, "SVO")
    give(model, 1, "OVS")
    model.play(40)
    wins = round(40 * model.measures()["success"])  # the plays in which subject and object match
    assert 0 < wins < 40
    verb = 1 + (40 if feedback == "role" else wins)
    sender, receiver = model.players
    assert sender.sender_urns[2][2] == receiver.receiver_urns[2][2] == verb
    assert sender.sender_urns[0][0] + sender.sender_urns[1][1] == 2 + 2 * wins
    assert sender.sender_order_urns[0][0] == receiver.receiver_order_urns[0][5] == 1 + wins
    assert sender.receiver_urns[2][2] == receiver.sender_urns[2][2] == (verb if mirror else 1)
    assert sender.receiver_order_urns[0][0] == receiver.sender_order_urns[0][5] == 1 + mirror * wins


@pytest.mark.slow
@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"holistic": True, "n_nouns": 2, "mirror": False},
        {"depth": 3, "order_urns": 2, "feedback": "clause", "n_nouns": 2, "n_verbs": 1},
        {**SOCIETY, "turnover": 0.05, "n_words": 9},
        {**SOCIETY, "turnover": 0.01, "rule": "innovative", "n_nouns": 2, "urn_size": 3},
    ],
)
def test_the_engines_agree_to_the_bit_however_the_rounds_are_split(keywords):
    agents, fast, mixed = (
        GrammarModel(seed=2, engine=engine, **keywords) for engine in ("agents", "fast", "fast")
    )
    agents.play(60)
    fast.play(60)
    for rounds, engine in [(7, "fast"), (13, "agents"), (40, "fast")]:
        mixed.set(engine=engine)
        mixed.play(rounds)
        mixed.measures(), mixed.examples(), mixed.lexicon(), mixed.regions()
    for other in (fast, mixed):
        assert np.array_equal(urns(agents), urns(other))
        assert np.array_equal(agents.score, other.score)


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_plays(rule):
    model = GrammarModel(rule=rule, n_nouns=2, n_verbs=1, seed=0, engine="agents")
    before = urns(model)
    model.play(40)
    assert not np.array_equal(before, urns(model))
    assert 0 <= model.measures()["expected_success"] <= 1 + 1e-9
    assert sum(model.order_urn().values()) == pytest.approx(1, abs=1e-3)
    assert len(model.examples()) == 6


def test_the_default_learns_every_order_and_understands_unseen_meanings():
    models = [GrammarModel(seed=seed) for seed in range(40)]
    for model in models:
        model.play(5000)
    assert sum(model.measures()["unseen_success"] > 0.9 for model in models) >= 36
    assert {model.conventions()[0, 0] for model in models} == set(range(6))


def test_a_holistic_learner_learns_what_is_trained_and_guesses_the_rest():
    model = GrammarModel(holistic=True, seed=1)
    assert np.array_equal(model.meanings.unseen, GrammarModel(seed=1).meanings.unseen)
    model.play(5000)
    assert model.measures()["expected_success"] > 0.9
    assert model.measures()["unseen_success"] <= 1 / 10
    assert len({tuple(row) for row in model.sender_policy()[0, model.meanings.unseen]}) == 1


def test_depth_three_is_understood_unless_it_has_an_untrained_order():
    shared, apart = (GrammarModel(depth=2, order_urns=n, seed=1) for n in (2, 3))
    for model in (shared, apart):
        model.play(2000)
        assert model.measures()["expected_success"] > 0.9
    assert shared.measures()["deeper_success"] > 0.9 > 0.3 > apart.measures()["deeper_success"]


def test_held_out_meanings_never_occur_and_all_the_others_do():
    model, seen = GrammarModel(seed=4), set()
    for _ in range(600):
        model.play()
        seen.add(tuple(model.choices.words.cue))
    assert seen == set(map(tuple, model.meanings.clauses[model.meanings.trained]))
    assert (len(seen), len(model.meanings.unseen)) == (38, 10)


@settings(derandomize=True, deadline=None)
@given(st.integers(2, 6), st.integers(1, 6), st.integers(0, 99))
def test_holding_out_all_that_can_be_leaves_each_word_in_each_role(n_nouns, n_verbs, seed):
    total = n_nouns**2 * n_verbs
    share = 1 - max(n_nouns, n_verbs) / total
    unseen = hold_out(n_nouns, n_verbs, share, np.random.default_rng(seed))
    left = np.unravel_index(np.setdiff1d(range(total), unseen), (n_nouns, n_verbs, n_nouns))
    assert [len(set(role)) for role in left] == [n_nouns, n_verbs, n_nouns]


def test_regions_go_by_order_or_by_the_whole_language():
    model = GrammarModel(network=nx.path_graph("abcde"))
    for node, order in zip("abcd", ["SOV", "SOV", "SOV", "VSO"], strict=True):
        give(model, node, order, [1, 0, 2, 3, 4, 5, 6] if node == "c" else None)
    regions = [("".join(sorted(r.members)), ORDERS[r.convention[0]]) for r in model.regions()]
    assert regions == [("abc", "SOV"), ("d", "VSO")]
    model.regions_by = "language"
    assert [len(region) for region in model.regions()] == [2, 1, 1]
    assert [model.measures()[name] for name in ("learners", "conventions")] == [4, 3]
    model.agent_at("a").receiver_order_urns[0] = {0: 1}  # it no longer understands itself
    assert model.measures()["learners"] == 3


def test_newborns_know_nothing():
    model = GrammarModel(seed=1, depth=2, order_urns=2, **SOCIETY)
    model.play(200)
    model.replace(3)
    for side in model.tables:
        blank = (side.memory == side.blank).reshape(5, -1).all(axis=1)
        assert blank.tolist() == [False, False, False, True, False]


def test_turnover_replaces_agents_at_its_rate():
    model = GrammarModel(network=nx.empty_graph(4000), turnover=0.1, seed=0)
    model.tables.words.memory[:] = 5
    model.play(3)
    survivors = (model.tables.words.memory[:, 0, 0, 0] == 5).mean()
    assert survivors == pytest.approx(0.9**3, abs=0.03)
    assert math.isnan(model.measures()["expected_success"])


def test_a_cut_link_is_not_played():
    model = GrammarModel(seed=0, **SOCIETY)
    model.isolate(0)
    model.play(10)
    assert model.score[1] == 10 * 2 * 3
    assert np.array_equal(model.tables.words.memory[0], model.tables.words.blank)


def test_examples_are_glossed_in_the_senders_order_and_read_in_the_receivers():
    model = GrammarModel(seed=0, depth=2)
    give(model, 0, "VSO")
    give(model, 1, "VOS")
    words = {name: spell(word) for word, name in enumerate(model.meanings.names)}
    assert model.lexicon() == {name: (word, 1) for name, word in words.items()}
    assert model.order_urn(1) == {order: order == "VOS" for order in ORDERS}
    examples = model.examples(12)
    assert {len(example.words) for example in examples} == {3, 6, 9}
    for example in examples:
        assert example.words == tuple(words[gloss] for gloss in example.glosses)
        assert set(zip(*[iter(example.roles)] * 3, strict=True)) == {("V", "S", "O")}
        if len(example.words) == 3:
            verb, subject, thing = example.glosses
            assert example.meaning == f"{subject} {verb} {thing}"
            assert example.understood_as == f"{thing} {verb} {subject}"
            assert example.success == (subject == thing)
    for example in model.examples(12, sender=0, receiver=0):
        assert (example.understood_as, example.success) == (example.meaning, 1)
        assert example.meaning.count("[") == len(example.words) // 3 - 1
        assert example.unseen or len(example.words) < 9


def test_no_two_words_are_spelled_alike():
    assert len({spell(word) for word in range(10_000)}) == 10_000


class Dogmatist(GrammarAgent):
    def choose_order(self):
        turns = self.model.choices.spoken_orders
        turns.choice[turns.of_table(self.index)] = ORDERS.index("OSV")


def test_an_overridden_stage_is_never_bypassed():
    model = GrammarModel(agent_class=Dogmatist, seed=1)
    model.play(300)
    assert model.prepare() == "agents"
    assert model.tables.read_orders.policies()[1, 0, ORDERS.index("OSV")] > 0.9
    with pytest.raises(ValueError, match=r"Dogmatist\.choose_order is overridden"):
        GrammarModel(agent_class=Dogmatist, engine="fast")


def test_a_users_rule_is_used():
    @dataclass(frozen=True)
    class Counting(Rule):
        def learn(self, memory, cue, choice, reward):
            memory[0, cue, choice] += 1

    model = GrammarModel(rule=Counting, mirror=False, engine="agents")
    model.play(10)
    assert model.tables.words.memory[0].sum() == 7 * 7 + 3 * 10


def test_eight_rooks_is_soft_here_and_its_parameters_build_the_same_model():
    assert GrammarModel(rule="Eight-Rooks").rule == GrammarModel().rule != RULES["eight_rooks"]()
    assert GrammarModel(rule=RULES["eight_rooks"]()).rule.exclusion == 1
    assert LewisModel(rule="eight_rooks").rule.exclusion == 1
    model = GrammarModel(exclusion="0.5", depth="2", holistic="no", **SOCIETY)
    twin = GrammarModel(**model.parameters)
    assert (model.rule.exclusion, model.rule.failure_factor) == (0.5, 0.8)
    model.play(20), twin.play(20)
    assert np.array_equal(urns(model), urns(twin))


def test_mesa_can_sweep_it():
    rows = mesa.batch_run(
        GrammarModel, {"seed": [1, 1, 2]}, max_steps=1, display_progress=False, number_processes=1
    )
    first, again, other = (row["unseen_success"] for row in rows)
    assert first == again != other


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"n_words": 6}, "n_words must be 7 or more"),
        ({"held_out": 1}, "training needs 4"),
        ({"n_agents": 10}, "n_agents needs a network"),
        ({"n_states": 3}, "unknown parameter 'n_states'"),
        ({"network": "pear"}, "unknown network"),
        ({"feedback": "none"}, "one of role, clause"),
        ({"agent_class": int}, "subclass of GrammarAgent"),
    ],
)
def test_bad_parameters_are_refused_with_the_cause(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        GrammarModel(**keywords)


@pytest.mark.parametrize("depth", [0, 1.5, 2])
def test_a_depth_that_the_meanings_lack_is_refused(depth):
    with pytest.raises(ValueError, match="depth"):
        GrammarModel().language().success(depth)


@pytest.mark.parametrize(
    "keywords",
    [
        {"holistic": True, "n_nouns": 30, "n_verbs": 30},
        {"network": "ring", "n_agents": 50_000, "n_words": 10_000},
        {"network": "complete", "n_agents": 500, "depth": 10},
    ],
)
def test_a_model_past_the_limits_is_refused_before_it_is_allocated(keywords):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="the limit is"):
            GrammarModel(**keywords)
        assert tracemalloc.get_traced_memory()[1] < 5e6
    finally:
        tracemalloc.stop()
