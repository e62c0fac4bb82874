"""Where the time of a play goes in the paper's model: python benchmarks/stages.py"""

import statistics
import time
from unittest.mock import patch

import numpy as np

from signaling_games import NetworkModel
from signaling_games.engine import program

WARM_UP, ROUNDS, TURNS = 2_000, 200, 40


def warmed_up() -> NetworkModel:
    model = NetworkModel(seed=1, engine="fast")
    model.play(WARM_UP)
    return model


def of_one_convention() -> NetworkModel:
    model = warmed_up()
    model.commit(model.nodes, (0, 1, 2))
    model.release(model.nodes)
    model.play(WARM_UP)
    return model


def ns_a_play(model: NetworkModel) -> float:
    start = time.process_time_ns()
    model._engines.fast.play(ROUNDS)
    return (time.process_time_ns() - start) / ROUNDS / len(model.plays.state)


def shares_of_stages(model: NetworkModel) -> dict[str, float]:
    """It calls the kernel for one stage at a time, and takes off what a call for none costs."""
    fast = model._engines.fast
    spans = [(place, place + 1) for place in range(len(fast.calls))] + [(0, 0)]
    times = np.zeros((ROUNDS * TURNS, len(spans)))
    for row in times:
        for column, span in enumerate(spans):
            start = time.perf_counter()
            fast.kernel((1, *span, fast.stand_in.value))
            row[column] = time.perf_counter() - start
    *stages, idle = np.median(times, axis=0)
    net = np.maximum(np.array(stages) - idle, 0)
    return {call.__name__: share for call, share in zip(fast.calls, net / net.sum(), strict=True)}


def main() -> None:
    models = {"the paper's model": warmed_up(), "once all agree": of_one_convention()}
    with patch.object(program, "PAPERS_GAME", None):
        models["in the kernel that other sizes share"] = warmed_up()
    turns = [[ns_a_play(model) for model in models.values()] for _ in range(TURNS)]
    medians = [statistics.median(column) for column in zip(*turns, strict=True)]
    for name, median in zip(models, medians, strict=True):
        print(f"{name}: {median:.1f} ns a play")
    for stage, share in shares_of_stages(models["the paper's model"]).items():
        print(f"  {stage}: {share * medians[0]:.1f}")


if __name__ == "__main__":
    main()
