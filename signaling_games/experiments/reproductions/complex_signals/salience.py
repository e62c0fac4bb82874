"""Two states and two messages have two conventions. What makes one of them the likelier?"""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from signaling_games import LewisModel
from signaling_games.analysis.estimates import Estimate, share_of
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import Arms, Games, Lab, above
from signaling_games.viz.run_figures import error_bars
from signaling_games.viz.style import GREY, marker_style, styled

BASE = "1.3, 0.3; 0.3, 1.3"  # so that a failure with the dear message earns 0, as an urn needs
RISKY = "4, 0; 0, 1"
ONE_WAY = "1, 0; 0.3, 0.7"  # message 0 always gets through
CAPTION = "Shares of the runs that reach a signaling system, with 95% intervals."


def cost(lab: Lab) -> None:
    lab.introduce(
        "Cost",
        "One state occurs 70% of the time, and one message costs 0.3. The efficient convention"
        " gives the common state the free message. Every payoff is raised by 0.3, since an urn"
        " can't take a negative one. Each control removes one of the two differences.",
    )
    uneven, dear = {"state_probs": "0.7, 0.3"}, {"cost": "0, 0.3"}
    games: Games = {
        "both": uneven | dear,
        "equal costs": uneven | {"cost": 0.15},
        "equal states": dear,
    }
    games = {arm: game | {"payoff": BASE} for arm, game in games.items()}
    arms = lab.run("cost", LewisModel, games, runs=600, rounds=10**5, extra=convention)
    shares = shares_of(lab, "cost", arms)
    statement = "The common state gets the free message"
    claims = [above(statement, shares["both"], 0.5), *even(shares, "equal costs", "equal states")]
    lab.answer("Does the common state get the cheap message?", claims[0])
    lab.conclude("cost", claims, plot_shares(shares, "state 0 gets message 0"), CAPTION)


def risk(lab: Lab) -> None:
    lab.introduce(
        "Risk",
        "The states are equally likely, but four times as much is at stake in state 0. Message 0"
        " always gets through, and message 1 is taken for it 30% of the time. The efficient"
        " convention gives the risky state the safe message. Risk alone can't favour a"
        " convention, since the two messages are then alike.",
    )
    risky, noisy = {"payoff": RISKY}, {"noise": ONE_WAY}
    games: Games = {"both": risky | noisy, "risk alone": risky, "safe message alone": noisy}
    arms = lab.run("risk", LewisModel, games, runs=600, rounds=10**4, extra=convention)
    shares = shares_of(lab, "risk", arms)
    claims = [above("The risky state gets the safe message", shares["both"], 0.5)]
    claims += even(shares, "risk alone", "safe message alone")
    lab.answer("Does the risky state get the safe message?", claims[0])
    lab.conclude("risk", claims, plot_shares(shares, "state 0 gets message 0"), CAPTION)


def convention(model: Any) -> dict[str, bool]:
    sent = model.sender_policy()[0]
    return {"matched": bool(sent[0, 0] > sent[1, 0])}


def shares_of(lab: Lab, name: str, arms: Arms) -> dict[str, Estimate]:
    """Of each arm's runs that separate, the share in which state 0 has message 0."""
    outcomes = pd.DataFrame(
        {
            "arm": arm,
            "state 0 gets message 0": (rows.signaling_system & rows.matched).sum(),
            "the other convention": (rows.signaling_system & ~rows.matched).sum(),
            "no signaling system": (~rows.signaling_system).sum(),
        }
        for arm, rows in arms.items()
    )
    lab.report.table(f"{name}-outcomes", outcomes, "How the runs end.")
    return {arm: share_of(rows.matched[rows.signaling_system]) for arm, rows in arms.items()}


def even(shares: dict[str, Estimate], *controls: str) -> list[Claim]:
    return [Claim.equals(f"Control, {arm}: no preference", 0.5, shares[arm]) for arm in controls]


def plot_shares(shares: dict[str, Estimate], label: str) -> Axes:
    ax = styled(ylabel=f"share in which {label}", ylim=(0, 1), xlim=(-0.5, len(shares) - 0.5))
    ax.errorbar(list(shares), *error_bars(shares.values()), **marker_style(0))
    ax.axhline(0.5, color=GREY, linewidth=0.8, linestyle="--")
    return ax
