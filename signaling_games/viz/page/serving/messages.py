"""Which of a browser's messages reach Solara.

Solara speaks Jupyter's widget protocol, in which a client can set a widget's attributes and call
Python. The page needs little of it: what Solara's script sends to start and to reconnect, and the
page's own request for a frame. Each of those is written anew from the fields that it needs.
"""

import json
import struct
from dataclasses import dataclass
from typing import Any

MAX_BYTES = 10_000_000  # of one message, with the file that it uploads
MAX_ID = 100  # letters
HEADER_FIELDS = ("msg_id", "msg_type", "session", "username", "version", "date")
CONTROLS = ("solara.control", "jupyter.widget.control")


@dataclass(frozen=True)
class Passed:
    """A message for Solara. `allocates` says that the tab's kernel keeps something for it."""

    data: str | bytes
    allocates: bool


def screen(data: str | bytes) -> Passed | None:
    """The message as Solara gets it, or None if the page can do without it.

    Raises a ValueError for what no browser would send.
    """
    if len(data) > MAX_BYTES:
        raise ValueError(f"a message can have at most {MAX_BYTES:,} bytes")
    text, file = (data, None) if isinstance(data, str) else unpack(data)
    try:
        message = json.loads(text)
        header = {name: short_text(message["header"].get(name, "")) for name in HEADER_FIELDS}
        content = needed_content(header["msg_type"], message["content"])
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ValueError("this is no widget message") from error
    if content is None:
        return None
    opens = header["msg_type"] == "comm_open"
    clean: dict[str, Any] = {
        "channel": "control" if message.get("channel") == "control" else "shell",
        "header": header,
        "parent_header": {},
        "metadata": {"version": "1.0.0"} if opens else {},  # of the widgets' control protocol
        "content": content,
        "buffers": [],
    }
    text = json.dumps(clean)
    runs = content.get("data", {}).get("method") == "run"
    return Passed(text if file is None else pack(text, file), allocates=opens or runs)


def needed_content(kind: str, content: dict[str, Any]) -> dict[str, Any] | None:
    if kind in ("kernel_info_request", "shutdown_request"):
        return {}
    if kind == "comm_info_request":
        return {"target_name": "jupyter.widget"}
    if kind == "comm_open" and content["target_name"] in CONTROLS:
        name = content["target_name"]
        return {"comm_id": short_text(content["comm_id"]), "target_name": name, "data": {}}
    if kind == "comm_msg" and (data := needed_data(content["data"])):
        return {"comm_id": short_text(content["comm_id"]), "data": data}
    return None


def needed_data(data: dict[str, Any]) -> dict[str, Any] | None:
    match data:
        case {"method": "custom", "content": {"request": str(request)}}:
            return {"method": "custom", "content": {"request": request}}
        case {"method": "run"}:  # without its themes, which Solara would set as attributes
            return {"method": "run", "args": {"path": "/", "dark": False}}
        case {"method": "app-status" | "request_state" | "request_states" as method}:
            return {"method": method}
    return None


def short_text(value: Any) -> str:
    if not isinstance(value, str) or len(value) > MAX_ID:
        raise ValueError("a message's names must be short text")
    return value


# A binary message is the number of its parts, where each starts, and then the parts.
LAYOUT = struct.Struct("!III")


def unpack(data: bytes) -> tuple[str, bytes]:
    """The text and the file of a binary message."""
    parts, text_start, file_start = LAYOUT.unpack_from(data.ljust(LAYOUT.size))
    if parts != 2:
        raise ValueError("a message can carry one file")
    return data[text_start:file_start].decode(), data[file_start:]


def pack(text: str, file: bytes) -> bytes:
    encoded = text.encode()
    return LAYOUT.pack(2, LAYOUT.size, LAYOUT.size + len(encoded)) + encoded + file
