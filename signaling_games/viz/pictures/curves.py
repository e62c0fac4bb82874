"""Which measures of a model are charted, and how."""

import math
from typing import Any

from signaling_games.model import GrammarModel, NetworkModel
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.style import BLUE, GREEN, PURPLE, VERMILION


def curve(title: str, key: str, colour: str = BLUE, **details: Any) -> Part:
    """A chart of one measure, with its present value and the previous run's curve.

    `details` may hold a `note`, the least `top` of the axis, and `share` for an axis in percent.
    """
    return {"title": title, "series": [{"key": key, "colour": colour}], "headline": True, **details}


def charts_of(model: Any) -> list[Part]:
    """The usual charts of a model."""
    regions = curve("Regions", "regions", GREEN, top=10)
    if isinstance(model, GrammarModel):
        return grammar_charts(model) + [regions] * (not model.is_pair)
    success = curve("Success", "expected_success", share=True)
    if isinstance(model, NetworkModel):
        innovation = curve("Innovation", "innovation", VERMILION, note="black balls an agent")
        return [success, regions] + [innovation] * model.rule.black_balls
    most = math.log2(model.game.n_states) or 1
    words = curve("Words", "lexicon_size", PURPLE, note="in the lexicon", top=3)
    return [
        success,
        *[words] * ("lexicon_size" in model.rule.measures(model.sender_side.memory)),
        curve("Information", "information", GREEN, note="bits in a message", top=most),
        curve("Regret", "regret", VERMILION, note="payoff lost in a play", top=0.1),
    ]


def grammar_charts(model: GrammarModel) -> list[Part]:
    charts = [
        curve("Success", "expected_success", share=True, note="on trained meanings"),
        curve("Unseen meanings", "unseen_success", VERMILION, share=True, note="understood"),
    ]
    if model.settings.depth > 1:
        note = "than any in training"
        charts.append(curve("Deeper", "deeper_success", GREEN, share=True, note=note))
    return charts
