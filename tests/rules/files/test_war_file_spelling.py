"""A war file reads the same however it was typed or saved."""

import codecs
import re

import pytest

from rules import Faction, read_order, read_war_file, write_order
from tests.rules.samples import JSON, TOML, verdict_on


def phone_quotes(text):
    return re.sub(r'"([^"\n]+)"', r"“\1”", text.replace('"""', "“““", 1).replace('"""', "”””")).replace("'", "’")


def swapped(*pairs):
    def change(text):
        for old, new in pairs:
            text = text.replace(old, new)
        return text

    return change


HABITS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "byte-order mark, decoded": lambda text: "\ufeff" + text,
    "CRLF": swapped(("\n", "\r\n")),
    "CR": swapped(("\n", "\r")),
    "UTF-16 with CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16, unmarked": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "Windows-1252 with curly quotes": lambda text: phone_quotes(text).encode("cp1252"),
    "blank lines first": lambda text: "\n \n" + text,
    "lower case": str.lower,
    "upper case": lambda text: text.upper().replace("FALSE", "false").replace("\\N", "\\n"),
    "capitals": swapped(("rusviet", "Rusviet"), ("score", "Score"), ("speed", "Speed"), ("home", "Home")),
    "full names": swapped(("rusviet", "Rusviet Union"), ("togawa", "the Togawa Shogunate")),
    "names as printed": swapped(("peoples_army", "People’s Army"), ("airship_range", "airship-range")),
    "phone quotes": phone_quotes,
    "copied from a chat": lambda text: f"```toml\n{text}\n```\n",
    "no-break spaces": swapped((" ", "\xa0")),
    "values in quotes": swapped(("63", '"63"'), ("false", '"No"')),
}


def test_the_clean_file_plays_every_order():
    verdict = verdict_on(TOML)
    assert (verdict["refused"], verdict["turn"]) == ([], "togawa")
    assert verdict["factions"]["rusviet"]["mechs"] == ["D5", "F6"]


@pytest.mark.parametrize("clean", [TOML, JSON], ids=["TOML", "JSON"])
@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_changes_nothing(habit, clean):
    typed = HABITS[habit](clean)
    assert typed != clean
    assert verdict_on(typed) == verdict_on(TOML)


def test_a_table_may_be_spelled_differently_in_each_header():
    typed = TOML.replace("[factions.togawa]", "[Factions.Togawa]")
    assert verdict_on(typed) == verdict_on(TOML)


def test_ignored_keys_are_not_looked_at():
    war = read_war_file(TOML.replace("seed = 7", 'Seed = "mine"'), ignore=("seed", "orders"))
    assert (war.seed, war.orders) == (0, ())


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  CORPS  5\td6 -> e5 ", "corps 5 D6 E5"),
        ("mech d7 + 3 → c6", "mech D7+3 C6"),
        ("Produce e4 = 3, d7 = 2", "produce E4=3 D7=2"),
        ("airship HOME d7+6 Bombard Drop 6", "airship D8 D7+6 bombard drop 6"),
        ("bid 3 card 5, 2", "bid 3 cards 2 5"),
        ("engage Republic of Polania", "engage polania"),
        ("truce offer Clan Albion b2 round 1", "truce offer albion B2 rounds 1"),
    ],
)
def test_an_order_reads_as_its_clean_form(typed, clean):
    assert write_order(read_order(Faction.RUSVIET, typed)) == clean


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("comment", ["", "東京 😀", "Привет", "encoding: cp1252"])
def test_a_short_file_with_invisible_characters_is_not_taken_for_another_encoding(encoding, comment):
    assert read_war_file(f"seed =\u200b 7 # {comment}\n".encode(encoding)).seed == 7
