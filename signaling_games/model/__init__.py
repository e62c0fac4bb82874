"""The Mesa models, the stages of their rounds, and their regions."""

from signaling_games.model.grammar import GrammarModel
from signaling_games.model.lewis import LewisModel
from signaling_games.model.network import NetworkModel
from signaling_games.networks.region import Region

__all__ = ["GrammarModel", "LewisModel", "NetworkModel", "Region"]
