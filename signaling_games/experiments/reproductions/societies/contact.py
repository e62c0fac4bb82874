"""What happens when two settled languages meet?"""

from typing import Any

import numpy as np
import pandas as pd

from signaling_games import NetworkModel
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import (
    Lab,
    above,
    below,
    column,
    lead,
    mean_share,
    plot_lines,
)
from signaling_games.viz.style import panels

LANGUAGES = np.array([[0, 1, 2], [3, 4, 5]])  # of the first village, and of the second
N_AGENTS, ROUNDS = 200, 2000
SHARES, BRIDGES = (0.1, 0.2, 0.35, 0.5), (0, 10, 30, 100, 200, 400)
MEASURES = {
    "second_keeps": "share of the second village with its own",
    "first_keeps": "share of the first village with its own",
    "mixed": "share of all with words of both",
}


def run(lab: Lab) -> None:
    lab.introduce(
        "Two languages meet",
        f"{N_AGENTS} agents live in two villages, each a Holme-Kim network with about four links"
        " an agent. Each village is taught its own convention, with no message in common, and"
        " bridges join agents at random. One control has no bridge, and the other has villages of"
        " one size, where neither should do better.",
    )
    society = {"network": "two_villages", "n_agents": N_AGENTS}
    society |= {"first_convention": [LANGUAGES.tolist()]}  # in a list, or its rows would be an axis
    games = {
        f"{share}, {count}": society | {"village_share": share, "n_bridges": count}
        for share in SHARES
        for count in BRIDGES
    }
    arms = lab.run("contact", NetworkModel, games, runs=20, rounds=ROUNDS, extra=who_speaks_what)
    found = {measure: column(arms, measure) for measure in MEASURES}
    shown = pd.DataFrame(
        {"second village's share, bridges": arm}
        | {label: str(mean_share(found[measure][arm])) for measure, label in MEASURES.items()}
        for arm in arms
    )
    lab.report.data("contact", shown, "The means in the figure, with their intervals.")
    second, first, mixed = found.values()
    claims = [
        above(
            "A village of 40, 10 bridges: share who keep theirs", mean_share(second["0.2, 10"]), 0.5
        ),
        below("With 200 bridges", mean_share(second["0.2, 200"]), 0.5),
        above("In the village of 160, meanwhile", mean_share(first["0.2, 200"]), 0.5),
        above(
            "Equal villages, 200 bridges: share with words of both",
            mean_share(mixed["0.5, 200"]),
            0.1,
        ),
        above("Control, no bridge: share who keep theirs", mean_share(second["0.2, 0"]), 0.99),
        Claim.equals(
            "Control, equal villages: the first's lead",
            0,
            lead(first["0.5, 200"], second["0.5, 200"]),
        ),
    ]
    lab.answer("Does a small language bear a little contact, and give way to much?", *claims[:3])
    lab.answer("Do two languages of one size mix?", claims[3])
    _, axes = panels(1, 3, (3.9, 3.4))
    for ax, (measure, label) in zip(axes, MEASURES.items(), strict=True):
        lines = {
            f"{round(share * N_AGENTS)} in the second": {
                count: found[measure][f"{share}, {count}"] for count in BRIDGES
            }
            for share in SHARES
        }
        plot_lines(lines, "bridges", label, ax)
    for ax in axes[:-1]:
        ax.legend().remove()
    lab.conclude("contact", claims, axes[0], f"Means after {lab.rounds(ROUNDS):,} rounds.")


def who_speaks_what(model: Any) -> dict[str, float]:
    conventions = model.conventions()
    village = np.array([group for _, group in model.graph.nodes(data="group")])
    keeps = (conventions == LANGUAGES[village]).all(axis=1)
    from_first, from_second = ((conventions == language).any(axis=1) for language in LANGUAGES)
    return {
        "first_keeps": keeps[village == 0].mean(),
        "second_keeps": keeps[village == 1].mean(),
        "mixed": (from_first & from_second).mean(),
    }
