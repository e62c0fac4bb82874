"""The cost of one look by a `RegionTracker`, by the size of the society."""

import time

from signaling_games import NetworkModel
from signaling_games.analysis.tracking import RegionTracker

LOOKS = 50

for n_agents in 500, 5000, 50_000:
    model = NetworkModel(n_agents=n_agents, seed=1)
    tracker, seconds = RegionTracker(window=100, hold=50, burn_in=0), 0.0
    model.play(500)
    for _ in range(LOOKS):
        model.play(10)
        start = time.process_time()
        tracker.observe(model)
        seconds += time.process_time() - start
    print(f"{n_agents:>6,} agents: {1000 * seconds / LOOKS:6.1f} ms of CPU a look")
