"""A sender and a receiver: their urns, and the paths from state to message to act."""

from typing import Any

import numpy as np

from signaling_games.viz.pictures.facts import game_facts, has_odds, percent, span
from signaling_games.viz.pictures.names import Names
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.pictures.urns import ACT_COLOURS, cycled, receiver_table, sender_table
from signaling_games.viz.society_figure import REGION_COLOURS

STATE_COLOUR = "#e9e6dd"


def pair_scene(model: Any) -> Part:
    """The three columns of the paths, and what sets the game apart from the plain one."""
    game, names = model.game, Names.of(model.setup)
    odds = [percent(chance) for chance in game.prior] if has_odds(game) else []
    cues = names.receiver_cues
    costs = [f"cost {span(by_state, '-')}" if by_state.any() else "" for by_state in game.cost.T]
    columns = [
        ("State", names.states, [STATE_COLOUR], odds),
        ("Message", cues, REGION_COLOURS, costs if cues == names.messages else []),
        ("Act", names.acts, ACT_COLOURS, []),
    ]
    return {
        "drawing": "pair",
        "facts": game_facts(names),
        "columns": [
            {
                "name": name,
                "labels": labels,
                "colours": cycled(colours, len(labels)),
                "notes": notes,
            }
            for name, labels, colours, notes in columns
        ],
    }


def pair_picture(model: Any) -> Part:
    """The first sender and the first receiver, now."""
    expected = model.expectations()
    several = len(model.plays.receivers) > 1
    sender, receiver = ("Sender 1", "Receiver 1") if several else ("Sender", "Receiver")
    return {
        "sender": sender_table(model, 0, sender),
        "receiver": receiver_table(model, 0, receiver),
        "sends": np.nan_to_num(model.game.by_cue(expected.heard[0])).round(3).tolist(),
        "acts": np.nan_to_num(expected.acts[0]).round(3).tolist(),
        "unused": unused_messages(model),
    }


def unused_messages(model: Any) -> list[str]:
    """The messages that only a black ball could bring."""
    memory = model.sender_side.memory
    held = memory[0, 0, :, :-1].any(axis=0) if model.rule.black_balls else []
    messages = Names.of(model.setup).messages
    return [messages[message] for message, there in enumerate(held) if not there]
