"""The widget that shows a model: its map, an agent's urns, its curves, and buttons that play it."""

import json
import time
from collections.abc import Sequence
from numbers import Real
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.pictures.curves import charts_of, curve
from signaling_games.viz.pictures.pair import pair_picture, pair_scene
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.pictures.watcher import Watcher
from signaling_games.viz.scripts import bundle
from signaling_games.viz.style import PALETTE

BROWSER = Path(__file__).parent / "browser"
STYLES = [BROWSER.parents[1] / "drawing" / "drawing.css", BROWSER / "panel.css"]
PARTS = ("map", "urns", "curves")
HEIGHT = Parameter(480, "Pixels.", int, 200, 4000)
CURVE_SECONDS = 0.25  # between two updates of the curves, while the model plays


class Panel(anywidget.AnyWidget):
    """A live picture of a model. `refresh` brings it up to date.

    `measures` names the curves, and `node` an agent whose urns it always shows.
    """

    _esm = bundle(BROWSER / "panel.js")
    _css = "\n".join(path.read_text("utf-8") for path in STYLES)

    options = traitlets.Dict().tag(sync=True)
    # These are JSON, and each is sent only when it has changed.
    scene = traitlets.Unicode("null").tag(sync=True)
    picture = traitlets.Unicode("null").tag(sync=True)
    curves = traitlets.Unicode("null").tag(sync=True)

    def __init__(
        self,
        model: Any,
        parts: str | Sequence[str] = PARTS,
        measures: str | Sequence[str] | None = None,
        node: Any = None,
        height: int = HEIGHT.default,
        **options: Any,
    ) -> None:
        self.watcher = watcher = Watcher.of(model)
        self.parts = as_list(parts)
        refuse_unknown("part", self.parts, PARTS)
        self.named_charts = None if measures is None else charts_for(model, as_list(measures))
        options |= {"parts": self.parts, "height": HEIGHT.read("height", height)}
        with watcher.lock:
            if self.draws_agents:
                watcher.prepare_pictures()
            if node is not None and watcher.map is None:
                raise ValueError(f"node needs a model on a network, not a {type(model).__name__}")
            self.agent = None if node is None else model.index_of(node)
            self._scene: Part | None = None
            self._charted_at = 0.0
            self.refresh()
            super().__init__(options=options, **self.frame())
            watcher.panels.add(self)
        self.on_msg(self.hear)

    @property
    def draws_agents(self) -> bool:
        return "map" in self.parts or "urns" in self.parts

    def refresh(self, hurried: bool = False) -> None:
        """If the model has changed, show that in all its panels."""
        with self.watcher.lock:
            if self.watcher.look():
                self.redraw(hurried)

    def redraw(self, hurried: bool = False) -> None:
        for panel in list(self.watcher.panels):
            with panel.hold_sync():
                for name, text in panel.frame(hurried).items():
                    setattr(panel, name, text)

    def frame(self, hurried: bool = False) -> dict[str, str]:
        """The traits that may have changed. In a hurry, the curves are sent only now and then."""
        model, society = self.watcher.model, self.watcher.map
        frame: Part = {"picture": {"round": model.round}}
        if self.draws_agents:
            scene = society.scene if society else self._scene or pair_scene(model)
            if scene is not self._scene:
                frame["scene"] = self._scene = scene
            frame["picture"] |= self.agents_picture()
        due = not hurried or time.monotonic() > self._charted_at + CURVE_SECONDS
        if "curves" in self.parts and due:
            frame["curves"], self._charted_at = self.curves_now(), time.monotonic()
        return {name: json.dumps(part, separators=(",", ":")) for name, part in frame.items()}

    def agents_picture(self) -> Part:
        society = self.watcher.map
        if society is None:
            return pair_picture(self.watcher.model)
        if "map" in self.parts:
            return society.picture()
        agent = (society.chosen or 0) if self.agent is None else self.agent
        return {"agent": society.portrait(agent)}

    def curves_now(self) -> Part:
        society, charts = self.watcher.map, self.named_charts
        if charts is None:
            charts = charts_of(self.watcher.model)
            if society and len(society.places) > 2:
                charts.append(society.sizes_chart())
        keys = ["round", *(series["key"] for chart in charts for series in chart["series"])]
        rows = [{key: row.get(key) for key in keys} for row in self.watcher.history.rows]
        return {"charts": charts, "rows": rows}

    def hear(self, _: Any, message: Part, buffers: Any) -> None:
        """Take a click on the map or on a colouring."""
        with self.watcher.lock:
            if (society := self.watcher.map) and message["do"] in ("choose", "colour"):
                if message["do"] == "choose":
                    society.choose(message["agent"])
                else:
                    society.colour_by(message["by"])
                self.redraw()

    def close(self) -> None:
        if hasattr(self, "watcher"):  # it is also closed if it could not be made
            self.watcher.panels.discard(self)
        if self.comm:  # Solara can keep a closed comm, which would keep the model
            self.comm.on_msg(None)
        super().close()


def as_list(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def charts_for(model: Any, measures: list[str]) -> list[Part]:
    """A chart for each of these measures: its usual one, if it has one."""
    numbers = [name for name, value in model.measures().items() if isinstance(value, Real)]
    refuse_unknown("measure", measures, numbers)
    usual = {chart["series"][0]["key"]: chart for chart in charts_of(model)}
    return [
        usual.get(name) or curve(name.replace("_", " ").capitalize(), name, PALETTE[place % 5])
        for place, name in enumerate(measures)
    ]
