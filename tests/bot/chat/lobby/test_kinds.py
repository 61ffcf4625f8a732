"""Choosing both halves, the war alone or Scythe alone, and picking or being dealt factions and mats."""

import pytest

from bot.chat.lobby.posts import lobby_post
from bot.chat.words.text import pages
from bot.games.lobby.setup import Setup
from bot.games.session.state import SessionState
from bot.store.games import Game, Member, Person, Place, Status
from rules import Faction
from rules.standard.terms import MatName
from tests.bot.driver import NEW_GAME, Table
from tests.bot.lobbies import given, lobby, post_with
from tests.bot.moderating import overrule
from tests.bot.wars import FRONT

KINDS = {"both": "Both halves", "war": "The war alone", "standard": "Scythe alone"}
MIDGAME = """
start = "standard"
round = 4
turn = "saxony"
[resources]
G1 = { oil = 3 }
[factions.rusviet]
mat = "industrial"
objectives = [4, 12]
auction_price = 3
[factions.saxony]
mat = "militant"
coins = 17
"""


@pytest.fixture(autouse=True)
def passive(fakes):
    fakes.play_passively()


async def playing(table):
    """The game's kind, and the half that it is in."""
    data = await SessionState.read(table.server.bot.services.database.reader, (await table.game()).id)
    return data.kind, (await table.snapshot()).engine.name


def start_of(kind):
    return kind, "war" if kind == "war" else "standard"


async def solo(server, **options):
    table = Table(server, server.channel, {"own": server.member("loner")})
    return table, await server.use(table.players["own"], table.channel, "game solo", here=True, **options)


async def abort(table):
    await overrule(table, table.server.member("judge", manage_guild=True), "abort")


@pytest.mark.parametrize("kind", [None, *KINDS])
async def test_an_option_chooses_the_halves_and_without_it_the_war_is_alone(server, kind):
    table = await server.table(factions=["rusviet", "saxony"], **{"halves": kind} if kind else {})
    assert await playing(table) == start_of(kind or "war")
    assert {faction: person.id for faction, person in (await table.game()).seats.items()} == {
        faction: player.id for faction, player in table.players.items()
    }


@pytest.mark.parametrize("kind", KINDS)
async def test_the_host_chooses_the_halves_by_a_tap_and_sees_only_their_settings(server, kind):
    table = await lobby(server, 2, halves="war" if kind == "both" else "both")
    assert "Only the host" in (await table.tap("ben", table.posts()[0], KINDS[kind])).text
    settings = await table.tap("ann", table.posts()[0], KINDS[kind])
    (post,) = table.posts()
    assert f"✓ {KINDS[kind]}" in post.labels
    menus = {label.partition(":")[0] for label in settings.labels if ":" in label}
    assert (
        menus & {"Seating", "Start", "Preset", "Pace"}
        == {
            "both": {"Seating", "Preset", "Pace"},
            "war": {"Start", "Preset", "Pace"},
            "standard": {"Seating", "Pace"},
        }[kind]
    )
    assert [words in post.text for words in ("House rules", "a war is usually", "mats")] == [
        *[kind != "standard"] * 2,
        kind != "war",
    ]
    assert ("Enter a real game" in post.labels) == (kind == "war")
    await table.tap("ann", post, "Start", "Start the")
    assert await playing(table) == start_of(kind)


@pytest.mark.parametrize(("kind", "half", "status"), [("both", "war", "running"), ("standard", "standard", "over")])
async def test_the_war_follows_scythe_only_in_both_halves(server, kind, half, status):
    table = await server.table(factions=["rusviet", "saxony"], halves=kind)
    await overrule(table, server.member("judge", manage_guild=True), "finish")
    assert (await playing(table), (await table.game()).status) == ((kind, half), status)
    assert any("Rematch" in post.labels for post in table.posts()) == (status == "over")


