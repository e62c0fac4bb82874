"""The versions that a result depends on."""

import platform
from contextlib import suppress
from importlib import metadata

LIBRARIES = ("signaling-games", "mesa", "networkx", "numba", "numpy", "scipy")


def versions() -> dict[str, str]:
    """Of Python, and of each of `LIBRARIES` that is installed."""
    found = {"python": platform.python_version()}
    for name in LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def listed(facts: dict[str, str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in facts.items())
