"""The quick start deals a finished game that a table could have played."""

from functools import cache
from random import Random
from statistics import median

import pytest

from rules import Faction, HouseRules, begin, pending, read_war_file, validate
from rules.files.model import write_war_file
from rules.files.quick_start import Deal, quick_start
from rules.war.decisions import Decision
from rules.war.events import Mobilized
from tests.rules.positions import random_house_rules


@cache
def deals():
    random = Random(7)
    tables = [random.sample(tuple(Faction), 2 + seed % 6) for seed in range(180)]
    files = [
        quick_start(table, random_house_rules(random), seed, random.choice(tuple(Deal)))
        for seed, table in enumerate(tables)
    ]
    return [(table, file, begin(file)) for table, file in zip(tables, files, strict=True)]


def test_every_deal_is_valid_and_goes_straight_to_deployment():
    for table, file, opening in deals():
        validate(opening.state)
        assert set(opening.state.public.armies) == set(table)
        assert set(pending(opening.state.public).values()) == {Decision.DEPLOY}
        assert read_war_file(write_war_file(file)) == file


def test_a_seed_fixes_the_deal_whatever_order_the_factions_come_in():
    factions = [Faction.SAXONY, Faction.NORDIC, Faction.TOGAWA]
    assert quick_start(factions, HouseRules(), 3) == quick_start(factions[::-1], HouseRules(), 3)


def test_seeds_give_different_deals_and_anybody_may_come_first():
    files = [quick_start(tuple(Faction), HouseRules(), seed) for seed in range(60)]
    assert len(set(map(write_war_file, files))) == 60
    assert {begin(file).state.public.turn_order[0] for file in files} == set(Faction)
    assert {begin(file).state.public.standard_winner for file in files} == {None}


def test_scores_are_those_of_a_game_of_scythe():
    for _, file, opening in deals():
        assert [entry.stars for entry in file.factions.values()].count(6) == 1
        assert all(15 <= event.score <= 110 for event in opening.events if isinstance(event, Mobilized))


def test_nobody_starts_near_a_classic_victory():
    assert all(opening.state.public.points(faction) <= 16 for table, _, opening in deals() for faction in table)


def openings(size, deal, **house_rules):
    tables = [(seed, Random(seed).sample(tuple(Faction), size)) for seed in range(40)]
    return [begin(quick_start(table, HouseRules(**house_rules), seed, deal)) for seed, table in tables]


def pools(opening):
    return [opening.state.public.armies[faction].deployment_pool for faction in opening.state.public.turn_order]


def test_the_historical_deal_has_the_median_scores_of_real_games_and_the_winners_head_start():
    dealt = openings(3, Deal.HISTORICAL)
    scores = [[event.score for event in opening.events if isinstance(event, Mobilized)] for opening in dealt]
    assert [median(ranked) for ranked in zip(*scores, strict=True)] == pytest.approx([63, 51, 42], abs=3)
    assert median(first - max(others) for first, *others in map(pools, dealt)) >= 5


@pytest.mark.parametrize("size", [2, 4, 7])
def test_the_even_deal_gives_all_about_as_much(size):
    for opening in openings(size, Deal.EVEN):
        public = opening.state.public
        assert len({(len(army.mechs), army.upgrades) for army in public.armies.values()}) == 1
        assert max(map(public.points, public.armies)) - min(map(public.points, public.armies)) <= 2
        assert max(pools(opening)) - min(pools(opening)) <= 7


def test_the_even_deal_makes_up_for_the_last_word_at_a_round_limit():
    def lead(**house_rules):
        return median(first - last for first, *_, last in map(pools, openings(4, Deal.EVEN, **house_rules)))

    assert lead(round_limit=15) > lead() > 0


def test_it_gives_neither_of_two_factions_an_edge():
    assert abs(median(first - last for first, last in map(pools, openings(2, Deal.EVEN, round_limit=10)))) <= 1
