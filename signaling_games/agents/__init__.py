"""The Mesa agents, and the arrays that hold their urns."""

from signaling_games.agents.grammar_agent import GrammarAgent
from signaling_games.agents.roles import NetworkAgent, Receiver, Sender

__all__ = ["GrammarAgent", "NetworkAgent", "Receiver", "Sender"]
