"""What a tab can send, and how many tabs there can be."""

import asyncio
import json
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games.viz.page.serving import sockets
from signaling_games.viz.page.serving.gate import PASSED
from signaling_games.viz.page.serving.messages import MAX_BYTES, pack, screen, unpack
from signaling_games.viz.page.serving.sockets import Kernel, SocketGuard

REQUEST = {"method": "custom", "content": {"request": "{}"}}
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["custom", "run", "update", "marker"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["method", "content", "args", "marker"]), inner)
    ),
)


def message(data=None, kind="comm_msg", **content):
    content = {"comm_id": "one", "data": data} | content
    return json.dumps({"header": {"msg_type": kind}, "content": content})


def test_a_request_passes_with_its_file_and_without_anything_else():
    smuggled = {"method": "custom", "content": {"request": "é", "create_widget": ["a", "b"]}}
    text, file = unpack(screen(pack(message(smuggled), b"a,b")).data)
    assert json.loads(text)["content"]["data"]["content"] == {"request": "é"}
    assert file == b"a,b"


@pytest.mark.parametrize(
    "unneeded",
    [
        message({"method": "custom", "content": {"create_widget": ["a", "b"], "props": {}}}),
        message({"method": "custom", "content": {"update_ref": {"functionRef": "close"}}}),
        message({"method": "custom", "content": {"event": "close"}}),
        message({"method": "update", "state": {"_esm": "marker"}}),
        message({"method": "reload"}),
        message(kind="comm_open", target_name="jupyter.widget"),
        message(kind="comm_close"),
        message(kind="execute_request", code="marker"),
    ],
)
def test_the_rest_of_the_widget_protocol_is_dropped(unneeded):
    assert screen(unneeded) is None
    assert screen(pack(unneeded, b"file")) is None


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["run", "app-status", "request_state", "custom", "update"]), JSON, JSON)
def test_no_field_of_the_clients_own_reaches_solara(method, args, content):
    passed = screen(message({"method": method, "args": args, "content": content}, marker=args))
    assert passed is None or "marker" not in passed.data


@pytest.mark.parametrize(
    "bad",
    [
        "",
        "[]",
        '{"header": 1}',
        "[" * 100_000,
        message(REQUEST, comm_id="x" * 101),
        message({"method": "custom", "content": {"request": "x" * MAX_BYTES}}),
        b"\0",
        struct.pack("!III", 2**31 - 1, 0, 0),
        struct.pack("!III", 2, 12, 14) + b"\xff\xff",
    ],
    ids=range(9),
)
def test_what_no_browser_sends_is_refused(bad):
    with pytest.raises(ValueError):
        screen(bad)


def test_a_flood_is_slowed_to_the_limit_and_the_pages_own_pace_is_not():
    playing, flooding, uploading = Kernel(True), Kernel(True), Kernel(True)
    assert not any(playing.delay(300, 100 + frame / 60) for frame in range(6000))
    assert [flooding.delay(300, 100) for _ in range(1300)][-1] == pytest.approx(10)
    waits = [uploading.delay(MAX_BYTES, 100) for _ in range(6)]
    assert waits[0] == 0
    assert waits[-1] == pytest.approx(9, abs=0.1)


class Tabs:
    """Sockets that are held open on a guard, before a Solara that only listens."""

    def __init__(self):
        self.freed, self.heard, self.open = [], [], {}
        self.tasks = []  # or a socket that nobody refers to would be collected
        self.guard = SocketGuard(self.solara, self.freed.append)

    async def solara(self, scope, receive, send):
        await send({"type": "websocket.accept"})
        while (event := await receive())["type"] == "websocket.receive":
            self.heard.append(event)

    async def connect(self, name, owner=False):
        inbox, outbox = asyncio.Queue(), asyncio.Queue()
        scope = {"path_params": {"kernel_id": name}, PASSED: owner}
        self.open[name] = inbox, asyncio.create_task(self.guard(scope, inbox.get, outbox.put))
        self.tasks.append(self.open[name])
        return (await outbox.get())["type"] == "websocket.accept"

    async def end(self, name, *texts):
        inbox, task = self.open[name]
        for text in texts:
            inbox.put_nowait({"type": "websocket.receive", "text": text})
        inbox.put_nowait({"type": "websocket.disconnect"})
        await task


def test_tabs_are_limited_and_visitors_cannot_crowd_out_the_owner():
    async def scenario(tabs):
        assert all([await tabs.connect(f"tab{number}") for number in range(sockets.MAX_TABS)])
        assert not await tabs.connect("late")
        assert await tabs.connect("lecturer", owner=True)
        await tabs.end("tab7")
        assert await tabs.connect("tab7")
        assert tabs.freed == []
        await tabs.end("tab7")
        assert await tabs.connect("late")
        assert tabs.freed == ["tab7"]
        assert [await tabs.connect("tab1") for _ in range(3)] == [True, True, False]

    asyncio.run(scenario(Tabs()))


def test_a_tab_cannot_pile_up_state_by_reconnecting(monkeypatch):
    monkeypatch.setattr(sockets, "MAX_ALLOCATIONS", 5)

    async def scenario(tabs):
        for _ in range(2):
            await tabs.connect("one")
            await tabs.end("one", *[message({"method": "run"})] * 4)
        assert (len(tabs.heard), tabs.freed) == (5, ["one"])

    asyncio.run(scenario(Tabs()))
