"""What a sweep's table holds."""

from dataclasses import dataclass

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import signaling_games
from signaling_games import RULES, GrammarModel, LewisModel, NetworkModel, Rule
from signaling_games.tables import write_csv


def sweep(model, parameters=None, **options):
    defaults = {"rounds": 50, "workers": 1, "progress": False}
    return signaling_games.sweep(model, parameters, **defaults | options)


def assert_reruns(model, table):
    names = table.columns[: table.columns.get_loc("run")]
    for row in table.to_dict("records"):
        alone = model(**{n: row[n] for n in names if pd.notna(row[n])}, seed=row["seed"])
        alone.play(row["round"])
        measures = alone.measures()
        np.testing.assert_equal({name: row[name] for name in measures}, measures)


def test_a_row_for_each_run_in_the_grids_order():
    table = sweep(LewisModel, {"n_states": [3, 2], "noise": (0, 0.1), "n_messages": 4}, runs=2)
    assert list(table.columns[:6]) == ["n_states", "noise", "n_messages", "run", "seed", "round"]
    assert table["n_states"].tolist() == [3] * 4 + [2] * 4
    assert table["noise"].tolist() == [0, 0, 0.1, 0.1] * 2
    assert table["run"].tolist() == [0, 1] * 4
    assert table["seed"].is_unique
    assert table["signaling_system"].dtype == bool
    assert_reruns(LewisModel, table)


@pytest.mark.parametrize(
    ("model", "grid"),
    [
        (LewisModel, {"state_probs": [[0.9, 0.1], "zipf"], "n_messages": [None, 3]}),
        (LewisModel, {"payoff": [np.array([[1, 1 / 3], [0.1, 2]])], "cost": [0, [0, 0.1]]}),
        (NetworkModel, {"network": ["ring", "holme_kim"], "n_agents": 12}),
        (GrammarModel, {"n_nouns": [2, 3]}),
    ],
)
def test_every_row_of_a_curve_can_be_rerun_alone(model, grid):
    assert_reruns(model, sweep(model, grid | {"engine": "agents"}, rounds=20, curves=[0, 7]))


@pytest.mark.parametrize(
    ("model", "grid"),
    [
        (LewisModel, {"rule": ["roth_erev", "fixed"], "random_weights": False}),
        (LewisModel, {"game": "handicap"}),
        (NetworkModel, {"network": ["karate_club"], "partners": "learned"}),
        (NetworkModel, {"network": "holme_kim", "n_agents": 12, "turnover": 0.1}),
    ],
)
def test_runs_that_share_a_setup_share_nothing_else(model, grid):
    assert_reruns(model, sweep(model, grid | {"engine": "agents"}, rounds=10, runs=3))


def test_a_users_function_finds_the_first_row_collected():
    def collected(model):
        return {"rounds": model.datacollector.model_vars["round"]}

    assert list(sweep(LewisModel, {"engine": "agents"}, extra=collected)["rounds"][0]) == [0]


def test_seeds_survive_floats_and_csv(tmp_path):
    table = sweep(LewisModel, {"n_states": [2]}, runs=20)
    write_csv(table, tmp_path / "a.csv")
    again = pd.read_csv(tmp_path / "a.csv").astype(float)
    assert again["seed"].tolist() == table["seed"].tolist()
    assert_reruns(LewisModel, table.astype(float))


def test_a_seed_depends_only_on_the_sweeps_seed_the_parameters_and_the_run():
    small = sweep(LewisModel, {"n_states": [3], "noise": 0}, runs=2)
    grid = {"noise": [0.5, 0.0], "engine": "agents", "n_states": [2, "3"]}
    large = sweep(LewisModel, grid, runs=3).query("n_states == 3 and noise == 0 and run < 2")
    assert_frame_equal(small, large[small.columns].reset_index(drop=True), check_dtype=False)
    other = sweep(LewisModel, {"n_states": [3], "noise": 0}, runs=2, seed=1, rounds=1)
    assert not {*other["seed"]} & {*small["seed"]}


def test_curves_leave_the_final_rows_unchanged():
    plain = sweep(LewisModel, runs=3, rounds=100)
    curves = sweep(LewisModel, runs=3, rounds=100, curves=np.array([40.0, 10, 100]))
    assert curves["round"].tolist() == [10, 40, 100] * 3
    assert_frame_equal(curves[curves["final"]][plain.columns].reset_index(drop=True), plain)
    successes = (curves["success"] * curves["round"]).to_numpy().reshape(3, 3)
    recent = np.diff(successes, prepend=0) / [10, 30, 60]
    assert curves["recent_success"].tolist() == pytest.approx(recent.ravel())


