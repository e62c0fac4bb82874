"""A run on a network, whatever its game: the map, the regions, and experiments by hand."""

from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.page.limits import MAX_LINKS
from signaling_games.viz.page.run import Run
from signaling_games.viz.pictures.figures import draw_map
from signaling_games.viz.pictures.history import Row
from signaling_games.viz.pictures.maps import map_of
from signaling_games.viz.pictures.parts import Part

SHARE = Parameter(0.1, "", float, 0, 1)
EXPERIMENTS = ("teach", "newborn", "isolate", "toggle_link", "newborns", "rewire")


class NetworkRun(Run):
    """A run that is shown as a map. Agents are numbered as in the model's arrays."""

    def build(self) -> None:
        super().build()
        self.map = map_of(self.model)
        self.scene = self.map.scene

    def measures(self) -> Row:
        return super().measures() | self.map.sizes()

    def picture(self) -> Part:
        return self.map.picture()

    def draw(self, figure: SubFigure) -> None:
        draw_map(figure, self.map)

    def experiment(self, kind: str, value: Any = None, region: bool = False) -> None:
        """Do something to the chosen agent, to its region or to the society."""
        refuse_unknown("experiment", [kind], EXPERIMENTS)
        model, nodes = self.model, self.model.nodes
        if kind == "rewire":
            return self.call("rewire", SHARE.read("share", value))
        if kind == "newborns":
            rng = np.random.default_rng([model.seed, self.round, len(self._log)])
            agents = rng.permutation(len(nodes))[: round(SHARE.read("share", value) * len(nodes))]
            return self.call("replace", [nodes[agent] for agent in sorted(agents)])
        if self.map.chosen is None:
            raise ValueError("click an agent first")
        if kind == "toggle_link":
            link = nodes[self.map.chosen], nodes[self.map.read_agent(value)]
            if not model.graph.has_edge(*link) and len(model.links) >= MAX_LINKS:
                raise ValueError(f"the page's limit is {MAX_LINKS:,} links")
            return self.call("cut" if model.graph.has_edge(*link) else "link", [link])
        labels = model.region_labels()
        whole = region and labels[self.map.chosen] >= 0
        chosen = self.map.chosen
        agents = np.flatnonzero(labels == labels[chosen]) if whole else np.array([chosen])
        members = [nodes[agent] for agent in agents]
        if kind == "teach":
            return self.call("set_convention", members, value)
        return self.call("replace" if kind == "newborn" else "isolate", members)

    def call(self, method: str, *arguments: Any) -> None:
        """Call a method of the model, and note it for the script."""
        self.catch_up()
        getattr(self.model, method)(*arguments)
        self.note(f"model.{method}({', '.join(map(repr, arguments))})")
        self.scene = self.map.scene
        self.map.refresh()
        self.record()
