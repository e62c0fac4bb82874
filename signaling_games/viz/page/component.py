"""The Solara component: one widget, which passes messages between a browser tab and its `Tab`."""

from pathlib import Path
from typing import Any

import ipyvue
import solara

from signaling_games.viz.page.crowd import Crowd
from signaling_games.viz.page.serving.solara_server import guard_server
from signaling_games.viz.page.tab import Tab

TITLE = "Signaling games"
BROWSER = Path(__file__).parent / "browser"
STYLES = ["shell", "controls", "views", "language", "phone"]
SCRIPTS = ["bridge", "common", "gestures", "chart", "network", "urns", "society", "pair"]
SCRIPTS += ["compare", "language", "controls", "dialogs", "shell"]
CROWD = Crowd()

guard_server()


def joined(names: list[str], suffix: str) -> str:
    return "\n".join((BROWSER / f"{name}.{suffix}").read_text("utf-8") for name in names)


class Window(ipyvue.VueTemplate):
    """The whole page. Each browser tab has a widget, and so a `Tab`, of its own."""

    def __init__(self, **traits: Any) -> None:
        script, style = joined(SCRIPTS, "js"), joined(STYLES, "css")
        template = f"<template><sg-page/></template><script>{script}</script><style>{style}</style>"
        super().__init__(template=template, **traits)
        self.tab = Tab(CROWD)

    def vue_exchange(self, request: str, buffers: list[memoryview] | None = None) -> None:
        frame, download = self.tab.exchange(request, bytes(buffers[0]) if buffers else b"")
        self.send({"method": "frame", "args": [frame]}, [download] if download else None)


@solara.component
def Page() -> None:
    solara.Title(TITLE)
    Window.element()


@solara.component
def Layout(children: list[Any]) -> None:
    """In place of Solara's own, which adds an app bar."""
    solara.Div(children=children)


routes = [solara.Route("/", component=Page, layout=Layout, label=TITLE)]
