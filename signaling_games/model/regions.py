"""Conventions, and the regions of a network that share one."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from signaling_games.games.expectations import MARGIN
from signaling_games.games.gains import fitting_acts
from signaling_games.games.game import Game
from signaling_games.networks.region import Region

NONE = -1  # in place of a message, a convention or a region


def favourite(chances: np.ndarray) -> np.ndarray:
    """[..., option] -> [...]: the strictly most likely option, or NONE on a tie."""
    chances = np.moveaxis(chances, -1, 0).copy()  # a maximum is quicker over the first axis
    top = chances > chances.max(axis=0) - MARGIN
    return np.where(top.sum(axis=0) == 1, top.argmax(axis=0), NONE)


def find_conventions(game: Game, slots: np.ndarray, acts: np.ndarray) -> np.ndarray:
    """[agent, state]: each learner's signal for each state, and a row of NONE for the others.

    A learner has a favourite signal for each state, and would itself understand each of them.
    `slots` is [agent, slot, state, message] and `acts` is [agent, cue, act].
    """
    messages, states = favourite(slots).swapaxes(1, 2), np.arange(game.n_states)
    signals = game.signal_of(np.maximum(messages, 0))
    cues = game.cue[states, signals]
    act = np.take_along_axis(favourite(acts), cues, axis=1)
    fits = fitting_acts(game, cues)[np.arange(len(act))[:, None], states, act]
    understood = (messages != NONE).all(axis=2) & (act != NONE) & fits
    return np.where(understood.all(axis=1, keepdims=True), game.sounds_like[signals], NONE)


def label_regions(conventions: np.ndarray, links: np.ndarray) -> np.ndarray:
    """[agent]: its region, numbered from the largest, or NONE. `links` is [link, 2]."""
    n_agents, learner = len(conventions), conventions[:, 0] != NONE
    columns = conventions.T.copy()
    agree = (columns.take(links[:, 0], axis=1) == columns.take(links[:, 1], axis=1)).all(axis=0)
    start, end = links[agree].astype(np.int32).T
    first = np.searchsorted(np.sort(start), np.arange(n_agents + 1)).astype(np.int32)
    rows = np.ones(len(end)), end[np.argsort(start, kind="stable")], first
    inside = csr_array(rows, (n_agents, n_agents))  # by rows, which saves scipy a conversion
    count, part = connected_components(inside, directed=False)
    sizes = np.bincount(part[learner], minlength=count)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(learner, rank[part], NONE)


def list_regions(
    nodes: Sequence[Hashable], conventions: np.ndarray, labels: np.ndarray
) -> list[Region]:
    """The regions that `label_regions` found, largest first."""
    members: list[list[int]] = [[] for _ in range(labels.max() + 1)]
    for agent in np.flatnonzero(labels != NONE).tolist():
        members[labels[agent]].append(agent)
    return [
        Region(frozenset(nodes[agent] for agent in agents), tuple(conventions[agents[0]].tolist()))
        for agents in members
    ]


def region_measures(
    conventions: np.ndarray, links: np.ndarray, policies: Sequence[np.ndarray]
) -> dict[str, float]:
    """The counts of learners and regions. They are NaN if some of the policies are not known."""
    labels = label_regions(conventions, links)
    learners = np.flatnonzero(labels != NONE)
    sample = learners[np.unique(labels[learners], return_index=True)[1]]  # one of each region
    counts: dict[str, float] = {
        "learners": len(learners),
        "conventions": len(set(map(tuple, conventions[sample].tolist()))),
        "regions": len(sample),
        "largest_region": int((labels == 0).sum()),
    }
    is_known = not any(np.isnan(policy.sum()) for policy in policies)
    return counts if is_known else dict.fromkeys(counts, np.nan)
