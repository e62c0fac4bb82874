"""Each lesson shows what it says. LESSON_SEEDS=1000 tries the seeds from 1000 on instead.

A claim about most runs is tested on enough of them that any block of seeds should pass.
"""

import os

import numpy as np
import pytest

from signaling_games.analysis.portrait import phase_position
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.demonstration import Demonstration
from signaling_games.viz.page.lessons import LESSONS
from signaling_games.viz.page.views import SPEEDS, VIEWS, new_run

pytestmark = pytest.mark.slow
FIRST_SEED = int(os.environ.get("LESSON_SEEDS", "0"))


def demonstrations(name, seeds, variant):
    lesson = LESSONS[name]
    for seed in range(FIRST_SEED, FIRST_SEED + seeds):
        yield Demonstration(lesson.view, lesson.settings_of(variant) | {"seed": seed})


def models(name, seeds, rounds, variant=False):
    """The lesson's models, from the keywords that the page gives them."""
    for wanted in demonstrations(name, seeds, variant):
        config = VIEWS[wanted.view].kind.configure(wanted, Catalogue())
        model = config.Model(**config.keywords)
        model.play(rounds)
        yield model


def races(name, seeds):
    for wanted in demonstrations(name, seeds, False):
        race = new_run(wanted, Catalogue())
        while not race.finished:
            race.advance(np.inf, seconds=1)
        yield race


def measured(name, seeds, rounds, variant=False):
    rows = [model.measures() for model in models(name, seeds, rounds, variant)]
    return {key: np.array([row[key] for row in rows]) for key in rows[0]}


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_has_a_question_an_answer_that_the_list_hides_and_its_own_check(lesson):
    assert lesson.question.endswith("?")
    assert lesson.answer not in str(lesson.summary())
    assert {lesson.speed_of(False), lesson.speed_of(True)} <= set(SPEEDS)
    assert f"test_{lesson.name}" in globals()


def test_meaning():
    pairs = list(models("meaning", 100, 1000))
    assert np.mean([model.expectations().success > 0.85 for model in pairs]) > 0.8
    assert 0.3 < np.mean([model.sender_policy()[0, 0, 0] > 0.5 for model in pairs]) < 0.7


def test_pooling():
    pairs = list(models("pooling", 100, 10_000))
    assert np.mean([(model.receiver_policy()[0, :, 0] > 0.5).all() for model in pairs]) > 0.9
    assert np.mean([model.expectations().success for model in pairs]) == pytest.approx(0.9, 0.01)
    assert measured("pooling", 100, 10_000, variant=True)["signaling_system"].mean() > 0.9


def test_forgetting():
    plain, *forgetful = np.mean([race.separating.mean(1) for race in races("forgetting", 2)], 0)
    assert 0.7 < plain < 0.9
    assert min(forgetful) > 0.95


def test_portrait():
    ends = np.array(
        [phase_position(m) for race in races("portrait", 4) for ms in race.models for m in ms]
    )
    assert 0.35 < (ends > 0.8).all(axis=1).mean() < 0.65
    assert 0.35 < (ends < 0.2).all(axis=1).mean() < 0.65


def test_inventing():
    assert not measured("inventing", 1, 0)["lexicon_size"].any()
    later = measured("inventing", 100, 1000)
    assert later["signaling_system"].mean() > 0.9
    assert (later["lexicon_size"] >= 6).mean() > 0.75


def test_lattice():
    for model in models("lattice", 5, 3000):
        assert 2 <= sum(len(region) >= 30 for region in model.regions()) <= 8
        labels = model.region_labels()
        border = np.isin(model.nodes, model.links[np.ptp(labels[model.links], axis=1) > 0])
        success = model.local_success()
        assert success[border].mean() < 0.8 < 0.97 < success[~border].mean()
        before = model.conventions()
        model.play(300)
        assert (model.conventions() == before).all(axis=1).mean() > 0.8


def test_society():
    for model in models("society", 5, 1000):
        assert model.expectations().success > 0.8
        model.play(9000)
        assert sum(len(region) >= 5 for region in model.regions()) >= 8
        one, other = model.conventions()[model.links.T]
        differences = (one != other).sum(axis=1)[(one[:, 0] >= 0) & (other[:, 0] >= 0)]
        assert (differences == 1).sum() > (differences > 1).sum()


def test_extinction():
    without, with_it = (measured("extinction", 5, 10_000, variant) for variant in (False, True))
    assert without["expected_success"].min() > max(0.96, with_it["expected_success"].max())
    assert without["regions"].min() > 100
    assert (with_it["largest_region"] > without["largest_region"]).all()


def test_grammar():
    assert (measured("grammar", 30, 1000)["unseen_success"] > 0.9).mean() > 0.9
    assert measured("grammar", 10, 1000, variant=True)["expected_success"].max() < 0.8
    holistic = measured("grammar", 10, 5000, variant=True)
    assert holistic["expected_success"].min() > 0.9
    assert holistic["unseen_success"].max() < 0.15  # a guess among the 10 unused words


def test_word_order():
    for model in models("word_order", 3, 600):
        orders = model.conventions()[:, 0]
        assert len({region.convention for region in model.regions() if len(region) >= 5}) >= 4
        assert np.equal(*orders[model.links.T]).mean() > 0.5  # by chance, 1 in 6
    assert (measured("word_order", 5, 600, variant=True)["largest_region"] >= 18).mean() >= 0.8
