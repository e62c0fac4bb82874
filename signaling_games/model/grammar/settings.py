"""The parameters of the grammar game."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import networkx as nx
import numpy as np

from signaling_games.agents.grammar_agent import GrammarAgent
from signaling_games.learning_rules import NAMED_RULES, EightRooks
from signaling_games.model.grammar.meanings import Meanings
from signaling_games.model.settings import (
    Settings,
    class_parameter,
    extinction_parameter,
    rule_parameter,
)
from signaling_games.networks.generators import NETWORKS, NetworkShape
from signaling_games.parameters import as_name, parameter, structural

PAIR = "pair"
SOFT_ROOKS = EightRooks(exclusion=0.3, failure_factor=0.8, urn_size=1, floor=1e-4)


@dataclass(frozen=True)
class GrammarSettings(NetworkShape, Settings):
    """The parameters of a `GrammarModel`."""

    named_rules: ClassVar[dict[str, Any]] = NAMED_RULES | {"eight_rooks": SOFT_ROOKS}

    rule: Any = rule_parameter("eight_rooks")
    network: Any = structural(
        PAIR,
        "Who talks to whom: one sender to one receiver, or a network's name, a graph or a file.",
        kind=object,
        choices=(PAIR, *NETWORKS),
    )
    n_nouns: int = structural(
        4, "Things that can be a subject or an object.", 2, 100, slider=(2, 8)
    )
    n_verbs: int = structural(3, "Things that one can do to another.", 1, 100, slider=(1, 8))
    n_words: int | None = structural(
        None, "Words to choose from; one a concept if unset.", 2, 10_000, kind=int, slider=(7, 30)
    )
    held_out: float = structural(
        0.2, "The share of the meanings that never occur in play.", 0, 1, slider=(0, 0.8)
    )
    holistic: bool = structural(False, "One word stands for a whole clause.")
    depth: int = structural(
        1, "Clauses in the deepest meaning that occurs in play.", 1, 10, slider=(1, 3)
    )
    order_urns: int = structural(
        1,
        "Levels of embedding with an order of their own; deeper ones use the last.",
        1,
        11,
        slider=(1, 3),
    )
    feedback: str = parameter(
        "role",
        "What is paid: each role that is understood, or only a whole clause.",
        choices=("role", "clause"),
    )
    mirror: bool = parameter(
        True, "What an agent learns as a sender, it also learns as a receiver, and the reverse."
    )
    extinction: bool = extinction_parameter(False)
    regions_by: str = parameter(
        "order",
        "What a region shares: a word order, or its words too.",
        choices=("order", "language"),
    )
    agent_class: Any = class_parameter(GrammarAgent)

    @property
    def is_pair(self) -> bool:
        return self.network is None or as_name(self.network) == PAIR

    @cached_property
    def given(self) -> nx.Graph | None:
        if not self.is_pair:
            return super().given
        if self.n_agents not in (None, 2):
            raise ValueError("n_agents needs a network, such as network='holme_kim'")
        return nx.path_graph(2)

    @cached_property
    def meanings(self) -> Meanings:
        """The meanings, before any is held out."""
        nothing = np.zeros(0, int)
        return Meanings(self.n_nouns, self.n_verbs, self.depth > 1, self.holistic, nothing)
