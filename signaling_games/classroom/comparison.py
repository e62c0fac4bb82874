"""A finished class beside the learning rules: their success in its seats, and their fit to it."""

import logging
import threading
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from signaling_games.classroom.game import ClassGame
from signaling_games.classroom.plan import Plan
from signaling_games.classroom.plays import plays_table
from signaling_games.classroom.record import Record

WINDOW = 5  # each point of a curve is the success in so many rounds
MOST_RUNS, FEWEST_RUNS = 20, 5  # of each rule
PLAYS_A_RULE = 30_000  # a large class gets fewer runs, since the Mesa agents play them
BAND = (0.1, 0.5, 0.9)  # quantiles of the runs

logger = logging.getLogger(__name__)


def recent_share(successes: np.ndarray, plays: np.ndarray) -> np.ndarray:
    """[round]: the success in the latest rounds up to each. It is NaN where they have no play."""
    won, played = (np.convolve(n, np.ones(WINDOW))[: len(n)] for n in (successes, plays))
    return won / np.where(played, played, np.nan)


def class_success(record: Record, people_only: bool = False) -> np.ndarray:
    """[round]: that of the plays in which a person made a choice, or in which people made both.

    Plays between two agents count only if the class has no others.
    """
    plays = plays_table(record.rounds)
    by_person = plays[["sender_by", "receiver_by"]] == "person"
    if people_only:
        plays = plays[by_person.all(axis=1)]
    elif record.has_choices_by_people:
        plays = plays[by_person.any(axis=1)]
    rounds, size = plays["round"].to_numpy(int) - 1, len(record.rounds)
    return recent_share(
        np.bincount(rounds, plays["success"], size), np.bincount(rounds, minlength=size)
    )


def agents_success(plan: Plan, n_seats: int, n_rounds: int, rule: Any, seed: int) -> np.ndarray:
    """[round]: the success in one run with an agent in every seat."""
    game, shares = ClassGame(plan, n_seats, rule, seed), []
    for _ in range(n_rounds):
        game.meet()
        game.finish_round()
        shares.append(game.latest_success())
    return recent_share(np.array(shares), np.ones(n_rounds))


class Comparison:
    """Work that takes a while. Another thread can call `run`, and this one look at the results."""

    def __init__(self, record: Record, rules: Mapping[str, Any]) -> None:
        self.record, self.rules = record, dict(rules)
        n_plays = len(record.seats) * len(record.rounds)
        self.n_runs = int(np.clip(PLAYS_A_RULE // n_plays, FEWEST_RUNS, MOST_RUNS))
        self.runs_done = 0  # of every rule
        self.bands: dict[str, np.ndarray] = {}  # [quantile, round], from the runs so far
        self.fits: pd.DataFrame | None = None
        self.most_like: list[str] = []
        self.failure, self.finished = "", False
        self.unwanted = threading.Event()

    def run(self) -> None:
        try:
            self.play_rules()
            if not self.unwanted.is_set():
                self.fit()
        except Exception as error:  # as from a user's rule. The map and the plays are still there
            logger.exception("The class could not be compared with the rules.")
            self.failure = f"{type(error).__name__}: {error}"
        self.finished = True

    def play_rules(self) -> None:
        record = self.record
        sizes = record.plan, len(record.seats), len(record.rounds)
        curves: dict[str, list[np.ndarray]] = {name: [] for name in self.rules}
        for run in range(1, self.n_runs + 1):
            for name, rule in self.rules.items():
                if self.unwanted.is_set():
                    return
                curves[name].append(agents_success(*sizes, rule, record.seed + run))
            self.bands = {name: np.quantile(runs, BAND, axis=0) for name, runs in curves.items()}
            self.runs_done = run

    def fit(self) -> None:
        from signaling_games.analysis.fitting import fit_rules, most_like  # slow to import

        plan, plays = self.record.plan, plays_table(self.record.rounds)
        if self.record.has_choices_by_people:
            states, messages = range(plan.n_states), range(plan.n_messages)
            labels: dict[str, Any] = {"states": states, "messages": messages, "acts": states}
            fits = fit_rules(plays, self.rules, intervals=False, **labels)
            self.most_like, self.fits = most_like(fits), fits
