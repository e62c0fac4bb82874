"""One model's rounds as compiled code."""

from collections.abc import Sequence
from typing import Any

import numba
import numpy as np

from signaling_games.engine.compiler import CompileError, Source, kernel_for
from signaling_games.engine.program import constants_of, round_loop, with_checks
from signaling_games.engine.shortcuts import drop_notes, shortcuts_for
from signaling_games.engine.stand_ins import StandIn, as_record
from signaling_games.fingerprint import names_in
from signaling_games.learning_rules import Rule
from signaling_games.overrides import is_built_in

KEPT_SOURCES = 100
_sources: dict[Any, Source] = {}


def rule_functions(kinds: Sequence[type[Rule]]) -> tuple[Any, ...]:
    return tuple(getattr(kind, name) for kind in kinds for name in ("choose", "learn", "settled"))


def source_for(stages: Sequence[Any], kinds: tuple[type[Rule], ...]) -> Source:
    """The code of a round, as it is now. Following it takes milliseconds, so it is kept."""
    key = tuple(stages), kinds, rule_functions(kinds)
    source = _sources.get(key)
    if source is None or not source.is_current():
        suspects = rule_functions([kind for kind in kinds if not is_built_in(kind)])
        source = Source(with_checks(stages), shortcuts_for(kinds), suspects)
        if len(_sources) >= KEPT_SOURCES:
            _sources.clear()
        _sources[key] = source
    return source


class FastPath:
    """A kernel, and the stand-in of the model that it plays. Making one may raise CompileError."""

    def __init__(self, model: Any) -> None:
        self.stages, self.changes = model.stages, model._changes
        records = {side: as_record(side.rule) for side in model.tables}
        layouts = {(type(side.rule), record.dtype): None for side, record in records.items()}
        self.kinds = tuple(kind for kind, _ in layouts)
        self.source = source_for(self.stages, self.kinds)
        names = {name for function in self.source.functions for name in names_in(function)}
        self.stand_in = StandIn(model, records, names | {"tables"})
        if self.source.users:
            refuse_aliases(model, names)
        calls, constants = with_checks(self.stages), constants_of(self.stand_in.value)
        self.kernel = kernel_for(
            lambda: round_loop(calls, constants),
            self.source,
            types=(numba.int64, self.stand_in.type),
            variant=[[self.source.functions.index(call) for call in calls], constants],
            sfc=type(model.rng.bit_generator) is np.random.SFC64,
        )

    def fits(self, model: Any) -> bool:
        """Whether it still plays this model. With a user's code there is no telling."""
        if (
            self.source.suspects
            or model._changes != self.changes
            or model.stages is not self.stages
        ):
            return False
        return source_for(self.stages, self.kinds) is self.source

    def start(self) -> None:
        """The urns may have been written to since it last played."""
        for scratch in self.stand_in.scratch.values():
            drop_notes(scratch)

    def play(self, rounds: int) -> None:
        records = self.stand_in.records if self.source.users else {}
        before = [record.tobytes() for record in records.values()]
        self.kernel((rounds, self.stand_in.value))
        for (side, record), content in zip(records.items(), before, strict=True):
            if record.tobytes() != content:
                raise ValueError(
                    f"{type(side.rule).__name__} writes to itself, which compiled code can't keep;"
                    " keep what a learner knows in a layer of its memory"
                )


def refuse_aliases(model: Any, names: set[str]) -> None:
    """The fast path notices a write to the urns only if it goes through a side's `memory`."""
    for name in names & vars(model).keys():
        value = vars(model)[name]
        urns = (side.memory for side in model.tables)
        if isinstance(value, np.ndarray) and any(np.may_share_memory(value, u) for u in urns):
            raise CompileError(f"it reaches the urns through model.{name}, not by a side's memory")
