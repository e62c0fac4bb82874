"""The command `signaling-games`."""

import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import signaling_games
from signaling_games import LewisModel, NetworkModel, read_sweep, sweep
from signaling_games.cli import main, run_files
from signaling_games.experiments.reproductions import REPRODUCTIONS

ROOT = Path(__file__).parents[2]
SMALL = ["--rounds", "20", "--seed", "1", "--engine", "agents", "--quiet"]
TOML = 'model = "lewis"\nrounds = 1e2\nruns = 3\nworkers = 1\n[parameters]\nn_states = [2, 3]\n'
RULE = """
from dataclasses import dataclass
from signaling_games import LewisModel, Rule

@dataclass(frozen=True)
class Mine(Rule):
    gain: float = 1.0

    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += self.gain * reward

class Fragile(LewisModel):
    def play(self, rounds):
        super().play(rounds // (3 - self.n_states))
"""


def python(*words, **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, *words], env=environment, **pipes, **options)


def printed(name, text):
    return float(re.search(rf"^{name} +(\S+)$", text, re.M)[1])


@pytest.mark.slow
def test_help_imports_nothing_heavy():
    out, err = python("-X", "importtime", "-m", "signaling_games", "run", "--help").communicate()
    assert "--n-agents 200" in out
    assert "argparse" in err
    assert not re.search("numpy|pandas|mesa|matplotlib|solara", err)


def test_the_installed_command_is_main():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    assert scripts == {"signaling-games": f"{main.__module__}:{main.__name__}"}


def test_run_gives_the_numbers_of_the_model_in_python(cli):
    words = "--n-agents 30 --n_states=4 --mirror --no-extinction --urn-size 10"
    out, err = cli("run", *words.split(), *SMALL)
    keywords = {"n_agents": 30, "n_states": 4, "mirror": True, "extinction": False, "urn_size": 10}
    model = NetworkModel(**keywords, seed=1, engine="agents")
    model.play(20)
    for name, value in model.measures().items():
        assert printed(name, out) == pytest.approx(value, abs=1e-4)
    assert not err


def test_an_unseeded_run_prints_the_seed_that_repeats_it(cli):
    out, err = cli("run", "--model", "lewis", "--rounds", "1e3")
    assert "/1000" in err
    seed = re.search(r"seed (\d+)", out)[1]
    assert cli("run", "--model", "LewisModel", "--rounds", "1000", "--seed", seed).out == out


def test_a_value_may_begin_with_a_minus(cli):
    out = cli("run", "--model", "lewis", "--rule", "ucb", "--payoff", "-1,-1;-1,-1", *SMALL).out
    assert printed("expected_payoff", out) == -1


def test_run_takes_a_rule_from_a_file_and_lists_its_parameters(cli):
    Path("mine.py").write_text(RULE)
    own = cli("run", "--model", "lewis", "--rule", "mine:Mine", "--gain", "2", *SMALL).out
    built_in = cli("run", "--model", "lewis", "--learning-rate", "2", *SMALL).out
    assert own.replace("Mine", "RothErev") == built_in
    listing = cli("run", "--parameters", "--rule", "mine:Mine").out
    assert "--gain 1.0" in listing
    assert "--n-messages\n    Messages to choose from: 9" in listing


def test_run_saves_a_society_from_a_file(cli):
    Path("class.csv").write_text("From;To\n=1+1;Bo\nBo;Cy\nCy;Bo\n")
    out = cli("run", "--network", "class.csv", "--out", "a/b", *SMALL).out
    assert "Merged 1 link" in out
    assert pd.read_csv("a/b/agents.csv")["name"].tolist() == ["'=1+1", "Bo", "Cy"]
    assert list(nx.read_gexf("a/b/society.gexf")) == ["=1+1", "Bo", "Cy"]
    summary, curve = pd.read_csv("a/b/summary.csv"), pd.read_csv("a/b/curve.csv")
    assert curve["round"].tolist() == list(range(1, 21))
    assert (
        summary["success"][0]
        == curve["success"][19]
        == pytest.approx(curve["recent_success"].mean())
    )
    assert (summary["seed"][0], summary["network"][0]) == (1, "class.csv")
    assert signaling_games.load("a/b/model.npz").round == 20
    assert Path("a/b/society.png").read_bytes().startswith(b"\x89PNG")


def test_an_ambiguous_file_is_read_as_told(cli):
    Path("a.txt").write_text("x a b\ny b c\n")
    out = cli("run", "--network", "a.txt", "--read", "header=no", "--read=columns=1,2", *SMALL).out
    assert "3 agents, 2 links" in out


