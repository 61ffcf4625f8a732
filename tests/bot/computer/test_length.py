from itertools import product

from bot.computer.war.length import usual_length
from rules import HouseRules
from rules.core.house_rules import PRESETS


def test_a_campaign_runs_to_its_limit_and_a_short_war_ends_before_a_classic_one():
    assert usual_length(4, PRESETS["campaign"]) == (15, 15)
    assert usual_length(4, PRESETS["short"]) < usual_length(4, PRESETS["classic"]) == (7, 19)


def test_a_league_war_is_as_long_as_those_that_were_measured():
    assert [usual_length(factions, PRESETS["league"]) for factions in (3, 5, 7)] == [(9, 12), (8, 11), (7, 10)]


def test_a_falling_target_shortens_a_war_and_the_sooner_the_more():
    for factions in range(2, 8):
        rules = (PRESETS["league"].model_copy(update={"target_falls_after": after}) for after in (1, 5, 0))
        soon, later, never = (usual_length(factions, one) for one in rules)
        assert soon[1] < later[1] <= never[1]
        assert later[0] <= later[1] < 20


def test_more_points_to_win_never_shorten_a_war():
    for factions, surrender in product(range(2, 8), ("any", "all", "siege", "off")):
        found = [usual_length(factions, HouseRules(victory_points=n, surrender=surrender)) for n in range(10, 52)]
        assert found == sorted(found)
        assert all(1 <= shortest <= longest for shortest, longest in found)
