"""Names beside the dots of a matplotlib figure, each on the side where it covers least."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.patheffects import withStroke
from matplotlib.textpath import TextToPath

SIDES = np.array(
    [(0, 1), (0, -1), (1, 0), (-1, 0), (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8)]
)
LINE = 12  # letters


def write_names(ax: Axes, names: list[str], places: np.ndarray, radii: np.ndarray) -> None:
    """Write every name by its dot. The axes must have their limits, and an equal aspect."""
    inches = np.divide(ax.bbox.size, ax.figure.dpi)
    points = 72 * min(inches / np.abs(ax.viewLim.size))  # in one unit of the places
    font = FontProperties(size=float(np.clip(points / 5, 4, 10)))
    centres, halves = list(places), [np.array([radius, radius]) for radius in radii]
    for agent in np.argsort(-radii, kind="stable"):
        lines = textwrap.wrap(names[agent], LINE, max_lines=2, placeholder="…") or [""]
        half = extent(lines, font) / points / 2
        options = places[agent] + SIDES * (half + 1.2 * radii[agent])
        overlap = np.maximum(half + halves - abs(options[:, None] - centres), 0)
        x, y = centre = options[overlap.prod(axis=2).sum(axis=1).argmin()]
        centres.append(centre)
        halves.append(half)
        text = ax.text(x, y, "\n".join(lines), ha="center", va="center", font=font, zorder=5)
        text.set(parse_math=False, path_effects=[withStroke(linewidth=2, foreground="white")])


def extent(lines: list[str], font: FontProperties) -> np.ndarray:
    """The width and the height of a text, in points."""
    measure = TextToPath().get_text_width_height_descent
    width = max(measure(line, font, ismath=False)[0] for line in lines)
    return np.array([width + 2, 1.2 * len(lines) * font.get_size_in_points()])
