"""What Windows and macOS do differently, imitated."""

import errno
import io
import sys
import tomllib
from pathlib import Path

import pandas as pd
import pytest
from packaging.requirements import Requirement

from signaling_games import LewisModel, files, load, read_sweep, sweep
from signaling_games.cli import main
from signaling_games.experiments.sweeps import results

SMALL = ["--rounds", "20", "--engine", "agents", "--quiet"]
OPTIONS = {"parameters": {"engine": "agents"}, "rounds": 5, "workers": 1, "progress": False}


@pytest.fixture
def in_use(monkeypatch, tmp_path):
    """Names of files that a program has open. As on Windows, they can't be moved or replaced."""
    names, replace = set(), Path.replace

    def refusing(source, target):
        for path in source, target:
            if path.name in names and path.exists() and "unfinished" not in path.parent.name:
                raise PermissionError(errno.EACCES, "Access is denied", str(path))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files, "WAITS", [0])
    monkeypatch.chdir(tmp_path)
    return names


def test_a_reader_does_not_stop_a_sweep(in_use, monkeypatch):
    monkeypatch.setattr(results, "SAVE_SECONDS", 0)
    in_use.update(["000001.parquet", "sweep.json"])
    table = sweep(LewisModel, runs=8, out="out", **OPTIONS)
    assert len(table) == len(pd.read_parquet("out/runs")) == 8
    assert Path("out/runs/000002.parquet").exists()
    assert read_sweep("out").equals(table)
    assert sweep(LewisModel, runs=8, out="out", **OPTIONS).equals(table)


def test_results_that_are_open_in_excel_get_a_second_file(in_use):
    Path("a.toml").write_text('model = "lewis"\nrounds = 5\nworkers = 1\n')
    assert main(["sweep", "a.toml"]) == 0
    in_use.add("results.csv")
    assert main(["sweep", "a.toml", "--runs", "2"]) == 0
    assert len(pd.read_csv("a/results-2.csv")) == 2


def test_a_table_that_is_open_in_excel_costs_neither_run(in_use, capsys):
    command = ["run", "--model", "lewis", "--out", "run", *SMALL]
    assert main([*command, "--seed", "1"]) == 0
    in_use.add("curve.csv")
    assert main([*command, "--seed", "2", "--overwrite"]) == 1
    (kept,) = Path("run").glob("unfinished-*")
    assert (load("run/model.npz").seed, load(kept / "model.npz").seed) == (1, 2)
    assert pd.read_csv("run/summary.csv")["seed"][0] == 1
    assert str(kept) in capsys.readouterr().err


@pytest.mark.parametrize(("asked", "written"), [("", "Łódź".encode()), ("cp1252", b"\\u0141\xf3d")])
def test_redirected_output_takes_any_name(tmp_path, monkeypatch, asked, written):
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output := io.BytesIO(), "cp1252"))
    assert main(["run", "--model", "lewis", "--out", str(tmp_path / "Łódź"), *SMALL]) == 0
    assert written in output.getvalue()


def test_a_tilde_that_no_shell_has_expanded_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert main(["run", "--model", "lewis", "--out=~/run", *SMALL]) == 0
    assert load(tmp_path / "home/run/model.npz").round == 20


@pytest.mark.parametrize(("machine", "takes_newer"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_a_numba_that_has_wheels(machine, takes_newer):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    limits = [
        need.specifier
        for need in map(Requirement, project["project"]["dependencies"])
        if need.name == "numba" and (need.marker is None or need.marker.evaluate(mac))
    ]
    assert all("0.62.1" in limit for limit in limits)
    assert all("0.63.0" in limit for limit in limits) == takes_newer
