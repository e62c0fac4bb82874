"""The widgets and the film, without a browser."""

import gc
import json
import subprocess
import sys
import weakref
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from IPython.core.events import EventManager, available_events
from matplotlib.animation import FFMpegWriter
from matplotlib.colors import to_hex
from PIL import Image, ImageSequence

from signaling_games import GrammarModel, LewisModel, NetworkModel, Rule, animate, show
from signaling_games.engine import background, compiler
from signaling_games.viz.society_figure import REGION_COLOURS
from signaling_games.viz.widgets import notebook
from signaling_games.viz.widgets.panel import Panel

NOTEBOOK = Path(__file__).parents[2] / "examples" / "watching.ipynb"
MODELS = {
    "pair": lambda: LewisModel(seed=1, n_states=3, engine="agents"),
    "many messages": lambda: LewisModel(seed=1, n_messages=30, engine="agents"),
    "society": lambda: NetworkModel(seed=1, n_agents=8, engine="agents"),
    "grid of tuples": lambda: NetworkModel(seed=1, network=nx.grid_2d_graph(2, 3), engine="agents"),
    "grammar": lambda: GrammarModel(seed=1, engine="agents"),
    "holistic society": lambda: GrammarModel(
        seed=1, network="ring", n_agents=5, holistic=True, engine="agents"
    ),
}


def read(panel, trait):
    return json.loads(getattr(panel, trait), parse_constant=pytest.fail)  # a browser can't read NaN


def ask(widget, do, **values):
    answers = []
    widget.send = answers.append
    widget.hear(widget, {"do": do, **values}, [])
    return answers[0]


def urns(model):
    return [side.memory.tolist() for side in model.sides().values()]


@pytest.mark.parametrize("make", MODELS.values(), ids=MODELS)
def test_watching_a_model_does_not_change_its_run(make):
    model, unwatched = make(), make()
    widget = show(model, parts=["map", "urns", "curves"])
    for _ in range(3):
        assert ask(widget, "step")["error"] is None
        assert ask(widget, "choose", agent=1)["error"] is None
    unwatched.play(3)
    assert urns(model) == urns(unwatched)
    assert read(widget, "picture")["round"] == 3
    last = read(widget, "curves")["rows"][-1]
    assert last["expected_success"] == unwatched.measures()["expected_success"]


def test_it_plays_at_its_speed_and_only_when_asked(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: clock.now, now=100.0)
    monkeypatch.setattr(notebook, "time", clock)
    monkeypatch.setattr(notebook, "PLAY_SECONDS", 60)
    model = MODELS["pair"]()
    widget = show(model)
    for frame in range(17):
        ask(widget, "play", speed=10, again=frame > 0)
        clock.now += 0.125
    ask(widget, "pause")
    assert model.round == read(widget, "curves")["rows"][-1]["round"] == 20


def test_it_says_when_it_plays_slowly_for_a_compiler_at_work(monkeypatch):
    widget = show(LewisModel(seed=1))
    monkeypatch.setattr(compiler, "_built", {})
    with background._compiling:
        assert ask(widget, "step")["compiling"]
    assert widget.watcher.model.round == 1
    assert not ask(show(MODELS["pair"]()), "step")["compiling"]


def test_it_waits_for_a_cell_and_then_shows_what_the_cell_did(monkeypatch):
    events = EventManager(None, available_events)
    monkeypatch.setattr(notebook, "get_ipython", lambda: SimpleNamespace(events=events))
    model = MODELS["society"]()
    widget = show(model)
    events.trigger("pre_run_cell", None)
    assert ask(widget, "step")["waiting"]
    model.set_convention(model.nodes, [0, 1, 2])
    events.trigger("post_run_cell", None)
    picture = read(widget, "picture")
    assert (picture["round"], picture["summary"]) == (0, "8 of 8 have a convention")
    widget.close()
    assert not any(events.callbacks.values())


def test_a_model_with_a_step_of_its_own_plays_whole_steps_until_it_stops():
    class Brief(LewisModel):
        def step(self):
            super().step()
            self.running = self.round < 14

    widget = show(Brief(rounds_per_step=7, engine="agents"))
    assert [ask(widget, "step")["running"] for _ in range(3)] == [True, False, False]
    assert read(widget, "picture")["round"] == 14


def test_a_rules_error_is_shown_in_the_widget():
    @dataclass(frozen=True)
    class Broken(Rule):
        def learn(self, memory, cue, choice, reward):
            raise KeyError("my mistake")

    assert "my mistake" in ask(show(LewisModel(rule=Broken, engine="agents")), "step")["error"]


def test_panels_of_one_model_share_a_chosen_agent_and_let_the_model_go():
    model = MODELS["society"]()
    panels = Panel(model, "map"), Panel(model, "urns"), Panel(model, "urns", node=5)
    panels[0].hear(None, {"do": "choose", "agent": 3}, [])
    names = [read(panel, "picture")["agent"]["name"] for panel in panels]
    assert names == ["Agent 3", "Agent 3", "Agent 5"]
    watcher = weakref.ref(panels[0].watcher)
    [panel.close() for panel in panels]
    del panels
    gc.collect()
    assert watcher() is None


