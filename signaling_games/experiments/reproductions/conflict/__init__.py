"""What learners make of games in which the sender and the receiver want different things."""

from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.conflict import (
    bias,
    common_interest,
    deceit,
    lying,
    regions,
)
from signaling_games.experiments.reproductions.lab import Lab

EXPERIMENTS = lying.run, deceit.run, bias.run, common_interest.run, regions.run


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    report.text(
        "The equilibria are derived here. What is called published is second-hand, and the other"
        " predictions are our own, made with trial runs in sight. In the named games, rules get"
        " each role's rewards rescaled from 0 to 1. Intervals are 95% intervals across runs."
    )
    Lab(report, size, seed, workers).conduct(EXPERIMENTS)
