"""Points, tie-breaks and the champion, and results as a moderator types them."""

import pytest

from bot.games.errors import GameError
from bot.games.seasons.overrides import find_table, read_order
from bot.games.seasons.standings import champion, finishes, points_for, qualifiers, season_standings
from bot.games.seasons.state import FINAL, Season, SeasonState, Stage, Table, TableSeat, Terms
from bot.store.games import Person, Place
from rules import Faction


def table(round_, ranks, number=1):
    """`ranks` has each player's rank, in turn order."""
    seats = [TableSeat(place=0, faction=faction, player=one) for one, faction in zip(ranks, Faction, strict=False)]
    return Table(round=round_, number=number, seats=seats, played={one.faction: ranks[one.player] for one in seats})


def season(*tables, **more):
    players = sorted({player for one in tables for player in one.players})
    given = {"terms": Terms(table_size=2), "seed": 1, "stage": Stage.ROUNDS, "round": 7, "places": players}
    return SeasonState(tables=list(tables), **(given | more))


def lines(state):
    return [(line.player, line.points, line.behind_on) for line in season_standings(state)]


def test_the_steps_are_even_and_the_mean_is_six_at_every_table():
    steps = {seats: [points_for(rank, 1, seats) for rank in range(seats)] for seats in range(2, 8)}
    assert steps[3] == [12, 6, 0]
    assert steps[6] == [12, 10, 7, 5, 2, 0]
    assert all(sum(points) == 6 * seats for seats, points in steps.items())
    assert all(points_for(0, seats, seats) == 6 for seats in steps)


def test_those_who_are_level_share_their_steps_and_get_no_win():
    assert [(one.points, one.won) for one in finishes(table(1, {1: 0, 2: 0, 3: 2}))] == [
        (9, False),
        (9, False),
        (0, False),
    ]
    assert [(one.points, one.won) for one in finishes(table(1, {1: 0, 2: 1, 3: 1}))] == [
        (12, True),
        (3, False),
        (3, False),
    ]


def test_wins_break_a_tie_first():
    found = lines(season(table(1, {1: 1, 2: 0, 3: 2}), table(2, {1: 1, 2: 2, 3: 0})))
    assert found[2] == (1, 12, "wins")


def test_then_the_record_against_each_other():
    state = season(table(1, {1: 1, 2: 0}), table(2, {1: 0, 3: 1}), table(2, {2: 1, 4: 0}, 2), adjustments={4: 1, 3: 5})
    assert lines(state)[1:3] == [(2, 12, None), (1, 12, "meetings")]


def test_then_the_opponents_points():
    state = season(table(1, {1: 0, 2: 1}), table(1, {3: 0, 4: 1}, 2), adjustments={4: 1})
    assert lines(state)[:2] == [(3, 12, None), (1, 12, "opponents")]


def test_and_last_a_lot_that_the_season_keeps():
    orders = [lines(season(table(1, {1: 0, 2: 0}), seed=seed)) for seed in (*range(8), 0)]
    assert {order[0][0] for order in orders} == {1, 2}
    assert (orders[0], orders[0][1][2]) == (orders[-1], "lot")


def test_whoever_has_left_keeps_their_points_but_cannot_reach_the_final():
    state = season(table(1, {1: 0, 2: 1, 3: 2}), places=[None, 2, 3])
    assert [(line.points, line.left) for line in season_standings(state)] == [(12, True), (6, False), (0, False)]
    assert qualifiers(state) == [2, 3]


@pytest.mark.parametrize(
    ("final", "crowned"), [({1: 2, 2: 1, 3: 0}, 3), ({1: 2, 2: 0, 3: 0}, 2), ({1: 2, None: 0, 3: 1}, 3)]
)
def test_the_champion_is_the_best_person_in_the_final_and_the_standings_part_equals(final, crowned):
    rounds = table(1, {1: 0, 2: 1, 3: 2})
    assert champion(state := season(rounds, table(FINAL, final))) == crowned
    assert lines(state) == lines(season(rounds))


PEOPLE = {1: Person(101, "Ann Lee"), 2: Person(102, "Bo"), 3: Person(103, "bo")}
SEASON = Season(1, Place(1, 1), "", season(table(2, {1: 0, 2: 1, 3: 2})), PEOPLE)


@pytest.mark.parametrize(
    ("typed", "ranks"),
    [
        ("Togawa, ann lee, Rusviet", [1, 2, 0]),
        (" rusviet > @Ann Lee=togawa,", [1, 0, 1]),
        ("<@103>", [1, 1, 0]),
        ("Level", [0, 0, 0]),
        ("draw", [0, 0, 0]),
    ],
)
def test_a_result_is_read_by_names_or_factions(typed, ranks):
    assert list(read_order(SEASON, SEASON.state.tables[0], typed).values()) == ranks


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Bo", "More than one"), ("Saxony", "Nobody at that table"), ("Nordic, Ann Lee", "twice"), (",", "first to last")],
)
def test_a_result_that_is_unclear_is_refused_with_the_cause(typed, cause):
    with pytest.raises(GameError, match=cause):
        read_order(SEASON, SEASON.state.tables[0], typed)


def test_a_table_is_found_however_it_is_written():
    assert {find_table(SEASON.state, typed).key for typed in ("2.1", "Round 2, table 1", "2-1", "r2t1")} == {"2.1"}
    for typed in ("1.1", "final", "2", ""):
        with pytest.raises(GameError, match="No table called"):
            find_table(SEASON.state, typed)
