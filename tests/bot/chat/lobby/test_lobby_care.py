"""A lobby tells whom a change affects, asks before entries are lost, and outlives its host but not its players."""

import pytest

from tests.bot.driver import DAY, HOUR, Table
from tests.bot.wars import FRONT, THREE

MATS = {"abilities": ["riverwalk"], "upgrades": ["move"], "recruits": "1", "power": "2", "cards": "2 5"}


async def lobby(server):
    return await server.table(factions=["rusviet", "saxony", "polania"], start=False)


async def guided(server):
    table = await lobby(server)
    await table.tap("rusviet", table.posts()[0], "Enter a real game")
    return table


async def with_cards(server, by="saxony", cards="2 5"):
    """A guided lobby with a free seat, in which Saxony's cards have been entered."""
    table = await guided(server)
    form = await table.tap("rusviet", table.posts()[0], "Who played?")
    await table.fill("rusviet", form, factions=[*table.players, "nordic"], airships="yes")
    sheet = await table.tap(by, table.posts()[0], "Enter position", *(["⬛ Saxony"] if by != "saxony" else []))
    await table.fill(by, await table.tap(by, sheet, "2. Mats"), **MATS | {"cards": cards})
    return table


async def test_the_host_is_told_when_somebody_takes_the_last_seat(server):
    table = await server.table(THREE, start=False)
    await table.say("polania", "game leave")
    await table.say("polania", "game join")
    _, full = table.posts()
    assert full.pinged == table.ids("rusviet")
    assert "every seat is taken. The host can start" in full.text
    assert "has begun" in (await table.tap("rusviet", full, "Start", "Start the war")).text
    assert table.posts()[1].labels == []


async def test_a_new_host_is_not_said_to_know_the_secrets_of_the_file(server):
    table = await server.table(FRONT, start=False)
    assert "so the host knows" in table.posts()[0].text
    await table.tap("rusviet", table.posts()[0], "Leave", "Pass the lobby")
    assert "so the first host knows" in table.posts()[0].text


async def test_a_host_who_fills_the_lobby_is_not_told(server):
    table = Table(server, server.channel, {one: server.member(one) for one in ("rusviet", "saxony")})
    await table.say("rusviet", "game new", here=True, file=("war.toml", FRONT.encode()))
    await table.say("saxony", "game join")
    await table.say("rusviet", "game join")
    assert len(table.posts()) == 1


async def test_the_players_of_a_cancelled_lobby_are_told_once_they_are_awake(server):
    table = await lobby(server)
    await table.say("polania", "me settings", quiet_from=11, quiet_hours=3)
    assert await table.say("rusviet", "game cancel") == "The game is cancelled."
    assert (table.last.pinged, "was cancelled" in table.last.text) == (table.ids("saxony"), True)
    await server.do_chores(after=2 * HOUR)
    assert (table.last.pinged, "was cancelled" in table.last.text) == (table.ids("polania"), True)


async def test_a_player_whose_seat_the_host_frees_is_told(server):
    table = await lobby(server)
    await table.tap("rusviet", table.posts()[0], "Computers", "⬛ Saxony: free")
    assert (table.last.pinged, "as Saxony was freed" in table.last.text) == (table.ids("saxony"), True)


async def test_cancelling_asks_first_if_entries_would_be_lost(server):
    table = await with_cards(server)
    asked = await server.use(table.players["rusviet"], table.channel, "game cancel")
    assert "entered for Saxony will be lost" in asked.text
    assert "cancelled" not in table.posts()[0].text

    sheet = await table.tap("polania", table.posts()[0], "Enter position")
    await table.fill("polania", await table.tap("polania", sheet, "2. Mats"), **MATS)
    asked = await table.tap("rusviet", asked, "Cancel the game")
    assert "Polania" in asked.text
    assert "cancelled" not in table.posts()[0].text
    await table.tap("rusviet", asked, "Cancel the game")
    assert "This game was cancelled" in table.posts()[0].text


@pytest.mark.parametrize(
    ("who", "taps", "label"),
    [
        ("saxony", ["Leave"], "Leave"),
        ("saxony", ["Join", "🟦 Nordic"], "Change seats"),
        ("rusviet", ["Computers", "⬛ Saxony: free"], "Free the seat"),
    ],
)
async def test_giving_up_a_seat_asks_first_if_its_secrets_would_be_lost(server, who, taps, label):
    table = await with_cards(server)
    asked = await table.tap(who, table.posts()[0], *taps)
    assert "values of Saxony's cards will be lost" in asked.text
    await table.tap(who, asked, "Change nothing")
    assert "cards worth 2" in (await table.tap("saxony", table.posts()[0], "Enter position")).text
    await table.tap(who, table.posts()[0], *taps, label)
    assert "**Saxony** (free)" in table.posts()[0].text


