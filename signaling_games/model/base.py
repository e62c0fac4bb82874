"""What every model does: read its parameters, choose an engine, play rounds and collect."""

import math
import os
import secrets
import time
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import mesa
import numpy as np

from signaling_games.agents.player import Player
from signaling_games.agents.side import UNSETTLED, Side
from signaling_games.engine.compiler import Kernel, as_record
from signaling_games.engine.interrupts import deferred_interrupt
from signaling_games.learning_rules import Rule
from signaling_games.model.overrides import overridden_stage
from signaling_games.model.rule_setup import (
    RECEIVER,
    as_keywords,
    as_rule,
    check_payoffs,
    rule_keywords,
    with_keywords,
)
from signaling_games.model.settings import Settings
from signaling_games.model.stages import PLAYS, ROUNDS, SUCCESSES
from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.storage.saving import save

ROUNDS_TO_PLAY = Parameter(1, "Rounds to play.", int, 0, 10**15)
BATCH_SECONDS = 0.05  # rounds are played in batches of about this long, so that Ctrl-C is heard


class SignalingModel(mesa.Model):
    """A Mesa model that is played in rounds.

    Its keywords are the fields of its `Settings`, its rules' parameters, and `seed` or `rng`.
    `seed` is not in the signature, because `mesa.batch_run` would then overwrite it.
    """

    Settings: ClassVar[type[Settings]] = Settings
    stages: ClassVar[tuple[str, ...]] = ("play_round",)  # as `Player.stages`

    players: list[Player]  # set by `build`

    def __init__(self, *, rng: Any = None, **keywords: Any) -> None:
        self.seed = read_seed(keywords.pop("seed", None), rng)
        super().__init__(rng=self.seed)
        self.rng = np.random.Generator(np.random.SFC64(self.seed))
        self.score = np.zeros(4)  # rounds, plays, successes and payoff so far
        self.score_before = self.score.copy()  # when the last `play` began
        self._kernel: Any = None  # the compiled rounds
        self._batch = 1

        declared = self.Settings.declared()
        self.settings: Any = self.Settings(**{k: v for k, v in keywords.items() if k in declared})
        sender, receiver = as_rule(self.settings.rule), self.settings.receiver_rule
        rules = sender, sender if receiver is None else as_rule(receiver, "receiver_rule")
        refuse_unknown("parameter", keywords, [*declared, "seed", "rng", *rule_keywords(*rules)])
        self._rules = with_keywords(*rules, keywords)
        self.build()
        self.configure()
        if self.settings.engine == "fast":
            self.prepare()

        self._latest = self.measures()
        reporters = {name: partial(latest, name) for name in self._latest}
        self.datacollector = mesa.DataCollector(reporters)
        self.datacollector.collect(self)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in cls.Settings.declared():
            if not hasattr(
                cls, name
            ):  # so `model.mirror` reads it and `model.mirror = True` sets it
                setattr(cls, name, setting(name))

    # What a model fills in.

    def build(self) -> None:
        """Make the game, the tables and the agents."""
        raise NotImplementedError

    def configure(self) -> None:
        """Take up the settings and rules that can change during a run, or refuse them."""
        raise NotImplementedError

    def sides(self) -> dict[str, Side]:
        """All the tables that the agents learn in, by name."""
        raise NotImplementedError

    def play_round(self) -> None:
        """One round, played by the Mesa agents."""
        raise NotImplementedError

    def fast_rounds(self) -> Callable[..., None]:
        """The same as a function to compile, which takes (rounds, rng, score, rule,
        receiver_rule, *fast_arguments())."""
        raise NotImplementedError

    def fast_arguments(self) -> tuple[Any, ...]:
        raise NotImplementedError

    # What it gets.

    @property
    def rule(self) -> Rule:
        """The senders' rule. `set` changes its parameters."""
        return self._fitted[0]

    @property
    def receiver_rule(self) -> Rule:
        return self._fitted[1]

    @property
    def round(self) -> int:
        """The number of rounds played."""
        return int(self.score[ROUNDS])

    @property
    def parameters(self) -> dict[str, Any]:
        """The keywords that build this model again, with its seed and its present settings."""
        return self.settings.values() | as_keywords(*self._rules) | {"seed": self.seed}

    def declared(self) -> dict[str, Parameter]:
        """The declaration of each keyword that this model takes, its rules' included."""
        sender, receiver = (rule.declared() for rule in self._rules)
        own = {RECEIVER + name: spec for name, spec in receiver.items()}
        return self.Settings.declared() | receiver | sender | own

    def set(self, **changes: Any) -> None:
        """Change parameters during the run. If one is refused, nothing changes."""
        declared = self.declared()
        refuse_unknown("parameter", changes, declared)
        for name in changes:
            if not declared[name].live:
                raise ValueError(f"{name} can't change during a run; build a new model")
        before = self.settings, self._rules
        try:
            settings = {k: v for k, v in changes.items() if k in self.Settings.declared()}
            self.settings = replace(self.settings, **settings)
            self._rules = with_keywords(*self._rules, changes)
            self.configure()
        except ValueError:
            self.settings, self._rules = before
            self.configure()
            raise
        self._kernel = None

    def fit_rules(self, n_states: int, rewards: np.ndarray) -> None:
        """Set `rule` and `receiver_rule` for a game that gives these rewards."""
        sender, receiver = (rule.for_game(n_states) for rule in self._rules)
        self._fitted = sender, receiver.for_receiver()
        for rule in self._fitted:
            check_payoffs(rule, rewards)
        self._records = tuple(map(as_record, self._fitted))

    def measures(self) -> dict[str, Any]:
        """The model's numbers now. Observed shares are NaN until there has been a play."""
        recent = self.score - self.score_before
        return {
            "round": self.round,
            "success": share(recent[SUCCESSES], recent[PLAYS]),
            "cumulative_success": share(self.score[SUCCESSES], self.score[PLAYS]),
        }

    def measures_since(self, score: np.ndarray | int) -> dict[str, Any]:
        """The measures, as if the last `play` had begun at this earlier `score`; 0 is the start."""
        self.score_before[:] = score
        return self.measures()

    def step(self) -> None:
        """Play `rounds_per_step` rounds, and collect the measures."""
        self.play(self.settings.rounds_per_step)
        self.collect()

    def collect(self) -> None:
        """Add the present measures to `datacollector`."""
        self._latest = self.measures()
        self.datacollector.collect(self)

    def play(self, rounds: int = 1) -> None:
        """Play rounds, and collect nothing. Ctrl-C stops it at the end of a round."""
        left = ROUNDS_TO_PLAY.read("rounds", rounds)
        if not left:
            return
        fast = self.prepare() == "fast"
        if fast:
            arguments = self._arguments()
            for side in self.sides().values():  # the urns may have been written to meanwhile
                side.settled[:], side.changed[:] = UNSETTLED, True
        self.score_before = self.score.copy()
        with deferred_interrupt() as interrupted:
            while left and not interrupted:
                if fast:
                    batch, start = min(left, self._batch), time.perf_counter()
                    self._kernel(batch, *arguments)
                    pace = BATCH_SECONDS / (time.perf_counter() - start + 1e-9)
                    self._batch = max(1, int(batch * pace))
                else:
                    batch = 1
                    self.play_round()
                left -= batch

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file, from which `signaling_games.load` goes on bit for bit."""
        save(self, path)

    def arrays(self) -> dict[str, np.ndarray]:
        """The arrays that a saved model needs, apart from its network."""
        urns = {name: side.memory for name, side in self.sides().items()}
        return urns | {"score": self.score, "score_before": self.score_before}

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        for name, array in self.arrays().items():
            array[:] = arrays[name]

    def prepare(self) -> str:
        """Compile what `play` needs, which can take seconds. Returns the engine that will play."""
        if len(self.agents) < len(self.players):
            raise ValueError("an agent was removed, but its plays remain; build a new model")
        engine = self.settings.engine
        if engine == "agents":
            return "agents"
        obstacle = overridden_stage([self]) or overridden_stage(self.players)
        if not isinstance(self.rng.bit_generator, np.random.SFC64):
            obstacle = "model.rng was replaced by a generator other than SFC64"
        obstacle = obstacle or self._compile()
        if obstacle and engine == "fast":
            raise ValueError(f"engine='fast' is not possible, since {obstacle}")
        return "agents" if obstacle else "fast"

    def _compile(self) -> str | None:
        """Make sure of the kernel, and say why if it can't run."""
        earlier = self._kernel
        if earlier is None or earlier.is_stale():
            self._kernel = Kernel(self.fast_rounds(), 1, *self._arguments())
        if not self._kernel.failure:
            return None
        names = " or ".join({type(rule).__name__: 0 for rule in self._rules})
        reason = f"{names} can't be compiled: {self._kernel.failure}"
        if earlier is None and self.settings.engine == "auto":
            warnings.warn(f"{reason}. The slower Mesa agents run it.", stacklevel=4)
        return reason

    def _arguments(self) -> tuple[Any, ...]:
        return self.rng, self.score, *self._records, *self.fast_arguments()


def setting(name: str) -> property:
    return property(
        lambda model: getattr(model.settings, name), lambda model, value: model.set(**{name: value})
    )


def latest(name: str, model: SignalingModel) -> Any:
    return model._latest[name]


def share(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


def read_seed(seed: Any, rng: Any) -> int:
    """One whole number that reruns the model, from `seed`, from `rng`, or else made up."""
    if seed is not None and rng is not None:
        raise ValueError("give seed or rng, not both")
    value = rng if seed is None else seed
    if value is None:
        return secrets.randbits(48)  # small enough to pass through a float or a spreadsheet
    if isinstance(value, np.random.Generator | np.random.BitGenerator | np.random.SeedSequence):
        return int(np.random.default_rng(value).integers(2**48))
    digits = str(value).strip().removesuffix(".0")  # a table's row may have made it a float
    if digits.isdecimal() and len(digits) < 100:
        return int(digits)
    raise ValueError(f"seed must be a whole number, 0 or more, not {value!r:.60}")
