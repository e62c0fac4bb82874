"""One sender's and one receiver's urns, recorded while a model plays."""

import math
from typing import NamedTuple

import numpy as np

from signaling_games.limits import refuse_oversize
from signaling_games.model.base import ROUNDS_TO_PLAY
from signaling_games.model.game_model import GameModel
from signaling_games.parameters import Parameter

POINTS = Parameter(501, "Rounds at which the urns are kept.", int, 2, 10**6)


class UrnHistory(NamedTuple):
    """The weights, or an index rule's indices, through time."""

    round: np.ndarray  # [point]
    sender: np.ndarray  # [point, state, message], and then any black balls
    receiver: np.ndarray  # [point, cue, act]
    n_messages: int
    with_balls: tuple[str, ...]  # the roles whose numbers are weights, and not indices


def record_urns(model: GameModel, rounds: int, points: int = 501) -> UrnHistory:
    """Play `rounds` more rounds, and keep the first sender's and receiver's urns at even steps."""
    rounds, points = ROUNDS_TO_PLAY.read("rounds", rounds), POINTS.read("points", points)
    stops = model.round + np.unique(np.linspace(0, rounds, points).round().astype(int))
    sides = {"sender": model.sender_side, "receiver": model.receiver_side}
    rules = {role: side.rule_of(0) for role, side in sides.items()}
    shapes = [side.table(0).shape[1:] for side in sides.values()]
    refuse_oversize(len(stops) * sum(map(math.prod, shapes)), "points")
    sender, receiver = (np.empty((len(stops), *shape)) for shape in shapes)
    for point, stop in enumerate(stops):
        model.play(stop - model.round)
        if any(type(side.rule_of(0)) is not type(rules[role]) for role, side in sides.items()):
            raise ValueError(f"the first agent has changed its rule by round {model.round:,}")
        sender[point], receiver[point] = (side.table(0)[0] for side in sides.values())
    with_balls = tuple(role for role, rule in rules.items() if rule.has_balls)
    return UrnHistory(stops, sender, receiver, model.game.n_messages, with_balls)
