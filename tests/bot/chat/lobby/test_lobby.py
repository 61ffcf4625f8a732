import pytest

from tests.bot.driver import Table
from tests.bot.wars import FINISHED_GAME, FRONT


async def test_a_game_opens_in_a_public_thread_of_its_own(server):
    host = server.member("host")
    for title in ("First war", "Second war"):
        answer = await server.use(host, server.channel, "game new", title=title)

    first, second = server.channel.threads
    assert (first.name, second.name) == ("First war", "Second war")
    assert f"<#{second.id}>" in answer.text
    assert all(request.json["type"] == 11 for request in server.requests if request.path.endswith("/threads"))
    assert server.posts(second)[0].pinged == {host.id}
    assert not server.posts(server.channel)
    astray = await server.use(host, server.channel, "game join")
    assert f"<#{second.id}>, <#{first.id}>" in astray.text


async def test_a_war_is_played_in_a_thread(server):
    players = {"nordic": server.member("first"), "albion": server.member("second")}
    await server.use(players["nordic"], server.channel, "game new")
    table = Table(server, server.channel.threads[0], players)
    for faction in players:
        await table.say(faction, "game join", faction=faction)
    await table.say("nordic", "game start")
    assert table.posts()[-1].pinged == table.ids("nordic", "albion")
    assert "already has a game" in await table.say("albion", "game new", here=True)
    opened = await table.say("albion", "game new")
    assert f"The game is open in <#{server.channel.threads[1].id}>" in opened


async def test_the_lobby_is_one_post_that_follows_the_seats(server):
    table = await server.table(factions=["rusviet"], start=False)
    guest = server.member("guest")

    assert "Rusviet is taken. You can play Nordic" in await table.say(guest, "game join", faction="Rusviet Union")
    assert 'did you mean "saxony"' in await table.say(guest, "game join", faction="saxoni")
    assert "at least two players" in await table.say("rusviet", "game start")
    assert await table.suggested(guest, "game join", "faction", "a") == ["albion"]
    assert "rusviet" not in await table.suggested(guest, "game join", "faction")
    await table.say(guest, "game join", faction="SAXONY")
    await table.say(guest, "game join", faction="albion")
    (lobby,) = table.posts()
    assert "**Saxony** (free)" in lobby.text
    assert "**Albion** (guest)" in lobby.text

    await table.say(guest, "game leave")
    assert "guest" not in table.posts()[0].text
    assert "no seat" in await table.say(guest, "game leave")


async def test_joining_without_a_faction_draws_a_free_one(server):
    table = await server.table(FRONT, start=False)
    await table.say("saxony", "game leave")
    assert "You play **Saxony**" in await table.say(server.member("guest"), "game join")
    assert "Every seat" in await table.say(server.member("late"), "game join")


@pytest.mark.parametrize(
    ("command", "options"), [("game start", {}), ("game cancel", {}), ("game rules", {"preset": "short"})]
)
async def test_only_the_host_or_a_manager_runs_the_lobby(server, command, options):
    table = await server.table(FRONT, start=False)
    assert "Only the host" in await table.say("saxony", command, **options)
    assert "🚫" not in await table.say(server.member("manager", manage_guild=True), command, **options)


async def test_a_cancelled_or_finished_game_frees_its_channel(server):
    table = await server.table(FRONT, start=False)
    await table.say("rusviet", "game cancel")
    assert "cancelled" in table.posts()[0].text
    assert "cancelled" in await table.say("rusviet", "war pass")

    table = await server.table(FRONT)
    assert "already begun" in await table.say("rusviet", "game cancel")
    assert "already begun" in await table.say(server.member("late"), "game join")
    assert "already has a game" in await table.say("rusviet", "game new", here=True)
    await table.play("rusviet: resign")
    assert "Saxony wins" in await table.say("rusviet", "status")
    await server.table(FRONT)


