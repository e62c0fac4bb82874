"""The gate before Solara's server, which passes only the requests that the page makes."""

import re
from pathlib import Path

from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from signaling_games.viz.page.serving.access import PROXY_HEADERS, PROXY_VARIABLE, Access

KERNEL = r"[\w-]{1,64}"
SOCKET = re.compile(rf"/jupyter/api/kernels/({KERNEL})/channels", re.ASCII)
GOODBYE = re.compile(rf"/_solara/api/close/{KERNEL}", re.ASCII)
READABLE = re.compile(rf"/|/readyz|/jupyter/api/kernels/{KERNEL}", re.ASCII)
FILE_NAME = re.compile(r"[\w@][\w@.+-]{0,99}(/[\w@][\w@.+-]{0,99}){0,7}", re.ASCII)  # so no ".."
PASSED = "signaling_games.is_owner"  # in the scope of a request that the gate has passed
NO_KEY = (
    "This page needs a link with a key. Ask its owner for the link that the server printed.\n\n"
    "If you are the owner and use a reverse proxy, give its public address with --proxy, or in "
    f"{PROXY_VARIABLE}."
)


class Gate:
    """ASGI middleware that checks a request's visitor and address, and takes the key off its path.

    `folders` has, for each path under which Solara serves files, the folders that they must be in.
    Left to itself, Solara also serves folders beside the app's, and a request for a folder of its
    own scripts deletes that folder.
    """

    def __init__(self, app: ASGIApp, access: Access, folders: dict[str, list[Path]]) -> None:
        self.app, self.access, self.folders = app, access, folders

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        path = self.access.inner_path(scope)
        if path is None:
            await refuse(self.without_key(scope), scope, receive, send)
        elif not self.is_needed(path, scope):
            await refuse(PlainTextResponse("The page has no such part.", 404), scope, receive, send)
        else:
            await self.app(self.for_solara(path, scope), receive, without_referrer(send))

    def without_key(self, scope: Scope) -> Response:
        """Send the owner on to the link with the key, and tell anyone else to ask for it."""
        if self.access.is_owner(scope) and scope["path"] in ("/", "/readyz"):
            query = scope["query_string"].decode("latin-1")
            return RedirectResponse(f"{self.access.root}{scope['path']}?{query}".rstrip("?"))
        return PlainTextResponse(NO_KEY, 403)

    def is_needed(self, path: str, scope: Scope) -> bool:
        if scope["type"] == "websocket":
            return bool(SOCKET.fullmatch(path)) and self.access.is_own_page(scope)
        if scope["method"] == "POST":
            return bool(GOODBYE.fullmatch(path)) and self.access.is_own_page(scope)
        if scope["method"] in ("GET", "HEAD"):
            return bool(READABLE.fullmatch(path)) or self.is_file(path)
        return False

    def is_file(self, path: str) -> bool:
        for prefix, folders in self.folders.items():
            name = path.removeprefix(prefix)
            if path.startswith(prefix) and FILE_NAME.fullmatch(name):
                return any((folder / name).is_file() for folder in folders)
        return False

    def for_solara(self, path: str, scope: Scope) -> Scope:
        """The request without a proxy's headers, from which Solara would build everyone's links."""
        hidden = tuple(name.encode() for name in PROXY_HEADERS)
        return {
            **scope,
            "path": path,
            "raw_path": path.encode(),
            "root_path": "",
            "headers": [header for header in scope["headers"] if not header[0].startswith(hidden)],
            "subprotocols": [],  # so that messages come in the one format that we can read
            PASSED: self.access.is_owner(scope),
        }


def only_through_gate(app: ASGIApp) -> ASGIApp:
    """Close a route to any other web application that has mounted it."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if PASSED in scope:
            await app(scope, receive, send)
        else:
            text = "The page can't be mounted in another application. Use a reverse proxy."
            await refuse(PlainTextResponse(text, 403), scope, receive, send)

    return guarded


async def refuse(response: Response, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        await response(scope, receive, send)


def without_referrer(send: Send) -> Send:
    """Tell the browser to keep the address, and so the key, from the sites that the page links."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            policy = (b"referrer-policy", b"same-origin")
            message = {**message, "headers": [*message.get("headers", []), policy]}
        await send(message)

    return sending
