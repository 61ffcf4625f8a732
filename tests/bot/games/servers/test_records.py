from dataclasses import replace

import pytest
from openskill.models import PlackettLuce

from bot.app import build_services
from bot.chat.commands.records import records_text
from bot.games.servers.ratings import Standing
from bot.games.session import results
from bot.games.session.state import Seat, SessionState
from bot.store import erasing, games
from bot.store.database import Database
from bot.store.games import GameKind, Person, Place, Status
from rules import Faction, begin, read_war_file
from rules.war.engine import WAR
from rules.war.state import Ending, Result
from tests.bot.wars import THREE

RUSVIET, SAXONY, POLANIA = Faction.RUSVIET, Faction.SAXONY, Faction.POLANIA
A, B, C, D = (Person(number, name) for number, name in enumerate("ABCD", start=1))
PUBLIC = begin(read_war_file(THREE)).state.public
WON = Result(Ending.POINTS, RUSVIET)


@pytest.fixture
async def database(tmp_path):
    await (opened := Database(tmp_path / "allout.db")).open()
    yield opened
    await opened.close()


async def finish(database, *owners, result=WON, guild=1, substitutes=(), minded=(), out=(), solo=False):
    """The owners play Rusviet, Saxony and Polania, with 2, 1 and 0 trophies. None leaves a seat to the computer."""
    armies = {
        faction: replace(PUBLIC.armies[faction], trophies=trophies, in_war=faction not in out)
        for faction, trophies in ((RUSVIET, 2), (SAXONY, 1), (POLANIA, 0))
    }
    books = SessionState(solo=solo, seats={faction: Seat(minded=faction in minded) for faction in armies})
    async with database.transaction() as db:
        game_id = await games.create(db, Place(guild, 1), "War", "{}", next(filter(None, owners)))
        await games.set_status(db, game_id, Status.OVER)
        for faction, owner in zip(armies, owners, strict=False):
            if owner:
                await games.seat(db, game_id, owner, faction, owner=True)
        for faction, person in substitutes:
            await games.seat(db, game_id, person, faction, owner=False)
        for _ in range(2):  # a war that is kept again still counts once
            await results.record_result(
                db, await games.by_id(db, game_id), WAR.status(replace(PUBLIC, armies=armies, result=result)), books
            )
    return game_id


async def board(database, guild=1):
    found = await build_services(database).servers.leaderboard(guild, GameKind.WAR)
    return {one.person: (one.rating, one.games, one.wins, one.complete_victories, one.trophies) for one in found}


def rated(*ranks):
    model = PlackettLuce()
    teams = model.rate([[model.rating()] for _ in ranks], ranks=list(ranks))
    return [round(1000 + 20 * (one.mu - 3 * one.sigma)) for (one,) in teams]


async def test_a_war_counts_on_its_own_server_with_its_wins_and_trophies(database):
    await finish(database, A, B, result=replace(WON, complete_victory=True))
    first, second = rated(0, 1)
    assert first > 1000 > second
    assert list((await board(database)).items()) == [(A, (first, 1, 1, 1, 2)), (B, (second, 1, 0, 0, 1))]
    assert await board(database, guild=2) == {}


@pytest.mark.parametrize(
    ("result", "out", "ranks", "wins"),
    [
        (Result(Ending.DECLARED, POLANIA), (), (2, 1, 0), (0, 0, 1)),
        (WON, (SAXONY,), (0, 2, 1), (1, 0, 0)),
        (Result(Ending.LAST_FACTION, RUSVIET), (SAXONY, POLANIA), (0, 1, 1), (1, 0, 0)),
        (replace(WON, co_winner=POLANIA), (POLANIA,), (0, 2, 0), (1, 0, 1)),
        (Result(Ending.STALEMATE, None), (POLANIA,), (0, 0, 2), (0, 0, 0)),
    ],
)
async def test_winners_come_first_then_survivors_by_points_then_the_rest(database, result, out, ranks, wins):
    assert PUBLIC.points(SAXONY) > PUBLIC.points(RUSVIET)
    await finish(database, A, B, C, result=result, out=out)
    found = await board(database)
    assert [(found[one][0], found[one][2]) for one in (A, B, C)] == list(zip(rated(*ranks), wins, strict=True))


@pytest.mark.parametrize("war", [{"solo": True}, {"result": Result(Ending.ABORTED, None)}])
async def test_solo_and_aborted_wars_leave_no_record(database, war):
    await finish(database, A, B, **war)
    assert await board(database) == {}


async def test_when_the_computer_wins_the_people_are_rated_against_each_other(database):
    await finish(database, None, B, C, out=(POLANIA,))
    first, second = rated(0, 1)
    assert await board(database) == {B: (first, 1, 0, 0, 1), C: (second, 1, 0, 0, 0)}


async def test_an_owner_cannot_leave_a_loss_behind_and_a_substitute_risks_nothing(database):
    await finish(database, A, B, substitutes=[(SAXONY, D)])
    await finish(database, A, B, minded=[SAXONY], guild=2)
    first, second = rated(0, 1)
    assert await board(database) == {A: (first, 1, 1, 0, 2), B: (second, 1, 0, 0, 0), D: (None, 1, 0, 0, 1)}
    assert (await board(database, guild=2))[B][0] == second


async def test_an_owner_is_not_handed_a_win(database):
    await finish(database, A, B, substitutes=[(RUSVIET, D)])
    await finish(database, A, B, minded=[RUSVIET])
    assert await board(database) == {D: (None, 1, 1, 0, 2), B: (None, 2, 0, 0, 2)}


async def test_after_a_strike_all_is_as_if_that_war_had_not_ended(database):
    wars = [(A, B, C), (B, D), (C, A), (B, A, C)]
    ids = [await finish(database, *owners) for owners in wars]
    for owners in (wars[0], *wars[2:]):
        await finish(database, *owners, guild=2)
    assert (await board(database))[A] != (await board(database, guild=2))[A]
    async with database.transaction() as db:
        await results.reopen_game(db, await games.by_id(db, ids[1]))
    assert await board(database) == await board(database, guild=2)


async def test_forgetting_one_player_changes_no_other_rating_and_they_begin_anew(database):
    for owners in [(A, B), (A, C), (B, A, C)]:
        await finish(database, *owners)
    before = await board(database)
    async with database.transaction() as db:
        await erasing.erase(db, A.id)
    assert await board(database) == {B: before[B], C: before[C]}
    await finish(database, A, D)
    assert (await board(database))[A] == (rated(0, 1)[0], 1, 1, 0, 2)


def test_the_leaderboard_shows_ten_and_the_one_who_asks():
    standings = [Standing(Person(n, f"*p{n}"), 1200 - n // 2, 2, 1, 1, 2) for n in range(14)]
    text = "\n".join(records_text({GameKind.WAR: standings}, 13))
    assert "🥇 **\\*p1** · 1200\n-# 1 win (1 complete) in 2 games · 2 trophies" in text
    assert "`13` **\\*p13**" in text
    assert [n for n in range(14) if f"p{n}**" in text] == [*range(10), 13]