async def test_house_rules_come_from_the_file_then_a_preset_then_single_options(server):
    table = await server.table(FRONT + "[house_rules]\nairship_range = 3", start=False, victory_points=30)
    assert "Airships fly 3 steps" in table.posts()[0].text
    assert "30 points" in table.posts()[0].text

    await table.say("rusviet", "game rules", preset="campaign", rule="relentless", value="true")
    assert "from 10 to 51" in await table.say("rusviet", "game rules", rule="victory_points", value="9")
    assert "together with its value" in await table.say("rusviet", "game rules", rule="airships")
    assert await table.suggested("rusviet", "game rules", "value", rule="airship_range") == ["1", "2", "3"]
    await table.say("rusviet", "game start")

    rules = (await table.state()).public.house_rules
    assert (rules.surrender, rules.relentless, rules.airship_range, rules.victory_points) == ("all", True, 2, 25)
    opening = next(post.text for post in table.posts() if "Order of play" in post.text)
    assert "on all of its gates, from round 4 on" in opening
    assert "Rusviet may repeat an action" in opening
    assert "The attacker wins a tie only with a mech" in opening


async def test_a_house_rule_that_the_position_cannot_bear_is_refused(server):
    table = await server.table(FRONT + 'airship = "E4"\naboard = 2', start=False)
    assert "factions.saxony.aboard" in await table.say("rusviet", "game rules", rule="airships", value="false")
    assert "has begun" in await table.say("rusviet", "game start")


async def test_league_is_recommended_from_three_factions_up(server):
    table = await server.table(factions=["nordic", "rusviet"], start=False)
    assert "recommended" not in table.posts()[0].text
    await table.say(server.member("third"), "game join")
    assert "league preset is recommended" in table.posts()[0].text
    await table.say("nordic", "game rules", preset="league")
    assert "recommended" not in table.posts()[0].text


async def test_a_file_needs_a_player_for_each_of_its_factions_and_no_other(server):
    table = await server.table(FINISHED_GAME, start=False)
    assert "Nordic is not in this game" in await table.say("saxony", "game leave") + await table.say(
        "saxony", "game join", faction="nordic"
    )
    assert "needs a player for Saxony" in await table.say("rusviet", "game start")


async def test_an_uploads_seed_and_deck_are_ignored(server):
    rigged = "Seed = 7\ndeck = [5, 5, 5, 5, 5]\n" + FRONT
    tables = [await server.table(rigged, channel=server.guild.create_text_channel(name)) for name in "ab"]

    first, second = [await table.state() for table in tables]
    assert 7 not in (first.secrets.seed, second.secrets.seed)
    assert first.secrets.deck[:5] != (5, 5, 5, 5, 5)
    assert first.secrets.deck != second.secrets.deck
    assert "cards" not in (await tables[0].game()).setup


@pytest.mark.parametrize(
    ("war", "notice"),
    [
        (FRONT, "the host knows the hand of Rusviet and the hand of Saxony"),
        (FINISHED_GAME + '[factions.togawa]\nscore = 3\ntraps = { G6 = "power" }', "penalties of Togawa's armed traps"),
        (FINISHED_GAME + "cards = 3", "It supplied no secret"),
    ],
)
async def test_the_lobby_says_whether_the_uploader_supplied_a_secret(server, war, notice):
    table = await server.table(war, start=False)
    assert notice in table.posts()[0].text


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (FRONT.replace("E5", "E9").encode(), 'factions.rusviet.divisions.E9: "E9" is not a hex'),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "not a text file"),
        (b"#" * 1_100_000, "at most 1 MB"),
        (b'start = "standard"\nencounters = []', "a game needs at least 2 factions"),
        (f'orders = "rusviet: resign"{FRONT}'.encode(), "has 1 order, and only a seat's holder gives its orders"),
    ],
    ids=["hex", "picture", "large", "standard", "orders"],
)
async def test_a_bad_upload_is_explained_and_opens_nothing(server, data, words):
    answer = await server.use(server.member("host"), server.channel, "game new", file=("war.toml", data))
    assert words in answer.text
    assert not server.channel.threads


async def test_a_missing_permission_is_named_before_anything_is_made(server):
    channel, host = server.channel_denying("create_public_threads", "attach_files"), server.member("host")
    assert "Attach Files and Create Public Threads" in (await server.use(host, channel, "game new")).text
    assert "I need Attach Files." in (await server.use(host, channel, "game new", here=True)).text
    assert "no game" in (await server.use(host, channel, "status")).text


async def test_a_refused_thread_offers_the_channel(server):
    server.fail("POST", "/channels/*/threads", status=400, code=160006)
    assert "here set to True" in (await server.use(server.member("host"), server.channel, "game new")).text
