"""Python's values as JSON, where an object names a type that JSON lacks."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import mesa
import numpy as np
from mesa.agent import AgentSet

from signaling_games.networks.region import Region

GENERATORS = ("SFC64", "PCG64", "PCG64DXSM", "MT19937", "Philox")
FACTORIES = {kind.__name__: kind for kind in (int, float, list, set, dict)}


def as_text(value: Any) -> Any:
    """What is kept of a value that has no form of its own in a file."""
    if isinstance(value, Mapping):
        return encode(dict(value))
    if isinstance(value, range) or hasattr(value, "tolist"):
        return encode(list(value) if isinstance(value, range) else value.tolist())
    plain_kinds: tuple[Any, ...] = int, float, tuple, list, frozenset, set
    for kind in plain_kinds:
        if isinstance(value, kind):
            return encode(kind(value))
    return str(value)


def encode(value: Any, otherwise: Callable[[Any], Any] = as_text) -> Any:
    """`otherwise` gets each value that `decode` could not give back as it is."""

    def each(items: Any) -> list[Any]:
        return [encode(item, otherwise) for item in items]

    value = value.item() if isinstance(value, np.generic) else value
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind is list:
        return each(value)
    if kind in (tuple, frozenset, set):
        return {kind.__name__: each(value)}
    if kind in (dict, Counter):
        return {kind.__name__: each(map(list, value.items()))}
    if kind is defaultdict and value.default_factory in FACTORIES.values():
        return {"defaultdict": each([value.default_factory.__name__, dict(value)])}
    if kind is deque:
        return {"deque": each([list(value), value.maxlen])}
    if kind is np.ndarray and value.dtype.kind in "biufUO":
        return {"array": each([value.tolist(), value.dtype.str, value.shape])}
    if kind is Region:
        return {"Region": each([value.members, value.convention])}
    if kind is np.random.Generator and type(value.bit_generator).__name__ in GENERATORS:
        return {"Generator": encode(value.bit_generator.state)}
    return otherwise(value)


def decode(value: Any, agents: Sequence[Any] = ()) -> Any:
    """`agents` are those that a user's attributes may refer to, by their places."""
    if isinstance(value, list):
        return [decode(item, agents) for item in value]
    if not isinstance(value, dict):
        return value
    [(kind, parts)] = value.items()
    makers: dict[str, Callable[[Any], Any]] = {
        **{kind.__name__: kind for kind in (dict, tuple, frozenset, set)},
        "Counter": lambda items: Counter(dict(items)),
        "defaultdict": lambda parts: defaultdict(FACTORIES[parts[0]], parts[1]),
        "deque": lambda parts: deque(*parts),
        "array": make_array,
        "Region": lambda parts: Region(*parts),
        "Generator": make_generator,
        "Agent": lambda place: agents[place],
        "AgentSet": lambda members: AgentSet(members, agents[0].random),
    }
    return makers[kind](decode(parts, agents))


def make_array(parts: list[Any]) -> np.ndarray:
    values, dtype, *shape = parts
    array = np.array(values, np.dtype(dtype).type)
    return array.reshape(*shape) if shape else array


def make_generator(state: dict[str, Any]) -> np.random.Generator:
    if state["bit_generator"] not in GENERATORS:
        raise KeyError(state["bit_generator"])
    bits = getattr(np.random, state["bit_generator"])()
    bits.state = state
    return np.random.Generator(bits)


class ExactEncoder:
    """Encodes a user's values, which may refer to the model's agents. It raises a TypeError for a
    value that would not come back as it is."""

    def __init__(self, agents: Sequence[Any]) -> None:
        self.places = {agent: place for place, agent in enumerate(agents)}

    def __call__(self, value: Any) -> Any:
        return encode(value, self.otherwise)

    def otherwise(self, value: Any) -> Any:
        if isinstance(value, mesa.Agent) and value in self.places:
            return {"Agent": self.places[value]}
        if isinstance(value, AgentSet):
            return {"AgentSet": self(list(value))}
        raise TypeError(type(value).__name__)
