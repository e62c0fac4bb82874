"""Notice users' own stages, which the fast path would bypass."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from signaling_games.engine.compiler import PACKAGE

HOMES = f"{PACKAGE}.agents.", f"{PACKAGE}.model."  # of the stages that the fast path has too


def overridden_stage(objects: Sequence[Any]) -> str | None:
    """Name a method in the `stages` of these agents or models that is not the built-in one."""
    attributes = set(chain.from_iterable(map(vars, objects)))
    kinds: set[Any] = set(map(type, objects))
    for kind in kinds:
        for stage in kind.stages:
            # A function's globals say where it was written, even under `functools.wraps`.
            home = getattr(getattr(kind, stage), "__globals__", {}).get("__name__", "")
            if stage in attributes or not home.startswith(HOMES):
                return f"{kind.__name__}.{stage} is overridden"
    return None
