"""The same pictures in matplotlib, for a file or an animation."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.pictures.society_map import SocietyMap
from signaling_games.viz.society_figure import plot_society
from signaling_games.viz.style import GREY, legend, styled

LISTED = 12  # groups in a map's legend
FAINT = 0.18  # the opacity of a message that is not in the lexicon


def draw_map(figure: SubFigure, society: SocietyMap) -> None:
    keys = draw_society(figure.subplots(), society)
    figure.legend(handles=keys, frameon=False, fontsize=8, loc="outside lower center", ncols=4)


def draw_society(ax: Axes, society: SocietyMap) -> list[Patch]:
    """Draw the map, and return the keys for its legend."""
    picture = society.picture()
    groups = picture["groups"]
    colours = [groups[group]["colour"] for group in picture["group_of"]]
    plot_society(
        society.model, ax, colours=colours, places=society.places, marked=society.added_links()
    )
    state_facts(ax, society.scene)
    return [
        Patch(color=g["colour"], label=f"{g.get('lexicon') or g['label']} ({g['size']})")
        for g in groups[:LISTED]
    ]


def draw_paths(ax: Axes, scene: Part, picture: Part) -> None:
    """From state to message to act, in lines as wide as their chances."""
    columns = scene["columns"]
    heights = [-(np.arange(len(c["labels"])) + 0.5) / len(c["labels"]) for c in columns]
    size = min(20, 130 / max(map(len, heights)))
    longest = max(len(label) for column in columns for label in column["labels"])
    type_size = min(size, max(70 / longest, 7))  # so that words leave room for the lines
    unused = picture["unused"]
    for x, chances in enumerate([picture["sends"], picture["acts"]]):
        for (start, end), chance in np.ndenumerate(chances):
            if columns[1]["labels"][start if x else end] in unused:
                continue
            ends, colour = (heights[x][start], heights[x + 1][end]), columns[x + 1]["colours"][end]
            ax.plot((x, x + 1), ends, color=colour, linewidth=0.7 * size * chance, alpha=0.75)
    for x, column in enumerate(columns):
        ax.text(x, 0, column["name"], ha="center", size=12)
        for y, label in zip(heights[x], column["labels"], strict=True):
            alpha = FAINT if label in unused else 1
            box: Any = {"boxstyle": "round,pad=0.4", "facecolor": "white", "alpha": alpha}
            ax.text(x, y, label, ha="center", va="center", size=type_size, alpha=alpha, bbox=box)
    ax.set(xlim=(-0.3, 2.3), ylim=(-1, 0.06))
    ax.set_axis_off()
    state_facts(ax, scene)


def state_facts(ax: Axes, scene: Part) -> None:
    """The game's odds, costs and noise, under its picture."""
    lines = "\n".join(f"{name} ({text})" for name, text in scene["facts"])
    ax.text(0.5, 0, lines, transform=ax.transAxes, ha="center", va="top", size=9, color=GREY)


def headline(value: float | None, is_share: bool) -> str:
    """A curve's latest value, as it stands beside the curve on the screen."""
    if value is None or not np.isfinite(value):
        return ""
    return f"{value:.0%}" if is_share else f"{value:z,.{2 if value % 1 else 0}f}"


def plot_chart(ax: Axes, chart: Part, table: pd.DataFrame) -> None:
    styled(ax).set_title(chart["title"], loc="left", size=10)
    if chart.get("headline"):
        first = chart["series"][0]
        latest = headline(table[first["key"]].iloc[-1], bool(chart.get("share")))
        ax.set_title(latest, loc="right", size=11, weight="bold", color=first["colour"])
    if chart.get("share"):
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    for series in chart["series"]:
        colour, known = series["colour"], table.dropna(subset=series["key"])
        ax.plot(known["round"], known[series["key"]], color=colour, label=series.get("label"))
        if band := series.get("band"):
            ax.fill_between(
                known["round"], *np.transpose(known[band].values), color=colour, alpha=0.15, lw=0
            )
    for round, size, colour in chart.get("events", ()):
        ax.plot(round, size, "v", color=colour, markeredgecolor="black")
    low, high = min(ax.dataLim.y0, 0), max(ax.dataLim.y1, 0)
    ax.set_ylim((-0.02, 1.02) if chart.get("share") else (low, high + 0.05 * (high - low or 1)))
    if any("label" in series for series in chart["series"]):
        legend(ax)
