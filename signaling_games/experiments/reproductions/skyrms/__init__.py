"""Skyrms, "Signals" (2010): the ten figures that Evoke redraws, each beside a check."""

from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.lab import Lab
from signaling_games.experiments.reproductions.skyrms import (
    assortment,
    chain,
    cycles,
    flows,
    invention,
    learning,
    pooling,
)

TOPICS = flows, learning, chain, cycles, assortment, pooling, invention


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    report.text(
        "We have not seen the book. The figures' numbers and settings are second-hand, from the"
        " package Evoke 0.1.4, which redraws them. In the tables of claims, 'derived' marks what we"
        " worked out from the equations, and 'Evoke' what we measured by running that package,"
        " with its own sampling error as the margin. Only 'about 0.9' in figure 8.1 is the book's,"
        " and that is second-hand too."
    )
    Lab(report, size, seed, workers).conduct(topic.run for topic in TOPICS)
