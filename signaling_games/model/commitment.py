"""Teaching agents a convention, and committing them to one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from signaling_games.learning_rules import Fixed, Rule
from signaling_games.model.game_model import GameModel
from signaling_games.model.own_rules import Diverse
from signaling_games.model.teaching import taught_tables
from signaling_games.read_only import frozen


class Committing(Diverse, GameModel):
    """The part of a `NetworkModel` that gives agents a convention: a message for each state."""

    def set_convention(self, nodes: Any, convention: Sequence[int]) -> None:
        """Make some agents speak and understand a convention. They forget all else."""
        agents = self.uncommitted(nodes)
        self.teach_conventions(agents, [convention], np.zeros(len(agents), int))

    def commit(self, nodes: Any, convention: Sequence[int]) -> None:
        """Make some agents speak and hear a convention, and neither learn nor be replaced."""
        agents = np.array(self.indices_of(nodes), int)
        self.write_tables(agents, taught_tables(self, (Fixed(), Fixed()), convention))
        self.mark_committed(agents, True)

    def release(self, nodes: Any) -> None:
        """Let committed agents learn again, as speakers of their convention."""
        given = np.array(self.indices_of(nodes), int)
        agents = given[self.is_committed[given]]
        if len(given) and not len(agents):
            raise ValueError("none of these agents is committed")
        self.teach_as(agents, agents)
        self.mark_committed(agents, False)

    def copy_tables(self, agents: np.ndarray, sources: np.ndarray) -> None:
        """The committed copy nobody. Whoever copies them is taught their convention."""
        agents, sources = (each[~self.is_committed[agents]] for each in (agents, sources))
        converted = self.is_committed[sources]
        super().copy_tables(agents[~converted], sources[~converted])
        if converted.any():
            self.teach_as(agents[converted], sources[converted])

    def teach_as(self, agents: np.ndarray, committed: np.ndarray) -> None:
        """Teach each agent the convention of the committed agent in the same place."""
        spoken = self.sender_policy()[committed].argmax(axis=2)
        conventions, which = np.unique(spoken, axis=0, return_inverse=True)
        self.teach_conventions(agents, conventions, which.ravel())

    def teach_conventions(self, agents: np.ndarray, conventions: Any, which: np.ndarray) -> None:
        """Teach each agent `conventions[which]` by its own rule. If one fails, none is taught."""
        groups: dict[tuple[int, int], list[int]] = {} if len(agents) else {(0, 0): []}
        for agent, convention in zip(agents.tolist(), which.tolist(), strict=True):
            groups.setdefault((self.own_index.item(agent), convention), []).append(agent)
        taught = [
            (members, taught_tables(self, self.rules_at(rule), conventions[convention]))
            for (rule, convention), members in groups.items()
            if len(conventions)
        ]
        for members, tables in taught:
            self.write_tables(np.array(members, int), tables)

    def rules_at(self, index: int) -> tuple[Rule, Rule]:
        return self.sender_side.rules[index], self.receiver_side.rules[index]

    def write_tables(self, agents: np.ndarray, tables: tuple[np.ndarray, np.ndarray]) -> None:
        self.sender_side.memory[self.sender_tables(agents[:, None])] = tables[0]
        self.receiver_side.memory[agents] = tables[1]

    def mark_committed(self, agents: np.ndarray, is_committed: bool) -> None:
        marks = self.is_committed.copy()
        marks[agents] = is_committed
        self.take_up(is_committed=frozen(marks))

    def converted_share(self, conventions: np.ndarray) -> float:
        """The share of the other agents who hold a convention that most are committed to."""
        held = conventions[self.is_committed & (conventions[:, 0] >= 0)]
        causes, counts = np.unique(held, axis=0, return_counts=True)
        others, holds = conventions[~self.is_committed], False
        for cause in causes[counts == counts.max(initial=0)]:
            holds = holds | (others == cause).all(axis=1)
        return float(np.mean(holds)) if len(others) else np.nan
