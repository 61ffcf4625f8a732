"""What /rules answers, and that each answer is true to docs/rules.md and fits a phone."""

import re
import tomllib
from pathlib import Path

import pytest

from bot.chat.commands.rulebook.answers import THE_BOT, Rulebook
from bot.chat.commands.rulebook.passages import lines_of, passages
from bot.chat.lobby.wording import MEANINGS
from bot.chat.messages.controls import Menu
from bot.chat.standard.glossary import GLOSSARY as SCYTHE
from bot.chat.war.glossary import GLOSSARY as WAR
from bot.chat.words.glossary import GameFacts
from bot.chat.words.text import phone_lines
from rules import Faction, HouseRules, begin
from rules.core.factions import ABILITIES, Ability
from rules.core.house_rules import PRESETS
from rules.files.quick_start import quick_start

HERE = Path(__file__).parent
RULES = (HERE.parents[4] / "docs" / "rules.md").read_text("utf-8")
BOOKS = {
    name: Rulebook((SCYTHE, WAR), GameFacts(), half)
    for name, half in (("war", WAR), ("scythe", SCYTHE), ("none", None))
}
SCREEN_LINES = 20


def questions(name):
    return [line.split(" | ") for line in (HERE / name).read_text("utf-8").splitlines() if not line.startswith("#")]


def text(screen):
    return "\n".join(screen.blocks)


def controls(screen):
    return [one for row in screen.rows for one in (row.entries if isinstance(row, Menu) else row)]


def at_war(rules, factions=tuple(Faction)):
    public = begin(quick_start(factions, rules, 0).model_copy(update={"seed": 0})).state.public
    return Rulebook((SCYTHE, WAR), GameFacts(True, rules, public), WAR)


@pytest.mark.parametrize(("name", "number"), [("questions.txt", 90), ("first_try.txt", 25)])
def test_a_newcomers_question_gets_the_right_answer_first(name, number):
    asked = questions(name)
    answers = [(question, words, text(BOOKS[half].answer(question))) for half, question, words in asked]
    assert len(asked) == number
    assert [(question, answer[:60]) for question, words, answer in answers if words not in answer] == []


@pytest.mark.parametrize("half", [WAR, SCYTHE], ids=lambda half: half.key)
def test_every_entry_is_found_by_its_title_and_opens_on_what_it_defines(half):
    book = Rulebook((SCYTHE, WAR), GameFacts(), half)
    for entry in (*half.entries(GameFacts()), *THE_BOT.entries(GameFacts())):
        first = entry.text.splitlines()[0]
        assert book.answer(entry.title).blocks[0] == first, entry.title
        assert "**" in first, entry.title


@pytest.mark.parametrize(
    "book", [at_war(PRESETS["league"]), pytest.param(BOOKS["none"], marks=pytest.mark.slow)], ids=["seven", "no game"]
)
def test_every_button_leads_to_one_screen_of_a_phone(book):
    seen, waiting = (
        set(),
        ["", *(f"{one.key}/{entry.key}" for one in (SCYTHE, WAR) for entry in one.entries(book.facts))],
    )
    while waiting:
        if (argument := waiting.pop()) in seen:
            continue
        seen.add(argument)
        screen = book.follow(argument)
        assert phone_lines(screen.blocks) <= SCREEN_LINES, argument
        assert not re.search(r"[|{}]|found nothing|\]\(", text(screen)), argument
        assert len(screen.rows) <= 5
        assert all(len(row.entries) <= 25 if isinstance(row, Menu) else len(row) <= 5 for row in screen.rows)
        assert all(len(one.route.encode(0)) <= 96 for one in controls(screen))
        waiting += [one.route.arg for one in controls(screen)]
    assert {f"/{number}" for number in passages() if "." not in number} <= seen


@pytest.mark.parametrize("half", [WAR, SCYTHE], ids=lambda half: half.key)
def test_a_definition_has_one_page_and_no_number_that_its_rules_lack(half):
    spelt = {"one": "1", "two": "2", "three": "3", "four": "4", "six": "6", "eight": "8"}

    def numbers(words):
        found = re.findall(
            rf"\b\d+|\b(?:{'|'.join(spelt)})\b", re.sub(r"S?\d+\.\d+|(?m:^\d\. )|`.*?`", "", words.lower())
        )
        return {spelt.get(one, one) for one in found} - {"1"}

    written = re.findall(
        r"^\[(\w+)\]", (HERE.parents[4] / f"bot/chat/{half.key}/glossary.toml").read_text("utf-8"), re.MULTILINE
    )
    entries = [entry for entry in half.entries(GameFacts()) if entry.key in written]
    assert len(entries) > 40
    unfounded = {}
    for entry in entries:
        assert all(map(lines_of, entry.rules)), entry.key
        assert "Page 1" not in text(BOOKS["none"].follow(f"{half.key}/{entry.key}")), entry.key
        unfounded[entry.key] = numbers(entry.text) - numbers(" ".join(" ".join(lines_of(one)) for one in entry.rules))
    assert {key: some for key, some in unfounded.items() if some} == {}


