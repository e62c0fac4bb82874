"""Who may use the page: this computer, and whoever has the link with the key."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from starlette.datastructures import Headers
from starlette.types import Scope

from signaling_games.addresses import is_loopback, network_addresses

KEY_VARIABLE = "SIGNALING_GAMES_KEY"
PROXY_VARIABLE = "SIGNALING_GAMES_PROXY"
KEY_PATTERN = r"[A-Za-z0-9_-]{16,128}"
KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike: a key is typed on phones
PROXY_PATTERN = r"(https?)://([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?((?:/[\w.~@%+-]+)*)/?"
USUAL_PORTS = {"http": "80", "https": "443"}
# A request with one of these came through a proxy, wherever its connection is from.
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip", "script-name", "x-script-name")


@dataclass(frozen=True)
class Proxy:
    """The public address of a reverse proxy, such as https://example.org and /class/games."""

    origin: str
    prefix: str

    @classmethod
    def parse(cls, address: str) -> "Proxy":
        if not (match := re.fullmatch(PROXY_PATTERN, address, re.ASCII)):
            raise ValueError(
                f"the proxy must be an address such as https://example.org/games/, not {address!r}"
            )
        scheme, host, port, prefix = match.groups()
        port = "" if port in (None, USUAL_PORTS[scheme]) else f":{port}"  # as a browser writes it
        return cls(f"{scheme}://{host.lower()}{port}", prefix)


@dataclass(frozen=True)
class Access:
    """The ways in to one server. Without a key, it is for this computer alone.

    The key is the last part of the page's path, so every link that the page makes carries it.
    """

    key: str | None = None
    proxy: Proxy | None = None

    @classmethod
    def for_server(cls, host: str, environment: Mapping[str, str]) -> "Access":
        """The access to a server that listens on `host`."""
        address, key = environment.get(PROXY_VARIABLE), environment.get(KEY_VARIABLE)
        proxy = None if address is None else Proxy.parse(address)
        if key is not None:
            return cls(checked_key(key, KEY_VARIABLE), proxy)
        return cls(stored_key() if proxy or not is_loopback(host) else None, proxy)

    @property
    def root(self) -> str:
        """The path of the page in a visitor's browser, without its last slash."""
        return f"{self.proxy.prefix if self.proxy else ''}/{self.key}" if self.key else ""

    def links(self, host: str, port: int) -> list[str]:
        """The addresses at which the page can be opened, the likeliest first."""
        if self.proxy:
            return [f"{self.proxy.origin}{self.root}/"]
        hosts = [*network_addresses(), "localhost"] if host in ("0.0.0.0", "") else [host]
        names = [
            "[::1]" if name == "::" else f"[{name}]" if ":" in name else name for name in hosts
        ]
        return [f"http://{name}:{port}{self.root}/" for name in names]

    def inner_path(self, scope: Scope) -> str | None:
        """The path that a request asks for below the page's root, or None if it may not come in."""
        if not self.key:
            return scope["path"] if is_local(scope) else None
        # Some proxies pass their prefix on, and some take it off.
        parts = scope["path"].split("/")
        for place in (1, self.root.count("/")):
            given = parts[place] if place < len(parts) else ""
            if given.isascii() and secrets.compare_digest(given, self.key):
                return "/" + "/".join(parts[place + 1 :])
        return None

    def is_own_page(self, scope: Scope) -> bool:
        """Whether the browser says that this request is from the page, and not another site."""
        headers = Headers(scope=scope)
        own = [f"{scheme}://{headers.get('host')}" for scheme in USUAL_PORTS]
        if self.proxy:
            own.append(self.proxy.origin)
        return headers.get("origin") in own

    def is_owner(self, scope: Scope) -> bool:
        """Whether a request is surely from this computer. A proxy can make any look as if it is."""
        return not self.proxy and is_local(scope)


def is_local(scope: Scope) -> bool:
    """Whether a request came straight from this computer, to a name that only it can use.

    Another website can point its own name at loopback, so the name counts too.
    """
    headers = Headers(scope=scope)
    if scope.get("root_path") or any(name.startswith(PROXY_HEADERS) for name in headers):
        return False
    try:
        name = urlsplit(f"//{headers.get('host', '')}").hostname or ""
    except ValueError:
        return False
    client = (scope.get("client") or [""])[0]
    return is_loopback(client) and (is_loopback(name) or name in ("0.0.0.0", "::"))


def key_file() -> Path:
    return platformdirs.user_state_path("signaling-games", appauthor=False) / "page-key"


def stored_key() -> str:
    """The user's key. It is made once, so that links outlast a restart of the server."""
    path = key_file()
    if not path.exists() or not path.stat().st_size:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text("".join(secrets.choice(KEY_LETTERS) for _ in range(16)), "ascii")
    return checked_key(path.read_text("ascii").strip(), f"the key in {path}")


def checked_key(key: str, source: str) -> str:
    if not re.fullmatch(KEY_PATTERN, key):
        raise ValueError(f"{source} must have 16 to 128 letters, digits, hyphens or underscores")
    return key
