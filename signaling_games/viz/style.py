"""The look that all figures share. It touches neither pyplot nor `rcParams`: threads are safe."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from signaling_games.viz.notebook import ShownFigure

# Okabe and Ito's colours, which stay apart under each kind of colour blindness.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
PURPLE, SKY, BLACK, YELLOW = "#CC79A7", "#56B4E9", "#000000", "#F0E442"
PALETTE = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, BLACK, YELLOW)
GREY, LIGHT_GREY = "#666666", "#DDDDDD"  # for what is only a reference
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")  # so that series also differ in grey print
DASHES = ("-", "--", "-.", ":")
HEAT = "Blues"  # the colour map for chances

PANEL = (5.0, 3.6)  # inches
DPI = 150


def new_figure(width: float = PANEL[0], height: float = PANEL[1]) -> Figure:
    """An empty figure of this many inches, ready for `subplots` and `savefig`."""
    return ShownFigure(figsize=(width, height), dpi=DPI, layout="constrained", facecolor="white")


def panels(rows: int, columns: int, size: tuple[float, float] = PANEL) -> tuple[Figure, list[Axes]]:
    """A new figure and its axes in reading order, each of `size` inches."""
    figure = new_figure(columns * size[0], rows * size[1])
    return figure, list(figure.subplots(rows, columns, squeeze=False).flat)


def styled(ax: Axes | None = None, **properties: Any) -> Axes:
    """`ax`, or the axes of a new figure, in the shared style. `properties` go to `Axes.set`."""
    if ax is None:
        ax = new_figure().subplots()
    if not ax.has_data():  # a second drawing on the same axes goes on with the next colour
        ax.set_prop_cycle(color=PALETTE)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=9)
    ax.set_axisbelow(True)
    ax.set(**properties)
    return ax


def legend(ax: Axes, **options: Any) -> None:
    """A small legend without a frame. `options` go to `Axes.legend`."""
    ax.legend(**{"frameon": False, "fontsize": 9, "title_fontsize": 9, **options})


def mean_with_band(
    ax: Axes, x: ArrayLike, runs: ArrayLike, share: float = 0.8, **line: Any
) -> Line2D:
    """Draw the mean of `runs[run, point]`, in a band that holds the middle `share` of the runs.

    NaNs are left out. `line` goes to `Axes.plot`.
    """
    values = np.atleast_2d(np.asarray(runs, float))
    known = ~np.isnan(values).all(axis=0)
    x, values = np.asarray(x)[known], values[:, known]
    (mean,) = ax.plot(x, np.nanmean(values, axis=0), **line)
    if len(values) > 1 and known.any():
        low, high = np.nanquantile(values, [0.5 - share / 2, 0.5 + share / 2], axis=0)
        ax.fill_between(x, low, high, color=mean.get_color(), alpha=0.18, linewidth=0)
    return mean


def line_style(number: int) -> dict[str, Any]:
    """The colour and dashes of a figure's line with this number."""
    return {"color": PALETTE[number % 7], "linestyle": DASHES[number % len(DASHES)]}  # no yellow


def marker_style(number: int) -> dict[str, Any]:
    """The colour and shape of a figure's points with this number."""
    shape = {"marker": MARKERS[number % len(MARKERS)], "markersize": 4.5, "linewidth": 1}
    return line_style(number) | shape | {"linestyle": "none"}
