"""`fit_rules`: from a table of plays to a table of rules."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from signaling_games.analysis.fitting.candidates import Candidate, candidates_for
from signaling_games.analysis.fitting.choices import Observed, read_choices
from signaling_games.analysis.fitting.comparison import compare
from signaling_games.analysis.fitting.estimation import Estimation
from signaling_games.analysis.fitting.likelihood import refuse_oversize
from signaling_games.analysis.fitting.outcomes import GAME_KEYWORDS
from signaling_games.learning_rules import EpsilonGreedy
from signaling_games.parameters import Parameter, refuse_unknown

LAPSE = Parameter(None, "The chance that a player picks at random.", float, 0, 1)


def fit_rules(
    plays: Any,
    rules: Any = None,
    *,
    free: str | Sequence[str] = (),
    lapse: float | None = None,
    intervals: bool = True,
    **keywords: Any,
) -> pd.DataFrame:
    """Fit learning rules to people's plays. The result has a row a rule, the lowest BIC first.

    `plays` is a DataFrame or a path, with the columns round, sender, receiver, state, message and
    act. A choice is left out where `sender_by` or `receiver_by` says "agent". A bad table, or one
    with no choice by a person, is a ValueError.

    `rules` has names, classes or objects; by default, all the built-in rules that learn. An object
    keeps its values. A keyword describes the game (n_states, n_messages, the payoffs, cost, or
    the labels in states, messages and acts), or holds a parameter in each rule that has it. `free`
    names further parameters to fit, and `lapse` holds the lapse rate. `intervals=False` leaves out
    the intervals, which take most of the time.
    """
    lapse = LAPSE.read("lapse", lapse)
    game = {name: value for name, value in keywords.items() if name in GAME_KEYWORDS}
    held = {name: value for name, value in keywords.items() if name not in game}
    observed = read_choices(plays, game)
    free = [free] if isinstance(free, str) else list(free)
    candidates = candidates_for(rules, held, free, observed.n_states, observed.rewards)
    declared = [name for candidate in candidates for name in candidate.rule.declared()]
    refuse_unknown("keyword", held, dict.fromkeys([*GAME_KEYWORDS, *declared]))
    for candidate in candidates:
        refuse_oversize(candidate.rule, observed)

    rows = [fit_one(candidate, observed, lapse, intervals) for candidate in candidates]
    fits = pd.DataFrame(sorted(rows, key=lambda row: round(row["bic"], 6)))
    by_player, guessing = np.stack(fits["held_out"]), observed.by_player(np.log(observed.guess))
    fits = fits.assign(
        held_out=by_player.sum(axis=1), **compare(by_player, guessing, len(observed.player))
    )
    fits.attrs = summary_of(observed)
    return fits


def fit_one(
    candidate: Candidate, observed: Observed, lapse: float | None, with_intervals: bool
) -> dict[str, Any]:
    """One rule's row. No data can tell `epsilon` from a lapse rate, so it is fitted as that."""
    rule, scales = candidate.rule, dict(candidate.scales)
    is_greedy = isinstance(rule, EpsilonGreedy) and type(rule).policy is EpsilonGreedy.policy
    if not (is_greedy and lapse is None and "epsilon" in scales):
        return row_of(Estimation(candidate, observed, lapse), with_intervals)
    del scales["epsilon"]
    never_random: dict[str, Any] = {"epsilon": 0}
    greedy = Candidate(candidate.name, replace(rule, **never_random), scales)
    row = row_of(Estimation(greedy, observed, None), with_intervals)
    row["parameters"]["epsilon"], row["lapse"] = row["lapse"], 0.0
    if with_intervals:
        row["intervals"]["epsilon"], row["lapse_interval"] = row["lapse_interval"], (0.0, 0.0)
    return row


def row_of(estimation: Estimation, with_intervals: bool) -> dict[str, Any]:
    searched: dict[str, Any] = {"held_out": estimation.held_out()}
    if with_intervals:
        searched |= {
            "intervals": estimation.intervals(),
            "lapse_interval": estimation.lapse_interval(),
        }
    top = estimation.top  # only now, since those searches may have come upon a higher one
    candidate, n_choices = estimation.candidate, len(estimation.observed.player)
    return {
        "rule": candidate.name,
        "parameters": candidate.rule_with(candidate.values_at(top)).values(),
        "log_likelihood": estimation.height(top),
        "bic": estimation.n_parameters * math.log(n_choices) - 2 * estimation.height(top),
        "n_parameters": estimation.n_parameters,
        "lapse": estimation.lapse_at(top),
    } | searched


def summary_of(observed: Observed) -> dict[str, Any]:
    """How the table was understood."""
    senders, receivers = observed.roles
    return {
        "sessions": observed.n_sessions,
        "players": observed.n_players,
        "choices": len(observed.player),
        "n_states": senders.n_cues,
        "n_messages": senders.n_options,
        "n_acts": receivers.n_options,
        "chance": float(np.log(observed.guess).sum()),
    }
