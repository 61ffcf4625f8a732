"""`validate` refuses states that play cannot reach, as a careless override might leave them."""

from dataclasses import replace

import pytest

from rules import Faction, PositionError, read_war_file, validate
from rules.files.verdict import judge
from rules.war.orders import Bid
from rules.war.state import Offer, Phase, Stage, Truce

RUSVIET, SAXONY, NORDIC = Faction.RUSVIET, Faction.SAXONY, Faction.NORDIC
WAR = """
start = "war"
[factions.nordic]
[factions.rusviet]
power = 4
cards = [2, 3]
divisions = { E5 = 5 }
airship = "D4"
[factions.saxony]
divisions = { E4 = 2 }
airship = "D4"
[factions.togawa]
traps = { G5 = "coins" }
"""
MARCH = ["nordic: resign", "rusviet: corps 3 E5 E4"]
MOMENTS = {
    "marched": (WAR, MARCH),
    "sealed": (WAR, [*MARCH, "rusviet: fight E4", "rusviet: bid 4 cards 3"]),
    "engaged": (WAR, [*MARCH, "rusviet: airship D4", "rusviet: engage saxony"]),
    "deployed": ("factions.rusviet.score = 2\nfactions.saxony.score = 1", ["rusviet: deploy D7=25"]),
}


def table(**changes):
    return lambda state: replace(state, public=replace(state.public, **changes))


def army(faction, **changes):
    return lambda state: replace(state, public=state.public.with_army(faction, **changes))


def part(name, **changes):
    return lambda state: table(**{name: replace(getattr(state.public, name), **changes)})(state)


def secrets(**changes):
    return lambda state: replace(state, secrets=replace(state.secrets, **changes))


@pytest.mark.parametrize(
    ("moment", "corrupt", "cause"),
    [
        ("marched", army(RUSVIET, coins=-1), "coins: it cannot be below 0"),
        ("marched", army(RUSVIET, power=17), "power: it is at most 16"),
        ("marched", army(RUSVIET, casualties=1), "with this pool they are 101"),
        ("marched", army(RUSVIET, character="Z9"), "character: Z9 is not a hex"),
        ("marched", army(RUSVIET, mechs=("E5",) * 5), "at most 4 mechs"),
        ("marched", army(RUSVIET, hand_size=3), "cards: the hand must hold 3 cards"),
        ("marched", army(RUSVIET, divisions={"E5": 0, "E4": 3}), "at least 1"),
        ("marched", army(RUSVIET, divisions={"E5": 1, "E4": 4}), "not those that moved there"),
        ("marched", army(RUSVIET, character="E4"), "not those that moved there"),
        ("marched", army(SAXONY, divisions={}), "E4 is under attack"),
        ("marched", army(NORDIC, mechs=("B5",)), "has left the war has nothing on the board"),
        ("marched", army(Faction.TOGAWA, character="E4"), "two factions cannot share"),
        ("marched", table(move=None), "two factions cannot share"),
        ("marched", table(turn_order=(RUSVIET, SAXONY)), "name each faction once"),
        ("marched", table(phase=Phase.OVER), "a result exactly when it is over"),
        ("marched", table(phase=Phase.MOBILIZATION), "only during the war"),
        ("marched", table(votes=(NORDIC,)), "only factions in the war"),
        ("marched", table(offers=(Offer(NORDIC, SAXONY, ("E4",), 1, 2),)), "only factions in the war"),
        ("marched", table(truces=(Truce((Faction.ALBION, SAXONY), {"E4": 2}),)), "only factions in the war"),
        ("marched", table(discards=(5,)), "the 42 cards"),
        ("marched", part("move", marched={"E5": 3}), "more divisions have marched to E5"),
        ("marched", secrets(penalties={}), "each armed trap has one penalty"),
        ("sealed", army(RUSVIET, power=3), "sealed bid is not one that it can make"),
        ("sealed", secrets(bids={RUSVIET: Bid(RUSVIET, 0, (5,))}), "sealed bid is not one"),
        ("sealed", secrets(bids={RUSVIET: Bid(RUSVIET, 0, (2, 3))}), "sealed bid is not one"),
        ("sealed", table(battle=None), "sealed bid is not one"),
        ("sealed", table(sealed=()), "not those of the factions that gave one"),
        ("sealed", table(sealed=(RUSVIET, SAXONY)), "nobody could give the next order"),
        ("sealed", part("battle", stage=Stage.ARTILLERY), "nobody could give the next order"),
        ("sealed", part("battle", territory="E5"), "not contested by its two sides"),
        ("sealed", part("battle", defender=Faction.TOGAWA), "not contested by its two sides"),
        ("sealed", part("battle", defender=Faction.ALBION), "and an enemy"),
        ("sealed", part("move", halted=False), "whose movement has ended"),
        ("engaged", army(SAXONY, airship=None), "both airships must be there"),
        ("deployed", army(RUSVIET, deployment_pool=20), "sealed deployment is not one"),
    ],
)
def test_a_corrupted_state_is_refused(moment, corrupt, cause):
    text, lines = MOMENTS[moment]
    verdict = judge(read_war_file(f"orders = {lines}\n{text}"))
    assert not verdict.refused
    validate(verdict.state)
    with pytest.raises(PositionError, match=cause):
        validate(corrupt(verdict.state))
