"""The map of a society, whatever its game: where the agents are, and their regions' colours."""

from collections import Counter
from typing import Any

import numpy as np

from signaling_games.analysis.tracking import RegionTracker
from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.layout import dot_radii, layout
from signaling_games.viz.links import one_way_links, ties, wraps
from signaling_games.viz.pictures.colouring import Palette, by_kind, by_name
from signaling_games.viz.pictures.names import rule_names
from signaling_games.viz.pictures.parts import Part

CHARTED = 6  # regions with a line in the chart of sizes: those that have been large for longest
CANDIDATES = 16  # regions whose sizes are recorded
MAX_EVENTS = 40  # acquisitions marked there
MAX_NAME = 80  # characters shown of a node's name


class SocietyMap:
    """Follows a model on a network, so that its agents keep their places and regions their colours.

    Agents are numbered as in the model's arrays. A subclass says what their conventions mean.
    """

    conventions: np.ndarray  # as last observed

    def __init__(self, model: Any) -> None:
        self.model = model
        self._colouring = next(iter(self.colourings))
        self.chosen: int | None = None
        self.places = layout(model.graph)
        self.places -= (self.places.min(axis=0) + self.places.max(axis=0)) / 2
        self._first_links = model.links
        self._scene: tuple[np.ndarray | None, Part] = None, {}  # and the links that it shows
        self._sized_at = model.round
        self._rules_seen: list[str] = []
        self.forget_regions()

    # What a subclass fills in.

    def own_colourings(self) -> dict[str, str]:
        """name -> label. The first is shown at the start."""
        raise NotImplementedError

    def describe(self, convention: np.ndarray) -> tuple[str, str]:
        """A convention in the legend, and in short."""
        raise NotImplementedError

    def groups(self) -> Part:
        """The agents in the groups of the chosen colouring, if it is not by region."""
        raise NotImplementedError

    def knowledge(self, agent: int) -> Part:
        """What an agent has learned: its `tables` of urns, and any `sentences`."""
        raise NotImplementedError

    def game_parts(self) -> Part:
        """The game's `facts`, and the parts of a `convention` that can be given by hand."""
        return {"facts": [], "convention": []}

    # The geometry.

    @property
    def scene(self) -> Part:
        """What changes only with the links, or with the rules."""
        model, places, links = self.model, self.places, self.model.links
        if self._scene[0] is not links or self._scene[1]["colourings"] != self.colourings:
            added = self.added_links()
            self._scene = links, {
                "drawing": "society",
                "x": places[:, 0].round(2).tolist(),
                "y": places[:, 1].round(2).tolist(),
                "size": np.ptp(places, axis=0).tolist(),
                "radius": dot_radii(links, len(places)).round(2).tolist(),
                "links": links[~wraps(model.graph, places, links) | added].tolist(),
                "added": links[added].tolist(),
                "arrows": one_way_links(model).tolist(),
                "names": [str(node)[:MAX_NAME] for node in model.nodes],
                "numbered": not any(isinstance(node, str | tuple) for node in model.nodes),
                "colourings": self.colourings,
                **self.game_parts(),
            }  # fmt: skip
        return self._scene[1]

    def added_links(self) -> np.ndarray:
        """[link]: whether it has come since the map was laid out."""
        as_number = np.array([len(self.places), 1])
        return ~np.isin(self.model.links @ as_number, self._first_links @ as_number)

    # The regions.

    def forget_regions(self) -> None:
        self.tracker = RegionTracker(max_samples=2, max_events=MAX_EVENTS)
        self.palette = Palette()
        self.standing: dict[int, int] = {}  # region -> its size summed over the rounds, most first
        self.events: list[tuple[int, int, int]] = []  # round, occupier's size, occupier
        self.refresh()

    def refresh(self) -> None:
        """Look at the model again, although it has played no round: something was done to it."""
        self._seen_at = -1

    def observe(self) -> None:
        """Follow the regions up to the present round."""
        model = self.model
        if self._seen_at == model.round:
            return
        conventions = model.conventions()
        if self.tracker.history and conventions.shape != self.conventions.shape:
            self.forget_regions()  # they go by something else from now on
        tracker, before, events = self.tracker, self.tracker.identities, self.tracker.detector.total
        regions = tracker.update(model.round, conventions, model.links)
        if len(before):
            self.palette.pass_on(before, regions, (conventions == self.conventions).all(axis=1))
        self._seen_at, self.conventions = model.round, conventions
        self.regions = by_kind(
            regions,
            model.links,
            self.palette.assign,
            lambda agent: self.describe(conventions[agent]),
            "no convention",
        )
        for event in tracker.acquisitions[::-1][: tracker.detector.total - events]:
            heir = np.bincount(regions[np.array([*event.territory.members])] + 1).argmax() - 1
            self.events.append((event.round, len(event.occupier), int(heir)))
        del self.events[:-MAX_EVENTS]

    def sizes(self) -> dict[str, int]:
        """The sizes of the regions that are charted or may come to be, as a row of measures."""
        self.observe()
        latest = self.tracker.history[-1]
        sizes = dict(zip(latest.identities.tolist(), latest.sizes.tolist(), strict=True))
        rounds, self._sized_at = self.model.round - self._sized_at, self.model.round
        standing = Counter(self.standing) + Counter({k: n * rounds for k, n in sizes.items()})
        self.standing = dict(standing.most_common(CHARTED + CANDIDATES))
        recorded = [*list(self.standing)[:CHARTED], *list(sizes)[:CANDIDATES]]
        return {f"region {key}": sizes.get(key, 0) for key in recorded}

    def sizes_chart(self) -> Part:
        colour, charted = self.palette.colour, list(self.standing)[:CHARTED]
        return {
            "title": "Region sizes",
            "note": "▼ acquisition",
            "top": 10,
            "series": [{"key": f"region {key}", "colour": colour(key)} for key in charted],
            "events": [(round, size, colour(heir)) for round, size, heir in self.events],
        }

    # What is shown now.

    @property
    def colourings(self) -> dict[str, str]:
        kinds = {type(rule) for rule in self.model.sender_side.rules[: len(self.model.own_rules)]}
        return self.own_colourings() | ({"rule": "Rule"} if len(kinds) > 1 else {})

    @property
    def colouring(self) -> str:
        """The one that was chosen, as long as it applies."""
        return self._colouring if self._colouring in self.colourings else "region"

    def colour_by(self, name: str) -> None:
        refuse_unknown("colouring", [name], self.colourings)
        self._colouring = name

    def coloured(self) -> Part:
        if self.colouring == "rule":
            return by_name(rule_names(self.model), self._rules_seen)
        return self.regions if self.colouring == "region" else self.groups()

    def read_agent(self, agent: Any) -> int:
        return Parameter(0, "", int, 0, len(self.places) - 1).read("agent", agent)

    def choose(self, agent: Any) -> None:
        self.chosen = None if agent is None else self.read_agent(agent)

    def picture(self) -> Part:
        self.observe()
        learners = int((self.tracker.identities >= 0).sum())
        committed = np.flatnonzero(self.model.is_committed).tolist()
        summary = f"{learners:,} of {len(self.places):,} have a convention"
        if committed:
            summary += f"; {len(committed):,} committed, in black rings"
        return self.coloured() | {
            "colouring": self.colouring,
            "committed": committed,
            "ties": np.column_stack(ties(self.model, self.places)).round(2).tolist(),
            "summary": summary,
            "agent": None if self.chosen is None else self.portrait(self.chosen),
        }

    def portrait(self, agent: int) -> Part:
        self.observe()
        links, regions, scene = self.model.links, self.tracker.identities, self.scene
        neighbours = links[:, ::-1][links == agent].tolist()
        size = int((regions == regions[agent]).sum()) if regions[agent] >= 0 else 0
        speech = "No convention"
        if size:
            speech = f"{self.describe(self.conventions[agent])[0]} in a region of {size:,}"
        if self.model.is_committed[agent]:
            speech += ". Committed"
        elif "rule" in self.colourings:
            speech += f". Rule: {rule_names(self.model)[agent]}"
        return {
            "index": agent,
            "committed": bool(self.model.is_committed[agent]),
            "name": "Agent " * scene["numbered"] + scene["names"][agent],
            "neighbours": neighbours,
            "region": size,
            "convention": self.conventions[agent].tolist() if size else None,
            "summary": f"{speech}. Neighbours: {len(neighbours):,}.",
            **self.knowledge(agent),
        }
