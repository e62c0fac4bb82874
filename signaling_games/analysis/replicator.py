"""The replicator dynamics: a strategy spreads in a population when it earns more than the mean."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.integrate import solve_ivp

from signaling_games.analysis.strategies import (
    StrategyPayoffs,
    all_strategies,
    as_policy,
    urns_of,
    views_of,
)
from signaling_games.games.expectations import evaluate
from signaling_games.games.game import Game
from signaling_games.games.rewards import RECEIVER, SENDER
from signaling_games.games.setup import checked_chances
from signaling_games.learning_rules.roth_erev import TINY
from signaling_games.model.seeds import read_seed
from signaling_games.parameters import Parameter, Parameters, parameter, read_numbers

MAX_TYPES = 100_000
MAX_CELLS = 20_000_000  # numbers in the strategies' tables, or in a path
MAX_WORK = 10**10  # starts x types x steps
BATCH_CELLS = 20_000  # shares that evolve together, few enough to stay in the processor's cache

DURATION = Parameter(100, "Generations, or units of continuous time.", int, 1, 10**6)
POINTS = Parameter(101, "Times at which a path is kept.", int, 2, 10**6)
STARTS = Parameter(1000, "Random starts.", int, 1, 10**6)


class Trajectory(NamedTuple):
    """A population through time."""

    time: np.ndarray  # [point]
    shares: np.ndarray  # [point, type]
    sender: np.ndarray  # [point, state, message]: the chances of a sender picked at random
    receiver: np.ndarray  # [point, cue, act]
    sender_payoff: np.ndarray  # [point]: the mean in a play
    receiver_payoff: np.ndarray  # [point]
    game: Game

    @property
    def payoff(self) -> np.ndarray:
        """[point]: what both earn, in a game of common interest."""
        self.game.refuse_under_conflict("one payoff", "sender_payoff and receiver_payoff")
        return self.sender_payoff


@dataclass(frozen=True)
class Replicator(Parameters):
    """The dynamics of a game's pure strategies in infinite populations that meet at random.

    With two populations the types are the `senders` and then the `receivers`, and each
    population's shares add up to 1. With one, a type is a pair of strategies, numbered
    `sender * len(receivers) + receiver`, and it plays each role half the time.
    """

    game: Game
    populations: int = parameter(2, "Senders and receivers apart (2), or each plays both.", 1, 2)
    time: str = parameter(
        "continuous", "Smooth growth, or generations.", choices=("continuous", "discrete")
    )
    mutation: float = parameter(0.0, "The rate at which members become a random type.", 0, 1)
    background: float = parameter(0.0, "Fitness that all have besides their payoff.", 0, 1e9)
    assortment: float = parameter(0.0, "The chance of meeting one's own type for sure.", 0, 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        game, n_views = self.game, int(views_of(self.game).max()) + 1
        n_cues = len(game.cue_labels)
        counts = game.n_messages**n_views, game.n_acts**n_cues
        n_types = sum(counts) if self.populations == 2 else counts[0] * counts[1]
        cells = sum(counts) * n_cues * max(game.n_states, game.n_acts)
        if n_types > MAX_TYPES or cells > MAX_CELLS:
            raise ValueError(
                f"{game.n_messages}^{n_views} sender and {game.n_acts}^{n_cues} receiver strategies"
                f" are too many: the limit is {MAX_TYPES:,} types, with {MAX_CELLS:,} numbers in"
                " their tables; lower n_states or n_messages"
            )
        if self.assortment and self.populations == 2:
            raise ValueError("assortment needs populations=1, where a type can meet its own kind")
        if self.time == "discrete" and self.background + game.reward_range.min() < 0:
            raise ValueError(
                "in discrete time fitness can't be negative: this game needs a background of"
                f" {-game.reward_range.min():g} or more"
            )

    @cached_property
    def senders(self) -> np.ndarray:
        """[strategy, view]: its message."""
        return all_strategies(views_of(self.game).max() + 1, self.game.n_messages)

    @cached_property
    def receivers(self) -> np.ndarray:
        """[strategy, cue]: its act."""
        return all_strategies(len(self.game.cue_labels), self.game.n_acts)

    # The equations. Each takes any array of shares [..., type].

    def fitness(self, shares: np.ndarray) -> np.ndarray:
        """Each type's expected payoff against the present population."""
        as_sender, as_receiver = self._payoffs(shares)
        if self.populations == 2:
            return np.concatenate([as_sender, as_receiver], axis=-1)
        return (as_sender + as_receiver) / 2

    def velocity(self, shares: np.ndarray) -> np.ndarray:
        """The rate of change in continuous time."""
        fitness = self.fitness(shares)
        selection = shares * (fitness - self._totals(shares * fitness) / self._totals(shares))
        return selection + self.mutation * (self._even - shares)

    def generation(self, shares: np.ndarray) -> np.ndarray:
        """The shares one step of discrete time later. Where none has offspring, all stay."""
        offspring = shares * np.maximum(self.background + self.fitness(shares), TINY)
        selected = offspring / self._totals(offspring)
        np.maximum(selected, TINY, out=selected, where=shares > 0)
        return (1 - self.mutation) * selected + self.mutation * self._even

    # Starts, and where they lead.

    def random_start(self, seed: Any = None) -> np.ndarray:
        """[type]: shares drawn uniformly from all that are possible."""
        return self._random_starts(1, np.random.default_rng(read_seed(seed, None)))[0]

    def start_from(self, sender: Any, receiver: Any) -> np.ndarray:
        """[type]: the shares if each member draws its strategy from these weights, urn by urn."""
        pair = evaluate(self.game, sender, receiver)
        urns = urns_of(self.game, pair.sent[0])
        senders = urns[np.arange(len(urns)), self.senders].prod(axis=1)
        receivers = pair.acts[0, np.arange(pair.acts.shape[1]), self.receivers].prod(axis=1)
        if self.populations == 2:
            return np.concatenate([senders, receivers])
        return np.outer(senders, receivers).ravel()

    def path(self, start: Any, duration: int = 100, points: int = 101) -> Trajectory:
        """Follow the shares `start[type]`, and keep them at up to `points` even times."""
        start = read_numbers("start", start)
        if start.shape != self._even.shape:
            raise ValueError(f"start must list {len(self._even):,} shares, one for each type")
        parts = np.split(start, self._first[1:])
        start = np.concatenate([checked_chances("each population's start", p) for p in parts])
        times = np.linspace(0, self._duration(duration, 1), POINTS.read("points", points))
        if self.time == "discrete":
            times = np.unique(times.round())
        if len(times) * len(start) > MAX_CELLS:
            raise ValueError(f"a path may hold {MAX_CELLS:,} shares; lower points")
        shares = self._evolve(start[None], times)[:, 0]
        policies, payoffs = self.policies(shares), self._mean_payoffs(shares)
        return Trajectory(times, shares, *policies, *payoffs, self.game)

    def basins(self, starts: int = 1000, duration: int = 1000, seed: Any = None) -> pd.DataFrame:
        """Where uniformly random starts end, a row for each: `verdict`, `payoff` and `gain`.

        Under conflict there are `sender_payoff` and `receiver_payoff` in place of `payoff`.
        `gain` is how much more than its population's mean the best type earns. Without mutation
        it is near 0 at an equilibrium; if it is not, `duration` was too short, or the path cycles.
        """
        starts, rng = STARTS.read("starts", starts), np.random.default_rng(read_seed(seed, None))
        times = np.array([0, self._duration(duration, starts)])
        batch = max(1, BATCH_CELLS // len(self._even))
        rows: list[tuple[str, float, float, float]] = []
        while len(rows) < starts:
            ends = self._evolve(self._random_starts(min(batch, starts - len(rows)), rng), times)[-1]
            fitness = self.fitness(ends)
            gains = np.maximum((fitness - self._totals(ends * fitness)).max(axis=1), 0)
            pairs = zip(*self.policies(ends), strict=True)
            verdicts = [evaluate(self.game, *pair).verdict for pair in pairs]
            rows += zip(verdicts, *self._mean_payoffs(ends), gains, strict=True)
        table = pd.DataFrame(rows, columns=["verdict", "sender_payoff", "receiver_payoff", "gain"])
        if self.game.conflict:
            return table
        return table.drop(columns="receiver_payoff").rename(columns={"sender_payoff": "payoff"})

    def policies(self, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How the population behaves: chances [..., state, message] and [..., cue, act]."""
        senders, receivers = self._roles(shares)
        acts = as_policy(self.receivers, self.game.n_acts)
        return np.tensordot(senders, self._sent, 1), np.tensordot(receivers, acts, 1)

    # The workings.

    @cached_property
    def _sent(self) -> np.ndarray:
        """[sender, state, message]"""
        return as_policy(self.senders[:, views_of(self.game)], self.game.n_messages)

    @cached_property
    def _matrices(self) -> StrategyPayoffs:
        return StrategyPayoffs.of(self.game, self._sent, self.receivers)

    def _payoffs(self, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What each type of sender earns as a sender, and each type of receiver as a receiver."""
        as_sender, as_receiver = self._matrices.against(*self._roles(shares))
        if self.populations == 2:
            return as_sender, as_receiver
        as_sender = np.repeat(as_sender, len(self.receivers), axis=-1)
        as_receiver = np.tile(as_receiver, len(self.senders))
        if self.assortment:
            with_own_kind = self._matrices.in_pairs
            as_sender += self.assortment * (with_own_kind[SENDER].ravel() - as_sender)
            as_receiver += self.assortment * (with_own_kind[RECEIVER].ravel() - as_receiver)
        return as_sender, as_receiver

    def _mean_payoffs(self, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        as_sender, as_receiver = self._payoffs(shares)
        senders, receivers = self._roles(shares) if self.populations == 2 else (shares, shares)
        return (senders * as_sender).sum(axis=-1), (receivers * as_receiver).sum(axis=-1)

    def _roles(self, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The shares of the sender strategies, and of the receiver strategies."""
        if self.populations == 2:
            return shares[..., : len(self.senders)], shares[..., len(self.senders) :]
        pairs = shares.reshape(*shares.shape[:-1], len(self.senders), -1)
        return pairs.sum(axis=-1), pairs.sum(axis=-2)

    @cached_property
    def _sizes(self) -> np.ndarray:
        """[population]: its number of types."""
        sizes = np.array([len(self.senders), len(self.receivers)])
        return sizes if self.populations == 2 else sizes.prod(keepdims=True)

    @cached_property
    def _first(self) -> np.ndarray:
        return np.cumsum(self._sizes) - self._sizes

    @cached_property
    def _even(self) -> np.ndarray:
        return np.repeat(1 / self._sizes, self._sizes)

    def _totals(self, values: np.ndarray, combine: np.ufunc = np.add) -> np.ndarray:
        """[..., type]: the sum over that type's population."""
        return np.repeat(combine.reduceat(values, self._first, axis=-1), self._sizes, axis=-1)

    def _random_starts(self, count: int, rng: np.random.Generator) -> np.ndarray:
        weights = rng.standard_exponential((count, len(self._even)))
        return weights / self._totals(weights)

    def _duration(self, duration: int, starts: int) -> int:
        """A checked duration. Continuous mutation takes the more steps, the more payoffs differ."""
        steps = duration = DURATION.read("duration", duration)
        if self.time == "continuous" and self.mutation:
            steps *= max(1, np.ptp(self.game.reward_range))
        if steps * max(starts * len(self._even), 1000) > MAX_WORK:
            raise ValueError(
                f"too much work: starts x types x steps is {starts:,} x {len(self._even):,} x"
                f" {steps:,.0f}; lower starts, duration or the size of the payoffs"
            )
        return duration

    def _evolve(self, starts: np.ndarray, times: np.ndarray) -> np.ndarray:
        """[start, type] -> [time, start, type]"""
        if self.time == "discrete":
            kept, shares = [starts], starts
            for generations in np.diff(times).astype(int):
                for _ in range(generations):
                    shares = self.generation(shares)
                kept.append(shares)
            return np.array(kept)
        if self.mutation:
            precision = 1e-6 * self.mutation * self._even.min()
            return np.maximum(integrate(self.velocity, starts, times, max(precision, 1e-30)), 0)

        # A share grows as the exponential of all that its type has earned. Integrating that sum
        # keeps a tiny share exact, and so lets a type come back from the brink when it should.
        logs = np.log(starts, out=np.full(starts.shape, -np.inf), where=starts > 0)

        def shares_after(earned: np.ndarray) -> np.ndarray:
            size = logs + earned
            size = np.maximum(size - self._totals(size, np.maximum), np.log(TINY))
            weights = np.exp(size) * (starts > 0)
            return weights / self._totals(weights)

        def earning(earned: np.ndarray) -> np.ndarray:
            return self.fitness(shares_after(earned))

        return shares_after(integrate(earning, np.zeros(starts.shape), times, 1e-8))


def integrate(rate: Any, start: np.ndarray, times: np.ndarray, precision: float) -> np.ndarray:
    """Solve d(values)/dt = rate(values) for an array of any shape: [time, ...]."""
    solution = solve_ivp(
        lambda _, values: rate(values.reshape(start.shape)).ravel(),
        (0, times[-1]),
        start.ravel(),
        t_eval=times,
        rtol=1e-8,
        atol=precision,
    )
    if not solution.success:
        raise ValueError(f"the dynamics can't be integrated: {solution.message}")
    return solution.y.T.reshape(-1, *start.shape)
