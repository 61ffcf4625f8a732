"""A draft and an auction: one visit each, secret until the end, and proof against restarts, leavers and silence."""

import tomllib

import pytest

from rules import Faction
from rules.standard.setup.dealing import BARRED
from tests.bot.driver import DAY, HOUR, START
from tests.bot.lobbies import bid, given, lobby, lots, post_with
from tests.bot.moderating import overrule

ALIKE = ("⬛ Saxony", "🟦 Nordic", "🟩 Albion", "Militant", "Innovative", "Industrial", "Patriotic", "Seal my wishes")


@pytest.fixture(autouse=True)
def passive(fakes):
    fakes.play_passively()


async def asking(server, seating="auctioned", **options):
    table = await lobby(server, seating=seating, **options)
    await table.tap("ann", table.posts()[0], "Start", "Start the")
    return table


async def status(table):
    return (await table.game()).status


async def test_a_draft_asks_all_at_once_and_turns_the_order_round_for_the_mats(server):
    table = await lobby(server, seating="drafted")
    first = await table.tap("ann", table.posts()[0], "Start", "Start the draft")
    assert table.last.pinged == table.ids("ben", "cat")
    assert "Still to answer: ben and cat." in (await table.tap("ann", first, *ALIKE)).text
    await server.restart()
    await table.tap("ben", table.last, "My wishes", *ALIKE)
    last = await table.tap("cat", table.last, "My wishes", *ALIKE)

    got, result = await given(table), post_with(table, "The draft\n")
    in_order = sorted(got, key=lambda name: result.text.index(f": {name}"))
    assert [got[name] for name in in_order] == [
        ("saxony", "industrial", 0),
        ("nordic", "innovative", 0),
        ("albion", "militant", 0),
    ]
    assert "drawn by lot" in result.text
    assert result.text.count("wished for Saxony, Nordic, Albion; Militant, Innovative, Industrial, Patriotic") == 3
    assert f"{got['cat'][0].label} {got['cat'][1].label}" in last.text
    assert post_with(table, "rank your wishes").labels == []


async def test_computers_get_what_a_draft_leaves_and_a_barred_wish_is_passed_over(server):
    table = await lobby(server, 1, computers=6, seating="drafted")
    taps = (
        "🟥 Rusviet",
        "Any of the rest",
        "Industrial",
        "Mechanical",
        "Back",
        "Agricultural",
        "Any of the rest",
        "Seal",
    )
    await table.tap("ann", table.posts()[0], "Start", "Start the draft", *taps)
    assert await given(table) == {"ann": ("rusviet", "agricultural", 0)}
    assert post_with(table, "The draft\n").text.count("🤖 hard computer") == 6


async def test_an_auctions_first_screen_says_what_is_sold_and_how_it_is_paid(server):
    table = await asking(server)
    asked = await table.tap("ben", table.posts()[0], "My bids")
    assert asked.text.startswith("**For sale: a faction with its mat**")
    assert all(words in asked.text for words in ("out of your final score", "mat starts with", "four columns read"))
    assert asked.rows[3]["components"][0]["placeholder"] == "Bid more: 15 to 30 points"


async def test_an_auctions_prices_come_off_the_score_and_are_in_the_export(server):
    table = await asking(server)
    sold = await lots(table)
    assert all(f"{faction.label} {mat.label}" in table.posts()[0].text for faction, mat in sold)
    await bid(table, "ann", 30, 0, 0)
    await table.tap("ann", table.posts()[0], "My bids", "Change them", "12", "3", "Back", "10", "0", "Seal my bids")
    await bid(table, "ben", 9, 2, 0)
    await server.restart()
    await bid(table, "cat", 5, 4, 0)

    assert await given(table) == {"ben": (*sold[0], 6), "ann": (*sold[1], 4), "cat": (*sold[2], 0)}
    result = post_with(table, "The auction\n").text
    assert all(words in result for words in ("ben, for **6 points**", "cat, for nothing", "off the final score"))
    (export,) = server.read(await server.use(table.players["cat"], table.channel, "game export")).values()
    factions = tomllib.loads(export.decode())["factions"]
    assert [factions[faction].get("auction_price") for faction, _ in sold] == [6, 4, None]

    before = (await table.state()).public.factions
    await overrule(table, server.member("judge", manage_guild=True), "finish")
    armies = (await table.state()).public.armies
    assert [before[faction].coins + 2 * 2 - armies[faction].coins for faction, _ in sold] == [6, 4, 0]
    assert post_with(table, "− 6 bid at the auction")


