"""The Mesa agents, and the arrays that hold their urns."""

from signaling_games.agents.roles import NetworkAgent, Receiver, Sender

__all__ = ["NetworkAgent", "Receiver", "Sender"]
