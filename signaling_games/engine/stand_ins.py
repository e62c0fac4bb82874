"""What compiled code gets in place of a model, its sides and its rules.

A stand-in is a named tuple of the attributes that the code mentions. Arrays are shared with the
model, and numbers are copied.
"""

import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from signaling_games.agents.side import Side
from signaling_games.engine.numba_types import tuple_class, type_of
from signaling_games.engine.records import NUMBER, RuleRecords, as_record
from signaling_games.engine.rule_calls import calls_of
from signaling_games.engine.shortcuts import Scratch
from signaling_games.fingerprint import is_ours
from signaling_games.games.settings import GameParameters
from signaling_games.learning_rules import Rule
from signaling_games.overrides import is_built_in

GAME_TABLES = {name for name, spec in GameParameters.declared().items() if spec.kind is object}
OF_RULES = ("rule_index", "blanks", "learning", "with_balls")  # a side's, if the code needs them
SIDES = "sender_side", "receiver_side"
AS_IT_IS = NUMBER | np.void | np.random.Generator


class Mix(NamedTuple):
    """The rules of a side whose tables differ."""

    records: tuple[np.ndarray, ...]  # of each kind
    rule_index: np.ndarray  # [table]
    n_options: int
    kind: np.ndarray  # [rule]
    place: np.ndarray  # [rule]: among the records of its kind
    urn_layers: np.ndarray  # [rule]
    settles: np.ndarray  # [rule]


class StandIn:
    """A model as compiled code sees it, which is `value`."""

    def __init__(self, model: Any, records: RuleRecords, names: frozenset[str]) -> None:
        self.names, self.records = names, records
        n_turns = max(len(indices) for indices, _ in model.index_limits)
        self.scratch = {side: Scratch.new(side.shape, n_turns) for side in model.tables}
        self.sides = {side: self.of_side(side) for side in model.tables}
        self.value = self.named("Model", {"score": model.score, **self.attributes_of(model)})

    def of_block(self, agents: range, n_agents: int, rng: np.random.Generator) -> Any:
        """A society's stand-in in which only these agents choose and learn, by this generator."""

        def narrowed(side: Any) -> Any:
            each = side.shape[0] // n_agents
            return side._replace(start=agents.start * each, stop=agents.stop * each)

        sides = {name: narrowed(getattr(self.value, name)) for name in SIDES}
        return self.value._replace(rng=rng, **sides)

    def attributes_of(self, model: Any) -> dict[str, Any]:
        """Those that can't change while compiled code plays. A user's property could."""
        declared, found = model.declared(), {}
        for name in present_in(model, self.names, declared):
            in_class = getattr(type(model), name, None)
            is_users_property = isinstance(in_class, property) and not is_ours(in_class.fget)
            is_games = name in GAME_TABLES and name in declared  # `model.game` has it as a table
            if not (name == "round" or is_users_property or is_games):
                found[name] = getattr(model, name, None)
        return found

    def of_side(self, side: Side) -> Any:
        attributes = {
            "memory": side.memory,
            "unwatched": side.memory,  # for the shortcuts, which keep the notes right themselves
            "blank": side.blank,
            "shape": side.shape,
            "start": 0,  # of the tables that choose and learn
            "stop": side.shape[0],
            "scratch": self.scratch[side],
            **{name: getattr(side, name) for name in OF_RULES if name in self.names},
            **(self.own_rules(side) if self.records.differ else self.one_rule(side)),
        }
        return self.named("Side", attributes)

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

    def named(self, name: str, attributes: dict[str, Any]) -> Any:
        converted = {key: self.convert(value) for key, value in attributes.items()}
        kept = {key: value for key, value in converted.items() if value is not None}
        return tuple_class(name, tuple(kept))(*kept.values())

    def convert(self, value: Any) -> Any:
        """A value as compiled code can take it, or None if there is no way."""
        is_array = type(value) is np.ndarray and value.dtype.kind in "biufV"
        if is_array or isinstance(value, AS_IT_IS):
            return None if type_of(value) is None else value
        if isinstance(value, Side):
            return self.sides.get(value)
        if isinstance(value, Rule):
            return self.convert(as_record(value))
        if isinstance(value, tuple):
            items = [self.convert(item) for item in value]
            if not items or any(item is None for item in items):
                return None
            return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
        if dataclasses.is_dataclass(value) and is_built_in(type(value)) and not callable(value):
            attributes = {n: getattr(value, n, None) for n in present_in(value, self.names)}
            return self.named(type(value).__name__, attributes)
        return None


def present_in(owner: Any, names: frozenset[str], further: Iterable[str] = ()) -> list[str]:
    """Those of the names that are an object's attributes, or these further ones, in order."""
    scopes = vars(owner), further, *map(vars, type(owner).__mro__)
    return sorted(set().union(*(names.intersection(scope) for scope in scopes)))
