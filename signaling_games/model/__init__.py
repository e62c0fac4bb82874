"""Games, networks, the Mesa models and their measures."""

from signaling_games.model.expectations import evaluate
from signaling_games.model.game import Game
from signaling_games.model.game_setup import make_game
from signaling_games.model.grammar import GrammarModel
from signaling_games.model.lewis import LewisModel
from signaling_games.model.network import NetworkModel
from signaling_games.model.networks import NETWORKS
from signaling_games.model.regions import Region

__all__ = [
    "NETWORKS",
    "Game",
    "GrammarModel",
    "LewisModel",
    "NetworkModel",
    "Region",
    "evaluate",
    "make_game",
]