def test_curves_hold_the_steps_that_were_taken_before_and_any_named_measure():
    model = LewisModel(seed=1, rounds_per_step=5, engine="agents")
    for _ in range(4):
        model.step()
    curves = read(Panel(model, "curves", measures=["success", "regret"]), "curves")
    assert [chart["title"] for chart in curves["charts"]] == ["Success", "Regret"]
    table = model.datacollector.get_model_vars_dataframe()
    assert [row["regret"] for row in curves["rows"]] == table["regret"].tolist()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: show(LewisModel), "only a model"),
        (lambda: show(LewisModel(), measures="sucess"), "success"),
        (lambda: show(LewisModel(), parts="mpa"), "map"),
        (lambda: show(LewisModel(), speed=0), "speed"),
        (lambda: show(LewisModel(n_states=201)), "only its curves"),
        (lambda: Panel(LewisModel(), "urns", node=1), "on a network"),
        (lambda: animate(LewisModel(), "a.png", 10), "gif or .mp4"),
        (lambda: animate(LewisModel(), "a.gif", 10, frames=10**6), "frames"),
    ],
)
def test_bad_input_is_refused_by_name(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.slow
def test_importing_the_widgets_changes_no_setting():
    check = """
        import os, sys, warnings, matplotlib
        from signaling_games import animate, show
        assert not {"solara", "matplotlib.pyplot"} & set(sys.modules)
        import solara.server.starlette as server
        from solara import settings, widgets

        def state():
            groups = [*vars(settings).values(), *vars(server.settings).values()]
            values = [group.dict() for group in groups if hasattr(group, "_values")]
            assert len(values) > 5
            apps = [route.app for route in server.routes], server.app.middleware_stack
            python = dict(os.environ), list(warnings.filters)
            return values, apps, widgets.Navigator.template_file, python

        before = state()
        import signaling_games.viz.components
        assert state() == before
    """
    subprocess.run([sys.executable, "-c", f"if True:{check}"], check=True)


@pytest.mark.slow
def test_the_example_notebook_runs(tmp_path):
    import nbclient
    import nbformat

    book = nbformat.read(NOTEBOOK, as_version=4)
    nbclient.execute(book, cwd=str(tmp_path))
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    outputs = [output for output in outputs if output.output_type == "execute_result"]
    kind = "application/vnd.jupyter.widget-view+json"
    assert sum(kind in output.get("data", {}) for output in outputs) == 2
    assert (tmp_path / "society.gif").exists()


@pytest.mark.slow
def test_a_gif_is_of_the_same_run_and_a_region_keeps_its_colour_while_its_rank_changes(tmp_path):
    class Overtaken(NetworkModel):
        def measures(self):
            if self.round == 20:
                self.set_convention(range(4, 9), [3, 4, 5])
            return super().measures()

    graph = nx.disjoint_union(nx.path_graph(4), nx.path_graph(5))
    model = Overtaken(network=graph, seed=1, engine="agents")
    model.set_convention(range(4), [0, 1, 2])
    animate(model, tmp_path / "a.gif", 30, frames=4)
    assert model.round == 30
    assert [len(region) for region in model.regions()] == [5, 4]
    with Image.open(tmp_path / "a.gif") as film:
        assert film.size == (1280, 720)
        maps = [np.asarray(f.convert("RGB"))[60:600, :800] for f in ImageSequence.Iterator(film)]
    colours, counts = np.unique(maps[0].reshape(-1, 3), axis=0, return_counts=True)
    first = counts * [to_hex(colour / 255) in REGION_COLOURS for colour in colours]
    dots = (maps[0] == colours[first.argmax()]).all(axis=2)
    assert len(maps) == 4
    assert dots.sum() > 1000
    assert all((later[dots] == maps[0][dots]).mean() > 0.99 for later in maps[1:])


@pytest.mark.slow
@pytest.mark.skipif(not FFMpegWriter.isAvailable(), reason="needs ffmpeg")
def test_an_mp4_has_every_frame(tmp_path):
    animate(MODELS["pair"](), tmp_path / "a.mp4", 20, frames=3)
    decode = [
        "ffmpeg",
        "-v",
        "error",
        "-i",
        tmp_path / "a.mp4",
        "-f",
        "rawvideo",
        "-pix_fmt",
        "gray",
    ]
    assert len(subprocess.check_output([*decode, "-"])) == 3 * 1280 * 720


def test_a_film_that_cannot_be_written_plays_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(FFMpegWriter, "isAvailable", lambda: False)
    model = MODELS["pair"]()
    with pytest.raises(ValueError, match="ffmpeg"):
        animate(model, tmp_path / "a.mp4", 20)
    with pytest.raises(FileNotFoundError, match="no folder"):
        animate(model, tmp_path / "missing" / "a.gif", 20)
    assert (model.round, list(tmp_path.iterdir())) == (0, [])
