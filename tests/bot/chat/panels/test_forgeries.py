"""Taps that no button on the person's screen would send."""

from random import Random

from bot.chat.registry import SCREENS
from tests.bot.driver import MINUTE, Asked
from tests.bot.moderating import announcements, preview
from tests.bot.wars import ATTACK, FRONT

ARGUMENTS = (
    "",
    "saxony",
    "-1",
    "9" * 30,
    "pass",
    "bid.7.55",
    "yes.0",
    "1.yes",
    "..@@",
    "battle.9.all.0.never.1",
    "٣",
    "resign",
)


async def test_no_forged_id_from_an_onlooker_changes_or_shows_anything(server):
    table, random = await server.table(FRONT), Random(1)
    await table.play(*ATTACK, "saxony: bid 2 cards 4")
    game, state, posts, onlooker = await table.game(), await table.state(), table.posts(), server.member("onlooker")
    for screen in sorted(SCREENS):
        for argument in random.sample(ARGUMENTS, 3):
            server.clock.now += MINUTE
            ticket = random.choice(("", "d1", "d3", "d4", "s3"))
            answer = await server.forge(
                onlooker, table.channel, posts[-1], f"aow:{game.id}:{ticket}:{screen}:{argument}"
            )
            assert isinstance(answer, Asked) or not any(
                word in answer.text for word in ("card 4", "3, 4", "went wrong")
            )
    assert (await table.game(), await table.state(), table.posts()) == (game, state, posts)


async def test_no_forged_value_from_a_player_acts_for_another_seat_or_breaks_a_rule(server):
    table = await server.table(FRONT)
    await table.play(*ATTACK)
    game, state = await table.game(), await table.state()
    _, seal, _ = (await table.tap("saxony", None, "Bid by hand", "2", "No card")).find("Seal")
    head = seal.partition(":give:")[0]
    forged = [
        f"{head}:give:{trail}" for trail in ("bid.7.none", "bid.2.5", "bid.2.34x", "pass", "resign", "bid.-1.none")
    ]
    for who, custom_id in (("rusviet", seal), *(("saxony", one) for one in (*forged, "aow", "aow:1:d1:nowhere:", ""))):
        answer = await server.forge(table.players[who], table.channel, table.last, custom_id or "x")
        assert "earlier moment" in answer.text or "🚫" in answer.text, custom_id
    assert (await table.game(), await table.state()) == (game, state)


async def test_an_id_from_another_game_or_server_is_refused(server):
    abroad = server.another()
    here, there = await server.table(FRONT), await abroad.table(FRONT)
    near = await server.table(FRONT, channel=server.guild.create_text_channel("near"))
    _, passing, _ = (await here.tap("rusviet", None, "Pass")).find("Pass")
    moderator = server.member("moderator", manage_guild=True)
    _, confirm, _ = (await preview(here, moderator, "abort")).find("Confirm")
    before = [await table.state() for table in (here, there, near)]
    for table in (there, near):
        answer = await table.server.forge(table.players["rusviet"], table.channel, table.last, passing)
        assert "earlier moment" in answer.text
    visitor = abroad.admit(moderator, abroad.role("Admins", manage_guild=True))
    assert "🚫" in (await abroad.forge(visitor, there.channel, there.last, confirm)).text
    assert [await table.state() for table in (here, there, near)] == before
    assert not announcements(here)
