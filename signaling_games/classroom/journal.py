"""A class on disk: a line of JSON for each event, which is only ever added to."""

import json
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout

FOLDER_VARIABLE = "SIGNALING_GAMES_CLASSES"
FORMAT, VERSION = "signaling-games class", 1
SUFFIX = ".jsonl"
MAX_BYTES = 20_000_000  # the largest class takes a tenth of that

Event = dict[str, Any]


def classes_folder() -> Path:
    usual = platformdirs.user_data_path("signaling-games", appauthor=False) / "classes"
    return Path(os.environ.get(FOLDER_VARIABLE) or usual).expanduser()


def stored_classes(folder: Path) -> list[Path]:
    """The journals in a folder, the one that was last written to first."""
    return sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime, reverse=True)


def read_events(path: Path) -> tuple[list[Event], int]:
    """A journal's events, and their size in bytes. A last line that a crash cut is left out."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path.name} is larger than any class")
    *lines, _ = data.split(b"\n")
    if lines and b"\0" in lines[-1]:  # after a power cut, a file can end in unwritten blocks
        lines.pop()
    events = []
    for number, line in enumerate(lines, 1):
        try:
            events.append(dict(json.loads(line)))
        except (ValueError, TypeError, RecursionError):
            raise ValueError(f"line {number} of {path.name} is damaged") from None
    if not events or events[0].get("format") != FORMAT:
        raise ValueError(f"{path.name} is not the journal of a class")
    if events[0].get("version") != VERSION:
        raise ValueError(f"{path.name} needs another version of signaling-games")
    return events, sum(len(line) + 1 for line in lines)


class Journal:
    """A class's file, which one program at a time can have open."""

    def __init__(self, path: Path) -> None:
        self.path, self._size = path, 0
        self._lock = FileLock(path.with_suffix(".lock"), mode=0o600, thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise ValueError("that class is open in another running copy of the page") from None

    @classmethod
    def create(cls, folder: Path, first: Event) -> "Journal":
        """A new journal that only this user can read. Its first line also names the format."""
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = folder / f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(2)}{SUFFIX}"
        path.touch(mode=0o600, exist_ok=False)
        journal = cls(path)
        try:
            journal.append({"format": FORMAT, "version": VERSION} | first)
        except OSError:
            journal.discard()
            raise
        with suppress(OSError):  # Windows can't open a folder, and has no need to
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)
        return journal

    def read(self) -> list[Event]:
        events, self._size = read_events(self.path)
        return events

    def append(self, event: Event) -> None:
        """Return once the event is on the disk. It overwrites what a failed write has left."""
        if not self._lock.is_locked:
            raise ValueError("this class has been closed")
        line = json.dumps(event, separators=(",", ":")).encode() + b"\n"
        with self.path.open("r+b") as file:
            file.seek(self._size)
            file.truncate()
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
        self._size += len(line)

    def close(self) -> None:
        """Let go of the class, and leave no lock file behind."""
        if self._lock.is_locked:
            with suppress(OSError):  # Windows keeps an open file, and deletes it at the release
                Path(self._lock.lock_file).unlink()
            self._lock.release()

    def discard(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)
