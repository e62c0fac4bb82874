"""Each claim of the paper, as a number that can come out otherwise."""

import math
from collections import Counter
from functools import partial

import numpy as np
import pandas as pd

from signaling_games.analysis.estimates import (
    AMOUNT,
    CORRELATION,
    SHARE,
    SIGNED_SHARE,
    Estimate,
    mean_of,
    pooled,
    pooled_share,
    share_of,
)
from signaling_games.analysis.hubs import size_correlation
from signaling_games.analysis.region_statistics import size_histogram
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.muehlenbernd.runs import USUAL, Runs

THEIR_RUNS = 10
ALWAYS = 0.9  # what we ask of "always", "only" and "perfect"


def describe(report: Report, runs: Runs) -> None:
    report.heading("The published claims")
    report.text(
        "A range or a direction holds if our whole interval passes the test, fails if none of it"
        " does, and is otherwise undecided. A published number agrees if our interval reaches it,"
        " with a margin for the chance in the paper's own few runs. For 'always', 'only' and"
        f" 'perfect' we ask for at least {ALWAYS}."
    )
    claims = [*success(runs), *sizes(runs), *centrality(runs), *acquisitions(runs)]
    verdicts = Counter(claim.verdict for claim in claims)
    report.answer(
        "Do the published claims come out?",
        f"Of {len(claims)} tests, {verdicts['holds'] + verdicts['agrees']} pass,"
        f" {verdicts['fails'] + verdicts['differs']} do not, and {verdicts['undecided']} are"
        " undecided. Several of our settings are reconstructed.",
    )
    report.claims(claims)
    last = runs.timeline.drop_duplicates("run", keep="last").set_index("run")
    each = last[["seed", "learners", "conventions", "regions", "largest_region"]].assign(
        utility=utility(runs),
        acquisitions=runs.count(runs.acquisitions),
    )
    low, high = each["utility"].agg(["min", "max"])
    report.text(
        f"A run's utility is from {low:.3f} to {high:.3f}, and in the published range in"
        f" {each['utility'].between(0.75, 0.95).sum()} of {len(each)} runs."
    )
    report.data("runs", each.reset_index(), "Each run's seed for NetworkModel, and how it ended.")


def number(statement: str, theirs: Estimate, ours: Estimate) -> Claim:
    """A published number that has an error of its own. The two errors add in squares."""
    above = theirs.value > ours.value
    our_error = ours.high - ours.value if above else ours.value - ours.low
    their_error = theirs.value - theirs.low if above else theirs.high - theirs.value
    margin = math.hypot(our_error, their_error) - our_error if ours.has_interval else 0
    return Claim.equals(statement, theirs.value, ours, margin)


def from_their_runs(published: float, ours: Estimate) -> Estimate:
    """A published number, with the error that our own estimate would have from as few runs."""
    error = (ours.high - ours.value) * math.sqrt(ours.runs / THEIR_RUNS)
    return Estimate(published, published - error, published + error, THEIR_RUNS)


def utility(runs: Runs) -> pd.Series:
    """Each run's mean payoff in its second half, at +1 for a success and -1 for a failure."""
    late = runs.timeline[runs.timeline["round"] > runs.timeline["round"].max() / 2]
    return 2 * late.groupby("run")["success"].mean() - 1


def weighted(table: pd.DataFrame, column: str, weight: str) -> Estimate:
    """The mean over the runs of a share's weighted mean."""
    known = table.dropna(subset=column)
    total = (known[column] * known[weight]).groupby(known["run"]).sum()
    return mean_of(total / known.groupby("run")[weight].sum(), SHARE)


def success(runs: Runs) -> list[Claim]:
    gaps, n_states = [], len(runs.regions["convention"].iloc[0])
    for run, regions in runs.regions.groupby("run"):
        conventions = np.array(regions["convention"].tolist())
        differences = (conventions[:, None] != conventions).sum(axis=2)
        borders = runs.borders[runs.borders["run"] == run]
        pairs = pd.Series(differences[np.triu_indices(len(regions), 1)])
        gaps.append(borders["difference"].mean() - pairs.mean())
    return [
        Claim.between(
            "Mean utility (+1 or -1 a play) in a run's second half",
            "0.75 to 0.95",
            mean_of(utility(runs), SIGNED_SHARE),
            0.75,
            0.95,
        ),
        Claim.between(
            "Success inside regions",
            "perfect",
            weighted(runs.regions, "success_inside", "size"),
            ALWAYS,
        ),
        Claim.between(
            "Success across borders (chance is a third)",
            "partial",
            weighted(runs.borders, "success", "links"),
            0.334,
            ALWAYS,
        ),
        Claim.between(
            "Messages that bordering regions differ in, less the mean for any two regions",
            "often similar",
            mean_of(gaps, (-n_states, n_states)),
            high=0,
        ),
    ]


