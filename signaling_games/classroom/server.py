"""Open a room to phones: a web server of its own, in a thread, for as long as the class lasts."""

import asyncio
import os
import socket
import sys
import threading
import time

import uvicorn

from signaling_games.addresses import is_loopback, network_addresses
from signaling_games.classroom.app import PlayersApp
from signaling_games.classroom.guards import MAX_CONNECTIONS, MAX_HEAD, CountedConnection
from signaling_games.classroom.room import OVER, Room
from signaling_games.parameters import Parameter

HOST_VARIABLE, PORT_VARIABLE = "SIGNALING_GAMES_ROOM_HOST", "SIGNALING_GAMES_ROOM_PORT"
ALL_NETWORKS, USUAL_PORT = "0.0.0.0", 8800
PORT = Parameter(None, "", int, 0, 65535)
TICK_SECONDS = 0.05
GOODBYE_SECONDS = 180  # after the end, for sleeping phones to wake and learn of it. Nobody can join


class RoomServer:
    """Serves one room from now on. It stops by itself soon after the class has ended."""

    def __init__(self, room: Room, host: str | None = None) -> None:
        self.room, self.host = room, host or os.environ.get(HOST_VARIABLE) or ALL_NETWORKS
        self.app = PlayersApp(room)
        self._stopping = False
        config = uvicorn.Config(
            self.app.app,
            http=CountedConnection,
            ws="none",
            lifespan="off",
            log_config=None,  # the page's server has set up uvicorn's logging
            proxy_headers=False,  # or a request could claim to be from any address
            server_header=False,
            h11_max_incomplete_event_size=MAX_HEAD,
            timeout_keep_alive=20,
            timeout_graceful_shutdown=1,
        )
        allow_open_files(MAX_CONNECTIONS + 1000)
        self.earlier_port = room.record.port
        listener = listen(self.host, self.earlier_port)
        self.port = listener.getsockname()[1]
        try:
            with room.lock:
                room.store("listen", port=self.port)
        except BaseException:
            listener.close()
            raise
        serving = self.serve(uvicorn.Server(config), listener)
        self._thread = threading.Thread(target=asyncio.run, args=[serving], daemon=True)
        self._thread.start()

    @property
    def is_open(self) -> bool:
        return self._thread.is_alive()

    def addresses(self) -> list[str]:
        """Where phones might find this computer, the likeliest first."""
        return (network_addresses() or ["127.0.0.1"]) if self.host == ALL_NETWORKS else [self.host]

    @property
    def own_address(self) -> str:
        """Where this computer finds the room, whatever its network does."""
        return "127.0.0.1" if self.host == ALL_NETWORKS else self.host

    @property
    def is_private(self) -> bool:
        """Whether it was told to listen where no phone can reach it."""
        return is_loopback(self.host)

    def stop(self) -> None:
        """Don't hold the room's lock meanwhile: the last answers need it."""
        self._stopping = True
        self._thread.join()

    async def serve(self, server: uvicorn.Server, listener: socket.socket) -> None:
        serving = asyncio.create_task(server.serve([listener]))
        last_playing = time.monotonic()
        while not (self._stopping or serving.done()):
            self.app.tick()
            if self.room.phase != OVER:
                last_playing = time.monotonic()
            elif time.monotonic() > last_playing + GOODBYE_SECONDS:
                break
            await asyncio.sleep(TICK_SECONDS)
        server.should_exit = True
        self.app.wake_phones()
        with listener:
            await serving
        for connection in list(server.server_state.connections):  # such as one that has stalled
            connection.transport.abort()


def listen(host: str, earlier_port: int | None) -> socket.socket:
    """Take the port that was set. Else the class's earlier one, the usual one or any free one."""
    wanted = PORT.read(PORT_VARIABLE, os.environ.get(PORT_VARIABLE) or None)
    usual = USUAL_PORT if wanted is None else None
    for port in [wanted] if wanted else [*filter(None, [earlier_port, usual]), 0]:
        try:
            return socket.create_server((host, port))
        except OSError as error:
            failure = f"the room can't listen on port {port} of {host}: {error}"
    raise ValueError(failure)


def allow_open_files(count: int) -> None:
    """Each connection is an open file, and macOS allows a program 256 unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        count = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if soft != resource.RLIM_INFINITY and soft < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))
