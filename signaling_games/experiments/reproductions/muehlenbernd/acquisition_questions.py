"""What the paper leaves open about acquisitions."""

from functools import partial

import numpy as np
import pandas as pd

from signaling_games.analysis.estimates import (
    AMOUNT,
    SHARE,
    SIGNED_SHARE,
    Estimate,
    mean_of,
    pooled,
    pooled_share,
)
from signaling_games.analysis.region_statistics import PARTIES
from signaling_games.analysis.structure import MEASURES, rank_for_size
from signaling_games.experiments.claims import Claim, judged
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.muehlenbernd.figures import PANEL, lettered
from signaling_games.experiments.reproductions.muehlenbernd.published import ALWAYS, share_lower
from signaling_games.experiments.reproductions.muehlenbernd.runs import (
    CENSUS,
    LOOK,
    USUAL,
    VARIANTS,
    Runs,
)
from signaling_games.viz import style
from signaling_games.viz.region_figures import plot_estimates, plot_structure_by_size

CONTROLS = {"raw": "", "normalised": "normalised_", "ranked for size": "ranked_"}


def bordering_pairs(runs: Runs) -> pd.DataFrame:
    """The censuses' borders, with the structure of the larger and of the smaller region."""
    pairs = runs.census_borders.rename(columns={"region": "larger", "other": "smaller"})
    regions = runs.census.set_index(["run", "round", "region"])
    for side in "larger", "smaller":
        pairs = pairs.join(regions.add_prefix(f"{side}_"), on=["run", "round", side])
    return pairs


def with_ranks(table: pd.DataFrame, parties: tuple[str, ...], runs: Runs) -> pd.DataFrame:
    """Add each party's rank among the regions of its size in the other runs' censuses."""
    ranks = {}
    for party in parties:
        for measure in MEASURES:
            column = ranks[f"{party}_ranked_{measure}"] = np.full(len(table), np.nan)
            own = table[[f"{party}_size", f"{party}_{measure}"]].to_numpy(float)
            known = runs.census[["size", measure]].to_numpy(float)
            for run, rows in table.groupby("run").indices.items():
                column[rows] = rank_for_size(*own[rows].T, *known[runs.census["run"] != run].T)
    return table.assign(**ranks)


def difference_counts(runs: Runs) -> pd.DataFrame:
    """For each run and each number of messages that differ: acquisitions, borders and links."""
    events, pairs = runs.acquisitions, bordering_pairs(runs)
    # A border is a chance of an acquisition for each side that has enough agents to lose.
    chances = sum(pairs[f"{side}_size"] >= USUAL.min_agents for side in ("larger", "smaller"))
    counts = pd.concat(
        [
            events[["run", "difference"]].assign(acquisitions=1),
            pairs[["run", "difference"]].assign(borders=chances, links=chances * pairs["links"]),
        ]
    )
    return counts.fillna(0).groupby(["run", "difference"], as_index=False).sum()


def share(column: str, difference: int, counts: pd.DataFrame) -> float:
    total = counts[column].sum()
    return counts.loc[counts["difference"] == difference, column].sum() / (total or np.nan)


def excess_over(base: str, counts: pd.DataFrame) -> Estimate:
    """The share of acquisitions with a difference of one, less that of borders or of links."""
    return pooled(
        lambda rows: share("acquisitions", 1, rows) - share(base, 1, rows), counts, SIGNED_SHARE
    )


def similarity(report: Report, runs: Runs) -> None:
    report.heading("Is a difference of one message necessary for an acquisition?")
    events, counts = runs.acquisitions, difference_counts(runs)
    series = {
        "acquisitions": {
            str(d): pooled_share(events["difference"] == d, events["run"]) for d in (1, 2, 3)
        },
        **{
            label: {str(d): pooled(partial(share, c, d), counts, SHARE) for d in (1, 2, 3)}
            for c, label in [("borders", "borders"), ("links", "links across borders")]
        },
    }
    report.text(
        f"{(events['difference'] == 1).sum()} of {len(events)} acquisitions were between"
        " conventions that differ in one message. The base rate comes from a census every"
        f" {CENSUS:,} rounds, of the borders of regions that have {USUAL.min_agents} agents to"
        " lose. Similar regions may also touch more, so it is also given by links."
    )
    figure, (ax,) = style.panels(1, 1, PANEL)
    plot_estimates(series, ax)
    ax.set(xlabel="Messages that the two conventions differ in", ylabel="Share", ylim=(-0.03, 1.03))
    report.figure("similarity", figure, "Shares in all runs, with 95% intervals.")
    table = pd.DataFrame({name: map(str, shares.values()) for name, shares in series.items()})
    report.table("similarity", pd.DataFrame({"messages that differ": [1, 2, 3]}).join(table))
    claims = [
        Claim.between(
            "Share of acquisitions with a difference of one (a single exception refutes it)",
            "necessary",
            series["acquisitions"]["1"],
            1,
        )
    ]
    for base in "borders", "links":
        gap = excess_over(base, counts)
        claims.append(Claim.between(f"That share, less the one among {base}", "positive", gap, 0))
    report.claims(claims, "similarity-claims")
    report.answer(
        "Must two conventions differ in one message for an acquisition?",
        f"{(events['difference'] == 1).sum()} of {len(events)} did. Among borders the share is"
        f" {series['borders']['1']}.",
    )


