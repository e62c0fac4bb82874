"""Estimates, claims and reports."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from signaling_games.analysis.estimates import (
    CORRELATION,
    SHARE,
    Estimate,
    mean_of,
    pooled,
    pooled_share,
    share_of,
)
from signaling_games.experiments.claims import Claim, judged
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions import reproduce
from signaling_games.viz.style import new_figure


def test_mean_of_is_students_interval():
    half = 4.3027 / math.sqrt(3)
    assert mean_of([1, 2, np.nan, 3]) == approx((2, 2 - half, 2 + half, 3), abs=1e-3)
    assert not mean_of([1]).has_interval and not mean_of([]).has_interval


def test_no_interval_passes_the_bounds_of_its_quantity():
    half = 4.3027 * 0.05 / math.sqrt(3)
    assert mean_of([-0.9, -0.95, -1], CORRELATION) == approx((-0.95, -1, half - 0.95, 3), abs=1e-4)
    table = pd.DataFrame({"run": range(3), "x": [0, 0.1, 1]})
    assert pooled(lambda rows: rows["x"].mean(), table, SHARE)[1:3] == (0, 1)
    with pytest.raises(ValueError, match="from 0 to 1"):
        mean_of([0.5, 2], SHARE)


def test_share_of_is_wilsons_interval():
    assert share_of([True] * 10) == approx((1, 10 / (10 + 1.96**2), 1, 10), abs=1e-4)
    assert share_of([True, False, np.nan]) == share_of([True, False])


def test_the_jackknife_of_a_mean_is_students_interval():
    table = pd.DataFrame({"run": range(5), "x": [1, 4, 2, 8, 5]})
    assert pooled(lambda rows: rows["x"].mean(), table) == approx(mean_of(table["x"]))


def test_a_pooled_share_covers_the_truth_when_a_runs_events_resemble_each_other():
    rng, covered = np.random.default_rng(0), []
    for _ in range(150):
        runs = np.repeat(range(10), 30)
        found = pooled_share(rng.random(300) < rng.beta(3, 1, 10)[runs], runs)
        covered.append(found.low <= 0.75 <= found.high)
    assert 0.9 <= np.mean(covered) < 1  # with events taken as independent it is about 0.6


def test_a_pooled_share_without_exceptions_keeps_its_doubt():
    assert pooled_share([1] * 20, [0, 1] * 10) == approx((1, 0.025 ** (1 / 20), 1, 2))


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(1, 2, "holds"), (0, 2, "undecided"), (-1, 0.9, "fails"), (3.1, 4, "fails")],
)
def test_verdict_on_a_range(low, high, verdict):
    assert Claim.between("", "", Estimate(low, low, high, 9), 1, 3).verdict == verdict


def test_verdict_on_a_number():
    ours = Estimate(2, 1, 3, 9)
    verdicts = [Claim.equals("", 3.5, ours, margin).verdict for margin in (0, 0.5)]
    assert verdicts == ["differs", "agrees"]


def test_one_run_decides_nothing():
    assert Claim.equals("", 1, mean_of([1])).verdict == "undecided"
    assert Claim.between("", "", mean_of([1]), 0).verdict == "undecided"


def test_an_answer_is_no_if_one_claim_fails_and_yes_only_if_all_hold():
    ours = Estimate(0.5, 0.4, 0.6, 10)
    holds, undecided, fails = (Claim.between("x", "", ours, low=low) for low in (0, 0.5, 0.7))
    assert judged(holds) == "Yes. x: 0.5 (0.4 to 0.6)."
    assert judged(holds, undecided).startswith("Undecided.")
    assert judged(holds, undecided, fails).startswith("No.")


def small_report(out, table="numbers", **settings):
    report = Report(out, "Title", **settings)
    report.table(table, pd.DataFrame({"x": [1 / 3, 12345]}))
    return report.write()


def test_a_report_keeps_text_as_text_and_needs_no_network(tmp_path):
    odd = '<script>"x"</script>'
    report = Report(tmp_path / "new" / "folder", odd, seed=7)
    report.heading(odd)
    report.text(odd)
    report.table("table", pd.DataFrame({odd: [odd * 9, "=1+1"], "x": [1 / 3, np.nan]}), odd)
    report.data("data", pd.DataFrame({"x": [1]}), odd)
    report.figure("figure", new_figure(1, 1), odd)
    report.claims([Claim.between(odd, odd, mean_of([1, 1.01]), 0)])
    page = report.write().read_text("utf-8")
    assert "<script" not in page and "http" not in page and "..." not in page
    assert "<td>0.333</td>" in page and ">holds<" in page
    assert "seed 7" in page and f"numpy {np.__version__}" in page
    linked = set(re.findall(r'(?:href|src)="([^"]+)"', page))
    assert linked | {"index.html", "report.json"} == {file.name for file in report.out.iterdir()}
    saved = pd.read_csv(report.out / "table.csv")
    assert saved["x"][0] == approx(1 / 3, abs=1e-15) and saved[odd][1] == "'=1+1"


@pytest.mark.parametrize("earlier", [{"seed": 1}, {"size": "quick"}])
def test_a_report_replaces_its_own_copy_or_a_smoke_test(tmp_path, earlier):
    small_report(tmp_path, "old", **earlier)
    small_report(tmp_path, "new", seed=1)
    assert [file.name for file in tmp_path.glob("*.csv")] == ["new.csv"]


def test_a_report_destroys_nothing_else(tmp_path):
    page = small_report(tmp_path, seed=1).read_text("utf-8")
    with pytest.raises(ValueError, match="another report"):
        Report(tmp_path, "Title", seed=2)
    (tmp_path / "report.json").write_text("[1]")
    with pytest.raises(ValueError, match="no part of a report"):
        Report(tmp_path, "Title", seed=1)
    with pytest.raises(ValueError, match="can't write"):
        Report(tmp_path / "index.html", "Title")
    assert (tmp_path / "index.html").read_text("utf-8") == page


def test_a_file_that_appears_during_the_runs_costs_no_results(tmp_path):
    report = Report(tmp_path, "Title")
    (tmp_path / "notes.txt").write_text("mine")
    assert report.write().exists() and (tmp_path / "notes.txt").read_text() == "mine"


def test_a_file_that_appears_during_the_runs_is_not_overwritten(tmp_path):
    report = Report(tmp_path, "Title")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match=r"index\.html"):
        report.write()
    assert (tmp_path / "index.html").read_text() == "mine"
    assert len(list(tmp_path.glob("unfinished-*/index.html"))) == 1


def test_a_figure_that_cannot_be_drawn_spoils_no_earlier_report(tmp_path):
    page = small_report(tmp_path).read_bytes()
    report, figure = Report(tmp_path, "Title"), new_figure()
    figure.suptitle(r"$\nonsense$")
    report.figure("figure", figure)
    report.data("runs", pd.DataFrame({"x": [1]}))
    with pytest.raises(ValueError, match="nonsense"):
        report.write()
    (kept,) = tmp_path.glob("unfinished-*")
    names = {file.name for file in tmp_path.iterdir()}
    assert names == {"index.html", "numbers.csv", "report.json", kept.name}
    assert (tmp_path / "index.html").read_bytes() == page
    assert pd.read_csv(kept / "runs.csv")["x"].tolist() == [1]
    assert small_report(tmp_path).exists() and kept.exists()


def test_names_are_plain_and_used_once(tmp_path):
    report = Report(tmp_path, "Title")
    report.data("a", pd.DataFrame())
    for name, error in ("../a", "letters"), ("A", "already"):
        with pytest.raises(ValueError, match=error):
            report.data(name, pd.DataFrame())


@pytest.mark.parametrize("wrong", [{"name": "barret"}, {"size": "huge"}, {"seed": -1}])
def test_reproduce_refuses_before_it_touches_the_folder(tmp_path, wrong):
    with pytest.raises(ValueError, match=r"choose from|seed must"):
        reproduce(**{"name": "muehlenbernd", "out": tmp_path / "out"} | wrong)
    assert not (tmp_path / "out").exists()
