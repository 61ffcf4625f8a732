from dataclasses import replace

import pytest

from bot.computer.players import Level, negotiate
from rules import Faction, apply, seat_view
from rules.war.orders import AcceptTruce, DeclineTruce, Vote
from tests.bot.computer.tables import after, war

NORDIC, TOGAWA = Faction.NORDIC, Faction.TOGAWA


def table(nordic=None, togawa=None, **house_rules):
    nordic, togawa = {"B5": 3, "B6": 3} | (nordic or {}), {"G7": 3, "H7": 3} | (togawa or {})
    return war(house_rules, nordic={"divisions": nordic}, togawa={"divisions": togawa})


def answer(state, *lines, level=Level.EASY):
    return negotiate(level, seat_view(after(state, *lines), TOGAWA), 0)


@pytest.mark.parametrize(
    ("nordic", "togawa", "terms", "wanted"),
    [
        ({"H6": 9}, {}, "H6 H7 rounds 3", AcceptTruce),  # it shields a gate in danger
        ({"G4": 4}, {"F4": 4}, "G4 F4 rounds 3", AcceptTruce),  # like for like
        ({"G4": 4}, {"F4": 4}, "G4 F4 rounds 10", DeclineTruce),  # too long to foresee
        ({"E4": 1}, {"F4": 9}, "E4 F4 rounds 3", DeclineTruce),  # it could take the Factory
        ({"G4": 4}, {"F4": 4}, "G4 rounds 3", DeclineTruce),  # all the shelter is the other's
        ({}, {"C6": 1, "C5": 9}, "B5 B6 G7 H7 rounds 3", DeclineTruce),  # it is about to take a gate
    ],
)
def test_it_accepts_a_truce_that_shields_as_much_as_it_forbids(nordic, togawa, terms, wanted):
    assert answer(table(nordic, togawa), f"nordic truce offer togawa {terms}") == wanted(TOGAWA, NORDIC)


def test_it_shields_nobody_who_is_about_to_win():
    state = table({"G4": 4, "E4": 1}, {"F4": 4}, victory_points=10)
    assert answer(state, "nordic truce offer togawa G4 F4 rounds 3") == DeclineTruce(TOGAWA, NORDIC)


def test_it_takes_a_draw_only_when_it_is_losing_or_the_war_is_spent():
    winning = table(togawa={"E4": 9})
    assert answer(table({"E4": 9}), "nordic stalemate yes") == Vote(TOGAWA, agree=True)
    assert answer(table(), "nordic stalemate yes") is None
    assert answer(winning, "nordic stalemate yes") is None
    spent = replace(winning, public=replace(winning.public, round=41))
    assert answer(spent, "nordic stalemate yes") == Vote(TOGAWA, agree=True)


def test_it_withdraws_a_vote_that_stands_alone():
    assert answer(table({"E4": 9}), "togawa stalemate yes") == Vote(TOGAWA, agree=False)


@pytest.mark.parametrize("level", Level)
def test_it_answers_each_offer_once_and_opens_no_talks(level):
    assert answer(table({"E4": 9}), level=level) is None
    offered = after(table(), "nordic truce offer togawa H7 rounds 2")
    assert answer(apply(offered, answer(offered, level=level)).state, level=level) is None
