"""A player's urns, as tables to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from signaling_games.agents.side import Side
from signaling_games.learning_rules import BushMosteller, Rule
from signaling_games.viz.pictures.names import Names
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
    counts_balls = rule.has_balls and rule.learns and not isinstance(rule, BushMosteller)
    return "balls" if counts_balls else "chances"


def has_black_balls(model: Any) -> bool:
    """Whether any of its senders' rules has them."""
    return any(rule.black_balls for rule in model.sender_side.rules)


def contents(side: Side, table: int) -> np.ndarray:
    """[cue, option]: one table's balls, or its chances under a rule that has no balls."""
    return side.table(table)[0] if unit_of(side.rule_of(table)) == "balls" else side.policy(table)


def sender_table(model: Any, sender: int, title: str) -> Part:
    game, side, names = model.game, model.sender_side, Names.of(model.setup)
    cues = names.sender_cues
    tables = model.sender_tables(np.array([sender])).tolist()
    rule = side.rule_of(tables[0])
    weights = [contents(side, t)[: len(seen)] for t, seen in zip(tables, cues, strict=True)]
    options = names.messages + ["black"] * rule.black_balls
    colours = cycled(REGION_COLOURS, game.n_messages) + [BLACK] * rule.black_balls
    urns, unit = [cue for seen in cues for cue in seen], unit_of(rule)
    return urn_table(title, urns, options, np.concatenate(weights), colours=colours, unit=unit)


def receiver_table(model: Any, receiver: int, title: str) -> Part:
    names, side = Names.of(model.setup), model.receiver_side
    weights, unit = contents(side, receiver), unit_of(side.rule_of(receiver))
    colours = cycled(ACT_COLOURS, len(names.acts))
    return urn_table(title, names.receiver_cues, names.acts, weights, colours=colours, unit=unit)
