"""A lexicon and a word order: do they carry over to meanings that were never trained?"""

from typing import Any

import pandas as pd

from signaling_games import GrammarModel
from signaling_games.analysis.convergence import median_time
from signaling_games.analysis.estimates import Estimate, share_of
from signaling_games.analysis.newcomer import newcomer_plays
from signaling_games.analysis.virtues import virtues
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import (
    Games,
    Lab,
    above,
    below,
    column,
    lead,
    mean_share,
    never_above,
    plot_arms,
)
from signaling_games.model.grammar import ORDERS
from signaling_games.viz.run_figures import plot_curves
from signaling_games.viz.style import panels, styled

KINDS: Games = {
    "compositional": {"holistic": False},
    "holistic": {"holistic": True},
}


def generalisation(lab: Lab) -> None:
    lab.introduce(
        "Grammar",
        "A meaning is a subject, a verb and an object, and 10 of the 48 meanings are never"
        " trained. The rule is soft Eight Rooks. The holistic control has a word for each whole"
        " meaning; having learned the other 38, it can at best guess among the 10. Two more arms"
        " each take a help away: one has plain urns, and one pays a word only if its whole clause"
        " is understood.",
    )
    games = KINDS | {"plain urns": {"rule": "roth_erev"}, "paid by clause": {"feedback": "clause"}}
    arms = lab.run(
        "grammar", GrammarModel, games, runs=100, rounds=5000, curves=True, extra=favourite_order
    )
    unseen, trained = column(arms, "unseen_success"), column(arms, "expected_success")
    counts = column(arms, "order")["compositional"].value_counts().reindex(ORDERS, fill_value=0)
    kinds = int((counts > 0).sum())
    passed = {arm: share_of(values > 0.9) for arm, values in unseen.items()}
    claims = [
        above("Compositional: share of runs above 0.9 on unseen", passed["compositional"], 0.9),
        Claim.equals("Word orders that occur", 6, Estimate(kinds, kinds, kinds, int(counts.sum()))),
        above("Holistic: success on trained meanings", mean_share(trained["holistic"]), 0.9),
        never_above("Holistic: the best run's success on unseen", unseen["holistic"], 0.1),
        above("Plain urns, in the same time: share above 0.9", passed["plain urns"], 0.5),
        above("Paid by clause, in the same time: share above 0.9", passed["paid by clause"], 0.5),
    ]
    figure, (left, middle, right) = panels(1, 3, (3.9, 3.4))
    table = pd.concat(arms.values())
    plot_curves(table, "expected_success", left, by="arm").set(ylabel="success on trained")
    plot_curves(table, "unseen_success", middle, by="arm").set(ylabel="success on unseen")
    for ax in (left, middle):
        ax.set(xscale="log", ylim=(0, 1.02))
        ax.legend().remove()
    figure.legend(
        *left.get_legend_handles_labels(), loc="outside upper left", ncols=4, frameon=False
    )
    styled(right, ylabel="compositional runs").bar(counts.index, counts)
    right.locator_params("y", integer=True)
    lab.answer("Are meanings understood that were never trained?", claims[0])
    caption = "Learning a grammar: means, in bands that hold 80% of the runs."
    lab.conclude("grammar", claims, left, caption, opening=True)


def favourite_order(model: Any) -> dict[str, str]:
    urn = model.order_urn()
    return {"order": max(urn, key=urn.get, default="")}


def recursion(lab: Lab) -> None:
    lab.introduce(
        "Recursion",
        "A subject or an object may hold a whole clause. Agents train on meanings of one and two"
        " clauses, and are tested on three. They have one order urn for all clauses, or one for"
        " main clauses and one for all the embedded ones. In the control each level has its own,"
        " so the third was never trained.",
    )
    names = "one order", "main and embedded", "one for each level"
    games = {name: {"depth": 2, "order_urns": urns} for urns, name in enumerate(names, 1)}
    arms = lab.run("recursion", GrammarModel, games, runs=100, rounds=2000)
    deeper = column(arms, "deeper_success")
    claims = [
        above(f"Depth 3, {name}: success", mean_share(deeper[name]), 0.9) for name in names[:2]
    ]
    claims += [
        above(
            "Control: success at depths 1 and 2", mean_share(arms[names[2]].expected_success), 0.9
        ),
        below("Control: success at depth 3", mean_share(deeper[names[2]]), 0.5),
    ]
    ax = plot_arms(deeper, "success at depth 3", 1 / 6)
    caption = (
        "The line is a guess at the order. A swap is harmless if subject and object are alike."
    )
    lab.answer("Does one order carry over to deeper clauses?", claims[0])
    lab.conclude("recursion", claims, ax, caption)


def compared(lab: Lab) -> None:
    lab.introduce(
        "The virtues of the two kinds of language",
        "Both are trained on all 48 meanings. Robustness is the share of accuracy that is left if"
        " a tenth of the words are misheard. A newcomer hears a speaker who no longer learns, until"
        " it has 90% of a native's success.",
    )

    def measure(model: Any) -> dict[str, float]:
        plays = newcomer_plays(model, newcomers=1, seed=model.seed)
        return virtues(model) | {"newcomer_plays": plays[0]}

    games = {kind: game | {"held_out": 0} for kind, game in KINDS.items()}
    arms = lab.run("virtues", GrammarModel, games, runs=20, rounds=8000, extra=measure)
    plays, kept = column(arms, "newcomer_plays"), column(arms, "robustness")
    medians = {kind: median_time(plays[kind]) for kind in KINDS}  # some may never get there
    usual = pd.DataFrame({kind: rows.loc[:, "accuracy":].mean() for kind, rows in arms.items()})
    usual.loc["newcomer_plays"] = [median.value for median in medians.values()]
    caption = "Means of the runs, and the median of a newcomer's plays."
    lab.report.table("virtues", usual.reset_index(names="virtue"), caption)
    slow, quick = medians["holistic"], medians["compositional"]
    saved = Estimate(
        slow.value - quick.value, slow.low - quick.high, slow.high - quick.low, slow.runs
    )
    claims = [
        above("Compositional is quicker to learn: median plays saved", saved, 0),
        above("Compositional is more robust, by", lead(kept["compositional"], kept["holistic"]), 0),
    ]
    _, (left, right) = panels(1, 2)
    plot_arms(plays, "a newcomer's plays", ax=left, estimate=median_time)
    plot_arms(kept, "robustness", ax=right)
    lab.answer("Is a grammar quicker to learn than whole meanings?", claims[0])
    lab.conclude("virtues", claims, left, "A dot is a run. On the left a diamond is the median.")
