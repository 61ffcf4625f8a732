"""The threads to which a moderator cannot move a game, and the note that a moved game leaves behind."""

import discord
import pytest

from tests.bot.moderating import overrule, preview
from tests.bot.wars import FRONT


@pytest.mark.parametrize("archived", [False, True])
async def test_a_game_is_not_moved_to_a_locked_thread(server, archived):
    table, moderator = await server.table(FRONT), server.member("moderator", manage_guild=True)
    made = await server.bot.get_channel(server.channel.id).create_thread(
        name="annex", type=discord.ChannelType.public_thread
    )
    await made.edit(locked=True, archived=archived)
    await server.wait(0)
    (thread,) = server.channel.threads
    assert "annex: This thread is locked" in (await preview(table, moderator, "move", to=thread)).text

    await made.edit(locked=False, archived=False)
    await server.wait(0)
    await overrule(table, moderator, "move", to=thread)
    assert table.ids(*table.players) <= {member.id for member in await made.fetch_members()}
    (signpost,) = [one.json for one in server.requests if "has moved this game" in str(one.json)]
    assert discord.MessageFlags._from_value(signpost.get("flags", 0)).suppress_notifications
