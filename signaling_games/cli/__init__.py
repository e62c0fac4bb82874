"""The command `signaling-games`. A command's module is imported only after parsing: it is slow."""

import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from signaling_games.cli.arguments import NAME, parse


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    try:
        write_any_letter()
        options = parse(argv)
        with warnings.catch_warnings():
            warnings.showwarning = show_warning
            status = importlib.import_module(f"{__name__}.{options.command}").main(options)
        sys.stdout.flush()
        return status or 0
    except KeyboardInterrupt as interrupt:
        complain("stopped.", interrupt)
        return 130
    except BrokenPipeError:  # as in `signaling-games run | head -1`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        complain(f"error: {explain(error)}", error)
        return 1


def write_any_letter() -> None:
    """Windows gives redirected output an encoding that lacks most of the world's names."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    text = " ".join(str(error).splitlines())
    expected = isinstance(error, ValueError | OSError | RuntimeError)
    return text if expected else f"{type(error).__name__}: {text}"


def complain(text: str, cause: BaseException | None = None) -> None:
    print(f"{NAME}: {text}", *getattr(cause, "__notes__", []), sep="\n", file=sys.stderr)


def show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    complain(f"warning: {message}")
