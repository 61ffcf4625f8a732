import copy
import logging
from types import SimpleNamespace

import pytest
from simcord import components, gateway, results
from simcord.http import router

from tests.bot.conformance.schema import description
from tests.bot.conformance.watch import Watch
from tests.bot.driver import running
from tests.bot.fakes import Fakes, InlineConnection, no_pace


def _copy_json(value):
    kind = type(value)
    if kind is dict:
        return {key: _copy_json(one) for key, one in value.items()}
    if kind is list:
        return [_copy_json(one) for one in value]
    return value if value is None or kind in (str, int, bool) else copy.deepcopy(value)


@pytest.fixture(scope="session", autouse=True)
def quick_copies():
    """SimCord copies every payload several times, and `deepcopy` is slow at plain JSON."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (components, results):
            patch.setattr(module, "deepcopy", _copy_json)
        for module in (gateway, router):
            patch.setattr(module, "copy", SimpleNamespace(deepcopy=_copy_json))
        yield


@pytest.fixture
def fakes():
    """The bot's clock, seeds, computer player and drawing."""
    return Fakes()


@pytest.fixture
def scenes(fakes):
    """The scenes that the bot drew. Drawing is skipped, since a whole war would take a minute of it."""
    return fakes.skip_drawing()


@pytest.fixture(autouse=True)
def watch(monkeypatch, pytestconfig):
    """A request that Discord would refuse fails the test, and so does an interaction that gets no answer."""
    path = pytestconfig.getoption("--discord-api")
    watching = Watch(monkeypatch, path and description(path))
    yield watching
    complaints = watching.complaints()
    assert not complaints, complaints


def _is_hang_up(record):
    """A stand-in's own server logs an error when a bot that was stopped has left it in mid-answer."""
    return record.name == "aiohttp.server" and record.exc_info and isinstance(record.exc_info[1], ConnectionError)


@pytest.fixture(autouse=True)
def logged_errors():
    """An error in the log fails the test, unless the test takes it out of this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    handler.addFilter(lambda record: not _is_hang_up(record))
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, [record.exc_info or record.getMessage() for record in records]


@pytest.fixture
def inline_sql(fakes):
    """Run SQL without threads. The tests of races, of the store and on loopback keep them."""
    fakes.connect = InlineConnection


@pytest.fixture
async def drawing_server(tmp_path, fakes):
    fakes.pace = no_pace
    async with running(tmp_path / "allout.db", fakes) as server:
        yield server


@pytest.fixture
def server(drawing_server, scenes):
    return drawing_server
