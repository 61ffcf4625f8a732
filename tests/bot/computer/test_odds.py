from random import Random

import pytest

from bot.computer.war import odds
from bot.games.battles.plans import ALL_IN
from bot.games.types import WAR_TACTICS
from rules import Faction, pending, seat_view
from rules.war.state import Force
from tests.bot.computer.tables import after, mobilization, war
from tests.rules.wars import play

NORDIC, TOGAWA = Faction.NORDIC, Faction.TOGAWA


def table(attackers, defenders, nordic=None, togawa=None, **house_rules):
    """Nordic stands on F4, beside Togawa's Factory."""
    return war(
        house_rules,
        nordic={"divisions": {"B5": 3, "B6": 3, "F4": attackers + 1}} | (nordic or {}),
        togawa={"divisions": {"G7": 3, "H7": 3, "E4": defenders}} | (togawa or {}),
    )


def fighting(attackers, *others, **more):
    return after(table(attackers, *others, **more), f"nordic corps {attackers} F4 E4", "nordic fight E4")


def test_a_sure_win_costs_the_attrition_alone():
    found = odds.attacking(seat_view(table(4, 1, {"power": 5}), NORDIC), "E4")
    assert found == odds.Odds("E4", NORDIC, TOGAWA, Force(4), Force(1), chance=1, own_losses=1, enemy_losses=1)


def test_the_defender_is_told_its_own_chance_and_losses():
    found = odds.holding(seat_view(table(4, 3, {"power": 5}), TOGAWA), "E4")
    assert (found.attackers, found.chance, found.own_losses, found.enemy_losses) == (Force(4), 0, 3, 1)


def test_a_last_division_wins_the_round_but_takes_nothing():
    assert odds.attacking(seat_view(table(1, 1, {"power": 5}), NORDIC), "E4").chance == 0


def test_more_divisions_raise_the_chance():
    view = seat_view(table(1, 5, {"power": 6, "cards": 2}, {"power": 6, "cards": 2}), NORDIC)
    few, some, many = (odds.attacking(view, "E4", more).chance for more in (2, 8, 30))
    assert few < some < many
    assert many > 0.8


def test_the_seats_own_cards_count():
    def chance(hand):
        return odds.in_battle(seat_view(fighting(4, 2, {"cards": hand}, {"cards": 1}), NORDIC)).chance

    assert chance([5, 5]) > chance([2, 2]) + 0.2


def test_so_does_its_sealed_bid():
    state = fighting(4, 4, {"power": 6}, {"power": 7})
    low, high = (odds.in_battle(seat_view(after(state, f"togawa bid {bid}"), TOGAWA)).chance for bid in (0, 7))
    assert low < 0.5
    assert high == 1


def test_abilities_are_counted_once_before_and_after_the_battle_opens():
    nordic = {"mechs": ["F4"], "abilities": ["artillery"], "power": 3}
    moved = after(table(3, 4, nordic, {"power": 4, "cards": 1}), "nordic mech F4+3 E4")
    asked = after(moved, "nordic fight E4")
    before, during, fired, held = (
        odds.attacking(seat_view(state, NORDIC), "E4")
        for state in (moved, asked, after(asked, "nordic artillery fire"), after(asked, "nordic artillery hold"))
    )
    assert before == during == fired != held


def test_a_bombardment_is_counted_where_it_helps():
    found = odds.attacking(seat_view(table(2, 4, {"airship": "F4", "power": 12}, {"power": 5}), NORDIC), "E4")
    assert (found.bombards, found.chance, found.enemy_losses) == (True, 1, 4)


def test_a_ship_combat_risks_the_divisions_aboard():
    state = table(1, 1, {"airship": "D5", "power": 3}, {"airship": "D5", "aboard": 4, "power": 3})
    found = odds.in_battle(seat_view(after(state, "nordic airship D5", "nordic engage togawa", "nordic bid 3"), NORDIC))
    assert (found.in_air, found.chance, found.own_losses, found.enemy_losses) == (True, 1, 0, 4)


