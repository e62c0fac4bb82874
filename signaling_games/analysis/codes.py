"""One sender's and one receiver's language as tables, whichever model it was learned in."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from signaling_games.games.expectations import Expectations, evaluate
from signaling_games.games.game import Game
from signaling_games.games.setup import MAX_SIGNALS, make_game, views_from
from signaling_games.limits import MAX_STATES
from signaling_games.model import GrammarModel
from signaling_games.model.game_model import GameModel
from signaling_games.model.grammar import Language
from signaling_games.parameters import Parameter, read_numbers

Model = GameModel | GrammarModel


@dataclass(frozen=True, eq=False)
class Code:
    """A game, a way of sending in it and a way of acting."""

    game: Game
    sent: np.ndarray  # [state, signal]: chances
    acts: np.ndarray  # [cue, act]: chances; what a row lacks of 1 is the chance of nonsense
    features: np.ndarray  # [feature, state]: the parts that a state is made of

    @cached_property
    def expected(self) -> Expectations:
        return Expectations(self.game, self.sent[None], self.acts[None], np.zeros((1, 2), int))

    def with_features(self, features: Any) -> "Code":
        """The same code, where states have these parts: a table [feature][state] of labels."""
        table = np.atleast_2d(read_numbers("features", features))
        if table.shape[1:] != (self.game.n_states,):
            raise ValueError(f"features must have rows of {self.game.n_states}, one label a state")
        return replace(self, features=views_from(table, self.game.n_states, len(table)))


def make_code(game: Game, sender: Any, receiver: Any) -> Code:
    """A code written by hand, from weights: `sender[state][signal]` and `receiver[cue][act]`."""
    return game_code(evaluate(game, sender, receiver), 0)


def codes_of(model: Model, count: int = 1) -> list[Code]:
    """The codes of a model's pairs: of all, or of `count` that are spread evenly among them."""
    chosen = spread_pairs(model, count)
    if isinstance(model, GrammarModel):
        language = model.language()
        game = clause_game(language)
        return [clause_code(game, language, pair) for pair in chosen]
    expected = model.expectations()
    return [game_code(expected, pair) for pair in chosen]


def spread_pairs(model: Model, count: int) -> list[int]:
    """Up to `count` places in the model's list of who talks to whom."""
    if not isinstance(model, Model):
        raise ValueError(f"model must be a model, such as LewisModel(), not {model!r:.60}")
    count = Parameter(1, "Pairs to measure.", int, 1).read("pairs", count)
    total = len(
        model.pairs if isinstance(model, GrammarModel) else model.possible_plays().receivers
    )
    if not total:
        raise ValueError("the network has no links, so it has no language to measure")
    count = min(count, total)
    return [index * total // count for index in range(count)]


def game_code(expected: Expectations, play: int) -> Code:
    """A state's parts are what the slots see of it; if they see the same, its digits."""
    game, (sender, receiver) = expected.game, expected.plays[play]
    parts = game.seen
    if (parts == parts[0]).all():
        parts = views_from("parts", game.n_states, game.n_slots)
    return Code(game, expected.sent[sender], expected.acts[receiver], parts)


def clause_game(language: Language) -> Game:
    """The game whose states are the simple clauses, trained or not, and whose slots hold words."""
    n_states, n_words = language.meanings.n_simple, language.words.shape[2]
    n_slots = language.meanings.orders.shape[1]
    if max(n_states, n_words) > MAX_STATES or n_words**n_slots > MAX_SIGNALS:
        raise ValueError(
            f"virtues are measured for up to {MAX_STATES:,} meanings or words and {MAX_SIGNALS:,}"
            f" sentences, not {n_states:,}, {n_words:,} and {n_words**n_slots:,}"
        )
    return make_game(n_states=n_states, n_messages=n_words, n_slots=n_slots)


def clause_code(game: Game, language: Language, pair: int) -> Code:
    meanings, (sender, receiver) = language.meanings, language.pairs[pair]
    concepts = meanings.concepts[: game.n_states].T

    def sentences(words: np.ndarray, orders: np.ndarray) -> np.ndarray:
        """[concept, word] and [order] -> [clause, sentence]."""
        chances = np.zeros(game.cue.shape)
        for chance, roles in zip(orders, meanings.orders, strict=True):
            chances += chance * game.joint(words[concepts[roles]])
        return chances

    sent = sentences(language.words[sender], language.spoken_orders[sender, 0])
    acts = sentences(language.readings[receiver].T, language.read_orders[receiver, 0]).T
    return Code(game, sent, acts, meanings.clauses[: game.n_states].T)
