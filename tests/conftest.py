import signal

import pytest

from signaling_games.engine import compiler

# A shell's background job ignores Ctrl-C, and so would the processes that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def rooms_stay_on_loopback(monkeypatch, tmp_path_factory, request):
    """And each test has a folder of classes of its own, which is made only if it is used."""
    folder = tmp_path_factory.getbasetemp() / f"classes-{abs(hash(request.node.nodeid))}"
    monkeypatch.setenv("SIGNALING_GAMES_CLASSES", str(folder))
    monkeypatch.setenv("SIGNALING_GAMES_ROOM_HOST", "127.0.0.1")
    monkeypatch.setenv("SIGNALING_GAMES_ROOM_PORT", "0")


@pytest.fixture(autouse=True)
def built_in_code_compiles_at_the_first_try(monkeypatch):
    """The second try, with numba's public options, would hide a fault that costs only time."""

    class Copier(compiler.Copier):
        def __init__(self, source, key, options, inline_rng):
            assert options is compiler.TUNED or not compiler.internals_work()
            super().__init__(source, key, options, inline_rng)

    monkeypatch.setattr(compiler, "Copier", Copier)
