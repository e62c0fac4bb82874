"""Keep compiled code on disk, in numba's cache, and never trust a file that is not as written.

numba's own key would miss an edit to a called function, and lets two kinds of processor claim one
file. So each kernel gets a name of its own, and a checksum beside its files.
"""

import contextlib
import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from numba.core.errors import NumbaError

from signaling_games.fingerprint import digest

KEPT = 500  # kernels on disk


def entry(arguments: tuple) -> Any:
    return BODY(arguments)  # type: ignore[name-defined]  # noqa: F821


def new_entry(name: str, body: Any) -> Any:
    """A dispatcher that Python can call, which frees the GIL and calls a compiled function."""
    function = FunctionType(entry.__code__, {"__name__": __name__, "BODY": body})
    function.__qualname__ = name
    return numba.njit(function, nogil=True)


@cache
def surroundings() -> list[Any]:
    """All that machine code depends on, beside the functions that it is compiled from."""
    engine = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]
    processor = [llvm.get_process_triple(), llvm.get_host_cpu_name()]
    with contextlib.suppress(RuntimeError):  # not every platform lists its features
        processor.append(llvm.get_host_cpu_features().flatten())
    asked_for = numba.config.CPU_NAME, numba.config.CPU_FEATURES  # type: ignore[attr-defined]
    versions = sys.version, numba.__version__, np.__version__
    return [hashlib.sha256(b"".join(engine)).hexdigest(), processor, asked_for, versions]


class CachedKernel:
    """The place on disk of the kernel with one key."""

    def __init__(self, key: str, signature: Any) -> None:
        self.name, self.signature = f"kernel_{digest([key, surroundings()])}", signature

    def load(self) -> Callable[..., Any] | None:
        """The kernel, if it is on disk and whole."""
        kernel = new_entry(self.name, None)  # with no body, it can only be loaded
        with contextlib.suppress(Exception):  # a miss, or any fault of the disk
            kernel.enable_caching()
            folder = Path(kernel.stats.cache_path)
            if (folder / f"{self.name}.sum").read_text() == self.checksum(folder):
                with contextlib.suppress(OSError):
                    (folder / f"{self.name}.sum").touch()
                return kernel.compile(self.signature)
        return None

    def compile(self, body: Any) -> Callable[..., Any]:
        """Compile the kernel, and keep it if the disk allows."""
        kernel = new_entry(self.name, body)
        try:
            kernel.enable_caching()
            folder = Path(kernel.stats.cache_path)
            for file in self.files(folder):
                file.unlink(missing_ok=True)
        except (RuntimeError, OSError):  # there is no folder to write to
            return new_entry(self.name, body).compile(self.signature)
        try:
            run = kernel.compile(self.signature)
            if kernel.stats.cache_hits:  # another process has just written it, unchecked as yet
                return new_entry(self.name, body).compile(self.signature)
            (folder / f"{self.name}.sum").write_text(self.checksum(folder))
            make_room(folder)
        except NumbaError:
            raise
        except Exception:  # any other fault of the compiler's own comes again below
            kept = kernel if kernel.signatures else new_entry(self.name, body)
            return kept.compile(self.signature)
        return run

    def files(self, folder: Path) -> list[Path]:
        return sorted(folder.glob(f"*{self.name}*.nb[ic]"))

    def checksum(self, folder: Path) -> str:
        return hashlib.sha256(b"".join(map(Path.read_bytes, self.files(folder)))).hexdigest()


def make_room(folder: Path) -> None:
    """Delete the kernels that were used longest ago. Each edit of a rule leaves one behind."""
    sums = sorted(folder.glob("kernel_*.sum"), key=lambda file: file.stat().st_mtime)
    for old in sums[:-KEPT]:
        for file in folder.glob(f"*{old.stem}*"):
            file.unlink(missing_ok=True)
