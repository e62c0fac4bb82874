"""Matplotlib figures and the Solara page."""
