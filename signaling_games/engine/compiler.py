"""Compile a plain Python function, and every plain function that it calls, with numba."""

import re
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cache, partial
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

from signaling_games.engine import sfc64
from signaling_games.engine.background import compile_now, compile_now_or_later
from signaling_games.engine.cache import CachedKernel, new_entry
from signaling_games.engine.numba_types import in_words, layout_of, type_of
from signaling_games.engine.own_modules import converted, reached_values
from signaling_games.fingerprint import (
    PLAIN,
    Code,
    digest,
    is_ours,
    is_plain,
    names_in,
    used_globals,
)
from signaling_games.learning_rules.urns import uniform

PUBLIC: dict[str, Any] = {"error_model": "numpy"}
# numba does not promise these options. Counting references to arrays (_nrt) costs more than a play.
TUNED: dict[str, Any] = PUBLIC | {
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
PLAIN_HELPERS = "Compiled code has no methods, so write helpers as plain functions"

_built: dict[Hashable, Any] = {}  # a kernel, or the error that there is in its place


class CompileError(Exception):
    """A function can't be compiled. The message says why, in one line."""


class Source:
    """Functions to compile, with all that they call.

    `swaps` has the functions to call in place of others. A user's function, one in `suspects`, and
    whatever these call, check their indices.
    """

    def __init__(
        self,
        roots: Collection[Any],
        swaps: Mapping[Any, Any],
        suspects: Collection[Any] = (),
    ) -> None:
        self.swaps, self.functions = swaps, list(roots)
        for function in self.functions:
            called = (swaps.get(v, v) for v in reached_values(function) if is_plain(v))
            self.functions += [each for each in dict.fromkeys(called) if each not in self.functions]
        self.users = [function for function in self.functions if not is_ours(function)]
        self.suspects = {*suspects, *self.users}
        checked = [function in self.suspects for function in self.functions]
        self.key = digest([Code(*self.functions, for_compiler=True).parts, checked])
        names = (name for function in self.functions for name in names_in(function))
        self.names = frozenset(name for name in names if not name.startswith("_"))
        self._users_code = Code(*self.users, for_compiler=True).parts
        self._globals = [
            (f.__globals__, *item) for f in self.functions for item in used_globals(f).items()
        ]

    @property
    def can_be_kept(self) -> bool:
        """Whether `key` covers all that goes into the machine code, so that it can go on disk."""
        return all(is_covered(value) for user in self.users for value in reached_values(user))

    def is_current(self) -> bool:
        """Whether the code is as it was, with the outside values that compiling has frozen."""
        if not all(scope.get(name) is value for scope, name, value in self._globals):
            return False
        return not self.users or Code(*self.users, for_compiler=True).parts == self._users_code


def is_covered(value: Any) -> bool:
    """Whether a value that code reads is plain data, plain code, or part of math or numpy."""
    if isinstance(value, tuple):
        return all(map(is_covered, value))
    if isinstance(value, np.ndarray):  # numba copies only small ones into the code
        return value.nbytes <= 10**6 and value.flags.c_contiguous
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return isinstance(value, PLAIN | np.ufunc) or is_plain(value) or home in ("math", "numpy")


class Copier:
    """Makes numba's copies of functions, in which the names of functions lead to copies too."""

    def __init__(self, source: Source, key: str, options: dict[str, Any], inline_rng: bool) -> None:
        self.source, self.key, self.options = source, key, options
        self.swaps = {**source.swaps, **({uniform: sfc64.inline_uniform} if inline_rng else {})}
        self.checked_options = options | {"boundscheck": True}
        self.copies: dict[tuple[FunctionType, bool], Any] = {}

    def copy(self, value: Any, checked: bool = False) -> Any:
        if not is_plain(value):
            return value
        function = self.swaps.get(value, value)
        checked = checked or function in self.source.suspects
        if (function, checked) not in self.copies:
            scope = dict(function.__globals__)
            cells = tuple(CellType() for _ in function.__code__.co_freevars)
            copy = FunctionType(function.__code__, scope, None, function.__defaults__, cells)
            copy.__qualname__ = f"{function.__name__}_{self.key}"  # unlike any in a cached kernel
            options = self.checked_options if checked else self.options
            self.copies[function, checked] = numba.njit(copy, **options)
            copy_of = partial(self.copy, checked=checked)
            for name, used in used_globals(function).items():
                scope[name] = converted(used, function, copy_of)
            for cell, original in zip(cells, function.__closure__ or (), strict=True):
                cell.cell_contents = converted(original.cell_contents, function, copy_of)
        return self.copies[function, checked]


def kernel_for(
    function: Callable[[], Any],
    source: Source,
    arguments: tuple[Any, ...],
    variant: Hashable,
    sfc: bool,
    always_waits: bool = False,
) -> Callable[[tuple], Any]:
    """Machine code that takes a tuple like `arguments`; or CompileError, or StillCompiling.

    `function()` makes the function of that tuple, which calls only the source's, and `variant`
    tells it from others that do. `sfc` says that the generator among the arguments is an SFC64.
    """
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        raise CompileError("NUMBA_DISABLE_JIT is set")
    case = source.key, layout_of(arguments), variant, sfc

    def build_once() -> None:
        if case not in _built:
            signature = (type_of(arguments),)
            key = digest([source.key, in_words(signature[0]), variant, sfc])
            _built[case] = build(function(), source, signature, key, sfc)

    if case not in _built:
        if always_waits:
            compile_now(build_once)
        else:
            compile_now_or_later(build_once, source.key)
    if isinstance(_built[case], str):
        raise CompileError(_built[case])
    return _built[case]


def compile_for(function: Any, *arguments: Any) -> Callable[..., Any] | None:
    """A function as machine code for arguments like these, or None if it does not compile."""

    def unpacking(arguments: tuple) -> Any:
        return function(*arguments)

    source = Source([function], {}, suspects=[function])
    try:
        kernel = kernel_for(lambda: unpacking, source, arguments, None, False, always_waits=True)
    except CompileError:
        return None
    return lambda *arguments: kernel(arguments)


def build(function: Any, source: Source, signature: Any, key: str, sfc: bool) -> Any:
    """The kernel, or the reason why there is none."""
    on_disk = CachedKernel(key, signature) if source.can_be_kept else None
    if on_disk and (kernel := on_disk.load()):
        return kernel

    def attempt(copier: Copier) -> Any:
        body = copier.copy(function)
        try:
            return on_disk.compile(body) if on_disk else new_entry(key, body).compile(signature)
        except Exception as error:  # numba raises many kinds, with no common base
            return explain(error)

    if internals_work():
        copier = Copier(source, key, TUNED, sfc)
        result = attempt(copier)
        if isinstance(result, str) and source.users:  # perhaps it makes arrays
            copier = Copier(source, key, TUNED, sfc)
            copier.checked_options["_nrt"] = True
            result = attempt(copier)
        if source.users or not isinstance(result, str):
            return result
    return attempt(Copier(source, key, PUBLIC, inline_rng=False))


@cache
def internals_work() -> bool:
    """Whether numba takes the options in TUNED, and numpy's generator can be stepped in line."""
    try:
        inner = numba.njit(lambda number: number + 1, **TUNED)
        return numba.njit(lambda: inner(1))() == 2 and sfc64.agrees_with_numpy(PUBLIC)
    except Exception:  # whatever a later release raises
        return False


def explain(error: Exception) -> str:
    """The line of numba's long message that names the cause, and what to do about it."""
    lines = [line.strip() for line in str(error).splitlines()]
    cause = next((line for line in lines if line and not line.startswith("Failed in")), repr(error))
    if isinstance(error, KeyError):  # a record has no such field
        return f"it uses self.{error.args[0]}, which is no number or array. {PLAIN_HELPERS}"
    if "super" in cause or "__class__" in cause:
        return f"it uses super(). {PLAIN_HELPERS}"
    if found := re.search(r"Unknown attribute '(\w+)' of type ([A-Z]\w+)\(", cause):
        name, owner = found.groups()
        return f"it uses {owner.lower()}.{name}, which is no number or array. {PLAIN_HELPERS}"
    if found := re.search(r"lowering (?:for )?([A-Z]\w+)\(.*\)\.(\w+) = ", cause):
        return (
            f"it assigns to {found[1].lower()}.{found[2]}. Compiled code can write only into arrays"
        )
    return f"numba says: {cause.rstrip('.'):.300}"
