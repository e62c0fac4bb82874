"""The paper's reproduction, as a smoke test, and its own measures on small tables."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from signaling_games import NetworkModel
from signaling_games.analysis.estimates import Estimate
from signaling_games.experiments.reproductions import reproduce
from signaling_games.experiments.reproductions.muehlenbernd.hub_questions import hub_excess
from signaling_games.experiments.reproductions.muehlenbernd.published import (
    from_their_runs,
    number,
    share_lower,
    steadiness,
)
from signaling_games.experiments.reproductions.muehlenbernd.runs import founders


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return reproduce("muehlenbernd", tmp_path_factory.mktemp("out"), size="quick", workers=1).parent


@pytest.mark.slow
def test_the_quick_report_says_what_it_is_and_has_its_figures(out):
    assert "smoke test" in (out / "index.html").read_text("utf-8")
    assert {"figure-3", "figure-4", "figure-5", "over-time"} <= {f.stem for f in out.glob("*.png")}


@pytest.mark.slow
def test_a_claim_follows_from_the_saved_data(out):
    agents = pd.read_csv(out / "agents.csv").query("region_size > 1")
    claims = pd.read_csv(out / "claims.csv").set_index("claim")
    ours = claims["ours"]["r(region size, centrality in the region), all agents"]
    assert ours == approx(agents["region_size"].corr(agents["region_centrality"]))


@pytest.mark.slow
def test_a_run_can_be_repeated_from_its_seed(out):
    model = NetworkModel(seed=pd.read_csv(out / "runs.csv")["seed"][1])
    model.play(10_000)
    labels = pd.read_csv(out / "agents.csv").query("run == 1")["region"]
    assert labels.tolist() == model.region_labels().tolist()


def test_a_founder_takes_up_what_no_neighbour_had():
    before, after = np.array([[0], [0], [1], [1], [-1]]), np.array([[1], [1], [1], [2], [3]])
    links = np.array([[0, 1], [1, 2], [2, 3], [3, 4]])
    assert founders(before, after, links).tolist() == [True, False, False, True, False]


def test_a_tie_counts_half_and_an_unknown_value_not_at_all():
    events = pd.DataFrame({"run": 0, "a_x": [1, 1, 2, 3, np.nan], "b_x": 2})
    assert share_lower(events, "a", "b", "x").value == 2.5 / 4


def test_a_region_that_vanishes_is_not_steady():
    rows = [(5000, 0, 100), (6000, 0, 110), (7000, 0, 130), (5000, 1, 30), (6000, 2, 5)]
    assert steadiness(pd.DataFrame(rows, columns=["round", "region", "size"])) == approx(1 / 3)


def test_hubs_are_compared_within_their_run():
    agents = pd.DataFrame({"run": [0, 0, 0, 1, 1], "degree": [30, 2, 2, 30, 2]})
    assert hub_excess(agents, pd.Series([5, 1, 3, 101, 100])).value == 2


def test_a_published_number_gets_the_error_of_its_own_ten_runs():
    ours = Estimate(0, -1, 1, runs=30)  # so their error is sqrt(3) times ours
    claims = [
        number("", from_their_runs(value, ours), ours) for value in (1.99, 2.01, -1.99, -2.01)
    ]
    assert [claim.verdict for claim in claims] == ["agrees", "differs"] * 2
