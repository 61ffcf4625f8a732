"""A file of the first half reads the same however it is typed, and a bad one gets an error with its key and cause."""

import json
import tomllib
from collections import Counter
from random import Random

import pytest

from rules import (
    STANDARD,
    Faction,
    OrderError,
    PositionError,
    begin_standard,
    hand_over,
    read_standard_file,
    read_war_file,
)
from rules.files.decoding import MAX_BYTES
from rules.files.standard.model import new_game
from rules.files.tables import MAX_ORDERS
from rules.files.verdict import judge, read_any_file
from rules.standard.setup.dealing import BARRED
from rules.standard.terms import BonusTile, MatName

CLEAN = """\
start = "standard"
seed = 7
turn = "rusviet"
structure_bonus = "touching_lakes"
encounter_deck = [3, 17]
factory_offer = [1, 5]
encounters = ["C7", "E6"]
orders = '''
rusviet: choose move
rusviet: mech D7 E7 with 2 workers 2 oil
rusviet: onward E6 with 1 worker
rusviet: halt
rusviet: pay E7=2
rusviet: upgrade move deploy
rusviet: end
'''

[resources]
D7 = { oil = 2, food = 1 }

[factions.rusviet]
mat = "patriotic"
cards = [2, 5]
objectives = [4, 12]
workers = ["D7", "D7", "E7", "home"]
mechs = ["D7"]
abilities = ["speed"]
structures = { mill = "E7" }
upgrades = ["produce"]
discounts = { deploy = 1 }
recruits = ["enlist"]
bonuses = ["coins"]
stars = ["combat"]
factory_card = 3
last_column = "trade"

[factions.togawa]
traps = { G6 = "power" }
"""
HABITS = {
    "capitals": lambda text: text.upper().encode(),
    "UTF-16 with Windows lines": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "a phone's quotes": lambda text: text.replace('"', "”").encode(),
    "a code fence": lambda text: f"```toml\n{text}```".encode(),
    "JSON": lambda text: json.dumps(tomllib.loads(text)).encode(),
    "spaces in names": lambda text: text.replace("touching_lakes", "Touching Lakes").encode(),
    "hyphens in keys": lambda text: text.replace("factory_", "factory-").encode(),
    "quoted numbers": lambda text: text.replace("[4, 12]", '["4", "12"]').replace("card = 3", 'card = "3"').encode(),
    "one name for a list": lambda text: text.replace('["speed"]', '"speed"').replace('["combat"]', '"combat"').encode(),
    "a full name": lambda text: text.replace("factions.rusviet", "factions.Rusviet Union").encode(),
}


def verdict_on(data):
    return judge(read_any_file(data)).summary()


def test_the_clean_file_plays_every_order():
    verdict = verdict_on(CLEAN)
    assert (verdict["refused"], verdict["turn"], verdict["factions"]["rusviet"]["mechs"]) == ([], "togawa", ["E6"])


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_changes_nothing(habit):
    assert verdict_on(HABITS[habit](CLEAN)) == verdict_on(CLEAN)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Choose the Trade column", "choose trade"),
        ("trade 2 oil on d7", "trade oil D7 oil D7"),
        ("trade for oil D7, and food at E7", "trade oil D7 food E7"),
        ("trade pop", "trade popularity"),
        ("produce d7:1, e7", "produce D7=1 E7"),
        ("mech from D7 to E6 with 3 oil and 1 worker", "mech D7 E6 with 1 worker 3 oil"),
        ("worker d7->e7 carrying 1 food.", "worker D7 E7 with 1 food"),
        ("character home D7", "character D8 D7"),
        ("onward to the factory", "onward E4"),
        ("pay 2 on D7, 1 on E7", "pay D7=2 E7=1"),
        ("pay card 3 D7=2", "pay D7=2 card 3"),
        ("pay D7 x2 and a card 3", "pay D7=2 card 3"),
        ("deploy People’s Army on D7", "deploy peoples_army D7"),
        ("build armoury at D7", "build armory D7"),
        ("enlist deploy coin", "enlist deploy coins"),
        ("bid 3 + 5 + 2", "bid 3 cards 2 5"),
        ("encounter option 2", "encounter 2"),
        ("take card 9", "take 9"),
        ("give 3 coins to Nordic", "give nordic 3"),
        ("forgo power and coins", "forgo coins power"),
        ("end my turn", "end"),
    ],
)
def test_an_order_reads_as_its_clean_form(typed, clean):
    assert STANDARD.write_order(STANDARD.read_order(Faction.RUSVIET, typed)) == clean


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("move", 'Take the Move column with "choose move"'),
        ("pass", "an order of the war"),
        ("mech D7 E6 E5", 'a further one is "onward"'),
        ("mech D7 E6 with", "a count is missing"),
        ("mech D7 E6 with 1 worker 1 workers", "Workers is named twice"),
        ("mech D7 E6 with 1 oli", 'did you mean "oil"'),
        ("pay D7", "D7 needs a count"),
        ("pay card 2 card 3", "one card at most"),
        ("trade", '"trade oil D7 food E7" or "trade popularity"'),
        ("trade 99999 oil D7", "Nothing gives 99999 resources"),
        ("forgo", "a gain is missing"),
    ],
)
def test_an_unreadable_order_names_its_cause(typed, cause):
    with pytest.raises(OrderError) as caught:
        STANDARD.read_order(Faction.RUSVIET, typed)
    assert cause in str(caught.value)


