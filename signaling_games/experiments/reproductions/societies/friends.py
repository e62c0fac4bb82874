"""What if agents choose whom they talk to?"""

from collections import Counter
from typing import Any

import pandas as pd

from signaling_games import NetworkModel
from signaling_games.experiments.reproductions.lab import (
    Games,
    Lab,
    above,
    column,
    lead,
    mean_share,
    plot_arms,
)
from signaling_games.model.regions import favourite
from signaling_games.viz.style import panels

CLUB = {"network": "complete", "n_agents": 30, "n_states": 2, "n_messages": 2}
RULE = {"rule": "forgetting", "forgetting": 0.01}
LEARNED = {"partners": "learned", "partner_forgetting": 0.01}
PARTNERS: Games = {
    "random": {"partners": "random"},
    "learned": LEARNED,
    "learned, by hosts too": LEARNED | {"hosts_reinforce": True},
    "learned, no forgetting": {"partners": "learned"},
}
MEASURES = {
    "expected_success": "success",
    "minority": "share who speak the rarer lexicon",
    "favourite": "chance of the favourite partner",
    "learner_share": "share who would understand themselves",
}


def run(lab: Lab) -> None:
    lab.introduce(
        "Learned against random partners",
        "30 agents, all linked, have two messages for two states, and urns that lose 1% at each"
        " use. Each sends once a round, to a partner drawn at random, or from an urn that gains"
        " the reward (after Skyrms and Pemantle 2000, second-hand). That urn loses 1% too, but for"
        " the last arm. Agents are counted by what they say, since one who chooses its hosts may"
        " well speak one lexicon to them, and understand its own visitors in the other.",
    )
    games = {name: CLUB | RULE | partners for name, partners in PARTNERS.items()}
    arms = lab.run("friends", NetworkModel, games, runs=100, rounds=10_000, extra=friendships)
    found = {label: column(arms, measure) for measure, label in MEASURES.items()}
    shown = pd.DataFrame(
        {"partners": arm} | {label: str(mean_share(found[label][arm])) for label in found}
        for arm in arms
    )
    lab.report.table("friends", shown)
    success, minority, *_ = found.values()
    claims = [
        above(
            "Share who speak the rarer lexicon: more than among random partners, by",
            lead(minority["learned"], minority["random"]),
            0,
        ),
        above("Success: more, by", lead(success["learned"], success["random"]), -0.01),
    ]
    lab.answer("Does choosing partners keep a minority's convention alive, at no cost?", *claims)
    _, axes = panels(1, 2)
    for ax, label in zip(axes, list(found)[1:3], strict=True):
        plot_arms(found[label], label, ax=ax)
    lab.conclude("friends", claims, axes[0], "A dot is a run, and a diamond is the mean.")


def friendships(model: Any) -> dict[str, float]:
    speakers = Counter(map(tuple, favourite(model.sender_policy()).tolist()))
    return {
        "minority": min(speakers[0, 1], speakers[1, 0]) / model.n_agents,
        "favourite": model.partner_chances().toarray().max(axis=1).mean(),
        "learner_share": model.measures()["learners"] / model.n_agents,
    }
