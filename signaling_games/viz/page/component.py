"""The Solara component: one widget, which passes messages between a browser tab and its `Tab`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import networkx as nx
import solara
import solara.server.settings
import traitlets

from signaling_games.learning_rules import Rule
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.classroom.lectern import Lectern
from signaling_games.viz.page.scheduler import FrameScheduler
from signaling_games.viz.page.serving.solara_server import guard_server, is_owners_tab
from signaling_games.viz.page.shelf import Shelf
from signaling_games.viz.page.tab import Tab
from signaling_games.viz.page.view_state import ViewState
from signaling_games.viz.scripts import bundle

TITLE = "Signaling games"
BROWSER = Path(__file__).parent / "browser"
STYLES = [
    "../../drawing/drawing",
    *("shell", "controls", "dialogs", "views", "language", "phone", "payoffs", "class"),
]
SCHEDULER = FrameScheduler()

guard_server()
if hasattr(solara.server.settings, "state"):  # an older Solara asks for a reload instead
    # After a restart, run the page again in place. The browser brings its demonstration back.
    solara.server.settings.state.auto_remount = True


class Window(anywidget.AnyWidget):
    """The whole page, as a widget. Each browser tab has one, with a `Tab` of its own."""

    _esm = bundle(BROWSER / "main.js")
    _css = "\n".join((BROWSER / f"{name}.css").read_text("utf-8") for name in STYLES)
    tab = traitlets.Instance(Tab)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self.answer)

    def answer(self, _: Any, message: dict[str, str], buffers: list[memoryview]) -> None:
        frame, file = self.tab.exchange(message["request"], bytes(buffers[0]) if buffers else b"")
        self.send({"frame": frame}, [file] if file else None)


def page_with(
    *,
    rules: Iterable[type[Rule] | Rule] = (),
    models: Iterable[type] = (),
    networks: Mapping[str, nx.Graph] | None = None,
) -> Any:
    """A `Page` that also offers your own work, and opens on it.

    `models` are subclasses of the three built-in ones, and `networks` maps a name to a graph.
    """
    catalogue, shelf = Catalogue(rules, models, networks), Shelf[ViewState]()
    lectern = Lectern(catalogue.rules)

    def new_tab() -> Tab:
        return Tab(catalogue, shelf, SCHEDULER, lectern=lectern if is_owners_tab() else None)

    @solara.component
    def Page() -> None:
        tab = solara.use_memo(new_tab, [])
        solara.use_effect(lambda: tab.close, [])
        solara.Title(TITLE)
        Window.element(tab=tab)

    return Page


@solara.component
def Layout(children: list[Any]) -> None:
    """In place of Solara's own, which adds an app bar."""
    solara.Div(children=children)


Page = page_with()
routes = [solara.Route("/", component=Page, layout=Layout, label=TITLE)]
