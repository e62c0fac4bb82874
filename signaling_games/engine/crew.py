"""Threads that share out the blocks of a large society."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any


class Crew(ThreadPoolExecutor):
    """So many threads, of which the caller's is one.

    `map` would hand a block to another thread at each stage. Here a thread starts with the same
    share every time, so that its urns are still in that core's cache.
    """

    def __init__(self, threads: int) -> None:
        super().__init__(threads)
        self.threads = threads

    def do_all(self, work: Callable[[Any], None], jobs: Sequence[Any]) -> None:
        size = math.ceil(len(jobs) / self.threads)
        shares = [deque(jobs[start : start + size]) for start in range(0, len(jobs), size)]

        def work_through(own: deque) -> None:
            do_until_empty(work, own.popleft)
            for other in shares:  # and help the others, from the far end
                do_until_empty(work, other.pop)

        helpers = [self.submit(work_through, share) for share in shares[1:]]
        work_through(shares[0])
        for helper in helpers:
            helper.result()


def do_until_empty(work: Callable[[Any], None], take: Callable[[], Any]) -> None:
    while True:
        try:
            job = take()
        except IndexError:
            return
        work(job)