async def test_a_guided_start_is_the_war_alone_and_gives_way_to_both_halves(server):
    table = await server.table(factions=["rusviet", "saxony"], start=False, halves="both")
    await table.tap("rusviet", table.posts()[0], "The war alone", "Start: guided")
    assert table.posts()[0].pictures
    await table.tap("rusviet", table.posts()[0], "Settings", "Both halves")
    assert not table.posts()[0].pictures
    await table.say("rusviet", "game start")
    assert await playing(table) == start_of("both")


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("new", {"halves": "both", "start": "guided"}, "for the war alone"),
        ("new", {"seating": "dealt", "start": "even"}, "for the war alone"),
        ("new", {"halves": "war", "seating": "drafted"}, "not for the war alone"),
        ("new", {"halves": "standard", "relentless": True}, "House rules are for the war"),
        ("new", {"halves": "both", "file": ("a.toml", FRONT.encode())}, "begins after Scythe"),
        ("new", {"halves": "war", "file": ("a.toml", NEW_GAME.encode())}, "begins in Scythe"),
        ("new", {"seating": "dealt", "file": ("a.toml", NEW_GAME.encode())}, "none to give out"),
        ("solo", {"halves": "war", "mat": "militant"}, "not for the war alone"),
        ("solo", {"halves": "standard", "start": "historical"}, "for the war alone"),
        ("solo", {"faction": "crimea", "mat": "patriotic"}, "never paired with Crimea"),
    ],
)
async def test_options_that_contradict_each_other_open_nothing(server, command, options, cause):
    assert cause in (await server.use(server.member("host"), server.channel, f"game {command}", **options)).text
    assert not server.channel.threads


async def test_a_deal_gives_everybody_a_faction_and_a_mat_and_says_so(server):
    table = await lobby(server, 3, computers=2, seating="dealt")
    own = await table.tap("ann", table.posts()[0], "Start", "Start the game")
    got, result = await given(table), post_with(table, "The deal").text
    assert all(f"**{faction.label} {mat.label}**: {name}" in result for name, (faction, mat, _) in got.items())
    assert got["ann"][0].label in own.text
    data = await SessionState.read(server.bot.services.database.reader, (await table.game()).id)
    computers = {faction: seat.level for faction, seat in data.seats.items() if seat.computer}
    assert (len(got), list(computers.values())) == (3, ["hard"] * 2)
    assert computers.keys().isdisjoint((await table.game()).seats)


async def test_a_faction_and_a_mat_are_picked_in_one_visit_and_the_rest_is_dealt(server):
    table = Table(server, server.channel, {name: server.member(name) for name in ("ann", "ben", "cat")})
    await table.say("ann", "game new", here=True, halves="both")
    mats = await table.tap("ann", table.posts()[0], "Join", "🟥 Rusviet")
    assert "Industrial" not in mats.labels
    await table.tap("ben", table.posts()[0], "Join", "⬛ Saxony", "Militant")
    assert "Militant is taken" in (await table.tap("ann", mats, "Militant")).text
    await table.tap("ann", table.posts()[0], "Pick my mat", "Patriotic")
    assert "(ben) · Militant" in table.posts()[0].text
    await table.say("ben", "game leave")
    await table.tap("cat", table.posts()[0], "Pick my mat", "⬛ Saxony")
    assert "Militant" not in table.posts()[0].text
    await server.restart()
    await table.say("ann", "game start")
    got = await given(table)
    assert (got["ann"], got["cat"][0]) == (("rusviet", "patriotic", 0), "saxony")


async def test_picks_cannot_force_a_barred_deal(server):
    six = [faction for faction in Faction if faction is not Faction.RUSVIET]
    table = await server.table(factions=six, halves="both", start=False)
    for faction, mat in zip(six, sorted(set(MatName) - {MatName.INDUSTRIAL}), strict=True):
        await table.tap(faction, table.posts()[0], "Pick my mat", mat.label)
    await table.tap(six[0], table.posts()[0], "Computers", "🟥 Rusviet: easy")
    assert "rule S1.1" in await table.say(six[0], "game start")
    await table.tap(six[0], table.posts()[0], "Pick my mat", "Industrial")
    await table.say(six[0], "game start")
    assert (await table.state()).public.factions[Faction.RUSVIET].mat == "agricultural"


@pytest.mark.parametrize("kind", ["both", "standard"])
async def test_a_file_of_the_first_half_starts_from_its_position(server, kind):
    table = await server.table(MIDGAME, start=False)
    assert "the host knows the objectives of Rusviet" in table.posts()[0].text
    assert not {"The war alone", "Pick my mat"} & set(table.posts()[0].labels)
    if kind == "standard":
        await table.tap("rusviet", table.posts()[0], "Scythe alone")
    await table.say("rusviet", "game start")
    public = (await table.state()).public
    assert (await playing(table), public.round, public.turn) == (start_of(kind), 4, "saxony")
    assert (public.resources, public.player.coins) == ({"G1": {"oil": 3}}, 17)
    assert (await given(table))["rusviet player"] == ("rusviet", "industrial", 3)


