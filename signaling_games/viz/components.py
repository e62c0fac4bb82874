"""The page's map, curves and urns as Solara components, for Mesa's `SolaraViz` or your own app.

Each shows the model as it is whenever its parent renders. They never play it.
"""

from collections.abc import Sequence
from typing import Any

import solara

from signaling_games.viz.widgets.panel import Panel

HEIGHT = 380  # pixels: a cell of SolaraViz


# These are plain functions, because SolaraViz calls only those again after each step.


def NetworkMap(model: Any, *, height: int = HEIGHT) -> Any:
    """The agents in their regions' colours; for a `LewisModel`, the paths from state to act."""
    return Live(model, {"parts": "map", "height": height}, object())


def Curves(model: Any, measures: str | Sequence[str] | None = None, *, height: int = HEIGHT) -> Any:
    """The model's usual curves, or those of the named measures."""
    return Live(model, {"parts": "curves", "measures": measures, "height": height}, object())


def Urns(model: Any, node: Any = None, *, height: int = HEIGHT) -> Any:
    """The urns of the agent on a node, or by default of the one that was chosen on the map."""
    return Live(model, {"parts": "urns", "node": node, "height": height}, object())


@solara.component
def Live(model: Any, options: dict[str, Any], moment: object) -> Any:
    """Keeps one panel for a model. A new `moment` makes it render, though the model is the same."""
    panel = solara.use_memo(lambda: Panel(model, **options), [model, options])
    solara.use_effect(lambda: panel.close, [panel])
    panel.refresh()
    return solara.Div(children=[panel], style_="width: 100%")