@pytest.mark.parametrize("place", ["F4", "D4", "H7", "A5"])
def test_no_odds_of_attacking_its_own_land_free_land_or_what_is_out_of_reach(place):
    assert odds.attacking(seat_view(table(4, 1), NORDIC), place) is None


def test_no_odds_of_holding_anothers_land_or_what_nobody_can_reach():
    view = seat_view(table(4, 1), TOGAWA)
    assert odds.holding(view, "F4") is odds.holding(view, "H7") is odds.in_battle(view) is None


def test_a_survey_puts_a_gate_before_the_factory():
    state = war(nordic={"divisions": {"F4": 9, "H6": 9}}, togawa={"divisions": {"G7": 3, "H7": 1, "E4": 1}})
    assert [one.territory for one in odds.survey(seat_view(state, NORDIC)).attacks] == ["H7", "E4"]
    assert [one.territory for one in odds.survey(seat_view(state, TOGAWA)).threats] == ["H7", "E4"]


def test_before_the_war_a_deployment_could_be_anywhere():
    state = mobilization(togawa={"score": 10, "workers": ["G7", "H7"]}, nordic={"score": 50, "workers": ["H6"]})
    assert odds.holding(seat_view(state, TOGAWA), "H7").attackers.divisions > 20


def test_any_seat_may_ask_at_any_moment(depth):
    """At each kind of decision that random wars reach, at some moments by lot, and after the end."""
    random, states = Random(0), [step.outcome.state for seed in range(depth(12, 144)) for step in play(seed).steps]
    deciding = {kind: (state, faction) for state in states for faction, kind in pending(state.public).items()}
    others = [*random.sample(states, depth(15, 40)), next(state for state in states if state.public.result)]
    asked = [*deciding.values(), *((state, random.choice(state.public.turn_order)) for state in others)]
    surveys = [odds.survey(seat_view(*one)) for one in asked]
    assert all(any(getattr(found, part) for found in surveys) for part in ("battle", "attacks", "threats"))
    for one in (one for found in surveys for one in (found.battle, *found.attacks, *found.threats) if one):
        assert 0 <= one.chance <= 1
        assert min(one.own_losses, one.enemy_losses) >= 0


def test_a_later_battle_is_reckoned_with_what_the_earlier_one_leaves():
    nordic = {"power": 7, "divisions": {"B5": 3, "B6": 3, "F4": 9}}
    togawa = {"power": 3, "divisions": {"G7": 3, "H7": 3, "E4": 1, "G4": 3}}
    state = after(table(0, 0, nordic, togawa), "nordic corps 4 F4 E4", "nordic corps 4 F4 G4")
    view, fronts = seat_view(state, NORDIC), WAR_TACTICS.fronts(state.public)
    assert [front.territory for front in fronts] == ["E4", "G4"]
    (alone,) = WAR_TACTICS.odds(view, [(fronts[1], ALL_IN)], {})()
    _, second = WAR_TACTICS.odds(view, [(front, ALL_IN) for front in fronts], {})()
    assert second.chance < alone.chance - 0.3


def test_a_plan_that_would_retreat_now_has_no_chance():
    state = after(fighting(4, 4, {"power": 16}), "nordic bid 0", "togawa bid 0")
    planned = [(WAR_TACTICS.battle(state.public), None)]
    (found,) = WAR_TACTICS.odds(seat_view(state, NORDIC), planned, WAR_TACTICS.presets)()
    assert (found.others["Steady"], found.others["All in"]) == (0, 1)


def test_the_enemy_is_not_expected_to_throw_away_a_battle_that_it_can_win():
    state = fighting(4, 4, {"power": 7}, {"power": 3})
    (found,) = WAR_TACTICS.odds(
        seat_view(state, TOGAWA), [(WAR_TACTICS.battle(state.public), None)], WAR_TACTICS.presets
    )()
    assert max(found.others.values()) < 0.1
