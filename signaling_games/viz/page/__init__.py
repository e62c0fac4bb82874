"""The interactive page, as a Solara app module.

`tab.Tab` holds all that one browser tab does, in plain Python. `component` carries its frames to
the scripts in `browser/`, which draw them. Solara is imported only when a component is asked for.
"""

import importlib
from typing import Any


def __getattr__(name: str) -> Any:
    if name not in ("Layout", "Page", "page_with", "routes"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.component"), name)
