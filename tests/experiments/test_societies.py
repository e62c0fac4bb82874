"""The experiments on other societies, and on the paper's reconstructed settings."""

import itertools
import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from signaling_games import NetworkModel
from signaling_games.experiments.reproductions import muehlenbernd_settings, reproduce, societies
from signaling_games.experiments.reproductions.societies import contact, friends, newcomers, tipping


def test_the_tipping_share_is_where_the_mean_first_reaches_one_half():
    rows = pd.DataFrame({"committed": [0, 0.1, 0.1, 0.2, 0.3], "gone_over": [0, 0.1, 0.3, 1, 0.4]})
    assert tipping.tipping_share(rows) == pytest.approx(0.1 + 0.1 * 0.3 / 0.8)
    assert math.isnan(tipping.tipping_share(rows[:3]))


def test_the_experiments_count_who_speaks_what():
    villages = NetworkModel(
        network="two_villages", n_agents=20, first_convention=contact.LANGUAGES, seed=1
    )
    first, second = (
        sorted(region.members) for region in sorted(villages.regions(), key=lambda r: r.convention)
    )
    villages.set_convention(first[:2], (0, 4, 2))
    villages.set_convention(second[0], (0, 1, 2))
    shares = {"first_keeps": 0.8, "second_keeps": 0.9, "mixed": 0.1}
    assert contact.who_speaks_what(villages) == pytest.approx(shares)

    club = NetworkModel(**friends.CLUB, partners="random", first_convention=(0, 1))
    club.set_convention([0, 1, 2], (1, 0))
    shares = {"minority": 0.1, "favourite": 1 / 29, "learner_share": 1}
    assert friends.friendships(club) == pytest.approx(shares)

    village = NetworkModel(**newcomers.VILLAGE)
    village.sender_side.memory[:10, 0, :, :4] = np.eye(4)[[0, 0, 1, 1]]
    assert newcomers.distinctions(village) == {"distinctions": 0.75}


def test_any_two_values_of_any_two_settings_meet_twice():
    designs = [muehlenbernd_settings.DEFAULTS, *muehlenbernd_settings.SEVERAL_AT_ONCE]
    for one, other in itertools.combinations(range(5), 2):
        assert list(Counter((d[one], d[other]) for d in designs).values()) == [2] * 9


def test_the_first_design_is_the_models_default():
    settings = muehlenbernd_settings.settings_of(muehlenbernd_settings.DESIGNS[0])
    model = NetworkModel(n_agents=10)
    assert settings == {name: getattr(model, name) for name in settings}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "n_figures"),
    [("societies", len(societies.EXPERIMENTS)), ("muehlenbernd-settings", 1), ("conflict", 5)],
)
def test_a_report_opens_with_its_answers_and_a_picture(name, n_figures, tmp_path):
    page = reproduce(name, tmp_path, size="quick", workers=1).read_text("utf-8")
    assert page.index("<dl>") < page.index("<img") < page.index("<table")
    assert len(list(tmp_path.glob("*.png"))) == n_figures
    assert ">nan" not in page and " nan" not in page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("society", "rounds", "share", "expected"),
    [
        ({"network": "complete", "n_agents": 40}, 800, 0.25, 0.05),
        ({"network": "complete", "n_agents": 40}, 800, 0.4, 1),
        ({"n_agents": 200}, 2000, 0.1, 0.07),
        ({"n_agents": 200, "committed_placement": "hubs"}, 2000, 0.2, 0.95),
    ],
)
def test_a_minority_converts_as_many_as_in_a_separate_simulation(society, rounds, share, expected):
    """Both figures are means of 20 runs, and the band is three of their difference's errors."""
    converted = []
    for seed in range(20):
        model = NetworkModel(**society, first_convention=tipping.OLD, committed=share, seed=seed)
        model.play(rounds)
        converted.append(model.measures()["converted"])
    error = pd.Series(converted).sem() * math.sqrt(2)
    assert pd.Series(converted).mean() == pytest.approx(expected, abs=3 * error + 0.005)
