"""Published results, rerun. Each module has a `run(report, size, seed, workers)` to copy."""

import importlib
import os
from pathlib import Path

from signaling_games.parameters import Parameter, refuse_unknown

REPRODUCTIONS = {
    "muehlenbernd": "Muehlenbernd: regions of convention in a scale-free network",
    "muehlenbernd-settings": "Muehlenbernd: how much rests on the reconstructed settings",
    "societies": "Societies: minorities, imitation, friends, contact and new learners",
    "conflict": "Conflicting interests: honesty, deception and cheap talk",
    "barrett": "Barrett: how often urn learning fails, by the size of the game",
    "skyrms": "Skyrms: ten figures of Signals, from evolution to invention",
    "bochman": "Bochman: the post's learning rules, and why its code could not learn",
    "complex-signals": "Complex signals: conjunction, order, context, noise, cost and grammar",
}
SIZES = ("quick", "standard", "long")
SEED = Parameter(0, "The seed that every run's seed comes from.", int, 0, 2**48)


def reproduce(
    name: str,
    out: str | os.PathLike[str],
    *,
    size: str = "standard",
    seed: int = 0,
    workers: int | None = None,
) -> Path:
    """Run one of `REPRODUCTIONS`, write its report into the folder `out`, and return its page.

    `size` is "quick" (a smoke test of seconds), "standard" or "long". `workers` is the number of
    processes, by default one a core; it does not change the results.
    """
    refuse_unknown("reproduction", [name], REPRODUCTIONS)
    refuse_unknown("size", [size], SIZES)
    seed = SEED.read("seed", seed)
    from signaling_games.experiments.report import Report  # slow, and a listing does not need it

    report = Report(out, REPRODUCTIONS[name], seed=seed, size=size)
    module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
    module.run(report, size, seed, workers)
    return report.write()
