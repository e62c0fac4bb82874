"""Where work is done: in this process, in worker processes, or on a Dask cluster."""

import gc
import os
import platform
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import cache
from types import ModuleType
from typing import Any

import cloudpickle
import loky

from signaling_games.experiments.versions import versions
from signaling_games.parameters import Parameter

WORKERS = Parameter(None, "Processes to use; one a core if unset.", int, 1, 1024)


class Pool:
    """Does each call at once, in this process. The other pools override it."""

    capacity = 1  # calls that it should have in hand
    tries = 3  # a call that has lost its worker this often is given up

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future:
        future: Future = Future()
        future.set_result(function(*arguments))
        return future

    def result(self, future: Future) -> Any:
        """What a finished call returned, or None if its worker died."""
        return future.result()

    def close(self) -> None:
        """Stop, without waiting for the calls in hand."""


class Processes(Pool):
    """Each worker has an executor of its own, so that its death costs the others nothing."""

    def __init__(self, workers: int) -> None:
        self.capacity = workers
        self.idle: list[loky.ProcessPoolExecutor] = []
        self.busy: dict[Future, loky.ProcessPoolExecutor] = {}

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future:
        pickled = cloudpickle.dumps((function, arguments))
        if not self.idle:
            self.idle.append(loky.ProcessPoolExecutor(1, initializer=serve, initargs=[os.getpid()]))
        try:
            with interrupt_blocked():
                future = self.idle[-1].submit(call, pickled)
        except loky.BrokenProcessPool as error:  # it died between two calls
            future = Future()
            future.set_exception(error)
        self.busy[future] = self.idle.pop()
        return future

    def result(self, future: Future) -> Any:
        if isinstance(future.exception(), loky.process_executor.TerminatedWorkerError):
            self.busy.pop(future).shutdown()
            return None
        self.idle.append(self.busy.pop(future))
        return future.result()

    def close(self) -> None:
        for executor in [*self.idle, *self.busy.values()]:
            executor.shutdown(kill_workers=True)


class Cluster(Pool):
    """A Dask client, which is left open, or a scheduler's address."""

    tries = 1  # Dask has tried again by itself

    def __init__(self, client: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise ValueError(
                "client needs Dask: install the extra, pip install '.[dask]'"
            ) from None
        self.own = not isinstance(client, distributed.Client)
        self.client = distributed.Client(client, set_as_default=False) if self.own else client
        self.executor = self.client.get_executor(pure=False)
        self.died = distributed.KilledWorker
        self.counted = -float("inf")

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future:
        if time.monotonic() > self.counted + 5:  # workers come and go
            # More calls than threads, which also tells an adaptive cluster to grow.
            self.capacity = 16 + 2 * sum(self.client.nthreads().values())
            self.counted = time.monotonic()
        return self.executor.submit(call_alike, release(), cloudpickle.dumps((function, arguments)))

    def result(self, future: Future) -> Any:
        if future.cancelled():
            raise ConnectionError("the Dask scheduler has gone, or has cancelled the work")
        return None if isinstance(future.exception(), self.died) else future.result()

    def close(self) -> None:
        if self.client.status == "running":
            self.executor.shutdown(wait=False)
        if self.own:
            self.client.close()


def open_pool(workers: int | None, client: Any) -> Pool:
    workers = WORKERS.read("workers", workers)
    if client is not None and workers is not None:
        raise ValueError("give workers or client, not both: a Dask cluster has its own workers")
    if client is not None:
        return Cluster(client)
    workers = workers or loky.cpu_count()
    return Processes(workers) if workers > 1 else Pool()


def call(pickled: bytes) -> Any:
    function, arguments = cloudpickle.loads(pickled)
    return function(*arguments)


def call_alike(callers_release: str, pickled: bytes) -> Any:
    """Call on another machine, whose code must be the same as the caller's."""
    if release() != callers_release:
        raise ValueError(f"a Dask worker has {release()}, and needs {callers_release}")
    return call(pickled)


@cache
def release() -> str:
    python = ".".join(platform.python_version_tuple()[:2])
    return f"signaling-games {versions().get('signaling-games')} on Python {python}"


@contextmanager
def sent_whole(modules: Iterable[ModuleType]) -> Iterator[None]:
    """Send workers the code of these modules as it is in memory, and not a name to import."""
    already = cloudpickle.list_registry_pickle_by_value()
    with ExitStack() as stack:
        for module in modules:
            if module.__name__ not in already:
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def serve(parent: int) -> None:
    """Make this worker leave Ctrl-C to its parent, and end if the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(20_000)  # at the usual 700, collections slow down the imports to come
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def interrupt_blocked() -> Iterator[None]:
    """A process started in here doesn't hear Ctrl-C, even while it is still importing."""
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
