"""Each lesson shows what it says. LESSON_SEEDS=1000 tries the seeds from 1000 on instead.

A claim about most runs is tested on enough of them that any block of seeds should pass.
"""

import os

import numpy as np
import pytest

from signaling_games import NetworkModel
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
    pairs = list(models("meaning", 200, 1000))
    assert np.mean([model.expectations().success > 0.85 for model in pairs]) > 0.75
    assert 0.35 < np.mean([model.sender_policy()[0, 0, 0] > 0.5 for model in pairs]) < 0.65


def test_pooling():
    pairs = list(models("pooling", 100, 10_000))
    assert np.mean([(model.receiver_policy()[0, :, 0] > 0.5).all() for model in pairs]) > 0.9
    assert np.mean([model.expectations().success for model in pairs]) == pytest.approx(0.9, 0.01)
    assert measured("pooling", 100, 10_000, variant=True)["signaling_system"].mean() > 0.9


def test_forgetting():
    plain, *forgetful = np.mean(
        [race.latest["signaling_system"].mean(1) for race in races("forgetting", 2)], 0
    )
    assert 0.65 < plain < 0.93  # one in five pools, give or take 3.5 standard errors
    assert min(forgetful) > 0.95


def test_portrait():
    ends = np.array([phase_position(m) for race in races("portrait", 4) for m in race.models[0]])
    assert 0.33 < (ends > 0.8).all(axis=1).mean() < 0.63
    assert 0.33 < (ends < 0.2).all(axis=1).mean() < 0.63


def test_inventing():
    assert not measured("inventing", 1, 0)["lexicon_size"].any()
    later = measured("inventing", 100, 1000)
    assert later["signaling_system"].mean() > 0.85
    assert (later["lexicon_size"] >= 6).mean() > 0.75


def test_handicap():
    cheap = list(models("handicap", 150, 10_000))
    assert np.mean([model.expectations().information < 0.05 for model in cheap]) > 0.75
    assert "separating" not in {model.expectations().verdict for model in cheap}
    costly = list(models("handicap", 100, 5000, variant=True))
    for later in 0, 20_000:  # it lasts
        for model in costly:
            model.play(later)
        assert np.mean([model.expectations().verdict == "separating" for model in costly]) > 0.93


def test_deception():
    ends = [model.expectations() for model in models("deception", 150, 5000)]
    deceivers = [end for end in ends if end.deception == pytest.approx(2 / 3, abs=0.02)]
    assert len(deceivers) > 0.7 * len(ends)
    for end in deceivers:
        acts = end.sent[0] @ end.acts[0]
        assert acts.argmax(axis=1).tolist() == [2, 2, 1]
        assert end.receiver_payoff == pytest.approx((0.8 + 0.8 + 1) / 3, abs=0.02)
        assert max(end.sender_gain, end.receiver_gain) < 0.05
    assert np.mean([end.sent[0, :2].min(axis=0).sum() for end in deceivers]) > 0.9  # in common
    game = ends[0].game
    assert (game.prior @ game.receiver_payoff).max() == pytest.approx(2 / 3)


def test_lattice():
    dialects = []
    for model in models("lattice", 5, 3000):
        dialects.append(sum(len(region) >= 30 for region in model.regions()))
        labels = model.region_labels()
        border = np.isin(model.nodes, model.links[np.ptp(labels[model.links], axis=1) > 0])
        failure = 1 - model.local_success()
        assert failure[border].mean() > 10 * failure[~border].mean()
        before = model.conventions()
        model.play(300)
        assert (model.conventions() == before).all(axis=1).mean() > 0.8
    assert 2 <= np.median(dialects) <= 8


def test_society():
    by_one_message = []
    for model in models("society", 5, 1000):
        assert model.expectations().success > 0.8
        model.play(4000)
        assert sum(len(region) >= 5 for region in model.regions()) >= 8
        one, other = model.conventions()[model.links.T]
        differences = (one != other).sum(axis=1)[(one[:, 0] >= 0) & (other[:, 0] >= 0)]
        by_one_message.append(np.mean(differences[differences > 0] == 1))
    assert np.mean(by_one_message) > 0.5


def test_extinction():
    without, with_it = (measured("extinction", 3, 5000, variant) for variant in (False, True))
    assert without["expected_success"].min() > max(0.95, with_it["expected_success"].max())
    assert without["regions"].min() > max(100, with_it["regions"].max())


def test_tipping():
    assert measured("tipping", 20, 1000)["converted"].mean() < 0.1
    assert measured("tipping", 20, 1000, variant=True)["converted"].mean() > 0.9


def test_contact():
    def shares_who_keep_theirs(model):
        village = np.array([group for _, group in model.graph.nodes(data="group")])
        keeps = (model.conventions() == np.array([[0, 1, 2], [3, 4, 5]])[village]).all(axis=1)
        return keeps[village == 0].mean(), keeps[village == 1].mean()

    few, many = (list(models("contact", 20, 2000, variant)) for variant in (False, True))
    assert np.mean([shares_who_keep_theirs(model) for model in few], axis=0).min() > 0.7
    large, small = np.mean([shares_who_keep_theirs(model) for model in many], axis=0)
    assert large > 0.85 and small < 0.15


def test_friends():
    def rarer_lexicon(model):
        spoken = model.sender_policy().argmax(axis=2).tolist()
        return min(spoken.count([0, 1]), spoken.count([1, 0]))

    by_chance, by_choice = (list(models("friends", 80, 10_000, v)) for v in (False, True))
    assert np.mean([rarer_lexicon(model) >= 2 for model in by_chance]) < 0.2
    assert np.mean([rarer_lexicon(model) >= 2 for model in by_choice]) > 0.5
    assert np.mean([model.expectations().success for model in by_choice]) > 0.97
    for variant in False, True:  # under the lesson's own seed, the class sees the usual outcome
        model = NetworkModel(**LESSONS["friends"].settings_of(variant))
        model.play(10_000)
        assert (rarer_lexicon(model) >= 2) == variant


def test_grammar():
    assert (measured("grammar", 30, 1000)["unseen_success"] > 0.9).mean() > 0.85
    assert measured("grammar", 10, 1000, variant=True)["expected_success"].max() < 0.8
    holistic = measured("grammar", 10, 5000, variant=True)
    assert holistic["expected_success"].min() > 0.9
    assert holistic["unseen_success"].max() < 0.15  # a guess among the 10 unused words


def test_word_order():
    surviving = []
    for model in models("word_order", 5, 600):
        orders = model.conventions()[:, 0]
        surviving.append(len({region.convention for region in model.regions() if len(region) >= 5}))
        assert np.equal(*orders[model.links.T]).mean() > 2 / 6  # twice what chance gives
    assert np.median(surviving) >= 4
    split = [m for m in models("word_order", 40, 600, variant=True) if len(m.regions()[0]) < 18]
    assert len(split) < 20
    for model in split:
        model.play(600)
    assert any(len(model.regions()[0]) < 18 for model in split)
