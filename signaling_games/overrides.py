"""Find out what a user's subclass has changed."""

from collections.abc import Iterable
from itertools import chain
from types import FunctionType
from typing import Any

from signaling_games.fingerprint import is_our_module, is_ours, names_in
from signaling_games.read_only import Fixed, is_unlocked


def is_built_in(kind: type) -> bool:
    module = kind.__module__
    return is_our_module(module) or module.partition(".")[0] in ("mesa", "builtins", "typing")


def users_classes(kind: type) -> list[type]:
    """The classes in this one's ancestry, itself included, that a user wrote."""
    return [ancestor for ancestor in kind.__mro__ if not is_built_in(ancestor)]


def overrides(owner: Any, method: str) -> bool:
    """Whether an object's method is not the built-in one."""
    return method in vars(owner) or not is_ours(getattr(type(owner), method))


def survey_agents(model: Any) -> tuple[set[Any], set[str]]:
    """The classes of a model's agents, and the names of all their own attributes.

    That takes longer than a round, so it is kept until the model or an agent is assigned to.
    """
    changes, found = vars(model).get("_survey", (None, None))
    if changes != model._changes:
        agents = model.players
        found = set(map(type, agents)), set(chain.from_iterable(map(vars, agents)))
        if not is_unlocked(model):  # where assignments are not counted
            vars(model)["_survey"] = model._changes, found
    return found


def overridden_stage(model: Any) -> str | None:
    """Name a method in the `stages` of a model's agents that is not the built-in one."""
    kinds, attributes = survey_agents(model)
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
