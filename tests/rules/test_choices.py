"""The tree of choices and the referee agree: an order is accepted exactly when it is listed."""

from collections import Counter
from random import Random

from bot.bench.random_play.war import random_order
from rules import IllegalOrderError, apply, choices, pending, read_order, seat_view, write_order
from rules.core.tree import draw_order, sole_order
from rules.war.decisions import DIPLOMACY
from rules.war.engine import dump_state
from rules.war.orders import ORDERS
from tests.rules import wars
from tests.rules.listing import is_listed, leaves
from tests.rules.near_misses import made_up, near_miss

KINDS = set(ORDERS)


def refusal(state, order):
    try:
        apply(state, order)
    except IllegalOrderError as error:
        return str(error)
    return None


def test_every_listed_order_is_accepted_and_the_tree_has_no_dead_end(depth):
    random, tried = Random(1), Counter()
    for step in wars.steps(every=depth(21, 14)):
        menu = choices(seat_view(step.state, step.order.faction))
        for kind in menu.options:
            for order in leaves(menu.then(kind), random, budget=2 if kind in DIPLOMACY else 20):
                assert refusal(step.state, order) is None, order
                tried[kind] += 1
        assert dump_state(step.state) == step.saved
    assert set(tried) == KINDS


def doubtful_orders(step, random):
    public = step.state.public
    yield from (near_miss(step.order, random) for _ in range(4))
    if random.random() < 0.15:
        faction = random.choice((step.order.faction, random.choice(public.turn_order)))
        yield from made_up(public, faction, random)
        menu = choices(seat_view(step.state, faction))
        yield from (near_miss(draw_order(menu.then(kind), random), random) for kind in menu.options)


def test_an_order_is_accepted_exactly_when_it_is_listed():
    random, seen = Random(2), set()
    for step in wars.steps(every=2):
        menus = {}
        for order in doubtful_orders(step, random):
            if order.faction in step.state.public.armies and order.faction not in menus:
                menus[order.faction] = choices(seat_view(step.state, order.faction))
            listed, reason = is_listed(menus.get(order.faction), order), refusal(step.state, order)
            assert listed == (reason is None), (order, reason)
            seen.add((type(order), listed))
        assert dump_state(step.state) == step.saved
    assert seen == {(kind, listed) for kind in KINDS for listed in (True, False)}


def test_whoever_owes_a_decision_can_answer_it():
    for step in wars.steps(every=5):
        owing = pending(step.state.public)
        assert owing
        for faction in owing:
            assert set(choices(seat_view(step.state, faction)).options) - set(DIPLOMACY)


def test_nobody_has_a_choice_once_the_war_is_over():
    state = wars.find_state(lambda state: state.public.result)
    assert not any(choices(seat_view(state, faction)).options for faction in state.public.armies)


def test_a_sole_order_is_the_only_one_in_its_tree():
    random, found = Random(3), 0
    for step in wars.steps(every=20):
        menu = choices(seat_view(step.state, step.order.faction))
        for node in map(menu.then, menu.options):
            if order := sole_order(node):
                assert list(leaves(node, random, budget=99)) == [order]
                found += node is not order
    assert found > 10


def test_random_play_is_legal():
    random = Random(4)
    assert not any(refusal(step.state, random_order(step.state, random)) for step in wars.steps(every=20))


def test_orders_survive_writing_and_reading():
    for order in {step.order for step in wars.steps()}:
        assert read_order(order.faction, write_order(order)) == order