def test_the_fullest_lobby_of_a_first_half_is_one_message():
    entries = [f"[factions.{one}]\ncards = [2]\nobjectives = [{n + 9}]\n" for n, one in enumerate(Faction)]
    rules = {"surrender": "all", "relentless": True, "gain_coins": True, "co_winner": True}
    setup = Setup.from_file("".join(['start = "standard"\n', *entries]).encode()).with_rules(None, rules)
    members = {n: Member(Person(10**18 + n, "*" * 32), not n, one, one, True) for n, one in enumerate(Faction)}
    (post,) = pages(lobby_post(Game(1, Place(1, 1), "*" * 80, Status.LOBBY, setup.model_dump_json(), False, members)))
    assert "Settings lists them" in post


async def test_a_finished_games_export_starts_again_with_its_mats_and_its_tile(server):
    table = await lobby(server, 2, seating="dealt")
    await table.say("ann", "game start")
    before = (await table.state()).public
    await abort(table)
    (export,) = server.read(await server.use(table.players["ann"], table.channel, "game export")).values()
    again = await server.table(export.decode(), channel=server.guild.create_text_channel("again"))
    assert (await again.state()).public == before


@pytest.mark.parametrize("kind", KINDS)
async def test_solo_takes_the_halves_as_an_option(server, kind):
    table, _ = await solo(server, halves=kind, opponents=2)
    assert await playing(table) == start_of(kind)


async def test_a_solo_mat_means_both_halves_and_is_never_barred_to_the_faction_drawn(server):
    for number in range(8):
        table = Table(server, server.guild.create_text_channel(f"c{number}"), {"own": server.member("loner")})
        await table.say("own", "game solo", here=True, mat="industrial")
        faction, mat, _ = (await given(table))["loner"]
        assert (mat, faction != "rusviet", await playing(table)) == ("industrial", True, start_of("both"))


async def test_a_solo_game_is_swapped_for_another_kind_by_a_tap_until_the_first_order(server):
    person = server.member("loner")
    reply = await server.use(person, server.channel, "game solo", faction="saxony", level="hard", preset="short")
    table = Table(server, server.channel.threads[0], {"saxony": person})
    first_opening = table.posts()[0]
    assert "Only its one player" in (await table.tap(server.member("other"), first_opening, "Both halves instead")).text
    assert "You play **Saxony " in (await table.tap("saxony", reply, "Scythe alone instead")).text
    assert await playing(table) == start_of("standard")
    assert "too late" in (await table.tap("saxony", first_opening, "Both halves instead")).text
    await server.pass_time(60)

    opening = [post for post in table.posts() if "The war alone instead" in post.labels][-1]
    again = await table.tap("saxony", opening, "Both halves instead")
    assert (await playing(table), (await table.state()).public.house_rules.round_limit) == (start_of("both"), 10)
    assert (await table.say("saxony", "game list")).count("\n") == 0
    await table.play("saxony: choose bolster")
    assert "too late" in (await table.tap("saxony", again, "The war alone instead")).text
    assert await playing(table) == start_of("both")


@pytest.mark.parametrize(
    ("first", "tap", "option", "then"),
    [
        ("war", "Next: Both halves", None, "both"),
        ("both", "Rematch", None, "both"),
        ("standard", None, "war", "war"),
        ("war", None, "standard", "standard"),
    ],
)
async def test_a_rematch_keeps_the_halves_unless_others_are_chosen(server, first, tap, option, then):
    table = await server.table(factions=["rusviet", "saxony"], halves=first)
    await abort(table)
    if tap:
        await table.tap("saxony", [post for post in table.posts() if "Rematch" in post.labels][-1], tap)
    else:
        await table.say("saxony", "game rematch", halves=option)
    await table.say("saxony", "game start")
    assert (await playing(table), set((await table.game()).seats)) == (start_of(then), {"rusviet", "saxony"})


async def test_a_solo_rematch_keeps_the_picked_mat(server):
    table, _ = await solo(server, faction="nordic", mat="mechanical")
    await abort(table)
    assert "has begun" in await table.say("own", "game rematch")
    assert await given(table) == {"loner": ("nordic", "mechanical", 0)}
