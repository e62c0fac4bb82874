"""A sweep's folder: `sweep.json` says what the sweep is, and `runs/*.parquet` hold its rows."""

import json
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock
import pyarrow as pa
import pyarrow.parquet as pq

from signaling_games.experiments.versions import versions
from signaling_games.files import replacing

FORMAT = "signaling-games sweep"
VERSION = 1


class Folder:
    """Every file is replaced whole, so that a reader or a crash never meets half of one."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().absolute()
        self.record_path = self.path / "sweep.json"
        self.record: dict[str, Any] = {}
        self.versions = versions()
        self.first_new = 1  # the number of the first part that this call writes

    def files(self) -> list[Path]:
        return sorted(self.path.glob("runs/" + "[0-9]" * 6 + ".parquet"))

    def read_record(self) -> dict[str, Any]:
        try:
            record = json.loads(self.record_path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            raise ValueError(f"{self.path} holds no sweep: it has no sweep.json") from None
        except ValueError as error:
            raise ValueError(f"{self.record_path} is damaged: {error}") from None
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise ValueError(f"{self.record_path} is not the record of a sweep")
        if record.get("version") != VERSION:
            raise ValueError(
                f"{self.path} has format version {record.get('version')}, and this release reads"
                f" version {VERSION}; upgrade signaling-games"
            )
        if missing := {"settings", "cells", "runs", "versions"} - record.keys():
            raise ValueError(f"{self.record_path} is damaged: it has no {min(missing)}")
        return record

    def read_parts(self) -> list[pa.Table]:
        parts = []
        for file in self.files():
            try:
                with pq.ParquetFile(file, page_checksum_verification=True) as source:
                    parts.append(source.read(use_threads=False))
                about = json.loads((parts[-1].schema.metadata or {})[b"signaling_games"])
            except (pa.ArrowException, OSError, KeyError) as error:
                raise ValueError(
                    f"{file} is damaged ({str(error).splitlines()[0]}); delete it, and the sweep"
                    " will do its runs again"
                ) from None
            if differences(about["settings"], self.record["settings"]):
                raise ValueError(f"{file} comes from a different sweep; move it away")
        return parts

    @contextmanager
    def claimed(self, record: dict[str, Any]) -> Iterator[None]:
        """Hold the folder for this sweep. One that holds anything else is refused untouched."""
        self.merged(record)
        (self.path / "runs").mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.path / ".lock", blocking=False)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise ValueError(f"another sweep is writing to {self.path} now") from None
        try:
            self.record = self.merged(record)  # again: another may have come and gone meanwhile
            replace_file(self.record_path, json.dumps(self.record, indent=1).encode())
            for draft in self.path.glob("runs/.*.draft"):  # left by a kill
                draft.unlink()
            self.first_new = max((int(file.stem) for file in self.files()), default=0) + 1
            yield
        finally:
            lock.release()

    def merged(self, record: dict[str, Any]) -> dict[str, Any]:
        """The record to keep, given the one that is already there."""
        record = {"format": FORMAT, "version": VERSION, "versions": self.versions, **record}
        record = json.loads(json.dumps(record))
        if self.path.exists() and not self.path.is_dir():
            raise ValueError(f"out must be a folder, and {self.path} is a file")
        if not self.record_path.exists():
            if any(self.path.glob("runs/*")):
                raise ValueError(f"{self.path} has runs/ but no sweep.json; choose another folder")
            return record
        old = self.read_record()
        if not self.files():  # no run has finished, perhaps for a mistake that is now mended
            return record
        changes = different_cells(old["cells"], record["cells"])
        if changes := changes or differences(old["settings"], record["settings"]):
            raise ValueError(
                f"{self.path} holds a different sweep: {changes}; choose another folder"
            )
        return record | {"runs": max(old["runs"], record["runs"]), "versions": old["versions"]}

    def warn_of_upgrades(self) -> None:
        if changes := differences(self.record["versions"], self.versions):
            warnings.warn(f"Since this sweep began, {changes}.", stacklevel=3)

    def write_part(self, number: int, table: pa.Table) -> None:
        """Write this call's part with this number, or a longer one in its place."""
        about = {key: self.record[key] for key in ("format", "version", "settings")}
        about["versions"] = self.versions
        table = table.replace_schema_metadata({"signaling_games": json.dumps(about)})
        data = pa.BufferOutputStream()
        pq.write_table(table, data, write_page_checksum=True)
        replace_file(self.path / f"runs/{self.first_new + number:06}.parquet", data.getvalue())


def replace_file(path: Path, data: Any) -> None:
    try:
        with replacing(path) as file:
            file.write(data)
    except OSError as error:
        raise OSError(
            error.errno,
            f"{error.strerror} for {path}; the saved runs are safe, and the same call resumes",
        ) from None


def different_cells(old: dict[str, Any], new: dict[str, Any]) -> str:
    for these, those, verb in (new, old, "lacks"), (old, new, "also has"):
        for name, labels in these.items():
            if name not in those:
                if labels in those.values():
                    return f"the network or table behind {labels} has changed"
                return f"its grid {verb} {labels}"
    return ""


def differences(old: dict[str, Any], new: dict[str, Any]) -> str:
    return ", ".join(
        "your own code, or a value that it reads, has changed"
        if name == "code"
        else f"{name} was {old.get(name)!r} and is now {value!r}"
        for name, value in new.items()
        if old.get(name) != value
    )
