"""A language put into letters, for people to read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from signaling_games.model.grammar.language import Language
from signaling_games.model.grammar.meanings import ORDERS, ROLES, THAT, Meanings

SYLLABLES = [c + v for c, v in product("kmtsnplrw", "aiuoe")]


@dataclass(frozen=True)
class Example:
    """A meaning, the sender's likeliest sentence for it, and the receiver's likeliest reading."""

    meaning: str  # "dog sees [cat likes bird]"
    words: tuple[str, ...]  # as spoken
    glosses: tuple[str, ...]  # for each word, its concept
    roles: tuple[str, ...]  # for each word, "S", "V" or "O"; "SVO" if it is holistic
    understood_as: str
    success: float  # the exact chance that this meaning is understood
    unseen: bool  # whether it never occurs in play

    def __str__(self) -> str:
        glosses = (f"{gloss}.{role}" for gloss, role in zip(self.glosses, self.roles, strict=True))
        return f"{' '.join(self.words)}  ({' '.join(glosses)})  '{self.meaning}'"


def spell(word: int) -> str:
    """A word's sound. Words are only numbers to the agents, so a likeness means nothing."""
    rest, syllable = divmod(word, len(SYLLABLES))
    return (spell(rest - 1) if rest else "") + SYLLABLES[syllable * 11 % len(SYLLABLES)]


def bracket(clauses: Sequence[str]) -> str:
    """Put each clause in the place of the THAT before it. A clause with no place trails behind."""
    text = clauses[-1]
    for clause in reversed(clauses[:-1]):
        text = clause.replace(THAT, f"[{text}]", 1) if THAT in clause else f"{clause}; {text}"
    return text


def example(language: Language, pair: int, clauses: Sequence[int], unseen: bool) -> Example:
    """How one of the language's pairs would say and read a chain of clauses."""
    meanings, (sender, receiver) = language.meanings, language.pairs[pair]
    names, role_names = meanings.concept_names, [ROLES] if meanings.holistic else list(ROLES)
    words, glosses, roles, meant, read, success = [], [], [], [], [], 1.0
    for level, clause in enumerate(clauses):
        urn, concepts = language.order_urn(level), meanings.concepts[clause]
        spoken = meanings.orders[language.spoken_orders[sender, urn].argmax()]
        assumed = meanings.orders[language.read_orders[receiver, urn].argmax()]
        said = language.words[sender, concepts[spoken]].argmax(axis=1)
        guesses = language.readings[receiver, said].argmax(axis=1)
        words += [spell(word) for word in said.tolist()]
        glosses += [names[concept] for concept in concepts[spoken]]
        roles += [role_names[role] for role in spoken]
        meant.append(" ".join(names[concept] for concept in concepts))
        read.append(" ".join(names[concept] for concept in guesses[np.argsort(assumed)]))
        success *= language.clause_success[pair, urn, clause].item()
    sentence = tuple(words), tuple(glosses), tuple(roles)
    return Example(bracket(meant), *sentence, bracket(read), success, unseen)


def sample_meanings(meanings: Meanings, depth: int, count: int) -> list[tuple[list[int], bool]]:
    """The same few meanings at every call, as (clauses, unseen): trained and unseen in turn."""
    rng = np.random.default_rng(0)  # not the model's: looking must not change a run
    pools = [rng.permutation(pool) for pool in (meanings.trained, meanings.unseen) if len(pool)]
    depths = depth + meanings.recursive
    samples = []
    for index in range(count):
        place, kind = divmod(index, len(pools))
        outer = rng.choice(meanings.embedding, place % depths).tolist()
        last = pools[kind][place % len(pools[kind])].item()
        samples.append(([*outer, last], kind == 1 or len(outer) >= depth))
    return samples


def by_order(chances: np.ndarray) -> dict[str, float]:
    """An order urn's chances by name. A holistic language has no orders."""
    return dict(zip(ORDERS, chances.tolist(), strict=True)) if len(chances) > 1 else {}
