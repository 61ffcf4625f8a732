"""An impossible or ambiguous war file is refused with the key, the cause and, for a name, the nearest valid one."""

import pytest

from rules import PositionError
from tests.rules.samples import verdict_on


def error(data):
    with pytest.raises(PositionError) as caught:
        verdict_on(data)
    return caught.value


def war(top="", togawa="", saxony=""):
    return f'start = "war"\n{top}\n[factions.togawa]\n{togawa}\n[factions.saxony]\n{saxony}'.replace("; ", "\n")


def peace(top="", togawa="", saxony="score = 1"):
    return f"{top}\n[factions.togawa]\nscore = 2\n{togawa}\n[factions.saxony]\n{saxony}".replace("; ", "\n")


@pytest.mark.parametrize(
    ("kind", "entry", "key", "cause"),
    [
        (war, "coin = 3", "coin", 'did you mean "coins"?'),
        (war, 'character = "E8"', "character", '"E8" is not a hex of the board; did you mean "E7"?'),
        (war, 'mechs = ["4E"]', "mechs", 'did you mean "E4"?'),
        (war, 'abilities = ["river walk"]', "abilities", 'did you mean "riverwalk"?'),
        (war, 'upgrades = ["moves"]', "upgrades", 'did you mean "move"?'),
        (war, 'structures = { mines = "E4" }', "structures.mines", 'did you mean "mine"?'),
        (war, 'last_action = "trade"', "last_action", "not an action"),
        (war, 'orders = "saxony: pass"', "orders", "belongs at the top of the file"),
        (war, "divisions = { E4 = 1, e4 = 2 }", "divisions.e4", '"E4" and "e4" both name E4'),
        (war, "power = true", "power", "a whole number, not true"),
        (war, "power = 2.5", "power", "a whole number, not 2.5"),
        (war, 'divisions = ["E4"]', "divisions", "a table of names and values, not a list"),
        (war, 'abilities = ["toka"]', "abilities", "Saxony has no toka; use riverwalk, underpass, disarm or speed"),
        (war, 'abilities = ["speed", "Speed"]', "abilities", "speed is named twice"),
        (war, 'upgrades = ["move", "move"]', "upgrades", "move is named twice"),
        (war, 'flags = ["E4"]', "flags", "only Albion"),
        (war, 'sprung = { E4 = "coins" }', "sprung", "only Togawa"),
        (war, 'mechs = ["E4", "E4", "E4", "E4", "E4"]', "mechs", "at most 4, not 5"),
        (war, 'flags = ["B2", "B3", "B4", "B5", "B6"]', "flags", "at most 4, not 5"),
        (war, "power = 17", "power", "from 0 to 16, not 17"),
        (war, 'airship = "E4"; aboard = 11', "aboard", "from 0 to 10, not 11"),
        (war, 'mechs = ["D5"]; divisions = { D5 = 6 }', "divisions.D5", "hold 5, not 6 (rule 4.6)"),
        (war, 'structures = { mill = "D5" }', "structures.mill", "D5 is a lake"),
        (war, 'structures = { mill = "home" }', "structures.mill", "H1 is a base"),
        (war, 'structures = { mill = "E4", mine = "E4" }', "structures.mine", "holds one structure"),
        (war, "cards = [5, 5, 5, 5, 5, 5, 5]", "cards", "the deck has 6 cards of value 5"),
        (war, "cards = 43", "cards", "from 0 to 42"),
        (war, "divisions = { E4 = 60, E5 = 41 }", "divisions", "are 101"),
        (war, "divisions = { E4 = 1 }; recruitment_pool = 100", "recruitment_pool", "they are 101"),
        (war, "divisions = { home = 1 }", "divisions.H1", "never stand in a base"),
        (war, "aboard = 1", "aboard", "only while the airship is over a territory"),
        (war, 'character = "A5"', "character", "another faction's base"),
        (war, 'airship = "H8"', "airship", "another faction's base"),
        (war, "score = 9", "score", 'belongs to start = "mobilization"'),
        (peace, "score = 9; divisions = { E4 = 1 }", "divisions", 'belongs to start = "war"'),
        (peace, "stars = 7", "stars", "from 0 to 6, not 7"),
        (peace, "recruits = 5", "recruits", "from 0 to 4, not 5"),
        (peace, "popularity = 19", "popularity", "from 0 to 18, not 19"),
        (peace, f"workers = {['E4'] * 9}", "workers", "at most 8, not 9"),
        (peace, 'score = 9; workers = ["H8"]', "workers", "another faction's base"),
        (peace, 'score = 9; mechs = ["E4"]', "abilities", "here are 0 for 1 mech"),
        (peace, "coins = 9", "", "give its score, or its stars"),
    ],
)
def test_a_faction_that_cannot_be(kind, entry, key, cause):
    found = error(kind(saxony=entry))
    assert found.key == f"factions.saxony.{key}".rstrip(".")
    assert cause in found.cause


