"""The Mesa model of the grammar game."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import networkx as nx
import numpy as np
from mesa.agent import AgentSet

from signaling_games.agents.grammar_agent import GrammarAgent, Tables
from signaling_games.agents.side import Side
from signaling_games.learning_rules import EightRooks, Rule
from signaling_games.model.base import SignalingModel
from signaling_games.model.grammar import stages
from signaling_games.model.grammar.glosses import Example, by_order, example, sample_meanings, spell
from signaling_games.model.grammar.language import Language
from signaling_games.model.grammar.meanings import Meanings, hold_out
from signaling_games.model.grammar.settings import PAIR, GrammarSettings
from signaling_games.model.regions import region_measures
from signaling_games.model.settings import agent_class, refuse_oversize
from signaling_games.model.society import Society
from signaling_games.networks.generators import make_network
from signaling_games.parameters import Parameter, as_name

SOFT_ROOKS = EightRooks(exclusion=0.3, failure_factor=0.8, urn_size=1, floor=1e-4)
REWARDS = np.array([0.0, 1.0])
EXAMPLES = Parameter(6, "Examples to give.", int, 0, 10_000)


class GrammarModel(Society, SignalingModel):
    """Agents learn a word for each concept and an order for the roles subject, verb and object.

    By default agent 0 talks to agent 1. On a network every agent talks to each neighbour. The
    keywords are in `GrammarSettings` and its parents, and in the rule. Here the name
    "eight_rooks" starts from that rule's soft form.
    """

    Settings = GrammarSettings
    stages = ("play_round", "births", "nature", "channel", "pay")

    def __init__(self, *, rng: Any = None, **keywords: Any) -> None:
        keywords.setdefault("rule", "eight_rooks")
        for name in ("rule", "receiver_rule"):
            if as_name(keywords.get(name)) == "eight_rooks":
                keywords[name] = SOFT_ROOKS
        super().__init__(rng=rng, **keywords)

    def build(self) -> None:
        settings = self.settings
        sizes = settings.n_nouns, settings.n_verbs
        unseen = hold_out(*sizes, settings.held_out, self.rng)
        self.meanings = Meanings(*sizes, settings.depth > 1, settings.holistic, unseen)
        self.n_concepts = int(self.meanings.concepts.max()) + 1
        n_words = settings.n_words or self.n_concepts
        if n_words < self.n_concepts:
            raise ValueError(f"n_words must be {self.n_concepts} or more: one for each concept")
        graph = self.make_graph(n_words)

        self.fit_rules(self.n_concepts, REWARDS)
        n_urns, n_orders = len(graph) * settings.order_urns, len(self.meanings.orders)
        self.tables = Tables(
            words=Side.new(self.rule, len(graph), self.n_concepts, n_words),
            spoken_orders=Side.new(self.rule, n_urns, 1, n_orders),
            readings=Side.new(self.receiver_rule, len(graph), n_words, self.n_concepts),
            read_orders=Side.new(self.receiver_rule, n_urns, 1, n_orders),
        )
        self.settle_on(graph)
        kind = agent_class("agent_class", settings.agent_class, GrammarAgent)
        self.players = [kind(self, index, node) for index, node in enumerate(graph)]
        self.population = AgentSet(self.players, random=self.random)

    @property
    def is_pair(self) -> bool:
        return self.settings.network is None or as_name(self.settings.network) == PAIR

    def make_graph(self, n_words: int) -> nx.Graph:
        settings, shape = self.settings, self.settings
        if self.is_pair:
            if settings.n_agents not in (None, 2):
                raise ValueError("n_agents needs a network, such as network='holme_kim'")
            shape = replace(settings, network=nx.path_graph(2))

        def check_size(n_agents: int, n_links: int) -> None:
            layers = sum(rule.layers for rule in self._rules)
            urns = self.n_concepts * n_words + settings.order_urns * len(self.meanings.orders)
            outcomes = 2 * n_links * settings.order_urns * len(self.meanings.clauses)
            words = n_links * settings.depth * (settings.depth + 1) * self.meanings.orders.shape[1]
            advice = "n_agents, n_nouns, n_verbs, n_words or depth"
            refuse_oversize(n_agents * layers * urns + outcomes, advice, words)

        return make_network(shape, int(self.rng.integers(2**32)), check_size)

    def schedule_links(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        pairs = np.column_stack([senders, receivers])
        self.pairs = pairs[senders < receivers] if self.is_pair else pairs
        self.schedule()

    def schedule(self) -> None:
        """Fix a round's turns: each pair has one sentence of each depth."""
        settings, meanings = self.settings, self.meanings
        deepest, level = np.tile(np.tril_indices(settings.depth), len(self.pairs))
        agents = np.repeat(self.pairs, sum(range(settings.depth + 1)), axis=0)  # [clause, 2]
        urns = agents * settings.order_urns + np.minimum(level, settings.order_urns - 1)[:, None]
        n_roles = meanings.orders.shape[1]
        # For each table, who has it in each clause: first its chooser, then the mirroring partner.
        owners = agents, urns, agents[:, ::-1], urns[:, ::-1]
        choices, lessons = [], []
        for side, owner, n_choices in zip(self.tables, owners, (n_roles, 1) * 2, strict=True):
            choices.append(side.with_turns(owner[:, :1].repeat(n_choices, axis=1)))
            lessons.append(
                side.with_turns(owner[:, : 1 + settings.mirror].repeat(n_choices, axis=1))
            )
        self.tables, self.lessons = Tables(*choices), Tables(*lessons)
        pools = meanings.concepts, meanings.trained, meanings.embedding, meanings.orders
        self.talk = stages.Talk(*pools, level == deepest, settings.feedback == "role")

    def configure(self) -> None:
        self.fit_rules(self.n_concepts, REWARDS)
        for rule, side in self.ruled_sides():
            side.restart_with(rule)
        self.schedule()

    def ruled_sides(self) -> list[tuple[Rule, Side]]:
        rules = self.rule, self.rule, self.receiver_rule, self.receiver_rule
        return list(zip(rules, self.tables, strict=True))

    def sides(self) -> dict[str, Side]:
        return self.tables._asdict()

    def arrays(self) -> dict[str, np.ndarray]:
        return super().arrays() | {"unseen": self.meanings.unseen}

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        if not np.isin(arrays["unseen"], range(self.meanings.n_simple)).all():
            raise ValueError("its held-out meanings do not fit the model")
        super().restore(arrays)
        self.meanings = replace(self.meanings)  # drops what was worked out from the old `unseen`

    def play_round(self) -> None:
        """Every choice reads the urns as they stood when the round began."""
        self.births()
        self.nature()
        self.population.do("choose_words")
        self.population.do("choose_order")
        self.channel()
        self.population.do("read_words")
        self.population.do("read_order")
        self.pay()
        self.population.do("learn")

    def births(self) -> None:
        stages.births(self.tables, self.settings.turnover, self.rng)

    def nature(self) -> None:
        stages.nature(self.talk, self.tables, self.rng)

    def channel(self) -> None:
        stages.channel(self.talk, self.tables)

    def pay(self) -> None:
        stages.pay(self.talk, self.tables, self.lessons, self.score)

    def make_newborn(self, agent: int) -> None:
        stages.forget_language(self.tables, agent)

    def fast_rounds(self) -> Callable[..., None]:
        return stages.round_loop(type(self.rule), type(self.receiver_rule))

    def fast_arguments(self) -> tuple[Any, ...]:
        return self.talk, self.tables, self.lessons, self.settings.turnover

    def language(self) -> Language:
        """Every agent's present policies, and exact measures of them."""
        words, spoken, readings, read = (r.policies(side.memory) for r, side in self.ruled_sides())
        shape = len(words), self.settings.order_urns, -1
        orders = spoken.reshape(shape), read.reshape(shape)
        return Language(self.meanings, words, readings, *orders, self.pairs)

    def sender_policy(self) -> np.ndarray:
        """The chance of each word: [agent, concept, word]."""
        return self.rule.policies(self.tables.words.memory)

    def receiver_policy(self) -> np.ndarray:
        """The chance of each reading: [agent, word, concept]."""
        return self.receiver_rule.policies(self.tables.readings.memory)

    def conventions(self) -> np.ndarray:
        """[agent, ...]: its places in ORDERS, then its words if regions go by language; or -1."""
        return self.conventions_in(self.language())

    def conventions_in(self, language: Language) -> np.ndarray:
        by_words = self.settings.holistic or self.settings.regions_by == "language"
        return language.grammars() if by_words else language.word_orders()

    def measures(self) -> dict[str, Any]:
        language, depth = self.language(), self.settings.depth
        expected, unseen = (
            sum(language.success(d + 1, unseen) for d in range(depth)) / depth
            for unseen in (False, True)
        )
        return {
            **super().measures(),
            "expected_success": expected,
            "regret": float(np.maximum(1 - expected, 0)),
            "unseen_success": unseen,
            **({"deeper_success": language.success(depth + 1)} if depth > 1 else {}),
            **region_measures(self.conventions_in(language), self.links),
        }

    def row_of(self, node: Hashable | None, default: int = 0) -> int:
        return default if node is None else self.index_of(node)

    def lexicon(self, node: Hashable | None = None) -> dict[str, tuple[str, float]]:
        """concept -> (its likeliest word, that word's chance), for the first agent or a node's."""
        chances = self.rule.policy(self.tables.words.memory[self.row_of(node)])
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
