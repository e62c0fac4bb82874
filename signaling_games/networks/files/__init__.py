"""Read a user's own network from a file. `reading.py` is the place to start."""

from signaling_games.networks.files.options import Question, options_from_text
from signaling_games.networks.files.reading import read_and_warn, read_network

__all__ = ["Question", "options_from_text", "read_and_warn", "read_network"]
