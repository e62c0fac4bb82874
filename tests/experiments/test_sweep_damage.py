"""A damaged file of a sweep is named, and never read as other results."""

import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from signaling_games import LewisModel, read_sweep, sweep

RECORD, PART = "sweep.json", "runs/000001.parquet"


def play(out):
    grid = {"n_states": [2, 3], "engine": "agents"}
    return sweep(LewisModel, grid, rounds=5, runs=2, workers=1, progress=False, out=out)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    return folder, play(folder)


@pytest.fixture
def folder(whole, tmp_path):
    return shutil.copytree(whole[0], tmp_path / "copy")


@pytest.mark.slow
@pytest.mark.parametrize("name", [RECORD, PART])
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(place=st.integers(0, 10**6), bit=st.integers(0, 7))
def test_a_changed_bit_is_named_or_changes_nothing(whole, name, place, bit):
    folder, table = whole
    before = (folder / name).read_bytes()
    damaged = bytearray(before)
    damaged[place % len(before)] ^= 1 << bit
    (folder / name).write_bytes(damaged)
    try:
        assert_frame_equal(read_sweep(folder), table)
    except ValueError as error:
        assert Path(name).name in str(error)
    finally:
        (folder / name).write_bytes(before)


@pytest.mark.parametrize("field", ["settings", "cells", "runs", "versions"])
@pytest.mark.parametrize("value", [None, [1], "2", {}, -1])
def test_a_record_of_the_wrong_shape_is_named_and_can_be_written_again(whole, folder, field, value):
    record = json.loads((folder / RECORD).read_text()) | {field: value}
    del record["checksum"]
    (folder / RECORD).write_text(json.dumps(record))
    for use in read_sweep, play:
        with pytest.raises(ValueError, match=r"sweep\.json is damaged"):
            use(folder)
    (folder / RECORD).unlink()
    assert_frame_equal(play(folder), whole[1])
    assert len(list(folder.glob("runs/*"))) == 1


def test_another_sweep_does_not_take_over_runs_that_lack_their_record(folder):
    (folder / RECORD).unlink()
    with pytest.raises(ValueError, match=r"no sweep\.json"):
        sweep(LewisModel, {"n_states": 4}, rounds=5, workers=1, out=folder)


@pytest.mark.parametrize(
    "change",
    [
        lambda part: part.drop_columns("run"),
        lambda part: part.drop_columns("success"),
        lambda part: part.slice(1),
        lambda part: part.replace_schema_metadata({"signaling_games": "{"}),
        lambda part: part.replace_schema_metadata({"signaling_games": "[]"}),
        lambda part: part.replace_schema_metadata({"signaling_games": '{"settings": 1}'}),
    ],
)
def test_a_part_of_the_wrong_shape_is_named(folder, change):
    pq.write_table(change(pq.read_table(folder / PART)), folder / PART)
    for use in read_sweep, play:
        with pytest.raises(ValueError, match=r"000001\.parquet is damaged"):
            use(folder)
