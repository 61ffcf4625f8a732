import pytest

from bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "allout.db")
    await database.open()
    yield database
    await database.close()
