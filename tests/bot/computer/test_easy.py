from dataclasses import replace

import pytest

from bot.computer.players import Level
from bot.computer.war.worth import is_close
from rules import Faction
from rules.war import orders
from tests.bot.computer.tables import after, decision, mobilization, play_turn, war

NORDIC, TOGAWA = Faction.NORDIC, Faction.TOGAWA
FAR = {"divisions": {"B5": 3, "B6": 3}}
GATES = {"G7": 3, "H7": 3}
NO_SHIPS = {"airships": False}


def togawa(divisions=None, **more):
    return {"divisions": GATES | (divisions or {})} | more


def nordic(divisions, **more):
    return {"divisions": FAR["divisions"] | divisions} | more


def kinds(given):
    return {type(order) for order in given}


def test_it_takes_the_free_land_with_the_most_points():
    public, _ = play_turn(war(togawa=togawa({"F4": 3}), nordic=FAR))
    assert public.control["E4"] is TOGAWA
    assert public.points(TOGAWA) == 8


def test_it_attacks_weakly_held_land_but_not_strongly_held():
    own = togawa({"E5": 8, "D6": 1, "F6": 1}, power=7)
    weak, _ = play_turn(war(togawa=own, nordic=nordic({"E4": 1})))
    _, given = play_turn(war(togawa=own, nordic=nordic({"E4": 9}, power=10)))
    assert weak.control["E4"] is TOGAWA
    assert orders.Fight not in kinds(given)


def test_it_joins_two_corps_to_take_a_gate():
    state = war(nordic=nordic({"G6": 6, "H6": 6}, power=3), togawa={"divisions": {"G7": 20, "H7": 4}})
    assert play_turn(state)[0].result.winner is NORDIC


def test_it_takes_both_gates_if_it_must():
    state = war({"surrender": "all"}, nordic=nordic({"G6": 12}, power=12), togawa={"divisions": {"G7": 1, "H7": 1}})
    assert play_turn(state)[0].result.winner is NORDIC


def test_it_takes_the_winning_points_before_guarding_a_gate():
    own = {"divisions": {"G7": 1, "H7": 1, "F6": 1, "G5": 1, "F4": 3}, "coins": 10}
    state = war({"victory_points": 11}, togawa=own, nordic=nordic({"H6": 5}))
    assert play_turn(state)[0].result.winner is TOGAWA


@pytest.mark.parametrize("level", [Level.EASY, Level.HARD])
def test_it_goes_for_a_target_that_has_fallen(level):
    own = {"divisions": {"G7": 1, "H7": 1, "F6": 1, "G5": 1, "F4": 3}, "coins": 10}
    state = war({"victory_points": 19, "target_falls_after": 1}, togawa=own, nordic=nordic({"H6": 5}))
    state = replace(state, public=replace(state.public, round=9))
    assert play_turn(state, level=level)[0].result.winner is TOGAWA


def test_an_enemy_is_close_to_victory_by_the_target_of_its_own_next_turn():
    land = {"divisions": {"G7": 1, "H7": 1, "E4": 1, "F6": 1}}
    public = war(togawa=land, nordic=FAR).public
    rules = {"victory_points": public.points(TOGAWA) + 5, "target_falls_after": 1}
    assert not is_close(war(rules, nordic=FAR, togawa=land).public, TOGAWA)
    assert is_close(after(war(rules, togawa=land, nordic=FAR), "togawa pass").public, TOGAWA)


def test_it_reinforces_a_threatened_gate_and_does_not_strip_it():
    foe = nordic({"H6": 8}, power=2)
    public, _ = play_turn(war(NO_SHIPS, togawa={"divisions": {"G7": 9, "H7": 1}}, nordic=foe))
    assert public.armies[TOGAWA].divisions["H7"] >= 6
    public, _ = play_turn(war(NO_SHIPS, togawa={"divisions": {"G7": 1, "H7": 7}}, nordic=foe))
    assert public.armies[TOGAWA].divisions["H7"] >= 6


def test_it_lifts_a_siege():
    state = war({"surrender": "siege"}, togawa={"divisions": {"G7": 9}, "power": 5}, nordic=nordic({"H7": 2}))
    assert play_turn(state)[0].control["H7"] is TOGAWA


def test_it_produces_onto_a_threatened_gate():
    own = {"divisions": {"G7": 1, "H7": 1, "F4": 1}, "coins": 10, "last_action": "move"}
    assert decision(war(togawa=own, nordic=nordic({"H6": 8}))) == orders.Produce(TOGAWA, (("H7", 5),))


