"""Saving and loading a model, and exporting it for other programs."""
