"""The board against the facts in the rulebook."""

import pytest

from rules import Faction
from rules.core import board
from rules.core.board import Terrain


def test_the_board_holds_51_points_on_47_territories():
    assert (sum(board.POINTS.values()), len(board.TERRAIN)) == (51, 47)
    worth = {(board.TERRAIN[place], points) for place, points in board.POINTS.items() if points != 1}
    assert worth == {(Terrain.FACTORY, 3), (Terrain.VILLAGE, 2), (Terrain.LAKE, 0)}


@pytest.mark.parametrize(
    ("faction", "base", "gates"),
    [
        (Faction.NORDIC, "A5", ("B5", "B6")),
        (Faction.RUSVIET, "D8", ("D7", "E7")),
        (Faction.TOGAWA, "H8", ("G7", "H7")),
        (Faction.CRIMEA, "I3", ("H4", "I4")),
        (Faction.SAXONY, "H1", ("G1", "H2")),
        (Faction.POLANIA, "D1", ("D2", "E1")),
        (Faction.ALBION, "A2", ("B2", "B3")),
    ],
)
def test_each_base_has_two_gates_and_rusviet_one_more_across_a_river(faction, base, gates):
    across = ("C7",) if faction is Faction.RUSVIET else ()
    assert board.BASE[faction] == base
    assert board.gates(faction, river_gate=False) == gates
    assert board.gates(faction, river_gate=True) == across + gates


def test_neighbours_are_mutual_and_no_base_is_one():
    for place in board.TERRAIN:
        assert all(place in board.NEIGHBOURS[other] for other in board.NEIGHBOURS[place])
        assert board.NEIGHBOURS[place].isdisjoint(board.BASE_OWNER)


def test_a_river_runs_between_neighbours_and_never_along_a_lake():
    assert all(one in board.NEIGHBOURS[other] or other in board.NEIGHBOURS[one] for one, other in board.RIVERS)
    assert all(river.isdisjoint(board.LAKES) for river in board.RIVERS)


def test_six_tunnels_lie_two_hexes_from_the_factory():
    near = board.NEIGHBOURS[board.FACTORY]
    assert len(board.TUNNELS) == 6
    assert all(tunnel not in near and board.NEIGHBOURS[tunnel] & near for tunnel in board.TUNNELS)
