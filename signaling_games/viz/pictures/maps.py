"""The map of each game that is played on a network."""

import zlib
from dataclasses import asdict
from typing import Any

import numpy as np

from signaling_games.model import GrammarModel, NetworkModel
from signaling_games.model.grammar import ORDERS
from signaling_games.model.grammar.glosses import spell
from signaling_games.model.regions import NONE, favourite
from signaling_games.viz.pictures.colouring import Palette, by_kind, by_level
from signaling_games.viz.pictures.facts import game_facts
from signaling_games.viz.pictures.names import Names
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.pictures.society_map import SocietyMap
from signaling_games.viz.pictures.urns import (
    has_black_balls,
    receiver_table,
    sender_table,
    urn_table,
)
from signaling_games.viz.society_figure import REGION_COLOURS

SUCCESS_COLOURS = ("#b5281f", "#ee7b4a", "#f5cd6b", "#8fc4f5", "#2f6fdb")
BLACK_COLOURS = ("#d5dcea", "#a99cdb", "#7653c2", "#43237e", "#14171c")
DECEPTION_COLOURS = ("#8fc4f5", "#e3bb1c", "#f08a24", "#d9434e", "#5b2a86")  # a GIF has these
ORDER_COLOURS = REGION_COLOURS[: len(ORDERS)]
LISTED_CONCEPTS = 17  # in an agent's lexicon
OWN_SENTENCES = 3


def map_of(model: Any) -> SocietyMap:
    """A new map of a model that has a network."""
    if not isinstance(model, GrammarModel | NetworkModel):
        raise ValueError(f"a {type(model).__name__} has no network to draw")
    return GrammarMap(model) if isinstance(model, GrammarModel) else GameMap(model)


class GameMap(SocietyMap):
    """The map of a society that plays the Lewis game."""

    def __init__(self, model: Any) -> None:
        self.lexicon_palette = Palette()
        self.names = Names.of(model.setup)
        super().__init__(model)

    def own_colourings(self) -> dict[str, str]:
        usual = {"region": "Region", "lexicon": "Spoken lexicon", "success": "Local success"}
        first = {"deception": "Deception"} if self.model.game.conflict else {}
        return first | usual | ({"black": "Black balls"} if has_black_balls(self.model) else {})

    def game_parts(self) -> Part:
        signals = self.names.signals
        convention = [
            {"label": f"{state}→", "options": signals, "first": place % len(signals)}
            for place, state in enumerate(self.names.states)
        ]
        return {"facts": game_facts(self.names), "convention": convention}

    def describe(self, convention: np.ndarray) -> tuple[str, str]:
        words = [self.names.signals[signal] for signal in convention.tolist()]
        lexicon = " ".join(map("→".join, zip(self.names.states, words, strict=True)))
        are_letters = self.model.n_slots == 1 and not self.names.named.message_names
        return lexicon, ("" if are_letters else " ").join(words)

    def groups(self) -> Part:
        model = self.model
        if self.colouring == "success":
            return by_level(100 * model.local_success(), (50, 70, 85, 95), SUCCESS_COLOURS, "%")
        if self.colouring == "deception":
            lies = 100 * model.local_deception()
            return by_level(lies, (5, 15, 30, 50), DECEPTION_COLOURS, "%", "sends to nobody")
        if self.colouring == "black":
            return by_level(model.black_balls(), (0.1, 1, 5, 20), BLACK_COLOURS, " balls")
        spoken = favourite(model.sender_policy())
        # A checksum names a lexicon by the same number in every frame.
        kinds = np.array([zlib.crc32(row.tobytes()) for row in spoken])
        return by_kind(
            np.where((spoken == NONE).any(axis=1), NONE, kinds),
            model.links,
            self.lexicon_palette.assign,
            lambda agent: self.describe(spoken[agent]),
            "undecided",
        )

    def knowledge(self, agent: int) -> Part:
        return {
            "tables": [
                sender_table(self.model, agent, "State → message"),
                receiver_table(self.model, agent, "Message → act"),
            ]
        }


class GrammarMap(SocietyMap):
    """The map of a society that plays the grammar game."""

    def own_colourings(self) -> dict[str, str]:
        by_order = {} if self.model.holistic else {"order": "Word order"}
        return by_order | {"region": "Region"}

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

    def knowledge(self, agent: int) -> Part:
        model, node = self.model, self.model.nodes[agent]
        words = model.tables.words.policy(agent)
        concepts = model.meanings.concept_names[:LISTED_CONCEPTS]
        spelled = [spell(word) for word in range(words.shape[1])]
        unlisted = len(words) - len(concepts)
        tables = [urn_table("Lexicon", concepts, spelled, words[: len(concepts)], more=unlisted)]
        if not model.holistic:
            levels = range(model.order_urns)
            orders = [list(model.order_urn(node, level).values()) for level in levels]
            cues = [f"clause {level + 1}" for level in levels] if len(levels) > 1 else [""]
            tables.insert(0, urn_table("Word order", cues, ORDERS, orders))
        return {"tables": tables, "sentences": sentences(model, OWN_SENTENCES, node)}


def lexicon(model: GrammarModel, node: Any = None) -> dict[str, tuple[str, float]]:
    """concept -> (an agent's word, its chance). The word is "?" while it is only a guess.

    It is a guess if another word is about as likely, unless both are understood, as synonyms are.
    """
    row = model.row_of(node)
    words = model.tables.words.policy(row)
    reader = 1 if model.settings.is_pair else row
    readings = model.tables.readings.policy(reader)
    runner_up, best = np.sort(words, axis=1)[:, -2:].T
    known = (best > 1.5 * runner_up) | ((words * readings.T).sum(axis=1) > 0.5)
    entries = zip(model.lexicon(node).items(), known, strict=True)
    return {concept: (word if sure else "?", chance) for (concept, (word, chance)), sure in entries}


def sentences(model: GrammarModel, count: int, node: Any = None) -> list[Part]:
    """What an agent says, with "?" for each word that it could only guess."""
    words = {concept: word for concept, (word, _) in lexicon(model, node).items()}
    return [
        asdict(example) | {"words": [words[concept] for concept in example.glosses]}
        for example in model.examples(count, node)
    ]
