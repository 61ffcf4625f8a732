import re
from random import Random

import pytest

from bot.games.lobby.entry.sheets import Sheet
from bot.games.lobby.entry.survey import Page, Questions, Survey, judged
from rules import Faction, HouseRules, begin

QUESTIONS = Questions((Faction.TOGAWA, Faction.ALBION), True, HouseRules())


def read(key, text):
    return judged(QUESTIONS, Faction.TOGAWA, key, text)


@pytest.mark.parametrize(
    "text",
    [
        "d7 d7 e6",
        "D7,d7;E6.",
        "d7d7e6",
        "d 7, D-7 and e 6",
        "d7 x2 e6",
        "d7x2, e6",
        "d7 × 2 e6",
        "2x d7 e6",
        "2 d7 1 e6",
        "d7 2 e6 1",
        "d7 2x, e6",
        "D7 (2) E6",
        "d7=2 e6=1",
        "2 on D7 and 1 on E6",
        "Two workers on d7, one worker on e6",
        "\uff44\uff17 d7 / e6",
    ],
)
def test_hexes_are_read_as_people_type_them(text):
    assert read("workers", text) == {"workers": ["D7", "D7", "E6"]}


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *[(text, [2, 2, 5]) for text in ("2 2 5", "225", "2, 2 and 5", "2+2+5")],
        ("a 4", [4]),
        ("4 Cards", 4),
        ("1", 1),
        ("Three cards", 3),
        ("no cards", 0),
        ("7", 7),
        ("10", 10),
        ("None", 0),
    ],
)
def test_cards_are_values_or_a_count(text, cards):
    assert read("cards", text) == {"cards": cards}


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [("coins", "21 Coins", 21), ("stars", "one star", 1), ("recruits", "no recruits", 0), ("mechs", "no mechs", [])],
)
def test_an_answer_may_say_what_it_counts(key, text, value):
    assert read(key, text) == {key: value}


@pytest.mark.parametrize(
    ("key", "text", "mistake"),
    [
        ("workers", "d7 2 e6", "which hex the 2 belongs to"),
        ("workers", "d7 x9", "at most 8, not 9"),
        ("workers", "d7 x99999999", "cannot have 99999999"),
        ("workers", "5", "which hex the 5"),
        ("workers", "???", "names no hex"),
        ("workers", "d7 forest", '"forest" is not a hex'),
        ("workers", "a2", "another faction's base"),
        ("character", "e4 e5", "one hex"),
        ("character", "none", "one hex"),
        ("leaders", "e4", "two hexes"),
        ("structures", "e6 d7", "each structure with its hex"),
        ("structures", "mien e6", 'did you mean "mine"'),
        ("structures", "mine e6 mine d7", "named twice"),
        ("structures", "mine e6, mill e6", "Togawa's mine and Togawa's mill are both on E6"),
        ("traps", "g6 power, h6 power", "power is named twice"),
        ("traps", "g6 power coins", "one penalty"),
        ("traps", "sprung g6 h6", "begin each trap with its hex"),
        ("traps", "g6 g5 g4 g3 g2", "4 such tokens, not 5"),
        ("cards", "2 6", "no card of value 6"),
        ("cards", "226", "no card of value 6"),
        ("cards", "5555555", "6 cards of value 5"),
        ("cards", "some", "neither a count"),
        ("upgrades", "none move", '"None" is ticked beside others'),
        ("popularity", "lots", "whole number"),
        ("coins", "4 stars", "whole number"),
        ("workers", "workers", "not a hex"),
        ("coins", "-3", "from 0 to"),
    ],
)
def test_a_mistake_is_named(key, text, mistake):
    assert mistake in read(key, text)


def test_whatever_is_typed_is_read_or_explained_and_keeps_its_secret(depth):
    random = Random(4)
    scraps = ["e4", "g6", "H8", "c2", "d5", "home", "2", "5", "x", "a", ",", "-", "mine", "power", "sprung", "é", "²"]
    for _ in range(depth(60, 150)):
        sheets = {
            one: Sheet(
                answers={
                    key: random.choice(("", " ")).join(random.choices(scraps, k=random.randint(1, 3)))
                    for page in Page
                    for key in QUESTIONS.on(page, one)
                }
            )
            for one in QUESTIONS.factions
        }
        survey = Survey(QUESTIONS, sheets)
        told = [cause for one in survey.readings.values() for cause in one.mistakes.values()]
        assert not any("factions." in cause for cause in told + [clash.cause for clash in survey.clashes])
        assert survey.clashes or begin(survey.preview())
        veiled = sheets[Faction.TOGAWA].seen(holder=False, host=True).answers
        assert not re.search("power(?! sprung)", veiled.get("traps", ""))
