"""What the paper leaves open about hubs."""

import numpy as np
import pandas as pd

from signaling_games.analysis.estimates import (
    AMOUNT,
    ANY,
    CORRELATION,
    SIGNED_SHARE,
    Bounds,
    Estimate,
    mean_of,
)
from signaling_games.analysis.hubs import AGENTS, CENTRALITIES
from signaling_games.experiments.claims import Claim, judged
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.muehlenbernd.figures import PANEL, lettered
from signaling_games.experiments.reproductions.muehlenbernd.runs import USUAL, Runs
from signaling_games.viz import style
from signaling_games.viz.region_figures import plot_estimates

HUB = 20  # the least degree of a hub
DEGREES = {"1-2": 2, "3-4": 4, "5-9": 9, "10-19": HUB - 1, "20+": np.inf}
SOURCES = {"observed": "learned regions", "shuffled": "shuffled degrees", "grown": "grown regions"}


def hub_excess(agents: pd.DataFrame, values: pd.Series, bounds: Bounds = ANY) -> Estimate:
    """The hubs' mean of a value less the other agents' mean, within each run."""
    hub = agents["degree"] >= HUB
    hubs, others = (values[these].groupby(agents["run"]).mean() for these in (hub, ~hub))
    return mean_of(hubs - others, bounds)


def in_small_regions(runs: Runs) -> Estimate:
    """The share of hubs in regions below 50 agents, less that of other agents."""
    learners = runs.agents[runs.agents["region"] >= 0]
    return hub_excess(learners, learners["region_size"] < 50, SIGNED_SHARE)


def innovation_measures(runs: Runs) -> dict[str, pd.Series]:
    """Each is [agent], from the burn-in on."""
    agents, rounds = runs.agents, runs.timeline["round"].max() - USUAL.burn_in
    return {
        "Random tries in 1,000 messages": 1000 * agents["black_share"],
        "Random tries in 1,000 rounds": 1000 * agents["black_share"] * agents["degree"],
        "Conventions founded in 100,000 rounds": 100_000 * agents["founded"] / rounds,
    }


def small_regions(report: Report, runs: Runs) -> None:
    report.heading("Do hubs live in small regions?")
    report.text(
        "Centrality inside a region is divided by the region's size, so it can fall with size"
        " wherever the hubs are. Two null models show how far. 'Shuffled degrees' keeps the regions"
        " and deals the agents' degrees out at random. 'Grown regions' keeps the network and lets"
        " as many regions spread from random agents, with no learning. If hubs prefer small"
        " regions, r is well below both. Here r is taken within each run. A hub is an agent with"
        f" {HUB} or more neighbours."
    )
    cases = dict(list(runs.hubs.groupby(["centrality", "agents"])))
    claims = [
        Claim.between(
            "Share of hubs in regions below 50 agents, less that of other agents",
            "positive",
            in_small_regions(runs),
            0,
        )
    ]
    figure, axes = style.panels(1, 2, PANEL)
    rows = []
    for ax, centrality in zip(axes, CENTRALITIES, strict=True):
        name = "centrality in the " + centrality.removesuffix("_centrality")
        series = {
            label: {
                f"{a} agents": mean_of(cases[centrality, a][source], CORRELATION) for a in AGENTS
            }
            for source, label in SOURCES.items()
        }
        plot_estimates(series, ax).set(ylabel=f"r(size, {name})", ylim=(-1, 1))
        ax.axhline(0, color=style.GREY, linewidth=0.8, zorder=0)
        rows += [
            {"r with size": f"{name}, {who}"} | {label: str(series[label][who]) for label in series}
            for who in series["learned regions"]
        ]
        everyone = cases[centrality, "all"]
        for null in "shuffled", "grown":
            gap = mean_of(everyone["observed"] - everyone[null], (-2, 2))
            statement = f"r(size, {name}) for all agents, less that with {SOURCES[null]}"
            claims.append(Claim.between(statement, "negative (implied)", gap, high=0))
    report.figure("hub-nulls", lettered(figure), "Mean r within a run, with 95% intervals.")
    report.table("hub-nulls", pd.DataFrame(rows))
    report.claims(claims, "hub-claims")
    report.answer("Do hubs live in small regions?", judged(claims[0]))


def innovation(report: Report, runs: Runs) -> None:
    report.heading("Do hubs innovate more?")
    report.text(
        f"All three measures start after round {USUAL.burn_in:,}. An agent tries a random message"
        " when it draws a black ball, and sends once a round to each neighbour. It founds a"
        " convention when it takes up one that none of its neighbours had, and keeps it for"
        f" {USUAL.hold:,} rounds; that is harder with many neighbours."
    )
    agents, measures = runs.agents, innovation_measures(runs)
    kind = pd.cut(agents["degree"], [0, *DEGREES.values()], labels=list(DEGREES))
    figure, axes = style.panels(1, 3, (3.1, 3.0))
    table, claims = pd.DataFrame({"degree": list(DEGREES)}), []
    for ax, (name, values) in zip(axes, measures.items(), strict=True):
        by_run = {k: values[kind == k].groupby(agents["run"]).mean() for k in DEGREES}
        means = {k: mean_of(each, AMOUNT) for k, each in by_run.items()}
        plot_estimates({name: means}, ax).set(xlabel="Degree", ylabel=name.replace(" in", "\nin"))
        ax.axhline(0, color=style.LIGHT_GREY, linewidth=0.8, zorder=0)
        table[name.lower()] = list(map(str, means.values()))
        excess = hub_excess(agents, values)
        claims.append(Claim.between(f"{name}: a hub less another agent", "suggested", excess, 0))
    report.figure("innovation", lettered(figure), "Means for an agent, with 95% intervals.")
    report.table("innovation", table)
    report.claims(claims, "innovation-claims")
    report.answer("Do hubs try more new messages?", judged(claims[0]))
    report.answer("Do they found more conventions?", judged(claims[-1]))
