"""A user's own stages, and rounds that stop between stages."""

import math

import numpy as np
import pytest

from signaling_games import GrammarModel, LewisModel, NetworkModel, load
from tests.model.helpers import assert_same, club

ENGINES = ["agents", pytest.param("fast", marks=pytest.mark.slow)]


def leak(model):
    if model.round % 10 == 0:
        for side in model.tables:
            side.memory *= 0.5


def with_stage(kind, after, stage, **keywords):
    return kind(stages=kind.stages.after(after, stage), seed=1, **keywords)


def test_a_stage_does_what_the_same_lines_do_between_rounds():
    model, by_hand = with_stage(LewisModel, "learn", leak, engine="agents"), LewisModel(seed=1)
    by_hand.engine = "agents"
    model.play(30)
    for _ in range(3):
        by_hand.play(10)
        by_hand.sender_side.memory[:] /= 2
        by_hand.receiver_side.memory[:] /= 2
    assert_same(model, by_hand)


def shake(model):
    """It writes to settled urns, which the fast path must notice."""
    if model.round % 25 == 0:
        agent = int(model.rng.random() * model.n_agents)
        model.sender_side.memory[agent, 0, 0, :] = 1.0


@pytest.mark.slow
def test_a_compiled_stage_gives_the_agents_run():
    fast, agents = (
        with_stage(NetworkModel, "learn", shake, n_agents=10, urn_size=3, engine=engine)
        for engine in ("fast", "agents")
    )
    for model in fast, agents:
        model.play(300)
    assert_same(fast, agents)


class Meddling(LewisModel):
    """One stage with several faults, so that they compile once."""

    fault = 0

    def meddle(model):
        if model.fault == 1:
            model.sender_side.memory[0, 0, 5, 0] = 1.0
        elif model.fault == 2:
            model.sender_turns.choice[0] = 7
        elif model.fault == 3:
            model.sender_side.memory[0, 0, 0, 0] = -9.0
        elif model.fault == 4:
            model.sender_side.memory[0, 0, 0, 0] *= 1e200

    stages = LewisModel.stages.after("send", meddle)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("fault", "error", "message"),
    [
        (1, IndexError, "out of bounds"),
        (2, IndexError, "that the game does not have"),
        (3, ValueError, "negative weight"),
        (4, OverflowError, "overflowed"),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_stage_that_goes_wrong_stops_the_run(engine, fault, error, message):
    model = Meddling(seed=1, engine=engine)
    model.fault = fault
    with pytest.raises(error, match=message):
        model.play(3)


def count(model):
    model.count = model.count + 1


def look(model):
    model.measures()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stage", "message"), [(count, r"assigns to model\.count"), (look, r"uses model\.measures")]
)
def test_a_stage_that_does_not_compile_says_why_and_still_runs(stage, message):
    model = with_stage(LewisModel, "learn", stage)
    model.count = 0
    with pytest.warns(UserWarning, match=f"the stage {stage.__name__} can't be .*{message}"):
        model.play(5)
    assert (model.round, model.count) == (5, 5 * (stage is count))
    model.engine = "fast"
    with pytest.raises(ValueError, match=message):
        model.play(1)


def test_each_role_has_its_own_reward():
    def unpaid_senders(model):
        model.sender_turns.reward[:] = 0

    model = with_stage(LewisModel, "pay", unpaid_senders, engine="agents")
    model.play(50)
    assert (model.sender_side.memory == 1).all()
    assert model.receiver_side.memory.sum() == 4 + 50 * model.measures()["success"]


def test_exact_measures_are_absent_if_a_stage_comes_into_the_play():
    def jam(model):
        model.receiver_turns.cue[:] = 0

    assert math.isnan(with_stage(LewisModel, "channel", jam).measures()["expected_success"])
    assert with_stage(LewisModel, "learn", jam).measures()["expected_success"] == 0.5


def test_plays_can_be_drawn_anew_and_are_saved(tmp_path):
    def one_pair(model):
        model.schedule(np.array([[model.round % 3]]), np.array([0]))

    stages = LewisModel.stages.before("nature", one_pair)
    model = LewisModel(n_senders=3, stages=stages, engine="agents", seed=1)
    for sender in 0, 1, 2, 0:
        model.play(1)
        assert [play["senders"] for play in model.last_plays()] == [[sender]]

    model = LewisModel(n_senders=3, engine="agents", seed=1)
    model.schedule(np.array([[2]]), np.array([0]))
    model.save(tmp_path / "model")
    assert load(tmp_path / "model").plays.senders.tolist() == [[2]]


