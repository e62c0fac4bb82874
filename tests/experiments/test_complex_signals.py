"""The complex-signals reproduction, at a small size."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from signaling_games import GrammarModel, LewisModel
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions import complex_signals, reproduce
from signaling_games.experiments.reproductions.complex_signals import grammar, noise, slots, spread
from signaling_games.experiments.reproductions.lab import Lab, never_above


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("complex-signals")
    return reproduce("complex-signals", out, size="quick", workers=1).parent


@pytest.mark.slow
def test_each_experiment_has_a_figure_and_verdicts(folder):
    names = [path.stem for path in folder.glob("*.png")]
    assert len(names) == len(complex_signals.EXPERIMENTS)
    parts = pd.concat(pd.read_csv(folder / f"{name}-claims.csv") for name in names)
    assert sorted(parts.claim) == sorted(pd.read_csv(folder / "claims.csv").claim)
    assert set(parts.verdict) <= {"holds", "fails", "undecided", "agrees", "differs"}


@pytest.mark.slow
def test_rows_carry_their_own_arms_name_and_can_be_rerun(folder):
    runs = pd.read_csv(folder / "grammar-runs.csv")
    assert set(runs[runs.rule == "roth_erev"].arm) == {"plain urns"}
    assert set(runs[runs.feedback == "clause"].arm) == {"paid by clause"}
    row = runs[runs.arm == "holistic"].iloc[-1]
    model = GrammarModel(holistic=True, seed=row.seed)
    model.play(row["round"])
    assert model.measures()["unseen_success"] == pytest.approx(row.unseen_success)


@pytest.mark.slow
def test_claims_are_computed_from_the_saved_runs(folder):
    runs = pd.read_csv(folder / "repetition-runs.csv")
    noisy, clear = (runs[(runs.n_slots == 3) & (runs.noise == level)] for level in (0.1, 0))
    ours = pd.read_csv(folder / "repetition-claims.csv").ours
    gain = noisy.redundancy.mean() - clear.redundancy.mean()
    assert list(ours[:2]) == pytest.approx([noisy.expected_success.mean(), gain])


@pytest.mark.slow
def test_a_prediction_fails_when_the_game_does_not_bear_it_out(tmp_path, monkeypatch):
    monkeypatch.setitem(slots.GAME, "n_messages", 4)  # no longer too few
    lab = Lab(Report(tmp_path, "test"), "quick", 0, 1)
    slots.context(lab)
    assert lab.claims[-1].verdict == "fails"
    assert never_above("", pd.Series([0.1, 0.1, 0.76]), 0.75).verdict == "fails"


@pytest.mark.slow
def test_newcomers_who_never_learn_decide_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(grammar, "newcomer_plays", lambda *_, **__: [np.inf])
    lab = Lab(Report(tmp_path, "test"), "quick", 0, 1)
    grammar.compared(lab)
    assert lab.claims[0].verdict == "undecided"
    lab.report.write()


def test_a_clash_is_a_contrast_between_the_messages_that_sound_alike():
    model = LewisModel(n_messages=4)
    for messages, clash, used in [([1, 0], 1, 1), ([0, 2], 0, 0.5), ([0, 0], 0, 1)]:
        model.sender_side.memory[0, 0] = np.eye(4)[messages]
        assert noise.use_of_alike(model) == {"clash": clash, "used": used}


def test_two_halves_of_a_ring_are_two_regions_of_order():
    model = GrammarModel(network=nx.cycle_graph(10))
    for side in (model.tables.spoken_orders, model.tables.read_orders):
        side.memory[:, 0, 0] = np.eye(6)[[0] * 5 + [3] * 5]
    assert spread.order_regions(model) == pytest.approx(
        {"large_orders": 2, "clustering": 8 / 10 - 20 / 45}
    )
