"""Nothing that is sent to the channel, to another person or to the log depends on a secret of rule S1.6."""

import logging
import re
import zlib
from dataclasses import fields
from itertools import count, cycle
from random import Random

import pytest

from bot.chat.messages.pictures import Renderer
from bot.computer import players
from rules import STANDARD, Faction
from rules.standard.state import Secrets
from tests.bot.driver import HOUR, MINUTE, running
from tests.bot.fakes import Fakes, InlineConnection, no_pace
from tests.bot.games.standard.positions import ATTACK, THREE, turn
from tests.bot.moderating import overrule, preview
from tests.rules.standard.test_secrets import with_other_secrets

TWIN = """
start = "standard"
seed = {seed}
structure_bonus = "on_tunnels"
encounter_deck = [1]
factory_offer = {offer}

[factions.rusviet]
mat = "industrial"
character = "E5"
mechs = ["E5"]
abilities = ["speed"]
coins = 25
power = 5
cards = {hand}
objectives = {objectives}

[factions.togawa]
mat = "mechanical"
character = "G7"
traps = {{ H6 = "{penalty}" }}

[factions.saxony]
mat = "agricultural"
character = "F6"
mechs = ["G5"]
abilities = ["speed"]
power = 4
cards = {defence}

[factions.nordic]
mat = "patriotic"
cards = [2]
objectives = [3, 10]
"""
# In the first of the twins, one of Rusviet's objectives holds from the start.
SECRETS = (
    {"seed": 1, "offer": [1, 2, 3, 4, 5], "hand": [2, 5], "objectives": [12, 4], "penalty": "coins", "defence": [3, 4]},
    {"seed": 2, "offer": [1, 7, 8, 9, 10], "hand": [3, 3], "objectives": [2, 7], "penalty": "cards", "defence": [5, 5]},
)
LOOK, REMIND, UNDO = "look", "remind", "undo"
# A pair is what each twin does, and None is nothing.
SCRIPT = (
    *("rusviet: choose move", ("saxony: forgo popularity", None), "rusviet: character E5 E4"),
    *((None, "togawa: forgo coins power"), UNDO, LOOK, "rusviet: character E5 E4", "rusviet: halt", LOOK, REMIND),
    *("rusviet: take 1", "rusviet: end", "togawa: choose move", "togawa: character G7 G6", "togawa: halt"),
    *((None, "togawa: forgo nothing"), "togawa: encounter 1", ("togawa: trap power", "togawa: trap popularity")),
    *("togawa: end", ("rusviet: forgo cards", None), LOOK),
    *("saxony: choose bolster", "saxony: bolster cards", "saxony: end", *turn("nordic")),
    *("rusviet: choose move", "rusviet: mech E5 F6", "rusviet: halt", "rusviet: fight F6"),
    *(("saxony: bid 0", "saxony: bid 4 cards 5"), LOOK, REMIND),
)
LOOKS = ("play", "hand", "status", "log", "map", "odds", "game export", "game timelapse", "gm log")
_BY_CHANCE = re.compile(r"\d{17,}|[0-9a-f]{16,}|(?<!\d)\d{9}(?!\d)")


def as_sent(server, seen):
    return _BY_CHANCE.sub("id", repr((seen.text, seen.rows, server.read(seen))))


def described():
    """A picture's bytes are all that it is drawn from."""
    return {one.name: lambda *drawn_from: repr(drawn_from).encode() for one in fields(Renderer)}


async def all_that_they_can_see(table, faction, other):
    """As a player who is also a moderator."""
    server, member = table.server, table.players[faction]
    server.clock.now += MINUTE  # so that no limit on costly commands is met
    seen = [await server.use(member, table.channel, look) for look in LOOKS]
    seen.append(await server.tap(member, seen[LOOKS.index("status")], "More details"))
    seen += [await server.use(member, table.channel, "map", **one) for one in ({"threats": True}, {"reach": other})]
    guesses = ("bid 0 cards 5", "objective 12", "take 2", "trap coins", "forgo coins")
    seen += [await preview(table, faction, "order", faction=other, text=text) for text in guesses]
    seen += [await preview(table, faction, "set", faction=other, what="objectives", value="12")]
    offered = [
        await member.autocomplete(table.channel, command, option, "", **filled)
        for command, option, filled in (
            ("gm rewind", "to", {}),
            ("game dispute", "order", {}),
            ("gm order", "text", {"faction": other}),
        )
    ]
    return [as_sent(server, one) for one in seen] + [one["name"] for some in offered for one in some]


