"""Compile a plain Python function, and every plain function that it calls, with numba."""

import contextlib
import hashlib
import pickle
import threading
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

import numba
import numpy as np

from signaling_games.engine.sfc64 import inline_uniform
from signaling_games.learning_rules import Rule
from signaling_games.learning_rules.urns import uniform

PACKAGE = __name__.partition(".")[0]
PLAIN_HELPERS = "Compiled code has no methods, so write helpers as plain functions"
_built: dict[str, Any] = {}  # by fingerprint: a dispatcher, or why there is none
_lock = threading.Lock()


def as_record(rule: Rule) -> np.void:
    """What compiled code gets as `self`: the rule's numbers, so that new values compile nothing."""
    values = {name: getattr(rule, name) for name in dir(rule) if not name.startswith("__")}
    plain = bool | int | float | str | np.generic | np.ndarray
    arrays = {name: np.asarray(v) for name, v in values.items() if isinstance(v, plain)}
    layout = np.dtype([(name, a.dtype, a.shape) for name, a in arrays.items()], align=True)
    return np.array([tuple(arrays.values())], layout)[0]


class Kernel:
    """A function as machine code, for arguments of just these types. It frees the GIL.

    The package's own code is kept on disk under a fingerprint of all that went into it. Code with
    a user's function in it checks its indices, and is kept only in memory.
    """

    def __init__(self, function: Any, *arguments: Any) -> None:
        functions = reachable([function])
        self._users = [each for each in functions if not is_ours(each)]
        self._as_compiled = self._users_code()
        signature = numba.typeof(arguments)
        layouts = [signature, *(getattr(argument, "_fields", None) for argument in arguments)]
        key = hashlib.sha256(repr([*map(fingerprint, functions), layouts]).encode()).hexdigest()[
            :24
        ]
        if key not in _built:
            with _lock:
                if key not in _built:
                    _built[key] = build(function, signature, key, ours=not self._users)
        built = _built[key]
        self.failure = built if isinstance(built, str) else None  # why it did not compile
        # Calling the dispatcher would work out the types again, for a millisecond each time.
        self._run: Any = None if self.failure else built.overloads[signature,].entry_point

    def __call__(self, *arguments: Any) -> None:
        self._run(arguments)

    def is_stale(self) -> bool:
        """Whether a user's function, or an outside value that it reads, has changed since."""
        return self._users_code() != self._as_compiled

    def _users_code(self) -> str:
        return repr([*map(fingerprint, reachable(self._users))])


def build(function: FunctionType, signature: Any, key: str, ours: bool) -> Any:
    """The compiled function, or the reason why there is none."""
    options: dict[str, Any] = {"error_model": "numpy", "forceinline": True, "boundscheck": not ours}
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    # Counting references to arrays costs more than a play does. Only code that allocates needs it.
    for allocates in (False,) if ours else (False, True):
        body = jit(function, options | {"_nrt": allocates}, {})
        entry = FunctionType(_entry.__code__, {"__name__": __name__, "BODY": body})
        entry.__qualname__ = f"kernel_{key}"
        kernel: Any = numba.njit(entry, nogil=True)
        if ours:
            with contextlib.suppress(RuntimeError):  # no folder can be written to
                kernel.enable_caching()
        try:
            kernel.compile((signature,))
            return kernel
        except Exception as error:  # numba raises many kinds, with no common base
            if ours:
                raise
            reason = explain(error)
    return reason


def _entry(arguments: tuple) -> Any:
    return BODY(*arguments)  # type: ignore[name-defined]  # noqa: F821


def jit(value: Any, options: dict[str, Any], done: dict[FunctionType, Any]) -> Any:
    """A numba copy of a function, whose names lead to copies too. Other values pass through."""
    if not is_plain(value):
        return value
    if value not in done:
        names = dict(value.__globals__)
        cells = tuple(CellType() for _ in value.__code__.co_freevars)
        copy = FunctionType(value.__code__, names, value.__name__, value.__defaults__, cells)
        done[value] = numba.njit(copy, **options)
        names.update({name: jit(v, options, done) for name, v in used_globals(value).items()})
        for cell, original in zip(cells, value.__closure__ or (), strict=True):
            cell.cell_contents = jit(original.cell_contents, options, done)
    return done[value]


def is_ours(function: Any) -> bool:
    """Whether this function is the package's own."""
    return isinstance(function, FunctionType) and str(function.__module__).startswith(f"{PACKAGE}.")


def is_plain(value: Any) -> bool:
    """Whether this is a Python function that numba has no version of."""
    libraries = ("numpy", "numba", "random")
    return isinstance(value, FunctionType) and str(value.__module__).split(".")[0] not in libraries


def code_blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_blocks(constant)


def used_globals(function: FunctionType) -> dict[str, Any]:
    names = (name for code in code_blocks(function.__code__) for name in code.co_names)
    values = {name: function.__globals__[name] for name in names if name in function.__globals__}
    return {name: inline_uniform if value is uniform else value for name, value in values.items()}


def used_values(function: FunctionType) -> list[Any]:
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return [*used_globals(function).values(), *cells, *(function.__defaults__ or ())]


def reachable(functions: list[FunctionType]) -> list[FunctionType]:
    """These functions, and all the plain functions that they lead to."""
    found = list(functions)
    for function in found:
        found += [v for v in used_values(function) if is_plain(v) and v not in found]
    return found


def fingerprint(function: FunctionType) -> list[Any]:
    """All that decides what one function does. numba freezes outside values, so they count too."""
    parts: list[Any] = [function.__module__, function.__qualname__]
    for code in code_blocks(function.__code__):
        constants = [c for c in code.co_consts if not isinstance(c, CodeType)]
        parts += [code.co_code, code.co_names, constants]
    for value in used_values(function):
        if isinstance(value, np.ndarray):
            parts.append(hashlib.sha256(pickle.dumps(value)).digest())
        else:
            parts.append(getattr(value, "__name__", value))
    return parts


def explain(error: Exception) -> str:
    """The line of numba's long message that names the cause, and what to do about it."""
    lines = [line.strip() for line in str(error).splitlines()]
    cause = next((line for line in lines if line and not line.startswith("Failed in")), repr(error))
    if isinstance(error, KeyError):  # a record has no such field
        return f"it uses self.{error.args[0]}, which is no number or array. {PLAIN_HELPERS}"
    if "super" in cause or "__class__" in cause:
        return f"it uses super(). {PLAIN_HELPERS}"
    return f"numba says: {cause.rstrip('.')}"
