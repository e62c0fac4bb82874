"""The language of a `GrammarModel`, and its measures."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from signaling_games.model.grammar.glosses import Example, by_order, example, sample_meanings, spell
from signaling_games.model.grammar.language import Language
from signaling_games.model.grammar.meanings import Meanings
from signaling_games.model.own_rules import Diverse
from signaling_games.model.policies import grammar_policies, plays_as_declared
from signaling_games.model.regions import region_measures
from signaling_games.parameters import Parameter

EXAMPLES = Parameter(6, "Examples to give.", int, 0, 10_000)


class GrammarMeasures(Diverse):
    """The part of a `GrammarModel` that only looks at it."""

    meanings: Meanings
    pairs: np.ndarray

    def language(self) -> Language:
        """Every agent's present policies, and exact measures of them."""
        shape = self.n_agents, self.settings.order_urns, -1
        return Language(
            self.meanings,
            words=self.sender_policy(),
            readings=self.receiver_policy(),
            spoken_orders=grammar_policies(self, "choose_order").reshape(shape),
            read_orders=grammar_policies(self, "read_order").reshape(shape),
            pairs=self.pairs,
        )

    def sender_policy(self) -> np.ndarray:
        """The chance of each word: [agent, concept, word]."""
        return grammar_policies(self, "choose_words")

    def receiver_policy(self) -> np.ndarray:
        """The chance of each reading: [agent, word, concept]."""
        return grammar_policies(self, "read_words")

    def local_success(self) -> np.ndarray:
        """[agent]: the expected success of the sentences that it says or hears; NaN if none."""
        language, depths = self.language(), range(1, self.settings.depth + 1)
        success = np.mean([language.pair_success(d, self.meanings.trained) for d in depths], axis=0)
        known = 1.0 if plays_as_declared(self) else np.nan
        senders, receivers = self.pairs.T
        players = np.append(senders, receivers)
        return self.mean_over_plays(np.tile(known * success, 2), players, np.ones(len(players)))

    def conventions(self) -> np.ndarray:
        """[agent, ...]: its places in ORDERS, then its words if regions go by language; or -1."""
        return self.conventions_in(self.language())

    def conventions_in(self, language: Language) -> np.ndarray:
        by_words = self.settings.holistic or self.settings.regions_by == "language"
        return language.grammars() if by_words else language.word_orders()

    def measures(self) -> dict[str, Any]:
        language, depth = self.language(), self.settings.depth
        policies = language.words, language.readings, language.spoken_orders, language.read_orders
        known = 1.0 if plays_as_declared(self) else np.nan
        expected, unseen = (
            known * sum(language.success(d + 1, unseen) for d in range(depth)) / depth
            for unseen in (False, True)
        )
        return {
            **super().measures(),
            "expected_success": expected,
            "regret": float(np.maximum(1 - expected, 0)),
            "unseen_success": unseen,
            **({"deeper_success": known * language.success(depth + 1)} if depth > 1 else {}),
            **region_measures(self.conventions_in(language), self.links, policies),
        }

    def row_of(self, node: Hashable | None, default: int = 0) -> int:
        return default if node is None else self.index_of(node)

    def lexicon(self, node: Hashable | None = None) -> dict[str, tuple[str, float]]:
        """concept -> (its likeliest word, that word's chance), for the first agent or a node's."""
        chances = self.sender_policy()[self.row_of(node)]
        entries = [(spell(int(urn.argmax())), float(urn.max())) for urn in chances]
        return dict(zip(self.meanings.concept_names, entries, strict=True))

    def order_urn(self, node: Hashable | None = None, level: int = 0) -> dict[str, float]:
        """order -> the chance of speaking in it, for the first agent or a node's."""
        language = self.language()
        return by_order(language.spoken_orders[self.row_of(node), language.order_urn(level)])

    def examples(
        self, count: int = 6, sender: Hashable | None = None, receiver: Hashable | None = None
    ) -> list[Example]:
        """Sentences with glosses, for the same meanings at every call, trained and unseen.

        By default the first agent talks to its first neighbour, or to itself if it has none.
        """
        row = self.row_of(sender)
        partners = self.pairs[self.pairs[:, 0] == row, 1]
        pair = row, self.row_of(receiver, partners[0] if len(partners) else row)
        language = replace(self.language(), pairs=np.array([pair]))
        samples = sample_meanings(self.meanings, self.settings.depth, EXAMPLES.read("count", count))
        return [example(language, 0, clauses, unseen) for clauses, unseen in samples]
