"""The pair, run and theory figures draw the numbers that they are given."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from signaling_games import RULES, GrammarModel, LewisModel, NetworkModel, make_game, sweep
from signaling_games.analysis.urn_history import record_urns
from signaling_games.viz.pair_figures import plot_indices, plot_weights
from signaling_games.viz.run_figures import plot_curves, plot_reward_and_regret, plot_rules_by_size
from signaling_games.viz.style import mean_with_band, panels, styled
from signaling_games.viz.theory_figures import plot_phase_portrait


def png(ax):
    image = io.BytesIO()
    ax.figure.savefig(image, dpi=50)
    return image.getvalue()


def texts(ax):
    return [text.get_text() for text in ax.texts]


@pytest.fixture(scope="module")
def table():
    grid = {"rule": ["roth_erev", "ucb"], "n_states": [2, 3], "engine": "agents"}
    return sweep(LewisModel, grid, rounds=40, runs=4, curves=[0, 20], workers=1, progress=False)


def test_weights_are_written_and_chances_are_shaded():
    model = LewisModel(n_messages=3, n_senders=2)
    model.sender_side.memory[1, 0] = [[6, 2, 0], [0.001, 123456, 0.25]]
    _, (given,) = panels(1, 1)
    assert plot_weights(model, given, sender=1) is given
    left, right, _ = given.child_axes
    assert texts(left) == ["6", "2", "0", "≈0", "1e5", "0.25"]
    assert left.images[0].get_array()[0].tolist() == [0.75, 0.25, 0]
    assert right.images[0].get_array().tolist() == [[0.5, 0.5]] * 3


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_can_be_drawn(rule):
    model = LewisModel(rule=rule, engine="agents", seed=0)
    history = record_urns(model, 20)
    shaded = plot_weights(model).child_axes[0].images[0].get_array()
    assert shaded[:, :2].tolist() == model.sender_policy()[0].tolist()
    ax = plot_indices(history, cue=1)
    assert [line.get_ydata()[-1] for line in ax.lines] == list(model.sender_side.memory[0, 0, 1])


@pytest.mark.parametrize(
    ("model", "shapes"),
    [
        (lambda: LewisModel(n_states=4, n_messages=2, n_slots=2, contexts=2), [(8, 2), (8, 4)]),
        (lambda: LewisModel(n_states=200), [(200, 200), (200, 200)]),
        (lambda: LewisModel(n_states=1), [(1, 1), (1, 1)]),
        (lambda: NetworkModel(n_agents=10), [(3, 10), (9, 3)]),
    ],
)
def test_weights_of_other_games(model, shapes):
    ax = plot_weights(model())
    png(ax)
    assert [side.images[0].get_array().shape for side in ax.child_axes[:2]] == shapes


def test_recording_the_urns_does_not_change_the_run():
    watched, plain = (LewisModel(rule="ucb", engine="agents", seed=1) for _ in range(2))
    history = record_urns(watched, 100, points=5)
    plain.play(100)
    assert history.round.tolist() == [0, 25, 50, 75, 100]
    assert (history.receiver[-1] == plain.receiver_side.memory[0, 0]).all()
    assert not history.receiver[0].any()
    assert plot_indices(history, role="receiver").get_ylabel() == "index"


def test_the_band_holds_the_middle_of_the_runs():
    ax = styled()
    line = mean_with_band(ax, [0, 1, 2], [[np.nan, k, 2 * k] for k in range(11)])
    assert line.get_xydata().tolist() == [[1, 5], [2, 10]]
    heights = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert np.unique(heights.round(9)).tolist() == [1, 2, 9, 18]


def test_curves_are_means_over_runs(table):
    rows = table[table.n_states == 3]
    ax = plot_curves(rows, by="rule")
    means = rows.groupby(["rule", "round"]).expected_success.mean()
    for line in ax.lines:
        assert line.get_ydata() == pytest.approx(means[line.get_label()].to_numpy())
    assert len(ax.lines) == 2


def test_reward_and_regret_add_up_to_the_best_payoff():
    model = LewisModel(n_states=4, n_messages=2, engine="agents", seed=0)
    model.step()
    reward, regret = plot_reward_and_regret(model.datacollector.get_model_vars_dataframe()).lines
    successes = 100 * model.measures()["cumulative_success"]
    assert reward.get_ydata() == pytest.approx([0, successes])
    assert regret.get_ydata() == pytest.approx([0, 50 - successes])


def test_rules_by_size_shows_each_share_at_the_end(table):
    ax = plot_rules_by_size(table)
    shares = table[table.final].groupby(["n_states", "rule"]).signaling_system.mean()
    for size, bars in zip([2, 3], ax.containers, strict=True):
        assert list(bars.lines[0].get_xdata()) == list(shares[size])
    assert [label.get_text() for label in ax.get_yticklabels()] == ["roth_erev", "ucb"]


def test_the_portrait_marks_the_signaling_systems_of_its_own_game():
    def stars(**game):
        ax = plot_phase_portrait(make_game(**game), [[(0.5, 0.5), (0.7, 0.9)]])
        return [line.get_xydata()[0].tolist() for line in ax.lines if line.get_marker() == "*"]

    assert stars() == [[0, 0], [1, 1]]
    assert stars(payoff="0, 1; 1, 0") == [[0, 1], [1, 0]]
    assert stars(noise=0.5) == []


@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (lambda table: plot_curves(table, by="rule"), "different settings"),
        (lambda table: plot_reward_and_regret(table), "different settings"),
        (lambda table: plot_rules_by_size(pd.concat([table, table])), "different settings"),
        (lambda table: plot_curves(table, "sucess"), "did you mean success"),
        (lambda table: plot_curves(table[:0]), "some rows"),
        (lambda table: plot_curves(table[:3].assign(converged=True)), "whole runs"),
        (lambda table: plot_weights(GrammarModel()), "not GrammarModel"),
        (lambda table: plot_weights(LewisModel(), receiver=1), "receiver must be"),
        (lambda table: plot_phase_portrait(make_game(), [(0.5, 0.5)]), "list of paths"),
    ],
)
def test_refusals_give_their_reason(table, draw, reason):
    with pytest.raises(ValueError, match=reason):
        draw(table)


@pytest.mark.slow
def test_threads_draw_the_same_pictures():
    model = LewisModel(random_weights=True, seed=0)
    drawings = [lambda: plot_weights(model), lambda: plot_phase_portrait(model.game)] * 3
    with ThreadPoolExecutor(6) as pool:
        images = list(pool.map(lambda draw: png(draw()), drawings))
    assert images == [png(draw()) for draw in drawings[:2]] * 3


@pytest.mark.slow
def test_figures_leave_pyplot_alone():
    code = """
import sys
from signaling_games import LewisModel
from signaling_games.viz import pair_figures, sweep_figures, theory_figures
pair_figures.plot_weights(LewisModel())._repr_png_()
sys.exit("matplotlib.pyplot" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
