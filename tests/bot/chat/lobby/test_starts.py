"""Computer seats, the deal, solo wars, rematches, going on from an export, and the server's defaults."""

import pytest

from bot.computer.war.length import usual_length
from bot.games.lobby import setup
from bot.games.session.state import SessionState
from bot.store import games
from rules import Faction
from rules.core.house_rules import PRESETS
from tests.bot.driver import Table
from tests.bot.wars import FRONT

LATE = """
start = "war"
round = 6
turn = "saxony"
first = "rusviet"
discards = [5, 5, 5, 5]
[factions.rusviet]
in_war = false
[factions.togawa]
cards = [2, 3]
airship = "lost"
divisions = { G7 = 2 }
traps = { G6 = "power" }
[factions.saxony]
cards = [4, 4, 4]
inherited = 9
divisions = { G1 = 4 }
[[truces]]
between = ["togawa", "saxony"]
territories = ["G1"]
until = 7
"""


async def books(table):
    return SessionState.model_validate_json(
        await games.session_json(table.server.bot.services.database.reader, (await table.game()).id)
    )


async def finish(table):
    async with table.server.bot.services.database.transaction() as db:
        await games.set_status(db, (await table.game()).id, games.Status.OVER)


async def solo(server, **options):
    table = Table(server, server.channel, {"own": server.member("loner")})
    assert "has begun" in await table.say("own", "game solo", here=True, **options)
    return table


@pytest.fixture
def deals(monkeypatch):
    asked, deal = [], setup.quick_start
    monkeypatch.setattr(setup, "quick_start", lambda *given: asked.append(given[3]) or deal(*given))
    return asked


async def test_the_host_adds_and_removes_computers(server):
    table = await server.table(factions=["rusviet"], start=False)
    guest = server.member("guest")
    assert "Only the host" in (await table.tap(guest, table.posts()[0], "Computers")).text
    taps = ("Computers", "⬛ Saxony: hard", "🟦 Nordic: easy", "🟩 Albion: expert", "🟦 Nordic: free")
    await table.tap("rusviet", table.posts()[0], *taps)
    assert "**Saxony** (🤖 hard computer)" in table.posts()[0].text
    assert "Saxony is taken" in await table.say(guest, "game join", faction="saxony")

    await table.say("rusviet", "game leave")
    assert "at least one person" in await table.say("rusviet", "game start")
    await table.say(guest, "game join", faction="nordic")
    await table.tap("rusviet", table.posts()[0], "Start", "Start the war")
    kept = await books(table)
    levels = {one: seat.level if seat.computer else None for one, seat in kept.seats.items()}
    assert (levels, kept.solo) == ({"nordic": None, "saxony": "hard", "albion": "expert"}, False)


async def test_the_lobby_says_how_long_a_war_with_its_settings_lasts(server):
    table = await server.table(factions=["rusviet", "saxony", "albion"], start=False)
    assert (
        "usually {} to {} rounds for 3 factions".format(*usual_length(3, PRESETS["classic"])) in table.posts()[0].text
    )
    await table.say("rusviet", "game rules", rule="round_limit", value="1")
    assert "usually 1 round for 3" in table.posts()[0].text


async def test_the_lobby_warns_of_rules_under_which_a_war_may_never_end(server):
    table = await server.table(factions=["rusviet", "saxony", "albion", "nordic"], start=False)
    for rule, value, warned, open_ended in (
        ("surrender", "siege", False, False),
        ("surrender", "off", True, True),
        ("surrender", "all", True, True),
        ("round_limit", "100", False, True),
        ("round_limit", "40", False, False),
    ):
        await table.say("rusviet", "game rules", rule=rule, value=value)
        (lobby,) = table.posts()
        assert ("can drag on without end" in lobby.text, "40 rounds or more" in lobby.text) == (warned, open_ended)


async def test_the_deal_is_even_unless_the_host_chooses_the_historical_one(server, deals):
    await server.table(factions=["rusviet", "saxony"])
    table = await server.table(
        factions=["rusviet", "saxony"], channel=server.guild.create_text_channel("b"), start=False
    )
    assert not (await table.tap("saxony", table.posts()[0], "Settings")).labels
    await table.tap("rusviet", table.posts()[0], "Settings", "Start: historical", "Preset: short", "Pace: live")
    assert all(word in table.posts()[0].text for word in ("historical", "rules: short", "live, 5 minutes"))
    await table.say("rusviet", "game start")
    assert deals == ["even", "historical"]


async def test_a_file_leaves_no_other_start_to_choose(server):
    options = {"file": ("war.toml", FRONT.encode()), "start": "guided"}
    assert "no other start" in (await server.use(server.member("host"), server.channel, "game new", **options)).text


