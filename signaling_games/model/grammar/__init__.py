"""A game with roles, in which a lexicon and a word order are learned."""

from signaling_games.model.grammar.glosses import Example
from signaling_games.model.grammar.language import Language
from signaling_games.model.grammar.meanings import ORDERS, Meanings
from signaling_games.model.grammar.model import GrammarModel

__all__ = ["ORDERS", "Example", "GrammarModel", "Language", "Meanings"]
