"""Real processes: workers, a Dask cluster, and the ways in which they die."""

import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from signaling_games import LewisModel, Rule, parallel_map, read_sweep, sweep

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals"),
]
distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")

# As people write them: without a __main__ guard, and with a rule of their own.
SCRIPT = """
import sys, time
from dataclasses import dataclass
from pathlib import Path
from signaling_games import LewisModel, Rule, sweep

@dataclass(frozen=True)
class Doubling(Rule):
    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += 2 * reward

def wait(model):
    while model.seed % 10 == 0 and not Path("go").exists():
        time.sleep(0.05)
    return {}

grid = {"n_states": [2, 3], "rule": Doubling, "engine": "agents"}
sweep(LewisModel, grid, runs=30, rounds=20, extra=wait, workers=sys.argv[1], out="out")
"""


@dataclass(frozen=True)
class Tripling(Rule):
    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += 3 * reward


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def dying_once(seed, marker):
    def extra(model):
        if model.seed == seed and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return {}

    return extra


@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_a_stopped_sweep_leaves_no_worker_and_resumes(tmp_path, how):
    (tmp_path / "script.py").write_text(SCRIPT)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    options = {"cwd": tmp_path, "env": environment, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "script.py"]

    with subprocess.Popen([*command, "2"], start_new_session=True, **options) as process:
        try:
            wait_for(lambda: any(tmp_path.glob("out/runs/*.parquet")) or process.poll())
            children = psutil.Process(process.pid).children()
            if how == "SIGKILL":
                second = subprocess.run([*command, "1"], **options, timeout=300)
                assert "another sweep is writing" in second.stderr
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGINT)  # as a terminal does
            assert process.stderr.read().count("Traceback") == (how == "SIGINT")
            wait_for(lambda: all(map(has_ended, children)))
        finally:
            process.kill()
    with pytest.warns(UserWarning, match="holds only"):
        saved = len(read_sweep(tmp_path / "out"))

    (tmp_path / "go").touch()
    assert f" {saved}/60 " in subprocess.run([*command, "1"], **options, check=True).stderr
    table = read_sweep(tmp_path / "out")
    assert len(table) == 60
    for row in table.itertuples():  # the script's rule is Roth-Erev at twice the rate
        alone = LewisModel(n_states=row.n_states, learning_rate=2, seed=row.seed)
        alone.play(20)
        assert alone.measures()["expected_success"] == row.expected_success


def test_workers_give_the_same_table_though_one_dies(tmp_path):
    grid = {"n_states": [2, 3], "rule": ["roth_erev", Tripling], "engine": "agents"}
    options = {"runs": 10, "rounds": 30, "curves": [5], "progress": False}
    alone = sweep(LewisModel, grid, workers=1, **options)
    extra = dying_once(int(alone["seed"][10]), tmp_path / "died")
    assert_frame_equal(sweep(LewisModel, grid, workers=2, extra=extra, **options), alone)
    assert (tmp_path / "died").exists()


def test_parallel_map_keeps_the_order_and_names_an_item_that_fails():
    assert parallel_map(lambda n: n * n, range(2000), workers=2) == [n * n for n in range(2000)]
    assert parallel_map(str, [], workers=2) == []
    with pytest.raises(RuntimeError, match="0 failed with ZeroDivisionError") as caught:
        parallel_map(lambda n: 1 / n, [4, 0], workers=1)
    assert caught.value.finished == {0: 0.25}


def test_only_the_item_that_kills_its_workers_is_blamed():
    with pytest.raises(RuntimeError, match=r"^37 failed with .*worker died"):
        parallel_map(lambda n: n == 37 and os._exit(1), range(100), workers=2)


def test_dask_gives_the_same_table_though_a_worker_is_killed_half_way(tmp_path, monkeypatch):
    grid = {"n_states": [2, 3], "rule": ["roth_erev", Tripling], "engine": "agents"}
    options = {"runs": 10, "rounds": 30, "progress": False}
    alone = sweep(LewisModel, grid, workers=1, **options)
    extra = dying_once(int(alone["seed"][5]), tmp_path / "died")
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=tmp_path,
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        table = sweep(LewisModel, grid, client=client, extra=extra, out=tmp_path / "a", **options)
        assert (tmp_path / "died").exists()
        assert_frame_equal(table, alone)
        by_address = sweep(LewisModel, grid, client=cluster.scheduler_address, **options)
        assert_frame_equal(by_address, alone)
        assert client.submit(abs, -1).result() == 1
        monkeypatch.setattr("signaling_games.experiments.pools.release", lambda: "another release")
        with pytest.raises(ValueError, match="needs another release"):
            sweep(LewisModel, grid, client=client, **options)
