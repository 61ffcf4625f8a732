import pytest

from bot.games.battles.plans import Plan
from bot.games.war.plans import WAR_TACTICS
from rules import Faction, read_war_file, seat_view, write_order
from rules.files.verdict import judge
from tests.bot.wars import SKIRMISH

OPENED = ["nordic: mech E5+4 E4", "nordic: fight E4"]
BIDDING = [*OPENED, "nordic: artillery hold"]
FOUGHT = [*BIDDING, "nordic: bid 0", "saxony: bid 1"]  # Nordic is left with 1 division and a mech, against 4


@pytest.mark.parametrize(
    ("orders", "plan", "order"),
    [
        (OPENED, (3, "none", 0, "never"), "artillery fire"),
        (OPENED, (3, "none", 9, "never"), "artillery hold"),
        (BIDDING, (3, "lowest", 0, "never"), "bid 3 cards 2"),
        (BIDDING, (7, "highest", 4, "never"), "bid 5 cards 5"),
        (BIDDING, (7, "all", 16, "never"), "bid 0 cards 2 5"),
        (FOUGHT, (1, "none", 0, "never"), "press"),
        (FOUGHT, (1, "none", 0, "once"), "retreat"),
        (FOUGHT, (1, "none", 0, "outnumbered"), "retreat"),
        (FOUGHT, (1, "none", 0, "1"), "retreat"),
        (FOUGHT, (1, "none", 0, "spent"), "press"),
        (FOUGHT, (1, "none", 9, "spent"), "retreat"),
    ],
)
def test_a_plan_gives_the_order_that_it_says(orders, plan, order):
    verdict = judge(read_war_file(f"orders = {orders}\n{SKIRMISH}"))
    assert not verdict.refused
    given = Plan(**dict(zip(("power", "cards", "reserve", "retreat"), plan, strict=True)))
    assert write_order(WAR_TACTICS.answer(seat_view(verdict.state, Faction.NORDIC), given)) == order
