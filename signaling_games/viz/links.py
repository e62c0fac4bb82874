"""Which of a society's links are drawn in a way of their own."""

from typing import Any

import numpy as np

from signaling_games.networks.generators import LATTICES

MAX_ARROWS = 1000  # more could not be told apart
MAX_TIES, WEAKEST_TIE = 5000, 0.05


def wraps(graph: Any, places: np.ndarray, links: np.ndarray) -> np.ndarray:
    """[link]: whether it joins opposite edges of a lattice. Drawn, it would cross a whole row."""
    reach = abs(places[links[:, 0]] - places[links[:, 1]])
    at_both_ends = reach == np.ptp(places, axis=0)
    across = at_both_ends.any(axis=1) & (at_both_ends | (reach <= 1)).all(axis=1)
    return across & (graph.graph.get("kind") in LATTICES)


def one_way_links(model: Any) -> np.ndarray:
    """[link, 2]: the sender and the receiver of each directed link that has no way back."""
    graph, found = model.graph, []
    if graph.is_directed():
        place = {node: agent for agent, node in enumerate(graph)}
        found = [(place[a], place[b]) for a, b in graph.edges if not graph.has_edge(b, a)]
    return np.array(found if len(found) <= MAX_ARROWS else [], int).reshape(-1, 2)


def ties(model: Any, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Under weighted or learned partners, the likeliest visits: [tie, 2] agents, and chances."""
    if getattr(model, "partners", "all") not in ("weighted", "learned"):
        return np.zeros((0, 2), int), np.zeros(0)
    senders, hosts, chances = model.possible_plays()
    likeliest = np.argsort(-chances, kind="stable")[:MAX_TIES]
    likeliest = likeliest[chances[likeliest] >= WEAKEST_TIE]
    ends = np.column_stack([senders[likeliest, 0], hosts[likeliest]])
    shown = ~wraps(model.graph, places, ends)
    return ends[shown], chances[likeliest][shown]
