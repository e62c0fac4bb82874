"""Each lesson shows what it says, whatever the seed. LESSON_SEEDS=5 tries five times as many."""

import os

import numpy as np
import pytest

from signaling_games.analysis.portrait import phase_position
from signaling_games.viz.page.lessons import LESSONS
from signaling_games.viz.page.views import SPEEDS, new_run

MORE = int(os.environ.get("LESSON_SEEDS", "1"))


def runs(name, seeds, rounds, twisted=False):
    """The lesson's runs, built as the page builds them."""
    lesson = LESSONS[name]
    settings = lesson.start | (lesson.change if twisted else {})
    for seed in range(seeds * MORE):
        run = new_run(lesson.view, settings | {"seed": seed})
        if lesson.view == "compare":
            while not run.finished:
                run.advance(np.inf, seconds=1)
        else:
            run.model.play(rounds)
        yield run


def measured(name, seeds, rounds, twisted=False):
    rows = [run.model.measures() for run in runs(name, seeds, rounds, twisted)]
    return {key: np.array([row[key] for row in rows]) for key in rows[0]}


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_has_a_question_two_sentences_and_its_own_check(lesson):
    assert lesson.question.endswith("?")
    assert lesson.watch.count(". ") == 1
    assert lesson.speed in SPEEDS
    assert bool(lesson.twist) == bool(lesson.change)
    assert f"test_{lesson.name}" in globals()


def test_meaning():
    models = [run.model for run in runs("meaning", 100, 1000)]
    assert np.mean([model.expectations().success > 0.85 for model in models]) > 0.8
    assert 0.3 < np.mean([model.sender_policy()[0, 0, 0] > 0.5 for model in models]) < 0.7


def test_pooling():
    models = [run.model for run in runs("pooling", 100, 10_000)]
    assert np.mean([(model.receiver_policy()[0, :, 0] > 0.5).all() for model in models]) > 0.9
    assert np.mean([model.expectations().success for model in models]) == pytest.approx(0.9, 0.01)
    assert measured("pooling", 100, 10_000, twisted=True)["signaling_system"].mean() > 0.9


def test_forgetting():
    plain, *forgetful = np.mean([race.separating.mean(1) for race in runs("forgetting", 2, 0)], 0)
    assert 0.7 < plain < 0.9
    assert min(forgetful) > 0.95


def test_portrait():
    ends = np.array(
        [phase_position(m) for race in runs("portrait", 4, 0) for ms in race.models for m in ms]
    )
    assert 0.35 < (ends > 0.8).all(axis=1).mean() < 0.65
    assert 0.35 < (ends < 0.2).all(axis=1).mean() < 0.65


def test_inventing():
    assert not measured("inventing", 1, 0)["lexicon_size"].any()
    later = measured("inventing", 100, 1000)
    assert later["signaling_system"].mean() > 0.9
    assert (later["lexicon_size"] >= 6).mean() > 0.75


def test_lattice():
    for run in runs("lattice", 5, 3000):
        model = run.model
        assert 2 <= sum(len(region) >= 30 for region in model.regions()) <= 8
        labels = model.region_labels()
        border = np.isin(model.nodes, model.links[np.ptp(labels[model.links], axis=1) > 0])
        success = model.local_success()
        assert success[border].mean() < 0.8 < 0.97 < success[~border].mean()
        before = model.conventions()
        model.play(300)
        assert (model.conventions() == before).all(axis=1).mean() > 0.8


def test_society():
    for run in runs("society", 5, 1000):
        model = run.model
        assert model.expectations().success > 0.8
        model.play(9000)
        assert sum(len(region) >= 5 for region in model.regions()) >= 8
        one, other = model.conventions()[model.links.T]
        differences = (one != other).sum(axis=1)[(one[:, 0] >= 0) & (other[:, 0] >= 0)]
        assert (differences == 1).sum() > (differences > 1).sum()


def test_extinction():
    without, with_it = (measured("extinction", 5, 10_000, twisted) for twisted in (False, True))
    assert without["expected_success"].min() > max(0.96, with_it["expected_success"].max())
    assert without["regions"].min() > 100
    assert (with_it["largest_region"] > without["largest_region"]).all()


def test_grammar():
    assert (measured("grammar", 30, 1000)["unseen_success"] > 0.9).mean() > 0.9
    assert measured("grammar", 10, 1000, twisted=True)["expected_success"].max() < 0.8
    holistic = measured("grammar", 10, 5000, twisted=True)
    assert holistic["expected_success"].min() > 0.9
    assert holistic["unseen_success"].max() < 0.15  # a guess among the 10 unused words


def test_word_order():
    for run in runs("word_order", 3, 600):
        orders = run.model.conventions()[:, 0]
        assert len({region.convention for region in run.model.regions() if len(region) >= 5}) >= 4
        assert np.equal(*orders[run.model.links.T]).mean() > 0.5  # by chance, 1 in 6
    assert (measured("word_order", 5, 600, twisted=True)["largest_region"] >= 18).mean() >= 0.8
