"""Which rules the data can tell apart. The player is the unit, since people differ."""

import numpy as np
import pandas as pd
from scipy.stats import t

LEVEL = 0.05
MARGIN = 1.0  # a lead in log-likelihood below this, over all the players, is no lead
MIN_PLAYERS = 5
MIN_CHOICES = 100


def p_of_no_lead(leads: np.ndarray, n_tests: int) -> float:
    """A one-sided t-test of each player's lead, with Bonferroni's correction for `n_tests`."""
    excess = leads.mean() - MARGIN / len(leads)
    error = max(leads.std(ddof=1) / np.sqrt(len(leads)), 1e-12)
    return min(1.0, n_tests * float(t.sf(excess / error, len(leads) - 1)))


def compare(held_out: np.ndarray, guessing: np.ndarray, n_choices: int) -> dict[str, list[float]]:
    """The columns of p-values, from log-likelihoods [rule, player], best first, and a guesser's.

    The best was picked from all the rules, so each test allows for all that could have been made.
    """
    n_rules, n_players = held_out.shape
    if n_players < MIN_PLAYERS or n_choices < MIN_CHOICES:
        return {"p_chance": [np.nan] * n_rules, "p_best": [np.nan] * n_rules}
    rivals = [p_of_no_lead(held_out[0] - scores, n_rules - 1) for scores in held_out[1:]]
    return {
        "p_chance": [p_of_no_lead(scores - guessing, n_rules) for scores in held_out],
        "p_best": [1.0, *rivals],
    }


def most_like(fits: pd.DataFrame) -> list[str]:
    """The rules in `fit_rules`' result that the data can't tell from the best, best first.

    That is one name if the data can tell, and none if no rule beats chance or if there are too few
    players or choices.
    """
    contenders = fits[fits["p_best"] >= LEVEL]
    return contenders["rule"].tolist() if (contenders["p_chance"] < LEVEL).any() else []
