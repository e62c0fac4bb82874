"""Fit learning rules to a table of people's plays, and say which rules they were most like."""

from signaling_games.analysis.fitting.comparison import most_like
from signaling_games.analysis.fitting.fit import fit_rules

__all__ = ["fit_rules", "most_like"]