def two(top="", rusviet="", togawa=""):
    parts = ('start = "standard"', top, "[factions.rusviet]", rusviet, "[factions.togawa]", togawa)
    return "\n".join(parts).replace("; ", "\n")


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ('start = "standard"\n[factions.nordic]', "factions", "at least 2 factions"),
        ('start = "standrad"', "start", 'did you mean "standard"'),
        ('[factions.nordic]\nmat = "militant"', "factions.nordic.mat", 'belongs to start = "standard"'),
        (two('turn = "saxony"'), "turn", "Saxony is not in this game"),
        (two('votes = ["togawa"]'), "votes", 'belongs to start = "war"'),
        (two(rusviet='airship = "E4"'), "factions.rusviet.airship", 'belongs to start = "war"'),
        (two(rusviet="factory_offer = [1]"), "factions.rusviet.factory_offer", "belongs at the top of the file"),
        (
            two(rusviet='mat = "militant"', togawa='mat = "Militant"'),
            "factions.togawa.mat",
            "also in factions.rusviet.mat",
        ),
        (
            two(rusviet="objectives = [3]", togawa="objectives = 3"),
            "factions.togawa.objectives",
            "objective 3 is also in",
        ),
        (two(rusviet="objectives = [24]"), "factions.rusviet.objectives", "from 1 to 23, not 24"),
        (two("encounter_deck = [3, 3]"), "encounter_deck", "encounter card 3 is named twice"),
        (two("factory_offer = [2]", "factory_card = 2"), "factory_offer", "also in factions.rusviet.factory_card"),
        (two("factory_offer = []"), "factory_offer", "here are 0 for 2 factions"),
        (two(f"factory_offer = {['secret'] * 12}", "factory_card = 2"), "factory_offer", "too few cards are left"),
        (two(rusviet="workers = []"), "factions.rusviet.workers", "from 2 to 8 workers, not 0"),
        (two(rusviet='mechs = ["D7"]'), "factions.rusviet.abilities", "0 for 1 mech"),
        (two(rusviet='mechs = "D7"; abilities = "toka"'), "factions.rusviet.abilities", "Rusviet has no toka"),
        (two(rusviet='upgrades = ["move"]'), "factions.rusviet.discounts", "add up to 0 for 1 upgrade"),
        (
            two(rusviet='mat = "patriotic"; upgrades = ["move"]; discounts.upgrade = 1'),
            "factions.rusviet.discounts.upgrade",
            "the patriotic mat lowers this cost by at most 0, not 1",
        ),
        (two(rusviet='bonuses = ["coins"]'), "factions.rusviet.bonuses", "1 for 0 recruits"),
        (two(rusviet='stars = ["mechs"]'), "factions.rusviet.stars", "needs 4 of them, and here are 0"),
        (two(rusviet='stars = ["power", "power"]'), "factions.rusviet.stars", "at most 1 star for power"),
        (two(rusviet='stars = "objective"; objectives = [1]'), "factions.rusviet.objectives", "gave up its other"),
        (two(rusviet="revealed = [1]"), "factions.rusviet.revealed", "has earned a star"),
        (two(rusviet='character = "G7"'), "factions.togawa.workers", "cannot share a territory"),
        (two(rusviet='character = "H8"'), "factions.rusviet.character", "another faction's base"),
        (two(rusviet='workers = ["D5", "D7"]'), "factions.rusviet.workers", "only with a mech"),
        (two(rusviet='structures.mill = "D5"'), "factions.rusviet.structures.mill", "is a lake"),
        (two(rusviet='last_column = "factory"'), "factions.rusviet.last_column", "with a Factory card"),
        (two(togawa='traps.G5 = "coins"; sprung.G6 = "coins"'), "factions.togawa.sprung", "one trap of each penalty"),
        (two("resources.home.oil = 1"), "resources.home", "never in a base"),
        (two("resources.D5.oil = 1"), "resources.D5", "only with a fighter"),
        (two("resources.D7.gold = 1"), "resources.D7.gold", "not a resource"),
        (two('encounters = ["D7"]'), "encounters", "D7 is no encounter territory"),
        (two() + "#" * MAX_BYTES, "", "at most 1 MB"),
        (two('orders = "' + "togawa: end\\n" * (MAX_ORDERS + 1) + '"'), "orders", "at most 20,000 orders"),
    ],
    ids=lambda value: value[-40:],
)
def test_an_impossible_position_names_its_key_and_cause(text, key, cause):
    with pytest.raises(PositionError) as caught:
        judge(read_any_file(text))
    assert (caught.value.key, cause in caught.value.cause) == (key, True), caught.value


