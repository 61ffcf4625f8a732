import asyncio

import pytest

from bot.games.errors import GameError
from bot.games.lobby.setup import Setup, setup_of
from bot.games.servers.settings import Servers, ServerSettings
from bot.store import games
from bot.store.games import Person, Place
from rules.core.house_rules import PRESETS
from tests.bot.wars import FRONT


@pytest.fixture
def admin(server):
    return server.member("admin", manage_guild=True)


async def say(server, member, command, channel=None, **options):
    return (await server.use(member, channel or server.channel, command, **options)).text


async def stored(server):
    return await Servers(server.bot.services.database).settings(server.guild.id)


async def test_anybody_reads_the_settings_and_only_a_moderator_changes_them(server, admin):
    player = server.member("player")
    assert "Only a moderator" in await say(server, player, "gm settings", max_games=1)
    assert "no cap" in await say(server, player, "gm settings")
    assert "Saved" in await say(server, admin, "gm settings", max_games=3)
    await server.restart()
    assert "3 at most" in await say(server, player, "gm settings")
    assert "no cap" in await say(server, admin, "gm settings", reset="max_games")


async def test_the_role_moderates_while_it_is_held_and_on_its_own_server_only(server, admin):
    role, other = server.role("Referees"), server.another()
    judge = server.member("judge", role)
    assert "Only a moderator" in await say(server, judge, "gm settings", pace="live")
    assert role.mention in await say(server, admin, "gm settings", moderator_role=role)
    assert "Saved" in await say(server, judge, "gm settings", pace="live")
    for visitor in (other.admit(judge, other.role("Referees")), other.admit(admin)):
        assert "Only a moderator" in await say(other, visitor, "gm settings", pace="live")
    assert await stored(other) == ServerSettings()
    for change in ({"moderator_role": server.role("Friends")}, {"reset": "moderator_role"}):
        assert "Only somebody with Manage Server" in await say(server, judge, "gm settings", **change)
    await server.set_role(judge, role, held=False)
    assert "Only a moderator" in await say(server, judge, "gm settings", pace="none")


async def test_a_bad_setting_is_refused_with_all_that_came_with_it(server, admin):
    for options, words in [
        ({"moderator_role": server.guild.default_role}, "every hand"),
        ({"pace": "soon"}, "is not a pace"),
        ({"rule": "victory_points"}, "together with its value"),
        ({"rule": "victory_points", "value": "3"}, "10"),
        ({"remove_channel": server.channel}, "is not on the list"),
    ]:
        answer = await say(server, admin, "gm settings", max_games=2, **options)
        assert answer.startswith("🚫")
        assert words in answer
    assert await stored(server) == ServerSettings()


async def test_only_the_host_role_and_moderators_open_games(server, admin):
    role, player = server.role("Hosts"), server.member("player")
    await say(server, admin, "gm settings", host_role=role)
    assert 'those with the role "Hosts"' in await say(server, player, "game new")
    assert not server.channel.threads
    for member in (server.member("host", role), admin):
        assert "is open" in await say(server, member, "game new")
    await say(server, admin, "gm settings", host_role=server.guild.default_role)
    assert "is open" in await say(server, player, "game new")


async def test_games_open_in_the_listed_channels_their_threads_and_categories(server, admin):
    category, player = server.guild.create_category("Games"), server.member("player")
    scythe = server.guild.create_text_channel("scythe")
    under = server.guild.create_text_channel("wars", category=category)
    for home in (scythe, category):
        await say(server, admin, "gm settings", add_channel=home)
    assert "#scythe or a channel under Games" in await say(server, player, "game new")
    for channel in (scythe, under):
        assert "is open" in await say(server, player, "game new", channel)
        await say(server, player, "game cancel", channel.threads[0])
        assert "is open" in await say(server, player, "game new", channel.threads[0])
    await say(server, admin, "gm settings", remove_channel=scythe)
    assert "does not allow games here" in await say(server, player, "game new", scythe)


async def test_the_cap_counts_this_servers_open_games_and_holds_in_a_race(server, admin):
    other = server.another()
    await say(other, other.member("player"), "game new")
    await say(server, admin, "gm settings", max_games=1)
    assert "is open" in await say(server, admin, "game new", here=True)
    assert "allows 1 open game" in await say(server, admin, "game new")
    assert not server.channel.threads
    await say(server, admin, "game cancel")
    places = [Place(server.guild.id, server.guild.create_text_channel(name).id) for name in "ab"]
    opening = [server.bot.services.lobbies.open(place, Person(admin.id, "admin"), "Race", Setup()) for place in places]
    assert [isinstance(one, GameError) for one in await asyncio.gather(*opening, return_exceptions=True)] == [0, 1]


@pytest.mark.parametrize(
    ("options", "pace", "rules"),
    [
        ({}, 300, PRESETS["short"].model_copy(update={"relentless": True})),
        ({"pace": "none", "relentless": False}, None, PRESETS["short"]),
        ({"file": ("war.toml", FRONT.encode())}, 300, PRESETS["classic"]),
    ],
)
async def test_a_new_game_begins_with_the_servers_defaults(server, admin, options, pace, rules):
    await say(server, admin, "gm settings", pace="live", preset="short", rule="relentless", value="true")
    await say(server, server.member("host"), "game new", here=True, **options)
    setup = setup_of(await games.at(server.bot.services.database.reader, Place(server.guild.id, server.channel.id)))
    assert (setup.pace, setup.house_rules) == (pace, rules)
