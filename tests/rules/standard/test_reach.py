"""The ways that look-ahead lists are those that the rules accept, step by step."""

from dataclasses import replace
from itertools import islice
from random import Random

from bot.bench.random_play.standard import random_order
from rules import STANDARD, Faction, begin_standard
from rules.core.board import LAKES
from rules.core.factions import ABILITIES
from rules.core.tree import follow
from rules.files.standard.model import new_game
from rules.standard import mat, orders
from rules.standard.lookahead.reach import ways
from rules.standard.orders import NO_LOAD
from rules.standard.terms import Column, Unit

KINDS = [kind for kind in orders.ORDERS if issubclass(kind, orders.FirstStep)]


def turn_starts(seed):
    """Random play earns few abilities, so the faction whose turn it is gets all of its own, and a Factory card."""
    random, state = (
        Random(seed),
        begin_standard(new_game(Random(seed).sample(tuple(Faction), 4 + seed % 4), seed)).state,
    )
    while (public := state.public).result is None:
        if public.column is None:
            gifts = {"abilities": ABILITIES[public.turn], "factory_card": 1, "last_column": None}
            yield replace(state, public=replace(public.with_player(public.turn, gifts), resources={}))
        state = STANDARD.apply(state, random_order(state, random)).state


def offered(state, kind):
    return follow(STANDARD.choices(STANDARD.seat_view(state, state.public.turn)), kind)


def walked(state, order):
    """Yield where a unit stands after this step, and after each that can follow it."""
    yield order.to
    after = STANDARD.apply(state, order).state
    for to in onward.options if (onward := offered(after, orders.Onward)) else ():
        yield from walked(after, orders.Onward(order.faction, to, NO_LOAD))


def legal_ends(state, column):
    faction = state.public.turn
    state = STANDARD.apply(state, orders.Choose(faction, column)).state
    trees = {kind: tree for kind in KINDS if (tree := offered(state, kind))}
    return {
        (kind.unit, origin, end)
        for kind, origins in trees.items()
        for origin in origins.options
        for to in origins.then(origin).options
        for end in walked(state, kind(faction, origin, to, NO_LOAD))
        if end != origin
    }


def test_ways_end_where_the_move_column_and_the_factory_card_can_take_each_unit(depth):
    compared = 0
    for state in (one for seed in range(depth(2, 16)) for one in islice(turn_starts(seed), 20, depth(40, 160), 5)):
        public = state.public
        if any(place in LAKES for place in public.player.workers):  # a mech must carry those, and these orders do not
            continue
        found = [way for some in ways(public, public.turn).values() for way in some]
        assert Column.FACTORY in mat.open_columns(public.turn, public.player)
        by_move = {(Unit(way.unit), way.path[0], way.path[-1]) for way in found if not way.by_factory_card}
        assert by_move == legal_ends(state, Column.MOVE)
        assert {(Unit(way.unit), way.path[0], way.path[-1]) for way in found} == legal_ends(state, Column.FACTORY)
        compared += len(found)
    assert compared > 100
