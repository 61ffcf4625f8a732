"""Each case is a war file and a part of its verdict. "none" stands for null, which TOML lacks.

An order marked "# refused by 4.2" must be refused in the name of that rule.
"""

import json
import re
import tomllib
from pathlib import Path

import pytest

from rules import OrderError, PositionError, apply, begin, choices, read_war_file, seat_view, validate
from rules.files.model import WarFile
from rules.files.verdict import judge
from rules.war.notation import read_line
from tests.rules.listing import is_listed

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text("utf-8"))["case"]]
VALID = [pytest.param(case, id=case["name"]) for case in CASES if "error" not in case["expect"]]
INVALID = [pytest.param(case, id=case["name"]) for case in CASES if "error" in case["expect"]]


def assert_matches(expected, found):
    wanted = {key: None if value == "none" else value for key, value in expected.items()}
    assert {key: found[key] for key in wanted} == wanted


@pytest.mark.parametrize("case", VALID)
def test_verdict(case):
    verdict = judge(read_war_file(case["war"]))
    found = json.loads(json.dumps(verdict.summary()))
    expected = dict(case["expect"])

    assert [refusal["order"] for refusal in found["refused"]] == expected.pop("refused", []), found["refused"]
    for faction, fields in expected.pop("factions", {}).items():
        assert_matches(fields, found["factions"][faction])
    assert_matches(expected, found)
    validate(verdict.state)
    if cited := re.findall(r"# refused by ([\d.]+)", case["war"]):
        assert [re.findall(r"\(rule ([\d.]+)\)", refusal["reason"])[0] for refusal in found["refused"]] == cited
    for refusal in (one for one in found["refused"] if not verdict.rulings[one["order"] - 1].line.startswith("gm")):
        assert re.search(r'\(rule [\d.]+\)\.$|like "|did you mean|; use |as in "', refusal["reason"])


@pytest.mark.parametrize("case", [one for one in VALID if "gm: " not in one.values[0]["war"]])
def test_the_choices_list_exactly_the_orders_that_are_played(case):
    war = read_war_file(case["war"])
    state, unlisted = begin(war).state, []
    for number, line in enumerate(war.orders, start=1):
        try:
            order = read_line(line)
        except OrderError:
            order = None
        if order and order.faction in war.factions and is_listed(choices(seat_view(state, order.faction)), order):
            state = apply(state, order).state
        else:
            unlisted.append(number)
    assert unlisted == case["expect"].get("refused", [])


@pytest.mark.parametrize("case", INVALID)
def test_impossible_position_names_a_key(case):
    with pytest.raises(PositionError) as caught:
        judge(read_war_file(case["war"]))
    assert caught.value.key.split(".")[0] in WarFile.model_fields
    assert case["expect"]["error"] in (True, caught.value.key)
