"""The schedule's promises, on seeded draws of every size."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from bot.games.seasons.schedule import MOST_ROUNDS, draw_final, draw_schedule, table_sizes
from bot.games.seasons.state import MOST_PLAYERS
from rules import Faction, HouseRules, begin
from rules.core.factions import clockwise_from
from rules.files.quick_start import quick_start
from rules.standard.setup.dealing import BARRED, can_begin, deal_mats_led_by
from rules.standard.terms import MatName

SIZES = list(product(range(2, MOST_PLAYERS + 1), range(2, len(Faction) + 1)))


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


def meetings(schedule):
    return Counter(pair for tables in schedule for table in tables for pair in combinations(sorted(dict(table)), 2))


def check_order(table):
    factions = [faction for _, faction in table]
    assert factions == [faction for faction in clockwise_from(factions[0]) if faction in factions]
    assert can_begin(factions[0], len(table))


def test_any_number_of_players_is_divided_among_the_fewest_and_most_even_tables():
    for players, size in SIZES:
        sizes, odd_duel = table_sizes(players, size), size == 2 and players % 2
        assert sum(sizes) == players
        assert 2 <= min(sizes) >= max(sizes) - 1
        assert max(sizes) <= size + odd_duel
        assert (len(sizes) - 1) * size < players


def test_a_schedule_of_any_size_is_fair(depth):
    random = Random(17)
    for players, size in depth(random.sample(SIZES, 6), SIZES):
        for rounds in {random.randint(1, depth(4, MOST_ROUNDS - 1)), *depth((), [MOST_ROUNDS])}:
            case, places = (players, size, rounds, random.randrange(10**6)), range(players)
            schedule = draw_schedule(*case)
            tables = [table for in_round in schedule for table in in_round]
            assert len(schedule) == rounds
            for in_round in schedule:
                assert sorted(place for table in in_round for place, _ in table) == list(places), case
                assert list(map(len, in_round)) == table_sizes(players, size), case
            for table in tables:
                check_order(table)
            assert len({seat for table in tables for seat in table}) == players * rounds, f"a faction twice: {case}"
            assert spread(Counter(table[0][0] for table in tables), places) <= 1, case
            smallest = min(map(len, tables))
            assert spread(Counter(one for t in tables for one, _ in t if len(t) > smallest), places) <= 1, case
            for place in places:  # 0 is the first turn and 1 the last; a large table leaves less choice
                turns = [turn / (len(t) - 1) for t in tables for turn, (one, _) in enumerate(t) if one == place]
                assert round(abs(sum(turns) - rounds / 2), 6) <= (1 if size < 6 else 1.5), case
            met = meetings(schedule)
            assert max(met.values()) <= -(-met.total() // (players * (players - 1) // 2)) + 2, case


@pytest.mark.parametrize(("players", "size", "rounds"), [(4, 2, 3), (6, 2, 5), (8, 2, 7), (9, 3, 4)])
def test_where_the_numbers_allow_it_everybody_meets_everybody_once(players, size, rounds, depth):
    for seed in range(depth(1, 20)):
        assert meetings(draw_schedule(players, size, rounds, seed)) == Counter(combinations(range(players), 2))


@pytest.mark.parametrize("players", range(2, 8))
def test_at_one_table_everybody_has_each_turn_once(players):
    schedule = draw_schedule(players, players, players, seed=3)
    assert len({(place, turn) for (table,) in schedule for turn, (place, _) in enumerate(table)}) == players**2


def test_a_seed_fixes_the_schedule():
    assert draw_schedule(7, 3, 2, seed=1) == draw_schedule(7, 3, 2, seed=1) != draw_schedule(7, 3, 2, seed=2)


@pytest.mark.parametrize("finalists", range(2, 8))
def test_the_final_gives_new_factions_and_the_first_turn_to_whoever_had_it_least(finalists, depth):
    for seed in range(depth(1, 10)):
        tables = [table for in_round in draw_schedule(finalists, finalists, 3, seed) for table in in_round]
        earlier = [[(dict(table)[one], table[0][0] == one) for table in tables] for one in range(finalists)]
        check_order(final := draw_final(earlier, seed))
        firsts = [sum(began for _, began in own) for own in earlier]
        assert sorted(dict(final)) == list(range(finalists))
        assert firsts[final[0][0]] == min(firsts)
        assert not any(faction in dict(earlier[place]) for place, faction in final)


@pytest.mark.parametrize("seats", range(2, 8))
def test_either_half_can_be_dealt_so_that_the_scheduled_faction_begins(seats, depth):
    for seed in range(depth(1, 30)):
        factions = Random(seed).sample(list(Faction), seats)
        first = next(faction for faction in factions if can_begin(faction, seats))
        mats = deal_mats_led_by(seed, factions, first)
        assert min(mats, key=lambda faction: list(MatName).index(mats[faction])) is first
        assert not mats.items() & BARRED.items()
        assert begin(quick_start(factions, HouseRules(), seed, first=first)).state.public.turn_order[0] is first
