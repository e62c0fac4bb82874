"""A sweep's folder: resuming, refusing, and reading it later."""

import errno
import json
import shutil
import sys
import types
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import signaling_games
from signaling_games import LewisModel, NetworkModel, read_sweep
from signaling_games.experiments.sweeps import results
from signaling_games.experiments.sweeps.folder import Folder
from signaling_games.experiments.sweeps.runs import Plan

VERSION_1 = Path(__file__).parent / "data" / "sweep-version-1"
RULE = """
from dataclasses import dataclass
from signaling_games import Rule

STEP = 1.0

def gain(reward):
    return STEP * reward

@dataclass(frozen=True)
class Mine(Rule):
    rate: float = 0.5

    def learn(self, memory, cue, choice, reward):
        '''Add balls.'''
        memory[0, cue, choice] += self.rate * gain(reward)
"""


def sweep(out, model=LewisModel, **options):
    defaults = {"parameters": {"n_states": [2, 3]}, "rounds": 20, "runs": 2, "workers": 1}
    return signaling_games.sweep(model, out=out, progress=False, **defaults | options)


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def assert_refused(folder, message, **options):
    before = contents(folder)
    with pytest.raises(ValueError, match=message):
        sweep(folder, **options)
    assert contents(folder) == before


@pytest.fixture
def played(monkeypatch):
    """The number of each run that is played."""
    numbers, play = [], Plan.__call__
    monkeypatch.setattr(Plan, "__call__", lambda *a: numbers.append(a[1][1]) or play(*a))
    return numbers


@pytest.fixture
def define(monkeypatch):
    """Run source code as a notebook would, and return a grid with its rule."""

    def define(source):
        monkeypatch.setitem(sys.modules, "notebook", module := types.ModuleType("notebook"))
        exec(source, vars(module))
        return {"rule": module.Mine, "engine": "agents"}

    return define


def test_more_runs_are_added_and_none_is_played_twice(tmp_path, played):
    options = {"curves": [5], "extra": lambda m: {"list": [1.5] * (m.seed % 2), "n": m.seed % 3}}
    first = sweep(tmp_path, **options)
    more = sweep(tmp_path, runs=5, **options)
    assert_frame_equal(sweep(tmp_path, **options), first)
    assert played == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert_frame_equal(more, sweep(None, runs=5, **options))
    assert_frame_equal(more, read_sweep(tmp_path))


def test_the_order_of_the_grid_is_no_change(tmp_path, played):
    sweep(tmp_path)
    assert sweep(tmp_path, parameters={"n_states": [3, 2]})["n_states"].tolist() == [3, 3, 2, 2]
    assert len(played) == 4


def test_the_files_are_plain_parquet_with_a_record(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "PART_BYTES", 2000)
    monkeypatch.setattr(results, "SAVE_SECONDS", 0)
    table = sweep(tmp_path, runs=40)
    assert len(list(tmp_path.glob("runs/*.parquet"))) > 1
    plain = pd.read_parquet(tmp_path / "runs").sort_values(["n_states", "run"], ignore_index=True)
    assert_frame_equal(plain[table.columns], table)
    record = json.loads((tmp_path / "sweep.json").read_text())
    assert (record["version"], record["settings"]["rounds"]) == (1, 20)
    assert {"python", "mesa", "numpy", "numba"} <= record["versions"].keys()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rounds": 21}, "rounds was 20 and is now 21"),
        ({"seed": 1}, "seed was 0"),
        ({"curves": [5]}, "curves was None"),
        ({"until": "signaling_system"}, "until was None"),
        ({"extra": lambda model: {}}, "extra was None"),
        ({"model": NetworkModel}, "model was 'LewisModel'"),
        ({"parameters": {"n_states": [2, 3, 4]}}, "lacks {'n_states': 4}"),
        ({"parameters": {"n_states": [2]}}, "also has {'n_states': 3}"),
    ],
)
def test_a_different_sweep_is_refused_and_the_folder_is_untouched(tmp_path, change, message):
    sweep(tmp_path)
    assert_refused(tmp_path, f"different sweep: .*{message}", **change)


@pytest.mark.parametrize(
    "edit", [("+=", "*="), ("STEP = 1.0", "STEP = 2.0"), ("STEP *", "STEP +"), ("0.5", "0.6")]
)
def test_a_change_to_the_users_rule_is_noticed(tmp_path, define, edit):
    sweep(tmp_path, parameters=define(RULE))
    assert_refused(tmp_path, "your own code", parameters=define(RULE.replace(*edit)))


def test_comments_and_docstrings_are_no_change(tmp_path, define, played):
    sweep(tmp_path, parameters=define(RULE))
    sweep(tmp_path, parameters=define("# Mine.\n\n" + RULE.replace("Add balls.", "Reinforce.")))
    assert played == [0, 1]


def test_a_changed_graph_or_file_is_noticed(tmp_path):
    def on(network):
        return {"model": NetworkModel, "parameters": {"network": network, "engine": "agents"}}

    sweep(tmp_path / "graph", **on(nx.path_graph(4)))
    sweep(tmp_path / "graph", **on(nx.path_graph(4)))
    assert_refused(tmp_path / "graph", "different sweep", **on(nx.star_graph(3)))
    (file := tmp_path / "links.csv").write_text("source,target\na,b\nb,c\nc,d\n")
    sweep(tmp_path / "file", **on(file))
    file.write_text("source,target\na,b\nb,c\nb,d\n")
    assert_refused(tmp_path / "file", "links.csv.* has changed", **on(file))


