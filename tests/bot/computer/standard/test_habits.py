"""The easy player's habits in the first half, each in a small position."""

import pytest

from rules.core.factions import Faction
from rules.standard import orders
from rules.standard.terms import Column, Star
from tests.bot.computer.standard.games import after, decision, play_turn, position

RUSVIET, SAXONY = Faction.RUSVIET, Faction.SAXONY
SEEDS = pytest.mark.parametrize("seed", range(3))
FOUR_MECHS = ["E5"] * 4
SETTLED = {"workers": ["C6", "D6", "E7"], "character": "D6"}
"""Away from the villages, where new workers would outweigh all else in the first rounds."""
FIVE_STARS = {
    "mechs": ["D7"] * 4,
    "workers": ["D7"] * 4 + ["E7"] * 4,
    "stars": ["mechs", "workers", "combat", "combat", "objective"],
    "objectives": [],
}


def kinds(given):
    return [type(order) for order in given]


def test_it_produces_what_its_bottom_action_lacks_and_takes_it():
    # On this mat Produce is over Enlist, for 3 food. Three territories could produce, and it may name two.
    start = position({"workers": ["B5", "C6", "E7"], "character": "D7"}, resources={"C6": {"food": 2}})
    end, given = play_turn(after(start, "choose produce"))
    assert "C6" in dict(given[0].territories)
    assert len(end.factions[RUSVIET].recruits) == 1


@pytest.mark.parametrize(
    ("mat", "resource", "held"), [("innovative", "oil", 1), ("engineering", "metal", 2), ("industrial", "food", 2)]
)
def test_it_trades_for_what_the_columns_bottom_action_lacks(mat, resource, held):
    end, given = play_turn(after(position({"mat": mat}, resources={"D7": {resource: held}}), "choose trade"))
    assert given[0].resources == ((resource, "D7"),) * 2
    assert orders.Pay in kinds(given)
    assert not end.stock(RUSVIET)


@SEEDS
@pytest.mark.parametrize(
    ("pile", "column"), [({"metal": 4}, Column.BOLSTER), ({"food": 3}, Column.PRODUCE), ({"oil": 2}, Column.MOVE)]
)
def test_it_chooses_the_column_whose_bottom_action_it_can_pay_for(pile, column, seed):
    _, given = play_turn(position(SETTLED, resources={"E7": pile}), seed)
    assert given[0].column is column
    assert orders.Pay in kinds(given)


def test_it_moves_workers_from_what_it_no_longer_needs_to_what_it_does():
    start = position({"mechs": FOUR_MECHS, "workers": ["E7", "E7"], "factory_card": 3}, encounters=[])
    end, _ = play_turn(after(start, "choose move"))
    assert "E7" not in end.factions[RUSVIET].workers


def test_a_unit_that_leaves_takes_the_resources_that_nobody_else_would_hold():
    start = position({"character": "E7", "workers": ["D7", "D7"]}, resources={"E7": {"wood": 2}})
    end, _ = play_turn(after(start, "choose move"))
    assert end.factions[RUSVIET].character == "E6"
    assert end.stock(RUSVIET)["wood"] >= 2


@SEEDS
def test_it_visits_an_encounter(seed):
    end, given = play_turn(position(SETTLED | {"character": "E7"}), seed)
    assert orders.ChooseOption in kinds(given)
    assert "E6" not in end.encounters


def test_it_walks_toward_an_encounter_that_is_further_off():
    start = position({"character": "F3", "factory_card": 3}, encounters=["G6"])
    end, _ = play_turn(after(start, "choose move"))
    assert end.factions[RUSVIET].character == "F6"  # by tunnel


def test_it_takes_a_factory_card():
    end, _ = play_turn(after(position({"character": "E5"}, encounters=[]), "choose move"))
    assert end.factions[RUSVIET].factory_card


