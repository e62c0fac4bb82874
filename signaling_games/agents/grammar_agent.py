"""An agent that speaks in sentences, and reads them."""

from collections.abc import Hashable
from typing import Any, Generic, NamedTuple, TypeVar

from signaling_games.agents.member import Member
from signaling_games.agents.side import Side, choose_in, learn_from
from signaling_games.agents.turns import Turns
from signaling_games.agents.urn_view import Urns, urns_of

Part = TypeVar("Part")


class Parts(NamedTuple, Generic[Part]):
    """One thing for each of the four parts of a language. An order urn is a table with one cue."""

    words: Part  # as a sender: concept -> word
    spoken_orders: Part  # as a sender: which order to speak in
    readings: Part  # as a receiver: word -> concept
    read_orders: Part  # as a receiver: which order to assume


class GrammarAgent(Member):
    """An agent who chooses a word for each concept and an order for each clause, and reads both."""

    stages = (
        "forget",
        "choose_words",
        "choose_order",
        "read_words",
        "read_order",
        "take_turns",
        "learn",
    )

    def __init__(self, model: Any, index: int, node: Hashable) -> None:
        super().__init__(model, index)
        self.node = node

    @property
    def sender_urns(self) -> Urns:
        """concept -> word -> balls."""
        return urns_of(self.model.tables.words, self.index)

    @property
    def receiver_urns(self) -> Urns:
        """word -> concept -> balls."""
        return urns_of(self.model.tables.readings, self.index)

    @property
    def sender_order_urns(self) -> Urns:
        """order urn -> order -> balls. Urn 0 is the main clause's."""
        return self.order_urns_in(self.model.tables.spoken_orders)

    @property
    def receiver_order_urns(self) -> Urns:
        return self.order_urns_in(self.model.tables.read_orders)

    def order_urns_in(self, side: Side) -> Urns:
        return Urns(side, {urn: (table, 0) for urn, table in enumerate(self.tables_in(side))})

    def choose_words(self) -> None:
        self.take_turns(self.model.tables.words, self.model.choices.words)

    def choose_order(self) -> None:
        self.take_turns(self.model.tables.spoken_orders, self.model.choices.spoken_orders)

    def read_words(self) -> None:
        self.take_turns(self.model.tables.readings, self.model.choices.readings)

    def read_order(self) -> None:
        self.take_turns(self.model.tables.read_orders, self.model.choices.read_orders)

    def take_turns(self, side: Side, turns: Turns) -> None:
        for table in self.tables_in(side):
            choose_in(side, turns, turns.of_table(table), self.model.rng)

    def learn(self) -> None:
        """Update the urns with this round's outcomes."""
        for side, turns in zip(self.model.tables, self.model.outcomes, strict=True):
            for table in self.tables_in(side):
                learn_from(side, turns, turns.of_table(table))
