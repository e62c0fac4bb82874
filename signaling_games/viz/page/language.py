"""The Language view for a pair: the grammar game between one sender and one receiver."""

from matplotlib.figure import SubFigure

from signaling_games.model.grammar import GrammarModel
from signaling_games.viz.page.figures import draw_language
from signaling_games.viz.page.run import Run
from signaling_games.viz.pictures.maps import ORDER_COLOURS, lexicon, sentences
from signaling_games.viz.pictures.parts import Part

SENTENCES = 6
SHOWN_WORDS = 48


class LanguageRun(Run):
    """A run that is shown as sentences, the sender's lexicon and its word-order urns."""

    Base = GrammarModel
    common = ("network", "n_agents", "n_nouns", "n_verbs", "held_out", "holistic", "depth", "seed")
    scene = {"drawing": "language"}  # noqa: RUF012

    def picture(self) -> Part:
        words = lexicon(self.model)
        return {
            "sentences": sentences(self.model, SENTENCES),
            "lexicon": [(concept, *entry) for concept, entry in words.items()][:SHOWN_WORDS],
            "unlisted": max(len(words) - SHOWN_WORDS, 0),
            "orders": [] if self.model.settings.holistic else self.order_urns(),
        }

    def order_urns(self) -> list[Part]:
        """Each word-order urn, with the clauses that it serves."""
        count = self.model.settings.order_urns
        titles = ["main clause", *(f"clause {level + 1}" for level in range(1, count))]
        titles[-1] = f"{titles[-1]} and deeper" if count > 1 else "subject, verb, object"
        urns = [self.model.order_urn(level=level).items() for level in range(count)]
        return [
            {"title": title, "bars": [(*bar, c) for bar, c in zip(urn, ORDER_COLOURS, strict=True)]}
            for title, urn in zip(titles, urns, strict=True)
        ]

    def draw(self, figure: SubFigure) -> None:
        draw_language(figure, self.picture())
