"""Positions in which one turn starts two battles against one defender."""

WAR = """
start = "war"
turn = "rusviet"
[factions.rusviet]
coins = 20
power = 14
cards = [2, 5, 5]
divisions = { E5 = 17, D7 = 1 }
[factions.saxony]
coins = 20
power = 4
cards = [3]
divisions = { E4 = 4, G1 = 1, F6 = 1 }
structures = { mill = "F6" }
[factions.polania]
coins = 20
divisions = { D2 = 3, E1 = 3 }
"""
WAR_MOVES = ("rusviet: corps 11 E5 E4", "rusviet: corps 5 E5 F6")
TWO_DEFENDERS = (
    WAR.replace(", F6 = 1", "").replace('structures = { mill = "F6" }', "").replace("D2 = 3", "F6 = 1, D2 = 3")
)

SCYTHE = """
start = "standard"
seed = 7
turn = "rusviet"
[factions.rusviet]
mat = "industrial"
power = 14
cards = [2, 5, 5]
objectives = [1, 2]
mechs = ["E5", "E6"]
abilities = ["riverwalk", "speed"]
[factions.saxony]
mat = "agricultural"
power = 4
cards = [3]
objectives = [6, 7]
mechs = ["E4", "F6"]
abilities = ["riverwalk", "speed"]
[factions.polania]
mat = "innovative"
objectives = [9, 10]
"""
SCYTHE_MOVES = ("rusviet: choose move", "rusviet: mech E5 E4", "rusviet: mech E6 F6")


async def begin(server, half, **options):
    """Begin a game in a channel of its own, and return it with the moves that start the battles."""
    channel = server.guild.create_text_channel("front")
    if half == "war":
        return await server.table(WAR, channel=channel, **options), WAR_MOVES
    return await server.first_half(SCYTHE, channel=channel, **options), SCYTHE_MOVES


async def moved(server, half, **options):
    """Begin a game, and make those moves."""
    table, moves = await begin(server, half, **options)
    await table.play(*moves)
    return table


async def turn_of(table):
    return (await table.state()).public.turn


async def orders_of(table, faction):
    """List all of a faction's orders in the log, in the notation."""
    reader, game = table.server.bot.services.database.reader, await table.game()
    rows = await reader.execute_fetchall(
        "SELECT notation FROM steps WHERE game_id = ? AND faction = ? ORDER BY number", (game.id, faction)
    )
    return [row[0] for row in rows]


async def bids_of(table, faction):
    return [order for order in await orders_of(table, faction) if order.startswith("bid")]
