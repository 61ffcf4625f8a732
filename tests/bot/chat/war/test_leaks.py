"""Nothing that is sent to the channel, to another person or to the log depends on a secret."""

import logging
import re
import zlib
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.bench.random_play.war import random_order
from rules import Faction, pending, write_order
from rules.war import engine, orders
from rules.war.lookahead.imagining import blind
from tests.bot.driver import MINUTE, running
from tests.bot.fakes import Fakes, InlineConnection, no_pace
from tests.bot.moderating import overrule, preview
from tests.bot.wars import ATTACK, FINISHED_GAME, SIEGE
from tests.rules import test_secrets

TRAPS = '[factions.togawa]\ncards = 3\npower = 5\ndivisions = { G7 = 4 }\ntraps = { H7 = "secret", H6 = "secret" }\n'
CROWD = SIEGE.replace("[2, 5]", "4").replace("[3, 4]", "4") + TRAPS
SWAPS = [
    getattr(test_secrets, f"other_{what}")
    for what in ("hand", "hand", "deck", "seed", "penalties", "bid", "deployment")
]
LOOKS = ("play", "hand", "status", "log", "map", "odds", "game export", "gm log")


def as_sent(server, seen):
    """Without the ids that chance gives."""
    return re.sub(
        r"\d{17,}|[0-9a-f]{16}|\d{9}(?=[:#.])", "id", repr((seen.text, seen.rows, len(seen.pinged), server.read(seen)))
    )


def public_order(public, random):
    """It is chosen with no secret in sight, plays no card, and looks for a fight."""
    state = blind(public)
    drawn = [random_order(state, random) for _ in range(4)]
    order = max(drawn, key=lambda one: isinstance(one, orders.March) and bool(public.enemy_on(one.to, one.faction)))
    return replace(order, cards=()) if isinstance(order, orders.Bid) else order


async def observed_war(path, first_seed, turns, caplog):
    """A picture's bytes are all that it is drawn from."""
    pictures = dict.fromkeys(("map", "battle", "closing", "timelapse"), lambda *drawn_from: repr(drawn_from).encode())
    caplog.clear()
    fakes = Fakes(seeds=count(first_seed), pictures=pictures, pace=no_pace, connect=InlineConnection)
    async with running(path, fakes) as server:
        table, random, told = await server.table(CROWD), Random(3), []
        moderator, secrets = server.member("moderator", manage_guild=True), (await table.state()).secrets
        await table.play(*ATTACK)
        for turn in range(turns):
            order = public_order((await table.state()).public, random)
            await table.play(f"{order.faction}: {write_order(order)}")
            if turn % 15 == 7:
                shown = await overrule(table, moderator, "set", faction="saxony", what="cards", value=str(turn % 4))
                looks = [await server.use(moderator, table.channel, look) for look in ("log", "map", "game export")]
                told += [as_sent(server, seen) for seen in (shown, *looks)]
        await overrule(table, moderator, "declare", winner="draw")
        told += [as_sent(server, post) for post in table.posts()]
    logged = [re.sub(r"\d{17,}", "id", one.getMessage()) for one in caplog.records if one.name.startswith("bot")]
    return secrets, told, [line for line in logged if path.name not in line]


async def test_two_wars_with_other_hands_traps_and_decks_read_alike(tmp_path, caplog, depth):
    caplog.set_level(logging.DEBUG, "bot")
    one, other = [await observed_war(tmp_path / f"war-{seed}.db", seed, depth(25, 45), caplog) for seed in (1, 500)]
    assert all(one[0].hands[faction] != other[0].hands[faction] for faction in ("rusviet", "saxony"))
    assert one[0].penalties != other[0].penalties
    assert one[1:] == other[1:]
    assert sum("Battle at" in text for text in one[1]) > 0


async def test_a_sealed_order_and_a_plan_leave_no_trace_in_the_channel(server):
    told = []
    for number, (deployment, bid) in enumerate((("G1=21", "bid 0"), ("F3=20 G2=1", "bid 6 cards 4"))):
        channels = [server.guild.create_text_channel(f"{name}-{number}") for name in ("mobilizing", "fighting")]
        mobilizing = await server.table(FINISHED_GAME, channel=channels[0])
        await mobilizing.play("saxony: exchange G1 F3", f"saxony: deploy {deployment.replace('F3', 'H2')}")
        fighting = await server.table(SIEGE, channel=channels[1])
        await fighting.play(*ATTACK, f"saxony: {bid}")
        await fighting.tap("saxony", None, f"Plan: {('Steady', 'All in')[number]}", "Use")
        posts = [post for table in (mobilizing, fighting) for post in table.posts()[1:]]
        told.append([re.sub(r"aow:\d+", "", as_sent(server, post)) for post in posts])
    assert told[0] == told[1]


async def store(table, state):
    async with table.server.bot.services.database.transaction() as db:
        data = zlib.compress(engine.dump_state(state))
        await db.execute_fetchall(
            "UPDATE snapshots SET state = ? WHERE step = (SELECT max(step) FROM snapshots)", (data,)
        )


async def all_that_they_can_see(table, faction, other):
    """As a player who is also a moderator."""
    server, member = table.server, table.players[faction]
    server.clock.now += MINUTE  # so that no limit on costly commands is met
    seen = [await server.use(member, table.channel, look) for look in LOOKS]
    seen.append(await server.tap(member, seen[LOOKS.index("status")], "More details"))
    seen += [
        await preview(table, faction, "order", faction=other, text="bid 0 cards 5"),
        await preview(table, faction, "set", faction=other, what="hand", value="5 5 5 5 5 5"),
        await preview(table, faction, "set", faction=other, what="power", value="1"),
        await preview(table, faction, "skip"),
    ]
    asked = (("gm rewind", "to"), ("gm order", "text"), ("game dispute", "order"), ("war bid", "cards"))
    offered = [
        await member.autocomplete(table.channel, *one, "", **({"faction": other} if "text" in one else {}))
        for one in asked
    ]
    return [as_sent(server, one) for one in seen], offered


@pytest.mark.parametrize(
    ("war", "opening"),
    [(CROWD, (*ATTACK, "saxony: bid 3")), (FINISHED_GAME, ("saxony: exchange G1 F3", "saxony: deploy G2=21"))],
    ids=("war", "mobilization"),
)
async def test_no_answer_to_a_player_changes_with_another_seats_secrets(server, war, opening, depth):
    table, random = await server.table(war, pace="none"), Random(1)
    await server.set_role(table.players["rusviet"], server.role("Admins", manage_guild=True), held=True)
    await table.play(*opening)
    for _ in range(depth(2, 4)):
        real = disguised = await table.state()
        for swap in SWAPS * 2:
            owner, changes = swap(disguised, random)
            if owner is not Faction.RUSVIET:
                disguised = replace(disguised, secrets=replace(disguised.secrets, **changes))
        assert disguised.secrets != real.secrets
        async with table.without_trace():
            seen = await all_that_they_can_see(table, "rusviet", "saxony")
        await store(table, disguised)
        assert await all_that_they_can_see(table, "rusviet", "saxony") == seen
        await store(table, real)
        for _ in range(3):
            if pending((state := await table.state()).public):
                order = random_order(state, random)
                await table.play(f"{order.faction}: {write_order(order)}")
