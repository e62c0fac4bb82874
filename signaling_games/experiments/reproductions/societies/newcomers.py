"""Bochman's guess: does a wave of new learners erode a language's distinctions?"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from signaling_games import NetworkModel
from signaling_games.experiments.reproductions.lab import (
    Games,
    Lab,
    above,
    below,
    column,
    lead,
    mean_share,
    plot_lines,
)
from signaling_games.viz.style import panels

N_AGENTS, N_STATES = 20, 4
VILLAGE = {
    "network": "complete",
    "n_agents": N_AGENTS,
    "n_states": N_STATES,
    "n_messages": N_STATES,
}
VILLAGE |= {"state_probs": "zipf", "first_convention": "0, 1, 2, 3"}
LEARNERS: Games = {
    "plain urns": {"rule": "roth_erev"},
    "plain urns, context": {"rule": "roth_erev", "contexts": 2},
    "the paper's rule": {},
    "the paper's rule, context": {"contexts": 2},
}
WAVES = (0, 10, 16, 18, 19, 20)  # agents who are replaced
FIRST_WAVE, GAP, ROUNDS = 100, 100, 4000


def run(lab: Lab) -> None:
    lab.introduce(
        "A wave of new learners",
        "The post guesses that Latin and English lost their endings when many had to learn them at"
        f" once, and leaned on context instead. Here {N_AGENTS} agents, all linked, are taught a"
        f" message for each of {N_STATES} states of unequal odds. Then newborns replace some"
        " at once. With context, a receiver also sees which of two pairs the state is in, so that"
        " two messages would do. Distinctions are the different favourite messages of an agent, as"
        " a share of the four. The controls have no wave, no context, or all replaced one by one.",
    )
    first, gap = lab.rounds(FIRST_WAVE), lab.rounds(GAP)
    schedules: dict[Any, Any] = {n: {first: partial(replace, list(range(n)))} for n in WAVES}
    schedules["one by one"] = {first + gap * n: partial(replace, [n]) for n in range(N_AGENTS)}
    games = {
        f"{name}: {wave}": VILLAGE | learner | {"events": events}
        for name, learner in LEARNERS.items()
        for wave, events in schedules.items()
    }
    arms = lab.run("newcomers", NetworkModel, games, runs=30, rounds=ROUNDS, extra=distinctions)
    kept, success = column(arms, "distinctions"), column(arms, "expected_success")
    plain, helped = "plain urns", "plain urns, context"
    lost = {name: lead(kept[f"{name}: 0"], kept[f"{name}: 18"]) for name in LEARNERS}
    claims = [
        above(
            "Plain urns with context, 18 of 20 new: share of distinctions lost", lost[helped], 0.01
        ),
        above("Their success all the same", mean_share(success[f"{helped}: 18"]), 0.95),
        below("Control, no context: share lost", lost[plain], 0.05),
        above("The paper's rule with context: share lost", lost["the paper's rule, context"], 0.01),
        above(
            "Plain urns with context, 18 new: more lost than if all 20 come one by one, by",
            lead(kept[f"{helped}: one by one"], kept[f"{helped}: 18"]),
            0,
        ),
    ]
    lab.answer(
        "Can a wave of new learners erode distinctions that context makes spare?", *claims[:3]
    )
    lab.answer("Does it take a wave, and not only as many newcomers over time?", claims[-1])
    shown = pd.DataFrame(
        {"learners: wave": arm, "distinctions": str(mean_share(kept[arm]))}
        | {"success": str(mean_share(success[arm]))}
        for arm in arms
    )
    lab.report.data("newcomers", shown, "The means of all the arms, with their intervals.")
    lab.report.text(
        "The model has no endings, no cost of learning them, no literacy and no second language."
        " So it can show that such erosion is possible, and not that it happened so."
    )
    _, axes = panels(1, 2)
    for ax, (label, values) in zip(
        axes, [("distinctions", kept), ("success", success)], strict=True
    ):
        lines = {name: {n: values[f"{name}: {n}"] for n in WAVES} for name in LEARNERS}
        plot_lines(lines, f"agents replaced at once, of {N_AGENTS}", label, ax)
        ax.set(ylim=(0.5, 1.02), xticks=range(0, N_AGENTS + 1, 2))
    lab.conclude("newcomers", claims, axes[0], f"Means at round {lab.rounds(ROUNDS):,}.")


def replace(places: list[int], model: Any) -> None:
    """Replace those with these places in a random queue, which is the same all through a run."""
    queue = np.random.default_rng(model.seed).permutation(N_AGENTS)
    model.replace(queue[places].tolist())


def distinctions(model: Any) -> dict[str, float]:
    favourites = model.sender_policy().argmax(axis=2)
    return {"distinctions": np.mean([len(set(row)) for row in favourites.tolist()]) / N_STATES}
