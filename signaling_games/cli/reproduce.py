"""`signaling-games reproduce`: rerun a published result."""

from argparse import Namespace

from signaling_games.experiments.pools import WORKERS
from signaling_games.experiments.reproductions import REPRODUCTIONS, reproduce


def main(options: Namespace) -> None:
    if options.name is None:
        width = max(map(len, REPRODUCTIONS))
        for name, description in REPRODUCTIONS.items():
            print(f"{name:{width}}  {description}")
        return
    workers = WORKERS.read("workers", options.workers)
    out = options.out or options.name
    page = reproduce(options.name, out, size=options.size, seed=options.seed, workers=workers)
    print(f"The report is {page}")
