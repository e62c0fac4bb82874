"""A population's policies for words and orders, and exactly how well they are understood."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from signaling_games.model.grammar.meanings import Meanings
from signaling_games.model.regions import NONE, favourite
from signaling_games.parameters import Parameter

DEPTH = Parameter(1, "Clauses in a meaning.", int, 1, 1000)


@dataclass(frozen=True, eq=False)
class Language:
    """The chance of every choice. It is a snapshot: later plays don't change it."""

    meanings: Meanings
    words: np.ndarray  # [agent, concept, word]
    readings: np.ndarray  # [agent, word, concept]
    spoken_orders: np.ndarray  # [agent, order urn, order]
    read_orders: np.ndarray  # [agent, order urn, order]
    pairs: np.ndarray  # [pair, 2]: each sender, and the receiver that it talks to

    def order_urn(self, level: int) -> int:
        """The urn for a clause at this level. The main clause is level 0."""
        return min(level, self.spoken_orders.shape[1] - 1)

    @cached_property
    def clause_success(self) -> np.ndarray:
        """[pair, order urn, clause]: the chance that every role of the clause is understood."""
        concepts, orders = self.meanings.concepts, self.meanings.orders
        # Under a spoken and a read order, each role gets the word meant for `source[role]`.
        source = orders[:, np.argsort(orders)]  # [spoken, read, role]
        gives = 1.0 * (source[:, :, None] == orders).all(axis=3)  # [spoken, read, shuffle]
        result = np.empty((len(self.pairs), self.spoken_orders.shape[1], len(concepts)))
        batch = max(1, 2**16 // max(concepts.size, self.words[0].size))
        for start in range(0, len(result), batch):
            sender, receiver = self.pairs[start : start + batch].T
            shuffles = np.einsum(
                "pus,pur,srx->pux", self.spoken_orders[sender], self.read_orders[receiver], gives
            )
            right = self.under_shuffles(self.words[sender], self.readings[receiver])
            result[start : start + batch] = shuffles @ right
        return result

    def under_shuffles(self, words: np.ndarray, readings: np.ndarray) -> np.ndarray:
        """[pair, shuffle, clause]: the chance of the right concept in every role."""
        if self.meanings.holistic:
            return np.einsum("pcw,pwc->pc", words, readings)[:, None]
        taken_for, meant = words @ readings, self.meanings.concepts.T  # [pair, concept, concept]
        right = [taken_for[:, meant[source], meant].prod(axis=1) for source in self.meanings.orders]
        return np.stack(right, axis=1)

    def pair_success(self, depth: int, last: np.ndarray) -> np.ndarray:
        """[pair]: the chance of understanding a meaning that ends in one of the clauses `last`."""
        depth = DEPTH.read("depth", depth)
        if depth > 1 and not self.meanings.recursive:
            raise ValueError("these meanings are not recursive; build a model with depth=2")
        success = np.ones(len(self.pairs))
        for level, clauses in enumerate([self.meanings.embedding] * (depth - 1) + [last]):
            chances = self.clause_success[:, self.order_urn(level), clauses]
            success *= chances.sum(axis=1) / (len(clauses) or np.nan)
        return success

    def success(self, depth: int = 1, unseen: bool = False) -> float:
        """The chance that a whole meaning of this depth is understood, over all the pairs."""
        last = self.meanings.unseen if unseen else self.meanings.trained
        return float(self.pair_success(depth, last).sum() / (len(self.pairs) or np.nan))

    def word_orders(self) -> np.ndarray:
        """[agent, order urn]: the orders of an agent that reads as it speaks, or else NONE."""
        spoken = favourite(self.spoken_orders)
        return rows_if((spoken != NONE) & (spoken == favourite(self.read_orders)), spoken)

    def grammars(self) -> np.ndarray:
        """[agent, order urn + concept]: the orders and words of one that would understand itself.

        Concepts that never occur in play are left out, and other agents get a row of NONE.
        """
        meanings = self.meanings
        used = np.unique(np.delete(meanings.concepts, meanings.unseen, axis=0))
        orders, words = self.word_orders(), favourite(self.words)[:, used]
        known = (words != NONE) & (np.take_along_axis(favourite(self.readings), words, 1) == used)
        return rows_if(np.hstack([orders != NONE, known]), np.hstack([orders, words]))


def rows_if(holds: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.where(holds.all(axis=1, keepdims=True), values, NONE)
