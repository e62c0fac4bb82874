"""A server and a browser, for the page's tests and its benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from signaling_games.viz.page.serving.launch import checked_port

ROOT = Path(__file__).parents[3]
PATIENCE = int(os.environ.get("PATIENCE", 180))  # seconds: enough for a loaded machine
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PUBLIC_NAME = "class.test"  # the browser takes it for another machine, and finds it on loopback
THREE_FRAMES = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
OUTSIDE = "OUTSIDE REQUEST"

# A command's `main`, in a Python that reports and refuses any attempt to reach another machine.
WATCHED = f"""
import importlib, sys

def watch(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect"):
        host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if host not in ("localhost", "127.0.0.1", "::1"):
            print({OUTSIDE!r}, host, flush=True)
            raise OSError("refused by the test")

sys.addaudithook(watch)
sys.exit(importlib.import_module(sys.argv.pop(1)).main())
"""
OUR_COMMAND = ("signaling_games.cli", "app", "--no-open")


def solara_run(app="app.py"):
    return "solara.__main__", "run", str(app), "--no-check-version", "--no-open"


class Server:
    """A server on loopback, for a user who has never run Solara. By default it is the README's."""

    def __init__(self, folder, command=None, port=None, root=ROOT, **variables):
        self.port, self.log = port or checked_port(0), folder / "server.log"
        self.url = f"http://localhost:{self.port}/"
        unset = ("SOLARA_", "SIGNALING_", "PYTEST_", "HOST", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PRO")
        environment = {k: v for k, v in os.environ.items() if not k.upper().startswith(unset)}
        own = {"SOLARA_HOME": str(folder), "XDG_STATE_HOME": str(folder)}
        own |= {"SIGNALING_GAMES_CLASSES": str(folder / "classes")}
        own |= {"SIGNALING_GAMES_ROOM_HOST": "127.0.0.1", "SIGNALING_GAMES_ROOM_PORT": "0"}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", WATCHED, *(command or solara_run()), f"--port={self.port}"],
                cwd=root,
                env=environment | own | variables,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE
        while self.runs and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("localhost", self.port)):
                return self
            time.sleep(0.2)
        self.__exit__()
        raise RuntimeError(f"the server did not start:\n{self.log.read_text()}")

    def __exit__(self, *_):
        started = psutil.Process(self.process.pid).children(recursive=True) if self.runs else []
        for process in [self.process, *started]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    @property
    def runs(self):
        return self.process.poll() is None


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    names = f"MAP {PUBLIC_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    only_here = f"--host-resolver-rules={names}"
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--no-proxy-server", only_here]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=options)
        yield browser.new_context(viewport={"width": 1366, "height": 768})
        browser.close()


def keep_screenshot(page, name):
    """For a look at what a test saw, set SCREENSHOTS to a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")


class Visitor:
    """One tab. `faults` collects script errors, failed requests and requests to other machines."""

    def __init__(self, context, server, query="", size=None, ready=".sg-stage"):
        self.page, self.faults = context.new_page(), []
        page, own = self.page, (server.url, "blob:", "data:")
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", self.note)
        page.on("console", lambda line: line.type == "error" and self.note(line.text))
        page.on("request", lambda asked: asked.url.startswith(own) or self.note(asked.url))
        if size:
            page.set_viewport_size(size)
        page.goto(server.url + query)
        page.wait_for_selector(ready)

    def note(self, fault):
        self.faults.append(str(fault))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def escape(self):
        """Close a dialog. It is hidden at once, but gives up the focus only when it is removed."""
        self.page.keyboard.press("Escape")
        self.page.locator(".sg-dialog").wait_for(state="detached")

    def type_in(self, label, text):
        box = self.page.get_by_role("textbox", name=label).first
        box.fill(text)
        box.press("Enter")

    def find(self, name):
        """Choose an agent by its name."""
        box = self.page.get_by_role("combobox", name="Find an agent")
        box.fill(name)
        box.press("Enter")
        self.page.wait_for_selector(".sg-agent")

    @property
    def round(self):
        return int(self.page.get_attribute(".sg", "data-played"))

    def wait_until(self, condition):
        """Wait for a condition on `round` in JavaScript, such as "round > 9"."""
        played = "Number(document.querySelector('.sg').dataset.played)"
        self.page.wait_for_function(f"(round => {condition})({played})")

    def pause(self):
        """Pause, and wait for the frame that was on its way."""
        self.press("Pause")
        self.page.wait_for_selector(".sg[data-idle]")

    def settle(self):
        """Wait until the server has answered, and the answer is painted."""
        self.page.wait_for_selector(".sg[data-idle]")
        self.page.evaluate(THREE_FRAMES)

    def layout_faults(self):
        self.settle()
        return self.page.evaluate("layoutFaults()")

    def play_to(self, round):
        self.press("Play")
        self.wait_until(f"round >= {round}")
        self.pause()
