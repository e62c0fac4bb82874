"""One turn of a stopped round, whose choice can be supplied from outside."""

from typing import Any

from signaling_games.agents.side import record_choice


class Turn:
    """What an agent sees in one play, and what it has chosen. Assign `choice` to overrule it."""

    __slots__ = ("_model", "_round", "_turn", "cue", "n_options", "stage")

    def __init__(self, model: Any, stage: str, turn: int) -> None:
        side, turns, _ = model.turns_by_stage()[stage]
        self._model, self._round, self._turn = model, model.round, turn
        self.stage, self.cue, self.n_options = stage, turns.cue.item(turn), side.shape[2]

    @property
    def choice(self) -> int:
        return self._open()[1].choice.item(self._turn)

    @choice.setter
    def choice(self, choice: int) -> None:
        record_choice(*self._open(), self._turn, choice)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.__slots__ and hasattr(self, name):
            raise AttributeError(f"a turn's {name} can't be assigned, only its choice")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<Turn: {self.stage}, on the cue {self.cue}, with {self.n_options} options>"

    def _open(self) -> tuple[Any, Any]:
        side, turns, user = self._model.turns_by_stage()[self.stage]
        if self._model.round != self._round or not self._model.is_between(self.stage, user):
            raise ValueError(f"this turn is over: the stage {user} has used its choice")
        return side, turns
