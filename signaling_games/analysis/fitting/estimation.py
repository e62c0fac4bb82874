"""Fit one rule: its most likely values, their intervals, and its score on held-out players."""

from functools import cache, lru_cache
from operator import itemgetter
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
    EDGE,
    FINE,
    ROUGH,
    Height,
    Point,
    climb,
    interval_end,
    profile_end,
    summit,
)
from signaling_games.overrides import is_built_in

FOLDS = 5
KEPT_CHANCES = 10_000_000  # forecasts are kept for the searches to share, up to so many numbers


class Estimation:
    """The fit of one rule to all the players. `lapse` is a rate to hold, or None to fit it."""

    def __init__(self, candidate: Candidate, observed: Observed, lapse: float | None) -> None:
        self.candidate, self.observed, self.held_lapse = candidate, observed, lapse
        self.forecaster = Forecaster(observed, compiled=bool(candidate.scales))
        self.refuse_randomness()
        self.kept_forecast = lru_cache(KEPT_CHANCES // len(observed.player))(self.new_forecast)
        self.everyone = np.ones(len(observed.player), bool)
        self.visited: dict[Point, float] = {}
        self.starts = candidate.starts()
        self.radii = (1 / 8, 1 / 32, 1 / 256) if candidate.is_rugged else (1 / 16,)
        self.top = summit(self.height, self.starts, self.radii, FINE)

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

    def forecast(self, point: Point) -> Forecast:
        return self.kept_forecast(self.candidate.values_at(point))

    def new_forecast(self, values: tuple[Any, ...]) -> Forecast:
        try:
            with np.errstate(all="ignore"):
                return self.forecaster.forecast(self.candidate.rule_with(values))
        except (BadPolicyError, ArithmeticError):  # values at which a rule breaks explain nothing
            return Forecast(np.zeros(len(self.observed.guess)), self.observed.guess)

    def log_chances(self, point: Point, counted: np.ndarray, lapse: float | None) -> np.ndarray:
        """[choice]: at a lapse rate that is given, or else is the best for the counted choices."""
        forecast = self.forecast(point)
        return forecast.log_chances(forecast.best_lapse(counted) if lapse is None else lapse)

    def height_for(self, counted: np.ndarray, lapse: float | None) -> Height:
        """The log-likelihood of the choices in a mask, as a function of the point."""
        return cache(lambda point: float(self.log_chances(point, counted, lapse)[counted].sum()))

    def height(self, point: Point) -> float:
        """The log-likelihood of all the choices."""
        if point not in self.visited:
            self.visited[point] = self.height_for(self.everyone, self.held_lapse)(point)
        return self.visited[point]

    def lapse_at(self, point: Point) -> float:
        if self.held_lapse is not None:
            return self.held_lapse
        return self.forecast(point).best_lapse(self.everyone)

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
            top = summit(height, self.starts, self.radii[:-1], ROUGH)
            log_chances[~others] = self.log_chances(top, others, self.held_lapse)[~others]
            self.height(top)  # it may be on a higher hill than `self.top`
        self.move_up()
        return observed.by_player(log_chances)

    def move_up(self) -> bool:
        """Take up a higher top, if some search has come upon one, and say whether it has."""
        if max(self.visited.values()) < self.height(self.top) + ROUGH:
            return False
        self.top = summit(self.height, list(self.visited), self.radii, FINE)
        return True

    def near_top(self) -> list[Point]:
        """The points so far that the intervals must take in, even if they are on another hill."""
        least = self.height(self.top) - EDGE**2
        return [point for point, height in self.visited.items() if height > least]

    def intervals(self) -> dict[str, tuple[Any, Any]]:
        """Each free parameter's 95% interval, by profile likelihood."""
        intervals, peak = {}, self.height(self.top)
        for axis, (name, scale) in enumerate(self.candidate.scales.items()):
            known = sorted(self.near_top(), key=itemgetter(axis))
            low = profile_end(self.height, peak, known[0], axis, 0)
            high = profile_end(self.height, peak, known[-1], axis, 1)
            intervals[name] = scale.interval(low, high)
        return self.intervals() if self.move_up() else intervals

    def lapse_interval(self) -> tuple[float, float]:
        """The same for the lapse rate."""
        if self.held_lapse is not None:
            return self.held_lapse, self.held_lapse
        known = sorted(self.near_top(), key=self.lapse_at)
        low, high = self.lapse_end(known[0], LEAST_LAPSE), self.lapse_end(known[-1], 1.0)
        return (low if low > LEAST_LAPSE else 0.0), high

    def lapse_end(self, start: Point, end: float) -> float:
        """One end, which is looked for along the rate's square root."""

        def fall_at(root: float) -> float:
            height = self.height_for(self.everyone, root**2)
            return self.height(self.top) - height(climb(height, start, 1 / 16, ROUGH))

        root = interval_end(fall_at, self.lapse_at(start) ** 0.5, end**0.5)
        return end if root == end**0.5 else root**2