def test_a_question_is_put_in_the_commands_words(cli):
    Path("a.txt").write_text("di,ed\nann,bo\n")
    error = cli("run", "--network", "a.txt", *SMALL, status=1).err
    assert error.endswith("a header or a link. Add --read header=yes or --read header=no.\n")


def test_the_column_of_weights_can_be_given_by_its_position(cli):
    Path("a.txt").write_text("a,b,1\na,c,0\nb,c,1\n")
    assert "3 agents, 2 links" in cli("run", "--network", "a.txt", "--read=weight=2", *SMALL).out


def test_each_of_the_readers_options_can_be_given(cli):
    Path("a.csv").write_text("from,to,talks\nAnn,Bo,2\nann,Cy,3\n")
    options = ["--read=directed=yes", "--read=ignore_case=yes", "--read=weight=talks"]
    cli("run", "--network", "a.csv", *options, *SMALL, "--out", "run")
    graph = signaling_games.load("run/model.npz").graph
    assert graph.is_directed()
    assert list(graph.edges(data="weight")) == [("Ann", "Bo", 2), ("Ann", "Cy", 3)]


def test_run_overwrites_only_when_told(cli):
    Path("curve.csv").write_text("mine")
    Path("notes.txt").write_text("mine")
    err = cli("run", "--model", "lewis", "--out", ".", *SMALL, status=1).err
    assert "--overwrite" in err
    assert Path("curve.csv").read_text() == "mine"
    cli("run", "--model", "lewis", "--out", ".", "--overwrite", *SMALL)
    assert len(pd.read_csv("curve.csv")) == 20
    assert Path("urns.png").exists()
    assert Path("notes.txt").read_text() == "mine"


def test_a_run_that_finds_its_folder_taken_meanwhile_saves_beside(cli, monkeypatch):
    monkeypatch.setattr(run_files, "check_folder", lambda *_: Path("curve.csv").write_text("its"))
    cli("run", "--model", "grammar", "--out", ".", *SMALL)
    assert Path("curve.csv").read_text() == "its"
    assert len(list(Path().glob("seed-1-*/curve.csv"))) == 1


def test_sweep_runs_a_file_and_keeps_an_edited_table(cli):
    Path("pairs.toml").write_text(TOML, "utf-8-sig")
    out = cli("sweep", "pairs.toml").out
    table = sweep(LewisModel, {"n_states": [2, 3]}, rounds=100, runs=3, workers=1)
    pd.testing.assert_frame_equal(pd.read_csv("pairs/results.csv"), table)
    assert f"{table['expected_success'][:3].mean():.4f}" in out
    cli("sweep", "pairs.toml", "--runs", "4")
    assert len(pd.read_csv("pairs/results.csv")) == 8
    Path("pairs/results.csv").write_text("edited")
    assert "results-2.csv" in cli("sweep", "pairs.toml").out
    assert Path("pairs/results.csv").read_text() == "edited"


def test_sweep_gives_the_time_to_converge_without_averaging_in_the_cap(cli):
    Path("a.toml").write_text('until = "expected_success > 0.7"\ncheck_every = 10\n' + TOML)
    lines = cli("sweep", "a.toml", "--runs", "11").out.splitlines()
    two, three = (runs for _, runs in read_sweep("a").groupby("n_states"))
    assert 5 < two["converged"].sum() < 11
    assert f" {sorted(two['round'])[5]} (" in lines[1]
    assert three["converged"].sum() < 6
    assert "not reached (at least" in lines[2]


def test_paths_in_a_sweep_file_start_from_its_folder(cli):
    Path("study").mkdir()
    Path("study/links.csv").write_text("source,target\na,b\nb,c\nc,b\n")
    Path("study/a.toml").write_text(
        'rounds = 5\ncurves = [2]\nout = "here"\nworkers = 1\n'
        '[[parameters]]\nnetwork = "links.csv"\nengine = "agents"\n'
        '[[parameters]]\nnetwork = ["ring"]\nn_agents = 5\nengine = "agents"\n'
    )
    assert "Merged 1 link" in cli("sweep", "study/a.toml").err
    assert read_sweep("study/here")["round"].tolist() == [2, 5, 2, 5]


def test_a_sweep_with_failed_runs_keeps_the_others_and_fails(cli):
    Path("mine.py").write_text(RULE)
    Path("pairs.toml").write_text(TOML + 'engine = "agents"')
    err = cli("sweep", "pairs.toml", "--model", "mine:Fragile", "--quiet", status=1).err
    assert "3 of 6 runs failed" in err
    assert pd.read_csv("pairs/results.csv")["n_states"].tolist() == [2, 2, 2]


