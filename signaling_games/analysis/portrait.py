"""The phase portrait of a game with 2 states, 2 messages and 2 acts.

x is the share of senders who send message i in state i, where the rest do the opposite, and y is
the share of receivers who answer message i with act i. The signaling systems are (0, 0) and (1, 1).
`shares_path` gives the paths for a portrait of one population, in any game.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from signaling_games.analysis.replicator import Replicator
from signaling_games.analysis.strategies import Run, expectations_of, views_of
from signaling_games.games.game import Game
from signaling_games.parameters import Parameter, read_numbers

GRID = Parameter(15, "Points along each side.", int, 2, 500)
SAME, OPPOSITE = 1, 2  # among the strategies 00, 01, 10 and 11


class Field(NamedTuple):
    """The direction of the replicator dynamics on a grid. Each array is [row of y, column of x]."""

    x: np.ndarray
    y: np.ndarray
    dx: np.ndarray
    dy: np.ndarray


def has_portrait(game: Game) -> bool:
    """Whether each player has two urns of two options, and the arrows tell where play goes.

    They leave out the strategies that pool. Under conflict those decide the game, unless it treats
    its two states and messages alike.
    """
    sizes = game.n_states, game.n_messages, game.n_acts, len(game.cue_labels)
    if sizes != (2, 2, 2, 2) or game.seen.tolist() != [[0, 1]]:
        return False
    tables = game.sender_payoff, game.receiver_payoff
    is_symmetric = all(np.array_equal(table, table[::-1, ::-1]) for table in tables)
    return not game.conflict or (is_symmetric and game.equal_states and not game.costly)


def require_portrait(game: Game) -> None:
    views_of(game)
    if not has_portrait(game):
        raise ValueError(
            "a phase portrait needs 2 states, both seen, with 2 messages, 2 acts and no contexts;"
            " and under conflict, a game that treats its states alike and has no costs"
        )


def shares_at(position: np.ndarray) -> np.ndarray:
    """Positions [..., 2] as the shares [..., population, strategy]."""
    shares = np.zeros((*position.shape, 4))
    shares[..., SAME], shares[..., OPPOSITE] = position, 1 - position
    return shares


def phase_field(game: Game, points: int = 15) -> Field:
    """The two-population continuous dynamics among the one-to-one strategies, on a grid."""
    require_portrait(game)
    side = np.linspace(0, 1, GRID.read("points", points))
    x, y = np.meshgrid(side, side)
    shares = shares_at(np.stack([x, y], axis=-1))
    velocity = Replicator(game).velocity(shares.reshape(*x.shape, 8)).reshape(shares.shape)
    return Field(x, y, velocity[..., 0, SAME], velocity[..., 1, SAME])


def phase_path(game: Game, start: ArrayLike, duration: int = 100, points: int = 501) -> np.ndarray:
    """The positions [point, 2] that those dynamics pass through from the position `start`."""
    require_portrait(game)
    position = read_numbers("start", start)
    if position.shape != (2,) or position.min() < 0 or position.max() > 1:
        raise ValueError("start must be a position (x, y), each from 0 to 1")
    path = Replicator(game).path(shares_at(position).ravel(), duration, points)
    return path.shares.reshape(-1, 2, 4)[..., SAME]


def shares_path(
    dynamics: Replicator,
    types: Sequence[tuple[int, int]],
    start: ArrayLike,
    duration: int = 100,
    points: int = 501,
) -> np.ndarray:
    """The shares [point, type] in one population that has only these types, from `start[type]`.

    A type is a place in `dynamics.senders` and a place in `dynamics.receivers`.
    """
    if dynamics.populations != 1 or dynamics.mutation:
        raise ValueError("a path among some types needs populations=1, and no mutation")
    shape = len(dynamics.senders), len(dynamics.receivers)
    numbers = [np.ravel_multi_index(pair, shape) for pair in types]
    first = read_numbers("start", start)
    if first.shape != (len(types),) or len(set(numbers)) < len(types):
        raise ValueError("the types must differ, and start must have a share for each")
    shares = np.zeros(shape[0] * shape[1])
    shares[numbers] = first
    return dynamics.path(shares, duration, points).shares[:, numbers]


def phase_coordinate(policy: np.ndarray) -> np.ndarray:
    """Senders' x or receivers' y: chances [..., 2, 2] -> [...]. Pooling lies at 0.5."""
    return (policy[..., 0, 0] + policy[..., 1, 1]) / 2


def phase_position(run: Run) -> tuple[float, float]:
    """Where a model's mean sender and mean receiver stand in the portrait."""
    now = expectations_of(run)
    require_portrait(now.game)
    return float(phase_coordinate(now.sent).mean()), float(phase_coordinate(now.acts).mean())
