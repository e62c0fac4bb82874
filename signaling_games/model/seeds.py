"""Seeds, however they are given."""

import dis
import random
import secrets
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from signaling_games.fingerprint import code_blocks, is_ours, is_plain


def read_seed(seed: Any, rng: Any) -> int:
    """One whole number that reruns the model, from `seed`, from `rng`, or else made up."""
    if seed is not None and rng is not None:
        raise ValueError("give seed or rng, not both")
    value = rng if seed is None else seed
    if value is None:
        return secrets.randbits(48)  # small enough to pass through a float or a spreadsheet
    if isinstance(value, np.random.Generator | np.random.BitGenerator | np.random.SeedSequence):
        return int(np.random.default_rng(value).integers(2**48))
    digits = str(value).strip().removesuffix(".0")  # a table's row may have made it a float
    if digits.isdecimal() and len(digits) < 100:
        return int(digits)
    raise ValueError(f"seed must be a whole number, 0 or more, not {value!r:.60}")


def refuse_unseeded(function: Any, followed: tuple[Any, ...] = ()) -> None:
    """Refuse a user's function that draws from `np.random` or `random`, which no seed governs."""
    if not is_plain(function) or is_ours(function) or function in followed:
        return
    shared = np.random.random.__self__, random.random.__self__  # type: ignore[attr-defined]
    for value in globals_reached(function):
        if any(getattr(value, "__self__", None) is generator for generator in shared):
            raise ValueError(
                f"{function.__qualname__} calls {value.__name__} of np.random or random, which"
                " would ignore the seed; draw from rng, or model.rng in a stage"
            )
        refuse_unseeded(value, (*followed, function))


def globals_reached(function: Any) -> Iterator[Any]:
    """The globals that a function uses, and what it takes from those that are modules."""
    for code in code_blocks(function.__code__):
        value = None
        for step in dis.get_instructions(code):
            if step.opname == "LOAD_GLOBAL":
                value = function.__globals__.get(step.argval)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
                value = getattr(value, step.argval, None)
            else:
                value = None
            yield value
