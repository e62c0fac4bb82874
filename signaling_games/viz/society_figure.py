"""The society, drawn with matplotlib: a dot for each agent, coloured by its region."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.colors import to_rgba_array

from signaling_games.viz.labels import write_names
from signaling_games.viz.layout import dot_radii, layout
from signaling_games.viz.links import one_way_links, ties, wraps
from signaling_games.viz.notebook import ShownFigure

REGION_COLOURS = (
    *("#2f6fdb", "#f08a24", "#1fa37a", "#d9434e", "#8a5cd6", "#e3bb1c", "#1cb0cf", "#e368b0"),
    *("#8c5a3c", "#7fb52a", "#1d3f7a", "#f5a98c", "#0f6b5c", "#96204f", "#b7a3f0", "#8a8420"),
    *("#8fc4f5", "#c4560f", "#86d9b4", "#5b2a86", "#f2b5d9", "#4f7f96", "#cfdc6a", "#c9a36b"),
)
UNDECIDED = "#c0c6d0"  # an agent without a convention
BORDER = "#aab0bb"  # a link between two colours
INK = "#1c2536"
FEW_LINKS = 150  # are drawn darker, since each of them can be followed
MAX_NAMED = 150  # agents; more names could not be read


def plot_society(
    model: Any,
    ax: Axes | None = None,
    *,
    colours: Sequence[str] | None = None,
    places: np.ndarray | None = None,
    marked: np.ndarray | None = None,
) -> Axes:
    """Draw a network model's agents and links, and return the axes.

    Regions are coloured from the largest down, and agents without a convention are grey, unless
    `colours` gives each agent's. `places` [agent, 2] is by default `layout(model.graph)`.
    The links that are `marked[link]` stand out. Up to 150 named agents have their names by them.
    Committed agents have a black ring, and weighted or learned links are as wide as their chances.
    """
    if ax is None:
        ax = ShownFigure(figsize=(8, 5.6), layout="constrained").subplots()
    if places is None:
        places = layout(model.graph)
    if colours is None:
        colours = region_colours(model)
    fill, links = to_rgba_array(list(colours)), model.links
    inside = (fill[links[:, 0]] == fill[links[:, 1]]).all(axis=1, keepdims=True)
    strokes = np.where(inside, fill[links[:, 0]], to_rgba_array(BORDER))
    strength = 2 if len(links) <= FEW_LINKS else min(1, 50 / np.sqrt(len(links)))
    strokes[:, 3] = np.where(inside[:, 0], 0.45, 0.3) * strength
    shown = ~wraps(model.graph, places, links)
    ax.add_collection(LineCollection(list(places[links[shown]]), colors=strokes[shown], lw=0.6))
    if marked is not None and marked.any():
        lines, strength = list(places[links[marked]]), min(0.9, 6 / np.sqrt(marked.sum()))
        ax.add_collection(LineCollection(lines, colors=INK, lw=0.9, alpha=strength, zorder=4))
    draw_ties(ax, model, places)
    draw_arrows(ax, model, places)
    named = len(places) <= MAX_NAMED and any(isinstance(node, str) for node in model.nodes)
    width = (1 if named else 2) * dot_radii(links, len(places))
    dots = EllipseCollection(
        width, width, 0, units="xy", offsets=places, offset_transform=ax.transData, zorder=3
    )
    committed, rim = getattr(model, "is_committed", False), min(0.6, 200 / len(places))
    edges = np.where(np.reshape(committed, (-1, 1)), to_rgba_array(INK), to_rgba_array("white"))
    dots.set(facecolor=fill, edgecolor=edges, linewidth=np.where(committed, 3 * rim, rim))
    ax.add_collection(dots)
    (left, top), (right, bottom) = places.min(axis=0) - 1, places.max(axis=0) + 1
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    if named:
        write_names(ax, [str(node) for node in model.nodes], places, width / 2)
    return ax


def region_colours(model: Any) -> list[str]:
    """Each agent's colour: that of its region, counted from the largest, or else grey."""
    return [
        REGION_COLOURS[region % len(REGION_COLOURS)] if region >= 0 else UNDECIDED
        for region in model.region_labels()
    ]


def draw_ties(ax: Axes, model: Any, places: np.ndarray) -> None:
    """A line for each likely visit, as wide as its chance."""
    ends, chances = ties(model, places)
    if len(ends):
        widths = chances * min(3, 30 / np.sqrt(len(places)))
        ax.add_collection(LineCollection(list(places[ends]), colors=INK, lw=widths, alpha=0.6))


def draw_arrows(ax: Axes, model: Any, places: np.ndarray) -> None:
    """An arrowhead on each link that goes one way only."""
    start, end = places[one_way_links(model).T]
    if len(start):
        heading = (end - start) / np.hypot(*(end - start).T)[:, None]
        ax.quiver(
            *(0.4 * start + 0.6 * end).T,
            *(0.25 * heading).T,
            angles="xy",
            units="xy",
            scale=1,
            pivot="middle",
            color=INK,
            alpha=0.6,
            width=0.05,
            headwidth=4,
        )
