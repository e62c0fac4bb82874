"""Figures of a sweep's outcomes, against the parameters that it varied."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from signaling_games.analysis.convergence import convergence_curve
from signaling_games.analysis.sweep_tables import run_ends, varied_parameters
from signaling_games.viz.run_figures import (
    as_text,
    draw_estimates,
    estimate_of,
    groups_of,
    in_words,
    measure_label,
    require,
    require_one_setting,
)
from signaling_games.viz.style import legend, line_style, marker_style, styled

LOG_SPAN = 100  # values that span this factor get a logarithmic axis


def plot_sweep(
    table: pd.DataFrame,
    measure: str = "expected_success",
    ax: Axes | None = None,
    *,
    x: str | None = None,
    by: str | None = None,
) -> Axes:
    """A measure at the runs' end against the parameter `x`: its means, with 95% intervals.

    There is a line for each value of the parameter `by`. Both are by default those that vary.
    """
    require(table, measure, *filter(None, [x, by]))
    ends = run_ends(table)
    x, by = choose_axes(ends, x, by)
    ax = styled(ax, xlabel=in_words(x), ylabel=measure_label(ends, measure))
    is_scale = is_numbers(ends[x])
    if not is_scale:
        places, names = pd.factorize(ends[x], use_na_sentinel=False)
        ax.set_xticks(range(len(names)), map(as_text, names))
        ax.set_xlim(-0.5, len(names) - 0.5)
    else:
        places = ends[x].to_numpy()
        fit_scale(ax, places)

    lines = groups_of(ends.assign(_place=places), by)
    for number, (value, rows) in enumerate(lines):
        points = {place: estimate_of(runs, measure) for place, runs in rows.groupby("_place")}
        style = marker_style(number) | (line_style(number) if is_scale else {})
        aside = 0 if is_scale else 0.6 * ((number + 0.5) / len(lines) - 0.5)
        at = np.array(list(points)) + aside
        draw_estimates(ax, at, list(points.values()), label=as_text(value), **style)
    if by:
        legend(ax, title=in_words(by))
    return ax


def choose_axes(ends: pd.DataFrame, x: str | None, by: str | None) -> tuple[str, str | None]:
    """`x` and `by`, filled in from the varied parameters that they leave untold."""
    if x is not None and x == by:
        raise ValueError(f"x and by must differ, and both are {x}")
    chosen = [name for name in (x, by) if name]
    for name in sorted(varied_parameters(ends), key=lambda name: not is_numbers(ends[name])):
        settings = ends.drop_duplicates([*chosen, name])
        if not chosen or settings.duplicated(chosen).any():
            chosen.append(name)
    if len(chosen) > 2:
        raise ValueError(
            f"the table varies {', '.join(chosen)}, and a figure has room for two; select the rows"
            f" with one value of {chosen[-1]}"
        )
    free = [name for name in chosen if name not in (x, by)]
    if x is None and not free:
        raise ValueError("no parameter varies along the axis; name one as x")
    x = x or free.pop(0)
    return x, by or (free[0] if free else None)


def is_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf" and bool(column.notna().all())


def fit_scale(ax: Axes, values: np.ndarray) -> None:
    if 0 < LOG_SPAN * values.min() <= values.max():
        ax.set_xscale("log")
    elif values.dtype.kind in "iu":
        ax.locator_params("x", integer=True)


def plot_convergence(table: pd.DataFrame, ax: Axes | None = None, *, by: str | None = None) -> Axes:
    """The share of runs that have met `until` by each round, in its 95% interval.

    There is a curve for each value of the column `by`.
    """
    require(table, "round", "converged", *filter(None, [by]))
    ax = styled(ax, xlabel="round", ylabel="share of runs that have converged", ylim=(0, 1.02))
    for number, (value, runs) in enumerate(groups_of(run_ends(table), by)):
        require_one_setting(runs)
        curve = convergence_curve(runs["round"], runs["converged"]).set_index("time")
        # From the start, where none has converged, to the end of the longest run.
        rounds = sorted({0, *curve.index, runs["round"].max()})
        curve = curve.reindex(rounds, method="ffill").fillna({"share": 0})
        style = line_style(number)
        ax.step(rounds, curve["share"], where="post", label=as_text(value), **style)
        band = {"color": style["color"], "alpha": 0.18, "linewidth": 0}
        ax.fill_between(rounds, curve["low"], curve["high"], step="post", **band)
    if by:
        legend(ax, title=in_words(by))
    return ax
