"""Follow a model that others may play too, and keep its curves and its map's colours."""

import threading
import time
import zlib
from typing import Any, ClassVar
from weakref import WeakSet, WeakValueDictionary

from signaling_games.model import LewisModel
from signaling_games.model.base import SignalingModel
from signaling_games.viz.pictures.history import MAX_ROWS, History
from signaling_games.viz.pictures.maps import map_of
from signaling_games.viz.pictures.society_map import SocietyMap

GROWTH = 1.25  # a curve gets a point at least each time that the round has grown this much
MAX_AGENTS = 20_000
MAX_LINKS = 200_000
MAX_URNS = 200  # of one player, and as many options in an urn


class Watcher:
    """What all the panels of one model share. It only reads the model, unless asked to `play`."""

    _living: ClassVar["WeakValueDictionary[int, Watcher]"] = WeakValueDictionary()

    def __init__(self, model: Any) -> None:
        if not isinstance(model, SignalingModel):
            raise ValueError(f"only a model, such as NetworkModel(), is shown; not {model!r:.60}")
        self.model = model
        self.history = History()
        self.map: SocietyMap | None = None  # until a panel needs one
        self.panels: WeakSet[Any] = WeakSet()
        self.lock = threading.RLock()  # a browser's messages can come on another thread
        self._seen: tuple[int, ...] = ()
        self._collected = 0  # rows of the datacollector that have been read

    @classmethod
    def of(cls, model: Any) -> "Watcher":
        """The one watcher of a model, which lasts as long as a panel shows it."""
        return cls._living.setdefault(id(model), cls(model))

    def prepare_pictures(self) -> None:
        """Lay out the model's network, if it has one. Refuse a model that is too large to draw."""
        model, advice = self.model, "; only its curves can be shown"
        if max(max(side.shape[1:]) for side in model.sides().values()) > MAX_URNS:
            raise ValueError(f"an agent has more than {MAX_URNS} urns or options{advice}")
        if self.map is None and not isinstance(model, LewisModel):
            if len(model.nodes) > MAX_AGENTS or len(model.links) > MAX_LINKS:
                raise ValueError(
                    f"a map has at most {MAX_AGENTS:,} agents and {MAX_LINKS:,} links{advice}"
                )
            self.map = map_of(model)

    def look(self) -> bool:
        """Take note of the model as it is now. Returns whether anything has changed."""
        model = self.model
        urns = (zlib.crc32(side.memory.tobytes()) for side in model.sides().values())
        seen = model.round, id(model.sender_side.rules), id(getattr(model, "links", None)), *urns
        changed, self._seen = seen != self._seen, seen
        if changed:
            self.read_collected()
            self.record()
        return changed

    def record(self) -> None:
        if self.map:
            self.map.refresh()
        self.history.record(self.model.measures() | (self.map.sizes() if self.map else {}))

    def read_collected(self) -> None:
        """Fill in the curves from the steps that the model took while nobody looked."""
        columns = self.model.datacollector.model_vars
        rounds = columns.get("round", [])
        last = self.history.rows[-1]["round"] if self.history.rows else -1
        stride = 1 + (len(rounds) - self._collected) // MAX_ROWS
        for row in range(self._collected, len(rounds), stride):
            if last < rounds[row] < self.model.round:
                self.history.record({name: values[row] for name, values in columns.items()})
        self._collected = len(rounds)

    def play(self, rounds: float, seconds: float) -> None:
        """Play up to this many rounds, but stop after about this long."""
        model, deadline = self.model, time.perf_counter() + seconds
        goal, least = model.round + rounds, self.least_rounds
        batch = least
        while model.running and model.round + least <= goal and time.perf_counter() < deadline:
            next_point = GROWTH * self.history.rows[-1]["round"]
            wanted = min(batch, goal - model.round, next_point - model.round)
            model.advance(least * max(1, int(wanted // least)))
            batch *= 2
            if next_point < model.round + 1 <= goal:
                self.record()

    @property
    def least_rounds(self) -> int:
        """The fewest rounds that the model can play."""
        return self.model.rounds_per_step if self.model.plays_in_steps else 1
