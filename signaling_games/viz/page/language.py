"""The Language view: the grammar game, for a pair or in a society."""

from dataclasses import asdict
from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

from signaling_games.model.grammar import ORDERS, GrammarModel
from signaling_games.model.grammar.glosses import spell
from signaling_games.viz.page.colouring import by_kind
from signaling_games.viz.page.names import urn_table
from signaling_games.viz.page.network_run import NetworkRun
from signaling_games.viz.page.run import Part, Run, curve
from signaling_games.viz.society_figure import REGION_COLOURS
from signaling_games.viz.style import BLUE, GREEN, VERMILION, styled

COMMON = ("network", "n_agents", "n_nouns", "n_verbs", "held_out", "holistic", "depth", "seed")
ORDER_COLOURS = REGION_COLOURS[: len(ORDERS)]
SENTENCES = 6
SHOWN_WORDS = 48


def success_charts(model: Any) -> list[Part]:
    charts = [
        curve("Success", "expected_success", share=True, note="on trained meanings"),
        curve("Unseen meanings", "unseen_success", VERMILION, share=True, note="understood"),
    ]
    if model.depth > 1:
        note = "than any in training"
        charts.append(curve("Deeper", "deeper_success", GREEN, share=True, note=note))
    return charts


class LanguageRun(Run):
    """One sender and one receiver."""

    Model = GrammarModel
    common = COMMON
    scene = {"drawing": "language"}  # noqa: RUF012

    def values(self) -> dict[str, Any]:
        return super().values() | {"n_words": self.model.sender_policy().shape[2]}

    def picture(self) -> Part:
        model = self.model
        # A word that is hardly likelier than any other is no word yet.
        guess = 1.5 / model.sender_policy().shape[2]
        lexicon = {c: (word if p > guess else "?", p) for c, (word, p) in model.lexicon().items()}
        sentences = [
            asdict(example) | {"words": [lexicon[concept][0] for concept in example.glosses]}
            for example in model.examples(SENTENCES)
        ]
        orders = zip(model.order_urn().items(), ORDER_COLOURS, strict=False)
        return {
            "sentences": sentences,
            "lexicon": [(concept, *entry) for concept, entry in lexicon.items()][:SHOWN_WORDS],
            "unlisted": max(len(lexicon) - SHOWN_WORDS, 0),
            "orders": [(*entry, colour) for entry, colour in orders],
        }

    def charts(self) -> list[Part]:
        return success_charts(self.model)

    def draw(self, figure: SubFigure) -> None:
        above, below = figure.subplots(2, height_ratios=(2, 1))
        for row, example in enumerate(self.model.examples(SENTENCES)):
            unseen = " (unseen)" * example.unseen
            above.text(0, row, " ".join(example.words), size=12, weight="bold")
            above.text(0, row + 0.35, " ".join(example.glosses), size=9)
            above.text(1, row, f"{example.meaning}{unseen}: {example.success:.0%}", ha="right")
        above.set(ylim=(SENTENCES, -0.5), title="Sentences, and the chance of being understood")
        above.set_axis_off()
        orders = self.model.order_urn()
        styled(below, ylim=(0, 1), title="Word order").bar(
            [*orders], [*orders.values()], color=BLUE
        )


class LanguageSociety(NetworkRun):
    Model = GrammarModel
    common = COMMON
    colourings = {"order": "Word order", "region": "Region"}  # noqa: RUF012

    def build(self) -> None:
        super().build()
        if self.model.holistic:  # it has no word order
            self.colouring = "region"
            self.colourings = self.scene["colourings"] = {"region": "Region"}

    def change(self, name: str, value: Any) -> None:
        super().change(name, value)
        if name == "regions_by":  # conventions have another shape from now on
            self.follow_regions()

    def describe(self, convention: np.ndarray) -> tuple[str, str]:
        urns = self.model.order_urns
        orders = [] if self.model.holistic else [ORDERS[order] for order in convention[:urns]]
        words = [spell(word) for word in convention[urns : urns + 3].tolist()]
        return " ".join(orders + words) + "…" * bool(words), (orders + words)[0]

    def groups(self) -> Part:
        orders = self.model.language().word_orders()[:, 0]
        return by_kind(
            orders,
            self.model.links,
            lambda keys, *_: [ORDER_COLOURS[key] for key in keys],
            lambda agent: (ORDERS[orders[agent]],) * 2,
            "undecided",
        )

    def urn_tables(self, agent: int) -> list[Part]:
        model = self.model
        words = model.rule.policy(model.tables.words.memory[agent])[:17]
        spelled = [spell(word) for word in range(words.shape[1])]
        tables = [urn_table("Lexicon", model.meanings.concept_names[:17], spelled, words)]
        if order := model.order_urn(model.nodes[agent]):
            tables.insert(0, urn_table("Word order", [""], ORDERS, [list(order.values())]))
        return tables

    def charts(self) -> list[Part]:
        regions = curve("Regions", "regions", GREEN, top=10)
        return [*success_charts(self.model), regions]
