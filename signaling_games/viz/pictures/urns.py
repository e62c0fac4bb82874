"""A player's urns, as tables to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from signaling_games.learning_rules import BushMosteller, Rule
from signaling_games.viz.pictures.names import (
    letters,
    numbers,
    receiver_cues,
    sender_cues,
)
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.society_figure import REGION_COLOURS

BLACK = "#14171c"
ACT_COLOURS = ("#3d4f6e", "#a9b8cf", "#7a5c48", "#d9c3a5", "#4d7468", "#b5d0c3", "#6f5585")


def cycled(colours: Sequence[str], count: int) -> list[str]:
    return [colours[index % len(colours)] for index in range(count)]


def urn_table(
    title: str, cues: Sequence[str], options: Sequence[str], weights: Any, **details: Any
) -> Part:
    """`weights` is [cue, option]. They are chances, unless `unit` is "balls".

    They keep six digits however small they are: an urn that has all but faded still has its odds.
    """
    rows = [[float(f"{weight:.6g}") for weight in row] for row in np.nan_to_num(weights).tolist()]
    urns = [{"cue": cue, "weights": row} for cue, row in zip(cues, rows, strict=True)]
    colours = cycled(REGION_COLOURS, len(options))
    table = {"title": title, "options": list(options), "colours": colours, "unit": "chances"}
    return table | {"urns": urns, **details}


def unit_of(rule: Rule) -> str:
    """Bush-Mosteller draws as from an urn, but its weights are the chances themselves."""
    return "balls" if rule.has_balls and not isinstance(rule, BushMosteller) else "chances"


def contents(rule: Rule, memory: np.ndarray) -> np.ndarray:
    """[cue, option]: one table's balls, or its chances under a rule that has no balls."""
    return memory[0] if unit_of(rule) == "balls" else rule.policy(memory)


def sender_table(model: Any, sender: int, title: str) -> Part:
    game, rule, cues = model.game, model.rule, sender_cues(model.game)
    memories = model.sender_side.memory[model.sender_tables(np.array([sender]))]
    weights = [contents(rule, m)[: len(seen)] for m, seen in zip(memories, cues, strict=True)]
    options = [letters([message]) for message in range(game.n_messages)]
    options += ["black"] * rule.black_balls
    colours = cycled(REGION_COLOURS, game.n_messages) + [BLACK] * rule.black_balls
    names, unit = [cue for seen in cues for cue in seen], unit_of(rule)
    return urn_table(title, names, options, np.concatenate(weights), colours=colours, unit=unit)


def receiver_table(model: Any, receiver: int, title: str) -> Part:
    game, rule = model.game, model.receiver_rule
    weights = contents(rule, model.receiver_side.memory[receiver])
    colours, acts = cycled(ACT_COLOURS, game.n_acts), numbers(game.n_acts)
    return urn_table(title, receiver_cues(game), acts, weights, colours=colours, unit=unit_of(rule))
