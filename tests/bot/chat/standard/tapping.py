"""A position in which every decision of the first half is a few taps away, and ways to play from it."""

from string import Template

_CROWDED = Template("""
start = "standard"
seed = 7
turn = "$turn"
structure_bonus = "touching_lakes"
encounter_deck = [1]
factory_offer = [2, 4, 9, 10, 11, 12]
[resources]
E5 = { oil = 2, metal = 3 }
B5 = { wood = 4, metal = 2 }
B6 = { food = 3 }
H4 = { oil = 2 }
[factions.nordic]
mat = "patriotic"
power = 6
cards = [2, 3, 5]
objectives = [4, 12]
character = "E5"
mechs = ["E5", "E5", "B5"]
abilities = ["artillery", "seaworthy", "speed"]
workers = ["B5", "B6", "E5", "E5"]
factory_card = 8
$nordic
[factions.togawa]
mat = "militant"
character = "G7"
objectives = [1, 2]
[factions.crimea]
mat = "mechanical"
cards = [2, 4]
objectives = [3, 5]
[factions.saxony]
mat = "agricultural"
power = 5
cards = [2, 4]
objectives = [6, 7]
mechs = ["D6"]
abilities = ["riverwalk"]
$saxony
[factions.polania]
mat = "innovative"
character = "E1"
objectives = [9, 10]
[factions.albion]
mat = "engineering"
character = "D4"
objectives = [11, 13]
""")
ATTACK = ("nordic: choose move", "nordic: character E5 D6", "nordic: halt", "nordic: fight D6")
BIDDING = (*ATTACK, "nordic: artillery hold")
ON_A_TOKEN = ("polania: choose move", "polania: character E1 E2", "polania: halt")
ON_THE_FACTORY = ("albion: choose move", "albion: character D4 E4", "albion: halt")


def crowded(turn="nordic", nordic="", saxony=""):
    """Write the position, with more keys for two of its factions."""
    return _CROWDED.substitute(turn=turn, nordic=nordic, saxony=saxony)
