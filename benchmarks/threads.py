"""One society of 100,000 agents on one thread and on several, in turns, by the clock.

python benchmarks/threads.py [THREADS]
"""

import statistics
import sys
import time

from signaling_games import NetworkModel

N_AGENTS, TURNS, ROUNDS = 100_000, 7, 20
STARTS = 0, 1_000  # early on most plays fail, and there is more to learn from them


def seconds_on(model, threads):
    model.threads = threads
    model.prepare()
    start = time.perf_counter()
    model.play(ROUNDS, progress=False)
    return time.perf_counter() - start


def main():
    threads = int(sys.argv[1]) if sys.argv[1:] else 2
    model = NetworkModel(n_agents=N_AGENTS, seed=1)
    for start in STARTS:
        model.play(start - model.round, progress=False)
        turns = [(seconds_on(model, 1), seconds_on(model, threads)) for _ in range(TURNS)]
        play = 1e9 * statistics.median(one for one, _ in turns) / ROUNDS / len(model.plays.state)
        ratio = statistics.median(one / several for one, several in turns)
        print(f"from round {start:,}: {play:.0f} ns a play on one, {ratio:.2f} x on {threads}")


if __name__ == "__main__":
    main()
