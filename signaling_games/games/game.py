"""A signaling game."""

import math
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from signaling_games.games.optimum import best_payoff
from signaling_games.games.tables import GameTables

SMALL = 100_000  # numbers in a game that is kept for the next model
_latest: dict[tuple, "Game"] = {}


@dataclass(frozen=True, eq=False, repr=False)
class Game(GameTables):
    """A game's tables, and the best that they allow. `make_game` builds one from parameters."""

    @cached_property
    def best_payoff(self) -> float:
        """The highest expected payoff that any pair can reach; NaN if too costly to find."""
        self.refuse_under_conflict("best payoff", "its equilibria")
        return best_payoff(self)

    @cached_property
    def common_interest(self) -> float:
        """The share of the pairs of acts, in all states, that the players don't rank in opposite
        ways. This is C of Godfrey-Smith and Martinez (2013)."""
        opposite = 0
        for senders, receivers in zip(self.sender_payoff, self.receiver_payoff, strict=True):
            sender_prefers = senders[:, None] > senders + self.tie
            opposite += np.sum(sender_prefers & (receivers[:, None] < receivers - self.tie))
        n_pairs = self.n_states * math.comb(self.n_acts, 2)
        return float(1 - opposite / n_pairs) if n_pairs else 1.0

    def __repr__(self) -> str:
        is_plain = np.array_equal(self.receiver_payoff, np.eye(self.n_states))
        features = {
            f"{self.n_slots} slots": self.n_slots > 1,
            f"{self.context.max() + 1} contexts": self.context.any(),
            "unequal states": not self.equal_states,
            "noise": self.noisy,
            "costs": self.costly,
            "a payoff table": not (self.conflict or is_plain),
            "conflicting interests": self.conflict,
            "rescaled rewards": self.rescales,
        }
        sizes = f"{self.n_states} states, {self.n_messages} messages, {self.n_acts} acts"
        return f"<Game: {', '.join([sizes, *filter(features.get, features)])}>"


def shared(game: Game) -> Game:
    """This game, or the one before if it is the same: a sweep's runs then share its searches."""
    tables = [np.asarray(getattr(game, field.name)) for field in fields(game)]
    n_signals = game.n_messages**game.n_slots
    if sum(table.size for table in tables) + game.n_states * n_signals > SMALL:
        return game
    content = tuple((table.shape, table.dtype, table.tobytes()) for table in tables)
    if content not in _latest:
        _latest.clear()
    return _latest.setdefault(content, game)
