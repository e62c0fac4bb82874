"""Whether central agents live in small regions, against two null models."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from signaling_games.analysis.region_statistics import centralities, degrees
from signaling_games.model.regions import NONE
from signaling_games.parameters import refuse_unknown

CENTRALITIES = ("region_centrality", "network_centrality")
AGENTS = ("all", "top")  # every agent, or each region's most central one


def size_correlation(
    agents: Mapping[str, np.ndarray] | pd.DataFrame, centrality: str, which: str = "all"
) -> float:
    """Pearson's r between the columns `region_size` and `centrality` of an `agent_table`."""
    size, value = points(agents, centrality, which)
    if len(size) < 2 or not np.ptp(size) or not np.ptp(value):
        return np.nan
    return float(np.corrcoef(size, value)[0, 1])


def points(
    agents: Mapping[str, np.ndarray] | pd.DataFrame, centrality: str, which: str
) -> tuple[np.ndarray, np.ndarray]:
    """Region sizes and centralities. Agents who are alone are left out, since they have no
    centrality in their region. A table of several runs needs a column `run`."""
    refuse_unknown("centrality", [centrality], CENTRALITIES)
    refuse_unknown("choice of agents", [which], AGENTS)
    region, size, value = (np.asarray(agents[n]) for n in ("region", "region_size", centrality))
    rows = np.flatnonzero(size > 1)
    if which == "top":
        rows = rows[np.argsort(-value[rows])]
        place = region + (region.max(initial=0) + 1) * np.asarray(agents.get("run", 0))
        rows = rows[np.unique(place[rows], return_index=True)[1]]
    return size[rows], value[rows]


def hub_correlations(
    labels: np.ndarray, links: np.ndarray, draws: int = 100, seed: int = 0
) -> pd.DataFrame:
    """`size_correlation` as observed, and its mean under each null model.

    `shuffled` keeps the regions and deals the agents' degrees out at random, so hubs are anywhere.
    `grown` keeps the network and fills it with as many connected regions, without any learning.
    """
    rng = np.random.default_rng(seed)
    degree, inside = degrees(labels, links)
    cases = [(centrality, which) for centrality in CENTRALITIES for which in AGENTS]

    def correlations(labels: np.ndarray, degree: np.ndarray, inside: np.ndarray) -> list[float]:
        agents = {"region": labels, **centralities(labels, degree, inside)}
        return [size_correlation(agents, *case) for case in cases]

    shuffled, grown = [], []
    for _ in range(draws):
        order = rng.permutation(len(labels))
        shuffled.append(correlations(labels, degree[order], inside[order]))
        others = grown_regions(len(labels), links, labels.max() + 1, rng)
        grown.append(correlations(others, *degrees(others, links)))
    return pd.DataFrame(cases, columns=["centrality", "agents"]).assign(
        observed=correlations(labels, degree, inside),
        shuffled=pd.DataFrame(shuffled).mean(),
        grown=pd.DataFrame(grown).mean(),
    )


def grown_regions(
    n_agents: int, links: np.ndarray, n_regions: int, rng: np.random.Generator
) -> np.ndarray:
    """[agent]: labels of regions that spread from random agents, each link after a random delay."""
    delays = csr_array(
        (rng.exponential(size=len(links)), links.T.astype(np.int32)), (n_agents,) * 2
    )
    starts = np.sort(rng.choice(n_agents, n_regions, replace=False))
    *_, source = dijkstra(delays, False, starts, return_predecessors=True, min_only=True)
    return np.where(source >= 0, starts.searchsorted(source), NONE)
