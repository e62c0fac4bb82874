"""Learning rules: how one learner chooses, and what a payoff does to its urns."""

from signaling_games.learning_rules.arp import ARP
from signaling_games.learning_rules.bandits import UCB, Dirichlet, EpsilonGreedy
from signaling_games.learning_rules.beta import BetaUCB, Gittins, Thompson
from signaling_games.learning_rules.bush_mosteller import BushMosteller
from signaling_games.learning_rules.fixed import Fixed
from signaling_games.learning_rules.inhibition import Innovative, LateralInhibition
from signaling_games.learning_rules.inventing import Inventing
from signaling_games.learning_rules.rooks import EightRooks
from signaling_games.learning_rules.roth_erev import (
    ForgetOnFailure,
    Forgetting,
    Herrnstein,
    RothErev,
)
from signaling_games.learning_rules.rule import Payoffs, Rule

RULES: dict[str, type[Rule]] = {
    "roth_erev": RothErev,
    "herrnstein": Herrnstein,
    "forgetting": Forgetting,
    "forget_on_failure": ForgetOnFailure,
    "bush_mosteller": BushMosteller,
    "arp": ARP,
    "eight_rooks": EightRooks,
    "lateral_inhibition": LateralInhibition,
    "innovative": Innovative,
    "inventing": Inventing,
    "epsilon_greedy": EpsilonGreedy,
    "ucb": UCB,
    "beta_ucb": BetaUCB,
    "dirichlet": Dirichlet,
    "thompson": Thompson,
    "gittins": Gittins,
}
NAMED_RULES = RULES | {"fixed": Fixed}  # with the one that does not learn


def name_of(rule: Rule) -> str | Rule:
    """A built-in rule's name. Any other rule stands for itself."""
    return next((name for name, kind in NAMED_RULES.items() if kind is type(rule)), rule)


__all__ = [
    "ARP",
    "NAMED_RULES",
    "RULES",
    "UCB",
    "BetaUCB",
    "BushMosteller",
    "Dirichlet",
    "EightRooks",
    "EpsilonGreedy",
    "Fixed",
    "ForgetOnFailure",
    "Forgetting",
    "Gittins",
    "Herrnstein",
    "Innovative",
    "Inventing",
    "LateralInhibition",
    "Payoffs",
    "RothErev",
    "Rule",
    "Thompson",
    "name_of",
]
