"""Figures of many runs, from the table that `sweep` returns."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from signaling_games.analysis.estimates import Estimate, mean_of, share_of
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
    groups = table.groupby(by, sort=False, dropna=False) if by else [(None, table)]
    for number, (value, rows) in enumerate(groups):
        runs = by_run(rows, rows[measure])
        style = {"label": as_text(value), **line_style(number)} if by else {}
        mean_with_band(ax, runs.columns, runs, **style)
    if by:
        legend(ax, title=in_words(by))
    return ax


def plot_reward_and_regret(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Total reward and total regret by round: a thin line for each run, and their mean."""
    require(table, "round", "expected_payoff", "regret", "cumulative_regret")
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
    table = table[table["final"]] if "final" in table else table
    rules, sizes = list(table[rule].unique()), sorted(table[size].unique())
    if ax is None:
        ax = new_figure(6, 1 + len(rules) * (0.12 + 0.07 * len(sizes))).subplots()
    is_share = table[measure].dtype == bool
    xlabel = f"share of runs: {in_words(measure)}" if is_share else in_words(measure)
    ax = styled(ax, xlabel=xlabel, ylim=(len(rules) - 0.5, -0.5))
    ax.set_yticks(range(len(rules)), [as_text(name) for name in rules])
    ax.hlines(np.arange(1, len(rules)) - 0.5, 0, 1, LIGHT_GREY, transform=ax.get_yaxis_transform())
    for number, value in enumerate(sizes):
        groups = dict(list(table[table[size] == value].groupby(rule, sort=False)))
        for rows in groups.values():
            require_one_setting(rows, ["run"])
        found = [(share_of if is_share else mean_of)(rows[measure]) for rows in groups.values()]
        y = np.array([rules.index(name) for name in groups])
        y = y + 0.8 * ((number + 0.5) / len(sizes) - 0.5)
        x, errors = error_bars(found)
        ax.errorbar(x, y, xerr=errors, label=as_text(value), **marker_style(number))
    if is_share:
        ax.set_xlim(-0.03, 1.03)
    legend(ax, title=in_words(size), loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def error_bars(estimates: Any) -> tuple[np.ndarray, np.ndarray]:
    """Some `Estimate`s as the values, and the distances to their ends, that `errorbar` takes."""
    value, low, high, _ = np.array([Estimate(*estimate) for estimate in estimates]).T
    return value, np.maximum([value - low, high - value], 0)


def by_run(rows: pd.DataFrame, values: pd.Series) -> pd.DataFrame:
    """[run, round]. A table with no column `run` is one run, as from a model's DataCollector."""
    rows = rows if "run" in rows else rows.assign(run=0)
    require_one_setting(rows, ["run", "round"])
    if "converged" in rows and rows["converged"].any():
        raise ValueError("a mean curve needs whole runs, and until ended some early; leave it out")
    return rows.assign(value=values.astype(float)).pivot(
        index="run", columns="round", values="value"
    )


def require(table: pd.DataFrame, *columns: str) -> None:
    if not isinstance(table, pd.DataFrame) or table.empty:
        raise ValueError("expected a table with some rows, such as sweep returns")
    refuse_unknown("column", columns, list(map(str, table.columns)))


def require_one_setting(rows: pd.DataFrame, keys: list[str]) -> None:
    if set(keys) <= set(rows) and rows.duplicated(keys).any():
        raise ValueError(
            "the table mixes runs with different settings, which one mean would hide;"
            " select the rows of one, as in table[table.n_states == 3]"
        )


def in_words(column: str) -> str:
    return as_text(column.removeprefix("n_").replace("_", " "))


def as_text(value: Any) -> str:
    """A label that matplotlib does not take for a formula."""
    return str(value).replace("$", r"\$")
