"""Four states and only two messages: three ways to say more than two things."""

from signaling_games import LewisModel
from signaling_games.analysis.estimates import share_of
from signaling_games.experiments.reproductions import barrett
from signaling_games.experiments.reproductions.lab import (
    Games,
    Lab,
    above,
    column,
    mean_share,
    never_above,
    plot_arms,
)

GAME = {"n_states": 4, "n_messages": 2}
DOTS = "A dot is a run, and a diamond is the mean with its 95% interval."


def conjunction(lab: Lab) -> None:
    lab.introduce(
        "Conjunction",
        "There are four states and two messages, so one sender can't pass a success of 0.5. Two"
        " senders each send one message, and the receiver hears both. Each sees a half of the"
        " state or, as in Barrett's game, all of it. His figure is second-hand.",
    )
    team = barrett.TWO_SENDERS
    games: Games = {"one sender": GAME, "two, each sees half": team | {"views": "parts"}}
    arms = lab.run("conjunction", LewisModel, games, runs=200, rounds=10**5)
    arms |= lab.run("two-senders", LewisModel, {"two, each sees all": team}, runs=400, rounds=10**6)
    success = column(arms, "expected_success")
    claims = [
        never_above("One sender: the best run's success", success["one sender"], 0.5),
        above("Two who each see half: success", mean_share(success["two, each sees half"]), 0.5),
        barrett.claim(
            "Two who see all: share of runs with cumulative success above 0.8",
            barrett.PUBLISHED_TWO_SENDERS,
            arms["two, each sees all"].cumulative_success > 0.8,
        ),
    ]
    ax = plot_arms(success, "success", 0.5)
    lab.answer("Do two senders of two messages say more than one can?", claims[1])
    lab.conclude("conjunction", claims, ax, f"{DOTS} The line is one sender's limit.")


def order(lab: Lab) -> None:
    lab.introduce(
        "Order",
        "One sender fills two slots with two messages. In order they make four signals for the"
        " four states. Heard without their order they make three, which allows a success of 0.75.",
    )
    games: Games = {
        "ordered": GAME | {"n_slots": 2},
        "unordered": GAME | {"n_slots": 2, "ordered": False},
    }
    success = column(
        lab.run("order", LewisModel, games, runs=200, rounds=10**5), "expected_success"
    )
    claims = [
        above("Ordered: share of runs above 0.95", share_of(success["ordered"] > 0.95), 0.5),
        never_above("Unordered: the best run's success", success["unordered"], 0.75),
    ]
    ax = plot_arms(success, "success", 0.75)
    lab.answer("Do plain urns learn to use the order of two messages?", claims[0])
    lab.conclude("order", claims, ax, f"{DOTS} The line is the limit without order.")


def context(lab: Lab) -> None:
    lab.introduce(
        "Context",
        "The receiver also sees which of two pairs the state is in. Each of the two messages can"
        " then mean two things, and be understood all the same.",
    )
    games: Games = {"with context": GAME | {"contexts": 2}, "without": GAME}
    arms = lab.run("context", LewisModel, games, runs=200, rounds=10**5)
    success = column(arms, "expected_success")
    claims = [
        above("With context: success", mean_share(success["with context"]), 0.95),
        never_above("Without: the best run's success", success["without"], 0.5),
    ]
    ax = plot_arms(success, "success", 0.5)
    lab.answer("Can a message mean two things, if the context tells them apart?", claims[0])
    lab.conclude("context", claims, ax, f"{DOTS} The line is the limit without context.")
