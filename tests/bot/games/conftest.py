import pytest

from bot.store.database import Database


@pytest.fixture
async def database(tmp_path, fakes):
    database = Database(tmp_path / "allout.db", fakes.connect)
    await database.open()
    yield database
    await database.close()
