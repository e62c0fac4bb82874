"""The chance that a rule gives to each choice that people made, after their own histories."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import brentq, minimize_scalar
from scipy.special import softmax

from signaling_games.analysis.fitting.choices import Choices, Observed
from signaling_games.engine.compiler import compile_for
from signaling_games.engine.records import as_record
from signaling_games.learning_rules import Rule

LEAST_LAPSE = 1e-4  # so that one surprise from a held-out player costs much, but not everything
LEAST_CHANCE = 1e-300
MAX_CELLS = 20_000_000  # in the tables of one role, one for each round of each player
CELLS_AT_ONCE = 200_000  # a policy may need many times the memory of the tables that it gets


class BadPolicyError(ValueError):
    """A rule's policy has given something other than chances."""


def refuse_oversize(rule: Rule, observed: Observed) -> None:
    for role in observed.roles:
        cells = (role.moment.max(initial=0) + 1) * rule.layers * role.n_cues * role.n_options
        if cells > MAX_CELLS:
            raise ValueError(
                f"under {type(rule).__name__}, the players' tables over all rounds would hold"
                f" {cells:.3g} numbers and the limit is {MAX_CELLS:,}; fit fewer plays at a time"
            )


def replay_by(learn: Any) -> Callable[..., None]:
    """A function that teaches one table each player's history in turn, and keeps its stages.

    `cells` is the table in one row, and `before[moment]` gets them as they were before each round.
    Whole arrays are copied cell by cell, since that compiles in half the time.
    """

    def replay(
        rule: Any, table: Any, cells: Any, blank: Any, before: Any, history: tuple[Any, ...]
    ) -> None:
        player, moment, cue, option, reward = history
        last_player, last_moment = -1, -1
        for turn in range(len(player)):
            if moment[turn] != last_moment:
                is_newborn = player[turn] != last_player
                last_player, last_moment = player[turn], moment[turn]
                for cell in range(len(cells)):
                    if is_newborn:
                        cells[cell] = blank[cell]
                    before[last_moment, cell] = cells[cell]
            learn(rule, table, cue[turn], option[turn], reward[turn])

    return replay


class Replayer:
    """Takes the players of one role through their histories, by rules of one class."""

    def __init__(self, choices: Choices, compiled: bool) -> None:
        self.choices, self.compiled = choices, compiled
        self.history = choices.player, choices.moment, choices.cue, choices.option, choices.reward
        self.kernels: dict[Any, Any] = {}  # a kernel takes records of just one layout

    def chances(self, rule: Rule) -> np.ndarray:
        """[choice]: the chance that the rule's policy gave it."""
        choices = self.choices
        if not len(choices.player):
            return np.zeros(0)
        tables = self.tables_before_rounds(rule)
        parts = np.array_split(tables, min(tables.size // CELLS_AT_ONCE + 1, len(tables)))
        policies = np.concatenate([rule.policies(part) for part in parts])
        if policies.shape[1:] != (choices.n_cues, choices.n_options):
            raise BadPolicyError(f"{type(rule).__name__}'s policy must return [cue, option]")
        chances = policies[choices.moment, choices.cue, choices.option]
        if not 0 <= chances.min() <= chances.max() <= 1 + 1e-9:
            raise BadPolicyError(f"{rule}'s policy gives chances that are not from 0 to 1")
        return chances

    def tables_before_rounds(self, rule: Rule) -> np.ndarray:
        """[moment, layer, cue, option]: a round's choices all come before its learning."""
        choices = self.choices
        blank = rule.new_memory(choices.n_cues, choices.n_options)
        n_moments = choices.moment[-1] + 1
        table, before = blank.copy(), np.empty((n_moments, blank.size))
        arrays = table, table.ravel(), blank.ravel(), before
        if not (self.compiled and self.replay_compiled(rule, arrays)):
            history = tuple(column.tolist() for column in self.history)
            replay_by(type(rule).learn)(rule, *arrays, history)
        return before.reshape(n_moments, *blank.shape)

    def replay_compiled(self, rule: Rule, arrays: tuple[np.ndarray, ...]) -> bool:
        """Replay as machine code, and say whether the rule's `learn` allowed that."""
        record = as_record(rule)
        key, arguments = (type(rule), record.dtype), (record, *arrays, self.history)
        if key not in self.kernels:
            self.kernels[key] = compile_for(replay_by(type(rule).learn), *arguments)
        if kernel := self.kernels[key]:
            kernel(*arguments)
        return kernel is not None


class Forecast:
    """What a rule expected of each choice. In a lapse, a player picks at random instead."""

    def __init__(self, chances: np.ndarray, guess: np.ndarray) -> None:
        self.chances, self.guess = chances, guess

    def with_lapse(self, lapse: float) -> np.ndarray:
        return (1 - lapse) * self.chances + lapse * self.guess

    def log_chances(self, lapse: float) -> np.ndarray:
        """[choice]"""
        return np.log(np.maximum(self.with_lapse(lapse), LEAST_CHANCE))

    def best_lapse(self, counted: np.ndarray) -> float:
        """The most likely lapse rate, for the choices in a mask. The log-likelihood is concave."""
        chances = self.chances[counted]
        gain = self.guess[counted] - chances

        def slope(lapse: float) -> float:
            return (gain / (chances + lapse * gain)).sum()

        if slope(LEAST_LAPSE) <= 0:
            return LEAST_LAPSE
        return 1.0 if slope(1.0) >= 0 else brentq(slope, LEAST_LAPSE, 1.0, xtol=1e-5)


class DrawnAtBirth(Forecast):
    """The forecast of a rule that never learns, and whose option for each cue nobody has seen.

    It is averaged over that option, by Bayes' rule from the player's earlier choices on the cue.
    """

    def __init__(self, observed: Observed) -> None:
        self.roles = [(role, self.earlier_counts(role)) for role in observed.roles]

    @staticmethod
    def earlier_counts(role: Choices) -> np.ndarray:
        """[choice, option]: how often the player had taken the option on this cue."""
        taken = pd.DataFrame(1 * (role.option[:, None] == np.arange(role.n_options)))
        return (taken.groupby([role.player, role.cue]).cumsum() - taken).to_numpy(float)

    def with_lapse(self, lapse: float) -> np.ndarray:
        chances = []
        for role, counts in self.roles:
            stray = max(lapse / role.n_options, LEAST_CHANCE)
            beliefs = softmax(counts * np.log1p((1 - lapse) / stray), axis=1)
            chances.append((1 - lapse) * beliefs[np.arange(len(counts)), role.option] + stray)
        return np.concatenate(chances)

    def best_lapse(self, counted: np.ndarray) -> float:
        def loss(lapse: float) -> float:
            return -self.log_chances(lapse)[counted].sum()

        return float(minimize_scalar(loss, bounds=(LEAST_LAPSE, 1)).x)


class Forecaster:
    """Makes the forecasts of rules of one class. Compiling pays if there will be many."""

    def __init__(self, observed: Observed, compiled: bool) -> None:
        self.observed = observed
        self.senders, self.receivers = (Replayer(role, compiled) for role in observed.roles)

    def forecast(self, rule: Rule) -> Forecast:
        if not rule.learns:
            return DrawnAtBirth(self.observed)
        rule = rule.for_game(self.observed.n_states)
        chances = self.senders.chances(rule), self.receivers.chances(rule.for_receiver())
        return Forecast(np.concatenate(chances), self.observed.guess)
