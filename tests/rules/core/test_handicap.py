"""The house rule `handicap` gives what docs/rules.md says, at every table and from every first place."""

import re
from itertools import combinations
from pathlib import Path

from rules import Faction, HouseRules, begin, validate
from rules.core.factions import CLOCKWISE, clockwise_from
from rules.files.model import war_file_from
from rules.files.quick_start import quick_start

RULES = (Path(__file__).parents[3] / "docs" / "rules.md").read_text("utf-8")
SIZES = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}


def documented():
    """Each table size's handicaps by faction, clockwise from Nordic, and by place in turn order."""
    rows = re.findall(r"^\| handicap with (\w+) factions \|(.*)\|(.*)\|$", RULES, re.MULTILINE)
    return {
        SIZES[size]: (dict(zip(CLOCKWISE, map(int, cells.split("|")), strict=True)), list(map(int, places.split(","))))
        for size, cells, places in rows
    }


def armies(factions, first, *, handicap):
    entries = {one: {"score": 50 if one is first else 40} for one in factions}
    state = begin(war_file_from({"house_rules": {"handicap": handicap}, "factions": entries})).state
    validate(state)
    return state.public.armies


def test_each_faction_deploys_its_handicap_less_the_lowest_from_its_own_recruitment_pool():
    table = documented()
    for size in range(2, 8):
        for number, factions in enumerate(combinations(Faction, size)):
            first = factions[number % size]
            order = [one for one in clockwise_from(first) if one in factions]
            for_faction, for_place = table[size]
            owed = {one: for_faction[one] + more for one, more in zip(order, for_place, strict=True)}
            plain, helped = (armies(factions, first, handicap=on) for on in (False, True))
            for one in factions:
                more = owed[one] - min(owed.values())
                assert helped[one].deployment_pool == plain[one].deployment_pool + more
                assert helped[one].recruitment_pool == plain[one].recruitment_pool - more


def test_the_even_deal_leaves_turn_order_to_the_handicap():
    def lead_in_cards(**house_rules):
        deals = (quick_start(tuple(Faction), HouseRules(round_limit=20, **house_rules), seed) for seed in range(5))
        hands = ([entry.cards for entry in deal.factions.values()] for deal in deals)
        return sum(hand[0] - hand[-1] for hand in hands)

    assert lead_in_cards() > 0 == lead_in_cards(handicap=True)
