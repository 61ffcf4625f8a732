"""Schedule all slow work, drawing and thinking alike, on a few workers off the event loop.

A job is a top-level function or a `partial` of one, whose arguments and result can be pickled. A worker process
imports the job's module, so that module should not import discord.py: it takes 25 MB in each.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")
LONGEST_JOB = 300
_NICENESS = 5
_LONG_NICENESS = 8  # more, so that where cores are short, thinking gets a sixth of what drawing does


class Priority(Enum):
    """What a job is for, which decides its place in the queue."""

    URGENT = auto()  # a post's map, the odds, or the computer's answer to an offer
    REQUESTED = auto()  # a picture that a person asked for
    LATE = auto()  # a picture that is added to its post afterwards
    TIMELAPSE = auto()
    COMPUTER = auto()


_GOES_FIRST = (Priority.URGENT, Priority.REQUESTED)
_LONG = (Priority.TIMELAPSE, Priority.COMPUTER)
_MOST_QUEUED = {Priority.REQUESTED: 1, Priority.TIMELAPSE: 1, Priority.COMPUTER: 2}
"""Only so many of a kind have a place in the queue at once, so that a burst of them holds up no other kind."""


class Worker:
    """Runs one job at a time, in a thread."""

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.to_thread(job)

    async def run_long(self, job: Callable[[], T]) -> T:
        """Run a job that should give way to the short ones on other workers."""
        return await self.run(job)

    async def warm_up(self, job: Callable[[], object]) -> None:
        """Get ready for jobs like this one."""

    def close(self) -> None:
        """Give up the job under way."""


@dataclass(eq=False)
class _Claim:
    goes_first: bool
    among: Sequence[Worker]
    granted: asyncio.Future[Worker] = field(default_factory=asyncio.Future)


class Workers:
    """The scheduler. Its first worker is kept for short jobs, which so never wait for a long one."""

    def __init__(self, *workers: Worker) -> None:
        self._workers = workers or (Worker(), Worker(), Worker())
        self._claims: list[_Claim] = []  # those that wait and those that are being served
        self._places = {priority: asyncio.Semaphore(most) for priority, most in _MOST_QUEUED.items()}
        self._unfinished: Counter[Priority] = Counter()

    @classmethod
    def in_processes(cls) -> "Workers":
        """Use two processes, of which the second starts only when it is needed."""
        return cls(ProcessWorker(), ProcessWorker())

    def backlog(self, *priorities: Priority) -> int:
        """Count the jobs of these kinds that are waiting or running."""
        return sum(self._unfinished[priority] for priority in priorities)

    async def run(self, job: Callable[[], T], priority: Priority = Priority.URGENT) -> T:
        claim = _Claim(priority in _GOES_FIRST, self._workers[1:] if priority in _LONG else self._workers)
        self._unfinished[priority] += 1
        try:
            async with self._places.get(priority, nullcontext()), self._turn(claim) as worker:
                return await (worker.run_long if priority in _LONG else worker.run)(job)
        finally:
            self._unfinished[priority] -= 1

    async def warm_up(self, job: Callable[[], object]) -> None:
        """Get the first worker ready for short jobs like this one."""
        async with self._turn(_Claim(True, self._workers[:1])) as worker:
            await worker.warm_up(job)

    def close(self) -> None:
        """Give up the jobs under way."""
        for worker in self._workers:
            worker.close()

    @asynccontextmanager
    async def _turn(self, claim: _Claim) -> AsyncIterator[Worker]:
        self._claims.append(claim)
        try:
            self._grant()
            yield await claim.granted
        finally:
            self._claims.remove(claim)
            self._grant()

    def _grant(self) -> None:
        busy = {one.granted.result() for one in self._claims if one.granted.done() and not one.granted.cancelled()}
        for worker in (one for one in self._workers if one not in busy):
            waiting = [one for one in self._claims if not one.granted.done() and worker in one.among]
            if waiting:
                max(waiting, key=lambda one: one.goes_first).granted.set_result(worker)


class ProcessWorker(Worker):
    """A process that starts with its first job, is replaced if it dies or hangs, and never outlives the bot."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._children: set[multiprocessing.process.BaseProcess] = set()
        self._closed = False

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job. If its process dies, try once more, since the job may not have been the cause."""
        try:
            return await self._attempt(job)
        except BrokenExecutor:
            if self._closed:
                raise
            log.warning("A worker process died, and another takes its job")
            return await self._attempt(job)

    async def run_long(self, job: Callable[[], T]) -> T:
        return await self.run(partial(_giving_way, job))

    async def warm_up(self, job: Callable[[], object]) -> None:
        await self.run(job)

    def close(self) -> None:
        self._closed = True
        self._discard()

    async def _attempt(self, job: Callable[[], T]) -> T:
        if self._closed:
            raise BrokenExecutor("The bot is stopping.")
        others = set(multiprocessing.active_children())
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_process)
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


def _prepare_process() -> None:
    """Ignore the signals that stop the bot, which may still need its worker to finish a post."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)  # answering people comes first
    threading.Thread(target=_die_with_the_bot, daemon=True).start()


def _giving_way(job: Callable[[], T]) -> T:
    """Run a job at a lower priority still. That cannot be raised again, but on Linux it ends with its thread."""
    if sys.platform != "linux":
        return job()
    with ThreadPoolExecutor(1, initializer=partial(os.nice, _LONG_NICENESS)) as thread:
        return thread.submit(job).result()


def _die_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