@pytest.mark.parametrize("level", ["hard", pytest.param("expert", marks=pytest.mark.slow)])
async def test_one_command_begins_a_solo_war(server, deals, level):
    table = await solo(server, faction="crimea", opponents=3, level=level, start="historical", preset="short")
    kept = await books(table)
    assert (kept.solo, kept.pace, deals) == (True, None, ["historical"])
    assert [seat.level for seat in kept.seats.values() if seat.computer] == [level] * 3
    assert list((await table.game()).seats) == ["crimea"]
    assert (await table.state()).public.house_rules == PRESETS["short"]


async def test_a_solo_rematch_begins_at_once(server):
    table = await solo(server, faction="crimea")
    first, factions = await table.game(), set((await books(table)).seats)
    await finish(table)
    assert "has begun" in await table.say("own", "game rematch")
    assert ((await table.game()).id, (await table.game()).status) == (first.id + 1, "running")
    assert ((await books(table)).solo, set((await books(table)).seats)) == (True, factions)


async def test_a_rematch_has_the_same_people_computers_and_settings(server):
    players = {"nordic": server.member("first"), "albion": server.member("second")}
    await server.use(players["nordic"], server.channel, "game new", preset="short", pace="live", start="historical")
    table = Table(server, server.channel.threads[0], players)
    for faction in players:
        await table.say(faction, "game join", faction=faction)
    await table.tap("nordic", table.posts()[0], "Computers", "⬛ Saxony: hard")
    await table.say("nordic", "game start")
    assert "once this war is over" in await table.say("albion", "game rematch")
    await finish(table)

    assert "Only those who were in" in await table.say(server.member("passer"), "game rematch")
    answers = [await table.say(who, "game rematch") for who in ("albion", "nordic")]
    _, thread = server.channel.threads
    assert all(f"<#{thread.id}>" in answer for answer in answers)
    again = Table(server, thread, players)
    lobby, call = again.posts()
    assert (lobby.pinged, call.pinged) == (table.ids("albion"), table.ids("nordic"))
    same = ("**Nordic** (first)", "**Albion** (second)", "**Saxony** (🤖 hard", "rules: short", "live", "historical")
    assert all(words in lobby.text for words in same)
    assert "has begun" in await again.say("albion", "game start")


async def test_a_war_goes_on_from_its_export_with_hands_entered_or_dealt(server):
    old = Table(
        server, server.guild.create_text_channel("old"), {one: server.member(one) for one in ("saxony", "togawa")}
    )
    await old.say("saxony", "game new", here=True, file=("war.toml", LATE.encode()))
    for faction in old.players:
        await old.say(faction, "game join", faction=faction)
    await old.say("saxony", "game start")
    (export,) = server.read(await server.use(old.players["saxony"], old.channel, "game export")).items()

    table = Table(server, server.channel, old.players)
    await table.say("saxony", "game new", here=True, file=export)
    assert "It supplied no secret" in table.posts()[0].text
    assert "Join as your faction" in (await table.tap("togawa", table.posts()[0], "Enter my cards")).text
    for faction in table.players:
        await table.say(faction, "game join", faction=faction)

    async def enter(who, cards):
        return (await table.fill(who, await table.tap(who, table.posts()[0], "Enter my cards"), cards=cards)).text

    assert "the hand has 2 cards" in await enter("togawa", "2 3 4")
    assert "does not have those cards" in await enter("saxony", "5 5 5")
    assert "5 and 5" in await enter("togawa", "55")
    await enter("saxony", "2 2 5")
    assert "cards of Togawa and Saxony do not all fit" in await table.say("saxony", "game start")
    assert "dealt at random" in await enter("saxony", "")
    await table.say("saxony", "game start")

    state = await table.state()
    assert state.public == (await old.state()).public
    assert (state.secrets.hands[Faction.TOGAWA], len(state.secrets.hands[Faction.SAXONY])) == ((5, 5), 3)
    assert "5 5" not in (await table.game()).setup
    await table.play("saxony: pass", "togawa: pass")
    assert (await table.state()).public.round == 7


async def test_the_servers_settings_hold_for_each_way_of_opening_a_game(server):
    moderator, host = server.member("moderator", manage_guild=True), server.member("host")
    await server.use(moderator, server.channel, "gm settings", max_games=1, pace="relaxed", preset="short")
    table = await server.table(FRONT)
    assert ((await books(table)).pace, (await table.state()).public.house_rules) == (3 * 86400, PRESETS["classic"])
    await table.play("rusviet: resign")

    await server.use(host, server.channel, "game new", victory_points=30)
    assert "After round 10" in server.posts(server.channel.threads[0])[0].text
    assert "allows 1 open game" in (await table.tap("saxony", table.last, "Rematch")).text
    for command in ("game new", "game solo", "game rematch"):
        assert "allows 1 open game" in await table.say("rusviet", command)
    assert len(server.channel.threads) == 1
