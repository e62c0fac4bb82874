"""`run --out` loses no run: neither the earlier one, nor its own."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from signaling_games import LewisModel, load
from signaling_games.cli import run, run_files
from signaling_games.engine.pacing import BrokenOff

RUN = ["run", "--model", "lewis", "--engine", "agents", "--quiet", "--out", "run"]


def contents():
    return {path.name: path.read_bytes() for path in Path("run").iterdir() if path.is_file()}


def press_ctrl_c_at(monkeypatch, round, interrupt=KeyboardInterrupt):
    add_row = run.Curve.add_row
    presses = [interrupt]

    def interrupted(curve):
        if presses and curve.model.round >= round:
            raise presses.pop()
        add_row(curve)

    monkeypatch.setattr(run.Curve, "add_row", interrupted)


def test_a_full_disk_keeps_the_earlier_run(cli):
    resource = pytest.importorskip("resource")
    cli(*RUN, "--rounds", "100")
    earlier, limits = contents(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        out, err = cli(*RUN, "--rounds", "200", "--overwrite", status=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents() == earlier
    assert "expected_success" in out
    assert "Nothing in run was replaced" in err


def test_a_figure_that_fails_costs_neither_run(cli, monkeypatch):
    cli(*RUN, "--rounds", "10")
    earlier = contents()
    monkeypatch.setattr(run_files, "plot_curves", lambda *_: 1 / 0)
    cli(*RUN, "--rounds", "20", "--overwrite", status=1)
    assert contents() == earlier
    assert [load(path).round for path in Path("run").glob("unfinished-*/model.npz")] == [20]


def test_overwriting_leaves_no_file_of_the_earlier_run(cli):
    cli("run", "--n-agents", "5", "--rounds", "1", "--engine", "agents", "--out", "run")
    cli(*RUN, "--rounds", "1", "--overwrite")
    names = {path.name for path in Path("run").iterdir()}
    assert names == {"summary.csv", "curve.csv", "model.npz", "curve.png", "urns.png"}
    assert "numpy " in pd.read_csv("run/summary.csv")["versions"][0]


def test_a_stopped_run_is_saved_beside_a_whole_one(cli, monkeypatch):
    cli(*RUN, "--rounds", "10")
    earlier = contents()
    press_ctrl_c_at(monkeypatch, 7)
    err = cli(*RUN, "--rounds", "20", "--seed", "1", "--overwrite", status=130).err
    assert contents() == earlier
    (folder,) = Path("run").glob("seed-1-*")
    assert f"7 of 20 rounds. Saved in {folder}" in err
    assert pd.read_csv(folder / "curve.csv")["round"].tolist() == [1, 2, 3, 4, 5, 6, 7]


def test_a_run_that_is_broken_off_within_a_round_is_not_saved(cli, monkeypatch):
    press_ctrl_c_at(monkeypatch, 7, BrokenOff)
    assert "Nothing was saved" in cli(*RUN, "--rounds", "20", status=130).err
    assert not list(Path().rglob("*.npz"))


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_saves_a_run_that_goes_on_as_if_never_stopped(tmp_path):
    command = [sys.executable, "-m", "signaling_games", "run", "--model=lewis", "--seed=1"]
    command += ["--rounds=1e14", f"--out={tmp_path}"]
    # As on a terminal, so that the bar shows at once that some rounds were played.
    terminal, stderr = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(stderr, (24, 100))
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stderr=stderr) as process:
        os.close(stderr)
        try:
            shown = b""
            while shown.count(b"round/s") < 3:
                shown += os.read(terminal, 1000)
            process.send_signal(signal.SIGINT)
            assert process.wait(300) == 130
        finally:
            process.kill()
            os.close(terminal)
    saved, whole = load(tmp_path / "model.npz"), LewisModel(seed=1)
    assert pd.read_csv(tmp_path / "summary.csv")["round"][0] == saved.round > 0
    saved.play(100)
    whole.play(saved.round)
    assert (saved.sender_policy() == whole.sender_policy()).all()
