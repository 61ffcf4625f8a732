"""A channel that opens again, and a game that is broken, as the rest of the bot meets them."""

import asyncio

import discord
import pytest

from bot.store import servers
from tests.bot.chat.delivery.test_delivery import messages_of, titles
from tests.bot.wars import FRONT


async def damage(table):
    game = await table.game()
    async with table.server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE snapshots SET state = x'00' WHERE game_id = ?", (game.id,))


async def delivered(server):
    """SimCord does not wait for what it did not begin."""
    await asyncio.gather(*server.bot.outbox_sender._rounds.values())


@pytest.mark.parametrize("news", ["a role for the bot", "a new login"])
async def test_a_refused_post_goes_out_once_the_bot_may_have_its_permission_back(server, news):
    table, role = await server.table(FRONT), server.role("Bots", send_messages=True)
    server.fail("POST", messages_of(table), status=403, code=50013, times=None)
    await table.play("rusviet: pass")
    server.mend()
    await server.wait(1)
    assert titles(table) == []
    guild = server.bot.get_guild(server.guild.id)
    if news == "a new login":
        await server.bot.on_guild_available(guild)
    else:  # Discord tells a bot of its own roles without the members intent, and SimCord does not
        before = discord.Member._copy(guild.me)
        guild.me._update({"roles": [role.id]})
        await server.bot.on_member_update(before, guild.me)
    await delivered(server)
    assert titles(table) == ["Round 1: Rusviet"]
    assert await table.deadline("saxony")


async def test_a_lobby_does_not_count_against_the_cap_while_its_channel_is_closed(server):
    host, db = server.member("host"), server.bot.services.database.reader
    server.fail("POST", f"/channels/{server.channel.id}/messages", status=403, code=50001, times=None)
    await server.use(host, server.channel, "game new", here=True)
    assert await servers.open_games(db, server.guild.id) == 0
    server.mend()
    await server.use(host, server.channel, "game join")
    assert await servers.open_games(db, server.guild.id) == 1


async def test_a_damaged_game_does_not_keep_the_clocks_of_a_left_server_running(server, logged_errors):
    broken, sound = await server.table(FRONT), await server.table(FRONT, channel=server.guild.create_text_channel("b"))
    await damage(broken)
    server.fail("POST", messages_of(sound), status=403, code=50001, times=None)
    await server.bot.on_guild_remove(server.guild)
    await delivered(server)
    assert await sound.deadline("rusviet") is None
    assert logged_errors.pop().getMessage().startswith(f"Game {(await broken.game()).id}:")


async def test_a_damaged_game_answers_autocomplete_with_nothing(server):
    table = await server.table(FRONT)
    await damage(table)
    assert await table.suggested("rusviet", "war corps", "from") == []
    assert await table.suggested("rusviet", "gm order", "text", faction="rusviet") == []
    assert await table.suggested("rusviet", "game dispute", "order") == []
    assert await table.suggested("rusviet", "game join", "faction") == []
