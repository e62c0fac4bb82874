"""The paper's figures 3 to 5, and the runs over time."""

from types import SimpleNamespace

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import StrMethodFormatter

from signaling_games.analysis.hubs import AGENTS, CENTRALITIES
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions.muehlenbernd.runs import Runs
from signaling_games.viz import region_figures as plots
from signaling_games.viz import style
from signaling_games.viz.society_figure import plot_society

PANEL = (4.4, 3.3)
GREYS = ("#777777", "#bbbbbb", "#999999", "#d5d5d5")


def describe(report: Report, runs: Runs) -> None:
    report.heading("The paper's figures")
    figure = style.new_figure(9.6, 4.1)
    left, right = figure.subplots(1, 2, width_ratios=(1.7, 1))
    first_society(runs, left)
    plots.plot_size_histogram(runs.regions["size"], right)
    report.figure(
        "figure-3",
        lettered(figure),
        "Figure 3. (a) The first run at its end. The key gives each large region's message for"
        " each state, and its size. (b) The regions of all runs by size, on a logarithmic scale.",
        opening=True,
    )

    figure, axes = style.panels(2, 2, PANEL)
    for ax, case in zip(axes, [(c, which) for c in CENTRALITIES for which in AGENTS], strict=True):
        plots.plot_centrality(runs.agents, *case, ax)
    report.figure(
        "figure-4",
        lettered(figure),
        "Figure 4. Degree centrality against region size, in all runs, measured inside the region"
        " (a, b) and in the whole network (c, d). Agents alone in their region are left out.",
    )

    figure, axes = style.panels(2, 2, PANEL)
    measures = "normalised_clustering", "normalised_transitivity", "clustering", "transitivity"
    for ax, measure in zip(axes, measures, strict=True):
        plots.plot_acquisitions(runs.acquisitions, measure, ax)
    report.figure(
        "figure-5",
        lettered(figure),
        f"Figure 5. The structure of all {len(runs.acquisitions)} acquisitions: (a, b) over the"
        " mean of random connected sets of the same size, and (c, d) raw. Above"
        " the diagonal the occupier has the lower value. An occupier of 1 or 2 agents has none.",
    )
    report.figure(
        "over-time",
        lettered(over_time(runs)),
        "(a) Each run's observed utility, with the published range shaded. (b) The first run's"
        " largest regions, coloured as in figure 3.",
    )


def lettered(figure: Figure) -> Figure:
    figure.set_layout_engine("constrained", hspace=0.07, wspace=0.06)
    for letter, ax in zip("abcdef", figure.axes, strict=False):
        ax.set_title(f"({letter})", loc="left", fontsize=10, fontweight="bold")
    return figure


def first_society(runs: Runs, ax: Axes) -> None:
    agents, links, regions = (t[t["run"] == 0] for t in (runs.agents, runs.links, runs.regions))
    ends, graph = links[["agent", "other"]].to_numpy(), nx.empty_graph(len(agents))
    graph.add_edges_from(ends.tolist())
    named = dict(enumerate(plots.COLOURS)) | {-1: style.BLACK}
    colours = [named.get(region, GREYS[region % len(GREYS)]) for region in agents["region"]]
    plot_society(SimpleNamespace(graph=graph, links=ends), ax, colours=colours)
    key = [
        (colour, f"{' '.join(map(str, region.convention))} ({region.size})")
        for colour, region in zip(plots.COLOURS, regions.itertuples(), strict=False)
    ]
    key += [(plots.SMALL, f"{len(regions) - len(key)} smaller, in greys")]
    key += [(style.BLACK, "no convention")]
    handles = [Line2D([], [], marker="o", ls="", color=c, label=label) for c, label in key]
    place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 0}
    style.legend(ax, handles=handles, ncols=5, handletextpad=0, columnspacing=0.6, **place)
    ax.set_anchor("N")


def over_time(runs: Runs) -> Figure:
    figure, (left, right) = style.panels(1, 2, PANEL)
    style.styled(left, xlabel="Round", ylabel="Mean utility (+1 or \N{MINUS SIGN}1 a play)")
    utility = 2 * runs.timeline.pivot(index="round", columns="run", values="success") - 1
    left.axhspan(0.75, 0.95, color=style.LIGHT_GREY, label="published range")
    left.plot(utility, color=style.SKY, linewidth=0.5)[0].set_label("a run")
    left.plot(np.mean(utility, axis=1), color=style.BLACK, label="mean")
    left.set(xscale="log", ylim=(-0.4, 1))
    left.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    style.legend(left, loc="lower right")
    events = runs.acquisitions[runs.acquisitions["run"] == 0]
    plots.plot_region_sizes(runs.sizes[runs.sizes["run"] == 0], events["round"].tolist(), right)
    return figure
