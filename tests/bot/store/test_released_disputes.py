"""A dispute that was open under 0.1.0 is open after the upgrade, and can be closed."""

import shutil
from pathlib import Path

from bot.app import build_services
from bot.store.database import Database
from tests.bot.driver import START


async def test_the_released_dispute_is_open_and_its_opener_can_withdraw_it(tmp_path):
    database = Database(shutil.copy(Path(__file__).with_name("releases") / "0.1.0.sqlite", tmp_path / "allout.db"))
    await database.open()
    try:
        services = build_services(database, lambda: START)
        archive = services.archive
        ((guild_id,),) = await database.reader.execute_fetchall("SELECT DISTINCT guild_id FROM games")
        ((game_id, _, title),) = await archive.disputed_on(guild_id)
        assert title == "rewound, reseated and disputed"
        (complaint,) = await archive.audit(await archive.game_on(guild_id, game_id), 1)
        await services.disputes.withdraw(guild_id, game_id, complaint.actor_id, complaint.number)
        assert await archive.disputed_on(guild_id) == []
    finally:
        await database.close()
