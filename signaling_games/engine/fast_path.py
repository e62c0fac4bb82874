"""One model's rounds as compiled code."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from signaling_games.engine.blocks import new_streams, reseed, usual_threads
from signaling_games.engine.compiler import CompileError, Source, kernel_for
from signaling_games.engine.crew import Crew
from signaling_games.engine.program import constants_of, round_loop, with_checks
from signaling_games.engine.records import RuleRecords
from signaling_games.engine.shortcuts import drop_notes, shortcuts_for
from signaling_games.engine.stand_ins import StandIn
from signaling_games.learning_rules import Rule
from signaling_games.overrides import is_built_in

KEPT_SOURCES = 100
_sources: dict[Any, Source] = {}


def rule_functions(rules: Sequence[type[Rule]]) -> tuple[Any, ...]:
    return tuple(getattr(rule, name) for rule in rules for name in ("choose", "learn", "settled"))


def source_for(stages: Sequence[Any], records: RuleRecords, in_blocks: bool) -> Source:
    """The code of a round, as it is now. Following it takes milliseconds, so it is kept."""
    rules = [kind.rule for kind in records.kinds]
    key = tuple(stages), records.kinds, records.differ, in_blocks, rule_functions(rules)
    source = _sources.get(key)
    if source is None or not source.is_current():
        suspects = rule_functions([rule for rule in rules if not is_built_in(rule)])
        shortcuts = shortcuts_for(records.kinds, records.differ, in_blocks)
        source = Source(with_checks(stages), shortcuts, suspects)
        if len(_sources) >= KEPT_SOURCES:
            _sources.clear()
        _sources[key] = source
    return source


class FastPath:
    """A kernel, and the stand-in of the model that it plays. Making one may raise CompileError."""

    def __init__(self, model: Any) -> None:
        self.stages, self.changes = model.stages_in_round(), model._changes
        self.records = RuleRecords(model.tables)
        self.source = source_for(self.stages, self.records, bool(model.agent_blocks))
        self.stand_in = StandIn(model, self.records, self.source.names | {"tables"})
        if self.source.users:
            refuse_aliases(model, self.source.names)
        self.calls, constants = with_checks(self.stages), constants_of(self.stand_in.value)
        is_society = hasattr(model, "nodes")
        self.kernel = kernel_for(
            lambda: round_loop(self.calls, constants, is_society),
            self.source,
            arguments=(0, 0, 0, self.stand_in.value),
            variant=(tuple(map(self.source.functions.index, self.calls)), constants, is_society),
            sfc=type(model.rng.bit_generator) is np.random.SFC64,
        )
        self.streams = new_streams(len(model.agent_blocks))
        self.blocks = [
            self.stand_in.of_block(agents, model.n_agents, stream)
            for agents, stream in zip(model.agent_blocks, self.streams, strict=True)
        ]
        self.threads = (model.settings.threads or usual_threads()) if self.blocks else 1

    def fits(self, model: Any) -> bool:
        """Whether it still plays this model. With a user's code there is no telling."""
        is_same = model._changes == self.changes and model.stages_in_round() == self.stages
        if self.source.suspects or not is_same:
            return False
        return source_for(self.stages, self.records, bool(self.blocks)) is self.source

    def start(self) -> None:
        """The urns may have been written to since it last played."""
        for scratch in self.stand_in.scratch.values():
            drop_notes(scratch)

    def play(self, rounds: int) -> None:
        arrays = self.records.arrays if self.source.users else ()
        before = [records.tobytes() for records in arrays]
        if self.blocks:
            self.play_in_blocks(rounds)
        else:
            self.kernel((rounds, 0, len(self.calls), self.stand_in.value))
        for kind, records, content in zip(self.records.kinds, arrays, before, strict=False):
            if records.tobytes() != content:
                raise ValueError(
                    f"{kind.rule.__name__} writes to itself, which compiled code can't keep;"
                    " keep what a learner knows in a layer of its memory"
                )

    def play_in_blocks(self, rounds: int) -> None:
        """Stage by stage, since all the blocks must be through one before the next begins."""
        whole = self.stand_in.value
        with Crew(self.threads) as crew:
            for _ in range(rounds):
                for place, call in enumerate(self.calls):
                    if hasattr(call, "by_agents"):
                        reseed(self.streams, whole.rng)
                        parts = [(1, place, place + 1, block) for block in self.blocks]
                        crew.do_all(self.kernel, parts)
                    else:
                        self.kernel((1, place, place + 1, whole))


def refuse_aliases(model: Any, names: frozenset[str]) -> None:
    """The fast path notices a write to the urns only if it goes through a side's `memory`."""
    for name in names & vars(model).keys():
        value = vars(model)[name]
        urns = (side.memory for side in model.tables)
        if isinstance(value, np.ndarray) and any(np.may_share_memory(value, u) for u in urns):
            raise CompileError(f"it reaches the urns through model.{name}, not by a side's memory")
