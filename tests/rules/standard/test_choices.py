"""The first half's tree of choices and its referee agree: an order is accepted exactly when it is listed."""

import re
from collections import defaultdict
from random import Random

import pytest

from bot.bench.random_play.standard import random_order
from rules import STANDARD, IllegalOrderError
from rules.standard.orders import ORDERS
from rules.standard.referee import bar, decision_choices
from tests.rules.listing import leaves
from tests.rules.standard.listing import is_listed
from tests.rules.standard.near_misses import made_up, near_miss


@pytest.fixture(scope="module")
def sample(steps, depth):
    """As many steps of each type of order, so that the rare ones are tried as well as the common."""
    by_kind = defaultdict(list)
    for step in steps:
        by_kind[type(step.order)].append(step)
    return [step for some in by_kind.values() for step in Random(0).sample(some, min(len(some), depth(15, 600)))]


def refusal(state, order):
    try:
        STANDARD.apply(state, order)
    except IllegalOrderError as error:
        return str(error)
    return None


def test_every_listed_order_is_accepted_and_the_tree_has_no_dead_end(sample):
    random, tried = Random(1), set()
    for step in sample:
        menu = STANDARD.choices(STANDARD.seat_view(step.state, step.order.faction))
        for kind in menu.options:
            assert bar(step.state.public, step.order.faction, kind) is None
            for order in leaves(menu.then(kind), random, budget=24 if kind is type(step.order) else 3):
                assert refusal(step.state, order) is None, order
                tried.add(type(order))
    assert tried == set(ORDERS)


def test_an_order_is_accepted_exactly_when_it_is_listed_and_a_refusal_changes_nothing(sample):
    random, seen = Random(2), set()
    for step in sample:
        public, saved = step.state.public, STANDARD.stored.dump_state(step.state)
        doubtful = [near_miss(step.order, random) for _ in range(10)]
        if random.random() < 0.4:
            doubtful += made_up(public, random.choice((step.order.faction, *public.turn_order[:1])), random)
        for order in doubtful:
            listed, reason = (
                order.faction in public.factions and is_listed(step.state, order),
                refusal(step.state, order),
            )
            assert listed == (reason is None), (order, reason)
            assert listed or re.fullmatch(r'[A-Z"].{10,300}[^.] \(rule S\d+\.\d\)\.', reason), reason
            seen.add((type(order), listed))
        assert STANDARD.stored.dump_state(step.state) == saved
    assert seen == {(kind, listed) for kind in ORDERS for listed in (True, False)}


def test_whoever_owes_a_decision_can_answer_it(steps):
    for step in steps:
        owing = STANDARD.pending(step.state.public)
        assert owing
        assert all(decision_choices(STANDARD.seat_view(step.state, faction)).options for faction in owing)


def test_nobody_has_a_choice_once_the_half_is_over(games):
    state = next(game.war[0].state for game in games if game.war)
    assert not STANDARD.pending(state.public)
    assert not any(STANDARD.choices(STANDARD.seat_view(state, faction)).options for faction in state.public.factions)


def test_random_play_is_legal(sample):
    random = Random(3)
    assert not any(refusal(step.state, random_order(step.state, random)) for step in sample)


def test_orders_survive_writing_and_reading(steps):
    for order in {step.order for step in steps}:
        assert STANDARD.read_order(order.faction, STANDARD.write_order(order)) == order
