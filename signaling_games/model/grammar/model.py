"""The Mesa model of the grammar game."""

from dataclasses import replace

import numpy as np

from signaling_games.agents.grammar_agent import GrammarAgent, Parts
from signaling_games.agents.side import Side
from signaling_games.agents.turns import Turns
from signaling_games.learning_rules import Rule
from signaling_games.model.grammar.meanings import Meanings, hold_out
from signaling_games.model.grammar.measures import GrammarMeasures
from signaling_games.model.grammar.settings import GrammarSettings
from signaling_games.model.grammar.stages import (
    channel,
    choose_order,
    choose_words,
    learn,
    nature,
    pay,
    read_order,
    read_words,
    reflect,
)
from signaling_games.model.keywords import GrammarKeywords
from signaling_games.model.mirroring import Coding, Reflections
from signaling_games.model.rounds import Stages
from signaling_games.model.setup import Setup
from signaling_games.model.sizes import grammar_size
from signaling_games.model.society_stages import births, forget
from signaling_games.read_only import fixed, frozen, unlocked

REWARDS = np.array([0.0, 1.0])
SPEAKING = choose_words, choose_order
READING = read_words, read_order


class GrammarModel(GrammarKeywords, GrammarMeasures):
    """Agents who learn a word for each concept, and an order for subject, verb and object.

    By default agent 0 talks to agent 1. On a network every agent talks to each neighbour. Here the
    name "eight_rooks" starts from that rule's soft form.
    """

    Settings = GrammarSettings
    stages = Stages([births, forget, nature, *SPEAKING, channel, *READING, pay, reflect, learn])
    size_of = staticmethod(grammar_size)

    meanings: Meanings = fixed()
    pairs: np.ndarray = fixed()  # [pair, 2]: each sender, and the receiver that it talks to
    ends_sentence: np.ndarray = fixed()  # [clause of the round]
    choices: Parts[Turns] = fixed()  # the turns in which the agents choose
    outcomes: Parts[Turns] = fixed()  # those that they learn from: the same, and the mirrored ones
    word_reflections: Reflections = fixed()  # the mirrored ones alone
    order_reflections: Reflections = fixed()
    word_coding: Coding = fixed()
    order_coding: Coding = fixed()

    n_slots = 1  # to extinction, each word is a signal of its own
    nature, channel, pay, reflect = nature, channel, pay, reflect

    def build(self) -> None:
        settings = self.settings
        unseen = hold_out(settings.n_nouns, settings.n_verbs, settings.held_out, self.rng)
        self.meanings = replace(settings.meanings, unseen=unseen)
        n_concepts, n_words, n_orders = self.n_concepts, self.n_words, len(self.meanings.orders)
        if n_words < n_concepts:
            raise ValueError(f"n_words must be {n_concepts} or more: one for each concept")
        graph = settings.make_graph(int(self.rng.integers(2**32)))

        rule, *_, receiver_rule = self.rules_by_side(self.setup)
        n_order_urns = len(graph) * settings.order_urns
        self.sender_side = Side(rule, len(graph), n_concepts, n_words)
        self.receiver_side = Side(receiver_rule, len(graph), n_words, n_concepts)
        self.tables = Parts(
            words=self.sender_side,
            spoken_orders=Side(rule, n_order_urns, 1, n_orders),
            readings=self.receiver_side,
            read_orders=Side(receiver_rule, n_order_urns, 1, n_orders),
        )
        self.word_coding = Coding.plain(n_concepts, n_words)
        self.order_coding = Coding.of_one_urn(n_orders)
        self.populate(graph, GrammarAgent)

    def rules_by_side(self, setup: Setup) -> tuple[Rule, ...]:
        sender, receiver = setup.fitted_rules(self.n_concepts, (REWARDS, REWARDS))
        return sender, sender, receiver, receiver

    def configure(self) -> None:
        super().configure()
        self.configure_society(self.word_coding)

    @property
    def n_concepts(self) -> int:
        return self.meanings.n_concepts

    @property
    def n_words(self) -> int:
        return self.settings.n_words or self.n_concepts

    @property
    def pays_by_role(self) -> bool:
        return self.settings.feedback == "role"

    def schedule_links(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        pairs = np.column_stack([senders, receivers])
        self.pairs = frozen(pairs[senders < receivers] if self.settings.is_pair else pairs)
        self.schedule_mirroring()

    def schedule_mirroring(self) -> None:
        """Fix a round's turns: each pair has one sentence of each depth."""
        settings, n_roles = self.settings, self.meanings.orders.shape[1]
        # For each clause of the round: its sentence's deepest level, its own, and its two agents.
        deepest, level = np.tile(np.tril_indices(settings.depth), len(self.pairs))
        senders, receivers = np.repeat(self.pairs, sum(range(settings.depth + 1)), axis=0).T
        order_urn = np.minimum(level, settings.order_urns - 1)

        def word_tables(agents: np.ndarray) -> np.ndarray:
            return np.repeat(agents[:, None], n_roles, axis=1)

        def order_tables(agents: np.ndarray) -> np.ndarray:
            return (agents * settings.order_urns + order_urn)[:, None]

        def tables_of(speakers: np.ndarray, readers: np.ndarray) -> list[np.ndarray]:
            """For each part of the language, [clause, slot]: the table whose turn it is."""
            spoken = [word_tables(speakers), order_tables(speakers)]
            return [*spoken, word_tables(readers), order_tables(readers)]

        choices, outcomes, mirrored = [], [], []
        parts = self.tables, tables_of(senders, receivers), tables_of(receivers, senders)
        for side, own, partners in zip(*parts, strict=True):
            choices.append(Turns.taken_by(own, side.shape[0]))
            learners = np.hstack([own, partners]) if settings.mirror else own
            outcomes.append(turns := Turns.taken_by(learners, side.shape[0]))
            further_slots = turns.of_play[:, own.shape[1] :]
            mirrored.append(replace(turns, of_play=frozen(further_slots.reshape(-1, 1))))
        reflected = Parts(*mirrored)
        with unlocked(self):
            self.ends_sentence = frozen(level == deepest)
            self.choices, self.outcomes = Parts(*choices), Parts(*outcomes)
            self.word_reflections = Reflections(reflected.words, reflected.readings)
            self.order_reflections = Reflections(reflected.spoken_orders, reflected.read_orders)

    def turns_by_stage(self) -> dict[str, tuple[Side, Turns, str]]:
        tables, choices = self.tables, self.choices
        return {
            "choose_words": (tables.words, choices.words, "channel"),
            "choose_order": (tables.spoken_orders, choices.spoken_orders, "channel"),
            "read_words": (tables.readings, choices.readings, "pay"),
            "read_order": (tables.read_orders, choices.read_orders, "pay"),
        }

    @property
    def index_limits(self) -> tuple[tuple[np.ndarray, int], ...]:
        """Each array of indices that a stage can write to, and the number that they stay below."""
        pairs = zip(self.tables * 2, self.choices + self.outcomes, strict=True)
        return tuple(limit for side, turns in pairs for limit in turns.limits(side.shape))

    def arrays(self) -> dict[str, np.ndarray]:
        return super().arrays() | {"unseen": self.meanings.unseen.copy()}

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        unseen, n_simple = arrays["unseen"], self.meanings.n_simple
        if not np.isin(unseen, range(n_simple)).all():
            raise ValueError("its held-out meanings do not fit the model")
        super().restore(arrays)
        with unlocked(self):
            self.meanings = replace(self.meanings, unseen=frozen(unseen, int))
        self.note_change()
