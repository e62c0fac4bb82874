"""Equilibria, replicator dynamics and the statistics of regions."""
