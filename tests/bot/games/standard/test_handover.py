"""From the first half into the war: the handover, exports at any moment, and the records of each kind of game."""

import re
import tomllib
from dataclasses import replace

import pytest

from bot.store.games import Status
from rules import STANDARD, Faction
from rules.files.verdict import judge, read_any_file
from tests.bot.driver import DAY, HOUR
from tests.bot.games.standard.positions import (
    AT_HOME,
    ATTACK,
    BORDER,
    LAST_STAR,
    TO_AN_ENCOUNTER,
    TO_THE_FACTORY,
    mobilize,
    place_sixth_star,
    turn,
)
from tests.bot.moderating import overrule, preview
from tests.bot.wars import FINISHED_GAME

pytestmark = pytest.mark.usefixtures("inline_sql")


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


async def resign(table, faction):
    if (first := (await table.state()).public.turn) != faction:
        await table.play(f"{first}: pass")
    await table.play(f"{faction}: resign")


async def exported(table):
    answer = await table.server.use(table.server.member("onlooker"), table.channel, "game export")
    return table.server.read(answer)["war.toml"]


async def test_the_sixth_star_leads_into_mobilization_with_fresh_clocks_and_no_step_by_the_host(server):
    table = await server.first_half(LAST_STAR)
    await server.pass_time(20 * HOUR)
    before = len(table.posts())
    assert "🚫" not in (await place_sixth_star(table)).text
    latest, posts = await table.snapshot(), table.posts()[before:]
    assert (latest.public.phase, latest.public.standard_winner) == ("mobilization", "rusviet")
    assert set().union(*(post.pinged for post in posts)) == table.ids("rusviet", "saxony")
    assert all("Rematch" not in post.labels for post in posts)
    assert {await table.deadline(faction) for faction in await table.waiting()} == {server.clock.now + DAY}
    for look in ("play", "status", "log", "hand", "map", "game timelapse"):
        assert "🚫" not in await table.say("saxony", look)


