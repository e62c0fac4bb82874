"""numba's types of stand-ins, and of the values in them."""

from collections import namedtuple
from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import lower_getattr, lower_setattr, models, overload_attribute, register_model

_types: dict[Hashable, Any] = {}  # by layout


class StandsIn:
    """Tells a stand-in from any other named tuple."""

    __slots__ = ()


@cache
def tuple_class(name: str, fields: tuple[str, ...]) -> Any:
    """The class of a stand-in."""
    return type(name, (namedtuple(name, fields), StandsIn), {"__slots__": ()})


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


def layout_of(value: Any) -> Any:
    """What a value's type depends on. It is far quicker to find, and to compare, than the type."""
    if isinstance(value, np.ndarray):
        flags = value.flags
        order = flags.c_contiguous, flags.f_contiguous
        return value.dtype, value.ndim, order, flags.aligned, flags.writeable
    if isinstance(value, tuple):
        return type(value), *map(layout_of, value)
    if isinstance(value, np.void):
        return value.dtype
    return (int, value.bit_length() // 64) if type(value) is int else type(value)


def type_of(value: Any) -> Any:
    """numba's type of a value, or None if it has none, as for a number of more than 64 bits."""
    layout = layout_of(value)
    if layout not in _types:
        _types[layout] = type_of_tuple(value) if isinstance(value, tuple) else type_of_item(value)
    return _types[layout]


def type_of_item(value: Any) -> Any:
    try:
        return numba.typeof(value)
    except ValueError:
        return None


def type_of_tuple(value: Any) -> Any:
    types, name = [type_of(item) for item in value], type(value).__name__
    if isinstance(value, StandsIn):
        kind = {"Model": ModelType, "Side": SideType}.get(name, StandInType)
        return kind(name, value._fields, types)  # type: ignore[attr-defined]
    return numba.types.BaseTuple.from_types(types, type(value))


def in_words(kind: Any) -> Any:
    """A numba type as text, with the names of its fields."""
    if not isinstance(kind, numba.types.BaseTuple):
        return str(kind)
    return [getattr(kind, "fields", None), *map(in_words, getattr(kind, "types", ()))]
