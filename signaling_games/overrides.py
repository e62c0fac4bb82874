"""Find out what a user's subclass has changed."""

from collections.abc import Iterable, Sequence
from itertools import chain
from types import FunctionType
from typing import Any

from signaling_games.fingerprint import is_our_module, is_ours, names_in
from signaling_games.read_only import Fixed


def is_built_in(kind: type) -> bool:
    module = kind.__module__
    return is_our_module(module) or module.partition(".")[0] in ("mesa", "builtins", "typing")


def users_classes(kind: type) -> list[type]:
    """The classes in this one's ancestry, itself included, that a user wrote."""
    return [ancestor for ancestor in kind.__mro__ if not is_built_in(ancestor)]


def overrides(owner: Any, method: str) -> bool:
    """Whether an object's method is not the built-in one."""
    return method in vars(owner) or not is_ours(getattr(type(owner), method))


def overridden_stage(agents: Sequence[Any]) -> str | None:
    """Name a method in the `stages` of these agents that is not the built-in one."""
    attributes = set(chain.from_iterable(map(vars, agents)))
    kinds: set[Any] = set(map(type, agents))
    for kind in kinds:
        for stage in kind.stages:
            if stage in attributes or not is_ours(getattr(kind, stage)):
                return f"{kind.__name__}.{stage} is overridden"
    return None


def defined_last(owner: Any, methods: Iterable[str]) -> set[str]:
    """Those of these methods that the object itself, or else its nearest class, defines."""
    for scope in (owner, *(owner if isinstance(owner, type) else type(owner)).__mro__):
        if defined := vars(scope).keys() & set(methods):
            return defined
    return set()


def mentions(kind: type, name: str) -> bool:
    """Whether a user's class has an attribute of this name, or uses one in a method."""
    for ancestor in users_classes(kind):
        methods = [getattr(value, "fget", value) for value in vars(ancestor).values()]
        used = (names_in(method) for method in methods if isinstance(method, FunctionType))
        if name in vars(ancestor) or any(name in names for names in used):
            return True
    return False


def users_attributes(owner: Any, built_in: set[str]) -> set[str]:
    """The names of an object's attributes, less the fixed ones and these."""
    names = vars(owner).keys() - built_in - {"_unlocked"}
    return {name for name in names if not isinstance(getattr(type(owner), name, None), Fixed)}
