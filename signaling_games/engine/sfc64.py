"""numpy's SFC64 generator, stepped in line.

numba reaches a generator through a function pointer, which costs about 5% of the paper's model.
This steps the generator's own state, so it gives just what `rng.random()` would, and mixes freely
with the generator's other methods. It is used only after it has been checked against numpy.
"""

from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic
from numpy import int64, uint64


@intrinsic
def state_of(typing_context: Any, bit_generator: Any) -> Any:
    """A pointer to the generator's four words."""
    pointer = numba.types.CPointer(numba.uint64)

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        fields = context.make_helper(builder, bit_generator, arguments[0])
        return builder.inttoptr(fields.state, context.get_value_type(pointer))

    return pointer(bit_generator), lower


def inline_uniform(rng: Any) -> Any:
    """`rng.random()` for a `Generator(SFC64())`. For compiled code only."""
    state: Any = state_of(rng.bit_generator)  # type: ignore[call-arg]
    a, b, c, counter = state[0], state[1], state[2], state[3]
    bits = a + b + counter
    state[0] = b ^ (b >> uint64(11))
    state[1] = c + (c << uint64(3))
    state[2] = ((c << uint64(24)) | (c >> uint64(40))) + bits
    state[3] = counter + uint64(1)
    return int64(bits >> uint64(11)) * 2.0**-53


def first_words(rng: Any) -> Any:
    state: Any = state_of(rng.bit_generator)  # type: ignore[call-arg]
    return state[0], state[1], state[2], state[3]


def agrees_with_numpy(options: dict[str, Any]) -> bool:
    """Whether the pointer leads to numpy's state, and only if so, whether stepping it is right."""
    ours, numpys = (np.random.Generator(np.random.SFC64(1)) for _ in range(2))
    words: Any = ours.bit_generator.state["state"]
    if list(numba.njit(first_words, **options)(ours)) != words["state"].tolist():
        return False
    step = numba.njit(inline_uniform, **options)
    return [*(step(ours) for _ in range(20)), ours.random()] == numpys.random(21).tolist()
