"""Choose between the Mesa agents and the fast path, and play a model by the one that is chosen."""

import warnings
from functools import partial
from typing import Any

import numpy as np

from signaling_games.agents.urn_view import MAX_WEIGHT
from signaling_games.engine.compiler import CompileError
from signaling_games.engine.fast_path import FastPath
from signaling_games.engine.pacing import play_in_batches
from signaling_games.engine.shortcuts import check_indices
from signaling_games.fingerprint import is_ours
from signaling_games.overrides import is_built_in, overridden_stage, overrides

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
        obstacle = overridden_stage(model.players) or overridden_by(model)
        if not obstacle:
            try:
                self.fast = earlier if earlier and earlier.fits(model) else FastPath(model)
                return "fast"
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
            rounds -= 1
            self.choose(model)  # its stages may have changed the model
        fast, batch = self.fast, 1
        if fast:
            fast.start()
            if model.stages is not model.built_in_class().stages:
                check_indices(model)  # in another order, a stage may read what it finds
            if not fast.source.suspects:
                batch += FIRST_BATCH_CELLS // cells_in_a_round(model)
        play = partial(play_counted, model, fast.play if fast else partial(play_by_agents, model))
        play_in_batches(play, partial(check_weights, model), rounds, batch, progress)


def play_by_agents(model: Any, rounds: int) -> None:
    for _ in range(rounds):
        model.play_round()


def play_counted(model: Any, play: Any, rounds: int) -> None:
    expected = model.round + rounds
    play(rounds)
    if model.round != expected:
        raise ValueError("each round must be counted once: let your pay call the built-in one")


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
    rules = [type(side.rule) for side in model.tables]
    names = [kind.__name__ for kind in rules if not is_built_in(kind)]
    names += [f"the stage {stage.__name__}" for stage in model.stages if not is_ours(stage)]
    return " or ".join(dict.fromkeys(names)) or "the round"


def check_weights(model: Any) -> None:
    """Stop a run whose weights no longer give chances."""
    for name, side in model.sides().items():
        memory, rule = side.memory, type(side.rule).__name__
        lowest, highest = memory.min(), memory.max()
        in_range = lowest >= -MAX_WEIGHT and highest <= MAX_WEIGHT
        if np.isnan(highest) or (not in_range and np.isfinite(side.blank).all()):
            raise OverflowError(
                f"by round {model.round:,} the weights of the {name} have overflowed, or are not"
                f" numbers; {rule} or a stage must keep them bounded, as by rescaling each urn"
            )
        if lowest < 0 and side.rule.has_balls and memory[:, 0].min() < 0:
            raise ValueError(
                f"by round {model.round:,} an urn of the {name} holds a negative weight, which"
                f" can't be drawn; {rule} or a stage must keep weights at 0 or more"
            )
