"""Apply a function to many items, on this machine's cores or on a Dask cluster."""

import sys
import time
import traceback
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from tqdm.auto import tqdm

from signaling_games.experiments.pools import Pool, open_pool

BATCH_SECONDS = 0.2  # a worker takes quick items in batches, and reports after about this long
MAX_BATCH = 500


@dataclass(frozen=True)
class Failure:
    """What an item gives in place of a result, if it raised an exception or killed its workers."""

    error: str
    traceback: str = ""


def parallel_map(
    function: Callable[[Any], Any],
    items: Iterable[Any],
    *,
    workers: int | None = None,
    client: Any = None,
    progress: bool | str = True,
) -> list[Any]:
    """`[function(item) for item in items]`, in parallel. The function may be a lambda or a closure.

    `workers`, `client` and `progress` are as in `sweep`. The work of a worker that dies is done
    again. The first item that fails stops the rest, with a RuntimeError. That error, like Ctrl-C,
    has the results so far in its attribute `finished`, by their places in `items`.
    """
    items = list(items)
    results: dict[int, Any] = {}
    with (
        closing(open_pool(workers, client)) as pool,
        progress_bar(progress, len(items)) as bar,
        keeping(lambda: results),
    ):
        for batch in as_finished(function, items, pool):
            results |= {index: found for index, found in batch if not isinstance(found, Failure)}
            for index, result in batch:
                if isinstance(result, Failure):
                    error = RuntimeError(f"{items[index]!r:.200} failed with {result.error}")
                    error.add_note(result.traceback)
                    raise error
            bar.update(len(batch))
    return [results[index] for index in range(len(items))]


@contextmanager
def keeping(finished: Callable[[], Any]) -> Iterator[None]:
    """Whatever stops the work in here carries the results so far, as its attribute `finished`."""
    try:
        yield
    except BaseException as stop:
        vars(stop)["finished"] = finished()
        raise


def progress_bar(progress: bool | str, total: int, **options: Any) -> tqdm:
    """A bar on stderr, with `progress` as its title if that is text. `options` go to tqdm."""
    watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    return tqdm(
        desc=progress if isinstance(progress, str) else None,
        total=total,
        disable=not progress,
        mininterval=0.1 if watched else 10,  # a log file keeps every redrawing
        miniters=0,
        smoothing=0,
        **{"unit": "run"} | options,
    )


def as_finished(
    function: Callable[[Any], Any], items: Sequence[Any], pool: Pool
) -> Iterator[list[tuple[int, Any]]]:
    """Lists of (index, result or Failure) as they come, and empty ones while it waits."""
    waiting = deque(range(len(items)))
    running: dict[Future, list[int]] = {}
    lost: Counter[int] = Counter()  # how many workers died with each item in hand
    size = 1
    finished: list[tuple[int, Any]] = []
    while waiting or running:
        if pool.capacity == 1:  # `submit` may do the work itself, so hand over the last first
            yield finished
            finished = []
        while waiting and len(running) < pool.capacity:
            size = min(size, len(waiting) // pool.capacity)  # so that no worker idles at the end
            # After a death, items go alone, so that the guilty one is found.
            batch = [waiting.popleft()]
            while waiting and len(batch) < size and not (lost[batch[0]] or lost[waiting[0]]):
                batch.append(waiting.popleft())
            running[pool.submit(work, function, [items[index] for index in batch])] = batch
        yield finished  # only now, so that no worker idles while the caller saves these
        finished = []
        for future in wait(running, BATCH_SECONDS, FIRST_COMPLETED).done:
            batch = running.pop(future)
            results = pool.result(future)
            if results is None:
                lost.update(batch)
                hopeless = len(batch) == 1 and lost[batch[0]] >= pool.tries
                results = [Failure("its worker died each time that it was tried")] * hopeless
            size = min(2 * len(results), MAX_BATCH)
            finished += zip(batch, results, strict=False)
            waiting.extendleft(reversed(batch[len(results) :]))
    yield finished


def work(function: Callable[[Any], Any], items: list[Any]) -> list[Any]:
    """The results of the first items: as many as there is time for, and at least one."""
    results, start = [], time.monotonic()
    for item in items:
        try:
            results.append(function(item))
        except Exception as error:
            results.append(Failure(f"{type(error).__name__}: {error}", traceback.format_exc()))
        if time.monotonic() - start > BATCH_SECONDS:
            break
    return results
