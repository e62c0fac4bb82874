"""The Language view: the grammar game, for a pair or in a society."""

from typing import Any

from matplotlib.figure import SubFigure

from signaling_games.model.grammar import GrammarModel
from signaling_games.viz.page.network_run import NetworkRun
from signaling_games.viz.page.run import Run
from signaling_games.viz.pictures.maps import ORDER_COLOURS, sentences
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.style import BLUE, styled

COMMON = ("network", "n_agents", "n_nouns", "n_verbs", "held_out", "holistic", "depth", "seed")
SENTENCES = 6
SHOWN_WORDS = 48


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
        orders = zip(model.order_urn().items(), ORDER_COLOURS, strict=False)
        bars = [(*entry, colour) for entry, colour in orders]
        return {
            "sentences": sentences(model, SENTENCES),
            "lexicon": [(concept, *entry) for concept, entry in lexicon.items()][:SHOWN_WORDS],
            "unlisted": max(len(lexicon) - SHOWN_WORDS, 0),
            "orders": [{"title": "", "bars": bars}] if bars else [],
        }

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

    def change(self, name: str, value: Any) -> None:
        super().change(name, value)
        self.map.refresh()  # regions may go by something else now
