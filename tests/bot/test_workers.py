import asyncio
import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from bot.chat.messages.pictures import RenderQueue
from bot.workers import Priority, Worker, Workers


@pytest.fixture
def workers():
    yield (made := Workers.in_processes())
    made.close()


async def test_a_short_job_never_waits_for_long_ones_and_closing_ends_them(workers):
    second = psutil.Process(await workers.run(os.getpid, Priority.COMPUTER))
    long_jobs = [asyncio.create_task(workers.run(partial(time.sleep, 600), Priority.COMPUTER)) for _ in range(3)]
    await asyncio.sleep(0)
    assert await workers.run(os.getpid) not in (os.getpid(), second.pid)
    workers.close()
    assert all(isinstance(end, BrokenExecutor) for end in await asyncio.gather(*long_jobs, return_exceptions=True))


@pytest.mark.skipif(sys.platform != "linux" or os.nice(0) > 13, reason="needs threads with priorities, and room below")
async def test_thinking_runs_at_a_lower_priority_than_drawing_and_leaves_its_worker_as_it_was(workers):
    niceness = partial(os.nice, 0)
    thinking = await workers.run(niceness, Priority.COMPUTER)
    first, second = await asyncio.gather(workers.run(niceness), workers.run(niceness))
    assert thinking > first == second


async def test_a_job_that_fails_kills_its_worker_or_hangs_harms_no_later_job(workers, monkeypatch):
    with pytest.raises(ValueError, match="invalid literal"):
        await workers.run(partial(int, "x"))
    with pytest.raises(BrokenExecutor):
        await workers.run(partial(os._exit, 1))
    with monkeypatch.context() as patch:
        patch.setattr("bot.workers.LONGEST_JOB", 0.01)
        with pytest.raises(TimeoutError):
            await workers.run(partial(time.sleep, 600))
    assert await workers.run(partial(int, "7")) == 7


async def test_urgent_jobs_go_first_and_a_job_that_is_given_up_frees_its_place():
    begun, go = [], asyncio.Event()

    class Held(Worker):
        async def run(self, job):
            begun.append(job)
            await go.wait()

    workers, names = Workers(Held(), Held()), ("a", "b", "card", "map 1", "map gone", "map 2")
    jobs = {
        name: asyncio.create_task(workers.run(name, Priority.URGENT if "map" in name else Priority.LATE))
        for name in names
    }
    await asyncio.sleep(0)
    jobs["map gone"].cancel()
    go.set()
    await asyncio.wait(jobs.values())
    assert begun == ["a", "b", "map 1", "map 2", "card"]


async def test_no_picture_is_left_out_of_a_burst():
    painter, game = RenderQueue(Workers(), None), SimpleNamespace(id=1)
    burst = [painter.draw_now(game, lambda _: "drawn", urgent=urgent) for urgent in (True, True, False, False, True)]
    assert await asyncio.gather(*burst) == ["drawn"] * 5
    assert await painter.draw_now(game, lambda _: "drawn", urgent=False) == "drawn"


async def test_a_burst_of_one_kind_holds_up_no_other_kind():
    begun = []

    class Quick(Worker):
        async def run(self, job):
            begun.append(job)
            await asyncio.sleep(0)

    workers = Workers(Quick(), Quick())
    burst = [workers.run("move", Priority.COMPUTER) for _ in range(9)]
    await asyncio.gather(*burst, workers.run("timelapse", Priority.TIMELAPSE))
    assert begun.index("timelapse") == 2
    assert workers.backlog(*Priority) == 0


def test_a_worker_process_loads_no_large_library_that_it_does_not_use():
    """It imports the command's main module and those of its jobs. discord.py would cost each worker 25 MB."""
    jobs = "bot.chat.war.pictures, bot.chat.standard.pictures, bot.computer.players"
    large = {"discord", "aiohttp", "charset_normalizer"}
    code = f"import sys, bot.cli.main, {jobs}; print(*{large} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
