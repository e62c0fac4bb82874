"""The sender, the receiver, and the member of a society, who is both."""

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar

import numpy as np

from signaling_games.agents.member import Member
from signaling_games.agents.player import Player
from signaling_games.agents.side import Side, learn_from, record_choice
from signaling_games.agents.urn_view import Urns, urns_of
from signaling_games.learning_rules import Rule
from signaling_games.read_only import fixed


class Sender(Player):
    """An agent who sees a state and sends a message. It has a table for each slot that it fills."""

    stages: ClassVar[tuple[str, ...]] = ("send", "choose_message", "learn")
    slots: range = fixed()

    def __init__(self, model: Any, index: int, slots: range) -> None:
        super().__init__(model, index)
        self.slots = slots

    def table(self, slot: int) -> int:
        """Where the urns for a slot are in the senders' arrays."""
        return self.index * self.model.game.n_slots + slot

    def tables_in(self, side: Side) -> Sequence[int]:
        return [self.table(slot) for slot in self.slots]

    @property
    def sender_urns(self) -> Urns:
        """state -> message -> balls. With several slots the keys are (slot, what it sees)."""
        side = self.model.sender_side
        if len(self.slots) == 1:
            return urns_of(side, self.table(self.slots[0]))
        cues = range(side.shape[1])
        return Urns(side, {(s, cue): (self.table(s), cue) for s in self.slots for cue in cues})

    def choose_message(self, state: int, slot: int) -> int:
        """Draw from the urn for this state."""
        side, table = self.model.sender_side, self.table(slot)
        return side.rule_of(table).choose(side.table(table), state, self.model.rng)

    def message_chances(self, state: int, slot: int) -> np.ndarray:
        """The chance that `choose_message` gives each message."""
        side, table = self.model.sender_side, self.table(slot)
        return side.rule_of(table).policy(side.table(table))[state]

    def send(self) -> None:
        """Choose a message in each of this round's plays."""
        side, turns = self.model.sender_side, self.model.sender_turns
        for slot in self.slots:
            for turn in turns.of_table(self.table(slot)):
                record_choice(side, turns, turn, self.choose_message(turns.cue.item(turn), slot))

    def learn(self) -> None:
        """Update the urns with each play's reward."""
        side, turns = self.model.sender_side, self.model.sender_turns
        for slot in self.slots:
            learn_from(side, turns, turns.of_table(self.table(slot)))


class Receiver(Player):
    """An agent who hears a message and chooses an act."""

    stages: ClassVar[tuple[str, ...]] = ("receive", "choose_act", "learn")

    @property
    def rule(self) -> Rule:
        return self.model.receiver_rule

    def tables_in(self, side: Side) -> Sequence[int]:
        return [self.index]

    @property
    def receiver_urns(self) -> Urns:
        """message -> act -> balls. `Game.cue_labels` gives the keys in a complex game."""
        labels = enumerate(self.model.game.cue_labels)
        return Urns(self.model.receiver_side, {label: (self.index, cue) for cue, label in labels})

    def choose_act(self, message: int) -> int:
        """Draw from the urn for this message."""
        side = self.model.receiver_side
        return side.rule_of(self.index).choose(side.table(self.index), message, self.model.rng)

    def act_chances(self, message: int) -> np.ndarray:
        """The chance that `choose_act` gives each act."""
        side = self.model.receiver_side
        return side.rule_of(self.index).policy(side.table(self.index))[message]

    def receive(self) -> None:
        """Choose an act in each of this round's plays."""
        side, turns = self.model.receiver_side, self.model.receiver_turns
        for turn in turns.of_table(self.index):
            record_choice(side, turns, turn, self.choose_act(turns.cue.item(turn)))

    def learn(self) -> None:
        """Update the urns with each play's reward."""
        turns = self.model.receiver_turns
        learn_from(self.model.receiver_side, turns, turns.of_table(self.index))


class NetworkAgent(Member, Sender, Receiver):
    """An agent who sends to each of its neighbours, and hears from each."""

    stages = ("forget", "send", "choose_message", "receive", "choose_act", "learn")

    def __init__(self, model: Any, index: int, node: Hashable) -> None:
        super().__init__(model, index, range(model.game.n_slots))
        self.node = node

    @property
    def partners(self) -> dict[Hashable, float]:
        """node -> the chance that it sends to that neighbour in a round."""
        row = self.model.latest("partner_chances")[[self.index]]
        return dict(zip([self.model.nodes[i] for i in row.indices], row.data.tolist(), strict=True))

    @property
    def committed(self) -> bool:
        """Whether it holds to its convention: see the model's `commit` and `release`."""
        return self.model.is_committed.item(self.index)

    def learn(self) -> None:
        """Update both roles' urns; under `mirror`, also each with what the other role saw."""
        Sender.learn(self)
        Receiver.learn(self)
        model = self.model
        as_sender, as_receiver = model.reflections.as_sender, model.reflections.as_receiver
        for slot in self.slots:
            learn_from(model.sender_side, as_sender, as_sender.of_table(self.table(slot)))
        learn_from(model.receiver_side, as_receiver, as_receiver.of_table(self.index))
