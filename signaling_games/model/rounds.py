"""A round as a list of stages, and how the Mesa agents play it, one stage at a time."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from types import FunctionType
from typing import Any

from mesa.agent import AgentSet

from signaling_games.agents.side import Side
from signaling_games.agents.turn_view import Turn
from signaling_games.agents.turns import Turns
from signaling_games.engine.blocks import play_by_agents
from signaling_games.engine.shortcuts import check_indices
from signaling_games.fingerprint import is_ours
from signaling_games.model.seeds import refuse_unseeded
from signaling_games.overrides import is_built_in
from signaling_games.parameters import refuse_unknown

Stage = Callable[[Any], None]


def by_agents(stage: Stage) -> Stage:
    """Mark a stage in which each Mesa agent does its own part, by its method of the same name."""
    vars(stage)["by_agents"] = True
    return stage


def between_rounds(stage: Stage) -> Stage:
    """Mark a stage that stays plain Python, after each round that is compiled. It comes last."""
    vars(stage)["between_rounds"] = True
    return stage


def only_with(name: str, *values: str) -> Callable[[Stage], Stage]:
    """Mark a stage that is left out, and not compiled, unless a parameter has such a value."""

    def mark(stage: Stage) -> Stage:
        vars(stage)["only_with"] = name, values
        return stage

    return mark


class Stages(tuple[Stage, ...]):
    """The stages of a round, in order. Each is a plain function of the model."""

    def __new__(cls, stages: Iterable[Stage]) -> "Stages":
        listed = list(stages) if isinstance(stages, Iterable) else [None]
        for stage in listed:
            if not isinstance(stage, FunctionType):
                raise ValueError(
                    f"stages must be a list of plain functions, not {stages!r:.60}"
                    " (for mesa.batch_run, put the list in a list)"
                )
            refuse_unseeded(stage)
        if [stage.__name__ for stage in listed].count("pay") != 1:
            raise ValueError("stages must have pay just once, since that also counts the round")
        for stage, later in pairwise(listed):
            if hasattr(stage, "between_rounds") and not hasattr(later, "between_rounds"):
                raise ValueError(
                    f"{stage.__name__} comes between rounds, so {later.__name__} must go before"
                    " it, or be marked @between_rounds too"
                )
        return super().__new__(cls, listed)

    @property
    def names(self) -> list[str]:
        return [stage.__name__ for stage in self]

    @cached_property
    def between(self) -> tuple[Stage, ...]:
        """The last stages, which come between rounds."""
        return tuple(stage for stage in self if hasattr(stage, "between_rounds"))

    def place_of(self, name: str) -> int:
        refuse_unknown("stage", [name], self.names)
        return self.names.index(name)

    def before(self, name: str, stage: Stage) -> "Stages":
        """These stages, with a new one before the one that is named."""
        place = self.place_of(name)
        return Stages([*self[:place], stage, *self[place:]])

    def after(self, name: str, stage: Stage) -> "Stages":
        """These stages, with a new one after the one that is named."""
        place = self.place_of(name) + 1
        return Stages([*self[:place], stage, *self[place:]])

    def __repr__(self) -> str:
        return f"<Stages: {', '.join(self.names)}>"


class Staged:
    """The part of a model that goes through the stages in plain Python, and can stop between."""

    stages: Stages
    players: list[Any]
    random: Any

    _played = 0  # stages of the present round

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "stages" in vars(cls):
            cls.stages = Stages(cls.stages)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "stages":
            if self._played:
                raise ValueError("the stages can't change within a round")
            value = Stages(value)
        super().__setattr__(name, value)

    def turns_by_stage(self) -> dict[str, tuple[Side, Turns, str]]:
        """For each stage in which agents choose: its turns, and the stage that uses the choices."""
        raise NotImplementedError

    @property
    def agent_blocks(self) -> list[range]:
        """The agents who share a random stream, in a society that can play on several threads."""
        return []

    @classmethod
    def built_in_class(cls) -> Any:
        """The built-in model that this one is, or descends from."""
        return next(kind for kind in cls.__mro__ if "stages" in vars(kind) and is_built_in(kind))

    def is_due(self: Any, stage: Stage) -> bool:
        """Whether a stage has anything to do under the present parameters."""
        name, values = getattr(stage, "only_with", (None, ()))
        return name is None or getattr(self.settings, name) in values

    def stages_in_round(self) -> list[Stage]:
        """The stages that the fast path compiles."""
        return [s for s in self.stages if s not in self.stages.between and self.is_due(s)]

    def stages_between_rounds(self) -> list[Stage]:
        return [stage for stage in self.stages.between if self.is_due(stage)]

    def switched_on(self) -> dict[str, str]:
        """The built-in stages marked `only_with` that are due, each with its parameter."""
        optional = [s for s in self.built_in_class().stages if hasattr(s, "only_with")]
        return {stage.__name__: stage.only_with[0] for stage in optional if self.is_due(stage)}

    def needed_stages(self) -> dict[str, str]:
        """The stages without which a parameter would be ignored, each with that parameter."""
        return self.switched_on()

    def refuse_missing_stages(self) -> None:
        """Refuse a parameter whose stage a user has left out, or has tried to override."""
        for stage, name in self.needed_stages().items():
            if stage not in self.stages.names:
                raise ValueError(
                    f"{name}={getattr(self, name)!r} needs the stage {stage}; start from"
                    f" {self.built_in_class().__name__}.stages, or switch {name} off"
                )
        for stage in self.switched_on():
            if hasattr(self, stage):
                raise ValueError(
                    f"{type(self).__name__}.{stage} would never be called; to replace that stage,"
                    f" put a function named {stage} in the list of stages"
                )

    @property
    def next_stage(self) -> str | None:
        """The name of the stage that comes next in a round that is under way; else None."""
        return self.stages[self._played].__name__ if self._played else None

    def play_round(self) -> None:
        """Play what is left of the round."""
        self.play_stages(len(self.stages) - len(self.stages.between))

    def play_stages(self, stop: int) -> None:
        """Play the round's stages up to this place in the list."""
        state = vars(self)  # written directly, since a model's checks on assignment take a while
        try:
            while self._played < stop:
                self.play_stage(self.stages[self._played])
                state["_played"] = self._played + 1
        except BaseException:
            self._played = 0  # half a stage can't be taken up again
            raise
        state["_played"] = self._played % (len(self.stages) - len(self.stages.between))

    def play_stage(self, stage: Stage) -> None:
        name = stage.__name__
        if not self.is_due(stage):
            return
        if hasattr(stage, "by_agents") and self.agent_blocks:
            play_by_agents(self, name)
        elif hasattr(stage, "by_agents"):
            self.agents_in(name).do(name)
        elif self.overrides(stage):
            getattr(self, name)()
        else:
            stage(self)
        if not is_ours(stage):
            check_indices(self)

    def agents_in(self, stage: str) -> AgentSet:
        """The agents who take part in a stage, in the order of their turns."""
        sets = vars(self).setdefault("_agents_in", {})
        if stage not in sets:
            sets[stage] = AgentSet((a for a in self.players if stage in a.stages), self.random)
        return sets[stage]

    def overrides(self, stage: Stage) -> bool:
        """Whether a stage is one of the model's methods, and another has taken its place."""
        name = stage.__name__
        if name not in vars(self) and getattr(type(self), name, stage) is stage:
            return False
        return any(vars(kind).get(name) is stage for kind in type(self).__mro__)

    def is_between(self, first: str, last: str) -> bool:
        """Whether, in this round, one stage has been played and a later one has not."""
        played = self.stages.names[: self._played]
        return first in played and last not in played

    def refuse_during_plays(self, change: str) -> None:
        draws_partners = any(s.__name__ == "meet" and self.is_due(s) for s in self.stages)
        first = "meet" if draws_partners else "nature"
        if self.is_between(first, "learn"):
            raise ValueError(f"{change} can't change between the stages {first} and learn")

    def open_turns(self, agent: Any) -> list[Turn]:
        """An agent's choices of this round that have been made, and not yet used."""
        return [
            Turn(self, stage, turn)
            for stage, (side, turns, user) in self.turns_by_stage().items()
            if stage in agent.stages and self.is_between(stage, user)
            for table in agent.tables_in(side)
            for turn in turns.of_table(table)
        ]
