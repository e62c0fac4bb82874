"""Muehlenbernd, "Structure and Variation of Signaling Conventions in Scale-free Networks"."""

from dataclasses import fields

import numpy as np

from signaling_games.experiments.parallel import parallel_map
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.muehlenbernd import (
    acquisition_questions,
    figures,
    hub_questions,
    published,
)
from signaling_games.experiments.reproductions.muehlenbernd.runs import Runs, watch
from signaling_games.model import NetworkModel

SIZES = {"quick": (2, 10_000), "standard": (10, 100_000), "long": (50, 100_000)}  # runs, rounds


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    n_runs, rounds = SIZES[size]
    seeds = np.random.SeedSequence(seed).generate_state(n_runs).tolist()
    results = parallel_map(
        lambda run: watch(run, NetworkModel(seed=seeds[run]), rounds),
        range(n_runs),
        workers=workers,
        progress="muehlenbernd",
    )
    describe(report, Runs.of(results))


def describe(report: Report, runs: Runs) -> None:
    report.text(
        f"{len(runs.numbers)} runs of {runs.timeline['round'].max():,} rounds, each on a new"
        " Holme-Kim network of 500 agents who learn by innovative reinforcement. The game of 3"
        " states and 9 messages, the network's and the rule's parameters, and the definitions of"
        " a learner, a region and an acquisition are reconstructed. Every interval is a 95%"
        " interval across runs, and none is corrected for the number of comparisons."
    )
    published.describe(report, runs)
    figures.describe(report, runs)
    hub_questions.small_regions(report, runs)
    hub_questions.innovation(report, runs)
    acquisition_questions.similarity(report, runs)
    acquisition_questions.transitivity(report, runs)
    acquisition_questions.thresholds(report, runs)
    report.heading("The data")
    for table in fields(runs):
        report.data(table.name, getattr(runs, table.name), table.metadata["holds"])
