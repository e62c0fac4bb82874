"""How a sweep scales: its time on one and on two cores, and its memory as the runs grow.

python benchmarks/sweeps.py        (about three minutes; needs psutil)
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

SWEEP = """
import sys, time
from signaling_games import LewisModel, sweep

runs, rounds, workers, out = sys.argv[1:]
start = time.perf_counter()
table = sweep(LewisModel, {"n_states": 3}, runs=runs, rounds=rounds, workers=workers, out=out)
print(time.perf_counter() - start, table["expected_success"].mean())
"""


def measure(runs: int, rounds: int, workers: int) -> tuple[float, float]:
    """Seconds that the call takes, and the peak MB of all its processes together."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-c", SWEEP, str(runs), str(rounds), str(workers), out]
        process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        peak = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.25)
        output, errors = process.communicate()
    if process.returncode:
        sys.exit(errors)
    seconds, success = map(float, output.split())
    print(
        f"{runs:6,} runs of {rounds:9,} plays on {workers}: {seconds:5.1f} s, {peak / 1e6:4.0f} MB,"
        f" mean success {success:.6f}"
    )
    return seconds, peak


if __name__ == "__main__":
    measure(1, 100, 1)  # compiles, if this is the first use
    (one, _), (two, _) = (measure(1000, 10**6, workers) for workers in (1, 2))
    print(f"Two cores take {two:.1f} s (goal: under 60), {one / two:.2f} x as fast (goal: 1.7).\n")
    for workers in (1, 2):
        (_, few), (_, many) = (measure(runs, 100, workers) for runs in (1000, 10_000))
        print(f"Ten times the runs take {many / few:.2f} x the memory.\n")
