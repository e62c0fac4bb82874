"""Sweeps, and the reproductions of published results."""