@pytest.mark.parametrize(
    ("stages", "message"),
    [([], "pay just once"), ([len], "plain functions"), ("pay", "plain functions")],
)
def test_a_list_that_is_no_round_is_refused(stages, message):
    with pytest.raises(ValueError, match=message):
        LewisModel(stages=stages)


@pytest.mark.parametrize("kind", [LewisModel, club, GrammarModel])
def test_stopping_between_stages_changes_nothing(kind):
    stopped, whole = (kind(seed=1, engine="agents") for _ in range(2))
    for _ in range(3):
        for stage in [name for name in stopped.stages.names[1:] if name != "imitate"]:
            stopped.play_until(stage)
            assert stopped.next_stage == stage
        stopped.play(1)
    whole.play(3)
    assert_same(stopped, whole)


@pytest.mark.parametrize("engine", ENGINES)
def test_choices_can_be_supplied_from_outside(engine):
    model = LewisModel(n_states=3, seed=1, engine=engine)
    sender, receiver = model.agents
    model.play_until("channel")
    [sending] = sender.turns()
    sending.choice = 2
    model.play_until("pay")
    [hearing] = receiver.turns()
    assert hearing.cue == 2 and sender.turns() == []
    with pytest.raises(ValueError, match="this turn is over"):
        sending.choice = 0
    with pytest.raises(ValueError, match="one of the options"):
        hearing.choice = 3
    hearing.choice = sending.cue
    model.play(1)
    assert sender.sender_urns[sending.cue] == {0: 1, 1: 1, 2: 2}
    assert receiver.receiver_urns[2][sending.cue] == 2


def test_a_stopped_round_refuses_what_would_spoil_it(tmp_path):
    model = club()
    model.play_until("receive")
    for spoil in [
        lambda: model.cut((0, 1)),
        lambda: model.set(mirror=True),
        lambda: model.save(tmp_path / "model"),
        lambda: model.play_until("send"),
        lambda: setattr(model, "stages", model.stages),
    ]:
        with pytest.raises(ValueError):
            spoil()
    model.play(2)
    twin = club()
    twin.play(2)
    assert_same(model, twin)


def test_the_grammar_forgets_the_words_that_it_would_never_say():
    model = GrammarModel(rule="roth_erev", extinction=True, seed=1, engine="agents")
    agent = model.agent_at(1)
    for concept in agent.sender_urns:
        agent.sender_urns[concept][3] = 0
    agent.receiver_urns[3][0] = agent.receiver_urns[4][0] = 9
    model.play_until("nature")
    assert (agent.receiver_urns[3][0], agent.receiver_urns[4][0]) == (1, 9)


@pytest.mark.parametrize("kind", [NetworkModel, GrammarModel])
@pytest.mark.parametrize(
    ("name", "stage"), [("turnover", "births"), ("mirror", "reflect"), ("extinction", "forget")]
)
def test_a_parameter_whose_stage_is_missing_is_refused(kind, name, stage):
    stages = [each for each in kind.stages if each.__name__ != stage]
    model = kind(network="karate_club", rule="innovative", stages=stages, **{name: 0})
    with pytest.raises(ValueError, match=f"needs the stage {stage}"):
        model.set(**{name: 1})
    assert not getattr(model, name)


def test_a_method_that_would_not_take_its_stages_place_is_refused():
    mine = type("Mine", (NetworkModel,), {"imitate": lambda model: None})
    with pytest.raises(ValueError, match=r"Mine\.imitate would never be called"):
        mine(n_agents=10, imitation="best")


def test_a_model_may_have_a_method_with_the_name_of_an_agents_stage():
    mine = type("Mine", (NetworkModel,), {"forget": lambda model: model.replace(0)})
    model, plain = (kind(n_agents=10, engine="agents", seed=1) for kind in (mine, NetworkModel))
    for each in model, plain:
        each.play(5)
    assert_same(model, plain)


def test_a_seed_in_a_class_is_refused():
    with pytest.raises(ValueError, match="pass seed as a keyword"):
        type("Mine", (LewisModel,), {"seed": 5})
