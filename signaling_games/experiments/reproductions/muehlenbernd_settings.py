"""The paper's society under other values of the settings that we had to reconstruct."""

import math
from collections import Counter, defaultdict
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from signaling_games.analysis.estimates import AMOUNT, Estimate, pooled
from signaling_games.analysis.hubs import size_correlation
from signaling_games.experiments.claims import Claim, judged
from signaling_games.experiments.parallel import parallel_map
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.muehlenbernd import (
    acquisition_questions,
    hub_questions,
    published,
)
from signaling_games.experiments.reproductions.muehlenbernd.runs import Runs, watch
from signaling_games.model import NetworkModel
from signaling_games.viz import style

LEVELS = {  # the default comes first
    "n_states": (3, 2, 4),
    "n_messages": (9, 4, 16),
    "n_links": (2, 3, 4),
    "triangle_prob": (0.8, 0.4, 1.0),
    "urn_size": (20, 10, 40),
}
# A design is the place of each setting's value among its levels.
DEFAULTS = "00000"
ONE_AT_A_TIME = [DEFAULTS[:i] + level + DEFAULTS[i + 1 :] for i in range(5) for level in "12"]
# With the defaults, an orthogonal array: any two values of any two settings meet twice.
SEVERAL_AT_ONCE = [
    *("01111", "02222", "10011", "11122", "12200", "20102", "21210", "22021", "00221"),
    *("01002", "02110", "10120", "11201", "12012", "20212", "21020", "22101"),
]
DESIGNS = [DEFAULTS, *ONE_AT_A_TIME, *SEVERAL_AT_ONCE]
SIZES = {  # designs, runs of each, and rounds
    "quick": (["00000", "00010"], 2, 10_000),
    "standard": (DESIGNS, 5, 100_000),
    "long": (DESIGNS, 10, 100_000),
}


class Target(NamedTuple):
    """A published figure, as a range, and how large a miss counts as one unit."""

    low: float
    high: float
    unit: float

    def miss(self, value: float) -> float:
        return float(value - np.clip(value, self.low, self.high)) / self.unit


TARGETS = {
    "utility": Target(0.75, 0.95, 0.1),
    "regions": Target(20, 20, 5),
    "runs with a region above 250": Target(0.2, 0.2, 0.2),
    "r, all agents": Target(-0.405, -0.405, 0.1),
    "r, top agents": Target(-0.634, -0.634, 0.1),
    "differ in one message": Target(1, 1, 0.1),
    "lower transitivity": Target(1, 1, 0.1),
}


def settings_of(design: str) -> dict[str, Any]:
    return {name: LEVELS[name][int(place)] for name, place in zip(LEVELS, design, strict=True)}


def label_of(design: str) -> str:
    return "{} x {}, m {}, p {}, urn {}".format(*settings_of(design).values())


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    designs, n_runs, rounds = SIZES[size]
    tasks = [(design, number, seed, rounds) for design in designs for number in range(n_runs)]
    results = parallel_map(lambda task: play(*task), tasks, workers=workers, progress="settings")
    by_design = defaultdict(list)
    for (design, *_), result in zip(tasks, results, strict=True):
        by_design[design].append(result)
    describe(report, {design: Runs.of(runs) for design, runs in by_design.items()})


def play(design: str, number: int, seed: int, rounds: int) -> Runs:
    (own_seed,) = np.random.SeedSequence([seed, int(design), number]).generate_state(1).tolist()
    return watch(number, NetworkModel(**settings_of(design), seed=own_seed), rounds, variants=())


def figures_of(runs: Runs) -> dict[str, float]:
    """Our value of each of `TARGETS`. Regions are all, or those of 5 or more: whichever fits."""
    regions, events = runs.regions, runs.acquisitions
    counts = [runs.count(regions[regions["size"] >= least]).mean() for least in (1, 5)]
    lower = published.share_lower(events, "occupier", "retreater", "normalised_transitivity")
    values = [
        published.utility(runs).mean(),
        min(counts, key=lambda count: abs(TARGETS["regions"].miss(count))),
        (runs.count(regions[regions["size"] > 250]) > 0).mean(),
        size_correlation(runs.agents, "region_centrality", "all"),
        size_correlation(runs.agents, "region_centrality", "top"),
        (events["difference"] == 1).mean(),
        lower.value,
    ]
    return dict(zip(TARGETS, values, strict=True))


def distance(runs: Runs) -> Estimate:
    """The root mean square of the misses. It is NaN if a figure does not arise at all."""

    def of_some(rows: pd.DataFrame) -> float:
        figures = figures_of(runs.only(rows["run"]))
        return math.sqrt(np.mean([TARGETS[name].miss(v) ** 2 for name, v in figures.items()]))

    return pooled(of_some, pd.DataFrame({"run": runs.numbers}), AMOUNT)


def our_answers(runs: Runs) -> list[Claim]:
    """The answers of the report on the paper, each as a test of these runs."""
    tries, _, founded = hub_questions.innovation_measures(runs).values()
    counts = acquisition_questions.difference_counts(runs)
    events = acquisition_questions.with_ranks(runs.acquisitions, ("occupier", "retreater"), runs)
    small = hub_questions.in_small_regions(runs)
    tried, founded = (hub_questions.hub_excess(runs.agents, each) for each in (tries, founded))
    similar = acquisition_questions.excess_over("borders", counts)
    lower = published.share_lower(events, "occupier", "retreater", "ranked_transitivity")
    return [
        Claim.between("Hubs are no more often in small regions", "", small, high=0),
        Claim.between("Hubs try more new messages", "", tried, low=0),
        Claim.between("Hubs found no more conventions", "", founded, high=0),
        Claim.between("Acquisitions favour a difference of one", "", similar, low=0),
        Claim.equals("Transitivity has no effect beside size", 0.5, lower),
    ]


