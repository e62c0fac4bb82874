import pytest

from signaling_games.engine.engines import Engines


@pytest.fixture
def uncompiled(monkeypatch):
    """The Mesa agents play every model, for tests that try many rules for a few rounds each."""
    monkeypatch.setattr(Engines, "choose", lambda self, model: "agents")
