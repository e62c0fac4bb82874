"""Barrett's and Bochman's reproductions, at a small size."""

import numpy as np
import pandas as pd
import pytest

from signaling_games import LewisModel
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions import barrett, bochman

pytestmark = pytest.mark.slow


class Kept(Report):
    """A report that keeps its tables at hand."""

    def __init__(self, out):
        super().__init__(out, "test")
        self.tables = {}

    def table(self, name, table, caption=""):
        super().table(name, table, caption)
        self.tables[name] = table

    data = table


def test_barrett_counts_the_failures_of_the_runs_that_it_saves(tmp_path):
    report = Kept(tmp_path)
    barrett.run(report, "quick", 0, 1)
    report.write()
    runs, claims = pd.read_csv(tmp_path / "runs.csv"), pd.read_csv(tmp_path / "claims.csv")
    lines = {3: 5 / 6, 4: 7 / 8, 8: 15 / 16}
    failed = [(runs[runs.n_states == n].expected_success < lines[n]).mean() for n in lines]
    passed = (pd.read_csv(tmp_path / "two-senders.csv").cumulative_success > 0.8).mean()
    assert list(claims.ours) == pytest.approx([*failed, passed])
    assert list(claims.published) == [0.096, 0.219, 0.594, 0.73]


def test_bochman_shows_both_senders_under_every_rule(tmp_path):
    report = Kept(tmp_path)
    bochman.run(report, "quick", 0, 1)
    runs = report.tables["fault-runs"]
    success = runs[runs.final].groupby("sender").cumulative_success.mean()
    assert success["as in the post"] == pytest.approx(0.5, abs=3 * 0.5 / np.sqrt(800))
    assert success["repaired"] > 0.65
    assert report.tables["rule-runs"].rule.nunique() == 12


def test_the_posts_sender_fills_its_urns_like_a_signaler_and_stays_at_chance():
    model = LewisModel(rule="eight_rooks", seed=0, **bochman.SENDERS["as in the post"])
    model.play(2000)
    measures = model.measures()
    assert bochman.urns_information(model)["urns_information"] == pytest.approx(1)
    assert measures["success"] == pytest.approx(0.5, abs=3 * 0.5 / np.sqrt(2000))