def test_reproduce_lists_and_dispatches(cli, monkeypatch):
    assert [line.split()[0] for line in cli("reproduce").out.splitlines()] == list(REPRODUCTIONS)
    calls = []
    monkeypatch.setattr(
        "signaling_games.cli.reproduce.reproduce", lambda *a, **k: calls.append((a, k))
    )
    cli("reproduce", "barrett", "--size", "quick", "--workers", "1")
    assert calls == [(("barrett", "barrett"), {"size": "quick", "seed": 0, "workers": 1})]


def test_app_serves_the_page(cli, monkeypatch):
    calls = []
    monkeypatch.setattr("signaling_games.cli.app.serve", lambda *a, **k: calls.append((a, k)))
    cli("app", "--port", "9000", "--no-open", "--proxy", "https://a.test/")
    options = {"open_browser": False, "host": "127.0.0.1", "proxy": "https://a.test/"}
    assert calls == [((9000,), options)]


def test_ctrl_c_in_the_server_is_no_error(cli, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("solara.__main__.run.callback", interrupted)
    assert cli("app", "--no-open", status=130).err.strip() == "signaling-games: stopped."


@pytest.mark.parametrize(
    ("words", "toml", "status", "message"),
    [
        ("walk", "", 2, "invalid choice"),
        ("sweep a.toml --n-states 3", "", 2, "unrecognized"),
        ("run --n-agent 20", "", 1, "did you mean n_agents"),
        ("run --n-agents", "", 1, "n_agents must be"),
        ("run --n-agents 20 30", "", 1, "'30' belongs to no option"),
        ("run --rounds -1", "", 1, "rounds must be"),
        ("run --model pair", "", 1, "unknown model"),
        ("run --model json:JSONDecoder", "", 1, "not a subclass"),
        ("run --rule nowhere:Mine", "", 1, "can't import"),
        ("run --network missing.csv", "", 1, "missing file"),
        ("run --network a.toml", "", 1, "is empty"),
        ("run --read header=no", "", 1, "--network"),
        ("run --network a.toml --read header", "", 1, "as in header=no"),
        ("run --network a.toml --read header=no --read header=yes", "", 1, "each option once"),
        ("run --n-agents 20 --n_agents=30", "", 2, "--n-agents is given twice"),
        ("run --mirror --no-mirror", "", 2, "--mirror is given twice"),
        ("run --seed 1 --seed 2", "", 2, "--seed is given twice"),
        ("run --overwrite", "", 2, "--out, which is not given"),
        ("run --parameters --out a", "", 2, "takes no --out"),
        ("reproduce --size quick", "", 2, "needs a reproduction's name"),
        ("sweep a.toml --runs=", "rounds = 2", 1, "runs must be"),
        ("sweep a.toml --workers=", "rounds = 2", 1, "workers must be"),
        ("sweep a.toml --model=", "rounds = 2", 1, "unknown model"),
        ("run --out a.toml", "", 1, "as a folder"),
        ("reproduce barret", "", 1, "did you mean barrett"),
        ("sweep missing.toml", "", 1, "missing.toml: No such file"),
        ("sweep a.toml", "rounds = ", 1, "not valid TOML"),
        ("sweep a.toml", "runs = 2", 1, "rounds = "),
        ("sweep a.toml", "rounds = 2\nn_states = 3", 1, "under [parameters]"),
        ("sweep a.toml", "rounds = 2\nparameters = 3", 1, "must be a dict"),
        ("sweep a.toml", 'rounds = 2\nmodel = "os:system"', 1, "unknown model"),
        ("sweep a.toml", "rounds = 2\n[parameters]\nn_states = [0]", 1, "n_states=0"),
    ],
)
def test_an_error_is_one_or_two_lines(cli, words, toml, status, message):
    Path("a.toml").write_text(toml)
    out, err = cli(*words.split(), status=status)
    assert message in err
    assert len(err.splitlines()) <= 2
    assert not out
    assert [path.name for path in Path().iterdir()] == ["a.toml"]


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.slow
def test_ctrl_c_is_clean():
    with python("-m", "signaling_games", "run", "--model=lewis", "--rounds=1e14") as process:
        try:
            assert "LewisModel" in process.stdout.readline()
            process.send_signal(signal.SIGINT)
            err = process.communicate(timeout=300)[1]
        finally:
            process.kill()
    assert process.returncode == 130
    assert err.endswith("signaling-games: stopped.\n")
    assert "Traceback" not in err
