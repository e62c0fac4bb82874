"""Notice users' own stages, which the fast path would bypass."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from signaling_games.model.compiler import is_ours


def overridden_stage(objects: Sequence[Any]) -> str | None:
    """Name a method in the `stages` of these agents or models that is not the built-in one."""
    attributes = set(chain.from_iterable(map(vars, objects)))
    kinds: set[Any] = set(map(type, objects))
    for kind in kinds:
        for stage in kind.stages:
            method = getattr(kind, stage)
            if stage in attributes or not is_ours(method) or hasattr(method, "__wrapped__"):
                return f"{kind.__name__}.{stage} is overridden"
    return None
