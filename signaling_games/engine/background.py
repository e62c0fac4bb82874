"""Compile in the background, while the Mesa agents play. Both engines give the same run."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_put_off: ContextVar[list[str] | None] = ContextVar("put_off", default=None)
_compiling = threading.Lock()
_failures: dict[str, Exception] = {}  # of jobs in the background, until they are asked for again


class StillCompiling(Exception):
    """A kernel is not ready, and its caller does not want to wait."""


@contextmanager
def without_waiting() -> Iterator[list[str]]:
    """Inside this, a model whose kernel is not ready plays by its agents. Yields those kernels."""
    put_off: list[str] = []
    token = _put_off.set(put_off)
    try:
        yield put_off
    finally:
        _put_off.reset(token)


def compile_now(job: Callable[[], None]) -> None:
    with _compiling:
        job()


def compile_now_or_later(job: Callable[[], None], name: str) -> None:
    """Do a job, or else start it and raise StillCompiling.

    There is no queue, which a visitor who tries one rule after another would fill. While another
    job runs nothing is started, and whoever still wants this kernel asks again.
    """
    put_off = _put_off.get()
    if put_off is None:
        return compile_now(job)
    if name in _failures:
        raise _failures.pop(name)
    if _compiling.acquire(blocking=False):
        threading.Thread(target=run_and_release, args=[job, name], daemon=True).start()
    put_off.append(name)
    raise StillCompiling


def run_and_release(job: Callable[[], None], name: str) -> None:
    try:
        job()
    except Exception as error:
        _failures[name] = error
    finally:
        _compiling.release()
