"""An agent's place in a society."""

from collections.abc import Hashable, Sequence
from typing import Any

import networkx as nx
from mesa.agent import AgentSet

from signaling_games.agents.extinction import forget_unsent
from signaling_games.agents.player import Player
from signaling_games.agents.side import Side
from signaling_games.learning_rules import Rule
from signaling_games.read_only import fixed


class Member(Player):
    """An agent on a node of a network."""

    node: Hashable = fixed("change the network with the model's cut, link and rewire")

    @property
    def neighbors(self) -> AgentSet:
        """The agents that it is linked to, in either direction."""
        model = self.model
        return AgentSet(map(model.agent_at, nx.all_neighbors(model.graph, self.node)), model.random)

    @property
    def rule(self) -> Rule:
        """The rule that it learns by, as a sender. Assigning one makes it that rule's newborn."""
        side = self.model.sender_side
        return side.rule_of(self.tables_in(side)[0])

    @rule.setter
    def rule(self, rule: Any) -> None:
        self.model.set_rule(self, rule)

    @property
    def convention(self) -> tuple[int, ...] | None:
        """Its message for each state, or None if it is no learner. Assigning one teaches it."""
        row = self.model.latest("conventions")[self.index].tolist()
        return tuple(row) if row[0] >= 0 else None

    @convention.setter
    def convention(self, convention: Sequence[int]) -> None:
        self.model.set_convention(self, convention)

    @property
    def region(self) -> int | None:
        """Its region's place in `model.regions()`, or None if it is no learner."""
        label = self.model.latest("region_labels").item(self.index)
        return label if label >= 0 else None

    @property
    def success(self) -> float:
        """The expected success of the plays that it takes part in; NaN if it has none."""
        return self.model.latest("local_success").item(self.index)

    @property
    def cell(self) -> Any:
        """Its cell in `model.grid`."""
        return self.model.grid[self.node]

    def tables_in(self, side: Side) -> range:
        return self.model.tables_of(self.index, side)

    def forget(self) -> None:
        """Extinction: forget how to understand the messages that it would never send."""
        if self.model.forgets:
            forget_unsent(self.model, self.index)
