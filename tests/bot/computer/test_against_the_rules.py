"""The computer's quick copies of rules agree with the rules, in seeded random wars and battles."""

from dataclasses import replace
from random import Random

from bot.computer.war.battles.estimate import Side, fought_out, opened, side_of
from bot.computer.war.moves import order_for
from bot.computer.war.threats.strikes import Reach
from rules import Decision, apply, choices, pending, seat_view
from rules.core.board import TERRAIN
from rules.core.combat import power_limit
from rules.war import orders
from rules.war.battle.bids import card_limit
from rules.war.events import AbilityUsed, CardScouted, CardsDrawn
from rules.war.movement.action import moves_left
from tests.bot.computer.tables import after, war
from tests.rules.wars import play


def steps(wars):
    return (step for seed in range(wars) for step in play(seed).steps)


def test_opening_abilities_leave_the_power_and_cards_that_the_rules_leave(depth):
    with_abilities = 0
    for step in (step for step in steps(depth(48, 144)) if isinstance(step.order, orders.Fight)):
        state, told, place = step.outcome.state, step.outcome.events, step.order.territory
        battle, armies = state.public.battle, step.state.public.armies
        while asked := [side for side, owed in pending(state.public).items() if owed is Decision.ARTILLERY]:
            hurts = state.public.armies[battle.opponent(asked[0])].power > 0
            outcome = apply(state, orders.Artillery(asked[0], fire=hurts))
            state, told = outcome.state, told + outcome.events
        attacker, defender = (armies[side] for side in battle.sides)
        attack, defence = (side_of(army, army.force(place)) for army in (attacker, defender))

        for side, copy in zip(battle.sides, opened(place, attacker, attack, defender, defence), strict=True):
            drawn = sum(event.cards for event in told if isinstance(event, CardsDrawn) and event.faction is side)
            army = state.public.armies[side]
            assert (copy.power, copy.cards) == (army.power, army.hand_size - drawn)
        with_abilities += any(isinstance(event, AbilityUsed | CardScouted) for event in told)
    assert with_abilities >= 10


def test_a_strike_can_be_played_and_brings_the_force_that_it_promises(depth):
    played = 0
    starts = (step.state for step in steps(depth(12, 144)))
    for start in (state for state in starts if Decision.ACTION in pending(state.public).values()):
        faction = start.public.turn
        reach = Reach(start.public, faction, moves_left(start.public, faction))
        for target in (place for place in TERRAIN if start.public.enemy_on(place, faction)):
            if (plan := reach.plan(target)) and (state := played_out(start, plan)):
                assert state.public.armies[faction].force(target) == reach.strike(target)[0]
                played += 1
    assert played > 100


def played_out(state, plan):
    """Play the moves. Routes are found before the first, which may close one by wayfare, township or underpass."""
    faction = state.public.turn
    for index, move in enumerate(plan):
        if (order := order_for(choices(seat_view(state, faction)), move)) is None:
            assert index > 0, plan
            assert {"wayfare", "township", "underpass"} & set(state.public.armies[faction].abilities), plan
            return None
        state = apply(state, order).state
    return state


def test_a_battle_that_is_fought_out_ends_as_by_the_rules(depth):
    """Every card is a 3, which is what the estimate takes a card to be without luck."""
    random = Random(0)
    for _ in range(depth(100, 2000)):
        attack, defence = (Side(random.randint(1, 5), *_supplies(random)) for _ in range(2))
        defence, stacked = defence._replace(divisions=random.randint(1, 12)), random.random() < 0.5
        attack = attack._replace(divisions=attack.divisions + (more := random.randint(1, 12)))
        state = war(
            {"stacked_attrition": stacked},
            nordic=_army(attack._replace(divisions=attack.divisions + 1), "F4"),
            togawa=_army(defence, "E4"),
        )
        hands = {faction: (3,) * len(hand) for faction, hand in state.secrets.hands.items()}
        state = replace(state, secrets=replace(state.secrets, hands=hands, deck=(3,) * len(state.secrets.deck)))
        walks = [f"nordic mech F4+{attack.divisions - more} E4"] if attack.mechs else []
        state = after(state, *walks, f"nordic corps {more if walks else attack.divisions} F4 E4", "nordic fight E4")
        while state.public.battle:
            side, owed = next(iter(pending(state.public).items()))
            power, cards = power_limit(state.public.armies[side]), card_limit(state.public, side)
            bid = orders.Bid(side, power, state.secrets.hands[side][:cards])
            state = apply(state, bid if owed is Decision.BID else orders.Press(side)).state

        left = [side_of(army, army.force("E4")).units for army in map(state.public.armies.get, ("nordic", "togawa"))]
        assert list(fought_out(attack, defence, 0, stacked)[:2]) == left, (attack, defence, stacked)


def _supplies(random):
    return random.randint(0, 1), False, random.randint(0, 16), random.randint(0, 4)


def _army(side, place):
    return {
        "divisions": {place: side.divisions},
        "mechs": [place] * side.mechs,
        "power": side.power,
        "cards": side.cards,
    }
