"""The ways in which a keen player once beat the computer. Neither `hard` nor `expert` falls for them."""

from collections import Counter

import pytest

from bot.computer.players import Level
from bot.computer.war.threats.gates import weak_gates
from rules import Faction, apply
from rules.war import orders
from tests.bot.computer.tables import after, decision, mobilization, play_turn, war

NORDIC, TOGAWA = Faction.NORDIC, Faction.TOGAWA
CRIMEA_AT_HOME = {"H4": 6, "I4": 6}

pytestmark = pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])


def fork(nordic, beside_mech=6, aboard=10):
    """Crimea's laden airship can reach the gate B5, and its laden mech the gate B6."""
    crimea = {"divisions": CRIMEA_AT_HOME | {"D6": beside_mech, "D4": 1}, "airship": "D4", "aboard": aboard}
    crimea |= {"mechs": ["D6"], "abilities": ["speed", "riverwalk"], "power": 4}
    return war(nordic={"power": 4} | nordic, crimea=crimea)


@pytest.mark.parametrize(
    "nordic",
    [
        {"divisions": {"B5": 8, "B6": 4}, "coins": 10, "last_action": "move"},
        {"divisions": {"B5": 4, "B6": 2, "C5": 14}},
        {"divisions": {"B5": 3, "B6": 16}},
    ],
    ids=["producing", "marching", "from gate to gate"],
)
def test_it_covers_both_gates_of_a_fork(level, nordic):
    state = fork(nordic)
    assert weak_gates(state.public, NORDIC)
    assert not weak_gates(play_turn(state, level=level)[0], NORDIC)


def test_it_meets_a_fork_before_it_adds_to_its_field_army(level):
    state = fork({"divisions": {"B5": 3, "B6": 3, "C5": 7}, "coins": 20, "power": 7, "last_action": "move"}, 4, 6)
    assert weak_gates(state.public, NORDIC)
    assert not weak_gates(play_turn(state, level=level)[0], NORDIC)


def siege(togawa, power):
    """From E6 Nordic's mechs can reach G7 over the lake, and its airship too."""
    nordic = {"divisions": {"B5": 6, "B6": 6, "F7": 10, "E6": 1}, "mechs": ["F7", "F7"], "abilities": ["seaworthy"]}
    nordic |= {"airship": "E6", "aboard": 5, "upgrades": ["move"], "power": power}
    return war(togawa={"power": power, "coins": 20} | togawa, nordic=nordic)


@pytest.mark.parametrize(
    "togawa",
    [
        {"divisions": {"G7": 9, "H7": 9}, "last_action": "move"},
        {"divisions": {"G7": 9, "H7": 4, "H6": 14}, "last_action": "produce"},
    ],
    ids=["producing", "marching"],
)
def test_it_does_not_bolster_with_15_divisions_and_two_mechs_at_its_gate(level, togawa):
    state = siege(togawa, 14)
    assert weak_gates(after(state, "togawa bolster power").public, TOGAWA)
    assert not weak_gates(play_turn(state, level=level)[0], TOGAWA)


def test_even_without_power_it_produces_onto_its_gates_when_the_besieger_has_little(level):
    state = siege({"divisions": {"G7": 9, "H7": 5, "H6": 8}, "power": 0, "last_action": "move"}, 3)
    order = decision(state, level=level)
    assert isinstance(order, orders.Produce)
    assert dict(order.placement).keys() <= {"G7", "H7"}


def test_at_mobilization_it_mans_the_gates_that_a_hidden_deployment_could_strike(level):
    """Crimea moves first. With 15 more divisions on D6, its mechs could each carry five onto B6 or B5.

    There is no round of grace, in which no gate would count as weak.
    """
    crimea = {
        "workers": ["H4", "I4", "D6"],
        "mechs": ["D6", "D6"],
        "abilities": ["speed", "riverwalk"],
        "airship": "D6",
    }
    nordic = {"workers": ["B5", "B6", "C5", "E4", "F4"], "recruits": 2, "popularity": 9, "power": 5, "score": 50}
    state = mobilization({"grace_rounds": 0}, crimea=crimea | {"score": 60, "power": 5}, nordic=nordic)
    own, theirs = (state.public.armies[one].deployment_pool for one in (NORDIC, Faction.CRIMEA))
    state = after(state, f"crimea deploy D6={theirs}")
    assert weak_gates(after(state, f"nordic deploy B5=2 B6=2 F4={own - 4}").public, NORDIC)
    assert not weak_gates(apply(state, decision(state, NORDIC, level=level)).state.public, NORDIC)


def openings(level, load, power, cards, side=TOGAWA, togawa=None):
    """Count a side's first bids for Togawa's gate, which two mechs attack that each carry so many divisions."""
    nordic = {"divisions": {"B5": 3, "B6": 3, "H6": 11}, "mechs": ["H6", "H6"], "power": power, "cards": cards}
    togawa = {"divisions": {"G7": 6, "H7": 12}, "power": 9, "cards": [2, 3, 5]} | (togawa or {})
    state = war(nordic=nordic, togawa=togawa)
    mech = f"nordic mech H6+{load} H7" if load else "nordic mech H6 H7"
    battle = after(state, mech, mech, "nordic fight H7")
    return Counter(decision(battle, side, seed, level) for seed in range(8))


@pytest.mark.parametrize(("load", "power", "cards"), [(0, 9, [2, 3]), (1, 3, [2])], ids=["mechs alone", "a feint"])
def test_it_keeps_7_power_and_its_best_card_from_an_attack_that_cannot_take_the_gate(level, load, power, cards):
    assert openings(level, load, power, cards)[orders.Bid(TOGAWA, 7, (5,))] <= 1


def test_its_first_bid_in_a_close_battle_for_a_gate_cannot_be_foretold(level):
    assert max(openings(level, 5, 9, [2, 3]).values()) <= 6


def test_it_attacks_a_feeble_gate_without_7_power_or_its_best_card(level):
    feeble = {"divisions": {"G7": 6, "H7": 2}, "power": 2, "cards": []}
    assert all(bid.power < 7 and 5 not in bid.cards for bid in openings(level, 5, 9, [2, 3, 5], NORDIC, feeble))


def test_its_first_bid_in_a_close_attack_on_a_gate_cannot_be_foretold(level):
    guarded = {"divisions": {"G7": 6, "H7": 10}, "cards": 3}
    assert max(openings(level, 5, 9, [2, 5], NORDIC, guarded).values()) <= 6
