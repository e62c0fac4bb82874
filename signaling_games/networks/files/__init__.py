"""Read a user's own network from a file. `reading.py` is the place to start."""

from signaling_games.networks.files.options import Question
from signaling_games.networks.files.reading import read_network

__all__ = ["Question", "read_network"]
