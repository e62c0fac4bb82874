"""Events at given rounds, and stages that come between rounds."""

import mesa
import pytest

from signaling_games import LewisModel, NetworkModel, between_rounds, load, sweep
from tests.model.helpers import assert_same, club

ENGINES = ["agents", pytest.param("fast", marks=pytest.mark.slow)]
SMALL = {"network": "karate_club", "rounds_per_step": 5, "engine": "agents"}


def wave(model):
    model.replace(range(10))


@pytest.mark.parametrize("engine", ENGINES)
def test_an_event_does_what_the_same_lines_do_between_two_plays(engine):
    model, by_hand = club(engine=engine), club()
    model.at(7, lambda model: model.link((0, 9)))
    model.at(3, lambda model: model.set(urn_size=5))
    model.at(7, lambda model: model.at(12, wave))
    model.play(12)
    by_hand.play(3)
    by_hand.set(urn_size=5)
    by_hand.play(4)
    by_hand.link((0, 9))
    by_hand.play(5)
    wave(by_hand)
    assert_same(model, by_hand)
    assert model.events_to_come() == []


def test_every_way_to_play_honours_an_event():
    keywords = SMALL | {"events": {7: wave}}
    row = sweep(NetworkModel, keywords, rounds=10, workers=1).iloc[0]
    stepped, stopped = (NetworkModel(**keywords, seed=row.seed) for _ in range(2))
    stepped.step()
    stepped.step()
    for _ in range(10):
        stopped.play_until("pay")
        stopped.play(1)
    grid = SMALL | {"events": [{7: wave}, None], "seed": row.seed}
    batched, plain = mesa.batch_run(NetworkModel, grid, max_steps=2, display_progress=False)
    found = [each["innovation"] for each in (row, stepped.measures(), stopped.measures(), batched)]
    assert len(set(found)) == 1
    assert plain["innovation"] != found[0]


def test_an_event_can_end_a_run_which_is_heard_after_that_step():
    model = club(rounds_per_step=5, events={7: lambda model: setattr(model, "running", False)})
    model.advance(100)
    assert model.round == 10


def test_an_event_for_now_runs_at_once_and_one_for_the_past_is_refused():
    model, rounds = club(), []
    model.play(2)
    model.at(2, lambda model: rounds.append(model.round))
    assert rounds == [2]
    with pytest.raises(ValueError, match="round 1 is past"):
        model.at(1, wave)
    with pytest.raises(ValueError, match="must be a function"):
        model.at(5, "wave")
    with pytest.raises(ValueError, match="events must be a dict"):
        club(events=[wave])


class Flooded(NetworkModel):
    def __init__(self, **keywords):
        super().__init__(**keywords)
        self.at(2, wave)
        self.at(6, wave)


def test_a_saved_model_asks_for_the_events_that_its_class_does_not_plan(tmp_path):
    model = Flooded(**SMALL, events={1: wave, 8: wave}, seed=1)
    model.play(4)
    model.save(tmp_path / "model")
    with pytest.raises(ValueError, match=r"pass events=\{8: \[wave\]\} to load"):
        load(tmp_path / "model", model=Flooded)
    twin = load(tmp_path / "model", model=Flooded, events={1: wave, 8: wave})
    assert [event.round for event in twin.events_to_come()] == [6, 8]
    for each in model, twin:
        each.play(6)
    assert_same(model, twin)


def calm(model):
    model.set(punishment=0)


def test_saved_events_go_by_their_names_and_keep_their_order(tmp_path):
    model = Flooded(**SMALL, events={6: calm}, seed=1)
    model.play(4)
    model.save(tmp_path / "model")
    with pytest.raises(ValueError, match=r"events=\{6: \[calm\]\}"):
        load(tmp_path / "model", model=Flooded, events={6: wave})
    for events in {6: calm}, {6: [wave, calm]}:
        twin = load(tmp_path / "model", model=Flooded, events=events)
        assert twin.events_to_come() == [(6, calm), (6, wave)]


def test_events_as_an_attribute_are_refused_but_the_name_is_free_for_other_things():
    model = club()
    with pytest.raises(AttributeError, match=r"use model\.at"):
        model.events = {5: [wave]}
    with pytest.raises(AttributeError, match=r"use model\.at"):
        type("Mine", (NetworkModel,), {"events": {5: wave}})
    model.events = {5: "a wave"}


@pytest.mark.slow
def test_an_event_does_not_shorten_the_rounds_that_success_is_counted_over():
    plain, interrupted = club(), club(events={150: lambda model: None})
    plain.play(300)
    interrupted.advance(300)
    assert interrupted.measures() == plain.measures()


def test_a_sweep_asks_for_names_for_events_that_only_look_alike():
    def punish(amount):
        return lambda model: model.set(punishment=amount)

    with pytest.raises(ValueError, match="a name of its own"):
        sweep(NetworkModel, SMALL | {"events": [{1: punish(1)}, {1: punish(2)}]}, rounds=5)


@between_rounds
def cull(model):
    if model.round % 3 == 0:
        model.replace(model.local_success() < 0.3)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_stage_between_rounds_is_plain_python_in_both_engines(engine):
    model, by_hand = club(stages=NetworkModel.stages.after("learn", cull), engine=engine), club()
    model.play(30)
    for _ in range(30):
        by_hand.play(1)
        cull(by_hand)
    assert model.prepare() == engine
    assert_same(model, by_hand)


def test_a_stage_between_rounds_must_come_last():
    with pytest.raises(ValueError, match="cull comes between rounds, so learn must go before"):
        LewisModel.stages.before("learn", cull)
