"""The map of a class after each round: where the seats are, and the colour of each convention."""

import math
from collections import Counter
from itertools import cycle

import numpy as np

from signaling_games.classroom.conventions import snapshots
from signaling_games.classroom.record import Record
from signaling_games.classroom.seating import graph_of
from signaling_games.model.regions import NONE
from signaling_games.viz.layout import sunflower
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.society_figure import REGION_COLOURS

ASPECT = 1.6  # the width of the map over its height
LARGEST_OVAL = 50  # seats. On a longer one, their numbers could not be read


def class_map(record: Record) -> Part:
    """In a frame, `speaks` gives each seat a place in `lexicons`, or -1."""
    network, graph = record.plan.network, graph_of(record.plan.network, len(record.seats))
    places = places_of(network, len(graph), graph.graph.get("rows", 1))
    history = list(snapshots(record))
    spoken = [[tuple(row) for row in snapshot.spoken.tolist()] for snapshot in history]
    # The last round's lexicons come first, so that they get the most distinct colours.
    ranked = [lexicon for seats in spoken[::-1] for lexicon, _ in Counter(seats).most_common()]
    lexicons = [lexicon for lexicon in dict.fromkeys(ranked) if NONE not in lexicon]
    place_of = {lexicon: place for place, lexicon in enumerate(lexicons)}
    links = [] if network == "everyone" else list(graph.edges)
    return {
        "places": places.round(2).tolist(),
        "links": [(a, b) for a, b in links if math.dist(places[a], places[b]) < 1.5],
        "wraps": network == "lattice",
        "partial": record.plan.n_messages < record.plan.n_states,
        "lexicons": list(zip(lexicons, cycle(REGION_COLOURS))),
        "frames": [
            {
                "players": played.players,
                "speaks": [place_of.get(lexicon, NONE) for lexicon in seats],
                "regions": snapshot.regions.tolist(),
            }
            for played, seats, snapshot in zip(record.rounds, spoken, history, strict=True)
        ],
    }


def places_of(network: str, n_seats: int, rows: int) -> np.ndarray:
    """[seat, 2]: neighbours are about 1 apart, but for those across the edges of a lattice."""
    seats = np.arange(n_seats)
    if network == "lattice":
        return np.column_stack(np.divmod(seats, n_seats // rows)[::-1]).astype(float)
    if network == "pairs":
        row, column = np.divmod(seats // 2, math.ceil(math.sqrt(n_seats * ASPECT / 4.4)))
        return np.column_stack([2.6 * column + seats % 2, 1.2 * row])
    if network == "everyone":
        return sunflower(n_seats) * [ASPECT, 1]
    path = oval() if n_seats <= LARGEST_OVAL else winding_loop(n_seats)
    along = np.append(0, np.cumsum(np.hypot(*np.diff(path, axis=0).T)))
    places = [np.interp(seats * along[-1] / n_seats, along, axis) for axis in path.T]
    return np.column_stack(places) * 1.1 * n_seats / along[-1]


def oval() -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, 200)
    return np.column_stack([ASPECT * np.sin(angles), -np.cos(angles)])


def winding_loop(n_seats: int) -> np.ndarray:
    """The corners of a path about this long, which goes to and fro in rows and up the left side."""
    gap = 1.4
    n_rows = 2 * round(math.sqrt(n_seats / ASPECT / gap) / 2)
    width, corners = n_seats / n_rows - gap, []
    for row in range(n_rows):
        ends = [0 if row in (0, n_rows - 1) else gap, width]
        corners += [(x, gap * row) for x in (ends[::-1] if row % 2 else ends)]
    return np.array([*corners, corners[0]])
