"""What compiled code gets in place of a model, its sides and its rules.

A stand-in is a named tuple of the attributes that the code mentions. Arrays are shared with the
model, and numbers are copied.
"""

import dataclasses
from collections import namedtuple
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import lower_getattr, lower_setattr, models, overload_attribute, register_model

from signaling_games.agents.side import Side
from signaling_games.engine.records import NUMBER, RuleRecords, as_record
from signaling_games.engine.rule_calls import calls_of
from signaling_games.engine.shortcuts import Scratch
from signaling_games.fingerprint import is_ours
from signaling_games.games.settings import GameParameters
from signaling_games.learning_rules import Rule
from signaling_games.overrides import is_built_in

GAME_TABLES = {name for name, spec in GameParameters.declared().items() if spec.kind is object}
OF_RULES = ("rule_index", "blanks", "learning", "with_balls")  # a side's, if the code needs them


class Mix(NamedTuple):
    """The rules of a side whose tables differ."""

    records: tuple[np.ndarray, ...]  # of each kind
    rule_index: np.ndarray  # [table]
    n_options: int
    kind: np.ndarray  # [rule]
    place: np.ndarray  # [rule]: among the records of its kind
    urn_layers: np.ndarray  # [rule]
    settles: np.ndarray  # [rule]


@cache
def tuple_class(name: str, fields: tuple[str, ...]) -> Any:
    return namedtuple(name, fields)


class StandInType(numba.types.NamedTuple):
    """numba's type of a stand-in. Unlike a named tuple's, it is the same in another process."""

    def __init__(self, name: str, fields: tuple[str, ...], types: Sequence[Any]) -> None:
        super().__init__(tuple(types), tuple_class(name, fields))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.instance_class.__name__, self.fields, self.types)

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.instance_class.__name__, ()


class ModelType(StandInType):
    """The type of a model's stand-in, whose `round` goes up as it plays."""


class SideType(StandInType):
    """The type of a side's stand-in, which notes that code has asked for its `memory`."""


for each in StandInType, ModelType, SideType:
    register_model(each)(models.TupleModel)


@overload_attribute(ModelType, "round", inline="always")
def get_round(model: Any) -> Any:
    def rounds_played(model: Any) -> Any:
        return int(model.score[0])

    return rounds_played


@lower_getattr(SideType, "memory")
def get_memory(context: Any, builder: Any, kind: Any, side: Any) -> Any:
    def note_it(side: Any) -> None:
        side.scratch.touched[0] = True

    context.compile_internal(builder, note_it, numba.none(kind), [side])
    field = context.get_getattr(kind, "unwatched")
    return field(context, builder, kind, side, "unwatched")


@lower_setattr(SideType, "memory")
def set_memory(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """So that `side.memory *= 0.99` compiles."""

    def copy_in(side: Any, tables: np.ndarray) -> None:
        if tables.shape != side.unwatched.shape:
            raise ValueError("a side's memory keeps its shape")
        side.scratch.touched[0] = True
        target, source = side.unwatched.flat, tables.flat
        for place in range(tables.size):
            target[place] = source[place]

    return context.compile_internal(builder, copy_in, signature, arguments)


class StandIn:
    """A model as compiled code sees it: `value`, and numba's `type` of that."""

    def __init__(self, model: Any, records: RuleRecords, names: Collection[str]) -> None:
        self.names = sorted(name for name in names if not name.startswith("_"))
        self.records = records
        n_turns = max(len(indices) for indices, _ in model.index_limits)
        self.scratch = {side: Scratch.new(side.shape, n_turns) for side in model.tables}
        self.sides = {side: self.of_side(side) for side in model.tables}
        attributes = {"score": model.score, **self.attributes_of(model)}
        self.value, self.type = self.named(ModelType, "Model", attributes)

    def attributes_of(self, model: Any) -> dict[str, Any]:
        """Those that can't change while compiled code plays. A user's property could."""
        declared, found = model.declared(), {}
        for name in self.names:
            in_class = getattr(type(model), name, None)
            is_users_property = isinstance(in_class, property) and not is_ours(in_class.fget)
            is_games = name in GAME_TABLES and name in declared  # `model.game` has it as a table
            if not (name == "round" or is_users_property or is_games):
                found[name] = getattr(model, name, None)
        return found

    def of_side(self, side: Side) -> tuple[Any, Any]:
        attributes = {
            "memory": side.memory,
            "unwatched": side.memory,  # for the shortcuts, which keep the notes right themselves
            "blank": side.blank,
            "shape": side.shape,
            "scratch": self.scratch[side],
            **{name: getattr(side, name) for name in OF_RULES if name in self.names},
            **(self.own_rules(side) if self.records.differ else self.one_rule(side)),
        }
        return self.named(SideType, "Side", attributes)

    def one_rule(self, side: Side) -> dict[str, Any]:
        [(kind, place)], arrays = self.records.places[side], self.records.arrays
        return {
            "rules": tuple(array[place if k == kind else 0] for k, array in enumerate(arrays)),
            "kind": kind,
            "urn_layers": side.rule.urn_layers(),
            "settles": calls_of(type(side.rule)).settles,
        }

    def own_rules(self, side: Side) -> dict[str, Any]:
        kind, place = np.array(self.records.places[side], np.uint32).T.copy()
        classes = [each.rule for each in self.records.kinds]
        urn_layers = np.array([each.urn_layers() for each in classes])[kind]
        settles = np.array([calls_of(each).settles for each in classes])[kind]
        by_rule = kind, place, urn_layers, settles
        return {"mix": Mix(self.records.arrays, side.rule_index, side.shape[2], *by_rule)}

    def named(self, kind: type, name: str, attributes: dict[str, Any]) -> tuple[Any, Any]:
        converted = {key: pair for key, v in attributes.items() if (pair := self.convert(v))}
        values, types = [pair[0] for pair in converted.values()], [p[1] for p in converted.values()]
        fields = tuple(converted)
        return tuple_class(name, fields)(*values), kind(name, fields, types)

    def convert(self, value: Any) -> tuple[Any, Any] | None:
        """A value as compiled code can take it, with its type; or None if there is no way."""
        if isinstance(value, Side):
            return self.sides.get(value)
        if isinstance(value, Rule):
            return self.convert(as_record(value))
        if isinstance(value, tuple):
            pairs: list[Any] = [self.convert(item) for item in value]
            if not pairs or None in pairs:
                return None
            values, types = zip(*pairs, strict=True)
            if hasattr(value, "_fields"):
                return type(value)(*values), numba.types.BaseTuple.from_types(types, type(value))
            return values, numba.types.BaseTuple.from_types(types)
        if dataclasses.is_dataclass(value) and is_built_in(type(value)) and not callable(value):
            attributes = {name: getattr(value, name, None) for name in self.names}
            return self.named(StandInType, type(value).__name__, attributes)
        is_array = type(value) is np.ndarray and value.dtype.kind in "biufV"
        if is_array or isinstance(value, NUMBER | np.void | np.random.Generator):
            try:
                return value, numba.typeof(value)
            except ValueError:  # such as a whole number of more than 64 bits
                return None
        return None
