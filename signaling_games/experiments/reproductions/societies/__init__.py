"""Five questions about societies that are not the paper's, each beside its controls."""

from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.lab import Lab
from signaling_games.experiments.reproductions.societies import (
    contact,
    friends,
    imitation,
    newcomers,
    tipping,
)

EXPERIMENTS = tipping.run, imitation.run, friends.run, contact.run, newcomers.run


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    report.text(
        "Unless an experiment says otherwise, agents play the paper's game of 3 states and 9"
        " messages, and learn by its rule, which is partly reconstructed. No published figure is"
        " reproduced here: the predictions are our own, and were made with trial runs in sight."
        " Intervals are 95% intervals across runs."
    )
    Lab(report, size, seed, workers).conduct(EXPERIMENTS)
