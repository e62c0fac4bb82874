"""What every model does: set itself up, play rounds, and report its measures."""

import gc
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import mesa
import numpy as np

from signaling_games.agents.player import Player
from signaling_games.agents.side import Side, draw_strategy
from signaling_games.engine.engines import Engines
from signaling_games.learning_rules import Rule
from signaling_games.model.collecting import MeasureCollector
from signaling_games.model.configurable import Configurable
from signaling_games.model.events import Eventful, read_events
from signaling_games.model.plays import PLAYS, ROUNDS, SUCCESSES
from signaling_games.model.rounds import Staged
from signaling_games.model.seeds import read_seed
from signaling_games.model.setup import Setup
from signaling_games.model.sizes import Size
from signaling_games.model.stepping import Stepping
from signaling_games.parameters import Parameter
from signaling_games.read_only import fixed, unlocked
from signaling_games.storage.saving import save

ROUNDS_TO_PLAY = Parameter(1, "Rounds to play.", int, 0, 10**15)


class SignalingModel(Configurable, Staged, Eventful, Stepping, mesa.Model):
    """A Mesa model that is played in rounds."""

    players: list[Player] = fixed()
    tables: Any = fixed()  # all that the agents learn: a named tuple of sides
    sender_side: Side = fixed("write to its memory")
    receiver_side: Side = fixed("write to its memory")
    score: np.ndarray = fixed()  # rounds, plays, successes and payoff so far
    score_before: np.ndarray = fixed()  # when the last `play` began

    def __init__(self, **kwargs: Any) -> None:
        self.assemble(*self.read_keywords(kwargs))
        self.collect()

    def assemble(self, keywords: dict[str, Any], setup: Setup) -> None:
        """Make the model ready to play, from its constructor's keywords and their setup."""
        with unlocked(self), collector_paused():
            self.seed = read_seed(keywords.get("seed"), keywords.get("rng"))
            super().__init__(rng=self.seed)
            self.rng = np.random.Generator(np.random.SFC64(self.seed))
            self.score, self.score_before = np.zeros(4), np.zeros(4)
            self.setup = setup
            self.refuse_shadows()
            if keywords.get("stages") is not None:
                self.stages = keywords["stages"]
            if keywords.get("events") is not None:
                self.keep_events(read_events(keywords["events"]))
                self._first_events = dict(keywords["events"])
            self.size_of(self.setup).refuse_if_large()
            self.build()
            self.configure()
            self.set_out()
            self._engines = Engines()
            self.datacollector = MeasureCollector()
        self.refuse_agents_steps()
        self.run_events()
        if self.settings.engine == "fast":
            self.prepare()

    # Each kind of model fills in these three, and `turns_by_stage`.

    @classmethod
    def size_of(cls, setup: Setup) -> Size:
        """How large a model would be, without building it."""
        raise NotImplementedError

    def build(self) -> None:
        """Make the game, the tables and the agents."""
        raise NotImplementedError

    def rules_by_side(self, setup: Setup) -> tuple[Rule, ...]:
        """The rule of each of the model's tables, under this setup."""
        raise NotImplementedError

    def configure(self) -> None:
        self.follow_rules()
        self.refuse_missing_stages()

    def follow_rules(self) -> None:
        for side, rule in zip(self.tables, self.rules_by_side(self.setup), strict=True):
            side.follow([rule])

    def set_out(self) -> None:
        """Give the agents their first urns, where those are not simply a newborn's."""
        for side in self.tables:
            if not side.rule.learns:
                for table in range(side.shape[0]):
                    draw_strategy(side, table, self.rng)

    # Playing.

    def play(self, rounds: int = 1, *, progress: bool | None = None) -> None:
        """Play rounds, and collect nothing. A round that was stopped counts as the first.

        Ctrl-C stops it at the end of a round. After two seconds a bar shows the progress, by
        default only in a terminal or a notebook.
        """
        if rounds := ROUNDS_TO_PLAY.read("rounds", rounds):
            self.run_events()
            self.prepare()
            if not self.next_stage:
                self.score_before[:] = self.score
            self._engines.play(self, rounds, progress)

    def play_until(self, stage: str) -> None:
        """Play on within a round, and stop before this stage. `play` finishes the round."""
        place = self.stages.place_of(stage)
        if self.stages[place] in self.stages.between:
            raise ValueError(f"{stage} comes between rounds, where a model can't be stopped")
        if place < self._played:
            raise ValueError(f"{stage} has been played in this round; finish it with play(1)")
        if place and not self.next_stage:
            self.score_before[:] = self.score
        self.play_stages(place)

    def step(self) -> None:
        """Play `rounds_per_step` rounds, and collect the measures."""
        self.play(self.settings.rounds_per_step)
        self.collect()

    def prepare(self) -> str:
        """Compile what `play` needs, which can take seconds. Returns the engine that will play."""
        self.refuse_missing_stages()
        return self._engines.choose(self)

    # Looking.

    @property
    def round(self) -> int:
        """The number of rounds played."""
        return int(self.score[ROUNDS])

    @property
    def rule(self) -> Rule:
        """The senders' rule. `set` changes its parameters."""
        return self.sender_side.rule

    @property
    def receiver_rule(self) -> Rule:
        return self.receiver_side.rule

    def sides(self) -> dict[str, Side]:
        """All the tables that the agents learn in, by name."""
        return self.tables._asdict()

    def measures(self) -> dict[str, Any]:
        """The model's numbers now. Observed shares are NaN until there has been a play."""
        recent = self.score - self.score_before
        return {
            "round": self.round,
            "success": share(recent[SUCCESSES], recent[PLAYS]),
            "cumulative_success": share(self.score[SUCCESSES], self.score[PLAYS]),
        }

    def collect(self) -> None:
        """Add the present measures to `datacollector`."""
        self.datacollector.collect(self)

    def __repr__(self) -> str:
        rules = " and ".join({type(rule).__name__: None for s in self.tables for rule in s.rules})
        facts = f"{len(self.players):,} agents, {rules}, seed {self.seed}, round {self.round:,}"
        return f"<{type(self).__name__}: {facts}>"

    # Saving.

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file, from which `signaling_games.load` goes on bit for bit."""
        save(self, path)

    def arrays(self) -> dict[str, np.ndarray]:
        """The arrays that a saved model needs, apart from its network."""
        urns = {name: side.memory for name, side in self.sides().items()}
        return urns | {"score": self.score, "score_before": self.score_before}

    def make_room_for(self, arrays: dict[str, Any]) -> None:
        """Before `restore`: take up those of a file's arrays that a new model may lack."""

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        for name, array in self.arrays().items():
            array[:] = arrays[name]


@contextmanager
def collector_paused() -> Iterator[None]:
    """While a society is built, Python's collector would walk through it again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def share(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan
