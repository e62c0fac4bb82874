"""Compiled code follows all that a function reads, and no fault of its cache stops a run."""

import os
import subprocess
import sys
import threading
import types

import numpy as np
import pytest

from signaling_games import LewisModel, Rule
from signaling_games.engine import cache, compiler, sfc64
from signaling_games.engine.background import without_waiting
from signaling_games.engine.compiler import compile_for
from signaling_games.learning_rules.urns import uniform

pytestmark = pytest.mark.slow

config = types.ModuleType("config")
config.rate = 1.0
RATES = np.array([1.0])
RATE = 1.0


def helper(rate=1.0):
    return rate


def reads_outside():
    return config.rate * RATES[0] * RATE * helper()


def test_compiled_code_follows_what_a_function_reads(monkeypatch):
    assert compile_for(reads_outside)() == 1
    monkeypatch.setattr(config, "rate", 2.0)
    assert compile_for(reads_outside)() == 2
    monkeypatch.setitem(globals(), "RATES", np.array([1.0]))
    RATES[0] = 3
    assert compile_for(reads_outside)() == 6
    monkeypatch.setitem(globals(), "RATE", 5.0)
    assert compile_for(reads_outside)() == 30
    monkeypatch.setattr(helper, "__defaults__", (7.0,))
    assert compile_for(reads_outside)() == 210
    monkeypatch.setattr(helper, "__code__", (lambda rate: -rate).__code__)
    assert compile_for(reads_outside)() == -210


def test_a_rule_that_is_edited_in_a_notebook_runs_its_new_code():
    for gain in 1, 2:
        cell = f"""class Mine(Rule):
            def learn(self, memory, cue, choice, reward):
                memory[0] += {gain}"""
        exec(cell, scope := {"Rule": Rule, "__name__": "__main__"})
        memory = np.zeros(1)
        compile_for(scope["Mine"].learn, 0, memory, 0, 0, 0.0)(0, memory, 0, 0, 0.0)
        assert memory[0] == gain


def draws(arguments):
    [rng] = arguments
    return uniform(rng), uniform(rng)


@pytest.mark.parametrize("broken", ["nothing", "an option", "the generator"])
def test_private_internals_are_checked_and_have_a_public_way_round(broken, monkeypatch):
    if broken == "an option":
        monkeypatch.setitem(compiler.TUNED, "gone_in_a_later_release", True)
    if broken == "the generator":
        monkeypatch.setattr(sfc64, "inline_uniform", lambda rng: 0.5)
    monkeypatch.setattr(compiler, "internals_work", compiler.internals_work.__wrapped__)
    assert compiler.internals_work() == (broken == "nothing")

    ours, numpys = (np.random.Generator(np.random.SFC64(3)) for _ in range(2))
    source = compiler.Source([draws], {})
    kernel = compiler.kernel_for(lambda: draws, source, (ours,), variant=broken, sfc=True)
    assert [*kernel((ours,)), ours.random()] == numpys.random(3).tolist()


# It compiles one small built-in function, and prints whether that was needed.
PROBE = """
import numpy as np
from signaling_games.engine import compiler
from signaling_games.learning_rules.urns import total

compiled = []
compiler.internals_work = lambda: compiled.append(True)
print(compiler.compile_for(total, np.ones(3))(np.arange(3.0)), bool(compiled))
"""


def test_the_cache_is_used_only_if_whole_and_for_this_processor(tmp_path):
    def compiles(first_line="", **variables):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)} | variables
        command = [sys.executable, "-c", first_line + PROBE]
        output = subprocess.check_output(command, env=environment, text=True).split()
        assert output[0] == "3.0"
        return output[1] == "True"

    if os.name == "posix":  # as on a full disk
        assert compiles("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))")
    assert compiles()
    assert not compiles()
    [code] = tmp_path.rglob("*.nbc")
    damaged = bytearray(code.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    code.write_bytes(damaged)
    assert compiles()
    assert compiles(NUMBA_CPU_NAME="generic")
    assert not compiles()


# A user's rule, whose step comes from outside. It prints an urn, and whether it was compiled.
OWN_RULE = """
import sys
from signaling_games import LewisModel, Rule
from signaling_games.engine import compiler

STEP = float(sys.argv[1])

def step():
    return STEP

class Own(Rule):
    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] += step()

compiled, internals_work = [], compiler.internals_work
compiler.internals_work = lambda: compiled.append(True) or internals_work()
model = LewisModel(rule=Own, engine="fast")
model.play(1)
print(model.sender_side.memory.max(), bool(compiled))
"""


@pytest.mark.slow
def test_a_users_rule_is_compiled_again_only_if_it_has_changed(tmp_path):
    def run(*arguments):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        command = [sys.executable, "-c", OWN_RULE, *arguments]
        return subprocess.check_output(command, env=environment, text=True).strip()

    assert [run("2"), run("2"), run("3")] == ["3.0 True", "3.0 False", "4.0 True"]


THROUGH_MODULES = """
import helpers
from signaling_games import LewisModel, Rule
from signaling_games.engine import compiler
from signaling_games.learning_rules import urns

class Own(Rule):
    def learn(self, memory, cue, choice, reward):
        memory[0, cue, choice] = helpers.bonus(urns.total(memory[0, cue])) + helpers.inner.STEP

compiled, internals_work = [], compiler.internals_work
compiler.internals_work = lambda: compiled.append(True) or internals_work()
model = LewisModel(rule=Own, n_states=2, engine="fast")
model.play(1)
print(model.sender_side.memory.max(), bool(compiled))
"""


def test_helpers_are_followed_through_their_modules(tmp_path):
    def run(factor, step):
        (tmp_path / "inner.py").write_text(f"import helpers\nSTEP = {step}")
        helpers = f"import inner\ndef bonus(balls):\n    return {factor} * balls"
        (tmp_path / "helpers.py").write_text(helpers)
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        command = [sys.executable, "-B", "-c", THROUGH_MODULES]
        return subprocess.check_output(command, env=environment, cwd=tmp_path, text=True).strip()

    runs = [run(2, 1), run(2, 1), run(3, 1), run(3, 2)]
    assert runs == ["5.0 True", "5.0 False", "7.0 True", "8.0 True"]


def test_code_that_reaches_past_its_fingerprint_is_not_kept():
    def source_reading(value):
        return compiler.Source([lambda: value], {})

    for value in 1.5, (2, np.ones(3)), np, np.exp, draws:
        assert source_reading(value).can_be_kept
    for value in compiler.numba.njit(draws), os, np.ones(10**6):
        assert not source_reading(value).can_be_kept


def test_the_kernels_that_were_used_longest_ago_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "KEPT", 2)
    for age, name in enumerate(["kernel_c", "kernel_a", "kernel_b"]):
        for file in f"{name}.sum", f"cache.{name}-1.nbc":
            (tmp_path / file).touch()
            os.utime(tmp_path / file, (1000 - age, 1000 - age))
    cache.make_room(tmp_path)
    assert len([*tmp_path.iterdir()]) == 4 and not [*tmp_path.glob("*kernel_b*")]


@pytest.mark.slow
def test_the_agents_play_while_the_kernel_is_compiled(monkeypatch):
    go_on, build = threading.Event(), compiler.build
    monkeypatch.setattr(compiler, "_built", {})
    monkeypatch.setattr(compiler, "build", lambda *given: go_on.wait() and build(*given))
    model, twin = LewisModel(seed=1), LewisModel(seed=1, engine="agents")
    with without_waiting() as put_off:
        model.play(10)
        engine = model.prepare()
    go_on.set()
    assert put_off and (engine, model.round) == ("agents", 10)
    assert model.prepare() == "fast"
    model.play(10)
    twin.play(20)
    assert (model.sender_side.memory == twin.sender_side.memory).all()
