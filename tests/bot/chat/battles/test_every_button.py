"""Taps at random through the fullest screens for plans. The driver checks each against Discord's limits."""

from random import Random

import pytest

from tests.bot.chat.standard.tapping import crowded

FULL_WAR = """
start = "war"
turn = "nordic"
[factions.nordic]
coins = 20
power = 12
cards = [2, 2, 5]
abilities = ["speed", "artillery"]
mechs = ["E5"]
airship = "E4"
divisions = { E5 = 19 }
[factions.saxony]
power = 6
airship = "E4"
divisions = { E4 = 4, F6 = 2, D6 = 1 }
structures = { mill = "F6", mine = "D6", armory = "E4" }
"""
TWO_COMBATS = crowded().replace('["D6"]', '["D6", "F6"]').replace('["riverwalk"]', '["riverwalk", "speed"]')
_LEAVING = ("home", "map", "attacked", "defended", "planned")


async def wander(table, who, screen, rng, taps):
    """Tap only what stays among the drafts, and return the last screen."""
    for _ in range(taps):
        staying = [one for one in screen.controls if (one[2] or one[1]).split(":")[3] not in _LEAVING]
        turning = [one for one in staying if one[0].endswith("…") or one[0] == "Done"]
        screen = await table.tap(who, screen, rng.choice(turning if turning and rng.random() < 0.3 else staying))
        assert "🚫" not in screen.text
        assert "earlier moment" not in screen.text
    return screen


async def commit(table, who, screen, label):
    screen = await table.tap(who, screen, "Done") if "Done" in screen.labels else screen
    assert "🚫" not in (await table.tap(who, screen, label)).text


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
async def test_every_draft_can_be_shown_and_fought(server, half, seed):
    rng = Random(seed)
    if half == "war":
        table = await server.table(FULL_WAR, bid_once=bool(seed % 2))
        await table.play("nordic: corps 8 E5 F6", "nordic: corps 8 E5 D6")
    else:
        table = await server.first_half(TWO_COMBATS, bid_once=bool(seed % 2))
        await table.play("nordic: choose move", "nordic: character E5 D6", "nordic: mech E5 F6")
    standing = await server.use(table.players["nordic"], table.channel, "battle standing")
    await wander(table, "nordic", standing, rng, 12)
    attack = await wander(table, "nordic", await table.tap("nordic", None, "Plan my attack"), rng, 25)
    await commit(table, "nordic", attack, "Attack, then end")
    defence = await wander(table, "saxony", await table.tap("saxony", None, "Answer "), rng, 12)
    await commit(table, "saxony", defence, "Use this defence")
    assert (await table.snapshot()).status.battle is None
