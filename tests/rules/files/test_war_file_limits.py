"""However large or strange a file is, it gets a verdict or a short `PositionError`, and never another exception."""

import json
from collections import Counter
from random import Random

import pytest

from rules import Faction, OrderError, PositionError, read_order, read_war_file
from rules.files.decoding import MAX_BYTES
from rules.files.tables import MAX_ORDERS
from tests.rules.samples import JSON, TOML, verdict_on

TWO = "\n[factions.nordic]\n[factions.saxony]\n"
ACCENTS = "\u0315\u0300\u0316\u0334" * 100_000
ABSURD = {
    "past 1 MB": (TOML + "#" * MAX_BYTES, "at most 1 MB"),
    "too many orders": ('orders = "' + "nordic: pass\\n" * (MAX_ORDERS + 1) + '"', "at most 20,000 orders"),
    "nested lists": ("deck = " + "[" * 20_000, "nested far deeper"),
    "nested tables": ("a = " + "{a = " * 20_000, "nested far deeper"),
    "nested JSON": ('{"a":' * 100_000, "nested far deeper"),
    "somewhat nested": ("deck = " + "[" * 9 + "]" * 9, "nested far deeper"),
    "a key of many parts": ("a." * 400_000 + "a = 1", "nested far deeper"),
    "many values": ("deck = [" + "2," * 400_000 + "]", "far more"),
    "many JSON values": ('{"deck": [' + "2," * 40_000 + "2]}", "far more"),
    "a long number": ("seed = " + "9" * 5000, "far too long"),
    "a long JSON number": ('{"seed": ' + "9" * 5000 + "}", "far too long"),
    "a long hexadecimal": ("seed = 0x" + "f" * 5000, "far too long"),
    "infinity": ("seed = inf", "a whole number"),
    "not a number": ('{"seed": NaN}', "a whole number"),
    "an unclosed string": ('"""\n' + '\\"""\n' * 100_000 + "\\", "not valid TOML"),
    "a run of accents": (f'start = "a{ACCENTS}"', "not a kind of start"),
    "half a character": ('{"\\ud800": 1}', "not a key here"),
}
VALUES = (None, True, -1, 0, 3, 101, 2**70, 1.5, "", "E4", "home", "war", "\ud800", "\0", [], [[]], [None], {}, {"": 1})
SCRAPS = (*"\"'[]{}=.,#\n\\+-:09 “\0", '"""', "home", "E4", "1979-05-27", "true", "9" * 90)


@pytest.mark.parametrize("name", ABSURD)
def test_an_absurd_file_is_refused(name):
    text, cause = ABSURD[name]
    with pytest.raises(PositionError, match=cause) as caught:
        read_war_file(text.encode())
    assert len(str(caught.value).encode()) < 400


def test_a_file_may_stand_at_both_limits():
    text = 'start = "war"\norders = [' + '"nordic: pass", ' * MAX_ORDERS + "]" + TWO
    assert len(read_war_file(text.ljust(MAX_BYTES, "#").encode()).orders) == MAX_ORDERS


def test_dots_in_strings_and_comments_are_no_nesting():
    dots = "." * 20
    assert len(verdict_on(f'start = "war" # {dots}\norders = """\n"{dots}\\"""{dots}""""{TWO}')["refused"]) == 1


def scratched(text, random):
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(text))
        text = text[:start] + random.choice(SCRAPS) + text[start + random.choice((0, 1, 5)) :]
    return text


def bit_flipped(random):
    data = bytearray(TOML.encode(random.choice(("utf-8", "utf-16"))))
    data[random.randrange(len(data))] ^= 1 << random.randrange(8)
    return bytes(data[: random.choice((None, None, random.randrange(len(data))))])


def with_odd_value(random):
    found = table = json.loads(JSON)
    while isinstance(inner := table[key := random.choice(list(table))], dict) and random.random() < 0.9:
        table = inner
    table[key] = random.choice(VALUES)
    return json.dumps(found)


@pytest.mark.parametrize(
    "damage",
    [lambda random: scratched(TOML, random), lambda random: scratched(JSON, random), bit_flipped, with_odd_value],
    ids=["TOML", "JSON", "bytes", "values"],
)
def test_a_damaged_file_is_judged_or_refused(damage):
    random, ends = Random(8), Counter()
    for _ in range(500):
        try:
            json.dumps(verdict_on(damage(random)), ensure_ascii=False).encode()
        except PositionError as error:
            ends["refused" if str(error).isprintable() and len(str(error)) < 400 else str(error)] += 1
        else:
            ends["judged"] += 1
    assert set(ends) == {"judged", "refused"}


def test_a_damaged_order_is_read_or_refused():
    random, ends = Random(9), set()
    texts = ("airship D7+6 D6 bombard drop 6", "truce offer nordic B7 rounds 3", "bid 3 cards 2 5", "produce E4=3 D7=2")
    for text in [*(scratched(random.choice(texts), random) for _ in range(2000)), "", "fight " + ACCENTS]:
        try:
            ends.add(read_order(Faction.SAXONY, text).faction)
        except OrderError as error:
            ends.add("refused" if str(error).isprintable() else str(error))
    assert ends == {Faction.SAXONY, "refused"}
