"""The page: `solara run app.py --no-check-version`."""

from signaling_games.viz.page import Layout, Page

__all__ = ["Layout", "Page"]
