"""Set up the Solara server that is importing the page. All that we know of its insides is here."""

import functools
import gc
import os
import sys
import warnings
from pathlib import Path
from types import ModuleType

import solara
import solara.settings
import solara.widgets
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

from signaling_games.viz.page.serving.access import PROXY_VARIABLE, Access
from signaling_games.viz.page.serving.gate import Gate, only_through_gate
from signaling_games.viz.page.serving.sockets import SocketGuard

SOCKET_ROUTE = "/jupyter/api/kernels/{kernel_id}/{name}"


@functools.cache
def guard_server() -> SocketGuard | None:
    """Guard the server before it takes a request, or stop it. Without a server, do nothing.

    This comes before Solara's telemetry starts. Its version check is earlier still, and only
    `--no-check-version` prevents that.
    """
    server = sys.modules.get("solara.server.starlette")
    if server is None and "SOLARA_APP" not in os.environ:
        return None
    host = os.environ.get("SERVER_NAME", "localhost")  # `solara run` sets both
    port = int(os.environ.get("SERVER_PORT", 8765))
    access = Access.for_server(host, os.environ)
    try:
        guard = install_guards(server, access)
    except (AttributeError, ImportError, LookupError) as error:
        raise RuntimeError(
            f"The page can't guard this server (Solara {solara.__version__}), and so won't run in "
            "it. Start it with `solara run` or `signaling-games app`, on a supported Solara."
        ) from error
    links = access.links(host, port)
    configure(access.root, links[0])
    gc.freeze()  # or each large model would make the collector walk through all the libraries
    if access.key:
        print("Whoever has this link can use the page:", *links, sep="\n    ", flush=True)
    return guard


def is_owners_tab() -> bool:
    """Whether the tab that is being rendered is on this computer, as any is without a server."""
    guard = guard_server()
    return guard is None or guard.kernels[solara.get_kernel_id()].is_owners


def install_guards(server: ModuleType | None, access: Access) -> SocketGuard:
    app = getattr(server, "app", None)
    if not isinstance(app, Starlette):
        raise LookupError("the server is not Solara's Starlette application")
    sockets = [route for route in app.routes if isinstance(route, WebSocketRoute)]
    if [route.path for route in sockets] != [SOCKET_ROUTE]:
        raise LookupError(f"the server's websockets are not just {SOCKET_ROUTE}")
    from solara.server.kernel_context import contexts

    def free(kernel_id: str) -> None:
        if context := contexts.get(kernel_id):
            context.close()

    guard = sockets[0].app = SocketGuard(sockets[0].app, free)
    for route in app.routes:
        route.app = only_through_gate(route.app)  # type: ignore[attr-defined]
    # The server has started by now, so it is too late for `add_middleware`.
    stack = app.middleware_stack or app.build_middleware_stack()
    app.middleware_stack = Gate(stack, access, file_folders())
    return guard


def file_folders() -> dict[str, list[Path]]:
    """Where the scripts and styles of Solara and of the widgets are. The first match counts."""
    from solara.server import server, settings

    return {
        "/_solara/cdn/": [settings.assets.proxy_cache_dir],
        "/jupyter/nbextensions/": server.nbextensions_directories,
        "/static/assets/": [server.solara_static.parent / "assets"],
        "/static/": [server.solara_static],
    }


def configure(root: str, link: str) -> None:
    """Tell Solara where the page is, and keep it from calling any other machine."""
    from solara.server import reload, settings

    if settings.main.root_path or settings.main.base_url:
        raise ValueError(f"give the page's public address in {PROXY_VARIABLE}, not in Solara's own")
    settings.main.root_path, settings.main.base_url = root, link
    settings.telemetry.mixpanel_enable = False
    settings.main.mode = "production"  # development mode embeds a frame from Solara's website
    reload.reloader.on_change = None  # and a saved file would end every tab's run
    if solara.settings.assets.proxy:
        solara.settings.assets.cdn = "offline:"  # solara-assets has all that the page needs
    # The page keeps its own address. Solara's navigator would reset it after a dropped connection.
    solara.widgets.Navigator.template_file = str(Path(__file__).with_name("no_navigator.vue"))
    settings.assets.fontawesome_enabled = False  # the page has none of its icons
    settings.theme.show_banner = False
    settings.theme.title = "Signaling games"
    settings.kernel.cull_timeout = "1h"  # then the runs of a tab that vanished are freed
    warnings.filterwarnings("ignore", "Cookies with samesite=none")  # it is about embedding