def transitivity(report: Report, runs: Runs) -> None:
    report.heading("Is high transitivity easier to occupy, once size is controlled for?")
    events, pairs = with_ranks(runs.acquisitions, PARTIES, runs), bordering_pairs(runs)
    unequal = pairs["smaller_size"].between(USUAL.min_agents, pairs["larger_size"] - 1)
    pairs = with_ranks(pairs[unequal], ("larger", "smaller"), runs)
    ranked = events[["occupier_ranked_transitivity", "retreater_ranked_transitivity"]].dropna()
    report.text(
        "The occupier is the larger force in a share of"
        f" {share_lower(events, 'retreater', 'occupier', 'size')} of {len(events)} acquisitions,"
        " and transitivity depends on size. 'Normalised' divides it by the mean of random connected"
        " sets of that size, as we read the paper. 'Ranked for size' is its rank among regions"
        f" within a tenth of that size, in the other runs; {len(ranked)} events have both forces"
        " ranked. The placebo checks each control: it asks the same of the larger and the smaller"
        " of any two bordering regions. A control that removes size gives about one half there."
    )
    comparisons = {
        "occupier below retreating force": (events, "occupier", "retreater"),
        "occupier below territory": (events, "occupier", "territory"),
        "placebo: larger below smaller": (pairs, "larger", "smaller"),
    }
    shares = {
        measure: {
            name: {c: share_lower(*case, prefix + measure) for c, prefix in CONTROLS.items()}
            for name, case in comparisons.items()
        }
        for measure in MEASURES
    }
    figure, (left, right) = style.panels(1, 2, PANEL)
    plot_structure_by_size(runs.census, events, ax=left)
    plot_estimates(shares["transitivity"], right)
    right.set(xlabel="Transitivity", ylabel="Share of cases", ylim=(0, 1))
    right.axhline(0.5, color=style.GREY, linewidth=0.8, zorder=0)
    report.figure(
        "transitivity",
        lettered(figure),
        "(a) The forces of all acquisitions, over the mean and the middle 80% of all regions of"
        " their size. (b) Shares with 95% intervals; one half is no effect, and a tie counts half.",
    )
    rows = [
        {"measure": f"{measure}, {c}"} | {name: str(found[name][c]) for name in comparisons}
        for measure, found in shares.items()
        for c in CONTROLS
    ]
    report.table("transitivity", pd.DataFrame(rows))
    claims = [
        Claim.between(f"Transitivity ranked for size: {name}", words, by["ranked for size"], least)
        for name, by in list(shares["transitivity"].items())[:2]
        for words, least in [("always", ALWAYS), ("more often than not (implied)", 0.5)]
    ]
    report.claims(claims, "transitivity-claims")
    found = shares["transitivity"]["occupier below retreating force"]["ranked for size"]
    no_effect = Claim.equals("Share of occupiers with the lower rank for their size", 0.5, found)
    report.answer("Once size is controlled for, is transitivity's effect gone?", judged(no_effect))


def thresholds(report: Report, runs: Runs) -> None:
    report.heading("How much depends on the detector's thresholds?")
    report.text(
        f"An acquisition is {USUAL.min_agents} or more connected agents (min_agents) who change"
        f" to a bordering region's convention within {USUAL.window:,} rounds (window) and keep it"
        f" for {USUAL.hold:,} (hold), after round {USUAL.burn_in:,} (burn_in), with a look every"
        f" {LOOK} rounds. Each other row changes one of these, on the same runs. The last two"
        " columns give the share of events with the occupier's transitivity below the retreating"
        " force's."
    )
    everything, rows = with_ranks(runs.events, ("occupier", "retreater"), runs), []
    for counting in "usual", *VARIANTS:
        events = everything[everything["counting"] == counting]
        estimates = {
            "events a run": mean_of(runs.count(events), AMOUNT),
            "differ in one message": pooled_share(events["difference"] == 1, events["run"]),
            **{
                name: share_lower(events, "occupier", "retreater", f"{prefix}transitivity")
                for name, prefix in list(CONTROLS.items())[1:]
            },
        }
        rows.append(
            {"counting": counting, "events": len(events)}
            | {name: str(estimate) for name, estimate in estimates.items()}
        )
    report.table("thresholds", pd.DataFrame(rows))
