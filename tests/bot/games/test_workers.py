import asyncio
import os
import time
from concurrent.futures import BrokenExecutor
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from bot.chat.messages.pictures import RenderQueue
from bot.games import worker_process
from bot.workers import ProcessWorkers, Workers


@pytest.fixture
def workers():
    yield (made := ProcessWorkers())
    made.close()


async def test_a_short_job_never_waits_for_long_ones_and_closing_ends_them(workers):
    second = psutil.Process(await workers.run(os.getpid))
    long_jobs = [asyncio.create_task(workers.run(partial(time.sleep, 600))) for _ in range(3)]
    await asyncio.sleep(0)
    assert await workers.run_short(os.getpid) not in (os.getpid(), second.pid)
    workers.close()
    assert all(isinstance(end, BrokenExecutor) for end in await asyncio.gather(*long_jobs, return_exceptions=True))


async def test_a_job_that_fails_kills_its_worker_or_hangs_harms_no_later_job(workers, monkeypatch):
    with pytest.raises(ValueError, match="invalid literal"):
        await workers.run(partial(int, "x"))
    with pytest.raises(BrokenExecutor):
        await workers.run(partial(os._exit, 1))
    with monkeypatch.context() as patch:
        patch.setattr(worker_process, "LONGEST_JOB", 0.01)
        with pytest.raises(TimeoutError):
            await workers.run(partial(time.sleep, 600))
    assert await workers.run(partial(int, "7")) == 7


async def test_urgent_jobs_go_first_and_a_job_that_is_given_up_frees_its_place(monkeypatch):
    begun, go = [], asyncio.Event()

    async def run(_, job):
        begun.append(job)
        await go.wait()

    monkeypatch.setattr(worker_process.WorkerProcess, "run", run)
    workers, names = ProcessWorkers(), ("a", "b", "card", "map 1", "map gone", "map 2")
    jobs = {name: asyncio.create_task(workers.run_short(name, urgent="map" in name)) for name in names}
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
