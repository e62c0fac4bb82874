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
from signaling_games.fingerprint import digest

FORMAT = "signaling-games sweep"
VERSION = 1
RECORD_FIELDS = {"settings": dict, "cells": dict, "runs": int, "versions": dict}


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
        except (ValueError, RecursionError, IsADirectoryError) as error:
            raise self.damaged(str(error)) from None
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise ValueError(f"{self.record_path} is not the record of a sweep")
        if record.get("version") != VERSION:
            raise ValueError(
                f"{self.record_path} has format version {record.get('version')}, and this release"
                f" reads version {VERSION}; upgrade signaling-games"
            )
        for name, kind in RECORD_FIELDS.items():
            if not (isinstance(record.get(name), kind) and record[name]):
                raise self.damaged(f"it has no {name}")
        if record["runs"] < 1 or not all(map(are_labels, record["cells"].values())):
            raise self.damaged("its runs or cells make no sense")
        if record.get("checksum", checksum(record)) != checksum(record):
            raise self.damaged("its runs or cells have changed")
        return record

    def damaged(self, reason: str) -> ValueError:
        return ValueError(
            f"{self.record_path} is damaged ({reason}); delete it, and the same sweep will write"
            " it again and keep its runs"
        )

    def read_part(self, file: Path) -> pa.Table:
        try:
            # From memory, since Windows lets nobody replace a file while it is open.
            data = pa.BufferReader(file.read_bytes())
            part = pq.ParquetFile(data, page_checksum_verification=True).read(use_threads=False)
            part.validate(full=True)
            about = json.loads((part.schema.metadata or {})[b"signaling_games"])
            check_contents(part, about)
        except PermissionError:  # which says nothing about the file's content
            raise
        except (pa.ArrowException, OSError, ValueError, LookupError, TypeError) as error:
            reason = str(error).partition("\n")[0]
            raise ValueError(
                f"{file} is damaged ({reason}); delete it, and the sweep will do its runs again"
            ) from None
        names = {name for labels in self.record["cells"].values() for name in labels}
        if not (
            about["settings"] == self.record["settings"]
            and self.record["cells"].keys() >= {*part["cell"].unique().to_pylist()}
            and names <= {*part.column_names}
        ):
            raise ValueError(
                f"{file} comes from a different sweep, or else {self.record_path} is damaged;"
                " move it away"
            )
        return part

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
            self.record["checksum"] = checksum(self.record)
            text = json.dumps(self.record, indent=1).encode()
            if not (self.record_path.exists() and self.record_path.read_bytes() == text):
                replace_file(self.record_path, text)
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
            return self.adopted(record)
        old = self.read_record()
        if not self.files():  # no run has finished, perhaps for a mistake that is now mended
            return record
        changes = different_cells(old["cells"], record["cells"])
        if changes := changes or differences(old["settings"], record["settings"]):
            raise ValueError(
                f"{self.path} holds a different sweep: {changes}; choose another folder"
            )
        return record | {"runs": max(old["runs"], record["runs"]), "versions": old["versions"]}

    def adopted(self, record: dict[str, Any]) -> dict[str, Any]:
        """The record for a folder without one, which must hold no runs but this sweep's."""
        self.record = record
        refusal = f"{self.path} has runs/ but no sweep.json; choose another folder"
        if {*self.path.glob("runs/[!.]*")} != {*self.files()}:
            raise ValueError(refusal)
        try:
            runs = [self.read_part(file)["run"].to_numpy().max() + 1 for file in self.files()]
        except ValueError as error:
            raise ValueError(refusal) from error
        return record | {"runs": int(max([record["runs"], *runs]))}

    def doubt(self, unknown: list[str]) -> None:
        """Refuse to resume, or say so beforehand, since the code reads what can't be compared."""
        reason = f"your code uses {'; '.join(dict.fromkeys(unknown))}, so its inputs may change"
        remedy = "if they stay the same, say so with same_inputs=True (--same-inputs)"
        if self.files():
            raise ValueError(f"can't resume {self.path}: {reason} unseen; {remedy}")
        warnings.warn(f"To resume will need your word: {reason} unseen; {remedy}.", stacklevel=3)

    def warn_of_upgrades(self) -> None:
        if changes := differences(self.record["versions"], self.versions):
            warnings.warn(f"Since this sweep began, {changes}.", stacklevel=3)

    def write_part(self, number: int, table: pa.Table) -> None:
        """Write this call's part with this number, or a longer one in its place."""
        about = {key: self.record[key] for key in ("format", "version", "settings")}
        about |= {"versions": self.versions, "rows": len(table), "columns": table.column_names}
        table = table.replace_schema_metadata({"signaling_games": json.dumps(about)})
        data = pa.BufferOutputStream()
        pq.write_table(table, data, write_page_checksum=True)
        replace_file(self.path / f"runs/{self.first_new + number:06}.parquet", data.getvalue())


def checksum(record: dict[str, Any]) -> str:
    return digest([record["runs"], record["cells"]])


def are_labels(labels: Any) -> bool:
    plain = int | float | str | None
    return isinstance(labels, dict) and all(isinstance(value, plain) for value in labels.values())


def check_contents(part: pa.Table, about: dict[str, Any]) -> None:
    """Parquet has checksums for a part's values, but none for its columns' names or its length."""
    if not isinstance(about["settings"], dict):
        raise ValueError("it has no settings")
    if about.get("columns", part.column_names) != part.column_names:
        raise ValueError("its columns have changed")
    if about.get("rows", len(part)) != len(part):
        raise ValueError("its length has changed")
    for name, kind in {"cell": str, "run": int, "seed": int, "round": int}.items():
        if part[name].null_count or not isinstance(part[name][0].as_py(), kind):
            raise ValueError(f"its column {name} makes no sense")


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
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    return ", ".join(difference(name, old.get(name), new.get(name)) for name in changed)


def difference(name: str, old: Any, new: Any) -> str:
    if name == "code":
        return "your own code, or a value that it reads, has changed"
    if name == "until_counts":
        usual = "since the latest check or curve point, as success_since_check does without curves"
        return f"until counted any success {old or usual}, and now {new or usual}"
    return f"{name} was {old!r} and is now {new!r}"
