"""Where to draw each agent. A spring layout interleaves the regions; this one keeps them apart."""

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from signaling_games.networks.generators import LATTICES

MAX_DISCS = 120  # the smallest communities beyond this share one disc
GAP = 0.9  # between two discs
ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)  # at which a disc may touch another
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def layout(graph: nx.Graph, aspect: float = 1.5) -> np.ndarray:
    """[agent, 2]: a place for each node, in the graph's order, about 1 from its nearest neighbour.

    Lattices and rings keep their own geometry. In any other network each community fills a disc,
    and the discs are packed into a shape about `aspect` times as wide as it is high.
    """
    n_agents, kind = len(graph), graph.graph.get("kind")
    if kind in LATTICES:
        row, column = np.divmod(np.arange(n_agents), n_agents // graph.graph["rows"])
        return np.column_stack([column, row]).astype(float)
    if kind in ("ring", "watts_strogatz"):
        return polar(n_agents / (2 * np.pi), 2 * np.pi * np.arange(n_agents) / n_agents)
    if kind == "complete" or n_agents == 0:
        return sunflower(n_agents)

    # Numbered, and without weights, so that nothing depends on the nodes' names.
    number = {node: agent for agent, node in enumerate(graph)}
    plain = nx.empty_graph(n_agents)
    plain.add_edges_from(sorted(sorted((number[a], number[b])) for a, b in graph.edges()))
    groups = villages(graph) if kind == "two_villages" else communities(plain)
    places, group_of = np.zeros((n_agents, 2)), np.zeros(n_agents, int)
    for group, members in enumerate(groups):
        places[members], group_of[members] = fill_disc(plain, members), group
    ties = np.zeros((len(groups), len(groups)))
    np.add.at(ties, tuple(group_of[np.array(plain.edges, int).reshape(-1, 2).T]), 1)
    radii = np.array([np.hypot(*places[members].T).max() + 0.5 for members in groups])
    if kind == "two_villages":
        radii += radii[0] / 5  # room to see the bridges
    return places + pack(radii, ties + ties.T, aspect)[group_of]


def dot_radii(links: np.ndarray, n_agents: int) -> np.ndarray:
    """[agent]: the radius of its dot, in the layout's units. Hubs are larger."""
    degree = np.bincount(links.ravel(), minlength=n_agents)
    return np.clip(0.4 * (degree / max(np.median(degree), 1)) ** 0.25, 0.34, 0.9)


def communities(graph: nx.Graph) -> list[list[int]]:
    """The members of each disc, largest first. Agents without links share the last one."""
    fineness = min(max(len(graph) / 1000, 1), 5)  # regions don't grow with the network
    found = nx.community.louvain_communities(graph, resolution=fineness, threshold=1e-3, seed=0)
    groups = sorted(map(sorted, found), key=lambda members: (-len(members), members[0]))
    kept = [members for members in groups[: MAX_DISCS - 1] if len(members) > 1]
    rest = [agent for members in groups[len(kept) :] for agent in members]
    return [*kept, rest] if rest else kept


def villages(graph: nx.Graph) -> list[list[int]]:
    return [[agent for agent, group in graph.nodes(data="group") if group == one] for one in (0, 1)]


def polar(radius: np.ndarray | float, angle: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def sunflower(count: int) -> np.ndarray:
    """[count, 2]: evenly spaced points in a disc, with room for a hub in the middle."""
    rank = np.arange(count)
    return polar(0.62 * np.sqrt(rank + 3.0) * (rank > 0), GOLDEN_ANGLE * rank)


def fill_disc(graph: nx.Graph, members: list[int]) -> np.ndarray:
    """[member, 2]: the hub in the middle, and each branch that hangs on it in a wedge."""
    inside = nx.empty_graph(members)
    inside.add_edges_from((a, b) for a, b in graph.edges(members) if b in inside)
    hub = max(members, key=graph.degree)
    steps = nx.single_source_shortest_path_length(inside, hub)
    inside.remove_node(hub)
    walk = list(nx.dfs_preorder_nodes(inside))
    spots = sunflower(len(members))
    distance = np.array([steps.get(agent, len(members)) for agent in walk])
    reach = np.hypot(*spots[-1]) * (1 - 0.5 / distance)
    wanted = polar(reach, np.linspace(0, 2 * np.pi, len(walk), endpoint=False))
    place = dict(zip([hub, *walk], [spots[0], *snap(wanted, spots[1:])], strict=True))
    return np.array([place[agent] for agent in members])


def snap(wanted: np.ndarray, spots: np.ndarray, axis: int = 0) -> np.ndarray:
    """Give each wanted point a spot of its own nearby. Large sets are halved first."""
    if len(wanted) <= 200:
        return spots[linear_sum_assignment(cdist(wanted, spots, "sqeuclidean"))[1]]
    halves = (np.array_split(np.argsort(p[:, axis], kind="stable"), 2) for p in (wanted, spots))
    result = np.empty_like(wanted)
    for mine, free in zip(*halves, strict=True):
        result[mine] = snap(wanted[mine], spots[free], 1 - axis)
    return result


def pack(radii: np.ndarray, ties: np.ndarray, aspect: float) -> np.ndarray:
    """[disc, 2]: centres, each in the free place nearest the middle and the discs it is tied to."""
    centres = np.zeros((len(radii), 2))
    for disc in range(1, len(radii)):
        free = free_places(centres[:disc], apart=radii[:disc] + radii[disc] + GAP)
        outward = np.linalg.norm((abs(free) + radii[disc]) / [aspect, 1], 4, axis=1)
        pull = cdist(free, centres[:disc]) @ ties[disc, :disc] / max(ties[disc, :disc].sum(), 1)
        centres[disc] = free[(outward + 0.15 * pull).argmin()]
    return centres


def free_places(centres: np.ndarray, apart: np.ndarray) -> np.ndarray:
    """[place, 2]: places that are just far enough from one centre, and not too near any other."""
    touching = centres[:, None] + apart[:, None, None] * polar(1, ANGLES)
    own, other = np.nonzero(cdist(centres, centres) < apart[:, None] + apart)  # near each other
    across, down = (touching[own] - centres[other, None]).transpose(2, 0, 1)
    pair, angle = np.nonzero(across**2 + down**2 <= (apart[other, None] - 1e-6) ** 2)
    is_free = np.ones(touching.shape[:2], bool)
    is_free[own[pair], angle] = False
    return touching[is_free]
