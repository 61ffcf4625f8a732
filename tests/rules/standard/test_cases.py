"""Each case is a file that begins in the first half, and a part of its verdict. "none" stands for null.

An order marked "# refused by S4.2" must be refused in the name of that rule.
"""

import json
import re
import tomllib
from pathlib import Path

import pytest

from rules import STANDARD, OrderError, PositionError, begin_standard, read_standard_file, validate
from rules.files.verdict import judge, read_any_file
from rules.standard import validation
from rules.standard.notation import read_line
from rules.standard.state import State
from tests.rules.standard.listing import is_listed

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text("utf-8"))["case"]]
VALID = [pytest.param(case, id=case["name"]) for case in CASES if "error" not in case["expect"]]
INVALID = [pytest.param(case, id=case["name"]) for case in CASES if "error" in case["expect"]]


def assert_matches(expected, found):
    wanted = {key: None if value == "none" else value for key, value in expected.items()}
    assert {key: found[key] for key in wanted} == wanted


@pytest.mark.parametrize("case", VALID)
def test_verdict(case):
    verdict = judge(read_any_file(case["war"]))
    found = json.loads(json.dumps(verdict.summary()))
    expected = dict(case["expect"])

    assert [refusal["order"] for refusal in found["refused"]] == expected.pop("refused", []), found["refused"]
    for faction, fields in expected.pop("factions", {}).items():
        assert_matches(fields, found["factions"][faction])
    assert_matches(expected, found)
    (validation.validate if isinstance(verdict.state, State) else validate)(verdict.state)
    if cited := re.findall(r"# refused by (S[\d.]+)", case["war"]):
        assert [re.findall(r"\(rule (S[\d.]+)\)", refusal["reason"])[0] for refusal in found["refused"]] == cited
    for ruling in (ruling for ruling in verdict.refused if not ruling.line.startswith("gm")):
        assert re.search(r'\(rule S?[\d.]+\)\.$|like "|did you mean|; use |as in "', ruling.refusal)


@pytest.mark.parametrize("case", [one for one in VALID if "gm: " not in one.values[0]["war"]])
def test_the_choices_list_exactly_the_orders_that_are_played(case):
    file = read_standard_file(case["war"])
    state, unlisted, last = begin_standard(file).state, [], 0
    for last, line in enumerate(file.orders, start=1):
        try:
            order = read_line(line)
            listed = order.faction in file.factions and is_listed(state, order)
        except OrderError:
            listed = False
        if not listed:
            unlisted.append(last)
        elif (state := STANDARD.apply(state, order).state).public.result:
            break
    assert unlisted == [number for number in case["expect"].get("refused", []) if number <= last]


@pytest.mark.parametrize("case", INVALID)
def test_an_impossible_position_names_a_key_of_the_file(case):
    with pytest.raises(PositionError) as caught:
        judge(read_any_file(case["war"]))
    assert caught.value.key.split(".")[0] in {*tomllib.loads(case["war"]), "factory_offer"}
    assert case["expect"]["error"] in (True, caught.value.key)
