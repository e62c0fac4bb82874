"""What does a Lewis game need for complex signals to evolve? One experiment for each answer."""

from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.complex_signals import (
    grammar,
    noise,
    salience,
    slots,
    spread,
)
from signaling_games.experiments.reproductions.lab import Lab

EXPERIMENTS = (
    slots.conjunction,
    slots.order,
    slots.context,
    noise.confusion,
    noise.repetition,
    salience.cost,
    salience.risk,
    grammar.generalisation,
    grammar.recursion,
    spread.regions,
    spread.turnover,
    grammar.compared,
)


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    report.text(
        "Bochman's post asks for the least that must be added to a Lewis game for simple learners"
        " to evolve and spread complex signals. Each experiment adds one thing, beside a control"
        " without it. Unless it says otherwise, one sender and one receiver learn by plain urns,"
        " and success is the exact chance of it at the end of a run. Intervals are across runs."
    )
    Lab(report, size, seed, workers).conduct(EXPERIMENTS)
