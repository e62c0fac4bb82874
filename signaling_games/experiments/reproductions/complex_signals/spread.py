"""A grammar in a society: across a network, and down the generations."""

from functools import partial
from typing import Any

import numpy as np

from signaling_games import GrammarModel
from signaling_games.analysis.estimates import AMOUNT, SIGNED_SHARE, mean_of, share_of
from signaling_games.experiments.reproductions.complex_signals.grammar import KINDS
from signaling_games.experiments.reproductions.lab import (
    Lab,
    above,
    below,
    column,
    lead,
    mean_share,
    plot_arms,
)
from signaling_games.model.grammar import ORDERS
from signaling_games.model.regions import NONE
from signaling_games.viz.run_figures import error_bars
from signaling_games.viz.society_figure import UNDECIDED, plot_society
from signaling_games.viz.style import PALETTE, legend, line_style, panels, styled

N_AGENTS, ROUNDS, LARGE = 36, 500, 5
TURNOVERS = (0.001, 0.003, 0.01, 0.03, 0.1)
TESTED = 0.01


def regions(lab: Lab) -> None:
    lab.introduce(
        "Dissemination: regions of word order",
        f"{N_AGENTS} agents each talk to all their neighbours. A society is divided if two word"
        f" orders each hold a connected region of {LARGE} or more agents. In the control everyone"
        " is everyone's neighbour.",
    )
    names = "watts_strogatz", "holme_kim", "complete"
    games = {name: {"network": name, "n_agents": N_AGENTS} for name in names}
    arms = lab.run("regions", GrammarModel, games, runs=20, rounds=ROUNDS, extra=order_regions)
    orders, alike = column(arms, "large_orders"), column(arms, "clustering")
    claims = [
        above(f"{name}: share of societies divided", share_of(orders[name] > 1), 0.5)
        for name in names[:2]
    ]
    claims += [
        above(
            f"{name}: neighbours share an order more than others, by",
            mean_of(alike[name], SIGNED_SHARE),
            0,
        )
        for name in names[:2]
    ]
    claims.append(below("complete: share divided", share_of(orders["complete"] > 1), 0.5))

    _, (left, right) = panels(1, 2)
    plot_arms(
        orders,
        f"word orders with a region of {LARGE} or more",
        ax=left,
        estimate=partial(mean_of, bounds=AMOUNT),
    ).locator_params("y", integer=True)
    shown = GrammarModel(network="holme_kim", n_agents=200, seed=lab.seed)
    shown.play(lab.rounds(ROUNDS))
    spoken = shown.conventions()[:, 0].tolist()
    plot_society(shown, right, colours=[UNDECIDED if o == NONE else PALETTE[o] for o in spoken])
    for name, colour in zip(ORDERS, PALETTE, strict=False):
        right.plot([], [], "o", color=colour, label=name)
    legend(right, loc="upper left", bbox_to_anchor=(1, 1))
    lab.answer("Do word orders form regions on a network?", *claims[:2])
    lab.conclude(
        "regions", claims, left, "Right: one Holme-Kim society of 200 agents, by word order."
    )


def order_regions(model: Any) -> dict[str, float]:
    order = model.conventions()[:, 0]
    same = (order[:, None] == order) & (order != NONE)
    anyone = same[np.triu_indices(len(order), 1)].mean()
    return {
        "large_orders": len({r.convention for r in model.regions() if len(r) >= LARGE}),
        "clustering": same[tuple(model.links.T)].mean() - anyone,
    }


def turnover(lab: Lab) -> None:
    lab.introduce(
        "Dissemination: turnover",
        "Four agents who all talk to each other first settle on a language. Then each has a fixed"
        " chance, in every round, of being replaced by a newborn. Success is observed during the"
        " fourth to sixth lifetimes, when few of the founders are left. The two kinds of language"
        " have the same 48 meanings.",
    )
    society = {"network": "complete", "n_agents": 4, "held_out": 0}
    games = {kind: game | society for kind, game in KINDS.items()}
    extra = partial(outlive, lab.rounds)
    arms = lab.run("turnover", GrammarModel, games, runs=12, rounds=1500, extra=extra)
    after, before = column(arms, f"success_at_{TESTED}"), column(arms, "expected_success")
    ahead = lead(after["compositional"], after["holistic"])
    claims = [
        above("Holistic: success before any turnover", mean_share(before["holistic"]), 0.5),
        above(
            f"Compositional: success at turnover {TESTED}", mean_share(after["compositional"]), 0.5
        ),
        below(f"Holistic: success at turnover {TESTED}", mean_share(after["holistic"]), 0.5),
        above("Compositional is ahead, by", ahead, 0),
    ]
    ax = styled(xlabel="turnover a round", ylabel="success", xscale="log", ylim=(0, 1))
    for number, (kind, rows) in enumerate(arms.items()):
        means = error_bars(mean_share(rows[f"success_at_{rate}"]) for rate in TURNOVERS)
        ax.errorbar(TURNOVERS, *means, label=kind, marker="o", **line_style(number))
    legend(ax)
    lab.answer("Does a grammar bear turnover better than whole meanings?", claims[-1])
    lab.conclude("turnover", claims, ax, "Means with 95% intervals.")


def outlive(scaled: Any, model: Any) -> dict[str, float]:
    """A settled society's success under each rate of turnover, each time from the same founders."""
    founders = [side.memory.copy() for side in model.tables]
    success = {}
    for rate in TURNOVERS:
        for side, memory in zip(model.tables, founders, strict=True):
            side.memory[:] = memory
        model.set(turnover=rate)
        for _ in range(2):  # three lifetimes to lose the founders, and three to observe
            model.play(scaled(3 / rate))
        success[f"success_at_{rate}"] = model.measures()["success"]
    return success
