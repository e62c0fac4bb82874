"""The rules, models and networks that a page offers: the built-in ones, and its owner's."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Any

import networkx as nx

from signaling_games.learning_rules import NAMED_RULES, RULES, Rule
from signaling_games.model import GrammarModel, LewisModel, NetworkModel
from signaling_games.model.rule_setup import as_rule
from signaling_games.networks.generators import NETWORKS
from signaling_games.viz.page.limits import MAX_AGENTS, MAX_LINKS
from signaling_games.viz.page.uploads import UPLOADED

BUILT_IN = "built_in"  # as the value of the setting `model`
DRAWN = (NetworkModel, LewisModel, GrammarModel)


class Catalogue:
    """The owner's work, by the names under which visitors choose it. They can name nothing else."""

    def __init__(
        self,
        rules: Iterable[type[Rule] | Rule] = (),
        models: Iterable[type] = (),
        networks: Mapping[str, nx.Graph] | None = None,
    ) -> None:
        self.rules: dict[str, type[Rule] | Rule] = {}
        self.models: dict[str, Any] = {}
        self.networks: dict[str, nx.Graph] = {}
        self.network_labels: dict[str, str] = {}  # as the owner wrote them
        for rule in listed("rules", rules):
            if isinstance(rule, str):
                raise ValueError(f"rules takes your own classes; {rule!r} is only a name")
            self.rules[free_name(type(as_rule(rule)).__name__, NAMED_RULES | self.rules)] = rule
        for model in listed("models", models):
            if not (isinstance(model, type) and issubclass(model, DRAWN)):
                bases = ", ".join(base.__name__ for base in DRAWN)
                raise ValueError(f"models takes subclasses of {bases}, not {model!r:.60}")
            self.models[free_name(model.__name__, [BUILT_IN, *self.models])] = model
        if not isinstance(networks, Mapping | None):
            raise ValueError('networks takes a name for each graph: {"My class": graph}')
        for label, graph in (networks or {}).items():
            name = free_name(str(label), [*NETWORKS, "pair", UPLOADED, *self.networks])
            self.networks[name], self.network_labels[name] = checked_graph(label, graph), str(label)

    def models_like(self, base: type) -> dict[str, Any]:
        """The models that a view of this class can show, by name."""
        own = {name: model for name, model in self.models.items() if issubclass(model, base)}
        return {BUILT_IN: base} | own

    def rule_keywords(self) -> set[str]:
        """The parameters of all the rules."""
        return {name for rule in (RULES | self.rules).values() for name in rule.declared()}


def listed(keyword: str, things: Any) -> list[Any]:
    if isinstance(things, str | Mapping) or not isinstance(things, Iterable):
        raise ValueError(f"{keyword} takes a list, as in {keyword}=[Mine]")
    return list(things)


def free_name(label: str, taken: Container[str]) -> str:
    """A label or a class's name as it stands in an address: MyRule is my_rule."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))
    name = first = "_".join(words).lower() or "own"
    number = 1
    while name in taken or name == "none":
        number += 1
        name = f"{first}_{number}"
    return name


def checked_graph(label: str, graph: Any) -> nx.Graph:
    if not isinstance(graph, nx.Graph):
        raise ValueError(f"the network {label!r} must be a networkx graph, such as read_network's")
    if len(graph) > MAX_AGENTS or graph.number_of_edges() > MAX_LINKS:
        raise ValueError(
            f"the network {label!r} is past the page's {MAX_AGENTS:,} agents or {MAX_LINKS:,} links"
        )
    return graph.copy()
