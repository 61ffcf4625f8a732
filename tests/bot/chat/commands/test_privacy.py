"""Erasure is proved on the bytes of the database and its write-ahead log."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.games.lobby.entry.sheets import Sheet
from bot.games.lobby.setup import setup_of
from bot.store import audit, erasing, servers
from bot.store.audit import Act, Entry, Record
from rules import Faction
from tests.bot.driver import DAY
from tests.bot.wars import ATTACK, FRONT, THREE

ZONE = "Pacific/Chatham"


def traces(server, number, *texts):
    """SQLite stores an id as 8 bytes, as a 9-byte key, or within JSON as digits."""
    path = server.bot.services.database.path
    data = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    key = bytes([*(0x80 | number >> shift & 0x7F for shift in range(57, 7, -7)), number & 0xFF])
    forms = {
        "id": number.to_bytes(8),
        "key": key,
        "digits": str(number).encode(),
        **{one: one.encode() for one in texts},
    }
    return {name for name, form in forms.items() if form in data}


def rows(server, sql):
    with closing(sqlite3.connect(server.bot.services.database.path)) as db:
        return db.execute(sql).fetchall()


async def forget(server, member):
    asked = await server.use(member, server.channel, "me forget")
    assert "You are forgotten" in (await server.tap(member, asked, "Forget me")).text


async def game_of(server, name, *players, start=True):
    """The first hosts and plays Rusviet."""
    channel = server.guild.create_text_channel(name)
    await server.use(players[0], channel, "game new", here=True, file=("war.toml", FRONT.encode()))
    for player, faction in zip(players, ("rusviet", "saxony"), strict=False):
        await server.use(player, channel, "game join", faction=faction)
    if start:
        await server.use(players[0], channel, "game start")
    return channel


async def resign(server, member, channel):
    asked = await server.use(member, channel, "war order", text="resign")
    assert "🚫" not in (await server.tap(member, asked, "Resign")).text


async def test_nothing_is_erased_without_confirmation(server):
    table = await server.table(FRONT)
    asked = await server.use(table.players["rusviet"], table.channel, "me forget")
    assert "You leave 1 open game" in asked.text
    assert (await table.tap("rusviet", asked, "Cancel")).text == "Nothing was erased."
    assert len((await table.game()).seats) == 2


async def test_no_byte_of_a_forgotten_person_is_left_on_any_server(server):
    leaver, stayer, other = server.member("Leaving player"), server.member("Staying player"), server.another()
    await server.use(leaver, server.channel, "me settings", time_zone=ZONE, quiet_hours=3, quiet_from=10)
    await resign(server, leaver, await game_of(server, "over", leaver, stayer))
    await game_of(server, "running", leaver, stayer)
    await game_of(other, "lobby", other.admit(leaver), other.admit(stayer), start=False)
    async with server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE games SET title = ?", (f"For <@!{leaver.id}>",))
        entry = Entry(Act.SEAT, f"<@{leaver.id}>, <@!{leaver.id}> or {leaver.id} asked", faction=Faction.RUSVIET)
        await audit.add(db, 1, Record(entry, stayer.id, leaver.id, actor_id=leaver.id, number=1))
        await audit.add(db, 1, Record(entry, leaver.id, stayer.id, actor_id=stayer.id, number=2))
    assert rows(server, f"SELECT 1 FROM timers WHERE instr(schedule, '{ZONE}')")
    assert "Leaving player" in (await server.use(stayer, server.channel, "game records")).text
    assert traces(server, leaver.id, leaver.name, ZONE) == {"id", "key", "digits", leaver.name, ZONE}

    await forget(server, leaver)

    assert traces(server, leaver.id, leaver.name, ZONE) == set()
    assert traces(server, stayer.id, stayer.name) >= {"id", stayer.name}
    assert rows(server, "SELECT DISTINCT title FROM games") == [("For somebody",)]
    assert (await audit.up_to(server.bot.services.database.reader, 1, 1, 1))[0].entry.reason.count("somebody") == 3
    people = rows(server, "SELECT actor_id, before_id, after_id FROM audit")
    assert people == [(None, stayer.id, None), (stayer.id, 0, stayer.id)]
    board = (await server.use(stayer, server.channel, "game records")).text
    assert ("Leaving player" in board, "Staying player" in board) == (False, True)


@pytest.mark.parametrize(("who", "orders"), [("rusviet", ()), ("saxony", ATTACK)])
async def test_the_computer_plays_on_for_the_forgotten_and_anybody_may_take_the_seat(server, who, orders):
    table = await server.table(THREE)
    for line in orders:
        await table.play(line)
    assert who in await table.waiting()
    await forget(server, table.players[who])
    assert any("was handed to the computer" in post.text for post in table.posts())
    assert who not in await table.waiting()
    assert "computer plays" in await table.say("polania", "status")
    assert "You play" in await table.say(server.member("newcomer"), "game join", faction=who)


async def test_a_lobby_passes_to_another_player_or_is_called_off(server):
    host, guest = server.member("First host"), server.member("guest")
    shared = await game_of(server, "shared", host, guest, start=False)
    alone = await game_of(server, "alone", host, start=False)
    await forget(server, host)
    assert "cancelled" in server.posts(alone)[0].text
    assert f"Hosted by <@{guest.id}>" in server.posts(shared)[0].text
    assert "First host" not in server.posts(shared)[0].text
    await server.use(server.member("newcomer"), shared, "game join")
    assert "has begun" in (await server.use(guest, shared, "game start")).text


async def test_the_next_host_learns_no_hand_that_the_forgotten_one_typed(server):
    table = await server.table(factions=["rusviet", "saxony"], start=False)
    sheets = {
        Faction.RUSVIET: Sheet(answers={"cards": "2 5"}),
        Faction.SAXONY: Sheet(answers={"cards": "3 4"}),
        Faction.POLANIA: Sheet(answers={"cards": "5 5 4"}, from_host=("cards",)),
    }
    host = table.players["rusviet"]
    await server.bot.services.lobbies.set_up(
        (await table.game()).place, host.id, lambda s: s.but(sheets=sheets), manager=False
    )
    await forget(server, host)
    hands = {faction: sheet.answers["cards"] for faction, sheet in setup_of(await table.game()).sheets.items()}
    assert hands == {"rusviet": "2 cards", "saxony": "3 4", "polania": "3 cards"}


async def test_a_damaged_war_does_not_stand_in_the_way(server, logged_errors):
    table = await server.table(FRONT)
    async with server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE snapshots SET state = x'00'")
    await forget(server, leaver := table.players["rusviet"])
    assert traces(server, leaver.id, leaver.name) == set()
    assert logged_errors[0].getMessage().startswith("Game 1:")
    logged_errors.clear()


async def test_a_large_file_is_rebuilt_with_the_daily_backup_which_holds_no_trace(server, monkeypatch):
    monkeypatch.setattr(erasing, "_QUICK_BYTES", 0)
    await forget(server, leaver := (await server.table(FRONT)).players["saxony"])
    assert traces(server, leaver.id, leaver.name)
    await server.bot.housekeeper.do_chores()
    assert traces(server, leaver.id, leaver.name) == set()
    (backup,) = (server.bot.services.database.path.parent / "backups").iterdir()
    assert leaver.name.encode() not in backup.read_bytes()


async def chores_after(server, seconds):
    server.clock.now += seconds
    await server.bot.housekeeper.do_chores()


@pytest.mark.parametrize("offline", [False, True])
async def test_a_server_is_deleted_30_days_after_the_bot_leaves_it(server, offline):
    left = server.another()
    only_there, both = left.member("Only there", manage_guild=True), server.member("On both")
    await left.use(only_there, left.channel, "gm settings", max_games=5)
    await left.use(only_there, left.channel, "me settings", time_zone=ZONE)
    await server.use(both, server.channel, "me settings", time_zone="Berlin")
    await resign(left, only_there, await game_of(left, "over", only_there, visitor := left.admit(both)))
    await game_of(left, "running", only_there, visitor)
    await game_of(server, "kept", both, server.member("third"))
    if offline:
        del server._env.backend.guilds[left.guild.id]  # no event tells of it
        await server.restart()
    else:
        await left.remove_bot()

    await chores_after(server, 0)
    await chores_after(server, 30 * DAY - 1)
    assert rows(server, "SELECT count(*) FROM games") == [(3,)]
    await chores_after(server, 1)

    assert traces(server, left.guild.id) == traces(server, only_there.id, only_there.name, ZONE) == set()
    assert rows(server, "SELECT DISTINCT game_id FROM snapshots") == [(3,)]
    assert rows(server, "SELECT zone FROM profiles") == [("Europe/Berlin",)]


async def test_coming_back_cancels_the_deletion(server):
    guild = server._env.backend.guilds[server.guild.id]
    await server.table(FRONT)
    await server.remove_bot()
    await chores_after(server, 0)
    assert list(await servers.departures(server.bot.services.database.reader)) == [server.guild.id]
    server._env.backend.guilds[server.guild.id] = replace(guild, channel_ids=[])
    await server.restart()
    await chores_after(server, 31 * DAY)
    assert await servers.departures(server.bot.services.database.reader) == {}
    assert rows(server, "SELECT status FROM games") == [("running",)]


async def test_nothing_is_deleted_unless_discord_confirms_that_the_bot_is_gone(server, logged_errors):
    await server.table(FRONT)
    await server.remove_bot()
    await chores_after(server, 0)
    server.fail("GET", "/guilds/*", status=503)
    await chores_after(server, 31 * DAY)
    assert rows(server, "SELECT count(*) FROM games") == [(1,)]
    assert "tried again" in logged_errors.pop().getMessage()
    await chores_after(server, 600)
    assert rows(server, "SELECT count(*) FROM games") == [(0,)]