@pytest.mark.parametrize(
    "until", ["expected_success > 0.8", lambda model: model.measures()["expected_success"] > 0.8]
)
def test_a_run_stops_at_the_first_check_that_holds(until):
    options = {"runs": 12, "rounds": 105, "until": until, "check_every": 10}
    table = sweep(LewisModel, **options)
    assert set(table["converged"]) == {True, False}
    checks = [*range(10, 105, 10), 105]
    whole = sweep(LewisModel, runs=12, rounds=105, curves=checks)
    first = whole.query("expected_success > 0.8 or final").groupby("run").first()
    assert table["round"].tolist() == first["round"].tolist()
    assert table["converged"].tolist() == (first["expected_success"] > 0.8).tolist()
    curves = sweep(LewisModel, curves=[3, 17, 20, 55, 99], **options)
    assert_frame_equal(curves[curves["final"]][table.columns].reset_index(drop=True), table)


@pytest.mark.parametrize(
    "until", ["success > 0.7", lambda model: model.measures()["success"] > 0.7]
)
def test_until_sees_the_success_of_the_row_whatever_the_curves(until):
    options = {"runs": 8, "rounds": 200, "until": until, "check_every": 50}
    table = sweep(LewisModel, **options)
    assert set(table["converged"]) == {True, False}
    assert table["converged"].tolist() == (table["success"] > 0.7).tolist()
    curves = sweep(LewisModel, curves=[49, 99, 149], **options)
    assert_frame_equal(curves[curves["final"]][table.columns].reset_index(drop=True), table)


def test_until_can_ask_for_the_success_since_its_last_check():
    options = {"runs": 8, "rounds": 200}
    whole = sweep(LewisModel, curves=[50, 100, 150], **options)
    first = whole.query("recent_success > 0.8 or final").groupby("run").first()
    options |= {"until": "success_since_check > 0.8", "check_every": 50}
    table = sweep(LewisModel, curves=[49, 99, 149], **options).query("final")
    assert table["round"].tolist() == first["round"].tolist()
    assert table["round"].nunique() > 1


@pytest.mark.parametrize("answer", [None, 0.5])
def test_an_until_that_gives_no_answer_is_refused(answer):
    with pytest.raises(RuntimeError, match="until must return True or False"):
        sweep(LewisModel, until=lambda model: answer)


@pytest.mark.parametrize("name", ["noise", "initial_weight", "receiver_learning_rate", "n_states"])
def test_an_array_that_can_only_be_an_axis_is_one(name):
    values = np.array([2, 3] if name == "n_states" else [0.25, 0.5])
    table = sweep(LewisModel, {name: values})
    assert_frame_equal(table, sweep(LewisModel, {name: values.tolist()}))


def test_a_table_is_one_value_and_a_list_in_a_list_too():
    noise = np.array([[0.9, 0.1], [0.2, 0.8]])
    table = sweep(LewisModel, {"noise": pd.DataFrame(noise), "contexts": [np.array([0, 1])]})
    assert table[["noise", "contexts"]].to_numpy().tolist() == [["0.9, 0.1; 0.2, 0.8", "0, 1"]]


def test_a_design_may_repeat_a_point_and_each_time_has_its_own_runs(tmp_path):
    design = [{"initial_weight": weight} for weight in (1, 2, 1)]
    table = sweep(LewisModel, design, runs=2, out=tmp_path)
    assert table["initial_weight"].tolist() == [1, 1, 2, 2, 1, 1]
    assert table["repeat"].tolist() == [0, 0, 0, 0, 1, 1]
    assert table["seed"].is_unique
    assert_frame_equal(table[:4].drop(columns="repeat"), sweep(LewisModel, design[:2], runs=2))
    assert_reruns(LewisModel, table)
    more = sweep(LewisModel, design, runs=3, out=tmp_path)
    assert_frame_equal(more.query("run < 2").reset_index(drop=True), table)
    assert_frame_equal(signaling_games.read_sweep(tmp_path), more)


def test_two_rules_of_one_name_are_no_repeat():
    def rule(gain):
        class Mine(Rule):
            def learn(self, memory, cue, choice, reward):
                memory[0, cue, choice] += gain * reward

        return {"rule": Mine, "engine": "agents"}

    with pytest.raises(ValueError, match="two different values"):
        sweep(LewisModel, [rule(1), rule(2)])


@pytest.mark.parametrize("name", ["run", "seed", "cell", "final", "n_states"])
def test_a_measure_never_takes_another_columns_place(name):
    class Mine(LewisModel):
        def measures(self):
            return super().measures() | {name: 7}

    with pytest.raises(ValueError, match=name):
        sweep(Mine, {"n_states": 2}, curves=[])


def test_extra_results_are_in_the_final_row():
    def extra(model):
        return {"urn": model.sender_policy()[0], "seen": model.measures()["success"]}

    first, last = sweep(LewisModel, curves=[10], extra=extra).to_dict("records")
    alone = LewisModel(seed=last["seed"])
    alone.play(50)
    assert np.array_equal(np.stack(last["urn"]), alone.sender_policy()[0])
    assert last["seen"] == last["success"]
    assert pd.isna(first["seen"])


def test_grids_can_be_joined_and_may_differ_in_their_measures():
    grids = [{"rule": "inventing", "n_messages": 4}, {"rule": "bush_mosteller", "rate": [0.1, 0.2]}]
    table = sweep(LewisModel, [grid | {"engine": "agents"} for grid in grids])
    assert table["rate"].fillna(-1).tolist() == [-1, 0.1, 0.2]
    assert table["lexicon_size"].notna().tolist() == [True, False, False]
    assert_reruns(LewisModel, table)


