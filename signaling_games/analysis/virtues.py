"""The virtues of a language, from the list in Bochman's post. Each is exact for one `Code`."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist
from scipy.special import entr, rel_entr
from scipy.stats import spearmanr

from signaling_games.analysis.codes import Code, Model, codes_of
from signaling_games.games.setup import channel_from

NO_BITS = 1e-9  # less entropy than this is rounding
CAPACITY_ERROR, CAPACITY_STEPS = 1e-6, 10_000


def virtues(
    language: Model | Code, *, noise: Any = 0.1, features: Any = None, pairs: int = 20
) -> dict[str, float]:
    """Every virtue below, for a code or as a mean over up to `pairs` of a model's pairs.

    `noise` goes to `robustness`, and `features` to `Code.with_features`. A virtue is NaN where
    it is defined for none of the pairs.
    """
    codes = [language] if isinstance(language, Code) else codes_of(language, pairs)
    if features is not None:
        codes = [code.with_features(features) for code in codes]
    measures: dict[str, Callable[[Code], float]] = {
        "accuracy": accuracy,
        "capacity": capacity,
        "lexicon": lexicon_size,
        "signal_length": lambda code: code.game.n_slots,
        "signal_cost": signal_cost,
        "robustness": partial(robustness, noise=noise),
        "redundancy": redundancy,
        "topographic_similarity": topographic_similarity,
        "positional_disentanglement": positional_disentanglement,
    }
    return {name: mean_if_any(list(map(measure, codes))) for name, measure in measures.items()}


def accuracy(code: Code) -> float:
    """The chance that a state is understood."""
    return code.expected.success


def capacity(code: Code) -> float:
    """The most bits that the act could carry about the state, over all the states' frequencies.

    This is Shannon's capacity, by the iteration of Blahut and Arimoto.
    """
    acts = code.game.by_cue(code.expected.heard[0]) @ code.acts
    channel = np.column_stack([acts, np.maximum(1 - acts.sum(axis=1), 0)])
    prior = np.full(len(channel), 1 / len(channel))
    for _ in range(CAPACITY_STEPS):
        gain = rel_entr(channel, np.maximum(prior @ channel, 1e-300)).sum(axis=1)
        nats = prior @ gain  # the capacity is between this and the largest gain
        if gain.max() - nats < CAPACITY_ERROR:
            break
        prior *= np.exp(gain - gain.max())
        prior /= prior.sum()
    return max(float(nats), 0) / math.log(2)


def lexicon_size(code: Code) -> int:
    """The number of different messages in use, in whatever slot."""
    return len(np.unique(code.game.signals[code.expected.in_use[0].any(axis=0)]))


def signal_cost(code: Code) -> float:
    """The mean cost of a signal."""
    return code.expected.mean_cost


def robustness(code: Code, noise: Any = 0.1) -> float:
    """The share of its accuracy in a clear channel that the code keeps under this noise.

    `noise` is as the models' parameter, and it stands in place of the game's own.
    """
    clear, noisy = (
        accuracy(replace(code, game=replace(code.game, channel=channel)))
        for channel in map(partial(channel_from, n_messages=code.game.n_messages), (0, noise))
    )
    return noisy / clear if clear else math.nan


def redundancy(code: Code) -> float:
    """The share of the slots' bits that other slots repeat: 1 - H(signal) / sum of H(slot)."""
    prior = code.game.prior
    apart = sum(bits(prior @ slot) for slot in slots_of(code))
    return max(1 - bits(prior @ code.sent) / apart, 0.0) if apart > NO_BITS else 0.0


def topographic_similarity(code: Code) -> float:
    """Whether like states get like signals: the rank correlation, over pairs of states, of the
    number of features in which they differ and of slots in which their likeliest signals do.

    It is NaN if either number never varies.
    """
    occurs = code.game.prior > 0
    signals = code.game.signals[code.sent.argmax(axis=1)]
    distances = [pdist(rows[occurs], "hamming") for rows in (code.features.T, signals)]
    if any(len(np.unique(values)) < 2 for values in distances):
        return math.nan
    return float(spearmanr(*distances).statistic)


def positional_disentanglement(code: Code) -> float:
    """Whether each slot is about one feature: the lead, in information, of the feature that a
    slot tells most about over the next, as a share of the slot's entropy.

    It is the mean over the slots that vary, and NaN if none does or if states have one feature.
    """
    leads = []
    for slot in slots_of(code) if len(code.features) > 1 else ():
        joint = code.game.prior[:, None] * slot
        entropy = bits(joint.sum(axis=0))
        if entropy > NO_BITS:
            groups = (feature == np.unique(feature)[:, None] for feature in code.features)
            *_, second, first = sorted(information(group @ joint) for group in groups)
            leads.append((first - second) / entropy)
    return mean_if_any(leads)


def slots_of(code: Code) -> list[np.ndarray]:
    """For each slot, the chance of each message in it: [state, message]."""
    game = code.game
    shapes = [(game.n_states, game.n_messages**s, game.n_messages, -1) for s in range(game.n_slots)]
    return [code.sent.reshape(shape).sum(axis=(1, 3)) for shape in shapes]


def bits(chances: np.ndarray) -> float:
    return float(entr(chances).sum()) / math.log(2)


def information(joint: np.ndarray) -> float:
    return bits(joint.sum(axis=0)) + bits(joint.sum(axis=1)) - bits(joint)


def mean_if_any(values: list[float]) -> float:
    known = [value for value in values if not math.isnan(value)]
    return sum(known) / len(known) if known else math.nan
