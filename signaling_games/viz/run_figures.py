"""Figures of many runs, from the table that `sweep` returns."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from signaling_games.analysis.convergence import median_time
from signaling_games.analysis.estimates import Estimate, bounds_of, mean_of, share_of
from signaling_games.analysis.sweep_tables import run_ends, run_keys
from signaling_games.parameters import refuse_unknown
from signaling_games.viz.style import (
    LIGHT_GREY,
    legend,
    line_style,
    marker_style,
    mean_with_band,
    new_figure,
    styled,
)

MAX_RUNS_DRAWN = 100  # as thin lines; the mean is always of all


def plot_curves(
    table: pd.DataFrame,
    measure: str = "expected_success",
    ax: Axes | None = None,
    *,
    by: str | None = None,
) -> Axes:
    """A measure by round: the mean of the runs, in a band that holds the middle 80% of them.

    There is a curve for each value of the column `by`.
    """
    require(table, "round", measure, *filter(None, [by]))
    ax = styled(ax, xlabel="round", ylabel=in_words(measure))
    for number, (value, rows) in enumerate(groups_of(table, by)):
        runs = by_run(rows, rows[measure])
        style = {"label": as_text(value), **line_style(number)} if by else {}
        mean_with_band(ax, runs.columns, runs, **style)
    if by:
        legend(ax, title=in_words(by))
    return ax


def plot_reward_and_regret(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Total reward and total regret by round: a thin line for each run, and their mean."""
    require(table, "round")
    if "sender_gain" in table and table["sender_gain"].notna().any():
        raise ValueError(
            "a game of conflicting interests has no one reward, and no regret; use plot_curves"
            " with expected_sender_payoff or expected_receiver_payoff"
        )
    require(table, "expected_payoff", "regret", "cumulative_regret")
    if table["regret"].isna().all():
        raise ValueError("this game is too large for its best payoff, and so regret, to be known")
    regret = table["cumulative_regret"]
    reward = table["round"] * (table["expected_payoff"] + table["regret"]) - regret
    ax = styled(ax, xlabel="round", ylabel="total so far")
    for number, (label, values) in enumerate({"reward": reward, "regret": regret}.items()):
        runs, style = by_run(table, values), line_style(number)
        lines = [np.column_stack([runs.columns, run]) for run in runs.to_numpy()[:MAX_RUNS_DRAWN]]
        ax.add_collection(LineCollection(lines, colors=style["color"], linewidths=0.5, alpha=0.2))
        ax.plot(runs.columns, runs.mean(), label=f"mean {label}", linewidth=2.2, **style)
    legend(ax, loc="upper left")
    return ax


