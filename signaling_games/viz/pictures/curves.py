"""Which measures of a model are charted, and how."""

import math
from numbers import Real
from typing import Any

from signaling_games.model import GrammarModel, NetworkModel
from signaling_games.overrides import is_built_in
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.pictures.urns import has_black_balls
from signaling_games.viz.style import BLUE, GREEN, PURPLE, VERMILION

OWN_CHARTS = 2
NO_REGRET = "no regret: too large a game to find its best"


def curve(title: str, key: str, colour: str = BLUE, **details: Any) -> Part:
    """A chart of one measure, with its present value and the previous run's curve.

    `details` may hold a `note`, the least `top` of the axis, and `share` for an axis in percent.
    """
    return {"title": title, "series": [{"key": key, "colour": colour}], "headline": True, **details}


def charts_of(model: Any) -> list[Part]:
    """A model's usual charts, and then those of the measures that a user's subclass adds."""
    return usual_charts(model) + own_charts(model)


def own_charts(model: Any) -> list[Part]:
    kind = type(model)
    built_in: Any = next(ancestor for ancestor in kind.__mro__ if is_built_in(ancestor))
    if kind.measures is built_in.measures:
        return []
    usual = built_in.measures(model)
    own = [k for k, value in model.measures().items() if k not in usual and isinstance(value, Real)]
    return [curve(key.replace("_", " ").capitalize(), key, PURPLE) for key in own[:OWN_CHARTS]]


def usual_charts(model: Any) -> list[Part]:
    regions = curve("Regions", "regions", GREEN, top=10)
    if isinstance(model, GrammarModel):
        return grammar_charts(model) + [regions] * (not model.settings.is_pair)
    outcomes = [curve("Success", "expected_success", share=True)]
    if model.game.conflict:
        outcomes = conflict_charts()
    if isinstance(model, NetworkModel):
        note = "to the convention of the committed"
        converted = curve("Converted", "converted", PURPLE, share=True, note=note)
        innovation = curve("Innovation", "innovation", VERMILION, note="black balls an agent")
        if model.game.conflict:  # which leaves no room for more
            return [converted] * bool(model.is_committed.any()) + outcomes
        if model.is_committed.any():
            return [converted, *outcomes, regions]
        return [*outcomes, regions] + [innovation] * has_black_balls(model)
    most = math.log2(model.game.n_states) or 1
    words = curve("Words", "lexicon_size", PURPLE, note="in the lexicon", top=3)
    return [
        *outcomes,
        *[words] * ("lexicon_size" in model.rule.measures(model.sender_side.memory)),
        curve("Information", "information", GREEN, note="bits in a message", top=most),
        *([] if model.game.conflict else [shortfall_chart(model)]),
    ]


def shortfall_chart(model: Any) -> Part:
    if math.isnan(model.game.best_payoff):
        return curve("Payoff", "expected_payoff", VERMILION, note=NO_REGRET)
    return curve("Regret", "regret", VERMILION, note="payoff lost in a play", top=0.1)


def conflict_charts() -> list[Part]:
    """What stands in the place of success and regret, where each role has its own payoff."""
    return [
        curve("Deception", "deception", VERMILION, share=True, note="of the plays"),
        curve("Sender's payoff", "expected_sender_payoff", PURPLE),
        curve("Receiver's payoff", "expected_receiver_payoff", BLUE),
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
