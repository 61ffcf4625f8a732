import re
import tomllib
from pathlib import Path

import pytest

from bot.chat.war.words.events import sentence
from bot.chat.words.text import MESSAGE_LIMIT, pages, plain
from rules import read_war_file
from rules.files.verdict import judge
from rules.war.events import EVENTS

CASES = Path(__file__).parents[3] / "rules" / "cases"


def test_every_kind_of_event_has_a_sentence():
    told = set()
    cases = (case for path in CASES.glob("*.toml") for case in tomllib.loads(path.read_text("utf-8"))["case"])
    for verdict in (judge(read_war_file(case["war"])) for case in cases if "error" not in case["expect"]):
        for event in (*verdict.opening, *(event for ruling in verdict.rulings for event in ruling.events)):
            assert re.fullmatch(r"[A-Z][^_<>{}\[\]]+\.", sentence(event))
            assert not re.search(r"None|True|False|  | [.,]", sentence(event))
            told.add(type(event))
    assert told == set(EVENTS)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ünal 日本 (2nd)", "Ünal 日本 (2nd)"),
        ("a\n> b\u202e\0", "a \\> b"),
        ("- item", "\\- item"),
        ("1. item", "1\\. item"),
        ("back\\*slash", "back\\\\\\*slash"),
        ("<t:1:R> <#1>", "\\<t:1:R\\> \\<\\#1\\>"),
        ("discord.gg/abc", "discord.gg\\/abc"),
    ],
)
def test_chosen_text_is_made_inert(typed, shown):
    assert plain(typed) == shown


def test_pages_keep_blocks_whole_and_lose_nothing():
    blocks = ["a" * 1500, "b" * 400 + "\n" + "c" * 400, "d" * 4500, "e"]
    found = pages(blocks)
    assert found[:2] == blocks[:2]
    assert all(len(page) <= MESSAGE_LIMIT for page in found)
    assert "".join(found).replace("\n", "") == "".join(blocks).replace("\n", "")


@pytest.mark.parametrize(("typed", "shown"), [("Australia/Sydney", "Australia/Sydney"), ("a.gg/b", r"a.gg\/b")])
def test_a_slash_is_escaped_only_where_it_could_make_a_link(typed, shown):
    assert plain(typed) == shown
