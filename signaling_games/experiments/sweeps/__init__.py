"""Run a grid of parameters many times over, and lose nothing."""

from signaling_games.experiments.sweeps.sweeping import read_sweep, sweep

__all__ = ["read_sweep", "sweep"]
