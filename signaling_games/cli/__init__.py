"""The command `signaling-games`. A command's module is imported only after parsing: it is slow."""

import importlib
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from signaling_games.cli.arguments import NAME, parse


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    try:
        options = parse(argv)
        with warnings.catch_warnings():
            warnings.showwarning = show_warning
            status = importlib.import_module(f"{__name__}.{options.command}").main(options)
        sys.stdout.flush()
        return status or 0
    except KeyboardInterrupt as interrupt:
        complain(" ".join(["stopped.", *getattr(interrupt, "__notes__", [])]))
        return 130
    except BrokenPipeError:  # as in `signaling-games run | head -1`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        complain(f"error: {explain(error)}")
        return 1


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    text = " ".join(str(error).splitlines())
    expected = isinstance(error, ValueError | OSError | RuntimeError)
    return text if expected else f"{type(error).__name__}: {text}"


def complain(text: str) -> None:
    print(f"{NAME}: {text}", file=sys.stderr)


def show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    complain(f"warning: {message}")
