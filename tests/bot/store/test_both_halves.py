"""A stored database with games in every phase of both halves opens, and each game plays on."""

import pytest

from bot.games.battles.plans import ALL_IN
from rules.files.verdict import judge, read_any_file
from tests.bot.driver import DAY, MINUTE
from tests.bot.games.standard.positions import ATTACK, mobilize, place_sixth_star, turn
from tests.bot.store.releases.both_halves import STORED
from tests.bot.store.releases.replaying import Release

pytestmark = pytest.mark.usefixtures("inline_sql")

# For each first half: an order that it holds, and those with which it goes on.
GOES_ON = {
    "a turn's start": ("rusviet: end", turn("saxony")),
    "mid-turn, with gains forgone": ("rusviet: forgo cards", ["rusviet: bolster power", "rusviet: end"]),
    "moving": (ATTACK[1], [*ATTACK[2:], "rusviet: bid 1", "saxony: bid 0"]),
    "combat, one bid sealed": ("saxony: bid 2 cards 4", ["rusviet: bid 1 cards 5", "rusviet: end"]),
    "encounter": ("rusviet: halt", ["rusviet: encounter 3"]),
    "a structure owed": ("rusviet: encounter 3", ["rusviet: build mill E6"]),
    "the Factory's offer": ("rusviet: character E5 E4", ["rusviet: take 9", "rusviet: end"]),
}


@pytest.fixture
async def release(server, tmp_path):
    await (opened := Release(server, STORED, tmp_path)).open()
    return opened


async def replayed_orders(release, table):
    """End the game, check that its export replays to its very state, and list its orders."""
    release.server.clock.now += MINUTE  # so that no limit on exports is met
    orders, verdict = await release.orders(table), judge(read_any_file(await release.export(table)))
    assert (verdict.refused, verdict.state) == ([], await table.state())
    return orders


async def test_the_lobby_the_draft_and_the_auction_begin_with_the_answers_that_they_hold(server, release):
    tables = lobby, draft, auction = [release.tables[title] for title in ("lobby", "drafted", "auctioned")]
    for table in tables:
        table.players = {member.name: member for member in table.players.values()}
    assert "has begun" in await lobby.say("ann", "game start")
    await draft.tap("ann", None, "My wishes", "🟥 Rusviet", "Any of the rest", "Any mat", "Seal")
    assert (await draft.game()).seat_of(*draft.ids("ben")) == "albion"
    await auction.tap("ann", None, "My bids", "4", "0", "Seal")
    bought = (await auction.game()).seat_of(*auction.ids("ben"))
    assert (await auction.state()).public.factions[bought].auction_price == 4
    assert [list((await table.waiting()).values()) for table in tables] == [["column"]] * 3


async def test_each_first_half_plays_on_and_its_whole_log_replays(release):
    for title, (held, lines) in GOES_ON.items():
        await (table := release.tables[title]).play(*lines)
        logged = iter(await replayed_orders(release, table))
        assert all(line in logged for line in (held, *lines)), title


async def test_plans_are_carried_out(server, release):
    titles = "a planned turn", "a standing defence", "a planned attack", "a war that bids once"
    ahead, defended, attacked, once = tables = [release.tables[title] for title in titles]
    await ahead.play(*turn("rusviet"))
    await defended.play(*ATTACK, "rusviet: bid 0")
    await attacked.play("saxony: bid 0")
    await server.bot.services.battle_plans.plan((await once.game()).place, *once.ids("saxony"), ALL_IN)
    for _ in range(3):
        await server.pass_time(10 * MINUTE)
    wanted = "saxony: bolster power", "saxony: bid 4 cards 4", "rusviet: end", "rusviet: end"
    for table, order in zip(tables, wanted, strict=True):
        assert order in await release.orders(table)


async def test_a_request_to_undo_and_a_dispute_are_still_open(server, release):
    await (asking := release.tables["a request to undo"]).tap("saxony", None, "Let Rusviet undo")
    assert (await asking.state()).secrets.hands["rusviet"] == (2, 5)
    disputed = release.tables["overruled and disputed"]
    assert "Too many coins" in await disputed.say(release.moderator, "gm log")
    assert (await disputed.deadline("rusviet"), await asking.deadline("rusviet")) == (None, server.clock.now + DAY)
    assert await replayed_orders(release, disputed) == ["gm: set saxony coins 33"]


async def test_each_game_at_or_past_the_handover_goes_on_to_a_complete_victory(release):
    assert set().union(*(post.pinged for post in release.tables["handover, posts owed"].posts()))
    await place_sixth_star(release.tables["a star from the handover"])
    for title in ("a star from the handover", "handover, posts owed", "mobilization, one sealed", "war"):
        await mobilize(table := release.tables[title])
        await table.play("rusviet: pass", "saxony: resign")
        assert any("complete victory" in post.text for post in table.posts()), title
        assert "rusviet: bolster power" in await replayed_orders(release, table)


async def test_finished_games_keep_their_logs_and_their_records(release):
    alone, both = release.tables["Scythe alone, over"], release.tables["both halves, over"]
    scores = {one.faction: one.score for one in (await alone.state()).public.result.standings}
    assert judge(read_any_file(await release.export(alone))).summary()["scores"] == scores
    assert (await replayed_orders(release, both))[-1] == "saxony: resign"
    records = await both.say("rusviet", "game records")
    assert all(words in records for words in ("Both halves", "Scythe alone", "(1 complete)"))
