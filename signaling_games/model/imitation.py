"""Imitation: after each round, all agents at once may copy a neighbour who does better."""

from typing import Any

import numpy as np
from numpy.random import Generator

from signaling_games.games.expectations import MARGIN
from signaling_games.model.rounds import between_rounds, only_with

WAYS = ("best", "proportional")


@between_rounds
@only_with("imitation", *WAYS)
def imitate(model: Any) -> None:
    """Copy the best neighbour, or a random one with a chance that grows with its lead."""
    scores = exact_scores(model)
    both_ways = np.concatenate([model.links, model.links[:, ::-1]])
    agents, neighbours = both_ways[np.argsort(both_ways[:, 0], kind="stable")].T
    lead = scores[neighbours] - scores[agents]

    if model.imitation == "best":
        greatest = np.zeros(model.n_agents)
        np.fmax.at(greatest, agents, lead)
        best = np.flatnonzero((lead > MARGIN) & (lead >= greatest[agents] - MARGIN))
        copied = best[one_for_each(agents[best], model.rng)]
    else:
        seen = one_for_each(agents, model.rng)
        needed = model.rng.random(len(seen)) * np.ptp(model.game.reward_range)
        copied = seen[lead[seen] > np.maximum(needed, MARGIN)]
    model.copy_tables(agents[copied], neighbours[copied])


def one_for_each(agents: np.ndarray, rng: Generator) -> np.ndarray:
    """For each agent in a sorted array, one of its places there, at random."""
    _, first, count = np.unique(agents, return_index=True, return_counts=True)
    return first + rng.integers(count)


def exact_scores(model: Any) -> np.ndarray:
    scores = model.local_payoff()
    if np.isnan(scores[model.possible_plays().receivers]).any():
        raise ValueError(
            "imitation goes by exact payoffs, which are not known if an agent chooses in its own"
            " way without giving its chances, or if the stages from nature to pay are changed"
        )
    return scores
