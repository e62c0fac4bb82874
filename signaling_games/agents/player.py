"""What all the agents share."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import mesa

from signaling_games.agents.side import Side
from signaling_games.learning_rules import Rule
from signaling_games.overrides import mentions, users_attributes
from signaling_games.read_only import fixed, is_unlocked


class _IdsInModel:
    """A stand-in for Mesa 3.3's `Agent._ids`, whose counter for each model keeps it alive."""

    def __getitem__(self, model: mesa.Model) -> Any:
        return vars(model).setdefault("_agent_ids", itertools.count(1))


class Player(mesa.Agent):
    """A Mesa agent whose urns live in its model's arrays."""

    # The methods that the fast path stands in for. Overriding one selects the agents engine.
    stages: ClassVar[tuple[str, ...]] = ()

    model: Any = fixed()
    index: int = fixed()  # its row in the model's policies

    if not TYPE_CHECKING:
        _ids = _IdsInModel()

    def __init__(self, model: Any, index: int) -> None:
        if not is_unlocked(model):
            raise ValueError("a model makes its own agents, so one that is added would never play")
        super().__init__(model)
        self.index = index

    @property
    def rule(self) -> Rule:
        """The rule that it learns by."""
        return self.model.rule

    def tables_in(self, side: Side) -> Sequence[int]:
        """Its tables among those of one side."""
        raise NotImplementedError

    def turns(self) -> list[Any]:
        """In a round that `model.play_until` has stopped: its choices that can still be changed."""
        return self.model.open_turns(self)

    def own_attributes(self) -> set[str]:
        """The names of the attributes that a user has put on it."""
        return users_attributes(
            self, {"unique_id"} if self.pos is not None else {"unique_id", "pos"}
        )

    def remove(self) -> None:
        self.model._lost_an_agent = True
        super().remove()

    def __setattr__(self, name: str, value: Any) -> None:
        model = vars(self).get("model")
        if model is not None and not is_unlocked(model):
            is_mine = hasattr(type(self), name) or mentions(type(self), name)
            if name in model.declared() and not is_mine:
                remedy = "set it on the model; in a society, set_rule gives agents their own values"
                raise AttributeError(f"{name} is no attribute of an agent: {remedy}")
            model.note_change()
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self.model.note_change()
        super().__delattr__(name)