def test_every_rule_is_found_by_its_number_in_the_words_of_the_docs():
    for number, opening in re.findall(r"^- \*\*(S?\d+\.\d+)\*\* (\w+ \w+|\w+)", RULES, re.MULTILINE):
        assert text(BOOKS["none"].answer(number)).startswith(f"**{number}** {opening}")


def test_reading_on_gives_every_word_of_a_section():
    for section in (number for number in passages() if "." not in number):
        read, screen = [], BOOKS["none"].answer(section)
        while screen:
            read += [line for line in screen.blocks if not line.startswith("-# Page")]
            screen = next(
                (BOOKS["none"].follow(one.route.arg) for one in controls(screen) if one.label == "Read on"), None
            )
        assert " ".join(read).split() == " ".join(lines_of(section)).split()


@pytest.mark.parametrize(
    ("half", "typed", "opening", "button"),
    [
        ("war", "6.2", "**6.2**", "6. Battles"),
        ("war", "Rule 4.4.", "**4.4** Garrison", "All topics"),
        ("war", "4,4", "**4.4** Garrison", "All topics"),
        ("war", "s 6.2", "**S6.2**", "S6. Combat"),
        ("war", "section 5", "## 5. Airships", "Read on"),
        ("scythe", "6.2", "**S6.2**", "6.2 in the war"),
        ("scythe", "6.10", "**6.10**", "All topics"),
        ("scythe", "5", "## 5. Airships", "S5 in Scythe"),
        ("none", "s10", "## S10.", "Read on"),
        ("none", "99.9", "There is no rule 99.9.", "Factions"),
        ("war", "bolster", "**Bolster** is the action", "In Scythe"),
        ("war", "workers", "The war has **no** workers", "In Scythe"),
        ("scythe", "gate", "-# In the war, not in this half:\nA **gate**", "Full rules"),
        ("none", "win", "-# In the war:\nYou **win**", "In Scythe"),
        ("war", "random", "-# The nearest that I have:", "All topics"),
        ("war", "garison", '-# I read that as "garrison".', "Rule 4.4"),
    ],
)
def test_an_answer_says_which_half_it_is_from_and_leads_to_the_other(half, typed, opening, button):
    screen = BOOKS[half].answer(typed)
    assert text(screen).startswith(opening)
    assert button in [one.label for one in controls(screen)]


@pytest.mark.parametrize("typed", ["pizza", '"', "NEAR(*) AND ^", "🙂", "@everyone", "what is it", "é" * 6000, "ﬀ\x00"])
def test_what_means_nothing_here_gets_the_contents(typed):
    screen = BOOKS["war"].answer(typed)
    assert text(screen).startswith("I found nothing on")
    assert "@everyone" not in text(screen)
    assert "Factions" in [one.label for one in controls(screen)]


@pytest.mark.parametrize(
    ("rules", "question", "words", "absent"),
    [
        ({"victory_points": 30}, "win", "30 points", "25"),
        ({"victory_points": 30}, "points", "You win with 30", "25"),
        ({"target_per_faction": 2}, "the war", "with 17 points", "25"),
        ({"round_limit": 12}, "win", "After round 12", "no round limit"),
        ({"surrender": "all", "grace_rounds": 3}, "gate", "all of its gates, from round 4", "any of"),
        ({"surrender": "off"}, "the war", "**Win**", "gates"),
        ({"surrender": "off"}, "resign", "nobody gains", "takes your army"),
        ({"river_gate": False}, "gate", "Rusviet D7 and E7", "C7"),
        ({"river_gate": False}, "rusviet", "gates at D7 and E7", "C7"),
        ({"relentless": True}, "rusviet", "it may repeat an action", "only in Scythe"),
        ({"airships": False}, "airship", "This game has none", "steps"),
        ({"airship_range": 3}, "airship", "3 steps", "2 steps"),
        ({"stacked_attrition": False}, "attrition", "each round that it wins", "every round"),
        ({"war_chest": "coins"}, "coins", "had in hand", "score"),
        ({"grace_rounds": 4}, "grace rounds", "In this game it is **4.**", "**1.**"),
        ({}, "wayfare", "any farm", "base"),
    ],
)
def test_an_answer_follows_the_games_house_rules(rules, question, words, absent):
    answer = text(at_war(HouseRules(**rules)).answer(question))
    assert words in answer
    assert absent not in answer


@pytest.mark.parametrize("half", ["war", "scythe"])
def test_a_faction_has_its_own_abilities_and_no_others(half):
    for faction in Faction:
        card = text(BOOKS[half].answer(faction))
        assert {one for one in Ability if f"**{one.label.capitalize()}:** " in card} == set(ABILITIES[faction])


def test_the_wheel_puts_the_rules_where_they_are_read():
    wheel = tomllib.loads((HERE.parents[4] / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"][
        "wheel"
    ]
    assert Path(wheel["force-include"]["docs/rules.md"]).parent.parts == tuple(passages.__module__.split(".")[:-1])


def test_every_house_rule_has_its_row_of_the_rules():
    for name in MEANINGS:
        assert "\nOther choices: " in text(
            BOOKS["war"].answer(f"{name} house rule" * (name in ("surrender", "airships")) or name)
        )