def test_each_reader_refuses_the_other_halfs_file_by_its_start():
    for read, text in ((read_war_file, CLEAN), (read_standard_file, 'start = "war"'), (read_standard_file, "")):
        with pytest.raises(PositionError, match=r"^start: .*(standard game|first half)"):
            read(text)


def test_no_war_is_handed_over_before_the_half_is_scored():
    with pytest.raises(PositionError, match="ended and was scored"):
        hand_over(judge(read_any_file(CLEAN)).state)


VALUES = (
    None,
    True,
    -1,
    0,
    3,
    13,
    2**70,
    1.5,
    "",
    "E4",
    "D5",
    "home",
    "secret",
    "\0",
    [],
    [[]],
    [None],
    [1, 1],
    {},
    {"": 1},
)


def slots(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield table, key
        if isinstance(value, dict | list):
            yield from slots(value)


def test_any_value_anywhere_gets_a_verdict_or_a_short_error(depth):
    outcomes = Counter()
    for index in range(len(list(slots(tomllib.loads(CLEAN))))):
        for value in Random(index).sample(VALUES, depth(8, len(VALUES))):
            found = tomllib.loads(CLEAN)
            table, key = list(slots(found))[index]
            table[key] = value
            try:
                outcomes[type(verdict_on(json.dumps(found)))] += 1
            except PositionError as error:
                outcomes[len(str(error)) < 300] += 1
    assert outcomes.keys() == {dict, True}


def test_any_jumble_of_words_is_an_order_or_an_override_or_is_refused(depth):
    random, state, outcomes = Random(1), begin_standard(read_standard_file(CLEAN)).state, set()
    lines = [*read_standard_file(CLEAN).orders, "x: pay D7=2 card 3", "x: trade oil D7 food E7", "x: produce D7=1 E7"]
    lines += ["x: table resources D7 2 oil", "x: set rusviet discounts deploy=1 with objectives 4 secret"]
    scraps = [*" ".join(lines).split(), "0", "=", "+", "-1", "none", "card", "9" * 30, "٣", "²", ",", "\0"]
    for _ in range(depth(3000, 60_000)):
        words = random.choice(lines).split()[1:]
        at = random.randint(0, len(words))
        words[at : at + random.randint(0, 2)] = random.choices(scraps, k=random.randint(0, 2))
        try:
            if words[:1] in (["set"], ["table"]):
                outcomes.add(type(STANDARD.overrule(state, STANDARD.read_override(" ".join(words)))).__name__)
            else:
                STANDARD.read_order(Faction.RUSVIET, " ".join(words))
        except OrderError as error:
            outcomes.add(len(str(error)) < 500)
    assert outcomes == {"Outcome", True}


def test_a_deal_gives_every_allowed_pairing_and_tile_and_no_barred_pairing():
    deals = [begin_standard(new_game(tuple(Faction), seed)).state for seed in range(120)]
    pairings = {(faction, player.mat) for deal in deals for faction, player in deal.public.factions.items()}
    assert pairings == {(faction, mat) for faction in Faction for mat in MatName} - BARRED.items()
    assert {deal.public.structure_bonus for deal in deals} == set(BonusTile)
    for deal in deals:
        assert (deal.public.player.mat, len(deal.secrets.offer)) == (MatName.INDUSTRIAL, 8)
        assert set(map(len, deal.secrets.objectives.values())) == {2}
