"""Regions followed through time."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from signaling_games.analysis.acquisitions import Acquisition, AcquisitionDetector, Thresholds
from signaling_games.model.regions import NONE, label_regions
from signaling_games.parameters import Parameter, refuse_unknown

LIMIT = Parameter(1, "How many are kept.", int, 2, 10**9)


class Sample(NamedTuple):
    """The largest regions at one time, largest first."""

    round: int
    identities: np.ndarray
    sizes: np.ndarray


class RegionTracker:
    """Gives each region a number that it keeps, records its size, and detects acquisitions.

    A region inherits the identity of the earlier region with its convention that it shares most
    agents with. So the larger part keeps it in a split, and in a merge. A part that splits off
    again gets back the identity that it had the last time. No number is given out twice.

    Memory is bounded. `history` covers the whole run in at most `max_samples` samples, which thin
    out as it grows, each of the `max_regions` largest regions. The keywords in `thresholds` are
    those of `Thresholds`.
    """

    def __init__(
        self,
        *,
        max_samples: int = 1000,
        max_regions: int = 100,
        max_events: int = 1000,
        **thresholds: int,
    ) -> None:
        refuse_unknown("threshold", thresholds, Thresholds.declared())
        self.max_samples = LIMIT.read("max_samples", max_samples)
        self.max_regions = LIMIT.read("max_regions", max_regions)
        self.detector = AcquisitionDetector(
            Thresholds(**thresholds), LIMIT.read("max_events", max_events)
        )
        self.identities = np.empty(0, np.int64)  # [agent]: its region now, or -1
        self.history: list[Sample] = []
        self._spacing = 1  # the least number of rounds between samples, but for the last
        self._unused = 0  # the next new identity

    @property
    def acquisitions(self) -> list[Acquisition]:
        """The latest `max_events` acquisitions, oldest first. `detector.total` counts them all."""
        return list(self.detector.events)

    def observe(self, model: Any) -> np.ndarray:
        """Look at a society, as often or seldom as you like. Returns `identities`."""
        return self.update(model.round, model.conventions(), model.links, model.nodes)

    def update(
        self,
        round: int,
        conventions: np.ndarray,
        links: np.ndarray,
        nodes: Sequence[Hashable] | None = None,
    ) -> np.ndarray:
        """The same from arrays: `conventions[agent, state]`, with -1 in the rows of agents who
        are not learners, and `links[link, 2]`, which holds row numbers."""
        conventions, links = np.asarray(conventions), np.asarray(links, np.int64).reshape(-1, 2)
        if not self.history:
            # Each agent's latest region and the one before it, with their conventions.
            self._was = np.full((2, len(conventions)), NONE)
            self._spoke = np.full((2, *conventions.shape), NONE)
        elif round < self.history[-1].round or conventions.shape != self._spoke.shape[1:]:
            raise ValueError("a tracker follows one run forwards; make a new one for another run")
        labels = label_regions(conventions, links)
        names = self._identify(labels, conventions)
        self.identities = np.append(names, NONE)[labels]
        moved = (labels != NONE) & (self.identities != self._was[0])
        for memory, now in (self._was, self.identities), (self._spoke, conventions):
            memory[1, moved], memory[0, moved] = memory[0, moved], now[moved]
        sizes = np.bincount(labels[labels != NONE])
        self._record(Sample(round, *np.stack([names, sizes])[:, : self.max_regions].copy()))
        nodes = range(len(conventions)) if nodes is None else nodes
        self.detector.update(round, conventions, links, nodes)
        return self.identities

    def sizes(self) -> pd.DataFrame:
        """`history` as a table with the columns round, region and size."""
        rows = [
            (sample.round, region, size)
            for sample in self.history
            for region, size in zip(sample.identities.tolist(), sample.sizes.tolist(), strict=True)
        ]
        return pd.DataFrame(rows, columns=["round", "region", "size"])

    def _identify(self, labels: np.ndarray, conventions: np.ndarray) -> np.ndarray:
        """[label]: its identity. The largest overlaps are matched first, then the oldest."""
        names, taken = np.full(labels.max() + 1, NONE), set()
        for was, spoke in zip(self._was, self._spoke, strict=True):
            loyal = (labels != NONE) & (spoke == conventions).all(axis=1)
            pairs, overlap = np.unique(was[loyal] * len(names) + labels[loyal], return_counts=True)
            for pair in pairs[np.argsort(-overlap, kind="stable")].tolist():
                identity, label = divmod(pair, len(names))
                if identity not in taken and names[label] == NONE:
                    names[label] = identity
                    taken.add(identity)
        new = np.flatnonzero(names == NONE)
        names[new] = self._unused + np.arange(len(new))
        self._unused += len(new)
        return names

    def _record(self, sample: Sample) -> None:
        history = self.history
        if history and history[-1].round == sample.round:
            history.pop()
        elif len(history) > 1 and self._slot(history[-1]) == self._slot(history[-2]):
            history.pop()  # it was only kept as the latest
        while len(history) >= self.max_samples:
            self._spacing *= 2
            history[:] = reversed({self._slot(old): old for old in reversed(history)}.values())
        history.append(sample)

    def _slot(self, sample: Sample) -> int:
        return sample.round // self._spacing
