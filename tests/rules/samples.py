"""One war file, cleanly written as TOML and as JSON."""

import json
import tomllib

from rules import read_war_file
from rules.files.verdict import judge

TOML = '''# Zoë's table
start = "mobilization"
seed = 7
orders = """
rusviet: deploy D7=10 E4=24
togawa: deploy G7=10
rusviet: truce offer togawa G7 H7 rounds 2
rusviet: mech E4+5 E5 F6
rusviet: character home D7
rusviet: end
"""

[house_rules]
airship_range = 3
surrender = "siege"
river_gate = false

[factions.rusviet]
score = 63
popularity = 9
resources = 4
recruits = 1
cards = [2, 2, 5]
upgrades = ["move", "power"]
abilities = ["peoples_army", "speed"]
mechs = ["E4", "D5"]
workers = ["D7", "D7", "E6"]
structures = { mine = "E6" }

[factions.togawa]
score = 51
cards = 3
traps = { G6 = "power" }
'''
JSON = json.dumps(tomllib.loads(TOML), indent=1)


def verdict_on(data):
    return judge(read_war_file(data)).summary()
