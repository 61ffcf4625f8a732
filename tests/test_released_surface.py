"""The Python names, slash commands, flags and settings of each release are all still there."""

import json
import math

import pytest

from tests.bot.store.releases.replaying import FOLDER
from tests.bot.store.releases.surface import describe

STILL_WORKS = {
    "has": lambda then, now: set(then) <= set(now),
    "takes": lambda then, now: set(then) <= set(now),
    "requires": lambda then, now: set(now) <= set(then),
    "positional": lambda then, now: now[: len(then)] == then,
    "choices": lambda then, now: now is None or (then is not None and set(then) <= set(now)),
    **dict.fromkeys(("min_value", "min_length"), lambda then, now: (now or 0) <= (then or 0)),
    **dict.fromkeys(("max_value", "max_length"), lambda then, now: (now or math.inf) >= (then or math.inf)),
}


def breaks(then, now):
    found = [name for name in then if name not in now]
    for name in then.keys() & now.keys():
        for key in then[name].keys() | (now[name].keys() if name.startswith("slash") else set()):
            old, new = then[name].get(key), now[name].get(key)
            if not (old == new or (key in STILL_WORKS and STILL_WORKS[key](old, new))):
                found.append(f"{name}: {key} was {old}, and is {new}")
    return found


async def test_all_that_was_released_is_still_offered():
    today, releases = await describe(), sorted(FOLDER.glob("*-surface.json"))
    assert releases
    for release in releases:
        assert breaks(json.loads(release.read_text()), today) == []


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ({"has": ["a"]}, {"has": ["a", "b"]}),
        ({"requires": ["a"]}, {"requires": []}),
        ({"positional": ["a"]}, {"positional": ["a", "b"]}),
        ({"choices": ["a"]}, {}),
        ({"max_value": 7}, {"max_value": 8}),
        ({"min_length": 1}, {}),
    ],
)
def test_a_wider_surface_is_no_break_and_a_narrower_one_is(narrow, wide):
    assert not breaks({"slash /x": narrow}, {"slash /x": wide})
    assert breaks({"slash /x": wide}, {"slash /x": narrow})
    assert breaks({"slash /x": narrow}, {})
