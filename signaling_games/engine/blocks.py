"""A large society as fixed blocks of agents, which can play their parts at the same time.

In the stages that agents play, each touches only its own urns and turns. There each block draws
from a random stream of its own, so the run is the same in any order and on any number of threads.
The world's stages, and a user's, are played whole, and draw from the model's generator.
"""

import multiprocessing
import threading
from typing import Any

import numpy as np
from numpy.random import SFC64, Generator

BLOCK = 5_000  # agents. A change here changes the runs of large societies


def blocks_of(n_agents: int) -> list[range]:
    """The agents of each block. A society that would fit in one has none."""
    starts = range(0, n_agents, BLOCK) if n_agents > BLOCK else ()
    return [range(start, min(start + BLOCK, n_agents)) for start in starts]


def new_streams(count: int) -> list[Generator]:
    return [Generator(SFC64(0)) for _ in range(count)]


def reseed(streams: list[Generator], rng: Generator) -> None:
    """Start the streams anew from the model's generator, which so stays all that a save needs."""
    words = rng.integers(2**64, size=(len(streams), 4), dtype=np.uint64)
    for stream, own in zip(streams, words, strict=True):
        state: Any = {"bit_generator": "SFC64", "has_uint32": 0, "uinteger": 0}
        stream.bit_generator.state = state | {"state": {"state": own}}


def play_by_agents(model: Any, stage: str) -> None:
    """Let the Mesa agents play a stage, each with its block's stream as the model's `rng`."""
    models_own, streams = model.rng, new_streams(len(model.agent_blocks))
    reseed(streams, models_own)
    try:
        for agents, stream in zip(model.agent_blocks, streams, strict=True):
            vars(model)["rng"] = stream
            for agent in model.players[agents.start : agents.stop]:
                getattr(agent, stage)()
    finally:
        vars(model)["rng"] = models_own


def usual_threads() -> int:
    """One a core; but only one in a worker, since a sweep already has a worker for each core."""
    import loky  # which knows of a container's limits

    in_front = threading.current_thread() is threading.main_thread()
    return loky.cpu_count() if in_front and not multiprocessing.parent_process() else 1
