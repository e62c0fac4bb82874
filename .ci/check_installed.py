"""Check a wheel's contents, and that the installed command works from a read-only folder.

python .ci/check_installed.py WHEEL    (with the Python that the package is installed in)
"""

import contextlib
import importlib.util
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
# Root ignores a folder's permissions, unless it gives up that right.
AS_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
COMMAND = [*AS_USER, Path(sys.executable).with_name("signaling-games")]


def check_contents(wheel):
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    tracked = subprocess.check_output(["git", "ls-files", "signaling_games"], cwd=ROOT, text=True)
    assert packed == set(tracked.split()), packed ^ set(tracked.split())
    assert "signaling_games/py.typed" in packed
    assert any(name.endswith(".js") for name in packed)


def check_run(**where):
    printed = subprocess.check_output([*COMMAND, "run", "--rounds", "200"], text=True, **where)
    assert "largest_region" in printed, printed


def check_app(**where):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen([*COMMAND, "app", "--port", str(port), "--no-open"], **where)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(120):
            assert server.poll() is None, "the server stopped"
            with contextlib.suppress(OSError), direct.open(f"http://127.0.0.1:{port}") as page:
                assert b"solara" in page.read()
                return
            time.sleep(1)
        raise AssertionError("the page was never served")
    finally:
        server.terminate()
        server.wait()


check_contents(sys.argv[1])
package = Path(importlib.util.find_spec("signaling_games").origin).parent
assert ROOT not in package.parents, "this is the checkout, not an installed copy"
subprocess.run(["chmod", "-R", "a-w", package], check=True)
try:
    with tempfile.TemporaryDirectory() as folder:
        where = {"cwd": folder, "env": os.environ | {"HOME": folder, "XDG_CACHE_HOME": folder}}
        check_run(**where)
        check_app(**where)
        assert not list(package.rglob("*.nbi")), "the folder was not read-only"
finally:
    subprocess.run(["chmod", "-R", "u+w", package], check=True)
print("The installed package works.")