def test_a_change_deep_in_a_table_that_the_code_reads_is_noticed(tmp_path):
    data = pd.DataFrame({"a": range(100)})
    options = {"extra": lambda model: {"x": data.a[50]}}
    sweep(tmp_path, **options)
    sweep(tmp_path, runs=3, **options)
    data.loc[50, "a"] -= 1
    assert_refused(tmp_path, "a value that it reads", **options)


def test_code_that_reads_a_file_resumes_only_on_the_users_word(tmp_path, played):
    (file := tmp_path / "note").write_text("a")
    options = {"extra": lambda model: {"note": file.read_text()}}
    with pytest.warns(UserWarning, match="To resume.*read_text"):
        sweep(tmp_path / "out", **options)
    assert_refused(tmp_path / "out", "can't resume.*read_text", runs=3, **options)
    assert len(sweep(tmp_path / "out", runs=3, same_inputs=True, **options)) == len(played) == 6
    assert_refused(tmp_path / "out", "rounds was", rounds=5, same_inputs=True, **options)
    with pytest.raises(ValueError, match="out, which is not given"):
        sweep(None, same_inputs=True)


@pytest.mark.parametrize(
    "pair", [("success", "success_since_check"), ("success_since_check", "success")]
)
@pytest.mark.parametrize("curves", [None, [5]])
def test_runs_that_counted_success_in_two_ways_are_never_mixed(tmp_path, pair, curves):
    sweep(tmp_path, until=f"{pair[0]} > 0.9", curves=curves)
    assert_refused(tmp_path, "until counted", until=f"{pair[1]} > 0.9", curves=curves)


def test_failed_runs_are_tried_again(tmp_path, played):
    def extra(model):
        return {"note": (tmp_path / str(model.n_states)).read_text()}

    (tmp_path / "2").touch()
    with pytest.warns(RuntimeWarning, match="2 of 4 runs failed"):
        sweep(tmp_path / "out", extra=extra, same_inputs=True)
    with pytest.warns(UserWarning, match="only 2 of its 4 runs"):
        assert len(read_sweep(tmp_path / "out")) == 2
    (tmp_path / "3").touch()
    assert len(sweep(tmp_path / "out", extra=extra, same_inputs=True)) == 4
    assert len(played) == 6


def test_a_mistake_that_failed_every_run_does_not_spoil_the_folder(tmp_path):
    with pytest.raises(RuntimeError):
        sweep(tmp_path, extra=lambda model: {"a": model.typo})
    assert len(sweep(tmp_path, extra=lambda model: {"a": model.round})) == 4


def test_results_of_mixed_types_leave_the_folder_readable(tmp_path):
    with pytest.raises(ValueError, match="of one type"):
        sweep(tmp_path, extra=lambda model: {"a": 1 if model.n_states == 2 else "x"})
    with pytest.warns(UserWarning, match="holds only"):
        read_sweep(tmp_path)


def test_a_disk_that_takes_only_half_a_file_loses_nothing_that_was_saved(tmp_path):
    resource = pytest.importorskip("resource")
    first = sweep(tmp_path)
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, before[1]))
    try:
        with pytest.raises(OSError, match="same call resumes") as caught:
            sweep(tmp_path, runs=4)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert caught.value.errno == errno.EFBIG
    with pytest.warns(UserWarning, match="only 4 of its 8"):
        assert_frame_equal(read_sweep(tmp_path), first)
    assert_frame_equal(sweep(tmp_path, runs=4), sweep(None, runs=4))


def test_ctrl_c_while_rows_are_being_written_loses_none(tmp_path, monkeypatch, played):
    stops, write = [KeyboardInterrupt], Folder.write_part

    def interrupted(*arguments):
        if stops:
            raise stops.pop()
        write(*arguments)

    monkeypatch.setattr(Folder, "write_part", interrupted)
    with pytest.raises(KeyboardInterrupt):
        sweep(tmp_path)
    assert len(pd.read_parquet(tmp_path / "runs")) == len(played) > 0


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"", bytes.swapcase])
def test_a_damaged_part_is_named_and_can_be_done_again(tmp_path, damage):
    table = sweep(tmp_path)
    (part,) = tmp_path.glob("runs/*.parquet")
    part.write_bytes(damage(part.read_bytes()))
    with pytest.raises(ValueError, match=f"{part.name} is damaged"):
        sweep(tmp_path)
    part.unlink()
    assert_frame_equal(sweep(tmp_path), table)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("sweep.json", '{"mine": 1}', "not the record of a sweep"),
        ("sweep.json", '{"format": "signaling-games sweep", "version": 2}', "version 2"),
        ("sweep.json", "{", "damaged"),
        ("runs/000001.parquet", "mine", "no sweep.json"),
    ],
)
def test_other_files_are_never_overwritten(tmp_path, name, text, message):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text)
    assert_refused(tmp_path, message)
    with pytest.raises(ValueError, match=message):
        read_sweep(tmp_path)


def test_a_folder_of_version_1_still_opens_and_resumes(tmp_path, played):
    """Never regenerate this folder. It also pins how seeds are made."""
    old = read_sweep(VERSION_1)
    assert old["n_states"].tolist() == [2, 2, 3, 3]
    folder = shutil.copytree(VERSION_1, tmp_path / "copy")
    record = json.loads((folder / "sweep.json").read_text())
    record["versions"]["numpy"] = "0.1"
    (folder / "sweep.json").write_text(json.dumps(record))
    with pytest.warns(UserWarning, match="numpy was '0.1'"):
        more = sweep(folder, runs=3)
    assert played == [2, 2]
    assert_frame_equal(more.query("run < 2").reset_index(drop=True)[old.columns], old)
    assert_frame_equal(sweep(None)[old.columns], old)
    assert more["expected_sender_payoff"].equals(more["expected_payoff"])
