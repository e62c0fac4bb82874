"""A signaling game as a game of two players, each with its pure strategies.

A sender's pure strategy is a message for each view that it has of the state. In the plain game a
view is a state. A receiver's is an act for each cue, which in the plain game is a message.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from signaling_games.games.expectations import Expectations
from signaling_games.games.game import Game
from signaling_games.model.game_model import GameModel
from signaling_games.parameters import Parameter

Run = GameModel | Expectations  # a model, or what `evaluate` returns


def expectations_of(run: Run) -> Expectations:
    if isinstance(run, GameModel):
        return run.expectations()
    if not isinstance(run, Expectations):
        raise ValueError(
            "expected a LewisModel, a NetworkModel or evaluate(game, sender, receiver),"
            f" not {type(run).__name__}"
        )
    return run


def read_index(name: str, index: int, count: int) -> int:
    """The checked number of one of `count` senders, receivers or cues."""
    return Parameter(0, "", int, 0, count - 1).read(name, index)


def views_of(game: Game) -> np.ndarray:
    """[state]: what the sender sees of it. Refuses what is not a game of two players."""
    if not isinstance(game, Game):
        raise ValueError(f"expected make_game(...) or model.game, not {type(game).__name__}")
    if game.n_slots > 1:
        raise ValueError(
            "this analysis is for two players, and a game with n_slots above 1 may have a sender"
            " for each slot; for a lone sender, make each signal a message of a one-slot game"
        )
    return game.seen[0]


def urns_of(game: Game, sent: np.ndarray) -> np.ndarray:
    """A sender's chances [state, message] as [view, message]."""
    views = views_of(game)
    urns = sent[np.unique(views, return_index=True)[1]]
    if not np.allclose(urns[views], sent):
        raise ValueError("sender must have equal rows for states that it can't tell apart")
    return urns


def all_strategies(n_urns: int, n_options: int) -> np.ndarray:
    """[strategy, urn]: every way to pick one option in each urn, the last urn changing fastest."""
    return np.arange(n_options**n_urns)[:, None] // n_options ** np.arange(n_urns)[::-1] % n_options


def as_policy(strategy: ArrayLike, n_options: int) -> np.ndarray:
    """Pure strategies [..., urn] as chances [..., urn, option]."""
    return 1.0 * (np.asarray(strategy)[..., None] == np.arange(n_options))


def cue_chances(game: Game, sent: np.ndarray) -> np.ndarray:
    """Senders' chances [..., state, message] as the chance of each [..., state, cue] in a play."""
    return game.prior[:, None] * game.by_cue(game.through_channel(sent))


@dataclass(frozen=True, eq=False)
class StrategyPayoffs:
    """What pure strategies earn against each other.

    A role's table [sender, receiver] would be large, so it is kept as the product of two thin
    ones: `chances @ paid.T`. Their last column carries the cost.
    """

    chances: np.ndarray  # [sender, state and cue]
    to_sender: np.ndarray  # [receiver, state and cue]
    to_receiver: np.ndarray

    @classmethod
    def of(cls, game: Game, sent: np.ndarray, receivers: np.ndarray) -> "StrategyPayoffs":
        """From `sent[sender, state, message]`, as chances, and `receivers[receiver, cue]`."""

        def paid(payoff: np.ndarray, share_of_cost: float) -> np.ndarray:
            by_cue = payoff[:, receivers].swapaxes(0, 1).reshape(len(receivers), -1)
            return np.column_stack([by_cue, np.full(len(receivers), share_of_cost)])

        cost = (sent * game.cost).sum(axis=2) @ game.prior
        chances = np.column_stack([cue_chances(game, sent).reshape(len(sent), -1), -cost])
        to_sender = paid(game.sender_payoff, 1.0)
        return cls(
            chances, to_sender, paid(game.receiver_payoff, 0) if game.conflict else to_sender
        )

    def against(self, senders: np.ndarray, receivers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """[..., sender] and [..., receiver]: what each earns against these shares of the others."""
        as_sender = receivers @ self.to_sender @ self.chances.T
        return as_sender, senders @ self.chances @ self.to_receiver.T

    @cached_property
    def in_pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """[role][sender, receiver]: the whole tables."""
        return self.chances @ self.to_sender.T, self.chances @ self.to_receiver.T
