"""Fit one rule: its most likely values, their intervals, and its score on held-out players."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from signaling_games.analysis.fitting.candidates import Candidate
from signaling_games.analysis.fitting.choices import Observed
from signaling_games.analysis.fitting.likelihood import (
    LEAST_LAPSE,
    BadPolicyError,
    Forecast,
    Forecaster,
)
from signaling_games.analysis.fitting.search import (
    Height,
    Point,
    climb,
    interval_end,
    on_grid,
    profile_end,
    spread_points,
    summit,
)
from signaling_games.learning_rules import EpsilonGreedy
from signaling_games.overrides import is_built_in

FOLDS = 5
FINE, ROUGH = 0.01, 0.1  # in log-likelihood: when a search is close enough
KEPT_CHANCES = 10_000_000  # forecasts are kept for the searches to share, up to so many numbers


class Estimation:
    """The fit of one rule to all the players. `lapse` is a rate to hold, or None to fit it."""

    def __init__(self, candidate: Candidate, observed: Observed, lapse: float | None) -> None:
        self.candidate, self.observed, self.held_lapse = candidate, observed, lapse
        has_own_lapse = isinstance(candidate.rule, EpsilonGreedy) and "epsilon" in candidate.scales
        if lapse is None and has_own_lapse:
            self.held_lapse = LEAST_LAPSE
        self.forecaster = Forecaster(observed, compiled=bool(candidate.scales))
        self.refuse_randomness()
        self.forecast = lru_cache(KEPT_CHANCES // len(observed.player))(self.forecast_at)
        self.starts = [on_grid(candidate.start()), *spread_points(len(candidate.scales))]
        self.everyone = np.ones(len(observed.player), bool)
        self.height = self.height_for(self.everyone, self.held_lapse)
        self.top = summit(self.height, self.starts, FINE)

    def refuse_randomness(self) -> None:
        """A user's rule may have a generator of its own. Any other fault shows here as well."""
        rule = self.candidate.rule
        if is_built_in(type(rule)):
            return
        first, second = (self.forecaster.forecast(rule).log_chances(0.5) for _ in range(2))
        if not np.array_equal(first, second):
            raise ValueError(
                f"{self.candidate.name} gives other chances each time, so it has no likelihood to"
                " fit; only choose may be random"
            )

    def forecast_at(self, point: Point) -> Forecast:
        try:
            with np.errstate(all="ignore"):
                return self.forecaster.forecast(self.candidate.rule_at(point))
        except (BadPolicyError, ArithmeticError):  # values at which a rule breaks explain nothing
            return Forecast(np.zeros(len(self.observed.guess)), self.observed.guess)

    def log_chances(self, point: Point, counted: np.ndarray, lapse: float | None) -> np.ndarray:
        """[choice]: at a lapse rate that is given, or else is the best for the counted choices."""
        forecast = self.forecast(point)
        return forecast.log_chances(forecast.best_lapse(counted) if lapse is None else lapse)

    def height_for(self, counted: np.ndarray, lapse: float | None) -> Height:
        """The log-likelihood of the choices in a mask, as a function of the point."""
        return cache(lambda point: float(self.log_chances(point, counted, lapse)[counted].sum()))

    @property
    def lapse(self) -> float:
        if self.held_lapse is not None:
            return self.held_lapse
        return self.forecast(self.top).best_lapse(self.everyone)

    @property
    def n_parameters(self) -> int:
        return len(self.top) + (self.held_lapse is None)

    def held_out(self) -> np.ndarray:
        """[player]: the log-likelihood of their choices, at values fitted to others alone."""
        observed = self.observed
        if observed.n_players < 2:
            return np.full(observed.n_players, np.nan)
        log_chances = np.empty(len(observed.player))
        for fold in range(min(FOLDS, observed.n_players)):
            others = observed.player % FOLDS != fold
            height = self.height_for(others, self.held_lapse)
            top = climb(height, max(self.starts, key=height), 1 / 8, ROUGH)
            log_chances[~others] = self.log_chances(top, others, self.held_lapse)[~others]
            if self.height(top) > self.height(self.top) + FINE:  # it has found a higher hill
                self.top = summit(self.height, [top], FINE)
        return observed.by_player(log_chances)

    def intervals(self) -> dict[str, tuple[Any, Any]]:
        """Each free parameter's 95% interval, by profile likelihood."""
        intervals = {}
        for axis, (name, scale) in enumerate(self.candidate.scales.items()):
            ends = (profile_end(self.height, self.top, axis, end, ROUGH) for end in (0, 1))
            low, high = map(scale.bound_at, ends)
            intervals[name] = low, high
        return intervals

    def lapse_interval(self) -> tuple[float, float]:
        """The same for the lapse rate, which is searched along its square root."""
        if self.held_lapse is not None:
            return self.held_lapse, self.held_lapse

        def fall_at(root: float) -> float:
            height = self.height_for(self.everyone, root**2)
            return self.height(self.top) - height(climb(height, self.top, 1 / 16, ROUGH))

        low, high = (interval_end(fall_at, self.lapse**0.5, end) for end in (LEAST_LAPSE**0.5, 1))
        return (0.0 if low <= LEAST_LAPSE**0.5 else low**2), high**2
