"""Figures of the tables in `analysis.region_statistics`. Each draws on `ax`, or on new axes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, ScalarFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from signaling_games.analysis.estimates import Estimate
from signaling_games.analysis.hubs import points, size_correlation
from signaling_games.analysis.region_statistics import size_histogram
from signaling_games.viz import style
from signaling_games.viz.run_figures import error_bars
from signaling_games.viz.style import legend, styled

COLOURS = [colour for colour in style.PALETTE if colour != style.BLACK]  # of the largest regions
SMALL = "#999999"  # the other regions
SIZE = "Region size (agents)"
CENTRALITY = {
    "region_centrality": "Degree in region / (region size \N{MINUS SIGN} 1)",
    "network_centrality": "Degree in network / (agents \N{MINUS SIGN} 1)",
}
HOLLOW = {"marker": "s", "s": 18, "facecolors": "none", "linewidths": 0.6, "alpha": 0.8}
PARTY: dict[str, dict[str, Any]] = {
    "occupier": {"label": "occupying force", "color": style.BLUE, "s": 14, "linewidths": 0},
    "retreater": {"label": "retreating force", "edgecolors": style.VERMILION, **HOLLOW},
    "territory": {"label": "territory", "color": style.BLACK, "marker": "+", "s": 10, "lw": 0.6},
}
BOXED = {"frameon": True, "handletextpad": 0.2}  # so that a key's marks are not taken for data


def plot_size_histogram(sizes: ArrayLike, ax: Axes | None = None, width: int = 50) -> Axes:
    """The number of regions in each range of sizes, on a logarithmic scale."""
    ax = styled(ax, xlabel=SIZE, ylabel="Regions")
    table = size_histogram(sizes, width)
    left = table["largest"] + 1 - width
    bars = ax.bar(left, table["regions"], width, align="edge", edgecolor="white")
    ax.bar_label(bars, fontsize=9, fmt="{:,.0f}")
    ax.set_yscale("symlog", linthresh=1, linscale=0.3)
    ax.set_ylim(0, 2 * table["regions"].to_numpy().max(initial=1))
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return ax


def plot_centrality(
    agents: pd.DataFrame,
    centrality: str = "region_centrality",
    which: str = "all",
    ax: Axes | None = None,
) -> Axes:
    """An `agent_table`'s centrality against region size, for "all" agents or each "top" one."""
    size, value = points(agents, centrality, which)
    ax = styled(ax, xlabel=SIZE, ylabel=CENTRALITY[centrality])
    ax.scatter(size, value, s=9, alpha=0.35, linewidths=0, rasterized=True)
    who = "All agents" if which == "all" else "Each region's top agent"
    r = f"{size_correlation(agents, centrality, which):+.2f}".replace("-", "\N{MINUS SIGN}")
    ax.set_title(f"{who}: r = {r}", fontsize=10)
    return ax


def plot_acquisitions(
    events: pd.DataFrame, measure: str = "transitivity", ax: Axes | None = None
) -> Axes:
    """An `acquisition_table`'s occupiers against what they take from. Above the diagonal, the
    occupier has the lower value."""
    name = measure.replace("_", " ").replace("clustering", "clustering coefficient")
    ax = styled(ax, xlabel="Occupying force", ylabel="Retreating force or territory")
    for party in "territory", "retreater":
        ax.scatter(events[f"occupier_{measure}"], events[f"{party}_{measure}"], **PARTY[party])
    top = max(*ax.get_xlim(), *ax.get_ylim())
    ax.axline((0, 0), slope=1, color=style.GREY, linewidth=0.8, zorder=0)
    ax.set(xlim=(-top / 40, top), ylim=(-top / 40, 1.15 * top))  # with room for the key
    ax.set_title(name.capitalize(), fontsize=10)
    legend(ax, loc="upper left", ncols=2, **BOXED)
    return ax


def plot_structure_by_size(
    regions: pd.DataFrame,
    events: pd.DataFrame,
    measure: str = "transitivity",
    ax: Axes | None = None,
) -> Axes:
    """The forces of acquisitions, over the mean and the middle 80% of `regions` of their size."""
    ax = styled(ax, xlabel=SIZE, ylabel=measure.replace("_", " ").capitalize())
    for party in "occupier", "retreater":
        ax.scatter(events[f"{party}_size"], events[f"{party}_{measure}"], **PARTY[party])
    known = regions.dropna(subset=measure)
    alike = known.groupby(np.round(2.5 * np.log2(known["size"])))
    size, values = alike["size"].mean(), alike[measure]
    ax.plot(size, values.mean(), color=style.BLACK, label="all regions")
    ax.fill_between(
        size, values.quantile(0.1), values.quantile(0.9), color=style.LIGHT_GREY, zorder=0
    )
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter(ScalarFormatter())
    legend(ax, loc="upper right", **BOXED)
    return ax


def plot_region_sizes(
    sizes: pd.DataFrame, acquisitions: Sequence[int] = (), ax: Axes | None = None
) -> Axes:
    """`RegionTracker.sizes` as lines, with a mark at each round in `acquisitions`.

    The regions that end largest are coloured, in the order of `COLOURS`.
    """
    ax = styled(ax, xlabel="Round", ylabel=SIZE)
    lines = sizes.pivot(index="round", columns="region", values="size")
    last = sizes.loc[sizes["round"] == sizes["round"].max(), "region"]
    colours = dict(zip(last, COLOURS, strict=False))
    if len(others := lines.columns.difference(list(colours))):
        ax.plot(lines[others], color=SMALL, linewidth=0.6)
    for region, colour in colours.items():
        ax.plot(lines[region], color=colour, linewidth=1.6)
    if len(acquisitions):
        top, edge = np.ones(len(acquisitions)), ax.get_xaxis_transform()
        ax.plot(acquisitions, top, "kv", ms=4, transform=edge, clip_on=False, label="acquisition")
        legend(ax, loc="upper left", borderaxespad=1, **BOXED)
    ax.margins(y=0.2)
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return ax


def plot_estimates(series: Mapping[str, Mapping[str, Estimate]], ax: Axes | None = None) -> Axes:
    """Estimates with their intervals, given as `series[name][place on the x axis]`."""
    ax = styled(ax)
    for index, (name, estimates) in enumerate(series.items()):
        value, errors = error_bars(estimates.values())
        x = np.arange(len(value)) + 0.18 * (index - (len(series) - 1) / 2)
        ax.errorbar(x, value, errors, fmt=style.MARKERS[index], ms=5, capsize=2, label=name)
        ax.set_xticks(range(len(value)), list(estimates))
        ax.set_xlim(-0.5, len(value) - 0.5)
    if len(series) > 1:
        legend(ax, **BOXED)
    return ax
