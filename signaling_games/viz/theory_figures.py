"""The phase portrait of a 2 x 2 game, with paths drawn over it."""

import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from signaling_games.analysis.portrait import phase_field
from signaling_games.games.expectations import evaluate
from signaling_games.games.game import Game
from signaling_games.viz.style import BLACK, GREY, line_style, new_figure, styled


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
        (drawn,) = ax.plot(*points.T, **{"linewidth": 1.4, **line_style(number), **line})
        ax.plot(*points[0], "o", color=drawn.get_color(), markersize=5, markerfacecolor="white")
        ax.plot(*points[-1], "o", color=drawn.get_color(), markersize=5)
    return ax
