"""The class's networks, on which each seat sends once and receives once in a round."""

import itertools
import math

import networkx as nx
import numpy as np

from signaling_games.networks.generators import torus


def seats_for(network: str, wanted: int) -> int:
    """The fewest seats, `wanted` or more, that make up this network."""
    if network == "pairs":
        return max(2, wanted + wanted % 2)
    if network == "lattice":
        return next(n for n in itertools.count(max(9, wanted)) if is_nearly_square(n))
    return max(3 if network == "ring" else 2, wanted)


def is_nearly_square(n_seats: int) -> bool:
    """Whether they fill 3 or more rows, each at most twice as long as there are rows."""
    choices = range(3, math.isqrt(n_seats) + 1)
    return any(n_seats % rows == 0 and n_seats // rows <= 2 * rows for rows in choices)


def graph_of(network: str, n_seats: int) -> nx.Graph:
    if network == "pairs":
        return nx.Graph((seat, seat + 1) for seat in range(0, n_seats, 2))
    if network == "lattice":
        return torus(n_seats)
    return nx.cycle_graph(n_seats) if network == "ring" else nx.complete_graph(n_seats)


def draw_receivers(network: str, graph: nx.Graph, rng: np.random.Generator) -> np.ndarray:
    """[seat]: the neighbour that it sends to in one round. Each is as likely as any other.

    If each seat drew for itself, some would get several messages and some none. So on a ring or
    a lattice all send in one direction, and with everyone they send round a shuffled circle.
    """
    seats = np.arange(len(graph))
    if network == "pairs":
        return seats.reshape(-1, 2)[:, ::-1].ravel()
    if network == "everyone":
        circle = rng.permutation(seats)
        return np.roll(circle, 1)[np.argsort(circle)]
    grid = seats.reshape(graph.graph["rows"], -1) if network == "lattice" else seats
    return np.roll(grid, rng.choice([-1, 1]), axis=int(rng.integers(grid.ndim))).ravel()
