"""A season of nine, from its sign-up to its champion."""

from collections import Counter
from itertools import combinations

import pytest

from bot.computer import players
from bot.computer.players import Level
from bot.store.games import Status
from rules.core.house_rules import PRESETS
from tests.bot.chat.seasons.league import NAMES, League


async def declare(league, key):
    await league.declare(key)


async def play_out(league, key):
    """Have each person type the orders that the easy computer would give, until the game ends by the rules."""
    game = await league.game(key)
    for seed in range(3000):
        latest = await game.snapshot()
        if latest.status.over:
            return
        engine, faction = latest.engine, next(iter(latest.status.clocks))
        order = players.decide(Level.EASY, engine.seat_view(latest.state, faction), seed)
        await game.play(f"{faction}: {engine.write_order(order)}")
    pytest.fail(f"The game of table {key} does not end.")


@pytest.mark.parametrize(("finish", "rounds"), [(declare, 2), pytest.param(play_out, 3, marks=pytest.mark.slow)])
async def test_nine_people_play_a_season_to_its_champion_with_a_drop_out_and_a_restart(server, finish, rounds):
    league = await League.open(server, 9, substitutes=["Sub"], start=False, title="Winter", rounds=rounds)
    (sign_up,) = league.posts()
    assert all(words in sign_up.text for words in (*NAMES, "3 tables of 3", "league rules", "Substitutes (1):** Sub"))
    await league.start()

    earned, met, factions = Counter(), Counter(), Counter()
    for number in range(1, rounds + 1):
        for key in (f"{number}.{table}" for table in (1, 2, 3)):
            game = await league.game(key)
            (post,) = league.posts(f"### Round {number}, table {key[-1]}")
            assert (post.id, post.pinged) == (game.channel.id, game.ids(*game.players))
            assert (await game.snapshot()).status.seats == tuple(game.players)
            assert (await game.state()).public.house_rules == PRESETS["league"]
            met.update(combinations(sorted(await league.names(key)), 2))
            factions.update((member.name, faction) for faction, member in game.players.items())
            if key == "2.2":
                seat, leaver = next(iter(game.players.items()))
                await league.leave(leaver.name)
                assert league.posts("takes the empty place")[0].pinged == {league.member("Sub").id}
                assert (await game.game()).seats[seat].name == "Sub"
                posts = len(league.posts())
                await server.restart()
                assert len(league.posts()) == posts
                game = await league.game(key)
            await finish(league, key)
            placings = (await game.snapshot()).status.placings
            for faction, member in game.players.items():
                others = [one.rank - placings[faction].rank for other, one in placings.items() if other is not faction]
                earned[member.name] += sum(6 if behind > 0 else 3 if behind == 0 else 0 for behind in others)
    assert set(met.values()) == set(factions.values()) == {1}

    points = await league.points()
    assert points == dict(earned)
    assert list(points.values()) == sorted(points.values(), reverse=True)
    assert set(await league.names("final")) == set([name for name in points if name != leaver.name][:3])
    await finish(league, "final")

    final = await league.game("final")
    ranks = {final.players[one].name: placing.rank for one, placing in (await final.snapshot()).status.placings.items()}
    champion = league.member(min((name for name in points if name in ranks), key=ranks.get))
    last = league.posts()[-1]
    assert last.text.startswith(f"## 👑 {champion.mention} is the champion of Winter")
    assert last.pinged == {member.id for name, member in league.members.items() if name not in (leaver.name, "Mod")}
    assert f"The champion is {champion.name}" in last.pictures[0].description
    assert f"**Winter** · 👑 {champion.name}" in (await league.use("Bo", "history")).text
    assert len(league.threads()) == 3 * rounds + 1
    assert (await final.game()).status is Status.OVER
    assert "Season 2" in (await league.use("Bo", "new")).text


@pytest.mark.slow
@pytest.mark.parametrize("halves", ["both", "standard"])
async def test_a_season_with_scythe_begins_in_the_scheduled_order(server, halves):
    league = await League.open(server, 4, halves=halves, table_size=4, pace="12 hours", bid_once=True)
    game = await league.game("1.1")
    latest = await game.snapshot()
    assert (latest.engine.name, latest.status.seats) == ("standard", tuple(game.players))
    assert await game.deadline(latest.status.turn) == server.clock.now + 12 * 3600
    assert (await game.game()).host is None
