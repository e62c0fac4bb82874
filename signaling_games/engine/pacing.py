"""Play rounds in short batches, so that Ctrl-C is heard and progress is seen between them."""

import multiprocessing
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

BATCH_SECONDS = 0.05
GROWTH = 10  # the most that a batch is longer than the one before
QUIET_SECONDS = 2.0  # before a bar appears
CHECK_SECONDS = 1.0
GRACE_SECONDS = 2.0  # for a round to end after Ctrl-C, before another Ctrl-C breaks it off
BROKEN_OFF = "stopped within a round, so from here on this is not the run that its seed gives"


class BrokenOff(KeyboardInterrupt):
    """A Ctrl-C that did not wait for the round to end."""


def play_in_batches(
    play: Callable[[int], None],
    check: Callable[[], None],
    rounds: int,
    batch: int,
    progress: bool | None,
) -> None:
    """Call `play` with batches of rounds, from this size on, and `check` now and then."""
    done, bar = 0, None
    began = checked = time.perf_counter()
    with deferred_interrupt() as interrupted, ExitStack() as stack:
        while done < rounds and not interrupted:
            batch, start = min(batch, rounds - done), time.perf_counter()
            play(batch)
            done, now = done + batch, time.perf_counter()
            batch = max(1, int(batch * min(GROWTH, BATCH_SECONDS / (now - start + 1e-9))))
            if now - checked > CHECK_SECONDS:
                check()
                checked = time.perf_counter()
            if bar is None and now - began > QUIET_SECONDS:
                bar = stack.enter_context(progress_bar(rounds, done, progress))
            if bar is not None:
                bar.update(done - bar.n)
        check()


def progress_bar(rounds: int, done: int, progress: bool | None) -> Any:
    """By default there is none in a worker or a thread, nor where the output goes to a file."""
    from tqdm.auto import tqdm

    in_front = threading.current_thread() is threading.main_thread()
    if progress is None and (multiprocessing.parent_process() or not in_front):
        progress = False
    hidden = None if progress is None else not progress
    return tqdm(
        total=rounds, initial=done, unit=" rounds", unit_scale=True, leave=False, disable=hidden
    )


@contextmanager
def deferred_interrupt() -> Iterator[list[float]]:
    """Note Ctrl-C in the yielded list, and raise it on leaving. A much later one does not wait."""
    pressed: list[float] = []
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield pressed
        return

    def note(*_: Any) -> None:
        pressed.append(time.monotonic())
        if pressed[-1] - pressed[0] > GRACE_SECONDS:
            raise BrokenOff(BROKEN_OFF)

    signal.signal(signal.SIGINT, note)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
