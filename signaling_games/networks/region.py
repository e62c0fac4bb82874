"""A region of a network."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Region:
    """A connected set of learners with one convention."""

    members: frozenset[Hashable]  # nodes of the model's graph
    convention: tuple[int, ...]  # the message for each state

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.members)

    def __repr__(self) -> str:
        agents = "1 agent" if len(self) == 1 else f"{len(self):,} agents"
        return f"<Region: {agents} with the convention {self.convention}>"
