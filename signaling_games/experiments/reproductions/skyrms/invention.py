"""Figure 10.5: how many messages a sender invents, and whether that keeps it from pooling."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from signaling_games import LewisModel
from signaling_games.analysis.estimates import AMOUNT, SIGNED_SHARE, around, mean_of
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import Games, Lab
from signaling_games.experiments.reproductions.skyrms.common import as_in_evoke, long_run
from signaling_games.viz.run_figures import plot_rules_by_size
from signaling_games.viz.style import panels, styled

CAPACITY = 100  # messages that an inventor has room for
INVENTOR = {"rule": "inventing", "n_messages": CAPACITY}
LEARNERS: Games = {
    "fixed messages": {"rule": "roth_erev"},
    "invention": INVENTOR,
    "invention, forgetting": INVENTOR | {"forgetting": 0.01},
}
STATES = 3, 4, 8


def run(lab: Lab) -> None:
    number_of_messages(lab)
    against_pooling(lab)


def number_of_messages(lab: Lab) -> None:
    lab.introduce(
        "Figure 10.5: the number of invented messages",
        f"An inventor starts with no message for its 3 states, and has room for {CAPACITY}. Once"
        " nearly every play succeeds, an urn has about as many balls as it has had plays, and one"
        " is black. A new message succeeds one time in 3, and there are 3 urns. So the lexicon"
        " never stops growing: ten times the plays add about ln 10 messages.",
    )
    arms: Games = {"inventor": INVENTOR | {"n_states": 3}}
    # A run's seed does not depend on its length, so these are the same runs at two times.
    early = lab.run("lexicon-early", LewisModel, arms, runs=1000, rounds=10**4)["inventor"]
    late = lab.run("lexicon", LewisModel, arms, runs=1000, rounds=10**5)["inventor"]
    first, last = f"{lab.rounds(10**4):,}", f"{lab.rounds(10**5):,}"
    added = mean_of(late.lexicon_size - early.lexicon_size, AMOUNT)
    growth = Claim.equals(f"Messages added from {first} to {last} plays", math.log(10), added)
    claims = [
        as_in_evoke(f"Messages after {first} plays", mean_of(early.lexicon_size, AMOUNT), "10.5"),
        replace(growth, published="derived: about ln 10"),
    ]
    lab.answer("Figure 10.5: does the lexicon grow as in Evoke, and as derived?", *claims)
    ax = styled(title="Figure 10.5", xlabel=f"messages after {last} plays", ylabel="runs")
    ax.bar(*np.unique(late.lexicon_size, return_counts=True))
    ax.locator_params(integer=True)
    caption = f"The mean is {mean_of(late.lexicon_size, AMOUNT)}. Most are seldom sent."
    lab.conclude("lexicon", claims, ax, caption)


def against_pooling(lab: Lab) -> None:
    lab.introduce(
        "Invention against pooling",
        "This is after Alexander, Skyrms and Zabell (2012), with reconstructed settings. With"
        " forgetting, an urn loses 1% of its balls at each use. The sender with fixed messages has"
        " one for each state.",
    )
    games = {f"{name}, {n}": LEARNERS[name] | {"n_states": n} for name in LEARNERS for n in STATES}
    arms = lab.run("invention", LewisModel, games, runs=200, rounds=long_run(lab))
    claims = []
    for n in STATES:
        fixed = arms[f"fixed messages, {n}"].signaling_system
        invented = arms[f"invention, {n}"].signaling_system
        error = np.hypot(fixed.sem(), invented.sem())
        gain = around(invented.mean() - fixed.mean(), error, len(fixed), SIGNED_SHARE)
        statement = f"{n} states: what invention adds to the share of signaling systems"
        claims.append(Claim.between(statement, "helps to avoid pooling", gain, low=0))
    lab.answer("Does inventing messages help to avoid pooling?", *claims)

    table = pd.concat(
        arms[f"{name}, {n}"].assign(learner=name) for name in LEARNERS for n in STATES
    )
    measures = ["signaling_system", "expected_success", "lexicon_size", "messages_in_use"]
    means = table.groupby(["learner", "n_states"], sort=False)[[*measures, "at_capacity"]].mean()
    lab.report.table("invention", means.reset_index(), "Means over the runs, at their end.")
    _, (left, right) = panels(1, 2, (5, 2.8))
    plot_rules_by_size(table, ax=left, rule="learner").legend().remove()
    plot_rules_by_size(table, "messages_in_use", right, rule="learner").set_xlim(left=0)
    right.set_yticklabels([])
    lab.conclude("invention", claims, left, "Means with 95% intervals.")
