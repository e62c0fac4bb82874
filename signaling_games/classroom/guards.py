"""The limits on what a device on the network can ask of the room."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, ClassVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_BODY = 200  # bytes
MAX_HEAD = 16_000  # bytes, with any cookies of other programs at this address
MAX_CONNECTIONS = 3000
MAX_FROM_ONE_ADDRESS = 1200  # a whole class may be behind one router
IDLE_SECONDS = 30  # for a connection to get an answer, and then another
REMEMBERED = 10_000  # addresses


class Allowance:
    """For each of many keys, `burst` uses at once, which come back at a steady rate."""

    def __init__(
        self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.burst, self.per_second, self.clock = burst, per_second, clock
        self._left: dict[Hashable, tuple[float, float]] = {}  # uses, and when they were counted

    def left(self, key: Hashable) -> float:
        uses, then = self._left.get(key, (self.burst, self.clock()))
        return min(self.burst, uses + (self.clock() - then) * self.per_second)

    def take(self, key: Hashable) -> bool:
        """Use one, if there is one."""
        uses = self.left(key)
        self._left.pop(key, None)  # so that the longest unseen comes first
        self._left[key] = uses - (uses >= 1), self.clock()
        if len(self._left) > REMEMBERED:
            del self._left[next(iter(self._left))]
        return uses >= 1


async def small_json(request: Request, **kinds: type) -> list[Any]:
    """The fields of a request's body, which must be just these. A long one is not read."""
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise HTTPException(413, "That message is too long.", {"connection": "close"})
        fields = json.loads(body)
    except (ValueError, ClientDisconnect):
        fields = None
    if not isinstance(fields, dict) or {k: type(v) for k, v in fields.items()} != kinds:
        raise HTTPException(400, "That message makes no sense here.")
    return [fields[name] for name in kinds]


class CountedConnection(H11Protocol):
    """uvicorn's HTTP, which by itself would keep any number of silent connections for ever.

    They would use up the open files that the journal and the lecturer's page need.
    """

    open: ClassVar[Counter[str]] = Counter()  # by address

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.access_log = False
        self.address = self.client[0] if self.client else ""
        self.open[self.address] += 1
        self.patience = self.loop.call_later(IDLE_SECONDS, transport.abort)
        if self.open[self.address] > MAX_FROM_ONE_ADDRESS or self.open.total() > MAX_CONNECTIONS:
            transport.abort()

    def on_response_complete(self) -> None:
        self.patience.cancel()
        self.patience = self.loop.call_later(IDLE_SECONDS, self.transport.abort)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self.patience.cancel()
        self.open[self.address] -= 1
        if not self.open[self.address]:
            del self.open[self.address]
        super().connection_lost(exc)
