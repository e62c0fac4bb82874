"""How hard a language is to learn: the plays that a newborn needs with a speaker who stays put."""

import math
from dataclasses import replace

import numpy as np

from signaling_games.agents.side import Side
from signaling_games.analysis.codes import Model, spread_pairs
from signaling_games.engine.engines import overridden_by
from signaling_games.model import GrammarModel, LewisModel
from signaling_games.model.plays import PLAYS
from signaling_games.model.seeds import read_seed
from signaling_games.model.settings import GameSettings
from signaling_games.networks.generators import NetworkShape
from signaling_games.overrides import overridden_stage
from signaling_games.parameters import Parameter

TARGET = Parameter(0.9, "The share of a native's success to reach.", float, 0, 1)
NEWCOMERS = Parameter(20, "Newcomers to try.", int, 1, 10**6)
MAX_PLAYS = Parameter(20_000, "Plays after which a newcomer gives up.", int, 0, 10**9)
SPACING = 1.02  # a newcomer is tested after each round at first, and later after 2% more plays


def newcomer_plays(
    model: Model,
    *,
    target: float = TARGET.default,
    newcomers: int = NEWCOMERS.default,
    max_plays: int = MAX_PLAYS.default,
    seed: int = 0,
) -> np.ndarray:
    """[newcomer]: its plays until its expected success is `target` times a native's, or infinity.

    Each newcomer takes the receiver's place in a copy of one of the model's pairs, and learns by
    the model's rule. The sender learns nothing, and the model itself is left as it is.
    """
    target, max_plays = TARGET.read("target", target), MAX_PLAYS.read("max_plays", max_plays)
    plays = np.empty(NEWCOMERS.read("newcomers", newcomers))
    pairs, streams = spread_pairs(model, len(plays)), np.random.SeedSequence(read_seed(seed, None))
    school = lone_pair(model)
    for index, stream in enumerate(streams.spawn(len(plays))):
        school.rng = np.random.Generator(np.random.SFC64(stream))
        plays[index] = tutor(school, urns_of(model, pairs[index % len(pairs)]), target, max_plays)
    return plays


def tutor(school: Model, natives: list[np.ndarray], target: float, max_plays: int) -> float:
    """The plays that one newcomer needs. `natives` has the sender's tables, then the receiver's."""
    places = tables_of(school, 0)
    senders, receivers = places[: len(places) // 2], places[len(places) // 2 :]
    for (side, rows), memory in zip(places, natives, strict=True):
        side.memory[rows] = memory
    goal = target * school.measures()["expected_success"] - 1e-12
    for side, rows in receivers:
        side.memory[rows] = side.blank
    school.score[:] = 0
    while school.measures()["expected_success"] < goal:
        if school.score[PLAYS] >= max_plays:
            return math.inf
        next_test = min(school.score[PLAYS] * SPACING + 1e-9, max_plays)
        while school.score[PLAYS] < next_test:
            school.play(1)
            for (side, rows), memory in zip(senders, natives, strict=False):
                side.memory[rows] = memory
    return school.score.item(PLAYS)


def lone_pair(model: Model) -> Model:
    """A model of one sender and one receiver, with this model's game and rules."""
    own = overridden_by(model) or overridden_stage(model)
    if model.stages != model.built_in_class().stages:
        own = "the model has stages of its own"
    if own:
        raise ValueError(f"newcomers learn in a copy with the built-in stages, but {own}")
    if len(model.sender_side.rules) > 1:
        raise ValueError("newcomers learn by the model's rule, but its agents' rules differ")
    if isinstance(model, GrammarModel):
        kept = GrammarModel.Settings.declared().keys() - NetworkShape.declared().keys()
    else:
        kept = set(GameSettings.declared())
    dropped = model.Settings.declared().keys() - kept
    values = replace(model.setup, second=None).values()
    keywords = {name: value for name, value in values.items() if name not in dropped}
    if isinstance(model, GrammarModel):  # the same seed holds out the same meanings
        return GrammarModel(**keywords, seed=model.seed)
    sizes = {"n_states": model.game.n_states, "n_messages": model.game.n_messages}
    return LewisModel(**keywords | sizes, seed=model.seed)


def urns_of(model: Model, pair: int) -> list[np.ndarray]:
    return [side.memory[rows] for side, rows in tables_of(model, pair)]


def tables_of(model: Model, pair: int) -> list[tuple[Side, np.ndarray]]:
    """The sides and rows of the tables that one pair chooses from: the sender's first."""
    if isinstance(model, GrammarModel):
        agents, urns = model.pairs[pair].repeat(2), [1, model.settings.order_urns] * 2
        rows = [agent * count + np.arange(count) for agent, count in zip(agents, urns, strict=True)]
        return list(zip(model.tables, rows, strict=True))
    senders, receivers, _ = model.possible_plays()
    sender = model.sender_side, model.sender_tables(senders[pair])
    return [sender, (model.receiver_side, receivers[pair : pair + 1])]
