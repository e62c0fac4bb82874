"""A user's model gives the same run by `step`, `batch_run`, `sweep` and the command."""

from pathlib import Path

import mesa
import numpy as np
import pandas as pd
import pytest

import signaling_games
from signaling_games import LewisModel, parameter
from signaling_games.cli import main


class Forgetful(LewisModel):
    """After each step, the sender's urns lose a share of their lead."""

    leak: float = parameter(0.1, "The share of a sender's balls that is lost in a step.", 0, 1)

    def step(self):
        super().step()
        self.sender_side.memory[:] = 1 + (self.sender_side.memory - 1) * (1 - self.leak)

    def measures(self):
        return super().measures() | {"balls": self.receiver_side.memory.sum()}


class Watchful(Forgetful):
    """It acts on the success of the step before, which looking at it must not change."""

    def step(self):
        self.receiver_side.memory[:] += np.nan_to_num(self.measures()["success"])
        super().step()


class Impatient(Forgetful):
    def step(self):
        super().step()
        self.running = self.round < 30


def give_up(model):
    model.running = model.round < 24


class Staged(LewisModel):
    """It ends its run in the middle of a step, which stepping hears at the step's end."""

    leak: float = parameter(0.1, "Unused.", 0, 1)
    stages = LewisModel.stages.after("learn", give_up)

    def measures(self):
        return super().measures() | {"balls": self.receiver_side.memory.sum()}


KEYWORDS = {"leak": 0.5, "rounds_per_step": 10, "engine": "agents"}
COMPARED = ["round", "cumulative_success", "expected_success", "balls"]


def sweep(model, parameters=KEYWORDS, **options):
    return signaling_games.sweep(model, parameters, workers=1, progress=False, **options)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(model, *words, status=0):
        monkeypatch.setattr("signaling_games.cli.lookup.imported", lambda name: model)
        assert main([*words, "--model", "my:Model", "--quiet"]) == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Forgetful, Watchful, Impatient, Staged])
def test_every_way_to_play_gives_the_same_run(kind, command):
    row = sweep(kind, rounds=50).iloc[0]
    model = kind(**KEYWORDS, seed=row.seed)
    while model.running and model.round < 50:
        model.step()
    stepped = [model.measures()[name] for name in COMPARED]
    assert row[COMPARED].tolist() == stepped
    assert stepped[0] == (30 if kind in (Impatient, Staged) else 50)

    curves = [10, 27, 40] if kind is Staged else [10, 20, 40]
    watched = sweep(kind, rounds=50, curves=curves, until="success > 2")
    assert watched[watched.final][COMPARED].to_numpy().tolist() == [stepped]

    words = [f"--{name}={value}" for name, value in (KEYWORDS | {"seed": row.seed}).items()]
    command(kind, "run", *words, "--rounds=50", "--out=run")
    for file in "summary.csv", "curve.csv":
        saved = pd.read_csv(f"run/{file}")
        assert saved[COMPARED].iloc[-1].tolist() == pytest.approx(stepped, rel=1e-12)

    options = {"max_steps": 5, "data_collection_period": 1, "display_progress": False}
    batch = pd.DataFrame(mesa.batch_run(kind, KEYWORDS | {"seed": int(row.seed)}, **options))
    collected = model.datacollector.get_model_vars_dataframe()
    assert batch[COMPARED][:3].equals(collected[COMPARED][:3])


def test_own_parameters_are_swept_and_own_measures_are_summed_up(command):
    Path("a.toml").write_text(
        'rounds = 200\nworkers = 1\n[parameters]\nleak = [0, 1]\nengine = "agents"'
    )
    header, *lines = command(Forgetful, "sweep", "a.toml").splitlines()
    table = signaling_games.read_sweep("a")
    assert header.split()[-1] == "balls"
    assert [float(line.split()[-1]) for line in lines[:2]] == table["balls"].tolist()
    assert table["information"][1] == pytest.approx(0) != table["information"][0]
    assert len(sweep(Forgetful, {"leak": np.linspace(0, 1, 3)}, rounds=0)) == 3
    with pytest.raises(ValueError, match="leak must be"):
        sweep(Forgetful, {"leak": [0, 2]}, rounds=100)


def test_own_parameters_and_measures_are_listed(command):
    listing = command(Forgetful, "run", "--parameters")
    assert "--leak 0.1\n    The share of a sender's balls" in listing
    assert listing.split()[-1] == "balls"


def test_a_constructors_own_keywords_get_values_and_not_text(command):
    class Town(LewisModel):
        def __init__(self, share=0.1, lively=True, **keywords):
            self.given = {"given_share": share, "given_lively": lively}
            super().__init__(**keywords)

        def measures(self):
            return super().measures() | {"twice": 2 * self.given["given_share"]} | self.given

    out = command(Town, "run", "--rounds=0", "--share=0.3", "--no-lively")
    assert out.split()[-6:] == ["twice", "0.6", "given_share", "0.3", "given_lively", "False"]
    assert "--share 0.1" in command(Town, "run", "--parameters")


@pytest.mark.parametrize(
    "options",
    [{"rounds": 55}, {"curves": [5]}, {"until": "signaling_system", "check_every": 15}],
)
def test_a_stop_within_a_step_is_refused_before_any_run(options, tmp_path):
    with pytest.raises(ValueError, match=f"whole steps.*{[*options][-1]}"):
        sweep(Forgetful, **{"rounds": 60} | options, out=tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_the_command_refuses_that_too(command):
    assert "whole steps" in command(Forgetful, "run", "--rounds=150", "--out=run", status=1)
    assert not Path("run").exists()


def test_a_list_of_stages_is_one_value():
    stages = LewisModel.stages.after("learn", give_up)
    for value, rounds in (stages, [30]), ([list(stages), LewisModel.stages], [30, 50]):
        grid = {"stages": value, "rounds_per_step": 10, "engine": "agents"}
        assert sweep(LewisModel, grid, rounds=50)["round"].tolist() == rounds


class Honest(signaling_games.Sender):
    def choose_message(self, state, slot):
        return state


def test_a_switch_that_is_unknown_in_some_runs_is_a_number():
    grid = {"sender_class": [None, Honest], "engine": "agents", "n_states": 1}
    table = sweep(LewisModel, grid, rounds=2, runs=2)
    np.testing.assert_equal(table["signaling_system"].to_numpy(), [1, 1, np.nan, np.nan])
