"""The rewards that a game can give each role, and their rescaling for a rule that needs it."""

from typing import Any

import numpy as np

SENDER, RECEIVER = 0, 1
ROLES = "sender", "receiver"


def some_rewards(payoff: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """Of `payoff[state, act] - cost[state, signal]`: the lowest value, the highest, and at least
    one between them if there is any. All of them could be a thousand million."""
    return np.unique(landmarks(payoff)[:, :, None] - landmarks(cost)[:, None, :])


def landmarks(table: np.ndarray) -> np.ndarray:
    """[row, 3]: each row's lowest value, the next higher one, and its highest."""
    lowest, highest = table.min(axis=1, keepdims=True), table.max(axis=1, keepdims=True)
    next_higher = np.where(table > lowest, table, highest).min(axis=1, keepdims=True)
    return np.hstack([lowest, next_higher, highest])


def rescaled(game: Any, role: int, reward: float) -> float:
    """A reward on the scale on which the role's lowest is 0 and its highest 1."""
    lowest, highest = game.reward_range[role, 0], game.reward_range[role, 1]
    if reward >= highest:
        return 1.0
    if reward <= lowest:
        return 0.0
    return (reward - lowest) / (highest - lowest)
