"""The guard of the websockets, one a browser tab: how many there are, and what each may send."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import anyio
import anyio.to_thread
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from signaling_games.viz.page.serving.gate import PASSED
from signaling_games.viz.page.serving.messages import screen

MAX_TABS = 100  # of visitors, and as many again of this computer, which visitors can't crowd out
MAX_SOCKETS = 3  # of one tab. After a dropped connection, the old one can linger
MAX_ALLOCATIONS = 300  # a tab makes two to start, and up to four each time it reconnects
MESSAGES_A_SECOND = 100
BYTES_A_MESSAGE = 50_000  # a larger one counts as several
BURST_SECONDS = 3  # a tab that was quiet can send this many seconds' worth at once
POLICY_VIOLATION = 1008  # a websocket's code for closing


@dataclass
class Kernel:
    """What one tab holds of the server. Solara keeps it for a while after its socket drops."""

    is_owners: bool
    sockets: int = 0
    allocations: int = 0
    busy_until: float = 0.0

    def delay(self, size: int, now: float) -> float:
        """Count a message of this size, and return the seconds that it has to wait."""
        cost = (1 + size // BYTES_A_MESSAGE) / MESSAGES_A_SECOND
        self.busy_until = max(self.busy_until, now - BURST_SECONDS) + cost
        return max(0.0, self.busy_until - now)


class SocketGuard:
    """ASGI middleware for Solara's websocket. `free` ends the kernel that has a given id."""

    def __init__(self, app: ASGIApp, free: Callable[[str], None]) -> None:
        self.app, self.free = app, free
        self.kernels: dict[str, Kernel] = {}  # the last to connect is last

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope["path_params"]["kernel_id"]
        kernel = self.kernels.get(name, Kernel(is_owners=scope[PASSED]))
        others = [
            n for n, k in self.kernels.items() if n != name and k.is_owners == kernel.is_owners
        ]
        idle = [other for other in others if not self.kernels[other].sockets]
        if len(others) - len(idle) >= MAX_TABS or kernel.sockets >= MAX_SOCKETS:
            await send({"type": "websocket.close"})
            return
        self.kernels.pop(name, None)
        self.kernels[name] = kernel
        kernel.sockets += 1
        try:
            if len(others) >= MAX_TABS:
                await self.forget(idle[0])
            await self.app(scope, screened(kernel, receive, send), send)
        finally:
            kernel.sockets -= 1
            if kernel.allocations > MAX_ALLOCATIONS and not kernel.sockets:
                await self.forget(name)

    async def forget(self, name: str) -> None:
        del self.kernels[name]
        await anyio.to_thread.run_sync(self.free, name)


def screened(kernel: Kernel, receive: Receive, send: Send) -> Receive:
    """Receive only what the page needs, no faster than the limit. A bad message ends the socket."""

    async def receiving() -> Message:
        while (event := await receive())["type"] == "websocket.receive":
            data = event.get("text") or event.get("bytes") or ""
            await anyio.sleep(kernel.delay(len(data), time.monotonic()))
            try:
                passed = screen(data)
            except ValueError as error:
                return await close(send, str(error))
            if passed is None:
                continue
            kernel.allocations += passed.allocates
            if kernel.allocations > MAX_ALLOCATIONS:
                return await close(send, "this tab has started too often")
            field = "text" if isinstance(passed.data, str) else "bytes"
            return {"type": "websocket.receive", field: passed.data}
        return event

    return receiving


async def close(send: Send, reason: str) -> Message:
    """Close a socket, and return the event that tells Solara so."""
    await send({"type": "websocket.close", "code": POLICY_VIOLATION, "reason": reason[:100]})
    return {"type": "websocket.disconnect", "code": POLICY_VIOLATION}