@pytest.mark.slow
async def test_seven_can_bid_for_seven_pairings_none_of_them_barred(server):
    table = await asking(server, people=7)
    assert not BARRED.items() & (sold := await lots(table))
    for number, name in enumerate(table.players):
        await bid(table, name, *(30 * (lot == number) for lot in range(7)))
    assert await given(table) == {name: (*lot, 0) for name, lot in zip(table.players, sold, strict=True)}


@pytest.mark.parametrize(
    ("seating", "answers"),
    [
        ("auctioned", [("My bids", "0", "0", "0", "Seal"), ("My bids", "7", "22", "1", "Seal")]),
        ("drafted", [("My wishes", "Any faction", "Any mat", "Seal"), ("My wishes", *ALIKE)]),
    ],
)
async def test_nothing_that_others_see_depends_on_a_sealed_answer(server, seating, answers):
    table, seen = await asking(server, seating), []
    for again, taps in enumerate(answers):
        await table.tap("ben", table.posts()[0], taps[0], *["Change them"] * again, *taps[1:])
        screens = [await table.tap("ann", table.posts()[0], label) for label in (taps[0], "Stop waiting", "Settings")]
        screens += [await server.use(table.players["ann"], table.channel, one) for one in ("status", "game export")]
        seen.append([(one.text, one.controls) for one in (*table.posts(), *screens)])
    assert seen[0] == seen[1]
    assert "ben · 🔒 answered" in table.posts()[0].text


async def test_a_place_in_the_lobby_is_never_shown_as_a_faction(server):
    table = await lobby(server, 2, computers=1, seating="drafted")
    await table.say("ben", "me settings", dms=True)
    table.players["cat"] = server.member("cat")
    shown = [await table.say("cat", "game join", faction="saxony"), await table.say("cat", "game list")]
    lineup = await table.tap("ann", table.posts()[0], "Computers")
    shown += [lineup.text, *lineup.labels, (await table.tap("ann", lineup, "cat: free")).text]
    shown.append((await table.tap("ann", table.posts()[0], "Start")).text)
    await table.say("ann", "game start")
    shown += [listed := await table.say("ben", "game list"), *server.direct_messages(table.players["ben"])]
    assert "waiting for you" in listed
    assert await table.suggested("cat", "game join", "faction") == []
    everything = "\n".join([*shown, *(post.text for post in table.posts())])
    assert "your seat was freed" in everything
    assert not [faction for faction in Faction if faction.label in everything]