def test_graphs_rules_arrays_and_priors_are_single_values():
    rule = RULES["roth_erev"](initial_weight=2)
    grid = {"network": nx.path_graph(4), "rule": rule, "noise": np.eye(9), "engine": "agents"}
    row = sweep(NetworkModel, grid | {"state_probs": [0.5, 0.25, 0.25]}, rounds=2).squeeze()
    assert row["network"].startswith("graph (4 nodes")
    assert row["rule"].startswith("RothErev(initial_weight=2.0")
    assert row["state_probs"] == "0.5, 0.25, 0.25"


def test_a_network_file_gives_the_same_runs_wherever_it_lies(tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path in paths:
        path.write_text("source,target\nAna,Bo\nBo,Cy\n")
    a, b = (sweep(NetworkModel, {"network": p, "engine": "agents"}, rounds=5) for p in paths)
    assert_frame_equal(a.drop(columns="network"), b.drop(columns="network"))
    assert_reruns(NetworkModel, a)


@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ({"n_states": [2, 0]}, {}, "with n_states=0: n_states must be"),
        ({"n_state": [2]}, {}, "did you mean n_states"),
        ({"n_states": [2, 3], "state_probs": "0.9, 0.1"}, {}, "n_states=3.*3 probabilities"),
        ({"cost": np.array([0, 0.3])}, {}, r"one value of cost, or an axis.*list\(array\)"),
        ({"n_states": 4, "contexts": np.arange(1, 5)}, {}, "one value of contexts, or an axis"),
        ({"n_states": 4, "contexts": [1, 1, 2, 2]}, {}, "twice"),
        ({"n_states": []}, {}, "no values"),
        ({"n_states": [2, 2.0]}, {}, "twice"),
        ({"seed": [1, 2]}, {}, "runs="),
        ({"n_states": range(1, 1000), "n_messages": range(1, 1000)}, {"runs": 11}, "limit"),
        ("n_states", {}, "must be a dict"),
        ({}, {"runs": 0}, "runs must be"),
        ({}, {"rounds": 1.5}, "rounds must be"),
        ({}, {"seed": None}, "seed must be"),
        ({}, {"workers": 0}, "workers must be"),
        ({}, {"client": object()}, "not both"),
        ({}, {"curves": [51]}, "from 0 to 50"),
        ({}, {"curves": True}, "must list rounds"),
        ({}, {"until": "regions > 1"}, "unknown measure"),
        ({}, {"until": "expected_success"}, "must compare"),
        ({}, {"until": "print(1)"}, "until must be"),
        ({}, {"check_every": 5}, "not given"),
        ({}, {"same_inputs": "maybe"}, "same_inputs must be"),
        ({}, {"extra": "regions"}, "extra must be"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(grid, options, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        sweep(LewisModel, grid, out=tmp_path / "out", **options)
    assert not list(tmp_path.iterdir())


@dataclass(frozen=True)
class Fragile(Rule):
    def learn(self, memory, cue, choice, reward):
        if memory.shape[1] == 3:
            raise ZeroDivisionError("three is too many")


def test_a_failed_run_is_reported_and_the_others_are_kept():
    grid = {"n_states": [2, 3, 4], "rule": Fragile, "engine": "agents"}
    with pytest.warns(RuntimeWarning, match=r"2 of 6 runs failed(.|\n)*n_states=3.*too many"):
        table = sweep(LewisModel, grid, runs=2)
    assert table["n_states"].tolist() == [2, 2, 4, 4]
    failure = table.attrs["failures"][1]
    assert (failure["parameters"]["n_states"], failure["run"]) == (3, 1)
    assert "in learn" in failure["traceback"]


@pytest.mark.parametrize(
    ("result", "message"),
    [(1, "must return a dict"), ({"seed": 1}, "new to the table"), ({"a": object()}, "only numb")],
)
def test_a_sweep_whose_runs_all_fail_raises(result, message):
    with pytest.raises(RuntimeError, match=f"every run failed.*{message}"):
        sweep(LewisModel, extra=lambda model: result)


def test_ctrl_c_carries_the_table_so_far(monkeypatch):
    monkeypatch.setattr("signaling_games.experiments.parallel.BATCH_SECONDS", 0)

    def extra(model):
        if model.n_states == 4:
            raise KeyboardInterrupt
        return {}

    with pytest.raises(KeyboardInterrupt) as caught:
        sweep(LewisModel, {"n_states": [2, 3, 4]}, extra=extra)
    assert_frame_equal(caught.value.finished, sweep(LewisModel, {"n_states": [2, 3]}))


def test_progress_goes_to_stderr(capsys):
    sweep(LewisModel, runs=3, progress="pairs")
    output = capsys.readouterr()
    assert not output.out
    assert "pairs: 100%" in output.err
    assert "3/3" in output.err
