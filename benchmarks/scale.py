"""The cost of a play, set-up time and memory of the paper's model, from 500 to a million agents.

python benchmarks/scale.py [FIGURE.png]    (Linux or macOS; about three minutes)
"""

import multiprocessing
import resource
import sys
import time

import pandas as pd

from signaling_games import NetworkModel
from signaling_games.engine.blocks import BLOCK

SIZES = 500, 5_000, 100_000, 1_000_000
WARM_UP, ROUNDS = 100, 50  # rounds; every size is timed at the same stage of learning
PLAY, SET_UP, MEMORY = "a play (ns)", "set-up (s)", "memory of the model (MB)"


def peak_megabytes():
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def measure(n_agents):
    NetworkModel(n_agents=10).play()  # so that loading the compiled code is not counted
    before, start = peak_megabytes(), time.process_time()
    model = NetworkModel(n_agents=n_agents, threads=1, seed=1)
    set_up = time.process_time() - start
    model.play(WARM_UP)
    start = time.process_time()
    model.play(ROUNDS)
    play = (time.process_time() - start) / ROUNDS / (2 * len(model.links))
    model.measures()
    peak = peak_megabytes()
    return {PLAY: 1e9 * play, SET_UP: set_up, MEMORY: peak - before, "whole process (MB)": peak}


def plot(table, path):
    from signaling_games.viz.style import PALETTE, panels

    figure, axes = panels(1, 3)
    for ax, column in zip(axes, (PLAY, SET_UP, MEMORY), strict=True):
        ax.plot(table.index, table[column], "o-", color=PALETTE[0], label="measured")
        ax.set(xscale="log", xlabel="agents", ylabel=column)
        if column == PLAY:
            ax.set_ylim(0, 1.3 * table[column].max())
        else:
            linear = table.index * table[column].iloc[-1] / SIZES[-1]
            ax.loglog(table.index, linear, ":", color="gray", label="linear growth")
            ax.legend()
    figure.savefig(path, dpi=110)


def main():
    # A new process for each size, since a process's peak memory never falls.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        pool.map(measure, (10, BLOCK + 1))  # compiles, which takes memory too
        table = pd.DataFrame(pool.map(measure, SIZES, chunksize=1), SIZES)
    print(table.round(2).to_string())
    if len(sys.argv) > 1:
        plot(table, sys.argv[1])


if __name__ == "__main__":
    main()
