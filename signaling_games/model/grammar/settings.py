"""The parameters of the grammar game."""

from dataclasses import dataclass
from typing import Any

from signaling_games.agents.grammar_agent import GrammarAgent
from signaling_games.model.settings import Settings, class_parameter, rule_parameter, structural
from signaling_games.networks.generators import NETWORKS, NetworkShape
from signaling_games.parameters import parameter

PAIR = "pair"


@dataclass(frozen=True)
class GrammarSettings(NetworkShape, Settings):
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
    regions_by: str = parameter(
        "order",
        "What a region shares: a word order, or its words too.",
        choices=("order", "language"),
    )
    agent_class: Any = class_parameter(GrammarAgent)
