"""Who gets through the gate. A remote visitor is an ASGI scope: nothing listens beyond loopback."""

import asyncio
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.responses import JSONResponse

from signaling_games.viz.page.serving.access import (
    KEY_VARIABLE,
    PROXY_VARIABLE,
    Access,
    Proxy,
    key_file,
)
from signaling_games.viz.page.serving.gate import Gate, only_through_gate
from signaling_games.viz.page.serving.launch import checked_port, serve

KEY = "k" * 16
PROXY = Proxy.parse("https://uni.test/user/ann/")
SOCKET = "/jupyter/api/kernels/one/channels"
PHONE = {"client": "192.0.2.7", "host": "192.0.2.1:8765"}


@pytest.fixture(autouse=True)
def own_key_file(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")


def ask(access, path="/", method="GET", client="127.0.0.1", folders=None, wrap=Gate, **headers):
    """The scope that reached Solara, or else the message that began the refusal."""
    headers = {"host": "localhost:8765"} | headers
    path, _, query = path.partition("?")
    scope = {
        "type": "websocket" if method == "SOCKET" else "http",
        "method": method,
        "path": path,
        "query_string": query.encode(),
        "client": (client, 50_000),
        "headers": [(k.replace("_", "-").encode(), v.encode()) for k, v in headers.items()],
    }
    answers = []

    async def solara(scope, receive, send):
        answers.append(scope | {"status": 200})
        await JSONResponse({})(scope | {"type": "http"}, receive, send)

    async def send(message):
        answers.append({"status": 403} | message)

    asyncio.run(wrap(solara, access, folders or {})(scope, None, send))
    return answers[0]


@pytest.mark.parametrize("host", ["localhost:8765", "127.0.0.1:8765", "[::1]:8765"])
def test_this_computer_needs_no_key(host):
    access = Access.for_server("localhost", {})
    assert access.links("localhost", 8765) == ["http://localhost:8765/"]
    assert ask(access, host=host)["status"] == 200
    assert ask(access, SOCKET, "SOCKET", host=host, origin=f"http://{host}")["status"] == 200
    assert not key_file().exists()


@pytest.mark.parametrize("access", [Access(), Access(KEY), Access(KEY, PROXY)])
@pytest.mark.parametrize(
    "visitor",
    [
        PHONE,
        {"client": "192.0.2.7"},
        {"host": "rebound.test:8765"},
        {"host": "[oops"},
        {"x_forwarded_for": "127.0.0.1"},
        {"forwarded": "for=192.0.2.7"},
        {"x_script_name": "//else.test"},
    ],
)
def test_nobody_else_gets_in_without_the_key(access, visitor):
    origin = f"http://{visitor.get('host', 'localhost:8765')}"
    for path in "/", "/readyz", f"/{KEY[:-1]}/", f"/{KEY}x/", "/é/", f"/a/{KEY}/", f"/?{KEY}":
        assert ask(access, path, **visitor)["status"] == 403
    assert ask(access, SOCKET, "SOCKET", origin=origin, **visitor)["status"] == 403


@pytest.mark.parametrize("origin", [{}, {"origin": "null"}, {"origin": "http://localhost:8000"}])
@pytest.mark.parametrize("access", [Access(), Access(KEY), Access(KEY, PROXY)])
def test_no_other_site_opens_a_socket_or_closes_a_tab(access, origin):
    assert ask(access, access.root + SOCKET, "SOCKET", **origin)["status"] == 403
    assert ask(access, f"{access.root}/_solara/api/close/one", "POST", **origin)["status"] == 404


def test_the_link_admits_a_phone_and_outlasts_a_restart():
    access = Access.for_server("0.0.0.0", {})
    assert access == Access.for_server("192.0.2.1", {})
    assert access.links("192.0.2.1", 8765) == [f"http://192.0.2.1:8765/{access.key}/"]
    assert ask(access, f"/{access.key}/?seed=3", **PHONE)["path"] == "/"
    origin = "http://192.0.2.1:8765"
    assert ask(access, access.root + SOCKET, "SOCKET", origin=origin, **PHONE)["path"] == SOCKET
    assert os.name == "nt" or key_file().stat().st_mode & 0o077 == 0
    key_file().unlink()
    assert Access.for_server("0.0.0.0", {}).key != access.key


def test_the_owner_is_sent_on_to_the_link_unless_a_proxy_could_pose_as_them():
    assert (b"location", f"/{KEY}/?seed=3".encode()) in ask(Access(KEY), "/?seed=3")["headers"]
    assert ask(Access(KEY, PROXY))["status"] == 403


@pytest.mark.parametrize("prefix", ["", "/user/ann"])
@pytest.mark.parametrize("host", ["uni.test", "127.0.0.1:8765"])
def test_a_named_proxy_may_keep_or_change_the_path_and_the_host(prefix, host):
    named = {PROXY_VARIABLE: "https://Uni.test:443/user/ann", KEY_VARIABLE: KEY}
    access = Access.for_server("localhost", named)
    assert access.links("localhost", 8765) == [f"https://uni.test/user/ann/{KEY}/"]
    headers = {"host": host, "origin": "https://uni.test", "x_forwarded_proto": "https"}
    reached = ask(access, f"{prefix}/{KEY}{SOCKET}", "SOCKET", **headers)
    assert reached["path"] == SOCKET
    assert [name for name, _ in reached["headers"]] == [b"host", b"origin"]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        (KEY_VARIABLE, ""),
        (KEY_VARIABLE, "short"),
        (KEY_VARIABLE, f"{KEY}/a"),
        (PROXY_VARIABLE, "uni.test"),
        (PROXY_VARIABLE, "https://uni.test/?a=1"),
        (PROXY_VARIABLE, 'https://uni.test/"><b>'),
    ],
)
def test_a_weak_key_or_a_bad_proxy_is_refused(variable, value):
    with pytest.raises(ValueError, match=r"must (have 16|be an address)"):
        Access.for_server("localhost", {variable: value})


def test_only_the_pages_own_files_are_served(tmp_path):
    (tmp_path / "scripts" / "vue@2").mkdir(parents=True)
    (tmp_path / "scripts" / "vue@2" / "vue.js").touch()
    (tmp_path / "marker").touch()
    folders = {"/static/": [tmp_path / "scripts"]}
    assert ask(Access(), "/static/vue@2/vue.js", folders=folders)["status"] == 200
    assert ask(Access(), "/static/vue@2/vue.js", "PUT", folders=folders)["status"] == 404
    for name in "vue@2", "../marker", "vue@2/../../marker", tmp_path / "marker", "a" * 5000, "\0":
        assert ask(Access(), f"/static/{name}", folders=folders)["status"] == 404


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text(), st.sampled_from(["GET", "POST", "SOCKET"]))
def test_no_path_lets_a_stranger_in(path, method):
    assert ask(Access(KEY, PROXY), f"/{path}", method, **PHONE)["status"] == 403


def test_a_route_that_is_mounted_elsewhere_is_closed():
    for method in "GET", "SOCKET":
        answer = ask(Access(), SOCKET, method, wrap=lambda app, *_: only_through_gate(app))
        assert answer["status"] == 403


def test_a_bad_port_is_refused():
    assert checked_port(0) > 0
    with pytest.raises(ValueError, match="port 70000"):
        serve(70_000)


@pytest.mark.slow
def test_the_command_can_check_its_options_before_it_imports_solara():
    check = "import sys, signaling_games.cli.app; assert 'solara' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
