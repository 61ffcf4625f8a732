"""The host's clock is wrong, or is set while the bot runs. The stand-in keeps the world's time, as Discord does."""

import asyncio
import datetime
import time
from types import SimpleNamespace

import pytest

from bot.chat.delivery import schedules as ticker
from tests.bot.driver import DAY, HOUR, MINUTE
from tests.bot.loopback import test_outages
from tests.bot.loopback.test_clock_stands import deadline_in, due
from tests.bot.loopback.venue import until

venue = test_outages.venue

TICK = 0.02
PROBES = "GET /users/42"


@pytest.fixture
def host(request, monkeypatch):
    """The clock that discord.py reads, which is `ahead` by so many seconds."""
    setting = SimpleNamespace(ahead=getattr(request, "param", 0))

    class HostTime(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return super().now(tz) + datetime.timedelta(seconds=setting.ahead)

    for module in ("discord.utils", "discord.ext.tasks"):
        monkeypatch.setattr(f"{module}.datetime", SimpleNamespace(**vars(datetime) | {"datetime": HostTime}))
    monkeypatch.setattr(ticker, "TICK_SECONDS", TICK)
    return setting


@pytest.fixture
def clock(host, fakes):
    """The bot keeps its own."""
    fakes.clock = None


@pytest.mark.parametrize("host", [-HOUR, 3 * DAY], indirect=True)
async def test_a_host_whose_clock_is_wrong_shows_true_deadlines(venue):
    war, began = await venue.war(pace="live"), time.time()
    await war.play("rusviet: pass")
    await war.settle()
    assert began - 2 <= deadline_in(war.posts[0].text) - 5 * MINUTE <= time.time()


@pytest.mark.parametrize("ahead", [-HOUR, 45, 3 * DAY])
@pytest.mark.sampled
async def test_setting_the_hosts_clock_moves_no_deadline_and_neither_stops_nor_races_the_ticker(venue, host, ahead):
    war = await venue.war(pace="live")
    deadline, faults = await due(war), venue.discord.faults
    for host.ahead in (ahead, 0):
        began, before = time.monotonic(), len(faults.matching(PROBES))
        await until(lambda: len(faults.matching(PROBES)) >= before + 4)  # noqa: B023
        assert time.monotonic() - began >= 3 * 5 * TICK  # a probe goes with every sixth tick
        assert await due(war) == deadline
    assert war.posts == []


async def test_a_machine_that_slept_gives_the_time_back(venue, monkeypatch):
    war, real = await venue.war(pace="live"), time.time
    deadline = await due(war)
    monkeypatch.setattr(time, "time", lambda: real() + MINUTE)  # the world's time, but not the monotonic clock

    async def moved():
        await asyncio.sleep(TICK)
        return await due(war) >= deadline + MINUTE - 2

    await until(moved)
    assert war.posts == []
