"""Read a user's own network from a file, as an undirected simple graph."""

from signaling_games.networks.files.reading import MAX_BYTES, read_network, read_network_bytes

__all__ = ["MAX_BYTES", "read_network", "read_network_bytes"]
