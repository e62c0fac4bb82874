"""Plays a second on one core: both engines, vectorised numpy and the peers, side by side.

python benchmarks/speed.py    (`make bench` installs the peers first)
"""

import statistics
import subprocess
import sys
import time
import timeit
from functools import partial

import numpy_baseline
import peers

from signaling_games import LewisModel, NetworkModel

REPEATS = 7
Q_LEARNING = {"epsilon": 0.1, "step_size": 0.1}


def player(model, engine):
    model.engine = engine

    def play(rounds):
        model.play(rounds)
        return model.measures()["success"]

    return play


def warmed(kind, engine, **parameters):
    model = kind(seed=1, **parameters)
    model.play(1_000)
    return player(model, engine)


def warmed_numpy(graph):
    play = numpy_baseline.society(graph)
    play(1_000)
    return play


def race(title, entrants):
    """The entrants take turns: name -> (a maker of `play`, plays a round, rounds a repeat)."""
    print(f"\n{title}\n{'':28}{'plays/s':>12}{'success':>9}")
    players, speeds, success = {}, {}, {}
    for name, (make, _, _) in entrants.items():
        try:
            players[name] = make()
        except ImportError:
            print(f"{name:28}not installed")
    for _ in range(REPEATS):
        for name, play in players.items():
            _, plays, rounds = entrants[name]
            start = time.process_time()
            success[name] = play(rounds)
            speeds.setdefault(name, []).append(plays * rounds / (time.process_time() - start))
    speeds = {name: statistics.median(values) for name, values in speeds.items()}
    for name, speed in speeds.items():
        print(f"{name:28}{float(f'{speed:.3g}'):12,.0f}{success[name]:9.2f}")
    return speeds


def seconds_to_run(*arguments):
    command = partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)
    return statistics.median(timeit.repeat(command, number=1, repeat=3))


def main():
    pair = partial(warmed, LewisModel, n_states=3)
    urns = race(
        "A 3 x 3 pair, Roth-Erev",
        {
            "fast path": (partial(pair, "fast"), 1, 10**7),
            "Mesa agents": (partial(pair, "agents"), 1, 20_000),
            "numpy, 1,000 pairs at once": (partial(numpy_baseline.pairs, 1_000), 1_000, 2_000),
            "Evoke": (peers.evoke, 1, 10_000),
        },
    )
    pair = partial(pair, rule="epsilon_greedy", **Q_LEARNING)
    race(
        "A 3 x 3 pair, Q-learning",
        {
            "fast path": (partial(pair, "fast"), 1, 10**7),
            "Mesa agents": (partial(pair, "agents"), 1, 20_000),
            "OpenSpiel": (partial(peers.open_spiel, **Q_LEARNING), 1, 3_000),
        },
    )
    model = NetworkModel(seed=1)
    plays = 2 * len(model.links)
    race(
        "The paper's society, from round 1,000",
        {
            "fast path": (partial(warmed, NetworkModel, "fast"), plays, 5_000),
            "Mesa agents": (partial(warmed, NetworkModel, "agents"), plays, 10),
            "numpy": (partial(warmed_numpy, model.graph), plays, 100),
        },
    )
    print()
    if "Evoke" in urns:
        for name, target in ("fast path", 1_000), ("Mesa agents", 2):
            print(f"{name}: {urns[name] / urns['Evoke']:,.1f} x Evoke (target {target:,})")
    model.play(2_000)
    measuring = statistics.median(timeit.repeat(model.measures, number=1, repeat=200))
    print(f"measures() at 500 agents: {1e3 * measuring:.2f} ms (target 2)")
    helping = seconds_to_run("-m", "signaling_games", "--help")
    print(f"signaling-games --help: {helping:.2f} s (target 0.5)")
    starting = seconds_to_run("-c", "import signaling_games as s; s.NetworkModel().play()")
    print(f"a second start, to the end of the first round: {starting:.1f} s")


if __name__ == "__main__":
    main()
