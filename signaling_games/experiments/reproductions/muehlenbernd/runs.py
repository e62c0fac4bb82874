"""One run of the paper's society, watched from start to end, as a set of tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np
import pandas as pd

from signaling_games.analysis import region_statistics as statistics
from signaling_games.analysis.acquisitions import AcquisitionDetector, Thresholds
from signaling_games.analysis.hubs import hub_correlations
from signaling_games.analysis.structure import structure_table
from signaling_games.analysis.tracking import RegionTracker
from signaling_games.model import NetworkModel
from signaling_games.model.regions import NONE, label_regions, list_regions

LOOK, RECORD, CENSUS = 100, 1000, 5000  # rounds between looks, rows over time, and censuses
USUAL = Thresholds()
# Each other way to count: its thresholds, and the rounds between its looks.
VARIANTS = {
    f"{name} = {value}": (Thresholds(**{name: value}), LOOK)
    for name, values in {
        "min_agents": (3, 10),
        "window": (1000, 4000),
        "hold": (200, 3000),
        "burn_in": (1000, 20_000),
    }.items()
    for value in values
} | {"a look every 1000 rounds": (USUAL, 1000)}


def holding(description: str) -> Any:
    return field(metadata={"holds": description})


@dataclass
class Runs:
    """The data behind the report. Every table has a column `run`."""

    timeline: pd.DataFrame = holding("The model's measures over time.")
    sizes: pd.DataFrame = holding("The largest regions over time, by their stable identities.")
    links: pd.DataFrame = holding("The networks.")
    agents: pd.DataFrame = holding("The agents at the end, and their innovation since the burn-in.")
    regions: pd.DataFrame = holding("The regions at the end.")
    borders: pd.DataFrame = holding("The borders at the end.")
    hubs: pd.DataFrame = holding("The correlations at the end, and under the null models.")
    census: pd.DataFrame = holding("The regions of lasting conventions at each census.")
    census_borders: pd.DataFrame = holding("Their borders.")
    events: pd.DataFrame = holding("The acquisitions, under each way of counting them.")

    @classmethod
    def of(cls, runs: Sequence["Runs"]) -> "Runs":
        tables = ([getattr(run, table.name) for run in runs] for table in fields(cls))
        return cls(*(pd.concat(parts, ignore_index=True) for parts in tables))

    def only(self, numbers: Iterable[int]) -> "Runs":
        tables = (getattr(self, table.name) for table in fields(self))
        return Runs(*(table[table["run"].isin(numbers)] for table in tables))

    @property
    def numbers(self) -> np.ndarray:
        return self.timeline["run"].unique()

    @property
    def acquisitions(self) -> pd.DataFrame:
        """The events under the usual thresholds."""
        return self.events[self.events["counting"] == "usual"]

    def count(self, table: pd.DataFrame) -> pd.Series:
        """The number of a table's rows in each run, which may be 0."""
        return table["run"].value_counts().reindex(self.numbers, fill_value=0)


def watch(run: int, model: NetworkModel, rounds: int, variants: Iterable[str] = VARIANTS) -> Runs:
    """Play one run, which must outlast the burn-in."""
    seed, tracker = model.seed, RegionTracker(max_regions=25)
    detectors = {name: AcquisitionDetector(VARIANTS[name][0]) for name in variants}
    timeline, sizes, censuses = [], [], {}
    black, founded, looks = np.zeros(len(model.nodes)), np.zeros(len(model.nodes), int), 0
    while model.round < rounds:
        model.play(LOOK, progress=False)
        conventions, before = model.conventions(), tracker.detector.lasting.copy()
        tracker.update(model.round, conventions, model.links, model.nodes)
        for name, detector in detectors.items():
            if model.round % VARIANTS[name][1] == 0:
                detector.update(model.round, conventions, model.links, model.nodes)
        if model.round > USUAL.burn_in:
            black, looks = black + model.black_balls(), looks + 1
            founded += founders(before, tracker.detector.lasting, model.links)
        if model.round % RECORD == 0 or model.round < RECORD:
            timeline.append({"seed": seed, **model.measures()})
            _, identities, counts = tracker.history[-1]
            sizes += [(model.round, *region) for region in zip(identities, counts, strict=True)]
        if model.round % CENSUS == 0:
            censuses[model.round] = tracker.detector.lasting.copy()

    counted = {"usual": tracker.detector, **detectors}
    counting = [name for name, detector in counted.items() for _ in detector.events]
    # With one graph for all detectors, what is usual for a size is estimated only once.
    events = [replace(e, graph=model.graph) for found in counted.values() for e in found.events]
    balls = model.n_states * model.urn_size  # in an agent's sender urns
    agents = statistics.agent_table(model).assign(
        mean_black_balls=black / looks, black_share=black / looks / balls, founded=founded
    )
    tables = (
        pd.DataFrame(timeline),
        pd.DataFrame(sizes, columns=["round", "region", "size"]),
        pd.DataFrame(model.links, columns=["agent", "other"]),
        agents,
        statistics.region_table(model, seed=seed),
        statistics.border_table(model),
        hub_correlations(model.region_labels(), model.links, seed=seed),
        *census_tables(model, censuses),
        statistics.acquisition_table(events, seed=seed).assign(counting=counting),
    )
    for table in tables:
        table.insert(0, "run", run)
    return Runs(*tables)


def founders(before: np.ndarray, after: np.ndarray, links: np.ndarray) -> np.ndarray:
    """[agent]: whether it has changed to a convention that none of its neighbours had before."""
    new = (after != before).any(axis=1) & (before[:, 0] != NONE)
    for agent, other in links.T, links.T[::-1]:
        new[agent[(after[agent] == before[other]).all(axis=1)]] = False
    return new


def census_tables(
    model: NetworkModel, censuses: dict[int, np.ndarray]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The structure and the borders of every region, from the conventions in some rounds."""
    places, groups, borders = [], [], []
    for round, conventions in censuses.items():
        regions = list_regions(model.nodes, conventions, label_regions(conventions, model.links))
        places += [(round, label) for label in range(len(regions))]
        groups += [region.members for region in regions]
        borders.append(statistics.find_borders(conventions, model.links).assign(round=round))
    structures = structure_table(model.graph, groups, seed=model.seed)
    return pd.DataFrame(places, columns=["round", "region"]).join(structures), pd.concat(borders)
