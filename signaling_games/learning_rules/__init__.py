"""Learning rules: how one learner chooses, and what a payoff does to its urns."""

from signaling_games.learning_rules.inhibition import Innovative, LateralInhibition
from signaling_games.learning_rules.roth_erev import RothErev
from signaling_games.learning_rules.rule import Payoffs, Rule

RULES: dict[str, type[Rule]] = {
    "roth_erev": RothErev,
    "lateral_inhibition": LateralInhibition,
    "innovative": Innovative,
}

__all__ = ["RULES", "Innovative", "LateralInhibition", "Payoffs", "RothErev", "Rule"]