def plot_rules_by_size(
    table: pd.DataFrame,
    measure: str = "signaling_system",
    ax: Axes | None = None,
    *,
    rule: str = "rule",
    size: str = "n_states",
) -> Axes:
    """A row for each rule, with each game size's mean at the runs' end and its 95% interval."""
    require(table, rule, size, measure)
    table = run_ends(table)
    rules, sizes = list(table[rule].unique()), sorted(table[size].unique())
    if ax is None:
        ax = new_figure(6, 1 + len(rules) * (0.12 + 0.07 * len(sizes))).subplots()
    ax = styled(ax, xlabel=measure_label(table, measure), ylim=(len(rules) - 0.5, -0.5))
    ax.set_yticks(range(len(rules)), [as_text(name) for name in rules])
    ax.hlines(np.arange(1, len(rules)) - 0.5, 0, 1, LIGHT_GREY, transform=ax.get_yaxis_transform())
    for number, value in enumerate(sizes):
        groups = dict(list(table[table[size] == value].groupby(rule, sort=False)))
        found = [estimate_of(rows, measure) for rows in groups.values()]
        y = np.array([rules.index(name) for name in groups])
        y = y + 0.8 * ((number + 0.5) / len(sizes) - 0.5)
        draw_estimates(ax, y, found, across=True, label=as_text(value), **marker_style(number))
    if is_share(table[measure]):
        ax.set_xlim(-0.03, 1.03)
    legend(ax, title=in_words(size), loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def groups_of(table: pd.DataFrame, by: str | None) -> list[tuple[Any, pd.DataFrame]]:
    """Each value of the column `by` with its rows, or else the whole table."""
    return list(table.groupby(by, sort=False, dropna=False)) if by else [(None, table)]


def is_share(values: pd.Series) -> bool:
    return pd.api.types.infer_dtype(values) == "boolean"


def is_time_to_converge(ends: pd.DataFrame, measure: str) -> bool:
    return measure == "round" and "converged" in ends


def estimate_of(ends: pd.DataFrame, measure: str) -> Estimate:
    """What the last rows of one setting's runs say of a measure."""
    require_one_setting(ends)
    if is_time_to_converge(ends, measure):
        return median_time(ends["round"], ends["converged"])
    values = ends[measure]
    return share_of(values) if is_share(values) else mean_of(values, bounds_of(measure))


def measure_label(ends: pd.DataFrame, measure: str) -> str:
    if is_time_to_converge(ends, measure):
        return "median rounds to converge"
    if not (is_share(ends[measure]) or ends[measure].dtype.kind in "iuf"):
        raise ValueError(f"{measure} must hold numbers, or True and False")
    if ends[measure].isna().all():
        raise ValueError(f"no run has a value of {measure}")
    return "share of runs: " * is_share(ends[measure]) + in_words(measure)


def draw_estimates(
    ax: Axes, places: np.ndarray, estimates: list[Estimate], across: bool = False, **style: Any
) -> None:
    """Points with their intervals, upright or `across`. An interval without an upper end is an
    arrow to the edge of the axes, and a value of infinity has no point."""
    value, low, high, _ = np.array(estimates, float).T
    endless = np.isinf(high) & np.isfinite(low)
    value[np.isinf(value)] = np.nan
    errors = np.maximum([value - low, np.where(endless, 0, high - value)], 0)
    if across:
        ax.errorbar(value, places, xerr=errors, **style)
    else:
        ax.errorbar(places, value, yerr=errors, **style)
    arrow = {
        "arrowstyle": "->",
        "color": style["color"],
        "linewidth": 1,
        "shrinkA": 0,
        "shrinkB": 0,
    }
    for place, start in zip(places[endless], low[endless], strict=True):
        tail, tip = ((start, place), (1, place)) if across else ((place, start), (place, 1))
        edge = ax.get_yaxis_transform() if across else ax.get_xaxis_transform()
        ax.annotate("", tip, tail, xycoords=edge, textcoords="data", arrowprops=arrow)
        ax.update_datalim([tail])


def error_bars(estimates: Any) -> tuple[np.ndarray, np.ndarray]:
    """Some `Estimate`s as the values, and the distances to their ends, that `errorbar` takes."""
    value, low, high, _ = np.array([Estimate(*estimate) for estimate in estimates]).T
    return value, np.maximum([value - low, high - value], 0)


def by_run(rows: pd.DataFrame, values: pd.Series) -> pd.DataFrame:
    """[run, round]. A table with no column `run` is one run, as from a model's DataCollector."""
    rows = rows if "run" in rows else rows.assign(run=0)
    require_one_setting(rows, "round")
    keys = run_keys(rows)
    converged = "converged" in rows and rows["converged"].any()
    if converged or rows.groupby(keys)["round"].max().nunique() > 1:
        raise ValueError("a mean curve needs whole runs, and some ended early; leave until out")
    return rows.assign(value=values.astype(float)).pivot(
        index=keys, columns="round", values="value"
    )


def require(table: pd.DataFrame, *columns: str) -> None:
    if not isinstance(table, pd.DataFrame) or table.empty:
        raise ValueError("expected a table with some rows, such as sweep returns")
    refuse_unknown("column", columns, list(map(str, table.columns)))


def require_one_setting(rows: pd.DataFrame, *within: str) -> None:
    """Refuse rows in which a run's number comes twice, with the same columns `within`."""
    if "run" in rows and rows.duplicated([*run_keys(rows), *within]).any():
        raise ValueError(
            "the table mixes runs with different settings, which one mean would hide;"
            " select the rows of one, as in table[table.n_states == 3]"
        )


def in_words(column: str) -> str:
    return as_text(column.removeprefix("n_").replace("_", " "))


def as_text(value: Any) -> str:
    """A label that matplotlib does not take for a formula."""
    return str(value).replace("$", r"\$")
