"""Where does learning end, as the cost of lying rises?"""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from signaling_games import LewisModel
from signaling_games.analysis.estimates import share_of
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import Lab, above, below, mean_share
from signaling_games.games.named import Handicap
from signaling_games.viz.style import BLACK, BLUE, GREEN, GREY, VERMILION, legend, panels, styled

COSTS = [0.0, 0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 1.1, 1.25, 1.5]
LEARNERS: dict[str, dict[str, Any]] = {
    "plain urns": {"rule": "roth_erev"},
    "Q-learning": {"rule": "epsilon_greedy", "epsilon": 0.05, "step_size": 0.02},
}
KINDS = {"pooling": BLUE, "hybrid": VERMILION, "honest": GREEN, "none": GREY}
NEAR = 0.25  # the most that a chance may be off, for a run to be at an equilibrium
LOOKS = 50
HIGH = SIGNAL = ACCEPT = 0


def run(lab: Lab) -> None:
    lab.introduce(
        "The cost of lying",
        "In the handicap game, 40% of senders are of the high type, and a signal costs them 0.1."
        " Pooling, where nobody signals, is always an equilibrium. While a signal costs the low"
        " type 0.1 to 1 there is also a hybrid: two thirds of them signal, and a signal is accepted"
        " with a chance equal to that cost. From 1 on, honesty is an equilibrium. Learners circle"
        " round a hybrid, so after its rounds a pair plays as many again, and its chances are"
        f" averaged over those. It is at an equilibrium if no type's chance of signaling, or of"
        f" being accepted, is more than {NEAR} from it.",
    )
    arms = {
        name: {"game": "handicap", "cost_low": COSTS, **rule} for name, rule in LEARNERS.items()
    }
    runs = lab.run("lying", LewisModel, arms, runs=50, rounds=200_000, extra=usual_ways)

    claims: list[Claim] = []
    for name, rows in runs.items():
        cheap, dear = rows[rows["cost_low"] < 1], rows[rows["cost_low"] > 1]
        claims += [
            below(
                f"{name}, a lie costs under 1: share honest", share_of(cheap.kind == "honest"), 0.2
            ),
            above(
                f"{name}, a lie costs over 1: share honest", share_of(dear.kind == "honest"), 0.5
            ),
        ]
    lab.answer("Does honesty come when a lie costs more than it can gain?", *claims)
    for name, rows in runs.items():
        between = rows[rows["cost_low"].between(0.1, 1) & (rows["high_signals"] > 0.5)]
        statement = f"{name}, a lie costs 0.1 to 1, the high type signals: how often the low does"
        claims.append(Claim.equals(statement, 0.667, mean_share(between["low_signals"])))

    table = pd.concat(runs.values())
    kinds = pd.crosstab([table["arm"], table["cost_low"]], table["kind"], normalize="index")
    kinds = kinds.reindex(columns=list(KINDS), fill_value=0.0).rename_axis(columns=None)
    lab.report.table("lying-kinds", kinds.reset_index(), "The share of runs at each equilibrium.")
    caption = "A dot is a run, in the colour of its equilibrium. The lines are the derived ones."
    lab.conclude("lying", claims, plot(runs), caption, opening=True)


def usual_ways(model: LewisModel) -> dict[str, Any]:
    """Play on for as long again, and say what the pair did on average."""
    seen, rounds = [], max(1, model.round // LOOKS)
    for _ in range(LOOKS):
        model.play(rounds)
        seen.append(ways(model.sender_policy()[0], model.receiver_policy()[0]))
    usual = np.mean(seen, axis=0)
    derived = Handicap(cost_low=model.cost_low).equilibria()
    distance = {kind: abs(ways(*profile) - usual).max() for kind, profile in derived.items()}
    nearest = min(distance, key=distance.__getitem__)
    names = "high_signals", "low_signals", "high_accepted", "low_accepted"
    kind = nearest if distance[nearest] <= NEAR else "none"
    return {"kind": kind, **dict(zip(names, usual.tolist(), strict=True))}


def ways(sender: Any, receiver: Any) -> np.ndarray:
    """The chance that each type signals, and then that each is accepted."""
    sender, receiver = np.array(sender), np.array(receiver)
    return np.append(sender[:, SIGNAL], sender @ receiver[:, ACCEPT])


def plot(runs: dict[str, pd.DataFrame]) -> Axes:
    shown = {"low_signals": "the low type signals", "high_accepted": "the high type is accepted"}
    _, axes = panels(len(shown), len(runs))
    costs = np.linspace(0, max(COSTS), 301)
    derived = [Handicap(cost_low=cost).equilibria() for cost in costs]
    for place, ax in enumerate(axes):
        (name, rows), (measure, label) = [*runs.items()][place % 2], [*shown.items()][place // 2]
        styled(ax, xlabel="the low type's cost", ylabel=label, title=name, ylim=(-0.05, 1.05))
        beside = 0.06 * (rows["run"] / rows["run"].max() - 0.5)
        for kind, colour in KINDS.items():
            its = rows["kind"] == kind
            x = (rows["cost_low"] + beside)[its]
            ax.plot(x, rows[measure][its], ".", color=colour, markersize=3.5, label=kind)
            line = [ways(*at[kind])[1 + place // 2] if kind in at else np.nan for at in derived]
            ax.plot(costs, line, color=BLACK, linewidth=0.8)
    legend(axes[0], loc="upper right")
    return axes[0]
