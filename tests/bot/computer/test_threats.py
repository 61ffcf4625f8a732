from dataclasses import replace

import pytest

from bot.computer.war.threats.gates import Threat, weak_gates
from rules import Faction, begin
from rules.files.model import war_file_from
from rules.war.state import Force, Truce
from tests.bot.computer.tables import after, war

RUSVIET, TOGAWA = Faction.RUSVIET, Faction.TOGAWA
THIN = {"divisions": {"G7": 1, "H7": 1}}


def against_togawa(rusviet, togawa=THIN, **house_rules):
    return war(house_rules, togawa=togawa, rusviet={"power": 4} | rusviet).public


def graceless(**factions):
    return begin(war_file_from({"house_rules": {"grace_rounds": 0}, "factions": factions})).state


def attackers(public, faction=TOGAWA):
    return {threat.gate: threat.attackers for threat in weak_gates(public, faction)}


def test_a_corps_leaves_its_garrison():
    public = against_togawa({"divisions": {"H6": 6}})
    assert weak_gates(public, TOGAWA) == [Threat("H7", RUSVIET, Force(5), Force(1))]


@pytest.mark.parametrize(
    ("rusviet", "force"),
    [
        ({"divisions": {"H6": 6}, "structures": {"mill": "H6"}}, Force(6)),
        ({"divisions": {"H6": 4, "G6": 4}}, Force(6)),
        ({"divisions": {"H6": 4}, "mechs": ["H6"], "character": "H6"}, Force(3, 1, True)),
        ({"mechs": ["H6"] * 4}, Force(0, 2)),
        ({"mechs": ["H6"] * 4, "upgrades": ["move"]}, Force(0, 3)),
        ({"character": "H6"}, Force(character=True)),
        ({"divisions": {"F6": 9}, "mechs": ["F6"], "abilities": ["speed"]}, Force(5, 1)),
        ({"divisions": {"F6": 9}, "mechs": ["F6"]}, Force(4)),  # carried to G6, and on from there on foot
        ({"divisions": {"C4": 4}, "structures": {"mine": "H7"}}, Force(3)),
        ({"divisions": {"H5": 4}, "mechs": ["H5"], "abilities": ["riverwalk", "speed"]}, Force(3, 1)),
        ({"airship": "F7", "aboard": 6}, Force(6)),
        ({"airship": "H5", "divisions": {"H5": 20}}, Force(10)),
    ],
)
def test_each_means_of_approach(rusviet, force):
    assert attackers(against_togawa(rusviet))["H7"] == force


@pytest.mark.parametrize(
    "rusviet",
    [
        {"divisions": {"H6": 1}},
        {"divisions": {"F6": 20}},
        {"divisions": {"H5": 20}, "mechs": ["H5"], "abilities": ["speed"]},
        {"airship": "B4", "aboard": 10},
        {"divisions": {"H6": 9}, "last_action": "move"},
    ],
)
def test_an_enemy_that_cannot_get_there_is_no_threat(rusviet):
    assert not weak_gates(against_togawa(rusviet), TOGAWA)


def test_relentless_moves_again():
    assert attackers(against_togawa({"divisions": {"H6": 9}, "last_action": "move"}, relentless=True))


@pytest.mark.parametrize("screen", [{"divisions": {"G7": 1, "H7": 1, "G6": 1}}, THIN | {"traps": {"G6": "coins"}}])
def test_a_mech_stops_at_units_and_traps(screen):
    assert not attackers(against_togawa({"mechs": ["F6"], "abilities": ["speed"], "power": 16}, screen))


def test_divisions_power_and_cards_each_hold_a_gate():
    rusviet, held = {"divisions": {"H6": 8}}, {"divisions": {"G7": 1, "H7": 3}}
    assert attackers(against_togawa(rusviet, held))
    for more in ({"divisions": {"H7": 14}}, {"power": 12}, {"cards": 6, "mechs": ["H7", "H7"]}):
        assert not attackers(against_togawa(rusviet, held | more))


def test_an_enemy_on_the_gate_counts_even_if_it_cannot_move():
    public = against_togawa({"divisions": {"H7": 1}, "last_action": "move"}, {"divisions": {"G7": 9}})
    assert weak_gates(public, TOGAWA) == [Threat("H7", RUSVIET, Force(1), Force())]


def test_only_the_worst_enemy_is_named():
    state = war(togawa=THIN, nordic={"divisions": {"H6": 5}}, rusviet={"divisions": {"G6": 9}, "power": 9})
    assert [(one.gate, one.enemy) for one in weak_gates(state.public, TOGAWA)] == [("G7", RUSVIET), ("H7", RUSVIET)]


@pytest.mark.parametrize(("last_round", "weak"), [(1, True), (2, False)])
def test_a_truce_counts_if_it_still_runs_on_the_enemys_turn(last_round, weak):
    state = after(war(rusviet={"divisions": {"H6": 9}}, togawa=THIN), "rusviet pass")
    public = replace(state.public, truces=(Truce((RUSVIET, TOGAWA), {"H7": last_round}),))
    assert bool(weak_gates(public, TOGAWA)) is weak


def test_a_move_under_way_can_weaken_a_gate():
    state = war(togawa={"divisions": {"G7": 1, "H7": 12}}, rusviet={"divisions": {"H6": 6}})
    assert not attackers(state.public)
    assert attackers(after(state, "togawa corps 11 H7 G7").public) == {"H7": Force(5)}


def test_a_hidden_deployment_could_be_anywhere_on_the_enemys_land():
    togawa = {"score": 10, "workers": ["G7", "H7"]}
    near = graceless(togawa=togawa, rusviet={"score": 50, "workers": ["H6"]}).public
    assert attackers(near) == {"H7": Force(near.armies[RUSVIET].deployment_pool)}
    assert not attackers(graceless(togawa=togawa, rusviet={"score": 50, "workers": ["B7"]}).public)


@pytest.mark.parametrize(
    ("first", "grace", "surrender", "warned"),
    [
        ("togawa", 1, "any", False),  # Rusviet moves in round 1
        ("rusviet", 1, "any", True),  # and here in round 2
        ("rusviet", 2, "any", False),
        ("togawa", 1, "siege", True),  # judged as Togawa's turn ends in round 2
    ],
)
def test_no_gate_is_weak_against_a_move_in_a_round_of_grace(first, grace, surrender, warned):
    factions = {"togawa": THIN, "rusviet": {"power": 4, "divisions": {"H6": 9}}}
    state = war({"grace_rounds": grace, "surrender": surrender}, **{first: factions[first]} | factions)
    assert bool(attackers((state if first == "togawa" else after(state, "rusviet pass")).public)) is warned


def test_nothing_is_weak_without_surrender_or_after_leaving():
    assert not attackers(against_togawa({"divisions": {"H6": 9}}, surrender="off"))
    assert not attackers(after(war(togawa=THIN, rusviet={"divisions": {"H6": 9}}, nordic={}), "togawa resign").public)
