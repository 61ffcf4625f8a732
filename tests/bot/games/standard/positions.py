"""First halves that are an order or two from a combat, an encounter, the Factory or the end."""

from bot.computer import players

BORDER = """
start = "standard"
seed = 7
encounter_deck = [1, 2]
factory_offer = [1, 5, 9]

[factions.rusviet]
mat = "industrial"
character = "E5"
coins = 8
power = 5
cards = [2, 5]
objectives = [4, 12]

[factions.saxony]
mat = "agricultural"
character = "F6"
power = 4
cards = [3, 4]
objectives = [1, 7]
"""
THREE = BORDER.replace("[1, 5, 9]", "[1, 5, 9, 11]") + '[factions.polania]\nmat = "mechanical"\n'
AT_HOME = BORDER.replace('character = "E5"', 'character = "D7"')
LAST_STAR = BORDER.replace("objectives = [4, 12]", "").replace(
    "power = 5",
    'power = 14\nmechs = ["E5", "E5", "D6", "D6"]\nstars = ["combat", "combat", "objective", "popularity", "mechs"]',
)

ATTACK = ("rusviet: choose move", "rusviet: character E5 F6", "rusviet: halt", "rusviet: fight F6")
TO_THE_FACTORY = ("rusviet: choose move", "rusviet: character E5 E4", "rusviet: halt")
TO_AN_ENCOUNTER = ("rusviet: choose move", "rusviet: character D7 E6", "rusviet: halt")  # from AT_HOME


def turn(faction, column="trade"):
    """The orders of a turn in which nothing is done."""
    return f"{faction}: choose {column}", f"{faction}: end"


async def place_sixth_star(table):
    """End the first half from LAST_STAR, with Rusviet in first place. Returns what Rusviet is told."""
    await table.play("rusviet: choose bolster")
    warned = await table.server.use(table.players["rusviet"], table.channel, "scythe order", text="bolster power")
    return await table.tap("rusviet", warned, warned.controls[0])


async def mobilize(table, but=None):
    """Give each exchange and deployment that is owed, until only the faction `but` owes one."""
    while not (latest := await table.snapshot()).status.round:
        if (faction := next((one for one in latest.status.clocks if one != but), None)) is None:
            return
        order = players.harmless(latest.engine.seat_view(latest.state, faction), 0)
        await table.play(f"{faction}: {latest.engine.write_order(order)}")
