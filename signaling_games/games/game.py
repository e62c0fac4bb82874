"""A signaling game."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from signaling_games.games.optimum import best_payoff
from signaling_games.games.tables import GameTables


@dataclass(frozen=True, eq=False, repr=False)
class Game(GameTables):
    """A game's tables, and the best that they allow. `make_game` builds one from parameters."""

    @cached_property
    def best_payoff(self) -> float:
        """The highest expected payoff that any pair can reach; NaN if too costly to find."""
        return best_payoff(self)

    def __repr__(self) -> str:
        features = {
            f"{self.n_slots} slots": self.n_slots > 1,
            f"{self.context.max() + 1} contexts": self.context.any(),
            "unequal states": not self.equal_states,
            "noise": self.noisy,
            "costs": self.costly,
            "a payoff table": not np.array_equal(self.payoff, np.eye(self.n_states)),
        }
        sizes = f"{self.n_states} states, {self.n_messages} messages, {self.n_acts} acts"
        return f"<Game: {', '.join([sizes, *filter(features.get, features)])}>"
