"""Dealing, picking, drafting and auctioning factions and mats."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from rules import Faction
from rules.standard.setup.pairings import Wishes, auction, can_deal, deal, draft, draft_order, open_mats
from rules.standard.terms import MatName

NORDIC, RUSVIET, TOGAWA, CRIMEA, SAXONY, POLANIA, ALBION = map(
    Faction, ("nordic", "rusviet", "togawa", "crimea", "saxony", "polania", "albion")
)
INDUSTRIAL, ENGINEERING, MILITANT, PATRIOTIC, INNOVATIVE, MECHANICAL, AGRICULTURAL = MatName
BARRED = {(RUSVIET, INDUSTRIAL), (CRIMEA, PATRIOTIC)}


def pairs(pairings):
    found = [(one.faction, one.mat) for one in pairings]
    assert len({faction for faction, _ in found}) == len({mat for _, mat in found}) == len(found)
    return found


def test_a_deal_gives_every_pairing_but_the_barred_ones():
    seen = {pair for seed in range(300) for pair in pairs(deal(seed, 2 + seed % 6))}
    assert seen == {(faction, mat) for faction in Faction for mat in MatName} - BARRED


def test_a_mat_is_closed_if_it_is_taken_or_barred_or_would_leave_another_only_a_barred_one():
    assert set(MatName) - {*open_mats(RUSVIET, [RUSVIET, SAXONY], {SAXONY: MILITANT})} == {INDUSTRIAL, MILITANT}
    five = {NORDIC: ENGINEERING, TOGAWA: MILITANT, CRIMEA: INNOVATIVE, POLANIA: PATRIOTIC, ALBION: MECHANICAL}
    assert open_mats(SAXONY, list(Faction), five) == [INDUSTRIAL]
    assert open_mats(SAXONY, [*five, SAXONY], five) == [INDUSTRIAL, AGRICULTURAL]
    assert not can_deal(Faction, five | {SAXONY: AGRICULTURAL})


def test_whoever_has_first_choice_of_a_faction_has_last_choice_of_a_mat():
    alike, firsts = Wishes((SAXONY, NORDIC, ALBION), (MILITANT, INNOVATIVE, INDUSTRIAL)), Counter()
    for seed in range(150):
        got, order = pairs(draft(seed, [alike] * 3)), draft_order(seed, 3)
        assert [got[player] for player in order] == [(SAXONY, INDUSTRIAL), (NORDIC, INNOVATIVE), (ALBION, MILITANT)]
        firsts[order[0]] += 1
    assert min(firsts[player] for player in range(3)) > 35


def test_a_player_with_no_wish_takes_nothing_that_another_wished_for():
    for seed in range(40):
        got = pairs(draft(seed, [*[Wishes()] * 6, Wishes((RUSVIET,), (INDUSTRIAL, MILITANT))]))
        assert got[-1] == (RUSVIET, MILITANT)


def test_no_wishes_lead_to_a_barred_pairing():
    random = Random(1)
    for seed in range(400):
        mats = [*random.sample([mat for mat in MatName if mat is not INDUSTRIAL], 6), INDUSTRIAL]
        wishes = [
            Wishes(tuple(random.sample(list(Faction), random.randint(0, 7))), tuple(mats[:: random.choice((1, 1, -1))]))
            for _ in range(random.choice((2, 6, 7, 7)))
        ]
        assert not BARRED & {*pairs(draft(seed, wishes))}


@pytest.mark.parametrize(
    ("bids", "sales"),
    [
        ([[10, 0], [4, 0]], [(0, 4), (1, 0)]),
        ([[10, 0], [0, 7]], [(0, 0), (1, 0)]),
        ([[15, 5], [9, 5]], [(0, 4), (1, 0)]),
        ([[12, 10, 0], [9, 2, 0], [5, 4, 0]], [(1, 4), (0, 6), (2, 0)]),
        ([[9, 3, 0], [5, 4, 0]], [(0, 1), (1, 0)]),
    ],
)
def test_worked_auctions(bids, sales):
    assert all(auction(seed, bids) == sales for seed in range(5))


def best_sum(bids, lots):
    return max(sum(row[lot] for row, lot in zip(bids, sale, strict=True)) for sale in permutations(lots, len(bids)))


def test_a_price_is_what_the_others_lose_by_the_winner_and_nobody_would_rather_have_another_lot():
    random = Random(2)
    for seed in range(150):
        lots = range(7 if seed < 3 else random.randint(2, 5))
        bids = [[random.randint(0, random.choice((3, 30))) for _ in lots] for _ in lots[: max(2, len(lots) - seed % 2)]]
        sales = auction(seed, bids)
        total, prices = sum(row[lot] for row, (lot, _) in zip(bids, sales, strict=True)), dict(sales)
        assert (total, len(prices)) == (best_sum(bids, lots), len(bids))
        for player, (lot, price) in enumerate(sales):
            own = bids[player]
            assert price == best_sum(bids[:player] + bids[player + 1 :], lots) - (total - own[lot])
            assert own[lot] - price == max(own[other] - prices.get(other, 0) for other in lots) >= 0


def test_equal_bids_are_drawn_by_lot():
    winners = Counter(auction(seed, [[6, 0, 0]] * 3).index((0, 6)) for seed in range(150))
    assert min(winners[player] for player in range(3)) > 35