@pytest.mark.slow
async def test_the_handover_survives_a_restart_before_any_of_its_posts_is_out(server):
    undisturbed = await server.first_half(LAST_STAR, channel=server.guild.create_text_channel("twin"))
    table = await server.first_half(LAST_STAR)
    await place_sixth_star(undisturbed)
    server.fail("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=None)
    await place_sixth_star(table)
    assert len(table.posts()) < len(undisturbed.posts())
    server.mend()
    await server.restart()
    headings = [[re.sub(r"<@\d+>|\n.*", "", post.text) for post in one.posts()] for one in (table, undisturbed)]
    assert headings[0] == headings[1]
    assert await table.state() == await undisturbed.state()
    await mobilize(table)
    assert (await table.state()).public.phase == "war"


@pytest.mark.slow
async def test_the_computer_places_the_sixth_star_and_mobilizes_for_a_seat_that_it_minds(server):
    table = await server.first_half(LAST_STAR)
    await table.play("rusviet: choose bolster")
    await table.say("rusviet", "game leave")
    assert ((await table.snapshot()).engine.name, list(await table.waiting())) == ("war", ["saxony"])
    assert table.last.pinged == table.ids("saxony")


@pytest.mark.slow
async def test_orders_that_were_given_together_with_the_sixth_star_are_left_out(server):
    table = await server.first_half(LAST_STAR)
    orders = [STANDARD.read_order(Faction.RUSVIET, text) for text in ("choose bolster", "bolster power", "end")]
    await server.bot.services.orders.submit((await table.game()).place, *table.ids("rusviet"), 1, lambda _: orders)
    assert (await table.state()).public.phase == "mobilization"


async def test_an_override_that_was_previewed_before_the_handover_is_refused_after_it(server):
    table, moderator = await server.first_half(LAST_STAR), server.member("moderator", manage_guild=True)
    shown = await preview(table, moderator, "finish")
    await place_sixth_star(table)
    assert "no longer holds" in (await table.tap(moderator, shown, "Confirm")).text


async def test_no_players_undo_crosses_the_handover_even_by_consent(server):
    table = await server.first_half(LAST_STAR)
    await table.play(*turn("rusviet"), *turn("saxony"))
    await place_sixth_star(table)
    before = await table.state()
    for faction in table.players:
        answer = await server.use(table.players[faction], table.channel, "war undo")
        assert ("The first half is over" in answer.text, answer.labels) == (True, [])
    assert await table.state() == before


@pytest.mark.parametrize(
    ("file", "orders"),
    [
        slow(BORDER, ()),
        slow(BORDER, ("rusviet: forgo cards", "rusviet: choose bolster", "rusviet: bolster power")),
        (BORDER, (*ATTACK, "saxony: bid 1 cards 4")),
        slow(AT_HOME, TO_AN_ENCOUNTER),
        slow(BORDER, TO_THE_FACTORY),
    ],
    ids=["a turn's start", "mid-turn", "a sealed bid", "an encounter", "the offer"],
)
async def test_a_running_first_half_exports_the_start_of_its_turn_without_secrets(server, file, orders):
    table = await server.first_half(file)
    await table.play(*turn("rusviet"), "saxony: choose bolster", "saxony: bolster cards", "saxony: end")
    public = (await table.state()).public
    for order in orders:
        await table.play(order)
    data = await exported(table)
    found = tomllib.loads(data.decode())
    assert judge(read_any_file(data)).state.public == public
    assert not found.keys() & {"seed", "deck", "encounter_deck", "orders"}
    assert found["factory_offer"] == ["secret"] * 3
    assert [(one["cards"], one["objectives"]) for one in found["factions"].values()] == [
        (size, ["secret"] * 2) for size in (2, 3)
    ]
    again = await server.table(data.decode(), channel=server.guild.create_text_channel("again"))
    assert (await again.state()).public == public


async def test_an_export_holds_mobilization_then_the_war_and_at_the_end_both_halves(server):
    table = await server.first_half(LAST_STAR)
    await table.play("saxony: forgo power", *turn("rusviet"), "rusviet: forgo coins", *turn("saxony"))
    await place_sixth_star(table)
    for _ in ("mobilization", "war"):
        data = await exported(table)
        assert b"seed" not in data
        assert judge(read_any_file(data)).state.public == replace((await table.state()).public, sealed=())
        await mobilize(table)
    await resign(table, "saxony")
    verdict = judge(file := read_any_file(await exported(table)))
    assert (file.start, verdict.refused, verdict.state) == ("standard", [], await table.state())
    assert "🎞️" in table.last.text


@pytest.mark.slow
async def test_scythe_alone_ends_with_its_score_and_its_export_replays_to_that(server):
    table = await server.first_half(LAST_STAR, kind="standard")
    await place_sixth_star(table)
    assert (await table.game()).status is Status.OVER
    assert any("Rematch" in post.labels for post in table.posts())
    summary = judge(read_any_file(await exported(table))).summary()
    scores = {one.faction: one.score for one in (await table.state()).public.result.standings}
    assert (summary["refused"], summary["scores"]) == ([], scores)


async def with_the_same_players(table, opened):
    """Put the table's players in the seats of another game."""
    moderator = table.server.member("moderator", manage_guild=True)
    for faction, member in table.players.items():
        await overrule(opened, moderator, "seat", faction=faction, player=member)
    return replace(opened, players=table.players)


async def test_each_kind_of_game_has_records_of_its_own(server):
    scythe = await server.first_half(LAST_STAR, kind="standard")
    await place_sixth_star(scythe)
    assert "Both halves" not in await scythe.say("saxony", "game records")
    both = await with_the_same_players(scythe, await server.first_half(LAST_STAR))
    await place_sixth_star(both)
    await mobilize(both)
    await resign(both, "rusviet")

    sections = (await both.say("saxony", "game records")).split("### ")[1:]
    assert [section.partition("\n")[0] for section in sections] == ["Both halves", "Scythe alone"]
    assert ["🥇 **saxony player**" in section for section in sections] == [True, False]
    assert "Both halves" not in await both.say("saxony", "game records", kind="standard")
    assert "No game" in await both.say("saxony", "game records", kind="war")
    own = (await both.say("saxony", "me record")).split("\n**")[1:]
    assert [("place 1 of 2" in one, "1 win in 1 game" in one, "0 wins in 1 game" in one) for one in own] == [
        (True, True, False),
        (False, False, True),
        (False, False, False),
    ]


@pytest.mark.parametrize(
    ("start", "first_wins", "complete"),
    [("played", True, True), ("played", False, False), slow("entered", True, True), slow("dealt", True, False)],
)
async def test_only_the_winner_of_both_halves_has_a_complete_victory(server, start, first_wins, complete):
    if start == "played":
        await place_sixth_star(table := await server.first_half(LAST_STAR))
    else:
        table = await server.table(FINISHED_GAME if start == "entered" else None, factions=("rusviet", "saxony"))
    await mobilize(table)
    first, second = (await table.state()).public.turn_order
    await resign(table, second if first_wins else first)
    assert any("complete victory" in post.text for post in table.posts()[-3:]) == complete
    assert ("(1 complete)" in await table.say(first, "game records")) == complete