async def test_whoever_never_answers_is_reminded_and_then_gets_what_is_left(server):
    table = await asking(server, people=2, computers=1)
    sold = await lots(table)
    await bid(table, "ann", 0, 8, 0)
    await server.restart()
    await server.pass_time(DAY, up=False)
    await server.pass_time(DAY // 2)
    assert table.last.pinged == table.ids("ben")
    assert all(f"<t:{START + 2 * DAY}:R>" in post.text for post in (table.posts()[0], table.last))
    await server.pass_time(DAY // 2 - 60)
    assert await status(table) == "lobby"
    await server.pass_time(60)
    got = await given(table)
    assert (got["ann"], got["ben"][2]) == ((*sold[1], 0), 0)
    assert post_with(table, "The auction\n").text.count("did not answer") == 1


async def test_a_sleeper_is_asked_in_the_morning_and_has_a_whole_turns_time(server):
    table = await lobby(server, 2, seating="auctioned", pace="live")
    await table.say("ben", "me settings", quiet_from=11, quiet_hours=3)
    await table.say("ann", "game start")
    assert f"<t:{START + 2 * HOUR + 300}:R>" in table.last.text
    assert len(table.posts()) == 1
    await server.do_chores(after=2 * HOUR)
    assert (table.last.pinged, await status(table)) == (table.ids("ben"), "lobby")


async def test_the_time_begins_anew_while_the_channel_takes_no_posts(server):
    table = await lobby(server, 2, seating="auctioned", pace="live")
    server.fail("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await table.say("ann", "game start")
    await server.pass_time(HOUR)
    assert await status(table) == "lobby"


async def test_with_no_clock_only_the_host_ends_the_wait(server):
    table = await asking(server, pace="none")
    await bid(table, "ben", 0, 0, 5)
    await server.pass_time(2 * DAY)
    assert "Only the host" in (await table.tap("ben", table.posts()[0], "Stop waiting")).text
    asked = await server.use(table.players["ann"], table.channel, "game start")
    assert ("waits for ann and cat" in asked.text, await status(table)) == (True, "lobby")
    sold = await lots(table)
    await table.tap("ann", asked, "Start without them")
    assert (await given(table))["ben"] == (*sold[2], 0)


@pytest.mark.parametrize("how", ["leaves", "is freed", "is forgotten"])
async def test_the_game_starts_once_the_last_one_awaited_has_gone(server, how):
    table = await lobby(server, seating="auctioned")
    lineup = await table.tap("ann", table.posts()[0], "Computers")
    await table.say("ann", "game start")
    sold = await lots(table)
    await bid(table, "ann", 9, 3, 0)
    await bid(table, "ben", 5, 4, 0)
    if how == "leaves":
        await table.say("cat", "game leave")
    elif how == "is freed":
        assert "🚫" not in (await table.tap("ann", lineup, "cat: free")).text
    else:
        await table.tap("cat", await server.use(table.players["cat"], table.channel, "me forget"), "Forget me")
    assert await given(table) == {"ann": (*sold[0], 1), "ben": (*sold[1], 0)}


async def test_a_leavers_bids_do_not_count_and_a_lone_player_is_back_in_the_lobby(server):
    table = await asking(server)
    await bid(table, "cat", 29, 0, 0)
    await table.say("cat", "game leave")
    assert '"bids"' not in (await table.game()).setup
    await table.say("ben", "game leave")
    assert "needs at least two players" in table.posts()[0].text
    await server.pass_time(2 * DAY)
    assert "have joined" in await table.say("cat", "game join")


async def test_seats_and_settings_are_fixed_until_the_host_reopens_the_lobby(server):
    table, late = await asking(server, people=2), server.member("late")
    unsealed = await table.tap("ann", table.posts()[0], "My bids", "4", "0")
    await bid(table, "ben", 3, 0)
    assert "auction has begun" in await table.say(late, "game join")
    assert "auction has begun" in await table.say("ann", "game rules", pace="live")
    assert "Only its players" in (await table.tap(late, table.posts()[0], "My bids")).text
    await table.tap("ann", table.posts()[0], "Stop waiting", "Reopen")
    await server.pass_time(2 * DAY)
    await table.say("ann", "game start")
    assert "earlier moment" in (await table.tap("ann", unsealed, "Seal my bids")).text
    assert "waits for ann and ben" in table.posts()[0].text


@pytest.mark.parametrize(
    ("seating", "forged"),
    [("auctioned", one) for one in ("31.0.", "5.", "-1.0.", "x")] + [("drafted", one) for one in ("00..", "7..", "x")],
)
async def test_an_answer_that_no_button_gives_is_not_stored(server, seating, forged):
    table = await asking(server, seating, people=2)
    screen = await table.tap("ann", table.posts()[0], "My")
    prefix = screen.controls[0][1].partition(":answer:")[0]
    answer = await server.forge(table.players["ann"], table.channel, screen, f"{prefix}:seal:{forged}")
    assert "earlier moment" in answer.text
    assert "answered" not in table.posts()[0].text


async def test_a_cancelled_auction_never_starts(server):
    table = await asking(server)
    await table.say("ann", "game cancel")
    await server.pass_time(2 * DAY)
    assert await status(table) == "cancelled"


async def test_the_rematch_of_an_auction_is_a_new_auction(server):
    table = await asking(server, people=2)
    await bid(table, "ann", 5, 0)
    await bid(table, "ben", 3, 0)
    await overrule(table, server.member("judge", manage_guild=True), "abort")
    await table.say("ann", "me settings", dms=True)
    await table.say("ben", "game rematch")
    assert "has news for you: " in server.direct_messages(table.players["ann"])[-1]
    assert "can start the auction" in table.last.text
    await table.tap("ben", await table.panel("ben"), "Start", "Start the auction", "0", "0", "Seal")
    await table.tap("ann", table.last, "My bids", "0", "0", "Seal")
    assert [price for *_, price in (await given(table)).values()] == [0, 0]
