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


def fork(nordic):
    """Crimea's laden airship can reach the gate B5, and its laden mech the gate B6."""
    crimea = {"divisions": CRIMEA_AT_HOME | {"D6": 6, "D4": 1}, "mechs": ["D6"], "abilities": ["speed", "riverwalk"]}
    return war(nordic=nordic | {"power": 4}, crimea=crimea | {"airship": "D4", "aboard": 10, "power": 4})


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


@pytest.mark.parametrize(
    "togawa",
    [
        {"divisions": {"G7": 9, "H7": 9}, "last_action": "move"},
        {"divisions": {"G7": 9, "H7": 4, "H6": 14}, "last_action": "produce"},
    ],
    ids=["producing", "marching"],
)
def test_it_does_not_bolster_with_15_divisions_and_two_mechs_at_its_gate(level, togawa):
    """From E6 the mechs can reach G7 over the lake, and the airship too."""
    nordic = {"divisions": {"B5": 6, "B6": 6, "F7": 10, "E6": 1}, "mechs": ["F7", "F7"], "abilities": ["seaworthy"]}
    nordic |= {"airship": "E6", "aboard": 5, "upgrades": ["move"], "power": 14}
    state = war(togawa=togawa | {"power": 14, "coins": 20}, nordic=nordic)
    assert weak_gates(after(state, "togawa bolster power").public, TOGAWA)
    assert not weak_gates(play_turn(state, level=level)[0], TOGAWA)


def test_at_mobilization_it_mans_the_gates_that_a_hidden_deployment_could_strike(level):
    """Crimea moves first. With 15 more divisions on D6, its mechs could each carry five onto B6 or B5."""
    crimea = {
        "workers": ["H4", "I4", "D6"],
        "mechs": ["D6", "D6"],
        "abilities": ["speed", "riverwalk"],
        "airship": "D6",
    }
    nordic = {"workers": ["B5", "B6", "C5", "E4", "F4"], "recruits": 2, "popularity": 9, "power": 5, "score": 50}
    state = mobilization(crimea=crimea | {"score": 60, "power": 5}, nordic=nordic)
    state = apply(state, deployment := decision(state, NORDIC, level=level)).state
    assert min(dict(deployment.placement).get(gate, 0) for gate in ("B5", "B6")) > 2
    pool = state.public.armies[Faction.CRIMEA].deployment_pool
    assert not weak_gates(after(state, f"crimea deploy D6={pool}").public, NORDIC)


def openings(level, load, power, cards):
    """Count Togawa's first bids in defence of a gate, against two mechs that each carry so many divisions."""
    nordic = {"divisions": {"B5": 3, "B6": 3, "H6": 11}, "mechs": ["H6", "H6"], "power": power, "cards": cards}
    state = war(nordic=nordic, togawa={"divisions": {"G7": 6, "H7": 12}, "power": 9, "cards": [2, 3, 5]})
    mech = f"nordic mech H6+{load} H7" if load else "nordic mech H6 H7"
    battle = after(state, mech, mech, "nordic fight H7")
    return Counter(decision(battle, TOGAWA, seed, level) for seed in range(8))


@pytest.mark.parametrize(("load", "power", "cards"), [(0, 9, [2, 3]), (1, 3, [2])], ids=["mechs alone", "a feint"])
def test_it_keeps_7_power_and_its_best_card_from_an_attack_that_cannot_take_the_gate(level, load, power, cards):
    assert openings(level, load, power, cards)[orders.Bid(TOGAWA, 7, (5,))] <= 1


def test_its_first_bid_in_a_close_battle_for_a_gate_cannot_be_foretold(level):
    assert max(openings(level, 5, 9, [2, 3]).values()) <= 6
