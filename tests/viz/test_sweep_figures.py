"""A measure against swept parameters, time to convergence, and figures in a notebook."""

import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from scipy import stats

from signaling_games import LewisModel, NetworkModel, make_game
from signaling_games.viz.pair_figures import plot_weights
from signaling_games.viz.run_figures import plot_curves, plot_rules_by_size
from signaling_games.viz.society_figure import plot_society
from signaling_games.viz.style import panels
from signaling_games.viz.sweep_figures import plot_convergence, plot_sweep
from signaling_games.viz.theory_figures import plot_phase_portrait


@pytest.fixture
def table():
    grid = {"rule": ["a", "b"], "n_states": [3, 2], "run": range(8)}
    rows = pd.MultiIndex.from_product(grid.values(), names=list(grid)).to_frame(index=False)
    rows["expected_success"] = np.random.default_rng(0).random(len(rows))
    rows["converged"] = rows.run < np.where(rows.n_states == 2, 6, 3)
    rows["round"] = np.where(rows.converged, 10 * (rows.run + 1), 1000)
    return rows


def test_a_line_has_the_means_and_their_intervals(table):
    ax = plot_sweep(table)
    assert ax.get_xlabel() == "states"
    assert [bars.get_label() for bars in ax.containers] == ["a", "b"]
    line, _, (bars,) = ax.containers[1].lines
    for n, point, bar in zip([2, 3], line.get_xydata(), bars.get_segments(), strict=True):
        values = table.query("rule == 'b' and n_states == @n").expected_success
        assert point == pytest.approx([n, values.mean()])
        assert bar[:, 1] == pytest.approx(stats.t.interval(0.95, 7, values.mean(), values.sem()))


def test_names_go_along_the_axis_too(table):
    ax = plot_sweep(table, "converged", x="rule")
    assert [label.get_text() for label in ax.get_xticklabels()] == ["a", "b"]
    shares = {bars.get_label(): list(bars.lines[0].get_ydata()) for bars in ax.containers}
    assert shares == {"3": [3 / 8] * 2, "2": [6 / 8] * 2}


def test_a_parameter_that_follows_another_needs_no_line_of_its_own(table):
    table.insert(2, "n_messages", table.n_states + 1)
    assert len(plot_sweep(table).containers) == 2


def test_no_figure_averages_in_the_runs_that_never_converged(table):
    rows = table[table.rule == "a"]
    ax = plot_sweep(rows, "round")
    np.testing.assert_equal(list(ax.lines[0].get_ydata()), [40, np.nan])
    assert [arrow.xy[0] for arrow in ax.texts] == [2, 3]  # neither interval has an upper end
    by_size = plot_rules_by_size(rows, "round").containers
    np.testing.assert_equal([bars.lines[0].get_xdata()[0] for bars in by_size], [40, np.nan])
    three, _ = plot_convergence(rows, by="n_states").lines
    expected = [[0, 0], [10, 1 / 8], [20, 2 / 8], [30, 3 / 8], [1000, 3 / 8]]
    assert three.get_xydata() == pytest.approx(np.array(expected))


@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (lambda t: plot_sweep(pd.concat([t, t])), "different settings"),
        (lambda t: plot_sweep(pd.concat({0: t, 1: t}, names=["noise"]).reset_index(0)), "for two"),
        (lambda t: plot_sweep(t[:8]), "no parameter varies"),
        (lambda t: plot_sweep(t, x="rule", by="rule"), "must differ"),
        (lambda t: plot_sweep(t, "rule"), "must hold numbers"),
        (lambda t: plot_sweep(t.assign(expected_success=np.nan)), "no run has a value"),
        (lambda t: plot_convergence(t, by="rule"), "different settings"),
        (lambda t: plot_curves(t[:8].drop(columns="converged")), "whole runs"),
    ],
)
def test_refusals_give_their_reason(table, draw, reason):
    with pytest.raises(ValueError, match=reason):
        draw(table)


@pytest.mark.parametrize(
    "draw",
    [
        plot_sweep,
        lambda _: plot_weights(LewisModel()),
        lambda _: plot_phase_portrait(make_game()),
        lambda _: plot_society(NetworkModel(n_agents=10)),
        lambda _: panels(1, 2)[0],
    ],
)
def test_a_notebook_shows_the_picture(table, draw):
    formatters = pytest.importorskip("IPython.core.formatters")
    shown, about = formatters.DisplayFormatter().format(draw(table))
    picture = imread(io.BytesIO(shown["image/png"]))
    assert picture.shape[1] == 2 * about["image/png"]["width"]
    assert picture[..., :3].min() < 0.9  # not blank
