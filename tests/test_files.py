"""Old files go only when the new are whole."""

from pathlib import Path

import pytest

from signaling_games import files
from signaling_games.files import replacing, replacing_together

OLD, NEW = {"a": "old a", "b": "old b", "mine": "mine"}, {"b": "new b", "c": "new c"}


def write(folder, texts):
    for name, text in texts.items():
        with replacing(folder / name) as file:
            file.write(text.encode())


def read(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


def test_the_new_files_take_the_place_of_all_the_earlier_ones(tmp_path):
    write(tmp_path, OLD)
    with replacing_together(tmp_path, ["a", "b"]) as draft:
        write(draft, NEW)
        assert read(tmp_path) == OLD
    assert read(tmp_path) == NEW | {"mine": "mine"}
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("moved_first", [False, True])
@pytest.mark.parametrize("failing", range(4))
def test_a_stop_at_any_move_loses_neither_the_old_nor_the_new(
    tmp_path, monkeypatch, failing, moved_first
):
    numbers, move = iter(range(100)), files.move

    def interrupted(source, target):
        stops = next(numbers) == failing
        if moved_first or not stops:
            move(source, target)
        if stops:
            raise KeyboardInterrupt

    write(tmp_path, OLD)
    with pytest.raises(KeyboardInterrupt) as caught, replacing_together(tmp_path, "ab") as draft:
        write(draft, NEW)
        monkeypatch.setattr(files, "move", interrupted)
    assert (read(tmp_path), read(draft)) == (OLD, NEW)
    assert str(draft) in caught.value.__notes__[0]


def test_a_failure_before_any_file_leaves_nothing(tmp_path):
    with pytest.raises(ZeroDivisionError), replacing_together(tmp_path, []):
        raise ZeroDivisionError
    assert not list(tmp_path.iterdir())


def test_a_file_that_is_briefly_in_use_is_replaced(tmp_path, monkeypatch):
    write(tmp_path, OLD)
    refusals, replace = [PermissionError] * 2, Path.replace

    def as_on_windows(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write(tmp_path, NEW)
    assert read(tmp_path) == OLD | NEW
