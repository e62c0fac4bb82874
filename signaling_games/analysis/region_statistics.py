"""Tables that describe a society's regions, their borders, their agents and their acquisitions."""

from collections.abc import Sequence

import networkx as nx
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from signaling_games.analysis.acquisitions import Acquisition
from signaling_games.analysis.structure import SAMPLES, structure_table
from signaling_games.model import NetworkModel
from signaling_games.model.regions import NONE, label_regions
from signaling_games.parameters import Parameter

PARTIES = ("occupier", "retreater", "territory")
WIDTH = Parameter(50, "Sizes in a bar of the histogram.", int, 1, 10**9)


def region_table(model: NetworkModel, samples: int = SAMPLES, seed: int = 0) -> pd.DataFrame:
    """A row for each region, largest first: its convention, its `structure_table`, and the
    expected success of the plays inside it and of those with agents outside it."""
    regions = model.regions()
    table = structure_table(model.graph, [region.members for region in regions], samples, seed)
    table.insert(0, "region", range(len(regions)))
    table.insert(1, "convention", [region.convention for region in regions])
    plays = play_table(model)
    inside = plays["region"] == plays["other"]
    across = plays[~inside].melt(["success", "chance"], ["region", "other"], value_name="side")
    table["success_inside"] = table["region"].map(mean_success(plays[inside], ["region"]))
    table["success_across"] = table["region"].map(mean_success(across, ["side"]))
    return table


def border_table(model: NetworkModel) -> pd.DataFrame:
    """`find_borders`, with the expected success of the plays across each border."""
    success = mean_success(play_table(model), ["region", "other"])
    return find_borders(model.conventions(), model.links).join(success, on=["region", "other"])


def find_borders(conventions: np.ndarray, links: np.ndarray) -> pd.DataFrame:
    """A row for each pair of regions that touch: the larger (`region`) and the `other`, the
    `links` between them, and the number of messages that they differ in (`difference`)."""
    ends = label_regions(conventions, links)[links]
    table = pd.DataFrame({"region": ends.min(axis=1), "other": ends.max(axis=1)})
    table["difference"] = (conventions[links[:, 0]] != conventions[links[:, 1]]).sum(axis=1)
    table = table[(table["region"] != NONE) & (table["region"] != table["other"])]
    return table.groupby(["region", "other"], as_index=False).agg(
        links=("difference", "size"), difference=("difference", "first")
    )


def play_table(model: NetworkModel) -> pd.DataFrame:
    """A row for each possible play: its players' two regions, its chance and its success."""
    senders, receivers, chances = model.possible_plays()
    ends = model.region_labels()[np.stack([senders[:, 0], receivers])]
    success = model.expectations().play_success @ model.game.prior
    table = pd.DataFrame({"region": ends.min(axis=0), "other": ends.max(axis=0)})
    return table.assign(chance=chances, success=success)


def mean_success(plays: pd.DataFrame, by: list[str]) -> pd.Series:
    """The expected success of groups of plays, each weighed by its chance."""
    weighed = plays.assign(success=plays["success"] * plays["chance"])
    sums = weighed.groupby(by)[["success", "chance"]].sum(min_count=1)
    return (sums["success"] / sums["chance"]).rename("success")


def agent_table(model: NetworkModel) -> pd.DataFrame:
    """A row for each agent: its region, its `centralities`, its clustering in the whole network,
    its expected success and its black balls."""
    labels = model.region_labels()
    return pd.DataFrame(
        {
            "node": model.nodes,
            "region": labels,
            **centralities(labels, *degrees(labels, model.links)),
            "clustering": np.fromiter(nx.clustering(nx.Graph(model.graph)).values(), float),
            "success": model.local_success(),
            "black_balls": model.black_balls(),
        }
    )


def degrees(labels: np.ndarray, links: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """[agent] twice: its neighbours in all, and those in its own region."""
    ends = labels[links]
    inside = links[(ends[:, 0] == ends[:, 1]) & (ends[:, 0] != NONE)]
    return (
        np.bincount(links.ravel(), minlength=len(labels)),
        np.bincount(inside.ravel(), minlength=len(labels)),
    )


def centralities(
    labels: np.ndarray, degree: np.ndarray, inside: np.ndarray
) -> dict[str, np.ndarray]:
    """Degree centrality both ways: the share of the network's other agents that an agent is linked
    to, and the share of its region's other members. That is NaN if there are none."""
    size = np.where(labels != NONE, np.bincount(labels + 1)[labels + 1], 0)
    return {
        "region_size": size,
        "degree": degree,
        "network_centrality": degree / (len(labels) - 1 or np.nan),
        "region_centrality": np.minimum(inside / np.where(size > 1, size - 1, np.nan), 1),
    }


def size_histogram(sizes: ArrayLike, width: int = 50) -> pd.DataFrame:
    """The number of `regions` with `smallest` to `largest` members: 1 to 49, 50 to 99 and so on."""
    width = WIDTH.read("width", width)
    counts = np.bincount(np.asarray(sizes, int) // width)
    first = width * np.arange(len(counts))
    table = pd.DataFrame({"smallest": np.maximum(first, 1), "largest": first + width - 1})
    return table.assign(regions=counts)[table["largest"] > 0].reset_index(drop=True)


def acquisition_table(
    events: Sequence[Acquisition], samples: int = SAMPLES, seed: int = 0
) -> pd.DataFrame:
    """A row for each acquisition: when, the conventions and their difference, and the
    `structure_table` of each of `PARTIES`, in columns such as `occupier_transitivity`."""
    table = pd.DataFrame(
        [
            (e.round, e.end, e.retreater.convention, e.occupier.convention, e.difference)
            for e in events
        ],
        columns=["round", "end", "old_convention", "new_convention", "difference"],
    )
    parts = []
    for graph in {event.graph: None for event in events} or [nx.empty_graph(1)]:
        rows = [row for row, event in enumerate(events) if event.graph is graph]
        groups = [getattr(events[row], party).members for row in rows for party in PARTIES]
        found = structure_table(graph, groups, samples, seed)
        sides = [found[i::3].add_prefix(f"{p}_").set_axis(rows) for i, p in enumerate(PARTIES)]
        parts.append(pd.concat(sides, axis=1))
    return table.join(pd.concat(parts))
