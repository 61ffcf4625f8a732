"""Positions that several tests play from."""

FRONT = """
start = "war"
turn = "rusviet"
[factions.rusviet]
coins = 20
power = 9
cards = [2, 5]
divisions = { E5 = 5, D7 = 1 }
[factions.saxony]
coins = 20
power = 6
cards = [3, 4]
divisions = { E4 = 4, G1 = 1, F6 = 1 }
"""
ATTACK = ("rusviet: corps 4 E5 E4", "rusviet: fight E4")

FINISHED_GAME = """
[factions.rusviet]
score = 50
popularity = 9
power = 7
workers = ["D7", "E6", "G1"]
[factions.saxony]
score = 40
resources = 3
recruits = 2
workers = ["G2", "F3", "H2"]
"""

SKIRMISH = """
start = "war"
[house_rules]
gain_coins = true
[factions.nordic]
coins = 20
power = 9
cards = [2, 2, 5]
abilities = ["speed", "artillery"]
mechs = ["E5"]
airship = "E5"
divisions = { E5 = 6, D6 = 3 }
[factions.saxony]
power = 6
airship = "E4"
divisions = { E4 = 4 }
structures = { mill = "F6" }
"""

SIEGE = FRONT.replace("E5 = 5", "E5 = 21").replace("E4 = 4", "E4 = 20").replace("power = 6", "power = 9")
ASSAULT = ("rusviet: corps 20 E5 E4", "rusviet: fight E4")

THREE = (
    FRONT
    + """
[factions.polania]
coins = 20
divisions = { D2 = 3, E1 = 3 }
"""
)