async def seat_a_moderator(table, faction):
    await table.server.set_role(table.players[faction], table.server.role("Admins", manage_guild=True), held=True)


async def moderate_amid_private_orders(table, twin):
    """Do all that asks whether the game has gone on, while in one twin a seat keeps changing what it forgoes."""
    lists = cycle(("coins", "power"))

    async def in_private():
        if twin:
            await table.play(f"togawa: forgo {next(lists)}")

    await in_private()
    shown = await preview(table, "nordic", "set", faction="saxony", what="coins", value="33")
    await in_private()
    told = [(await table.tap("nordic", shown, "Confirm")).text, (await overrule(table, "nordic", "undo")).text]
    await overrule(table, "nordic", "extend", by="2 hours")
    await in_private()
    told.append((await preview(table, "nordic", "undo")).text)
    await table.say("saxony", "game dispute", reason="Too slow")
    await overrule(table, "nordic", "resume")
    await in_private()
    told.append(await table.say("saxony", "game dispute", reason="Still too slow"))
    told += [(await preview(table, "nordic", "rewind", to=number)).text for number in "4567"]
    return [_BY_CHANCE.sub("id", text) for text in told]


async def observed_twin(path, twin, caplog):
    caplog.clear()
    fakes = Fakes(seeds=count(100 * twin), pictures=described(), pace=no_pace, connect=InlineConnection)
    async with running(path, fakes) as server:
        table, told = await server.first_half(TWIN.format(**SECRETS[twin])), []
        await seat_a_moderator(table, "nordic")
        await table.say("togawa", "me settings", dms=True)
        for line in (one[twin] if isinstance(one, tuple) else one for one in SCRIPT):
            if line == LOOK:
                told += await all_that_they_can_see(table, "nordic", "rusviet")
            elif line == REMIND:
                await server.pass_time(19 * HOUR)
            elif line == UNDO:
                await table.say("rusviet", "scythe undo")
            elif line:
                await table.play(line)
        secrets = (await table.state()).secrets
        told += await moderate_amid_private_orders(table, twin)
        await table.say("nordic", "game dispute", reason="Who moved last?")
        await overrule(table, "nordic", "rewind", to="round 1 togawa")
        told += await all_that_they_can_see(table, "nordic", "rusviet")
        sent = [(one.method, one.path, one.json) for one in server.requests if one.path.startswith("/channels/")]
        told += [_BY_CHANCE.sub("id", repr(one)) for one in sent] + [as_sent(server, post) for post in table.posts()]
    logged = [_BY_CHANCE.sub("id", one.getMessage()) for one in caplog.records if one.name.startswith("bot")]
    return secrets, told, [line for line in logged if path.name not in line]


async def test_twin_games_that_differ_in_every_secret_send_the_same(tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    one, other = [await observed_twin(tmp_path / f"twin-{twin}.db", twin, caplog) for twin in (0, 1)]
    alike = {field.name for field in fields(Secrets) if getattr(one[0], field.name) == getattr(other[0], field.name)}
    assert alike <= {"rolls"}
    assert one[1:] == other[1:]
    assert all(part in repr(one[1]) for part in ("allowed_mentions", "flags", "PATCH", "PublicView", "⏰"))


async def store(table, state):
    async with table.server.bot.services.database.transaction() as db:
        data = zlib.compress(STANDARD.stored.dump_state(state))
        await db.execute_fetchall(
            "UPDATE snapshots SET state = ? WHERE step = (SELECT max(step) FROM snapshots)", (data,)
        )


@pytest.mark.usefixtures("inline_sql")
@pytest.mark.slow
async def test_no_answer_to_a_player_changes_with_the_others_secrets(server):
    server.fakes.pictures |= described()
    table = await server.first_half(THREE.replace("polania", "togawa") + 'traps = { H6 = "coins" }', pace="none")
    await seat_a_moderator(table, "rusviet")
    await table.play(*ATTACK, "saxony: bid 3 cards 4")
    for number in range(25):
        real = await table.state()
        async with table.without_trace():
            seen = await all_that_they_can_see(table, "rusviet", "saxony")
        await store(table, with_other_secrets(real, Faction.RUSVIET, Random(number)))
        assert await all_that_they_can_see(table, "rusviet", "saxony") == seen
        await store(table, real)
        for _ in range(7):
            state = await table.state()
            view = STANDARD.seat_view(state, next(iter(STANDARD.pending(state.public))))
            await table.play(f"{view.faction}: {STANDARD.write_order(players.decide('easy', view, number))}")
