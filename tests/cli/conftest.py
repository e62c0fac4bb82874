import sys

import pytest

from signaling_games.cli import main


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder, check its status, and return what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(*words, status=0):
        try:
            assert main(words) == status, capsys.readouterr().err
        except SystemExit as stop:
            assert stop.code == status
        return capsys.readouterr()

    yield run
    sys.modules.pop("mine", None)
