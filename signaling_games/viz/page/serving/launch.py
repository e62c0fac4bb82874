"""Start a server for the page."""

import os
import socket
import threading
import time
import webbrowser
from contextlib import suppress

from signaling_games.viz.page.serving.access import PROXY_VARIABLE, Access

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765
APP = "signaling_games.viz.page"


def serve(
    port: int | None = None,
    open_browser: bool = True,
    host: str = LOOPBACK,
    proxy: str | None = None,
) -> None:
    """Serve the page until Ctrl-C. The port is by default 8765, or else a free one.

    With a `host` beyond loopback, or a `proxy`'s public address, the link has a key in it.
    """
    try:
        port = checked_port(USUAL_PORT if port is None else port, host)
    except ValueError:
        if port is not None:
            raise
        port = checked_port(0, host)
    if proxy is not None:
        os.environ[PROXY_VARIABLE] = proxy
    access = Access.for_server(host, os.environ)
    if open_browser:
        link = access.links(host, port)[0]
        threading.Thread(target=open_when_ready, args=(host, port, link), daemon=True).start()
    from solara.__main__ import run

    options = ["--production", "--no-check-version", "--no-open"]
    with run.make_context("solara", [APP, f"--host={host}", f"--port={port}", *options]) as context:
        run.invoke(context)


def checked_port(port: int, host: str = LOOPBACK) -> int:
    """The port if it is free, and for 0 any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return probe.getsockname()[1]
    except (OSError, OverflowError) as error:
        raise ValueError(f"port {port} of {host} can't be used: {error}") from None


def open_when_ready(host: str, port: int, link: str) -> None:
    own_address = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    while True:
        with suppress(OSError), socket.create_connection((own_address, port)):
            webbrowser.open(link)
            return
        time.sleep(0.1)
