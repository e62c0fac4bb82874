"""Plays a second under each rule, for a pair with 3 states and 3 messages, on one core.

python benchmarks/rules.py [RULE ...]
"""

import sys
import time

from signaling_games import RULES, LewisModel

PLAYS, SEEDS = 2_000_000, 3
PLAIN_URNS = 15  # the floors, in million plays a second
FLOORS = {"ucb": 5, "beta_ucb": 5, "dirichlet": 5, "gittins": 5, "thompson": 1.5}


def speed(rule: object, seed: int) -> float:
    """Million plays a second, from a newborn pair on. Compiling is not counted."""
    model = LewisModel(n_states=3, rule=rule, seed=seed, engine="fast")
    start = time.process_time()
    model.play(PLAYS)
    return PLAYS / (time.process_time() - start) / 1e6


def main(names: list[str]) -> int:
    print("| rule | million plays a second | floor |\n|---|---|---|")
    slow = []
    for name in names:
        median = sorted(speed(name, seed) for seed in range(SEEDS))[SEEDS // 2]
        floor = FLOORS.get(name, PLAIN_URNS)
        print(f"| `{name}` | {median:.1f} | {floor} |", flush=True)
        if median < floor:
            slow.append(name)
    print("Below the floor:", ", ".join(slow) or "none")
    return bool(slow)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(RULES)))
