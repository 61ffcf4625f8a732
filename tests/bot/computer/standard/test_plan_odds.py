"""The odds of a bid in the first half follow what the enemy can see."""

from bot.computer.standard.combat import Side
from bot.computer.standard.plan_odds import stated_chance
from rules.core.factions import Faction
from rules.standard.views import seat_view
from tests.bot.computer.standard.games import after, position


def chance_of_attack(total, power):
    """Rusviet bids against 4 power. Nobody has a card."""
    start = position({"character": "E5", "power": power, "cards": []}, {"character": "E4", "power": 4, "cards": 0})
    view = seat_view(after(start, "choose move", "character E5 E4", "halt", "fight E4"), Faction.RUSVIET)
    return stated_chance(view, total, Side(power, 1), view.public.factions[Faction.SAXONY], Side(4, 1), attacking=True)


def test_an_enemy_with_no_hope_is_expected_to_keep_its_power():
    assert 0.6 < chance_of_attack(1, power=7) < 0.8


def test_an_enemy_that_can_win_is_expected_to_try():
    assert chance_of_attack(3, power=3) < 0.1


def test_a_bid_that_cannot_be_beaten_is_sure():
    assert chance_of_attack(4, power=7) == 1
