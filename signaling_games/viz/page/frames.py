"""Send the browser only what has changed since its last frame."""

import json
from typing import Any

from signaling_games.viz.pictures.history import Row
from signaling_games.viz.pictures.parts import Part


class Outbox:
    """What the browser already has. A part that was sent must be replaced, not changed in place."""

    def __init__(self) -> None:
        self._sent: Part = {}
        self._rows: list[Row] = []
        self._row_count = 0
        self._next: Part = {}
        self._file = b""

    def update(self, **parts: Any) -> None:
        """Send those of these parts that are new."""
        new = {k: v for k, v in parts.items() if k not in self._sent or v != self._sent[k]}
        self._sent |= new
        self._next |= new

    def update_rows(self, rows: list[Row]) -> None:
        """Send the rows that were added to this list, or all of them if it is another list."""
        start = self._row_count if rows is self._rows else 0
        self._rows, self._row_count = rows, len(rows)
        if rows[start:]:
            self._next["new_rows"] = {"start": start, "rows": rows[start:]}

    def attach(self, name: str, file: bytes) -> None:
        self._next["download"], self._file = name, file

    def flush(self, **always: Any) -> tuple[str, bytes]:
        """The frame as JSON, and the bytes of its download if it has one."""
        frame, file = json.dumps(self._next | always, separators=(",", ":")), self._file
        self._next, self._file = {}, b""
        return frame, file
