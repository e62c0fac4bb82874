"""An agent that speaks in sentences, and reads them."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from signaling_games.agents.player import Player, learn_from_turns, record_choice
from signaling_games.agents.side import Side
from signaling_games.agents.urn_view import Urns
from signaling_games.learning_rules import Rule


class Tables(NamedTuple):
    """All that the agents of a grammar game learn. An order urn is a table with one cue."""

    words: Side  # as a sender: concept -> word
    spoken_orders: Side  # as a sender: which order to speak in
    readings: Side  # as a receiver: word -> concept
    read_orders: Side  # as a receiver: which order to assume


class GrammarAgent(Player):
    """Chooses a word for each concept and an order for each clause, and guesses at both."""

    stages = ("choose_words", "choose_order", "read_words", "read_order", "choose", "learn")

    def __init__(self, model: Any, index: int, node: Hashable) -> None:
        super().__init__(model)
        self.index, self.node = index, node  # its row in the model's policies, and its place
        n_urns = model.settings.order_urns
        self.order_tables = range(index * n_urns, (index + 1) * n_urns)

    @property
    def sender_urns(self) -> Urns:
        """concept -> word -> balls."""
        return view(self.model.rule, self.model.tables.words.memory[self.index, 0])

    @property
    def receiver_urns(self) -> Urns:
        """word -> concept -> balls."""
        return view(self.model.receiver_rule, self.model.tables.readings.memory[self.index, 0])

    @property
    def sender_order_urns(self) -> Urns:
        """order urn -> order -> balls. Urn 0 is the main clause's."""
        memory = self.model.tables.spoken_orders.memory
        return view(self.model.rule, (memory[table, 0, 0] for table in self.order_tables))

    @property
    def receiver_order_urns(self) -> Urns:
        memory = self.model.tables.read_orders.memory
        return view(self.model.receiver_rule, (memory[table, 0, 0] for table in self.order_tables))

    def choose_words(self) -> None:
        self.choose(self.model.rule, self.model.tables.words, [self.index])

    def choose_order(self) -> None:
        self.choose(self.model.rule, self.model.tables.spoken_orders, self.order_tables)

    def read_words(self) -> None:
        self.choose(self.model.receiver_rule, self.model.tables.readings, [self.index])

    def read_order(self) -> None:
        self.choose(self.model.receiver_rule, self.model.tables.read_orders, self.order_tables)

    def choose(self, rule: Rule, side: Side, tables: Iterable[int]) -> None:
        """Draw from an urn in each of these tables' turns."""
        for table in tables:
            for turn in side.turns(table):
                choice = rule.choose(side.memory[table], side.cue.item(turn), self.model.rng)
                record_choice(rule, side, turn, choice)

    def learn(self) -> None:
        """Update the urns with this round's lessons."""
        model, lessons = self.model, self.model.lessons
        learn_from_turns(model.rule, lessons.words, self.index)
        learn_from_turns(model.receiver_rule, lessons.readings, self.index)
        for table in self.order_tables:
            learn_from_turns(model.rule, lessons.spoken_orders, table)
            learn_from_turns(model.receiver_rule, lessons.read_orders, table)


def view(rule: Rule, urns: Iterable[Any]) -> Urns:
    return Urns(dict(enumerate(urns)), rule.black_balls, rule.has_balls)
