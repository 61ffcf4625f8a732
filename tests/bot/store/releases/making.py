"""Makes the database that stands for a release: `uv run python -m tests.bot.store.releases.making NAME.sqlite`.

Make one for each release that changes what is stored, and never make an old one anew. A game's title names its phase.
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.bot.chat.lobby.test_guided_start import confirm, entered
from tests.bot.driver import Table, running
from tests.bot.moderating import overrule
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, SKIRMISH, THREE

GUNS = ("nordic: mech E5+3 E4", "nordic: fight E4")
PLAYED = {
    "exchange": (FINISHED_GAME, ()),
    "deployment, one sealed": (FINISHED_GAME, ("saxony: exchange G1 F3", "saxony: deploy G2=21")),
    "turn, with a truce, an offer and a vote": (
        THREE,
        (
            *("rusviet: truce offer saxony G1 rounds 2", "saxony: truce accept rusviet"),
            *("polania: truce offer saxony D2 rounds 1", "saxony: stalemate yes", "rusviet: bolster cards"),
        ),
    ),
    "move": (FRONT, ATTACK[:1]),
    "artillery": (SKIRMISH, GUNS),
    "bids, one sealed": (FRONT, (*ATTACK, "saxony: bid 2 cards 4")),
    "press": (FRONT, (*ATTACK, "saxony: bid 0", "rusviet: bid 1")),
    "ship combat": (SKIRMISH, ("nordic: airship E5 E4", "nordic: engage saxony")),
    "over": (FRONT, ("rusviet: pass", "saxony: resign")),
}


async def make(server):
    moderator = server.member("moderator", manage_guild=True)

    async def table(title, war=None, **options):
        return await server.table(war, channel=server.guild.create_text_channel("game"), title=title, **options)

    await server.use(moderator, server.channel, "gm settings", moderator_role=server.role("Referees"))
    guided = await entered(server)
    await confirm(guided, "rusviet")
    await table("lobby", factions=("nordic", "crimea"), start=False)
    await table("lobby, from a file", FRONT, start=False)
    await (await table("cancelled", FRONT, start=False)).say("rusviet", "game cancel")
    for title, (war, lines) in PLAYED.items():
        played = await table(title, war)
        if lines:
            await played.play(*lines)

    planned = await table("a plan, quiet hours and a request to undo", FRONT)
    await planned.say("saxony", "me settings", time_zone="Europe/Warsaw", quiet_from=22, quiet_hours=8)
    await planned.play(*ATTACK)
    await planned.tap("saxony", None, "Plan: Steady", "Use")
    await planned.tap("rusviet", None, "More…", "Undo", "Ask them")

    disputed = await table("rewound, reseated and disputed", THREE)
    await disputed.play("rusviet: bolster cards")
    await overrule(disputed, moderator, "rewind", to="0")
    await overrule(disputed, moderator, "set", faction="saxony", what="coins", value="33")
    await overrule(disputed, moderator, "unseat", faction="polania", how="computer")
    await disputed.say("saxony", "game dispute", reason="Too few coins")

    solo = Table(server, server.guild.create_text_channel("solo"))
    await solo.say(server.member("loner"), "game solo", here=True, opponents=2)

    owing = await table("posts owed", FRONT)
    server.fail("POST", "/channels/*/messages", status=403, code=50001, times=9)
    await owing.play(*ATTACK, "rusviet: bid 7", "saxony: bid 0", "rusviet: end")


async def main(target):
    with tempfile.TemporaryDirectory() as folder:
        async with running(live := Path(folder) / "allout.db") as server:
            await make(server)
        with closing(sqlite3.connect(live)) as db:
            db.execute("VACUUM INTO ?", (str(Path(__file__).with_name(target)),))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
