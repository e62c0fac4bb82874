"""The guards in a real server on loopback, started in both ways."""

import http.client
import json
import os
import re
import sys
import types
import uuid

import pytest
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from signaling_games.viz.page.serving.messages import MAX_BYTES
from signaling_games.viz.page.serving.solara_server import SOCKET_ROUTE, guard_server
from tests.viz.browser import harness

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["solara run", "signaling-games app"])
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    for name in "public", "assets", "course":
        (folder / name).mkdir()
        (folder / name / "marker.txt").touch()
    app = folder / "course" / "app.py"
    app.write_text((harness.ROOT / "app.py").read_text())
    marker = "from pathlib import Path; Path(__file__).with_suffix('.ran').touch()"
    app.with_name("marker.py").write_text(marker)
    python_path = os.pathsep.join([str(app.parent), str(harness.ROOT)])
    command = harness.solara_run(app) if request.param == "solara run" else harness.OUR_COMMAND
    with harness.Server(folder, command, PYTHONPATH=python_path) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def get(server, path, **headers):
    connection = http.client.HTTPConnection("localhost", server.port)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def open_socket(server, origin=None):
    address = f"ws://localhost:{server.port}/jupyter/api/kernels/{uuid.uuid4()}/channels"
    origin = origin or server.url.rstrip("/")
    return connect(f"{address}?session_id=one", origin=origin, proxy=None, max_size=None)


def send(socket, kind, **content):
    header = {"msg_type": kind, "msg_id": str(uuid.uuid4()), "session": "one"}
    message = {"channel": "shell", "header": header, "metadata": {}, "content": content}
    socket.send(json.dumps(message | {"buffers": []}))


def read_until(socket, words):
    texts = [""]
    while words not in texts[-1]:
        texts.append(str(socket.recv(harness.PATIENCE)))
    return texts[1:]


def test_a_client_of_the_socket_can_use_the_page_and_run_no_python(server):
    with open_socket(server) as socket:
        send(socket, "comm_open", comm_id="control", target_name="solara.control", data={})
        run = {"method": "run", "args": {"path": "/", "themes": {"light": {"primary": "#123456"}}}}
        send(socket, "comm_msg", comm_id="control", data=run)
        started = read_until(socket, '"finished"')
        assert "#123456" not in "".join(started)
        opened = [m for m in map(json.loads, started) if m["header"]["msg_type"] == "comm_open"]
        widgets = [message["content"]["comm_id"] for message in opened]
        assert len(widgets) > 2

        # Unguarded, Solara's own widgets would import this module, which makes an empty file.
        touch = {"create_widget": ["marker", "Marker"], "props": {}}
        for widget in widgets:
            data = {"method": "custom", "content": touch | {"id": "marker"}}
            send(socket, "comm_msg", comm_id=widget, data=data)
        (page,) = [
            m["content"]["comm_id"] for m in opened if "_esm" in m["content"]["data"]["state"]
        ]
        request = json.dumps({"ticket": 7, "commands": [{"do": "open", "query": "?view=pair"}]})
        data = {"method": "custom", "content": {"request": request}}
        send(socket, "comm_msg", comm_id=page, data=data)
        read_until(socket, "ticket")
    assert not (server.log.parent / "course" / "marker.ran").exists()


def test_another_site_and_an_outsize_message_are_refused(server):
    with pytest.raises(InvalidStatus, match="403"), open_socket(server, "http://else.test"):
        pass
    with open_socket(server) as socket, pytest.raises(ConnectionClosed, match="at most 10,000,000"):
        socket.send("x" * (MAX_BYTES + 1))
        socket.recv(harness.PATIENCE)


def test_http_gives_the_page_and_nothing_else(server):
    assert get(server, "/", **{"X-Script-Name": "//else.test"})[0] == 403
    assert get(server, "/", Host="rebound.test")[0] == 403
    status, page = get(server, "/")
    assert status == 200
    script = re.search(r'src="(/_solara/cdn/[^"?]+)', page)[1]
    assert get(server, script)[0] == 200
    for path in "/resourcez", "/static/public/marker.txt", "/static/assets/marker.txt", "/app.py":
        assert get(server, path)[0] == 404


@pytest.mark.parametrize("paths", [None, [], ["/socket"], [SOCKET_ROUTE, "/socket"]])
def test_a_server_that_is_laid_out_otherwise_is_stopped(monkeypatch, paths):
    app = None if paths is None else Starlette(routes=[WebSocketRoute(p, print) for p in paths])
    monkeypatch.setitem(sys.modules, "solara.server.starlette", types.SimpleNamespace(app=app))
    with pytest.raises(RuntimeError, match="can't guard this server"):
        guard_server.__wrapped__()