def test_it_pays_for_an_encounters_mech_only_when_it_has_one_left_to_deploy():
    def option(**own):
        start = position({"character": "E7", "coins": 9} | own, encounter_deck=[21])
        return decision(after(start, "choose move", "character E7 E6", "halt")).option

    assert option(mechs=FOUR_MECHS[:3], abilities=["riverwalk", "speed", "township"]) == 2
    assert option(mechs=FOUR_MECHS) != 2


@SEEDS
def test_it_attacks_when_it_should_win_and_wins(seed):
    start = position(SETTLED | {"power": 7, "cards": [5]}, {"character": "F6", "power": 2, "cards": 1})
    end, _ = play_turn(start, seed)
    assert end.factions[RUSVIET].stars == (Star.COMBAT,)


@SEEDS
def test_it_keeps_away_when_it_should_lose(seed):
    start = position({"character": "E5", "power": 3, "cards": [2]}, {"character": "E4", "power": 7, "cards": 3})
    assert orders.Fight not in kinds(play_turn(after(start, "choose move"), seed)[1])


def test_two_fighters_attack_together_where_one_should_lose():
    own = {"character": "E5", "mechs": ["F4"], "abilities": ["riverwalk"], "power": 4, "cards": [5, 5]}
    start = position(own, {"character": "E4", "power": 7, "cards": 3})
    end, _ = play_turn(after(start, "choose move"))
    assert end.factions[RUSVIET].force("E4").fighters == 2


def fight(own, enemy):
    start = position({"character": "E5"} | own, {"character": "E4"} | enemy)
    return after(start, "choose move", "character E5 E4", "halt", "fight E4")


@SEEDS
def test_it_bids_no_more_than_is_sure_to_win(seed):
    assert decision(fight({"power": 7, "cards": []}, {"power": 3, "cards": 0}), RUSVIET, seed).total == 3
    assert decision(fight({"power": 3, "cards": []}, {"power": 7, "cards": 0}), SAXONY, seed).total == 4


def test_it_saves_its_strength_in_a_combat_that_is_lost():
    bid = decision(fight({"power": 7, "cards": 4}, {"power": 3, "cards": []}), SAXONY)
    assert bid.total == 1  # for the loser's card


@SEEDS
@pytest.mark.parametrize(
    ("own", "resources"),
    [
        ({"power": 14}, {}),
        ({"popularity": 17}, {}),
        (
            {"recruits": ["upgrade", "deploy", "build"], "bonuses": ["power", "coins", "cards"]},
            {"D7": {"food": 3}},
        ),
    ],
)
def test_it_takes_a_sixth_star(own, resources, seed):
    end, _ = play_turn(position(FIVE_STARS | own, resources=resources), seed)
    assert end.result.ended_by is RUSVIET


def test_it_moves_to_meet_an_objective_and_reveals_it():
    start = position({"workers": ["E5", "E7", "F6"], "objectives": [1, 12]}, encounters=[])
    end, _ = play_turn(start)
    assert end.factions[RUSVIET].revealed == (1,)  # three mountains


def test_an_objective_that_ends_the_turn_waits_for_the_actions_unless_they_would_spoil_it():
    def turn(metal):
        start = position({"objectives": [21, 12]}, resources={"E7": {"metal": metal}})
        return kinds(play_turn(after(start, "choose bolster"))[1])

    assert turn(13) == [orders.Bolster, orders.Pay, orders.Deploy, orders.RevealObjective, orders.End]
    assert turn(9) == [orders.Bolster, orders.RevealObjective, orders.End]


def test_crimea_makes_up_a_payment_with_its_lowest_card():
    start = position({"cards": [2, 5]}, faction="crimea", resources={"H4": {"metal": 3}})
    assert decision(after(start, "choose bolster", "bolster power")) == orders.Pay(Faction.CRIMEA, (("H4", 3),), 2)


def test_with_nothing_left_it_finds_its_way_back():
    own = {"workers": ["home"] * 8, "coins": 0, "power": 0, "popularity": 0, "cards": []}
    state, given = position(own), []
    while state.public.round < 10:
        given.append(decision(state, seed=len(given)))
        state = after(state, given[-1])
    assert any(isinstance(order, orders.Pay) and order.faction is RUSVIET for order in given)
