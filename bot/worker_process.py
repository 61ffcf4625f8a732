"""One process that does jobs for the bot, is replaced if it dies or hangs, and never outlives the bot."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")
LONGEST_JOB = 300
_NICENESS = 5


class WorkerProcess:
    """It starts with its first job. Give it one job at a time."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._children: set[multiprocessing.process.BaseProcess] = set()
        self._closed = False

    async def run(self, job: Callable[[], T]) -> T:
        """A job whose process died is tried once more, since it may not have been the cause."""
        try:
            return await self._attempt(job)
        except BrokenExecutor:
            if self._closed:
                raise
            log.warning("A worker process died, and another takes its job")
            return await self._attempt(job)

    def close(self) -> None:
        self._closed = True
        self._discard()

    async def _attempt(self, job: Callable[[], T]) -> T:
        if self._closed:
            raise BrokenExecutor("The bot is stopping.")
        others = set(multiprocessing.active_children())
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        try:
            result = asyncio.wrap_future(self._pool.submit(job))
            self._children |= set(multiprocessing.active_children()) - others
            return await asyncio.wait_for(result, LONGEST_JOB)
        except (BrokenExecutor, TimeoutError):
            self._discard()
            raise

    def _discard(self) -> None:
        while self._children:
            self._children.pop().kill()
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _settle_in() -> None:
    """Ctrl+C and a service manager signal the whole group, but the bot may still need its worker to finish a post."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)  # answering people comes first
    threading.Thread(target=_die_with_the_bot, daemon=True).start()


def _die_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
