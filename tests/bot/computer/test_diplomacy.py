from dataclasses import replace

import pytest

from bot.computer.players import Level, negotiate
from bot.computer.war.diplomacy.talks import Talks
from rules import Faction, apply, seat_view
from rules.core.board import LAND
from rules.war.orders import AcceptTruce, DeclineTruce, OfferTruce, Veto, Vote, WithdrawTruce
from tests.bot.computer.tables import after, war

NORDIC, TOGAWA = Faction.NORDIC, Faction.TOGAWA


def table(nordic=None, togawa=None, **house_rules):
    nordic, togawa = {"B5": 3, "B6": 3} | (nordic or {}), {"G7": 3, "H7": 3} | (togawa or {})
    return war(house_rules, nordic={"divisions": nordic}, togawa={"divisions": togawa})


def answer(state, *lines, level=Level.EASY, talks=None):
    return negotiate(level, seat_view(after(state, *lines), TOGAWA), 0, talks)


def in_round(state, number):
    return replace(state, public=replace(state.public, round=number))


def verdict(state, places, rounds, level=Level.EASY):
    return type(answer(state, f"nordic truce offer togawa {' '.join(places)} rounds {rounds}", level=level))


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


strong_levels = pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])


@strong_levels
@pytest.mark.parametrize("sweetener", [[], ["H6"], ["H6", "F6", "G6"]])
def test_it_does_not_shield_both_enemy_gates_for_one_of_its_own_whatever_is_added(level, sweetener):
    state = table({"G5": 6}, {"H6": 1, "F6": 1, "G6": 1})
    assert verdict(state, ["B5", "B6", "G7", *sweetener], 3, level) is DeclineTruce
    assert verdict(state, ["B5", "B6", "G7", "H7", *sweetener], 3, level) is AcceptTruce


@strong_levels
def test_it_does_not_let_a_fair_truce_be_extended_for_the_enemy_alone(level):
    state = after(table({"G5": 3}, {"H6": 2}), "nordic truce offer togawa B5 B6 G7 H7 rounds 1")
    state = after(state, "togawa truce accept nordic")
    assert verdict(state, ["B5", "B6", "H6"], 5, level) is DeclineTruce
    assert verdict(state, ["B5", "B6", "G7", "H7", "H6"], 5, level) is AcceptTruce


@strong_levels
def test_it_counts_the_empty_land_that_the_enemy_would_settle(level):
    state = table({"G4": 4}, {"F4": 3})
    assert verdict(state, ["F4"], 3, level) is AcceptTruce
    assert verdict(state, ["F4", *sorted(LAND.difference(state.public.control))], 3, level) is DeclineTruce


@strong_levels
@pytest.mark.parametrize(("rounds", "house_rules"), [(10, {}), (5, {}), (3, {}), (2, {"round_limit": 10})])
def test_trailing_14_to_18_it_does_not_sign_away_the_rest_of_the_war(level, rounds, house_rules):
    nordic = dict.fromkeys(["E4", "B4", "B7", "D7", "E2", "C4", "C5", "D6", "E6"], 1) | {"E5": 20}
    togawa = dict.fromkeys(["F6", "H6", "G3", "G2", "G4", "G5", "G6", "H5"], 1)
    state = in_round(table(nordic, togawa, **house_rules), 8)
    assert (state.public.points(TOGAWA), state.public.points(NORDIC)) == (14, 18)
    assert verdict(state, state.public.control, rounds, level) is DeclineTruce


def test_it_names_no_gate_of_its_own_that_it_would_have_to_win_back():
    togawa = {"divisions": {"G7": 3, "G6": 1, "H6": 1}}
    state = war({"surrender": "all"}, nordic={"divisions": {"B5": 3, "B6": 3, "H7": 6}}, togawa=togawa)
    assert verdict(state, ["G7"], 2) is AcceptTruce
    assert verdict(state, ["G7", "H7"], 2) is DeclineTruce


@strong_levels
def test_it_hears_only_the_first_offer_of_a_round(level):
    state, fair = table({"G4": 4}, {"F4": 4}), "nordic truce offer togawa G4 F4 rounds 3"
    talks = Talks().after(DeclineTruce(TOGAWA, NORDIC), state.public)
    assert answer(state, fair, level=level, talks=talks) == DeclineTruce(TOGAWA, NORDIC)
    assert answer(in_round(state, 2), fair, level=level, talks=talks) == AcceptTruce(TOGAWA, NORDIC)


@pytest.mark.parametrize("level", Level)
def test_it_says_no_to_a_draw_that_it_does_not_want(level):
    assert answer(table(), "nordic stalemate yes", level=level) == Veto(TOGAWA)
    assert answer(table(togawa={"E4": 9}), "nordic stalemate yes", level=level) == Veto(TOGAWA)


@pytest.mark.parametrize("level", [Level.EASY, Level.HARD, Level.EXPERT])
def test_it_takes_a_draw_when_it_is_losing_or_the_war_is_spent(level):
    for state in (table({"E4": 9}), in_round(table(togawa={"E4": 9}), 41)):
        assert answer(state, "nordic stalemate yes", level=level) == Vote(TOGAWA, agree=True)


@strong_levels
def test_it_proposes_a_draw_in_a_long_war_lets_it_lapse_and_does_not_nag(level):
    state = in_round(table(), 20)
    assert answer(in_round(state, 19), level=level) is None
    proposal = answer(state, level=level)
    assert proposal == Vote(TOGAWA, agree=True)
    voted = apply(state, proposal).state
    talks = Talks(frozenset({NORDIC})).after(proposal, voted.public)
    assert answer(in_round(voted, 21), level=level, talks=talks) is None
    assert answer(in_round(voted, 22), level=level, talks=talks) == Vote(TOGAWA, agree=False)
    assert [number for number in range(20, 31) if answer(in_round(state, number), level=level, talks=talks)] == [30]


@strong_levels
def test_it_offers_a_person_a_truce_that_serves_it_withdraws_it_when_spoiled_and_does_not_nag(level):
    state = in_round(table({"H6": 9}, {"C5": 9}), 3)
    offer = answer(state, level=level)
    assert offer == OfferTruce(TOGAWA, NORDIC, ("B5", "B6", "G7", "H7"), 2)
    assert answer(state, level=level, talks=Talks(people=frozenset())) is None
    assert answer(in_round(table(), 3), level=level) is None
    offered = apply(state, offer).state
    assert answer(offered, level=level) is None
    spoiled = offered.public.with_army(NORDIC, divisions={"B5": 3, "B6": 3, "H6": 1})
    assert answer(replace(offered, public=spoiled), level=level) == WithdrawTruce(TOGAWA, NORDIC)
    talks = Talks().after(offer, offered.public)
    assert [number for number in range(3, 10) if answer(in_round(state, number), level=level, talks=talks)] == [9]


@pytest.mark.parametrize("level", Level)
def test_it_answers_each_offer_once(level):
    offered = after(table(), "nordic truce offer togawa H7 rounds 2")
    assert answer(apply(offered, answer(offered, level=level)).state, level=level) is None
