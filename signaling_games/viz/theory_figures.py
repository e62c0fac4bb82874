"""Paths of the replicator dynamics: over the phase portrait of a 2 x 2 game, or in a simplex."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from signaling_games.analysis.portrait import phase_field
from signaling_games.games.expectations import evaluate
from signaling_games.games.game import Game
from signaling_games.viz.run_figures import as_text
from signaling_games.viz.style import BLACK, GREY, line_style, new_figure, styled

CORNERS = {  # of a triangle, and of a tetrahedron as it is seen
    3: np.array([[0.5, 0.87], [0, 0], [1, 0]]),
    4: np.array([[0.45, 0.87], [0, 0.3], [1, 0.42], [0.6, 0]]),
}


def plot_phase_portrait(
    game: Game, paths: Iterable[ArrayLike] = (), ax: Axes | None = None, **line: Any
) -> Axes:
    """The replicator dynamics as arrows, and `paths` of positions [point, 2] over them.

    Stars are the signaling systems. A path begins at a ring and ends at a dot.
    `line` goes to `Axes.plot`.
    """
    field = phase_field(game)
    ax = styled(
        ax or new_figure(4.4, 4.2).subplots(),
        xlabel="senders: message i in state i",
        ylabel="receivers: act i on message i",
        xlim=(-0.05, 1.05),
        ylim=(-0.05, 1.05),
        aspect="equal",
    )
    speed = np.hypot(field.dx, field.dy).max()
    if speed > 1e-12 * abs(game.reward_range).max():
        ax.quiver(*field, color=GREY, alpha=0.7, angles="xy", scale_units="xy", scale=speed / 0.08)
    corners = {0: np.eye(2)[::-1], 1: np.eye(2)}
    for (x, sender), (y, receiver) in itertools.product(corners.items(), repeat=2):
        if evaluate(game, sender, receiver).signaling_system:
            ax.plot(x, y, "*", color=BLACK, markersize=15)
    for number, path in enumerate(paths):
        points = np.asarray(path, float)
        if points.ndim != 2 or points.shape[1] != 2 or not len(points):
            raise ValueError("paths must be a list of paths, each a list of positions (x, y)")
        draw_path(ax, points, line_style(number) | line)
    return ax


def plot_simplex(
    names: Sequence[str], paths: Iterable[ArrayLike] = (), ax: Axes | None = None, **line: Any
) -> Axes:
    """`paths` of the shares [point, type] of 3 or 4 types, each of which has a named corner.

    A path begins at a ring and ends at a dot. `line` goes to `Axes.plot`.
    """
    if len(names) not in CORNERS:
        raise ValueError(f"a simplex can be drawn for 3 or 4 types, not {len(names)}")
    corners = CORNERS[len(names)]
    ax = styled(
        ax or new_figure(4.4, 4.2).subplots(), xlim=(-0.15, 1.15), ylim=(-0.1, 1), aspect="equal"
    )
    ax.set_axis_off()
    for edge in itertools.combinations(corners, 2):
        ax.plot(*np.transpose(edge), color=GREY, linewidth=0.8)
    for name, corner in zip(names, corners, strict=True):
        outward = corner - corners.mean(axis=0)
        place = corner + outward / np.hypot(*outward) * [0.15, 0.06]
        ax.text(place[0], place[1], as_text(name), ha="center", va="center", fontsize=9)
    for number, path in enumerate(paths):
        shares = np.asarray(path, float)
        if shares.ndim != 2 or shares.shape[1] != len(names) or not len(shares):
            raise ValueError("paths must be a list of paths, each a list of every type's shares")
        draw_path(ax, shares @ corners, line_style(number) | line)
    return ax


def draw_path(ax: Axes, points: np.ndarray, line: dict[str, Any]) -> None:
    (drawn,) = ax.plot(*points.T, **{"linewidth": 1.4, **line})
    ax.plot(*points[0], "o", color=drawn.get_color(), markersize=5, markerfacecolor="white")
    ax.plot(*points[-1], "o", color=drawn.get_color(), markersize=5)
