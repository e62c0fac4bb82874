"""The sender, the receiver, and the member of a society, who is both."""

from collections.abc import Hashable
from typing import Any, ClassVar

import numpy as np

from signaling_games.agents.player import Player, learn_from_turns, record_choice
from signaling_games.agents.urn_view import Urns


class Sender(Player):
    """Sees a state and sends a message. It has a table of urns for each slot that it fills."""

    stages: ClassVar[tuple[str, ...]] = ("send", "choose_message", "learn")

    def __init__(self, model: Any, index: int, slots: range) -> None:
        super().__init__(model)
        self.index = index  # its row in the model's policies
        self.slots = slots

    def table(self, slot: int) -> int:
        """Where the urns for a slot are in the senders' arrays."""
        return self.index * self.model.game.n_slots + slot

    @property
    def sender_urns(self) -> Urns:
        """state -> message -> balls. With several slots the keys are (slot, what it sees)."""
        rule, memory = self.model.rule, self.model.sender_side.memory
        rows: dict[Hashable, Any] = {
            (slot, cue) if len(self.slots) > 1 else cue: row
            for slot in self.slots
            for cue, row in enumerate(memory[self.table(slot), 0])
        }
        return Urns(rows, rule.black_balls, rule.has_balls)

    def choose_message(self, state: int, slot: int) -> int:
        """Draw from the urn for this state."""
        model = self.model
        return model.rule.choose(model.sender_side.memory[self.table(slot)], state, model.rng)

    def send(self) -> None:
        """Choose a message in each of this round's plays."""
        rule, side = self.model.rule, self.model.sender_side
        for slot in self.slots:
            for turn in side.turns(self.table(slot)):
                record_choice(rule, side, turn, self.choose_message(side.cue.item(turn), slot))

    def learn(self) -> None:
        """Update the urns with each play's reward."""
        for slot in self.slots:
            learn_from_turns(self.model.rule, self.model.sender_side, self.table(slot))


class Receiver(Player):
    """Hears a message and chooses an act."""

    stages: ClassVar[tuple[str, ...]] = ("receive", "choose_act", "learn")

    def __init__(self, model: Any, index: int = 0) -> None:
        super().__init__(model)
        self.index = index

    @property
    def receiver_urns(self) -> Urns:
        """message -> act -> balls. `Game.cue_labels` gives the keys in a complex game."""
        rule, urns = self.model.receiver_rule, self.model.receiver_side.memory[self.index, 0]
        rows = dict(zip(self.model.game.cue_labels, urns, strict=True))
        return Urns(rows, rule.black_balls, rule.has_balls)

    def choose_act(self, message: int) -> int:
        """Draw from the urn for this message."""
        model = self.model
        return model.receiver_rule.choose(
            model.receiver_side.memory[self.index], message, model.rng
        )

    def receive(self) -> None:
        """Choose an act in each of this round's plays."""
        rule, side = self.model.receiver_rule, self.model.receiver_side
        for turn in side.turns(self.index):
            record_choice(rule, side, turn, self.choose_act(side.cue.item(turn)))

    def learn(self) -> None:
        """Update the urns with each play's reward."""
        learn_from_turns(self.model.receiver_rule, self.model.receiver_side, self.index)


class NetworkAgent(Sender, Receiver):
    """Sends to each of its neighbours, and hears from each."""

    stages = ("forget", "send", "choose_message", "receive", "choose_act", "learn")

    def __init__(self, model: Any, index: int, node: Hashable) -> None:
        super().__init__(model, index, range(model.game.n_slots))
        self.node = node

    def forget(self) -> None:
        """Extinction: forget how to understand the messages that it would never send."""
        model = self.model
        if model.forgets:
            tables = model.sender_side.memory[self.table(0) : self.table(len(self.slots))]
            unheld = ~model.sources.held_in(tables)
            side, layers = model.receiver_side, model.receiver_rule.urn_layers()
            np.copyto(side.memory[self.index, :layers], side.blank[:layers], where=unheld[:, None])

    def learn(self) -> None:
        """Update both roles' urns; under `mirror`, also each with what the other role saw."""
        Sender.learn(self)
        Receiver.learn(self)
        model = self.model
        if model.mirror:
            for slot in self.slots:
                learn_from_turns(model.rule, model.sender_mirror, self.table(slot))
            learn_from_turns(model.receiver_rule, model.receiver_mirror, self.index)