@pytest.mark.parametrize(
    ("coins", "power", "wanted"),
    [(30, 0, orders.Bolster), (30, 12, orders.Produce), (5, 16, orders.Bolster), (0, 0, orders.Pass)],
)
def test_between_moves_it_builds_up_what_it_lacks(coins, power, wanted):
    order = decision(war(togawa=togawa(coins=coins, power=power, last_action="move"), nordic=FAR))
    assert type(order) is wanted
    assert wanted is not orders.Bolster or order.gain == ("cards" if power else "power")


@pytest.mark.parametrize(
    ("house_rules", "means"),
    [
        (NO_SHIPS, {"mechs": ["C5"], "abilities": ["riverwalk"]}),
        (NO_SHIPS, {"structures": {"mine": "C5"}}),
        ({}, {"airship": "C5"}),
    ],
)
def test_it_gets_divisions_past_the_rivers(house_rules, means):
    public, _ = play_turn(war(house_rules, nordic=nordic({"C5": 9}, **means), togawa=togawa()))
    assert public.armies[NORDIC].divisions.keys() - {"B5", "B6", "C5"}


def test_it_razes():
    public, _ = play_turn(war(togawa=togawa({"F4": 3}), nordic=FAR | {"structures": {"mill": "E4"}}))
    assert not public.armies[NORDIC].structures


def battle(place, attackers, own, foe):
    """Nordic has attacked Togawa from H6."""
    state = war(nordic=nordic({"H6": attackers + 1}, **foe), togawa=togawa({place: 4}) | own)
    return after(state, f"nordic corps {attackers} H6 {place}", f"nordic fight {place}")


def bids(state, faction=TOGAWA):
    return [decision(state, faction, seed) for seed in range(8)]


def test_it_bids_enough_to_hold_a_gate():
    assert all(bid.total >= 6 for bid in bids(battle("H7", 4, {"power": 7, "cards": [3]}, {"power": 6})))


def test_it_wastes_nothing_on_a_hopeless_round():
    own = {"divisions": GATES | {"G5": 1}, "power": 3}
    assert all(bid.total <= 1 for bid in bids(battle("G5", 12, own, {"power": 16, "cards": 4})))


def test_it_wastes_nothing_on_a_certain_round():
    assert all(bid.total <= 2 for bid in bids(battle("G5", 1, {"power": 16, "cards": [5, 5]}, {})))


def test_its_bids_vary_with_the_seed():
    assert len(set(bids(battle("G5", 4, {"power": 9, "cards": [2, 4]}, {"power": 5, "cards": 1})))) > 1


def test_it_retreats_from_a_lost_battle_and_presses_a_won_one():
    nothing = ("nordic bid 0", "togawa bid 0")
    assert decision(after(battle("G5", 4, {"power": 9}, {}), *nothing)) == orders.Retreat(NORDIC)
    assert decision(after(battle("G5", 12, {}, {"power": 9}), *nothing)) == orders.Press(NORDIC)


@pytest.mark.parametrize(("power", "fire"), [(0, False), (5, True)])
def test_it_fires_artillery_at_an_enemy_with_power(power, fire):
    gunner = nordic({}, mechs=["H6"], abilities=["artillery"], power=4)
    state = after(war(nordic=gunner, togawa=togawa(power=power)), "nordic mech H6 H7", "nordic fight H7")
    assert decision(state) == orders.Artillery(NORDIC, fire)


def test_it_shoots_down_a_helpless_airship():
    state = war(nordic=FAR | {"airship": "D5", "power": 9}, togawa=togawa(airship="D5"))
    public, _ = play_turn(after(state, "nordic airship D5"))
    assert public.armies[TOGAWA].airship is None


def test_it_gives_cheap_land_far_from_its_gates():
    own = {"score": 50, "workers": ["G7", "G6", "E4", "G3", "F4"]}
    state = mobilization(togawa=own, nordic={"score": 9, "workers": ["H7"]})
    assert decision(state) == orders.Exchange(TOGAWA, "H7", "F4")


def test_it_deploys_to_the_front_unless_a_gate_needs_it():
    def deployed(enemy_land):
        own = {"score": 50, "workers": ["G7", "H7", "F4"]}
        state = mobilization(togawa=own, nordic={"score": 9, "workers": [enemy_land]})
        return dict(decision(state, TOGAWA).placement)

    assert deployed("C5")["F4"] > 12
    assert deployed("H6")["H7"] > 5


def test_it_refuses_a_seat_with_nothing_to_decide():
    with pytest.raises(ValueError, match="no decision"):
        decision(war(togawa=togawa(), nordic=FAR), NORDIC)
