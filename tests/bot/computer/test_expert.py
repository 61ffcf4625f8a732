"""What the war's expert sees, and `hard` need not."""

import pytest

from bot.computer.players import Level
from bot.computer.war.expert.weights import WEIGHTS
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.model.position import position_of
from rules import Faction, apply
from rules.war import orders
from tests.bot.computer.tables import after, decision, mobilization, play_turn, war

NORDIC, TOGAWA = Faction.NORDIC, Faction.TOGAWA


def test_it_survives_a_whole_deployment_that_marches_on_a_gate_before_its_first_turn():
    """From C5 a corps reaches either gate. On B7, beside Rusviet's gate, Nordic's own would strike too late."""
    rusviet = {"workers": ["C7", "D7", "E7", "C5"], "recruits": 2, "score": 60, "power": 3}
    nordic = {"workers": ["B5", "B6", "B7"], "recruits": 2, "popularity": 9, "resources": 3, "score": 50, "power": 7}
    state = mobilization(rusviet=rusviet, nordic=nordic)
    state = apply(state, deployment := decision(state, NORDIC, level=Level.EXPERT)).state
    assert dict(deployment.placement).get("B7", 0) <= 1
    pool = state.public.armies[Faction.RUSVIET].deployment_pool
    state = after(state, f"rusviet deploy C5={pool}", f"rusviet corps {pool} C5 B6", "rusviet fight B6")
    while state.public.round == 1:
        state = apply(state, decision(state, level=Level.EXPERT)).state
    assert state.public.control.get("B6") is not Faction.RUSVIET


def test_it_mans_both_gates_against_a_deployment_that_needs_two_moves_to_reach_them():
    crimea = {"workers": ["H4", "I4", "E5"], "mechs": ["E5", "E5"], "abilities": ["speed", "riverwalk"]}
    nordic = {"workers": ["B5", "B6", "C5", "E6", "F6"], "recruits": 2, "popularity": 9, "power": 5, "score": 50}
    state = mobilization(crimea=crimea | {"airship": "E5", "score": 60, "power": 5}, nordic=nordic)
    placed = dict(decision(state, NORDIC, level=Level.EXPERT).placement)
    assert min(placed.get(gate, 0) for gate in ("B5", "B6")) > 2


@pytest.mark.parametrize(("cards", "strikes"), [([5, 5, 5], True), ([2, 2, 2], False)])
def test_its_own_cards_decide_whether_it_strikes_at_a_gate(cards, strikes):
    nordic = {"divisions": {"B5": 3, "B6": 3, "H6": 5}, "mechs": ["H6", "H6"], "power": 3, "cards": cards}
    togawa = {"divisions": {"G7": 9, "H7": 6}, "power": 5, "cards": 3}
    _, given = play_turn(war(nordic=nordic | {"upgrades": ["move"]}, togawa=togawa), level=Level.EXPERT)
    assert (orders.Fight(NORDIC, "H7") in given) is strikes


def test_a_seat_that_expects_to_outplay_the_other_would_not_toss_for_an_even_war():
    position = position_of(
        war(nordic={"divisions": {"B5": 3, "B6": 3}}, togawa={"divisions": {"G7": 3, "H7": 3}}).public
    )
    toss = [(0.6, position._replace(winners=(0,))), (0.4, position._replace(winners=(1,)))]
    level, ahead = Judge(position, WEIGHTS), Judge(position, WEIGHTS, {0: 0.8})
    assert level.value(position, 0) < level.mean(toss, 0) == ahead.mean(toss, 0) < ahead.value(position, 0)
    assert ahead.value(position, 1) == level.value(position, 1)


def test_it_spends_its_last_coins_on_a_bolster():
    nordic = {"divisions": {"B5": 3, "B6": 3}, "coins": 4, "last_action": "move"}
    state = war(nordic=nordic, togawa={"divisions": {"G7": 3, "H7": 3}})
    assert isinstance(decision(state, level=Level.EXPERT), orders.Bolster)
