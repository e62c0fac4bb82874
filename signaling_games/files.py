"""Write files so that a crash, a full disk or Ctrl-C leaves the earlier ones whole."""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

UNFINISHED = "unfinished-"  # begins the name of a folder of new files that did not replace the old
WAITS = (0.01, 0.05, 0.2, 0.5)  # seconds, between the tries to move a file that is in use


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a hidden draft, which takes the place of `path` once it is all on the disk."""
    path = Path(path).expanduser()
    if not path.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {path.parent} to write {path.name} in")
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_together(folder: Path, earlier: Iterable[str]) -> Iterator[Path]:
    """Make a new folder to write in, with `replacing`. At the end its files take the place of the
    `earlier` ones in `folder`.

    After an error the earlier files are as they were, and a note on it says where the new are.
    """
    draft = folder / f"{UNFINISHED}{secrets.token_hex(3)}"
    draft.mkdir()
    try:
        yield draft
        swap(folder, earlier, draft)
    except BaseException as error:
        if any(draft.iterdir()):
            error.add_note(f"Nothing in {folder} was replaced. What was written is in {draft}.")
        else:
            draft.rmdir()
        raise
    shutil.rmtree(draft)


def swap(folder: Path, earlier: Iterable[str], draft: Path) -> None:
    """Move the earlier files into the draft, and the draft's into the folder: all, or none."""
    aside = draft / "earlier"
    moves = [(folder / name, aside / name) for name in earlier]
    moves += [(path, folder / path.name) for path in sorted(draft.iterdir())]
    aside.mkdir()
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            move(source, target)
    except BaseException:
        for source, target in reversed(begun):
            if os.path.lexists(target) and not os.path.lexists(source):
                move(target, source)
        aside.rmdir()
        raise


def move(source: Path, target: Path) -> None:
    """Rename a file. Windows refuses while a program has either open, which is often brief."""
    for seconds in WAITS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(seconds)
    source.replace(target)
