"""A run on a network, whatever its game: the map, the regions, and experiments by hand."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.figure import SubFigure
from matplotlib.patches import Patch

from signaling_games.analysis.tracking import RegionTracker
from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.layout import dot_radii, layout
from signaling_games.viz.page.colouring import Palette, by_kind
from signaling_games.viz.page.history import Row
from signaling_games.viz.page.limits import MAX_LINKS
from signaling_games.viz.page.run import Part, Run
from signaling_games.viz.society_figure import plot_society, wraps

CHARTED = 6  # regions with a line in the chart of sizes: those that have been large for longest
CANDIDATES = 16  # regions whose sizes are recorded
MAX_EVENTS = 40  # acquisitions marked there
MAX_NAME = 80  # characters shown of a node's name
SHARE = Parameter(0.1, "", float, 0, 1)
EXPERIMENTS = ("teach", "newborn", "isolate", "toggle_link", "newborns", "rewire")


class NetworkRun(Run):
    """Agents are numbered as in the model's arrays. A subclass says what their conventions mean."""

    conventions: np.ndarray  # as last observed
    colourings: dict[str, str]  # name -> label; the first is shown at the start

    def describe(self, convention: np.ndarray) -> tuple[str, str]:
        """A convention in the legend, and in short."""
        raise NotImplementedError

    def groups(self) -> Part:
        """The agents in the groups of the chosen colouring, if it is not by region."""
        raise NotImplementedError

    def urn_tables(self, agent: int) -> list[Part]:
        raise NotImplementedError

    def convention_choices(self) -> list[Part]:
        """The parts of a convention that can be given by hand."""
        return []

    def build(self) -> None:
        super().build()
        self.colouring = next(iter(self.colourings))
        self.chosen: int | None = None
        self.follow_regions()
        self.places = layout(self.model.graph)
        self.places -= (self.places.min(axis=0) + self.places.max(axis=0)) / 2
        self.map_links()

    def follow_regions(self) -> None:
        self.tracker = RegionTracker(max_samples=2, max_events=MAX_EVENTS)
        self.palette = Palette()
        self.standing: dict[int, int] = {}  # region -> its size summed over the rounds, most first
        self.events: list[tuple[int, int, int]] = []  # round, occupier's size, occupier
        self._seen_at = -1

    def map_links(self) -> None:
        model, places = self.model, self.places
        self.scene = {
            "drawing": "society",
            "x": places[:, 0].round(2).tolist(),
            "y": places[:, 1].round(2).tolist(),
            "size": np.ptp(places, axis=0).tolist(),
            "radius": dot_radii(model.links, len(places)).round(2).tolist(),
            "links": model.links[~wraps(model.graph, places, model.links)].tolist(),
            "names": [n[:MAX_NAME] if isinstance(n, str) else f"Agent {n}" for n in model.nodes],
            "colourings": self.colourings,
            "convention": self.convention_choices(),
        }

    def observe(self) -> None:
        """Follow the regions up to the present round."""
        if self._seen_at == self.round:
            return
        model, tracker, events = self.model, self.tracker, self.tracker.detector.total
        conventions, before = model.conventions(), tracker.identities
        regions = tracker.update(self.round, conventions, model.links)
        if len(before):
            self.palette.pass_on(before, regions, (conventions == self.conventions).all(axis=1))
        self._seen_at, self.conventions = self.round, conventions
        self.regions = by_kind(
            regions,
            model.links,
            self.palette.assign,
            lambda agent: self.describe(self.conventions[agent]),
            "no convention",
        )
        for event in tracker.acquisitions[::-1][: tracker.detector.total - events]:
            heir = np.bincount(regions[np.array([*event.territory.members])] + 1).argmax() - 1
            self.events.append((event.round, len(event.occupier), int(heir)))
        del self.events[:-MAX_EVENTS]

    def measures(self) -> Row:
        self.observe()
        latest = self.tracker.history[-1]
        sizes = dict(zip(latest.identities.tolist(), latest.sizes.tolist(), strict=True))
        rounds = self.round - self.history.rows[-1]["round"] if self.history.rows else 0
        standing = Counter(self.standing) + Counter({k: n * rounds for k, n in sizes.items()})
        self.standing = dict(standing.most_common(CHARTED + CANDIDATES))
        recorded = [*self.charted(), *list(sizes)[:CANDIDATES]]
        return super().measures() | {f"region {key}": sizes.get(key, 0) for key in recorded}

    def charted(self) -> list[int]:
        return list(self.standing)[:CHARTED]

    def sizes_chart(self) -> Part:
        colour = self.palette.colour
        return {
            "title": "Region sizes",
            "note": "▼ acquisition",
            "top": 10,
            "series": [{"key": f"region {key}", "colour": colour(key)} for key in self.charted()],
            "events": [(round, size, colour(heir)) for round, size, heir in self.events],
        }

    def picture(self) -> Part:
        self.observe()
        learners = int((self.tracker.identities >= 0).sum())
        return (self.regions if self.colouring == "region" else self.groups()) | {
            "colouring": self.colouring,
            "summary": f"{learners:,} of {len(self.places):,} have a convention",
            "agent": None if self.chosen is None else self.portrait(self.chosen),
        }

    def portrait(self, agent: int) -> Part:
        links, regions = self.model.links, self.tracker.identities
        neighbours = links[:, ::-1][links == agent].tolist()
        size = int((regions == regions[agent]).sum()) if regions[agent] >= 0 else 0
        speech = f"{self.describe(self.conventions[agent])[0]} in a region of {size:,}"
        return {
            "index": agent,
            "name": self.scene["names"][agent],
            "neighbours": neighbours,
            "region": size,
            "summary": f"{speech if size else 'No convention'}. Neighbours: {len(neighbours):,}.",
            "tables": self.urn_tables(agent),
        }

    def draw(self, figure: SubFigure) -> None:
        picture, ax = self.picture(), figure.subplots()
        groups = picture["groups"]
        colours = [groups[group]["colour"] for group in picture["group_of"]]
        plot_society(self.model, ax, colours=colours, places=self.places)
        keys = [
            Patch(color=g["colour"], label=f"{g.get('lexicon') or g['label']} ({g['size']})")
            for g in groups[:12]
        ]
        figure.legend(handles=keys, frameon=False, fontsize=8, loc="outside lower center", ncols=4)

    def colour_by(self, name: str) -> None:
        refuse_unknown("colouring", [name], self.colourings)
        self.colouring = name

    def read_agent(self, agent: Any) -> int:
        return Parameter(0, "", int, 0, len(self.places) - 1).read("agent", agent)

    def choose(self, agent: Any) -> None:
        self.chosen = None if agent is None else self.read_agent(agent)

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
        if self.chosen is None:
            raise ValueError("click an agent first")
        if kind == "toggle_link":
            link = nodes[self.chosen], nodes[self.read_agent(value)]
            if not model.graph.has_edge(*link) and len(model.links) >= MAX_LINKS:
                raise ValueError(f"the page's limit is {MAX_LINKS:,} links")
            return self.call("cut" if model.graph.has_edge(*link) else "link", [link])
        labels = model.region_labels()
        whole = region and labels[self.chosen] >= 0
        agents = np.flatnonzero(labels == labels[self.chosen]) if whole else np.array([self.chosen])
        members = [nodes[agent] for agent in agents]
        if kind == "teach":
            return self.call("set_convention", members, value)
        return self.call("replace" if kind == "newborn" else "isolate", members)

    def call(self, method: str, *arguments: Any) -> None:
        """Call a method of the model, and note it for the script."""
        self.catch_up()
        links = self.model.links
        getattr(self.model, method)(*arguments)
        self.note(f"model.{method}({', '.join(map(repr, arguments))})")
        if self.model.links is not links:
            self.map_links()
        self._seen_at = -1
        self.record()
