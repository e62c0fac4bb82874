"""The figures of Skyrms' "Signals", against formulas and independent runs."""

import numpy as np
import pandas as pd
import pytest
from scipy.integrate import solve_ivp

from signaling_games import LewisModel, load, sweep
from signaling_games.analysis.estimates import Estimate
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions import reproduce
from signaling_games.experiments.reproductions.lab import SIZES, Lab
from signaling_games.experiments.reproductions.skyrms import (
    assortment,
    common,
    cycles,
    flows,
    learning,
    pooling,
)
from signaling_games.experiments.reproductions.skyrms.chain import Chain


def path_under(payoff, start, times):
    """The replicator dynamics of a matrix game, written out."""

    def velocity(_, shares):
        return shares * (payoff @ shares - shares @ payoff @ shares)

    return solve_ivp(velocity, (0, times[-1]), start, t_eval=times, rtol=1e-10, atol=1e-12).y.T


def test_one_population_follows_the_payoffs_of_its_four_types():
    payoff = np.array([[2, 1, 1, 0], [1, 0, 2, 1], [1, 2, 0, 1], [0, 1, 1, 2]]) / 2
    start = [0.1, 0.2, 0.3, 0.4]
    expected = path_under(payoff, start, np.linspace(0, 10, 501))
    assert flows.one_population(start, 10) == pytest.approx(expected, abs=1e-6)


def test_three_codes_play_rock_scissors_paper():
    payoff, start = np.array([[1, 2, 0], [0, 1, 2], [2, 0, 1]]), [0.5, 0.3, 0.2]
    expected = path_under(payoff, start, np.linspace(0, 100, 1001))
    assert cycles.rock_scissors_paper(start) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("chance", "needed"), [(0.5, 0), (0.75, 1 / 3), (0.9, 2 / 3), (1, 1)])
def test_the_assortment_that_destabilises_pooling(chance, needed):
    assert assortment.threshold(chance) == pytest.approx(needed, abs=1e-9)


def test_claims_can_fail(monkeypatch):
    assert common.derived("", 0.5, 0.5005, 1, 0.001).verdict == "agrees"
    assert common.derived("", 0.5, 0.502, 1, 0.001).verdict == "differs"
    monkeypatch.setitem(common.EVOKE, "lopsided", Estimate(0.2, 0.19, 0.3, 100))
    ours = [Estimate(value, value - 0.01, value + 0.01, 100) for value in (0.15, 0.25, 0.35)]
    verdicts = [common.as_in_evoke("", each, "lopsided").verdict for each in ours]
    assert verdicts == ["differs", "agrees", "differs"]


def test_a_first_success_reinforces_each_link_of_the_chain():
    outcomes = set()
    for seed in range(12):
        model = Chain(seed=seed, engine="agents")
        model.play(1)
        [play] = model.last_plays()
        expected = np.ones((2, 2))
        expected[play["sent"][0], play["cue"]] += play["reward"]
        assert model.relay_urns.tolist() == expected.tolist()
        edge = play["reward"] * (2 / 3 - 1 / 2) ** 3  # each link passes on a sixth
        assert model.measures()["expected_success"] == pytest.approx((1 + edge) / 2)
        outcomes.add((play["reward"], play["sent"][0] == play["state"]))
    assert (1, False) in outcomes  # where reinforcing the state's urn would show


@pytest.mark.slow
def test_the_chain_compiles_and_goes_on_from_a_file(tmp_path):
    slow, fast = (Chain(n_states=3, seed=1, engine=engine) for engine in ("agents", "fast"))
    slow.play(400)
    fast.play(200)
    fast.save(tmp_path / "chain.npz")
    fast = load(tmp_path / "chain.npz", model=Chain)
    fast.play(200)
    assert fast.prepare() == "fast"
    assert fast.relay_urns.tolist() == slow.relay_urns.tolist()
    assert fast.relay_urns.sum() == pytest.approx(9 + 400 * fast.measures()["cumulative_success"])


@pytest.mark.slow
def test_urns_match_independent_runs_within_their_sampling_error(tmp_path, monkeypatch):
    monkeypatch.setitem(SIZES, "quick", (0.3, 1))
    report = Report(tmp_path, "test")
    monkeypatch.setattr(report, "figure", lambda *_: None)
    learning.run(Lab(report, "quick", 0, 1))
    report.write()
    allowed = 3.3 * np.sqrt(1 / 300 + 1 / 1000)  # of a run's deviation; theirs has an error too
    curve = pd.read_csv(tmp_path / "curve.csv").set_index("plays").value[[100, 300]]
    runs = pd.read_csv(tmp_path / "curve-runs.csv")
    deviation = runs.groupby("round").expected_success.std()[[100, 300]]
    assert (abs(curve - [0.806, 0.896]) < allowed * deviation).all()

    grid = pooling.GAME | {"initial_weight": [10, 1, 0.1, 0.01]}
    runs = sweep(LewisModel, grid, runs=300, rounds=10**5, workers=1, progress=False)
    shares = pooling.pools(runs).groupby(runs.initial_weight, sort=False).mean()
    expected = np.array([0.99, 0.51, 0.11, 0.02])
    assert (abs(shares - expected) < allowed * np.sqrt(expected * (1 - expected))).all()


@pytest.mark.slow
def test_the_report_has_every_figure_and_the_exact_claims_agree(tmp_path):
    page = reproduce("skyrms", tmp_path, size="quick", workers=1).read_text("utf-8")
    answers = page[page.index("<dl>") : page.index("</dl>")]
    numbers = "1.1", "1.2", "3.3", "3.4", "4.1", "5.2", "8.1", "8.2", "8.3", "10.5"
    assert [number for number in numbers if f" {number}" not in answers] == []
    assert "We have not seen the book" in page
    for name in "flows", "cycles", "assortment":
        assert list(pd.read_csv(tmp_path / f"{name}-claims.csv").verdict) == ["agrees"] * 2
    assert pd.read_csv(tmp_path / "invention.csv").at_capacity.max() == 0
