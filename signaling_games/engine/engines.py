"""Choose between the Mesa agents and the fast path, and play a model by the one that is chosen."""

import warnings
from functools import partial
from typing import Any

import numpy as np

from signaling_games.agents.urn_view import MAX_WEIGHT
from signaling_games.engine.background import StillCompiling
from signaling_games.engine.compiler import CompileError
from signaling_games.engine.fast_path import FastPath
from signaling_games.engine.pacing import play_in_batches
from signaling_games.engine.shortcuts import check_indices
from signaling_games.fingerprint import is_ours
from signaling_games.overrides import is_built_in, overridden_stage, overrides

COUNTED_ONCE = "each round must be counted once: let your pay call the built-in one"
FIRST_BATCH_CELLS = 20_000  # built-in code goes through this many weights in a few milliseconds


class Engines:
    """One model's two engines. A copy or a pickle of it holds no compiled code."""

    def __init__(self) -> None:
        self.fast: FastPath | None = None  # as `choose` has left it
        self.warned = ""

    def __reduce__(self) -> tuple[Any, ...]:
        return Engines, ()

    def choose(self, model: Any) -> str:
        """Compile if the fast path is wanted, and say which engine will play."""
        if vars(model).get("_lost_an_agent"):
            raise ValueError("an agent was removed, but its plays remain; build a new model")
        wanted, earlier, self.fast = model.settings.engine, self.fast, None
        if wanted == "agents":
            return "agents"
        obstacle = overridden_stage(model) or overridden_by(model)
        if not obstacle:
            try:
                self.fast = earlier if earlier and earlier.fits(model) else FastPath(model)
                return "fast"
            except StillCompiling:
                return "agents"
            except CompileError as error:
                obstacle = f"{users_parts(model)} can't be compiled: {error}"
                if wanted == "auto" and obstacle != self.warned:
                    self.warned = obstacle
                    warnings.warn(f"{obstacle}. The slower Mesa agents run it.", stacklevel=4)
        if wanted == "fast":
            raise ValueError(f"engine='fast' is not possible, since {obstacle}")
        return "agents"

    def play(self, model: Any, rounds: int, progress: bool | None) -> None:
        if model.next_stage:
            model.play_round()
            self.between_rounds(model)
            rounds -= 1
            model.prepare()  # its stages may have changed the model
        self.start(model)
        batch = 1
        if self.fast and not self.fast.source.suspects:
            batch += FIRST_BATCH_CELLS // cells_in_a_round(model)
        play, check = partial(self.play_batch, model), partial(check_weights, model)
        play_in_batches(play, check, rounds, batch, progress)

    def start(self, model: Any) -> None:
        """Take up the model as plain Python has left it."""
        if self.fast:
            self.fast.start()
            if model.stages is not model.built_in_class().stages:
                check_indices(model)  # in another order, a stage may read what it finds

    def play_batch(self, model: Any, rounds: int) -> None:
        """Play rounds, stopping for the events, and for the stages that come between rounds."""
        end = model.round + rounds
        while model.round < end:
            stop = model.round + 1
            if not self.fast:
                model.play_round()
            else:
                stop = stop if model.stages_between_rounds() else min(end, model.next_event)
                self.fast.play(stop - model.round)
            if model.round != stop:
                raise ValueError(COUNTED_ONCE)
            self.between_rounds(model)

    def between_rounds(self, model: Any) -> None:
        stages = model.stages_between_rounds()
        for stage in stages:
            model.play_stage(stage)
        if model.run_events() or not all(map(is_ours, stages)):
            model.prepare()  # a user's function may have changed anything
            self.start(model)
        elif stages:
            self.start(model)


def cells_in_a_round(model: Any) -> int:
    """At most how many weights a round goes through."""
    n_turns = max(len(indices) for indices, _ in model.index_limits)
    return sum((side.shape[0] + n_turns) * side.blank.size for side in model.tables)


def overridden_by(model: Any) -> str | None:
    """Name a method of the model that the fast path would bypass."""
    names = [stage.__name__ for stage in model.stages if model.overrides(stage)]
    names += [name for name in ("play_round", "play_stage") if overrides(model, name)]
    return f"{type(model).__name__}.{names[0]} is overridden" if names else None


def users_parts(model: Any) -> str:
    """The rules and stages that may be why compiling has failed."""
    rules = {type(rule): None for side in model.tables for rule in side.rules}
    names = [kind.__name__ for kind in rules if not is_built_in(kind)]
    names += [f"the stage {s.__name__}" for s in model.stages_in_round() if not is_ours(s)]
    return " or ".join(dict.fromkeys(names)) or "the round"


def check_weights(model: Any) -> None:
    """Stop a run whose weights no longer give chances."""
    for name, side in model.sides().items():
        memory, rule = side.memory, " or ".join({type(r).__name__: None for r in side.rules})
        lowest, highest = memory.min(), memory.max()
        in_range = lowest >= -MAX_WEIGHT and highest <= MAX_WEIGHT
        if np.isnan(highest) or (not in_range and np.isfinite(side.blanks).all()):
            raise OverflowError(
                f"by round {model.round:,} the weights of the {name} have overflowed, or are not"
                f" numbers; {rule} or a stage must keep them bounded, as by rescaling each urn"
            )
        if lowest < 0 and (memory[side.with_balls[side.rule_index], 0] < 0).any():
            raise ValueError(
                f"by round {model.round:,} an urn of the {name} holds a negative weight, which"
                f" can't be drawn; {rule} or a stage must keep weights at 0 or more"
            )