def describe(report: Report, studies: dict[str, Runs]) -> None:
    first = next(iter(studies.values()))
    report.text(
        f"{len(studies)} combinations of the reconstructed settings have {len(first.numbers)} runs"
        f" of {first.timeline['round'].max():,} rounds each: the defaults, each setting changed"
        " alone, and an orthogonal array of all five. A label gives states x messages, m, p and"
        " the urn's size. Intervals are across runs, and none is corrected for their number."
    )
    nearest(report, studies)
    answers(report, studies)
    ends = [
        runs.timeline.drop_duplicates("run", keep="last").assign(**settings_of(design))
        for design, runs in studies.items()
    ]
    report.data("runs", pd.concat(ends), "Each run's settings and seed, and how it ended.")


def nearest(report: Report, studies: dict[str, Runs]) -> None:
    report.heading("Which settings come nearest?")
    report.text(
        "Each of seven published figures is missed by so many units: 0.1 for the utility, a"
        " correlation or a share of acquisitions, 5 for the regions, and 0.2 for the share of"
        " runs. The units are our choice. The distance is the root mean square of the seven."
        " The last two are shares of the acquisitions, which a few events can meet by luck."
    )
    distances = {design: distance(runs) for design, runs in studies.items()}
    table = pd.DataFrame({design: figures_of(runs) for design, runs in studies.items()}).T
    table.insert(0, "distance", [found.value for found in distances.values()])
    table = table.sort_values("distance")
    table["acquisitions"] = [len(studies[design].acquisitions) for design in table.index]
    best = "; ".join(
        f"{label_of(design)}, at {distances[design]}, acquisitions: {count}"
        for design, count in table["acquisitions"].head(3).items()
    )
    report.answer(
        "Which settings come nearest to all the published figures at once?",
        f"By their distance: {best}. The defaults, {label_of(DEFAULTS)}, are at"
        f" {distances[DEFAULTS]}, in place {table.index.get_loc(DEFAULTS) + 1} of {len(table)}.",
    )
    caption = "How far each combination misses each figure, nearest first. A blank did not arise."
    report.figure("misses", plot_misses(table), caption, opening=True)
    table.insert(0, "settings", [label_of(design) for design in table.index])
    table.insert(2, "low", [distances[design].low for design in table.index])
    table.insert(3, "high", [distances[design].high for design in table.index])
    report.table("distances", table, "The distance with its 95% interval, and our seven figures.")


def plot_misses(table: pd.DataFrame) -> Figure:
    misses = np.column_stack([table[name].map(target.miss) for name, target in TARGETS.items()])
    figure = style.new_figure(8.5, 1.8 + 0.22 * len(table))
    ax = figure.subplots()
    image = ax.imshow(misses, cmap="RdBu_r", vmin=-5, vmax=5, aspect="auto")
    for (row, column), value in np.ndenumerate(table[list(TARGETS)]):
        colour = "white" if abs(misses[row, column]) > 3 else "black"
        text = "" if np.isnan(value) else f"{value:.{0 if value > 1 else 2}f}"
        ax.text(column, row, text, ha="center", va="center", size=8, color=colour)
    aims = [f"{t.low:g}" + f" to {t.high:g}" * (t.low < t.high) for t in TARGETS.values()]
    titles = [f"{fill(name, 14)}\n({aim})" for name, aim in zip(TARGETS, aims, strict=True)]
    labels = [label_of(design) + " (ours)" * (design == DEFAULTS) for design in table.index]
    ax.set_xticks(range(len(TARGETS)), titles, size=8)
    ax.set_yticks(range(len(table)), labels, size=8)
    ax.xaxis.tick_top()
    figure.colorbar(image, label="units below or above the published figure", extend="both")
    return figure


def answers(report: Report, studies: dict[str, Runs]) -> None:
    report.heading("Do our answers hold across the settings?")
    report.text(
        "The answer on innovation has two halves. The last answer agrees if its interval reaches"
        " one half, which few acquisitions make easy; so it is also given for all runs together."
    )
    found = {label_of(design): our_answers(runs) for design, runs in studies.items()}
    for place, question in enumerate(next(iter(found.values()))):
        verdicts = Counter(claims[place].verdict for claims in found.values())
        tally = ", ".join(f"{verdict} in {count}" for verdict, count in verdicts.most_common())
        report.answer(f"{question.statement}: does that hold throughout?", f"{tally.capitalize()}.")
    shown = [
        {"settings": label} | {c.statement: c.verdict for c in found[label]} for label in found
    ]
    report.table("verdicts", pd.DataFrame(shown))
    rows = [{"settings": label} | claim.row() for label in found for claim in found[label]]
    report.data("answers", pd.DataFrame(rows), "The estimates behind those verdicts.")

    ranked = [
        acquisition_questions.with_ranks(runs.acquisitions, ("occupier", "retreater"), runs).assign(
            run=design + runs.acquisitions["run"].astype(str)
        )
        for design, runs in studies.items()
    ]
    lower = published.share_lower(pd.concat(ranked), "occupier", "retreater", "ranked_transitivity")
    statement = "In all runs, the share of occupiers with the lower transitivity for their size"
    together = Claim.equals(statement, 0.5, lower)
    report.answer("And in all the runs together?", judged(together))
    report.claims([together])
