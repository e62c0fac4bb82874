"""The Solara component: one widget, which passes messages between a browser tab and its `Tab`."""

from pathlib import Path
from typing import Any

import anywidget
import solara

from signaling_games.viz.page.crowd import Crowd
from signaling_games.viz.page.serving.solara_server import guard_server
from signaling_games.viz.page.tab import Tab
from signaling_games.viz.scripts import bundle

TITLE = "Signaling games"
BROWSER = Path(__file__).parent / "browser"
STYLES = ["../../drawing/drawing", "shell", "controls", "views", "language", "phone"]
CROWD = Crowd()

guard_server()


class Window(anywidget.AnyWidget):
    """The whole page. Each browser tab has a widget, and so a `Tab`, of its own."""

    _esm = bundle(BROWSER / "main.js")
    _css = "\n".join((BROWSER / f"{name}.css").read_text("utf-8") for name in STYLES)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.tab = Tab(CROWD)
        self.on_msg(self.answer)

    def answer(self, _: Any, message: dict[str, str], buffers: list[memoryview]) -> None:
        frame, file = self.tab.exchange(message["request"], bytes(buffers[0]) if buffers else b"")
        self.send({"frame": frame}, [file] if file else None)


@solara.component
def Page() -> None:
    solara.Title(TITLE)
    Window.element()


@solara.component
def Layout(children: list[Any]) -> None:
    """In place of Solara's own, which adds an app bar."""
    solara.Div(children=children)


routes = [solara.Route("/", component=Page, layout=Layout, label=TITLE)]