def sizes(runs: Runs) -> list[Claim]:
    size = runs.regions["size"]

    def count(these: pd.Series) -> pd.Series:
        return runs.count(runs.regions[these])

    def decline(sizes: pd.Series) -> float:
        bars = size_histogram(sizes)
        return bars[["smallest", "regions"]].corr("spearman").to_numpy()[0, 1]

    return [
        Claim.between(
            "Regions in a run", "about 20, in one run", mean_of(count(size > 0), AMOUNT), 15, 25
        ),
        Claim.between(
            "Regions of 5 or more agents", "the same", mean_of(count(size >= 5), AMOUNT), 15, 25
        ),
        Claim.between(
            "Regions below 50 agents, a run", "more than 5", mean_of(count(size < 50), AMOUNT), 5
        ),
        number(
            "Share of runs with a region above 250 agents",
            share_of(np.arange(THEIR_RUNS) < 2),
            share_of(count(size > 250)),
        ),
        Claim.between(
            "Share of runs with at most one really large region (above 150 agents)",
            "always",
            share_of(count(size > 150) <= 1),
            ALWAYS,
        ),
        Claim.between(
            "Rank correlation of size and count, in a run's histogram",
            "negative",
            mean_of(
                [decline(sizes) for _, sizes in size.groupby(runs.regions["run"])], CORRELATION
            ),
            high=0,
        ),
    ]


def centrality(runs: Runs) -> list[Claim]:
    claims = []
    for whole in "region", "network":
        for which, published in ("all", -0.405), ("top", -0.634):
            r = partial(size_correlation, centrality=f"{whole}_centrality", which=which)
            ours = pooled(r, runs.agents, CORRELATION)
            statement = f"r(region size, centrality in the {whole}), {which} agents"
            claims.append(number(statement, from_their_runs(published, ours), ours))
    return claims


def steadiness(sizes: pd.DataFrame) -> float:
    """How often a region of 20 or more is within a tenth of that size 1,000 rounds later."""
    table = sizes[sizes["round"] >= USUAL.burn_in]
    now = table.pivot(index="round", columns="region", values="size").fillna(0).to_numpy()
    steady = (abs(now[1:] - now[:-1]) <= now[:-1] / 10)[now[:-1] >= 20]
    return pd.Series(steady, dtype=float).mean()


def share_lower(table: pd.DataFrame, one: str, other: str, measure: str) -> Estimate:
    """The share of rows in which `one` has the lower value of a measure. A tie counts half."""
    gap = table[f"{other}_{measure}"].astype(float) - table[f"{one}_{measure}"].astype(float)
    return pooled_share((1 + np.sign(gap)) / 2, table["run"])


def acquisitions(runs: Runs) -> list[Claim]:
    events = runs.acquisitions
    return [
        Claim.between(
            "Share of 1,000-round spans in which a region of 20 or more changes by a tenth or less",
            "most",
            mean_of([steadiness(sizes) for _, sizes in runs.sizes.groupby("run")], SHARE),
            0.5,
        ),
        Claim.between(
            "Share of acquisitions between conventions that differ in one message",
            "only these",
            pooled_share(events["difference"] == 1, events["run"]),
            ALWAYS,
        ),
        Claim.equals(
            "Share in which the occupier has a lower normalised clustering coefficient than the"
            " retreating force (no systematic difference)",
            0.5,
            share_lower(events, "occupier", "retreater", "normalised_clustering"),
        ),
        *(
            Claim.between(
                f"Share in which the occupier has a lower normalised transitivity than the {name}",
                "always",
                share_lower(events, "occupier", party, "normalised_transitivity"),
                ALWAYS,
            )
            for party, name in [("retreater", "retreating force"), ("territory", "territory")]
        ),
    ]
