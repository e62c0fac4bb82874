"""What the page calls states, messages and acts, and their urns as tables for the browser.

States and acts are numbered from 1, and messages are letters: message 0 is A.
"""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np

from signaling_games.games.game import Game
from signaling_games.learning_rules import Rule
from signaling_games.viz.page.run import Part
from signaling_games.viz.society_figure import REGION_COLOURS

BLACK = "#14171c"
ACT_COLOURS = ("#3d4f6e", "#a9b8cf", "#7a5c48", "#d9c3a5", "#4d7468", "#b5d0c3", "#6f5585")


def cycled(colours: Sequence[str], count: int) -> list[str]:
    return [colours[index % len(colours)] for index in range(count)]


def numbers(count: int) -> list[str]:
    return [str(index + 1) for index in range(count)]


def letters(messages: Iterable[int]) -> str:
    return "".join(ascii_uppercase[message] for message in messages)


def signal_names(game: Game) -> list[str]:
    return [letters(signal) for signal in game.signals.tolist()]


def sender_cues(game: Game) -> list[list[str]]:
    """[slot, what it sees]: the name of that urn, which lists the states that it serves."""
    return [
        [
            (f"slot {slot + 1}: " if game.n_slots > 1 else "")
            + "/".join(str(state + 1) for state in np.flatnonzero(seen == view))
            for view in range(seen.max() + 1)
        ]
        for slot, seen in enumerate(game.seen)
    ]


def receiver_cues(game: Game) -> list[str]:
    """[cue]: the signal heard, with the context if there are several."""
    heard = [letters(signal) for signal in game.signals[np.unique(game.sounds_like)].tolist()]
    contexts = numbers(game.context.max() + 1)
    return [f"{s} in {c}" for c in contexts for s in heard] if len(contexts) > 1 else heard


def urn_table(
    title: str, cues: Sequence[str], options: Sequence[str], weights: Any, **details: Any
) -> Part:
    """`weights` is [cue, option]. They are chances, unless `unit` is "balls"."""
    rows = np.round(weights, 4).tolist()
    urns = [{"cue": cue, "weights": row} for cue, row in zip(cues, rows, strict=True)]
    colours = cycled(REGION_COLOURS, len(options))
    table = {"title": title, "options": list(options), "colours": colours, "unit": "chances"}
    return table | {"urns": urns, **details}


def contents(rule: Rule, memory: np.ndarray) -> np.ndarray:
    """[cue, option]: one table's balls, or its chances under a rule that has no balls."""
    return memory[0] if rule.has_balls else rule.policy(memory)


def sender_table(model: Any, sender: int, title: str) -> Part:
    game, rule, cues = model.game, model.rule, sender_cues(model.game)
    memories = model.sender_side.memory[model.sender_tables(np.array([sender]))]
    weights = [contents(rule, m)[: len(seen)] for m, seen in zip(memories, cues, strict=True)]
    options = [*ascii_uppercase[: game.n_messages], *["black"] * rule.black_balls]
    colours = cycled(REGION_COLOURS, game.n_messages) + [BLACK] * rule.black_balls
    names, unit = [cue for seen in cues for cue in seen], "balls" if rule.has_balls else "chances"
    return urn_table(title, names, options, np.concatenate(weights), colours=colours, unit=unit)


def receiver_table(model: Any, receiver: int, title: str) -> Part:
    game, rule = model.game, model.receiver_rule
    weights = contents(rule, model.receiver_side.memory[receiver])
    colours, unit = cycled(ACT_COLOURS, game.n_acts), "balls" if rule.has_balls else "chances"
    acts = numbers(game.n_acts)
    return urn_table(title, receiver_cues(game), acts, weights, colours=colours, unit=unit)
