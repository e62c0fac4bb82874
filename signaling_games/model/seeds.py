"""Seeds, however they are given."""

import secrets
from typing import Any

import numpy as np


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
