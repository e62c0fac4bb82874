"""What a noisy channel does to a language."""

from typing import Any

from signaling_games import LewisModel
from signaling_games.analysis.estimates import share_of
from signaling_games.analysis.virtues import virtues
from signaling_games.experiments.reproductions.lab import (
    Games,
    Lab,
    above,
    column,
    lead,
    mean_share,
    plot_arms,
)
from signaling_games.viz.style import panels

ALIKE = "0.6, 0.4, 0, 0; 0.4, 0.6, 0, 0; 0, 0, 1, 0; 0, 0, 0, 1"


def confusion(lab: Lab) -> None:
    lab.introduce(
        "Noise: messages that sound alike",
        "There are two states and four messages. The first two messages are mistaken for each"
        " other 40% of the time. A clash is sending one of them in one state and the other in the"
        " other. In a clear channel no pair is special, so one contrast in six should be that one.",
    )
    games: Games = {
        "two sound alike": {"n_messages": 4, "noise": ALIKE},
        "clear": {"n_messages": 4},
    }
    arms = lab.run("confusion", LewisModel, games, runs=300, rounds=10**4, extra=use_of_alike)
    clash, used = column(arms, "clash"), column(arms, "used")
    claims = [
        above(
            "Clashes: fewer than if clear, by", lead(clash["clear"], clash["two sound alike"]), 0
        ),
        above(
            "Use of those two messages: less than if clear, by",
            lead(used["clear"], used["two sound alike"]),
            0,
        ),
    ]
    _, (left, right) = panels(1, 2)
    plot_arms(clash, "chance of a clash", 1 / 6, left)
    plot_arms(used, "share of plays with one of the two", 1 / 2, right)
    lab.answer("Do agents avoid a contrast between messages that sound alike?", claims[0])
    lab.conclude("confusion", claims, left, "The lines are what indifference would give.")


def use_of_alike(model: Any) -> dict[str, float]:
    sent = model.sender_policy()[0, :, :2]
    return {"clash": sent[0] @ sent[1, ::-1], "used": sent.sum() / 2}


def repetition(lab: Lab) -> None:
    lab.introduce(
        "Noise: do slots come to agree?",
        "There are two states and two messages, and noise turns a message into the other. At a"
        " noise of 0.1 one slot allows a success of 0.9, and three that agree allow 0.972."
        " Nothing rewards agreement itself. Redundancy is 0 if the slots are independent and 2/3"
        " if all three say the same. Slots may also agree by accident, hence the clear channel.",
    )
    games: Games = {f"3 slots, noise {n}": {"n_slots": 3, "noise": n} for n in (0, 0.05, 0.1, 0.2)}
    games["1 slot, noise 0.1"] = {"n_slots": 1, "noise": 0.1}
    arms = lab.run("repetition", LewisModel, games, runs=150, rounds=10**5, extra=virtues)
    success, redundancy = column(arms, "expected_success"), column(arms, "redundancy")
    noisy, clear = "3 slots, noise 0.1", "3 slots, noise 0"
    claims = [
        above("Three slots at noise 0.1: success", mean_share(success[noisy]), 0.9),
        above(
            "Their redundancy: more than if clear, by",
            lead(redundancy[noisy], redundancy[clear]),
            0,
        ),
        above("Share of runs with a redundancy above 0.6", share_of(redundancy[noisy] > 0.6), 0.5),
    ]
    _, (left, right) = panels(1, 2)
    plot_arms(success, "success", 0.9, left)
    plot_arms(redundancy, "redundancy", 2 / 3, right)
    caption = "The lines are one slot's limit at noise 0.1, and full agreement."
    lab.answer("Does noise alone make the slots of most pairs agree?", claims[2])
    lab.conclude("repetition", claims, left, caption)