FIVE_TRAPS = 'traps = { G5 = "coins", G6 = "power", G7 = "cards" }; sprung = { H6 = "popularity", H7 = "coins" }'


@pytest.mark.parametrize(
    ("data", "key", "cause"),
    [
        ("", "factions", "at least 2 factions, and this has 0"),
        ("[factions.saxony]\nscore = 1", "factions", "at least 2 factions, and this has 1"),
        (war("[factions.russviet]"), "factions.russviet", 'did you mean "rusviet"?'),
        (war('[factions."Saxony Empire"]'), "factions.saxony", '"Saxony Empire" and "saxony" both name saxony'),
        (war("[Factions.saxony]"), "factions", '"Factions" and "factions" both name factions'),
        (war("[houserules]"), "houserules", 'did you mean "house_rules"?'),
        (war('turn = "albion"'), "turn", "Albion is not in this game; use togawa or saxony"),
        (peace('turn = "saxony"'), "turn", 'belongs to start = "war"'),
        (peace('start = "mobilisation"'), "start", 'did you mean "mobilization"?'),
        (war('house_rules.surrender = "seige"'), "house_rules.surrender", 'did you mean "siege"?'),
        (war("house_rules.airship_range = 4"), "house_rules.airship_range", "from 1 to 3, not 4"),
        (war("house_rules.airships = 2"), "house_rules.airships", "true or false, not 2"),
        (war("house_rules.airships = false", saxony="aboard = 1"), "factions.saxony.aboard", "airships = false"),
        (war("deck = [5, 5, 5]", "cards = [5, 5]", "cards = [5, 5]"), "deck", "6 cards of value 5"),
        (war("", "cards = 40", "cards = 3"), "factions.saxony.cards", "only 2 of the 42 cards are left"),
        (war("", 'character = "E4"', 'mechs = ["E4"]'), "factions.saxony.mechs", "factions.togawa.character"),
        (peace("", 'workers = ["E4"]', 'stars = 1; character = "E4"'), "factions.togawa.workers", "cannot share"),
        (war("", FIVE_TRAPS), "factions.togawa.traps", "4 such tokens, not 5"),
        (war("", 'traps = { G5 = "coin" }'), "factions.togawa.traps.G5", 'did you mean "coins"?'),
        (war("", 'traps = { home = "coins" }'), "factions.togawa.traps", "H8 is a base"),
        (war("", 'traps.G5 = "coins"; sprung.G5 = "cards"'), "factions.togawa.sprung", "holds one token"),
        (war('factions.albion.flags = ["G5"]', 'traps.G5 = "coins"'), "factions.albion.flags", "holds one token"),
        (war("turn = saxony"), "line 2", "words need quotes"),
        (war('start = "war"'), "line 2", "for the second time"),
        ('{"seed": 1,\n "start" "war"}', "line 2", "is not valid JSON"),
        ('{"seed": 1, "seed": 2}', "seed", "given twice"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "", "not a text file"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_file_that_cannot_be(data, key, cause):
    found = error(data)
    assert found.key == key
    assert cause in found.cause
