"""One sender's and one receiver's urns, recorded while a model plays."""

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
    urns = model.sender_side.memory[0, 0], model.receiver_side.memory[0, 0]  # views, which change
    refuse_oversize(len(stops) * (urns[0].size + urns[1].size), "points")
    sender, receiver = (np.empty((len(stops), *table.shape)) for table in urns)
    for point, stop in enumerate(stops):
        model.play(stop - model.round)
        sender[point], receiver[point] = urns
    rules = {"sender": model.rule, "receiver": model.receiver_rule}
    with_balls = tuple(role for role, rule in rules.items() if rule.has_balls)
    return UrnHistory(stops, sender, receiver, model.game.n_messages, with_balls)