async def test_leaving_does_not_ask_if_nothing_would_be_lost(server):
    table = await with_cards(server, cards="2 cards")
    assert await table.say("saxony", "game leave") == "You have given up your seat."


async def test_a_player_who_says_who_played_is_shown_what_it_does_to_the_host(server):
    table = await guided(server)
    form = await table.tap("saxony", table.posts()[0], "Who played?")
    asked = await table.fill("saxony", form, factions=["saxony", "polania"], airships="no")
    assert "The host will lose the seat of Rusviet" in asked.text
    assert "house rule changes: airships will be off" in asked.text
    (post,) = table.posts()
    assert "**Rusviet** (rusviet player)" in post.text

    assert "Saxony at the end of the game" in (await table.tap("saxony", asked, "Yes, go ahead")).text
    assert "Rusviet" not in table.posts()[0].text
    told = "".join(post.text for post in table.posts()[1:] if post.pinged == table.ids("rusviet"))
    assert "without airships" in told
    assert "as Rusviet was freed" in told


async def test_a_player_who_says_who_played_is_not_asked_if_it_costs_nobody_anything(server):
    table = await guided(server)
    form = await table.tap("saxony", table.posts()[0], "Who played?")
    assert "Saxony at the end of the game" in (await table.fill("saxony", form, airships="yes")).text


async def test_a_host_who_leaves_passes_the_lobby_on_without_the_secrets_that_they_typed(server):
    table = await with_cards(server, by="rusviet")
    asked = await table.tap("rusviet", table.posts()[0], "Leave", "Pass the lobby")
    assert "values of Saxony's cards will be lost" in asked.text
    assert "now hosts the game" in (await table.tap("rusviet", asked, "Leave")).text
    (heir,) = [one for one, member in table.players.items() if member.id in table.last.pinged]
    assert f"{heir} player now hosts this game. The secrets" in table.last.text
    assert "Only the host" in await table.say("rusviet", "game cancel")
    assert "worth" not in (await table.tap("saxony", table.posts()[0], "Enter position")).text
    assert "Cancel this game?" in await table.say(heir, "game cancel")


async def test_the_players_stand_in_for_a_host_who_has_given_up_their_seat_until_the_host_is_back(server):
    table = await lobby(server)
    assert "You are still the host" in await table.say("rusviet", "game leave")
    await table.say("rusviet", "game join")
    assert "Only the host" in await table.say("saxony", "game start")
    await table.say("rusviet", "game leave")
    assert "any player can start" in table.posts()[0].text
    assert "Only the host" in await table.say(server.member("guest"), "game start")
    assert "has begun" in await table.say("saxony", "game start")


async def test_the_lobby_of_a_host_who_has_left_the_server_passes_to_a_player(server):
    table = await lobby(server)
    await server.do_chores()
    assert len(table.posts()) == 1
    await server.remove_member(table.players["rusviet"])
    await server.do_chores()
    assert "**Rusviet** (free)" in table.posts()[0].text
    (heir,) = [one for one, member in table.players.items() if member.id in table.last.pinged]
    assert "has begun" in (await table.tap(heir, table.last, "Start", "Start the war")).text


async def test_a_silent_host_is_warned_and_then_replaced(server):
    table = await server.table(factions=["rusviet", "saxony"], start=False)
    await server.do_chores(after=3 * DAY - HOUR)
    assert len(table.posts()) == 1
    await server.do_chores(after=HOUR)
    assert table.last.pinged == table.ids("rusviet")
    await table.tap("rusviet", table.last, "Keep it open")
    await server.do_chores(after=3 * DAY)
    await server.do_chores(after=2 * DAY - HOUR)
    assert "Only the host" in await table.say("saxony", "game start")
    await server.do_chores(after=HOUR)
    assert table.last.pinged == table.ids("rusviet", "saxony")
    assert "has begun" in await table.say("saxony", "game start")


async def test_a_forgotten_lobby_expires_two_days_after_a_warning(server):
    table = await server.table(factions=["rusviet"], start=False)
    await server.do_chores(after=12 * DAY - HOUR)
    assert len(table.posts()) == 1
    await server.do_chores(after=HOUR)
    assert "Only somebody in this lobby" in (await table.tap(server.member("guest"), table.last, "Keep it open")).text
    await table.tap("rusviet", table.last, "Keep it open")
    await server.do_chores(after=100 * DAY)
    await server.do_chores(after=2 * DAY - HOUR)
    assert "already has a game" in await table.say("rusviet", "game new", here=True)
    await server.do_chores(after=HOUR)
    assert (table.last.pinged, "has expired" in table.last.text) == (table.ids("rusviet"), True)
    assert table.posts()[0].labels == []
    assert "is open" in await table.say("rusviet", "game new", here=True)
