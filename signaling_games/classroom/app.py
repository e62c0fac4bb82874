"""The players' endpoints: their page, and three requests.

A phone makes up a secret token, and sends it with each request. Its seat goes with that token, and
not with its address or its connection.
"""

import asyncio
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from signaling_games.classroom.guards import Allowance, small_json
from signaling_games.classroom.player_view import view_of
from signaling_games.classroom.record import Player
from signaling_games.classroom.room import Refused, Room

PHONE = Path(__file__).with_name("phone")
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
TOKEN = re.compile(r"Bearer ([0-9a-f]{32})")
HOLD_SECONDS = 8  # for which a phone's request waits for news
FLOOD_SECONDS = 0.5  # before a flood's request is refused, which slows the flood
HEADERS = {
    "content-security-policy": "default-src 'self'; img-src data:; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
}


class PlayersApp:
    """A room as a web application."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.reached_from_outside = False  # by any device but this computer
        self.of_players = Allowance(60, 20, room.clock)  # requests, by player
        self.of_strangers = Allowance(2000, 50, room.clock)  # other requests, by address
        self.wrong_codes = Allowance(20, 1 / 3, room.clock)  # by address
        self._news, self._announced = asyncio.Event(), room.version
        self._files = {
            f"/{path.name}".removesuffix("index.html"): (path.read_bytes(), TYPES[path.suffix])
            for path in PHONE.iterdir()
            if path.suffix in TYPES
        }
        self.app = Starlette(
            routes=[
                Route("/view", self.view),
                Route("/choose", self.choose, methods=["POST"]),
                Route("/join", self.join, methods=["POST"]),
                *(Route(path, self.file) for path in self._files),
            ],
            middleware=[Middleware(self.limited)],
            exception_handlers=dict.fromkeys([HTTPException, Refused, OSError], refusal),
        )
        self.app.router.redirect_slashes = False

    def tick(self) -> None:
        """Let the room move on, and tell the waiting phones if anything has changed."""
        with self.room.lock:
            self.room.tick()
            if self.room.version != self._announced:
                self._announced = self.room.version
                self.wake_phones()

    def wake_phones(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def limited(self, app: ASGIApp) -> ASGIApp:
        """Count each request. Players have allowances of their own, which no stranger can use."""

        async def limiting(scope: Scope, receive: Receive, send: Send) -> None:
            request = Request(scope)
            self.reached_from_outside |= address_of(request) != scope["server"][0]
            player = self.room.player(token_of(request))
            if player and not player.removed:
                is_allowed = self.of_players.take(player)
            else:
                is_allowed = self.of_strangers.take(address_of(request))
            if is_allowed:
                return await app(scope, receive, send)
            await asyncio.sleep(FLOOD_SECONDS)
            await answer({"error": "Too many requests. Wait a moment."}, 429)(scope, receive, send)

        return limiting

    async def file(self, request: Request) -> Response:
        content, kind = self._files[request.scope["path"]]
        return Response(content, headers=HEADERS, media_type=kind)

    async def join(self, request: Request) -> Response:
        (code,) = await small_json(request, code=str)
        if not (token := token_of(request)):
            raise HTTPException(400, "That request has no token.")
        if self.wrong_codes.left(address_of(request)) < 1:  # or a guess would still be answered
            raise HTTPException(429, "Too many wrong codes. Wait a few seconds.")
        code = "".join(code.split()).upper()
        if not (code.isascii() and secrets.compare_digest(code, self.room.record.code)):
            self.wrong_codes.take(address_of(request))
            raise HTTPException(403, "That is not the code on the screen.")
        with self.room.lock:
            return answer(view_of(self.room, self.room.join(token)))

    async def view(self, request: Request) -> Response:
        """What the player sees. If the phone has that version already, wait for another."""
        player = self.player(request)
        self.tick()
        if request.query_params.get("after") == self.room.version:
            with suppress(TimeoutError):
                async with asyncio.timeout(HOLD_SECONDS):
                    await self._news.wait()
        with self.room.lock:
            return answer(view_of(self.room, player))

    async def choose(self, request: Request) -> Response:
        player = self.player(request)
        turn, choice = await small_json(request, turn=str, choice=int)
        with self.room.lock:
            self.room.choose(player, turn, choice)
        self.tick()
        return answer({})

    def player(self, request: Request) -> Player:
        with self.room.lock:
            if not (player := self.room.player(token_of(request))):
                raise HTTPException(401, "Enter the code on the screen.")
            self.room.note_visit(player)
        return player


def token_of(request: Request) -> str:
    found = TOKEN.fullmatch(request.headers.get("authorization", ""))
    return found[1] if found else ""


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def answer(content: Any, status: int = 200) -> Response:
    return JSONResponse(content, status, HEADERS)


async def refusal(_: Request, error: Exception) -> Response:
    """Say why, in words of our own: nothing that a player sent comes back."""
    if isinstance(error, HTTPException):
        headers = HEADERS | dict(error.headers or {})
        return JSONResponse({"error": error.detail}, error.status_code, headers)
    if isinstance(error, Refused):
        return answer({"error": str(error)}, 409)
    return answer({"error": "The lecturer's computer can't save the class."}, 503)
