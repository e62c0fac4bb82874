"""Serve the page on this machine, and keep Solara from calling any other."""

import socket
import sys
import warnings
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
LOCAL_NAMES = (LOOPBACK, "::1", "localhost", "0.0.0.0")
USUAL_PORT = 8765


def serve(port: int | None = None, open_browser: bool = True) -> None:
    """Serve the page on loopback until Ctrl-C. The port is by default 8765, or else a free one."""
    try:
        port = checked_port(USUAL_PORT if port is None else port)
    except ValueError:
        if port is not None:
            raise
        port = checked_port(0)
    from solara.__main__ import run

    options = ["--production", "--no-check-version", "--open" if open_browser else "--no-open"]
    arguments = [__package__, f"--host={LOOPBACK}", f"--port={port}", *options]
    with run.make_context("solara", arguments) as context:
        run.invoke(context)


def checked_port(port: int) -> int:
    """The port if it is free, and for 0 any free one."""
    try:
        with socket.create_server((LOOPBACK, port)) as probe:
            return probe.getsockname()[1]
    except (OSError, OverflowError) as error:
        raise ValueError(f"port {port} can't be used: {error}") from None


def keep_local() -> None:
    """Set up the Solara server that is importing the page, before it starts its telemetry.

    Its version check comes earlier still: only `--no-check-version` prevents that.
    """
    import solara.settings
    from solara.server import reload, settings

    settings.telemetry.mixpanel_enable = False
    settings.main.mode = "production"  # development mode embeds a frame from Solara's website
    reload.reloader.on_change = None  # and a saved file would end every tab's run
    if solara.settings.assets.proxy:
        solara.settings.assets.cdn = "offline:"  # solara-assets has all that the page needs
    settings.theme.show_banner = False
    settings.theme.title = "Signaling games"
    settings.kernel.cull_timeout = "1h"  # then the runs of a tab that vanished are freed
    warnings.filterwarnings("ignore", "Cookies with samesite=none")  # it is about embedding
    if server := sys.modules.get("solara.server.starlette"):
        for route in server.routes:
            if isinstance(route, server.WebSocketRoute):
                route.app = same_origin_only(route.app)


def same_origin_only(app: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a websocket's handler, so that another site open in the browser can't connect to it."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if is_foreign(scope):
            await send({"type": "websocket.close"})
        else:
            await app(scope, receive, send)

    return guarded


def is_foreign(scope: dict[str, Any]) -> bool:
    """Whether a browser connects from another site, or from a name that was pointed at loopback."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    if b"origin" not in headers:
        return False
    origin = urlsplit(headers[b"origin"])
    rebound = (scope.get("server") or [None])[
        0
    ] in LOCAL_NAMES and origin.hostname not in LOCAL_NAMES
    return rebound or origin.netloc != headers.get(b"host")
