"""Where slow work is done, off the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.worker_process import WorkerProcess

T = TypeVar("T")


class Workers:
    """Threads. A job is a top-level function, or a `partial` of one. Its arguments and its result can be pickled.

    A worker process imports the job's module, so that module should not import discord.py: it takes 25 MB in each.
    """

    def __init__(self) -> None:
        self._short = asyncio.Semaphore(2)  # so that a backlog of maps cannot take all memory

    async def run(self, job: Callable[[], T]) -> T:
        """A job that may take seconds."""
        return await asyncio.to_thread(job)

    async def run_short(self, job: Callable[[], T], *, urgent: bool = True) -> T:
        """A job of a fraction of a second, which never waits for a long one. Urgent ones go before all others."""
        async with self._short:
            return await asyncio.to_thread(job)

    async def warm_up(self, job: Callable[[], object]) -> None:
        """Get ready for short jobs like this one."""

    def close(self) -> None:
        """Jobs under way are given up."""


@dataclass(eq=False)
class _Claim:
    urgent: bool
    among: Sequence[WorkerProcess]
    granted: asyncio.Future[WorkerProcess] = field(default_factory=asyncio.Future)


class ProcessWorkers(Workers):
    """Two processes. The first is kept for short jobs; the second takes any, and starts only when it is needed."""

    def __init__(self) -> None:
        self._processes = (WorkerProcess(), WorkerProcess())
        self._claims: list[_Claim] = []  # those that wait and those that are being served

    async def run(self, job: Callable[[], T]) -> T:
        return await self._serve(_Claim(False, self._processes[1:]), job)

    async def run_short(self, job: Callable[[], T], *, urgent: bool = True) -> T:
        return await self._serve(_Claim(urgent, self._processes), job)

    async def warm_up(self, job: Callable[[], object]) -> None:
        await self._serve(_Claim(True, self._processes[:1]), job)

    def close(self) -> None:
        for process in self._processes:
            process.close()

    async def _serve(self, claim: _Claim, job: Callable[[], T]) -> T:
        self._claims.append(claim)
        try:
            self._grant()
            return await (await claim.granted).run(job)
        finally:
            self._claims.remove(claim)
            self._grant()

    def _grant(self) -> None:
        busy = {one.granted.result() for one in self._claims if one.granted.done() and not one.granted.cancelled()}
        for process in (one for one in self._processes if one not in busy):
            waiting = [one for one in self._claims if not one.granted.done() and process in one.among]
            if waiting:
                max(waiting, key=lambda one: one.urgent).granted.set_result(process)
