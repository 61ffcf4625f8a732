"""Where slow work is done, off the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from bot.games.worker_process import WorkerProcess

T = TypeVar("T")


class Workers:
    """Threads. A job is a top-level function, or a `partial` of one. Its arguments and its result can be pickled."""

    async def run(self, job: Callable[[], T]) -> T:
        """A job that may take seconds."""
        return await asyncio.to_thread(job)

    async def run_short(self, job: Callable[[], T]) -> T:
        """A job of a fraction of a second, which never waits for a long one."""
        return await asyncio.to_thread(job)

    async def warm_up(self, job: Callable[[], object]) -> None:
        """Get ready for short jobs like this one."""

    def close(self) -> None:
        """Jobs under way are given up."""


class ProcessWorkers(Workers):
    """Two processes. The first is kept for short jobs; the second takes any, and starts only when it is needed."""

    def __init__(self) -> None:
        self._processes = (WorkerProcess(), WorkerProcess())
        self._busy: set[WorkerProcess] = set()
        self._freed = asyncio.Event()

    async def run(self, job: Callable[[], T]) -> T:
        return await self._on_one_of(self._processes[1:], job)

    async def run_short(self, job: Callable[[], T]) -> T:
        return await self._on_one_of(self._processes, job)

    async def warm_up(self, job: Callable[[], object]) -> None:
        await self._on_one_of(self._processes[:1], job)

    def close(self) -> None:
        for process in self._processes:
            process.close()

    async def _on_one_of(self, processes: tuple[WorkerProcess, ...], job: Callable[[], T]) -> T:
        while (free := next((one for one in processes if one not in self._busy), None)) is None:
            await self._freed.wait()
        self._busy.add(free)
        try:
            return await free.run(job)
        finally:
            self._busy.remove(free)
            self._freed.set()  # those who wait look again, in the order in which they came
            self._freed.clear()
