"""An agent's place in a society."""

from collections.abc import Hashable, Sequence
from typing import Any

from mesa.agent import AgentSet

from signaling_games.agents.extinction import forget_unsent
from signaling_games.agents.player import Player
from signaling_games.agents.side import Side
from signaling_games.read_only import fixed


class Member(Player):
    """An agent on a node of a network."""

    node: Hashable = fixed("change the network with the model's cut, link and rewire")

    @property
    def neighbors(self) -> AgentSet:
        """The agents that it is linked to."""
        model = self.model
        return AgentSet(map(model.agent_at, model.graph[self.node]), random=model.random)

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
        each = side.shape[0] // self.model.n_agents
        return range(self.index * each, (self.index + 1) * each)

    def forget(self) -> None:
        """Extinction: forget how to understand the messages that it would never send."""
        if self.model.forgets:
            forget_unsent(self.model, self.index)
