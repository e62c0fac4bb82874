"""A figure and axes that show themselves in a notebook, as pyplot's would."""

import io
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

SCREEN_DPI = 100


class ShownFigure(Figure):
    """A figure that is drawn when it, or one of its axes, is a notebook cell's result."""

    def add_subplot(self, *args: Any, **options: Any) -> Any:
        if not {"projection", "polar", "axes_class"} & options.keys():
            options["axes_class"] = ShownAxes
        return super().add_subplot(*args, **options)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """The picture at twice the screen's resolution, and the width to show it at."""
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=2 * SCREEN_DPI)
        return image.getvalue(), {"width": round(SCREEN_DPI * self.get_figwidth())}


class ShownAxes(Axes):
    """Axes of a `ShownFigure`, which stand for the whole figure in a notebook."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        figure: Any = self.figure
        return figure._repr_png_()
