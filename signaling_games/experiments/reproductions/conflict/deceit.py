"""Opposed interests, and deception in equilibrium."""

from signaling_games import LewisModel
from signaling_games.analysis.estimates import share_of
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import Lab, above, below, mean_share, plot_arms
from signaling_games.viz.style import panels

DECEPTIVE_FROM = 0.95  # a sender's payoff: it is 1 in the deceptive equilibrium, and .47 if honest


def run(lab: Lab) -> None:
    lab.introduce(
        "Opposed interests, and deception",
        "One pair learns by plain urns. In the opposed game the sender gains just what the receiver"
        " loses. In the deception game, a sender who keeps two states alike gets the act that it"
        " likes best, which is the receiver's best reply. It also has an honest equilibrium.",
    )
    arms = {name: {"game": name} for name in ("opposed", "deception")}
    runs = lab.run("deceit", LewisModel, arms, runs=1000, rounds=100_000)
    opposed, deception = runs.values()

    receivers = mean_share(opposed["expected_receiver_payoff"])
    silence = [
        Claim.between(
            "Opposed: the receiver's payoff", "0.5 in equilibrium", receivers, 0.48, 0.52
        ),
        below("Opposed: bits between state and act", mean_share(opposed["act_information"]), 0.02),
    ]
    lab.answer("Do signals come to mean nothing where interests are opposed?", *silence)
    ends_deceptive = share_of(deception["expected_sender_payoff"] > DECEPTIVE_FROM)
    deceit = above(
        "Deception: the share of runs within 0.05 of the deceptive payoff", ends_deceptive, 0.5
    )
    lab.answer("Can deception last?", deceit)

    measures = ["expected_sender_payoff", "expected_receiver_payoff", "deception"]
    means = deception[measures].agg(["mean", "sem"]).T.rename_axis("measure").reset_index()
    lab.report.table("deception", means, "The deception game: means, with their standard errors.")
    _, (left, right) = panels(1, 2)
    for ax, (name, rows) in zip((left, right), runs.items(), strict=True):
        labels = "sender's, payoff", "receiver's, payoff", "deception"
        values = {label: rows[measure] for label, measure in zip(labels, measures, strict=True)}
        plot_arms(values, "at the end of a run", ax=ax).set(title=name, ylim=(-0.03, 1.03))
    lab.conclude("deceit", [*silence, deceit], left, "A dot is a run.")
