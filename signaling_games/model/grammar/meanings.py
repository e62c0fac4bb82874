"""What there is to say: clauses with three roles, some of which are never trained."""

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np

from signaling_games.read_only import StaysFrozen, frozen

ROLES = "SVO"
ORDERS = tuple(map("".join, permutations(ROLES)))
NOUNS = ("dog", "cat", "bird", "fox", "cow", "frog", "bear", "goat")
VERBS = ("sees", "likes", "scares", "helps", "annoys", "surprises", "pleases", "worries")
THAT = "THAT"  # fills a role that holds a whole clause


@dataclass(frozen=True, eq=False)
class Meanings(StaysFrozen):
    """All that there is to say. A meaning is a chain of clauses: subject, verb and object.

    In each clause but the last, the subject or the object is THAT: it holds the next clause.
    The meaning's depth is its number of clauses. Clauses are numbered with the simple ones first.
    """

    n_nouns: int
    n_verbs: int
    recursive: bool
    holistic: bool  # whether a whole clause is one concept, with one word
    unseen: np.ndarray  # the simple clauses that are held out of training

    @cached_property
    def names(self) -> list[str]:
        """What can fill a role: the nouns, the verbs and, if meanings are recursive, THAT."""
        nouns = [*NOUNS, *(f"noun{i + 1}" for i in range(len(NOUNS), self.n_nouns))]
        verbs = [*VERBS, *(f"verb{i + 1}" for i in range(len(VERBS), self.n_verbs))]
        return nouns[: self.n_nouns] + verbs[: self.n_verbs] + [THAT] * self.recursive

    @cached_property
    def clauses(self) -> np.ndarray:
        """[clause, role]: its fillers, as places in `names`."""
        nouns, that = np.arange(self.n_nouns), np.array([self.n_nouns + self.n_verbs])
        verbs = self.n_nouns + np.arange(self.n_verbs)
        kinds = [(nouns, verbs, nouns)]
        if self.recursive:
            kinds += [(nouns, verbs, that), (that, verbs, nouns)]
        grids = [np.stack(np.meshgrid(*kind, indexing="ij"), axis=-1) for kind in kinds]
        return frozen(np.concatenate([grid.reshape(-1, len(ROLES)) for grid in grids]))

    @property
    def n_simple(self) -> int:
        return self.n_nouns**2 * self.n_verbs

    @cached_property
    def trained(self) -> np.ndarray:
        """The simple clauses that occur in play."""
        return frozen(np.setdiff1d(np.arange(self.n_simple), self.unseen))

    @cached_property
    def embedding(self) -> np.ndarray:
        """The clauses that hold another."""
        return frozen(np.arange(self.n_simple, len(self.clauses)))

    @cached_property
    def concepts(self) -> np.ndarray:
        """[clause, role]: the concepts that get a word each. A holistic clause has one role."""
        return frozen(np.arange(len(self.clauses))[:, None]) if self.holistic else self.clauses

    @cached_property
    def n_concepts(self) -> int:
        return int(self.concepts.max()) + 1

    @cached_property
    def concept_names(self) -> list[str]:
        if self.holistic:
            return [" ".join(self.names[filler] for filler in row) for row in self.clauses.tolist()]
        return self.names

    @cached_property
    def orders(self) -> np.ndarray:
        """[order, position]: the role that is spoken there, in the sequence of ORDERS."""
        return frozen(list(permutations(range(self.concepts.shape[1]))))


def hold_out(n_nouns: int, n_verbs: int, share: float, rng: np.random.Generator) -> np.ndarray:
    """A random share of the simple clauses, which leaves each word in training in each role."""
    shape, turn = (n_nouns, n_verbs, n_nouns), np.arange(max(n_nouns, n_verbs))
    nouns, verbs = rng.permutation(n_nouns), rng.permutation(n_verbs)
    cover = nouns[turn % n_nouns], verbs[turn % n_verbs], nouns[(turn + 1) % n_nouns]
    total = n_nouns * n_verbs * n_nouns
    spare = np.setdiff1d(np.arange(total), np.ravel_multi_index(cover, shape))
    count = round(share * total)
    if count > len(spare):
        raise ValueError(
            f"held_out asks for {count} of the {total} meanings, but training needs {len(turn)}"
            " to use every noun and verb"
        )
    return frozen(np.sort(rng.permutation(spare)[:count]))
