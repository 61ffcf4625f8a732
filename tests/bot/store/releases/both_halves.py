"""Makes 0.2.0.sqlite, with games in every phase: `uv run python -m tests.bot.store.releases.both_halves`.

Make it anew only until that release is out. A game's title names its phase.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.games.battles.plans import ALL_IN, STEADY, Attack
from rules import Faction
from tests.bot.driver import running
from tests.bot.fakes import Fakes, no_pace
from tests.bot.games.standard import positions as at
from tests.bot.lobbies import bid, lobby
from tests.bot.moderating import overrule
from tests.bot.store.releases.replaying import FOLDER
from tests.bot.wars import FRONT

STORED = FOLDER / "0.2.0.sqlite"
PLAYED = {
    "a turn's start": (at.BORDER, at.turn("rusviet")),
    "mid-turn, with gains forgone": (at.BORDER, ("rusviet: choose bolster", "rusviet: forgo cards")),
    "moving": (at.BORDER, at.ATTACK[:2]),
    "combat, one bid sealed": (at.BORDER, (*at.ATTACK, "saxony: bid 2 cards 4")),
    "encounter": (at.AT_HOME, at.TO_AN_ENCOUNTER),
    "a structure owed": (at.AT_HOME, (*at.TO_AN_ENCOUNTER, "rusviet: encounter 3")),
    "the Factory's offer": (at.BORDER, at.TO_THE_FACTORY),
    "a star from the handover": (at.LAST_STAR, ()),
}


def channel_and(server, title):
    return {"channel": server.guild.create_text_channel("game"), "title": title}


async def plan_turn(table, faction, *texts):
    engine, place = (await table.snapshot()).engine, (await table.game()).place
    orders = [engine.read_order(Faction(faction), text) for text in texts]
    await table.server.bot.services.planning.add(place, *table.ids(faction), lambda _: orders)


async def make_lobbies(server):
    await lobby(server, 2, halves="both", **channel_and(server, "lobby"))
    draft, auction = [
        await lobby(server, 2, seating=one, **channel_and(server, one)) for one in ("drafted", "auctioned")
    ]
    for table in (draft, auction):
        await table.say("ann", "game start")
    await draft.tap("ben", draft.posts()[0], "My wishes", "🟩 Albion", "Any of the rest", "Any mat", "Seal")
    await bid(auction, "ben", 9, 0)


async def make_first_halves(server):
    async def begun(title, file, *orders):
        table = await server.first_half(file, **channel_and(server, title))
        for order in orders:
            await table.play(order)
        return table, (await table.game()).place

    plans = server.bot.services.battle_plans
    for title, (file, orders) in PLAYED.items():
        await begun(title, file, *orders)
    table, _ = await begun("a planned turn", at.BORDER)
    await plan_turn(table, "saxony", "choose bolster", "bolster power", "end")
    table, place = await begun("a standing defence", at.BORDER)
    await plans.set_defence(place, *table.ids("saxony"), ALL_IN)
    table, place = await begun("a planned attack", at.BORDER, *at.ATTACK[:2])
    await plans.attack(place, *table.ids("rusviet"), Attack(plan=ALL_IN, end=True))
    table, _ = await begun("a request to undo", at.BORDER, "rusviet: choose bolster", "rusviet: bolster cards")
    await table.tap("rusviet", await server.use(table.players["rusviet"], table.channel, "scythe undo"), "Ask them")
    table, _ = await begun("overruled and disputed", at.BORDER)
    await overrule(table, server.member("judge", manage_guild=True), "set", faction="saxony", what="coins", value="33")
    await table.say("rusviet", "game dispute", reason="Too many coins")


async def make_wars(server):
    async def handed_over(title, **options):
        await at.place_sixth_star(
            table := await server.first_half(at.LAST_STAR, **channel_and(server, title), **options)
        )
        return table

    await handed_over("Scythe alone, over", kind="standard")
    await at.mobilize(await handed_over("mobilization, one sealed"), but="saxony")
    await at.mobilize(await handed_over("war"))
    await at.mobilize(over := await handed_over("both halves, over"))
    await over.play("rusviet: pass", "saxony: resign")

    once = await server.table(FRONT, bid_once=True, **channel_and(server, "a war that bids once"))
    await once.play("rusviet: corps 4 E5 E4")
    attack = Attack(plan=STEADY, end=True)
    await server.bot.services.battle_plans.attack((await once.game()).place, *once.ids("rusviet"), attack)

    owing = await server.first_half(at.LAST_STAR, **channel_and(server, "handover, posts owed"))
    server.fail("POST", "/channels/*/messages", status=403, code=50001, times=9)
    await at.place_sixth_star(owing)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with running(live := Path(folder) / "allout.db", Fakes(pace=no_pace)) as server:
            server.fakes.skip_drawing()
            for make in (make_lobbies, make_first_halves, make_wars):
                await make(server)
        STORED.unlink(missing_ok=True)
        with closing(sqlite3.connect(live)) as db:
            db.execute("VACUUM INTO ?", (str(STORED),))


if __name__ == "__main__":
    asyncio.run(main())
