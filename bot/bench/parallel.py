"""Play games on several cores."""

import gc
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_processes(work: Callable[[Job], Result], jobs: Iterable[Job], processes: int) -> Iterator[Result]:
    """Give the result of each job, in order. One process means this one. Ctrl+C is left to the caller."""
    if processes == 1:
        _collect_seldom()
        yield from map(work, jobs)
        return
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _begin_worker)
    try:
        yield from pool.map(work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _begin_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _collect_seldom()


def _collect_seldom() -> None:
    """Keep the garbage collector from looking through the players' caches, which took a sixth of a war's time."""
    gc.set_threshold(20_000, 20, 20)
